//! Macros and repeats: collecting a body, binding arguments and substituting them.

use super::cursor::{Cursor, is_name_byte};
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, EXPANDED_BYTES, MACRO_PARAMETERS};
use crate::text;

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
fn argument<'a>(cursor: &mut Cursor<'a>) -> &'a str {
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

pub fn arguments<'a>(mut cursor: Cursor<'a>) -> impl Iterator<Item = &'a str> {
    std::iter::from_fn(move || cursor.peek().map(|_| argument(&mut cursor)))
}

impl Macro {
    /// Reads from just after the macro's name to its `.endm`.
    pub fn read(cursor: &mut Cursor) -> Result<Macro, Diagnostic> {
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
        })
    }

    /// Reads a call's arguments, and gives each parameter with its value.
    pub fn bind<'a>(
        &'a self,
        cursor: &mut Cursor<'a>,
    ) -> Result<Vec<(&'a str, &'a str)>, Diagnostic> {
        let refuse = |message: String| Diagnostic::error("syntax", message);
        let mut bound: Vec<(&str, &str)> =
            self.parameters.iter().map(|known| (&*known.name, &*known.default)).collect();
        let mut position = 0;
        while cursor.peek().is_some() && !bound.is_empty() {
            let mut ahead = cursor.clone();
            let word = ahead.word();
            let keyword = (ahead.eat("=") && !ahead.rest().starts_with('='))
                .then(|| bound.iter().position(|(name, _)| *name == word));
            let index = keyword.flatten().inspect(|_| *cursor = ahead).unwrap_or(position);
            let parameter = self.parameters.get(index).ok_or_else(|| {
                refuse(format!("this macro takes {}", text::count(bound.len() as u32, "argument")))
            })?;
            let value = if parameter.takes_the_rest { cursor.tail() } else { argument(cursor) };
            if !value.is_empty() {
                bound[index].1 = value;
            }
            position += 1;
        }
        cursor.tail();
        match self
            .parameters
            .iter()
            .zip(&bound)
            .find(|(parameter, (_, value))| parameter.required && value.is_empty())
        {
            Some((parameter, _)) => {
                Err(refuse(format!("the macro's {} needs a value", text::quote(&parameter.name))))
            }
            None => Ok(bound),
        }
    }
}

/// `body` with each `\name` replaced. `serial` is the value of `\@`, and `round` that of `\+`.
pub fn substitute(
    body: &str,
    bound: &[(&str, &str)],
    serial: usize,
    round: usize,
) -> Result<String, Diagnostic> {
    let mut pieces = body.split('\\');
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let length = piece.bytes().take_while(|&byte| is_name_byte(byte)).count();
        if let Some((_, value)) = bound.iter().find(|(name, _)| *name == &piece[..length]) {
            out.extend([value, &piece[length..]]);
        } else if let Some(rest) = piece.strip_prefix("()") {
            out += rest;
        } else if let Some(rest) = piece.strip_prefix(['@', '+']) {
            out.extend([&if piece.starts_with('@') { serial } else { round }.to_string(), rest]);
        } else {
            out.extend(["\\", piece]);
        }
        if out.len() > EXPANDED_BYTES {
            return Err(too_much_expansion());
        }
    }
    Ok(out)
}

pub fn too_much_expansion() -> Diagnostic {
    limits::exceeded("bytes expanded from macros and repeats", EXPANDED_BYTES)
}
