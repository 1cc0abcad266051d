//! Macros and repeats: collecting a body, binding arguments and substituting them.

use std::borrow::Cow;
use std::cell::Cell;

use super::doubt::Doubt;
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, EXPANDED_BYTES, MACRO_PARAMETERS};
use crate::text::{self, Cursor, is_name_byte};

#[derive(Default)]
struct Parameter {
    name: String,
    default: String,
    required: bool,
    takes_the_rest: bool,
}

pub struct Macro {
    parameters: Vec<Parameter>,
    pub body: String,
    /// The value of `\+`.
    pub calls: Cell<usize>,
    /// Set when it may not have been defined, or may have been defined otherwise.
    pub doubt: Option<Doubt>,
}

/// The lines up to the directive that closes the one just read. Leaves the cursor after it.
pub fn body<'a>(
    cursor: &mut Cursor<'a>,
    openers: &[&str],
    closers: &[&str],
) -> Result<&'a str, Diagnostic> {
    let is_among =
        |word: &str, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let (start, mut depth) = (cursor.at, 0);
    while cursor.next_statement() {
        let end = cursor.at;
        let word = cursor.word();
        if is_among(word, closers) {
            if depth == 0 {
                return Ok(&cursor.text[start..end]);
            }
            depth -= 1;
        }
        depth += usize::from(is_among(word, openers));
        cursor.tail();
    }
    Err(Diagnostic::error("syntax", format!("this `{}` has no `{}`", openers[0], closers[0])))
}

/// The next argument. A comma ends it, and so does a space unless an operator follows.
pub fn argument<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    let is_operator = |byte: u8| b"+-~/*=|^&!<>".contains(&byte);
    cursor.peek();
    let (start, mut end, mut depth, mut joined) = (cursor.at, cursor.at, 0_usize, true);
    while let Some(byte) = cursor.peek() {
        let after_space = cursor.at > end;
        if depth == 0 && (byte == b',' || (after_space && !joined && !is_operator(byte))) {
            break;
        }
        joined = is_operator(byte) && (after_space || joined && end > start);
        depth = (depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
        cursor.skip_token();
        end = cursor.at;
    }
    cursor.eat(",");
    let whole = &cursor.text[start..end];
    whole.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(whole)
}

/// `.altmacro`'s `<text>`, in which `!` escapes the next character.
pub fn bracketed_argument(cursor: &mut Cursor) -> Option<String> {
    cursor.peek();
    let mut characters = cursor.rest().strip_prefix('<')?.chars();
    let mut contents = String::new();
    loop {
        match characters.next()? {
            '>' => break,
            '!' => contents.push(characters.next()?),
            other => contents.push(other),
        }
    }
    cursor.at = cursor.text.len() - characters.as_str().len();
    cursor.eat(",");
    Some(contents)
}

/// Each parameter's name, with its value.
pub type Bound<'a> = Vec<(&'a str, Cow<'a, str>)>;

impl Macro {
    /// Reads from just after the macro's name to its `.endm`.
    pub fn read(cursor: &mut Cursor, doubt: Option<Doubt>) -> Result<Macro, Diagnostic> {
        let mut parameters = Vec::new();
        cursor.eat(",");
        while cursor.peek().is_some() {
            let mut parameter =
                Parameter { name: cursor.word().to_owned(), ..Parameter::default() };
            if parameter.name.is_empty() {
                return Err(cursor.unexpected("a parameter's name"));
            }
            if cursor.eat(":") {
                let qualifier = cursor.word();
                (parameter.required, parameter.takes_the_rest) =
                    (qualifier == "req", qualifier == "vararg");
            }
            if cursor.eat("=") {
                argument(cursor).clone_into(&mut parameter.default);
            }
            cursor.eat(",");
            parameters.push(parameter);
            if parameters.len() > MACRO_PARAMETERS {
                return Err(limits::exceeded("parameters of a macro", MACRO_PARAMETERS));
            }
        }
        Ok(Macro {
            parameters,
            body: body(cursor, &[".macro"], &[".endm", ".endmacro"])?.to_owned(),
            calls: Cell::new(0),
            doubt,
        })
    }

    /// Reads a call's arguments, each with `read_argument`.
    pub fn bind<'a>(
        &'a self,
        cursor: &mut Cursor<'a>,
        mut read_argument: impl FnMut(&mut Cursor<'a>) -> Result<Cow<'a, str>, Diagnostic>,
    ) -> Result<Bound<'a>, Diagnostic> {
        let defaults = self.parameters.iter();
        let mut bound: Bound =
            defaults.map(|known| (&*known.name, Cow::from(&*known.default))).collect();
        let mut position = 0;
        while cursor.peek().is_some() && !bound.is_empty() {
            let index = self.keyword(cursor).unwrap_or(position);
            let Some(parameter) = self.parameters.get(index) else {
                let takes = text::count(bound.len() as u32, "argument");
                return Err(Diagnostic::error("syntax", format!("this macro takes {takes}")));
            };
            let value = if parameter.takes_the_rest {
                cursor.tail().into()
            } else {
                read_argument(cursor)?
            };
            if !value.is_empty() {
                bound[index].1 = value;
            }
            position += 1;
        }
        for (parameter, (name, value)) in self.parameters.iter().zip(&bound) {
            if parameter.required && value.is_empty() {
                let message = format!("the macro's {} needs a value", text::quote(name));
                return Err(Diagnostic::error("syntax", message));
            }
        }
        Ok(bound)
    }

    /// Passes `name=`, and gives that parameter's place.
    fn keyword(&self, cursor: &mut Cursor) -> Option<usize> {
        let mut ahead = cursor.clone();
        let word = ahead.word();
        if !ahead.eat("=") || ahead.rest().starts_with('=') {
            return None;
        }
        let index = self.parameters.iter().position(|parameter| parameter.name == word)?;
        *cursor = ahead;
        Some(index)
    }
}

/// What one expansion of a body fills in.
pub struct Substitution<'a> {
    pub bound: &'a [(&'a str, Cow<'a, str>)],
    /// The value of `\@`, which `.rept` lacks.
    pub serial: Option<usize>,
    /// The value of `\+`.
    pub round: usize,
    /// Under `.altmacro` a parameter needs no backslash, and an `&` after it is dropped.
    pub alternate: bool,
}

impl Substitution<'_> {
    pub fn apply(&self, body: &str) -> Result<String, Diagnostic> {
        let mut out = String::with_capacity(body.len());
        let mut rest = body;
        let may_start = |byte: u8| byte == b'\\' || (self.alternate && is_name_byte(byte));
        while let Some(at) = rest.bytes().position(may_start) {
            out += &rest[..at];
            rest = self.replace_first(&rest[at..], &mut out);
            if out.len() > EXPANDED_BYTES {
                return Err(too_much_expansion());
            }
        }
        Ok(out + rest)
    }

    /// Writes what the name or escape at the start of `text` stands for, and gives the rest.
    fn replace_first<'a>(&self, text: &'a str, out: &mut String) -> &'a str {
        if let Some(rest) = text.strip_prefix("\\()") {
            return rest;
        }
        for (escape, number) in [("\\@", self.serial), ("\\+", Some(self.round))] {
            if let Some((rest, number)) = text.strip_prefix(escape).zip(number) {
                *out += itoa::Buffer::new().format(number);
                return rest;
            }
        }
        let from_name = text.strip_prefix('\\').unwrap_or(text);
        let length = from_name.bytes().take_while(|&byte| is_name_byte(byte)).count();
        let (name, rest) = from_name.split_at(length);
        let Some((_, value)) = self.bound.iter().find(|(known, _)| *known == name) else {
            *out += &text[..text.len() - rest.len()];
            return rest;
        };
        *out += value;
        rest.strip_prefix('&').filter(|_| self.alternate).unwrap_or(rest)
    }
}

pub fn too_much_expansion() -> Diagnostic {
    limits::exceeded("bytes expanded from macros and repeats", EXPANDED_BYTES)
}
