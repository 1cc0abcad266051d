//! Reading a C parameter list, alone or in its prototype.

use super::types::{self, Class, Type};
use crate::diagnostic::Diagnostic;
use crate::limits::files::ARGUMENTS;
use crate::limits::text::{SIGNATURE_BYTES, exceeded};
use crate::text;

/// The largest argument that `bytes(...)` can describe.
const LARGEST: u32 = 1 << 16;

const QUALIFIERS: &str = "const volatile restrict __restrict __restrict__ struct enum typename \
    __grid_constant__ __private __global __constant __local";
/// Words whose parentheses hold no parameters.
const ANNOTATIONS: &str = "__attribute__ __launch_bounds__ bytes";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    /// The kernel's name, when a whole prototype was given.
    pub name: Option<String>,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// Empty when it has none.
    pub name: String,
    pub of: Type,
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn is_qualifier(word: &str) -> bool {
    is_among(QUALIFIERS, word)
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

/// Names, numbers and single marks, without comments. Each is a slice of `source`.
fn tokens(source: &str) -> Vec<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let mut found = Vec::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        if let Some(comment) = rest.strip_prefix("//") {
            rest = comment.split_once('\n').map_or("", |(_, after)| after);
        } else if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
        } else {
            let word = rest.len() - rest.trim_start_matches(is_in_word).len();
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            if !first.is_whitespace() && first != '\u{feff}' {
                found.push(token);
            }
            rest = after;
        }
    }
    found
}

/// How a token changes the depth of brackets.
fn nesting(token: &str) -> i32 {
    match token {
        "(" | "[" | "<" => 1,
        ")" | "]" | ">" => -1,
        _ => 0,
    }
}

impl Signature {
    /// Takes `float* a, int n`, or all of `__global__ void k(float* a, int n) {`.
    pub fn parse(source: &str) -> Result<Signature, Diagnostic> {
        if source.len() > SIGNATURE_BYTES {
            return Err(exceeded("bytes in a signature", SIGNATURE_BYTES));
        }
        let all = tokens(source);
        let is_opencl = is_opencl(&all);
        let (name, list) = parameter_list(&all)?;
        let list = list.strip_suffix(&[";"]).unwrap_or(list);
        let mut parameters = Vec::new();
        if !matches!(list, [] | ["void"]) {
            let mut depth = 0;
            let between = |token: &&str| {
                depth += nesting(token);
                depth == 0 && matches!(*token, "," | ";")
            };
            if list.contains(&";") && list.contains(&",") {
                let error = refusal("the parameters are parted by both `,` and `;`".to_owned());
                return Err(error.help("give each its own type, and part them with commas"));
            }
            for words in list.split(between) {
                parameters.push(parameter(words, is_opencl).map_err(|error| {
                    let (Some(first), Some(last)) = (words.first(), words.last()) else {
                        return error;
                    };
                    let span = text::span_in(source, first).start..text::span_in(source, last).end;
                    error.within(source, span)
                })?);
            }
        }
        if parameters.len() > ARGUMENTS {
            return Err(exceeded("arguments", ARGUMENTS));
        }
        Ok(Signature { name: name.map(str::to_owned), parameters })
    }
}

/// Without their underscores, OpenCL's words may also be names: those come last in a declaration.
fn is_opencl(all: &[&str]) -> bool {
    const WORDS: &str = "kernel global constant local";
    let qualifies = |pair: &[&str]| is_among(WORDS, pair[0]) && is_name(pair[1]);
    let is_reserved = |word: &&str| word.strip_prefix("__").is_some_and(|it| is_among(WORDS, it));
    all.iter().any(is_reserved) || all.windows(2).any(qualifies)
}

/// The kernel's name, if any, and the tokens of its parameters.
fn parameter_list<'a>(all: &'a [&'a str]) -> Result<(Option<&'a str>, &'a [&'a str]), Diagnostic> {
    let mut depth = 0;
    let mut opening: Option<usize> = None;
    for (index, &token) in all.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| all[before]);
        let follows_name = before.is_none_or(|word| is_name(word) && !is_among(ANNOTATIONS, word));
        // The parentheses of `float (*rows)[4]` belong to one parameter.
        let opens_list = token == "(" && follows_name && all.get(index + 1) != Some(&"*");
        if depth == 0 && opens_list {
            opening = Some(index);
        }
        depth += nesting(token);
        match opening {
            _ if depth < 0 => break,
            Some(start) if depth == 0 => {
                return Ok((start.checked_sub(1).map(|name| all[name]), &all[start + 1..index]));
            }
            _ => {}
        }
    }
    if depth != 0 {
        return Err(refusal("the signature's brackets do not match".to_owned()));
    }
    Ok((None, all))
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::error("bad-signature", message)
}

fn parameter(tokens: &[&str], is_opencl: bool) -> Result<Parameter, Diagnostic> {
    let declared = tokens.split(|&token| token == "=").next().unwrap_or_default();
    if let ["bytes", "(", rest @ ..] = declared {
        return sized(rest);
    }
    // An attribute may change a value's size or alignment, but not a pointer's.
    let is_pointer = declared.contains(&"*");
    let plain = if is_pointer { without_attributes(declared) } else { declared.to_vec() };
    let outer = without_brackets(&plain);
    if let Some(mark) = outer.iter().rposition(|&token| matches!(token, "*" | "&" | "[")) {
        let is_local = outer[..mark].iter().any(|&word| is_among("__local local", word));
        let names = outer[mark..].iter().filter(|word| is_name(word) && !is_qualifier(word));
        if names.count() > 1 {
            let error = refusal("this parameter has more than one name".to_owned());
            return Err(error.help("is a comma missing?"));
        }
        let near = if outer[mark] == "[" { &outer[1.min(mark)..mark] } else { &outer[mark..] };
        let name = near.iter().rfind(|word| is_name(word) && !is_qualifier(word));
        let of = if is_local { types::LOCAL_POINTER } else { types::POINTER };
        return Ok(Parameter { name: name.copied().unwrap_or_default().to_owned(), of });
    }
    let mut words = outer;
    words.retain(|word| !is_qualifier(word));
    if let [first, _, ..] = words[..]
        && is_among("global constant local private", first)
    {
        words.remove(0);
    }
    if let Some(of) = types::named(&words, is_opencl) {
        return Ok(Parameter { name: String::new(), of });
    }
    let (name, type_words) = match words.split_last() {
        None => return Err(refusal("a parameter is missing beside a comma".to_owned())),
        Some((_, [])) => ("", &words[..]),
        Some((&name, type_words)) => (name, type_words),
    };
    // `long double` is no `long` named `double`.
    let is_named = is_name(name) && !is_among("double float char int long short", name);
    match types::named(type_words, is_opencl) {
        Some(of) if is_named => Ok(Parameter { name: name.to_owned(), of }),
        _ if is_named || name.is_empty() => Err(unknown_type(&type_words.join(" "), name)),
        _ => Err(unknown_type(&words.join(" "), "")),
    }
}

fn without_attributes<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let mut kept = Vec::new();
    let mut depth_in_attribute = None;
    for &token in tokens {
        depth_in_attribute = match depth_in_attribute {
            Some(depth) => Some(depth + nesting(token)).filter(|&depth| depth > 0),
            None if token == "__attribute__" => Some(0),
            None => {
                kept.push(token);
                None
            }
        };
    }
    kept
}

/// Leaves out what is inside template and array brackets.
fn without_brackets<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let mut depth = 0;
    let mut outer = Vec::new();
    for &token in tokens.iter().filter(|&&token| token != "(" && token != ")") {
        if depth == 0 && token != "<" {
            outer.push(token);
        }
        depth += nesting(token);
    }
    outer
}

fn unknown_type(typed: &str, name: &str) -> Diagnostic {
    let example = text::quote(format!("bytes(24, 8) {name}").trim_end());
    let how = format!("give its size and alignment, as in {example}");
    let help = match text::did_you_mean(typed, types::names().filter(|_| typed.len() > 2)) {
        Some(near) => format!("{near} Otherwise {how}"),
        None => how,
    };
    let message = format!("the size of the type {} is not known", text::quote(typed));
    Diagnostic::error("unknown-type", message).help(help)
}

/// What follows `bytes(`.
fn sized(tokens: &[&str]) -> Result<Parameter, Diagnostic> {
    if let [size, ",", alignment, ")", name @ ..] = tokens
        && let Some(size @ 1..=LARGEST) = text::number(size)
        && let Some(alignment) = text::number(alignment)
        && alignment.is_power_of_two()
        && size.is_multiple_of(alignment)
        && name.len() <= 1
    {
        let of = Type { size, alignment, class: Class::Other };
        return Ok(Parameter { name: name.concat(), of });
    }
    let help = format!(
        "the size is at most {LARGEST}, and a multiple of the alignment, which is a power of two"
    );
    Err(refusal("write `bytes(SIZE, ALIGNMENT) name`".to_owned()).help(help))
}
