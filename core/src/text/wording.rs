//! Small pieces of wording that every module shares.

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
