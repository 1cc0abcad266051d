//! What instructions do and what fields mean, from `rows/meanings.txt`.

use super::files::{self, MEANINGS};

/// `*` stands for any text.
fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let Some(name) = name.strip_prefix(start) else { return false };
    (0..=name.len()).any(|at| name.get(at..).is_some_and(|tail| matches(rest, tail)))
}

/// The first line of this kind with a pattern that fits.
fn find(kind: &str, name: &str) -> Option<&'static str> {
    files::text(MEANINGS).ok()?.lines().find_map(|line| {
        let (patterns, sentence) = line.strip_prefix(kind)?.trim_start().split_once(' ')?;
        patterns.split(',').any(|pattern| matches(pattern, name)).then_some(sentence)
    })
}

pub fn of_field(name: &str) -> &'static str {
    find("field", name).unwrap_or_default()
}

/// What an instruction does, or nothing.
pub fn sentence(mnemonic: &str) -> &'static str {
    find("op", mnemonic).unwrap_or_default()
}

/// What an instruction does, and what the parts of its name mean. `None` for an unknown name, or
/// while [`MEANINGS`] is not installed.
pub fn about(mnemonic: &str) -> Option<String> {
    let mut words = find("op", mnemonic)?.to_owned();
    let mut glosses: Vec<String> = Vec::new();
    for part in mnemonic.split('_').skip(1) {
        let gloss = find("part", part).map(|gloss| format!("{part} is {gloss}"));
        glosses.extend(gloss.filter(|gloss| !glosses.contains(gloss)));
    }
    if !glosses.is_empty() {
        words += &format!(" In its name, {}.", glosses.join("; "));
    }
    Some(words)
}
