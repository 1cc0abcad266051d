//! The bytes of input that is known to be R600 machine code.

use super::input::{Input, text_of};
use super::{Options, decoration, numbers, refusal, target};
use crate::diagnostic::Diagnostic;
use crate::limits::r600::SOURCE_BYTES;
use crate::limits::text::exceeded;
use crate::r600::{self, Hints};
use crate::target::{Gpu, Target};
use crate::text;

/// The bytes of input that is known to be code for `gpu`, and how they were read. Where the form
/// leaves the byte order open, it is the one that gives source, or else words.
pub fn machine_code(gpu: &'static Gpu, data: &[u8]) -> Result<(Vec<u8>, String), Diagnostic> {
    if data.len() > SOURCE_BYTES {
        return Err(exceeded("bytes of R600 code", SOURCE_BYTES));
    }
    if let Some((what, _)) = refusal::other_format(data) {
        let error = Diagnostic::error("bad-code", format!("this is {what}, not bare machine code"));
        return Err(error.help("give its `.text` section: `llvm-readelf -x .text` prints it"));
    }
    let source = text_of(data);
    // Code has zero bytes in its first instruction, if only at the top of an address.
    let is_not_text = |line| text::without_comment(line).contains(char::REPLACEMENT_CHARACTER);
    if source.contains('\0') || source.lines().any(is_not_text) {
        return Ok((data.to_vec(), "raw bytes".to_owned()));
    }
    code_in_text(gpu, &source)
}

/// The same for input that is known to be text.
pub fn code_in_text(gpu: &'static Gpu, source: &str) -> Result<(Vec<u8>, String), Diagnostic> {
    if source.len() > SOURCE_BYTES {
        return Err(exceeded("bytes of R600 code", SOURCE_BYTES));
    }
    let clean = decoration::remove(source);
    let options = Options { target: Some(Target::new(gpu)), ..Options::default() };
    let input = Input::new(&clean.text, &target::choose("", &options), &options);
    let has_source = |code: &[u8]| {
        let first = &code[r600::split(gpu, code).programs[0].clone()];
        r600::disassemble(gpu, first, Hints::default()).is_ok_and(|found| found.assembly.is_some())
    };
    numbers::code(&input, has_source).map_err(|error| {
        let mut said = vec![Diagnostic { code: "bad-code", ..error }];
        clean.restore(&mut said);
        said.swap_remove(0)
    })
}
