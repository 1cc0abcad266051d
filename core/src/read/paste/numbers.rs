//! Finding the numbers in text: data directives, arrays and plain hex.

use crate::diagnostic::Diagnostic;
use crate::text;

/// One way to turn a text into bytes.
pub struct Data {
    pub how: String,
    pub bytes: Vec<u8>,
}

/// The ways to read a text, the conventional one first.
pub struct Candidates {
    pub all: Vec<Data>,
    /// The text names its own form, so the first way stands even if another looks better.
    pub settled: bool,
}

impl Candidates {
    fn one(how: &str, bytes: Vec<u8>) -> Candidates {
        Candidates { all: vec![Data { how: how.to_owned(), bytes }], settled: true }
    }

    /// Groups of `width` bytes are either in memory order, or numbers to be byte-swapped.
    pub fn of_groups(
        form: &str,
        bytes: Vec<u8>,
        width: usize,
        words_first: bool,
        settled: bool,
    ) -> Candidates {
        if ![2, 4, 8].contains(&width) {
            return Candidates::one(form, bytes);
        }
        let swapped = bytes.chunks(width).flat_map(|group| group.iter().rev().copied()).collect();
        let mut all = vec![
            Data { how: format!("{form} of bytes, in the order written"), bytes },
            Data {
                how: format!("{form} of {}-bit words, so each group is byte-swapped", 8 * width),
                bytes: swapped,
            },
        ];
        all.rotate_left(words_first.into());
        Candidates { all, settled }
    }
}

pub fn without_0x(token: &str) -> &str {
    token.strip_prefix("0x").or(token.strip_prefix("0X")).unwrap_or(token)
}

pub fn is_hex(token: &str) -> bool {
    let digits = without_0x(token);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A literal of C, Rust, Python or assembly.
fn literal(token: &str) -> Option<u64> {
    let lower = token.to_ascii_lowercase().replace('_', "");
    let bare = lower.split(['u', 'l']).next()?;
    match (bare.strip_prefix("0x"), bare.strip_prefix('-')) {
        (Some(digits), _) => u64::from_str_radix(digits, 16).ok(),
        (_, Some(_)) => text::assembly_word(bare).map(u64::from),
        _ => bare.parse().ok(),
    }
}

fn little_endian(values: &[u64], width: usize) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(width)).collect()
}

fn unreadable(source: &str, token: &str, wanted: &str) -> Diagnostic {
    Diagnostic::error("bad-hex", format!("{} is not {wanted}", text::quote(token)))
        .within(source, text::span_in(source, token))
}

/// `.byte`, `.short`, `.long` and `.quad` lines of `part`, a slice of `source`.
pub fn directives(source: &str, part: &str) -> Result<Option<Candidates>, Diagnostic> {
    let (mut bytes, mut form) = (Vec::new(), None);
    for line in part.lines() {
        let code = text::without_comment(line).rsplit(':').next().unwrap_or_default();
        let mut tokens =
            code.split([' ', '\t', ',', '\u{feff}', '\u{a0}']).filter(|token| !token.is_empty());
        let widths = [(".byte", 1), (".short", 2), (".long", 4), (".int", 4), (".quad", 8)];
        let first = tokens.next().unwrap_or_default();
        let Some((name, width)) =
            widths.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(first))
        else {
            continue;
        };
        form = Some(name);
        for token in tokens {
            let fits =
                |value: &u64| width == 8 || token.starts_with('-') || value >> (8 * width) == 0;
            let value = literal(token).filter(fits).ok_or_else(|| {
                unreadable(source, token, &format!("a number that fits `{name}`"))
            })?;
            bytes.extend(little_endian(&[value], width));
        }
    }
    Ok(form.map(|name| Candidates::one(&format!("`{name}` lines"), bytes)))
}

/// The longest bracketed list that holds only numbers, nested lists included.
pub fn array(source: &str) -> Option<Candidates> {
    let uncommented = source.split("/*").enumerate().map(|(index, piece)| {
        if index == 0 { piece } else { piece.split_once("*/").map_or("", |(_, rest)| rest) }
    });
    let code: String = uncommented.collect();
    let (mut longest, mut run, mut depth, mut commas) = (Vec::new(), Vec::new(), 0_usize, false);
    for piece in code
        .lines()
        .flat_map(|line| line.split("//").flat_map(|code| code.split('#')).take(1))
        .flat_map(|line| line.split_inclusive(['{', '}', '[', ']', ',', '=']))
    {
        let token = piece.trim_end_matches(['{', '}', '[', ']', ',', '=']).trim();
        match literal(token) {
            Some(value) if depth > 0 => run.push(value),
            _ if token.is_empty() => {}
            _ => run.clear(),
        }
        commas |= piece.ends_with(',');
        depth += usize::from(piece.ends_with(['{', '[']));
        depth = depth.saturating_sub(piece.ends_with(['}', ']']).into());
        if depth == 0 && !run.is_empty() {
            let list = std::mem::take(&mut run);
            if std::mem::take(&mut commas) && list.len() > longest.len().max(1) {
                longest = list;
            }
        }
    }
    let width = [1, 4, 8]
        .into_iter()
        .find(|&width| width == 8 || longest.iter().all(|value| value >> (8 * width) == 0))?;
    let form = if width == 1 {
        "an array of bytes".to_owned()
    } else {
        format!("an array of {}-bit words", 8 * width)
    };
    (!longest.is_empty()).then(|| Candidates::one(&form, little_endian(&longest, width)))
}

/// A string such as Python's `b'\x00\x04@'`.
pub fn escaped_string(source: &str) -> Option<Candidates> {
    let first_escape = source.find("\\x")?;
    let open = source[..first_escape].rfind(['\'', '"'])?;
    let (quote, mut rest) = source.as_bytes()[open..].split_first()?;
    let mut bytes = Vec::new();
    loop {
        let (byte, length) = match *rest {
            [b'\\', b'x', high, low, ..] => (*hex::decode([high, low]).ok()?.first()?, 4),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b'r', ..] => (b'\r', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', literal @ (b'\\' | b'\'' | b'"'), ..] => (literal, 2),
            [end, ..] if end == *quote => {
                return Some(Candidates::one("a string of escaped bytes", bytes));
            }
            [b'\\' | b'\n', ..] | [] => return None,
            [literal, ..] => (literal, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

/// Numbers with no structure around them. A line of prose gives only what is plainly hex.
pub fn loose(source: &str) -> Result<Option<Candidates>, Diagnostic> {
    let mut found: Vec<&str> = Vec::new();
    for line in source.lines() {
        let code = text::without_comment(line);
        let tokens =
            || code.split(|c: char| !c.is_alphanumeric()).filter(|token| !token.is_empty());
        let (all, hex) = (tokens().count(), tokens().filter(|token| is_hex(token)).count());
        let has_digit = |token: &str| token.bytes().any(|byte| byte.is_ascii_digit());
        let damaged = |token: &&str| {
            !is_hex(token)
                && token.len() >= 32
                && 10 * token.bytes().filter(u8::is_ascii_hexdigit).count() > 9 * token.len()
        };
        let stray_among_hex = tokens()
            .skip_while(|token| !is_hex(token))
            .find(|token| !is_hex(token) && has_digit(token))
            .filter(|_| hex >= 7 && hex + 1 == all);
        if let Some(token) = tokens().find(damaged).or(stray_among_hex) {
            let stray =
                token.matches(|c: char| !c.is_ascii_hexdigit()).next_back().unwrap_or(token);
            return Err(unreadable(source, stray, "a hex digit"));
        }
        if hex == all && tokens().any(|token| has_digit(token) || token.len() > 7 || all > 3) {
            found.extend(tokens());
        } else if hex >= 16 {
            found.extend(tokens().filter(|token| is_hex(token) && token.len() > 1));
        } else {
            found.extend(tokens().filter(|token| {
                is_hex(token) && (token.len() >= 16 || without_0x(token) != *token)
            }));
        }
    }
    Ok(found.first().map(|_| candidates_of(&found)))
}

fn candidates_of(tokens: &[&str]) -> Candidates {
    let digits = |token: &&str| without_0x(token).len();
    let (longest, prefixed) = (
        tokens.iter().map(digits).max().unwrap_or(0),
        tokens.iter().any(|token| without_0x(token) != *token),
    );
    let mut found = Candidates { all: Vec::new(), settled: false };
    let joined = hex::decode(tokens.iter().map(|token| without_0x(token)).collect::<String>()).ok();
    let even = tokens.iter().all(|token| digits(token) == longest);
    let as_numbers = |read: &dyn Fn(&str) -> Option<u64>, how: &str| {
        let values: Vec<u64> = tokens
            .iter()
            .map(|token| read(token).filter(|&value| value <= u32::MAX.into()))
            .collect::<Option<_>>()?;
        let width =
            if values.len() >= 64 && values.iter().all(|&value| value < 256) { 1 } else { 4 };
        Some(Data {
            how: format!("{how} {}", if width == 1 { "bytes" } else { "words" }),
            bytes: little_endian(&values, width),
        })
    };
    match joined {
        Some(bytes) if even => {
            found = Candidates::of_groups(
                "hex",
                bytes,
                longest / 2,
                prefixed || tokens.len() < 16,
                prefixed,
            )
        }
        Some(bytes) if longest > 8 => found = Candidates::one("hex", bytes),
        _ if !prefixed => {
            found.all.extend(as_numbers(&|token| u64::from_str_radix(token, 16).ok(), "hex"))
        }
        _ => {}
    }
    if !even || !prefixed || found.all.is_empty() {
        found.all.extend(as_numbers(&literal, if prefixed { "hex" } else { "decimal" }));
    }
    found
}
