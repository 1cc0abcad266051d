//! Finding the GPU that a text is about.

use crate::diagnostic::Diagnostic;
use crate::target::{Gpu, Target};
use crate::text;

/// The targets that a text mentions, each GPU once, in order.
pub fn mentioned(source: &str) -> Vec<Target> {
    /// A log can repeat a name on every line.
    const MOST_LOOKUPS: usize = 2000;
    let stated = source
        .split_once(".amdgcn_target")
        .and_then(|(_, rest)| rest.split('"').nth(1)?.parse().ok());
    if let Some(target) = stated {
        return vec![target];
    }
    let mut found: Vec<Target> = Vec::new();
    let words = source.split(|c: char| !c.is_ascii_alphanumeric());
    let names = words.filter(|word| {
        let is_family = |family: &&str| {
            word.get(..family.len()).is_some_and(|start| start.eq_ignore_ascii_case(family))
        };
        ["gfx", "mi", "navi", "vega", "polaris"].iter().any(is_family)
            && word.contains(|c: char| c.is_ascii_digit())
    });
    for name in names.take(MOST_LOOKUPS) {
        let rest = &source[text::span_in(source, name).start..];
        let id = rest
            .split(|c: char| !c.is_ascii_alphanumeric() && !"-+:".contains(c))
            .next()
            .unwrap_or(name);
        let with_features =
            (id.len() < 64).then(|| id.trim_end_matches(':').parse().ok()).flatten();
        let target = with_features.or_else(|| Gpu::find(name).map(Target::new));
        found.extend(target.filter(|target| found.iter().all(|known| known.gpu != target.gpu)));
    }
    found
}

/// The target to read with, and what the user should know about that choice.
pub fn choose(
    source: &str,
    given: Option<Target>,
    assumed: Target,
) -> (Target, Option<Diagnostic>) {
    let named = mentioned(source);
    let Some(&first) = named.first() else {
        let note = Diagnostic::note(
            "target-assumed",
            format!("the text names no GPU, so {assumed} is assumed"),
        );
        return (
            given.unwrap_or(assumed),
            given
                .is_none()
                .then(|| note.help("name the right one, since fields differ between GPUs")),
        );
    };
    let warning = |message: String| Some(Diagnostic::warning("target-mismatch", message));
    match (given, named.iter().find(|target| Some(target.gpu) == given.map(|given| given.gpu))) {
        (Some(given), Some(&same)) => {
            (if same == Target::new(same.gpu) { given } else { same }, None)
        }
        (Some(given), None) => {
            (first, warning(format!("the text names {first}, which is used instead of {given}")))
        }
        (None, _) if named.len() > 1 => {
            (first, warning(format!("the text names {first} and {}; the first is used", named[1])))
        }
        (None, _) => (first, None),
    }
}
