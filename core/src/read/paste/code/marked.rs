//! Lines that give an instruction's bytes beside its text, or in place of it.

use super::reading;
use crate::diagnostic::Diagnostic;
use crate::read::paste::input::{Found, Input};
use crate::text;

/// What a line says of its bytes, and of their address.
struct Marked {
    form: &'static str,
    address: Option<u64>,
    bytes: Vec<u8>,
}

fn bracketed<'a>(line: &'a str, mark: &str) -> Option<Vec<&'a str>> {
    let (inside, _) = line.split_once(mark)?.1.trim_start().strip_prefix('[')?.split_once(']')?;
    Some(text::items(inside))
}

fn words(tokens: &[&str]) -> Option<Vec<u8>> {
    let words = tokens.iter().map(|token| text::hex_number(token).map(u32::to_le_bytes));
    Some(words.collect::<Option<Vec<_>>>()?.concat()).filter(|bytes| !bytes.is_empty())
}

fn marked(line: &str) -> Option<Marked> {
    if let Some(tokens) = bracketed(line, "raw=") {
        return Some(Marked {
            form: "an emulator's `raw=[…]`",
            address: None,
            bytes: words(&tokens)?,
        });
    }
    if let Some(tokens) = bracketed(line, "encoding:") {
        // A letter stands for a byte that a label or the linker fills in.
        let byte = |token: &&str| {
            if token.len() == 1 { Some(0) } else { u8::try_from(text::hex_number(token)?).ok() }
        };
        return Some(Marked {
            form: "llvm-mc's encodings",
            address: None,
            bytes: tokens.iter().map(byte).collect::<Option<_>>()?,
        });
    }
    let (address, rest) = line.split_once("// ")?.1.split_once(": ")?;
    let is_word =
        |token: &&str| token.len() == 8 && token.bytes().all(|byte| byte.is_ascii_hexdigit());
    let bytes = words(&rest.split_whitespace().take_while(is_word).collect::<Vec<_>>())?;
    let address = Some(u64::from_str_radix(address, 16).ok().filter(|_| address.len() >= 12)?);
    Some(Marked { form: "llvm-objdump's listing", address, bytes })
}

/// The bytes, the form's name, and a note if the addresses skip.
pub fn bytes(source: &str) -> Option<(Vec<u8>, &'static str, Option<Diagnostic>)> {
    let (mut all, mut form, mut next, mut skips) = (Vec::new(), None, None, false);
    for line in source.lines().filter_map(marked) {
        if *form.get_or_insert(line.form) == line.form {
            skips |= next.is_some() && next != line.address;
            next = line.address.map(|address| address.wrapping_add(line.bytes.len() as u64));
            all.extend(line.bytes);
        }
    }
    let message =
        "the listing's addresses skip, so its pieces are joined and branches across them are off";
    Some((all, form?, skips.then(|| Diagnostic::note("not-used", message))))
}

pub fn read(input: &Input) -> Found {
    let Some((data, form, remark)) = bytes(input.text).filter(|_| input.options.want.is_none())
    else {
        return Ok(Vec::new());
    };
    // The text beside the bytes tells which GPU they are for.
    let is_named = |code: &[crate::isa::Instruction]| {
        code.iter().take(64).all(|it| input.text.contains(it.name()))
    };
    let target = reading::likeliest(&data, input, is_named)
        .or_else(|| reading::likeliest(&data, input, |_| true));
    let mut reading = reading::of_bytes(&data, input, target.unwrap_or(input.target), form)?;
    reading.remarks.extend(remark);
    Ok(vec![reading])
}
