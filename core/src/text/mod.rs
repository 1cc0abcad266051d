//! Small pieces of wording and number reading that every module shares.

mod amount;

pub use amount::{amount, wide_amount};

use crate::diagnostic::Diagnostic;

/// "a, b and c".
pub fn list<S: AsRef<str>>(items: &[S], conjunction: &str) -> String {
    let mut out = String::new();
    for (index, item) in items.iter().enumerate() {
        if index > 0 && index + 1 == items.len() {
            out += &format!(" {conjunction} ");
        } else if index > 0 {
            out += ", ";
        }
        out += item.as_ref();
    }
    out
}

/// "a buffer", "an image".
pub fn with_article(noun: &str) -> String {
    let starts_with_vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O']);
    format!("{} {noun}", if starts_with_vowel { "an" } else { "a" })
}

/// The items of a list as people type one: `1,2,3`, `1 2 3` or `['a', 'b']`.
pub fn items(list: &str) -> Vec<&str> {
    let is_between = |c: char| c.is_whitespace() || ",;[](){}'\"".contains(c);
    list.split(is_between).filter(|item| !item.is_empty()).collect()
}

/// "1 wave", "2 waves".
pub fn count(n: u32, noun: &str) -> String {
    [itoa::Buffer::new().format(n), " ", noun, if n == 1 { "" } else { "s" }].concat()
}

/// The user's own text for use in a message: short, and free of control characters.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown: String = text.chars().take(LONGEST).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    format!("`{}`", printable(&shown))
}

/// Text that cannot steer a terminal, or reorder what is around it.
pub fn printable(text: &str) -> String {
    // Without an early exit this compiles to vector code, and it passes nearly every name.
    if text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            _ if !is_steering(character) => shown.push(character),
            '\0'..='\x7f' => shown.push(char::REPLACEMENT_CHARACTER),
            _ => shown.extend(character.escape_unicode()),
        }
    }
    shown
}

/// Control characters, line separators, and the marks that set the direction of text.
pub fn is_steering(character: char) -> bool {
    let is_mark = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    is_mark || character.is_control()
}

/// "did you mean `x`?", when a known name is a near miss.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let typed = typed.to_ascii_lowercase();
    let allowed = (typed.len() / 4).clamp(1, 4);
    let (distance, nearest) = known
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= allowed)
        .map(|name| (strsim::osa_distance(&typed, &name.to_ascii_lowercase()), name))
        .min_by_key(|&(distance, _)| distance)?;
    (distance <= allowed).then(|| format!("did you mean `{nearest}`?"))
}

/// A decimal, `0x` or `0b` number, as typed in a form, a flag or a link.
pub fn number(text: &str) -> Option<u32> {
    let mut digits = text.trim().to_ascii_lowercase();
    digits.retain(|c| c != '_');
    match digits.split_at_checked(2) {
        Some(("0x", rest)) => u32::from_str_radix(rest, 16).ok(),
        Some(("0b", rest)) => u32::from_str_radix(rest, 2).ok(),
        _ => digits.parse().ok(),
    }
}

/// A hexadecimal number, with or without `0x`.
pub fn hex_number(text: &str) -> Option<u32> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    u32::from_str_radix(digits, 16).ok()
}

/// A word as assembly writes it, where compilers print the top half of the range as negative.
pub fn assembly_word(text: &str) -> Option<u32> {
    match text.strip_prefix('-') {
        Some(digits) => number(digits).map(u32::wrapping_neg),
        None => number(text),
    }
}

pub fn without_comment(line: &str) -> &str {
    let bytes = line.as_bytes();
    let end = (0..bytes.len())
        .find(|&at| matches!(bytes[at..], [b';' | b'#', ..] | [b'/', b'/' | b'*', ..]));
    &line[..end.unwrap_or(line.len())]
}

/// Where `part`, a slice of `whole`, lies in it.
pub fn span_in(whole: &str, part: &str) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// Names the cause when text was saved in an encoding that we do not read.
pub fn unreadable_encoding(text: &str) -> Option<&'static str> {
    text.contains('\0')
        .then_some("it has NUL bytes, as UTF-16 and binary files do; save it as UTF-8 text")
}

/// Hex digits as bytes. Spaces, and an offset with a colon at the start of a line, are passed over.
pub fn hex_bytes(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let data = text.lines().map(|line| line.split_once(':').map_or(line, |(_, data)| data));
    let digits: String = data.flat_map(str::split_whitespace).collect();
    let cause = match digits.chars().find(|c| !c.is_ascii_hexdigit()) {
        Some(stray) => format!("{} is not a hex digit", quote(&stray.to_string())),
        None => "a byte has only one of its two digits".to_owned(),
    };
    hex::decode(digits).map_err(|_| Diagnostic::error("bad-hex", cause))
}

/// Several times faster than `hex::encode`, which goes through a `char` at a time.
pub fn hex_digits(bytes: &[u8]) -> String {
    let mut digits = vec![0; 2 * bytes.len()];
    hex::encode_to_slice(bytes, &mut digits).expect("a byte has two digits");
    String::from_utf8(digits).expect("digits are ASCII")
}

/// Old Mac line ends as line feeds. Every byte keeps its place, so spans still hold.
pub fn with_line_feeds(text: &str) -> std::borrow::Cow<'_, str> {
    if text.contains('\n') { text.into() } else { text.replace('\r', "\n").into() }
}
