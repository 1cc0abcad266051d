//! Input that is known to be machine code, so that its numbers need no evidence.

use super::input::{Input, text_of};
use super::{Options, code, decoration, link, numbers, refusal, target};
use crate::diagnostic::Diagnostic;
use crate::limits::text::{ASSEMBLED_BYTES, exceeded};
use crate::read::Reading;
use crate::text;

/// Hex in memory order, words, a dump, another tool's listing, a link, or raw bytes.
pub fn read(data: &[u8], options: &Options) -> Reading {
    let source = text_of(data);
    let is_raw =
        source.contains(['\0', char::REPLACEMENT_CHARACTER]) && !is_hex_with_comments(&source);
    let clean = decoration::remove(if is_raw { "" } else { &source });
    if let Some(linked) = link::read(&clean.text)
        .filter(|linked| linked.contents.iter().any(|it| it.code().is_some()))
    {
        return linked;
    }
    let choice = target::choose(&clean.text, options);
    let input = Input::new(&clean.text, &choice, options);
    let mut reading = reading(is_raw.then_some(data), &input).unwrap_or_else(Reading::from);
    reading.remarks.extend(choice.remark.clone().filter(|_| !choice.is_assumed));
    clean.restore_reading(&mut reading);
    reading
}

/// A comment in another encoding does not make a text raw.
fn is_hex_with_comments(source: &str) -> bool {
    let is_hex = |line: &str| {
        text::without_comment(line)
            .bytes()
            .all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
    };
    !source.contains('\0') && source.lines().all(is_hex) && source.lines().count() > 1
}

fn reading(raw: Option<&[u8]>, input: &Input) -> Result<Reading, Diagnostic> {
    if input.target_is_assumed {
        let error = Diagnostic::error("no-target", "bare code does not say which GPU it is for");
        return Err(
            error.help("name one with -t; `wavebits explain` shows a word on each generation")
        );
    }
    if let Some((what, _)) = raw.and_then(refusal::other_format) {
        return Err(Diagnostic::error("bad-code", format!("this is {what}, not machine code")));
    }
    let marked = || {
        code::marked_bytes(input.text).map(|(bytes, form, remark)| (bytes, form.to_owned(), remark))
    };
    let (bytes, how, remark) =
        match raw.map(|raw| (raw.to_vec(), "raw bytes".to_owned(), None)).or_else(marked) {
            Some(found) => found,
            None => in_numbers(input).map(|(bytes, how)| (bytes, how, None))?,
        };
    if bytes.is_empty() {
        return Err(Diagnostic::error("no-code", "there is no code here")
            .help("give hex, such as `000081bf`"));
    } else if bytes.len() > ASSEMBLED_BYTES {
        return Err(exceeded("bytes of bare code", ASSEMBLED_BYTES));
    }
    let mut reading = code::of_bytes(&bytes, input, input.target, &how)?;
    reading.remarks.extend(remark);
    Ok(reading)
}

/// Groups of eight digits may be words or bytes in memory order: it is the one that decodes.
fn in_numbers(input: &Input) -> Result<(Vec<u8>, String), Diagnostic> {
    let digits = input.text.trim();
    // llvm-objdump prints its words in capitals.
    let is_one_word = digits.len() == 8 && digits.contains(char::is_uppercase);
    if let Some(bytes) = hex::decode(digits).ok().filter(|_| !is_one_word) {
        return Ok((bytes, "hex in memory order".to_owned()));
    }
    numbers::code(input, |bytes| code::likeliest(bytes, input, |_| true).is_some())
}
