//! From text to an instruction. Each encoding of the mnemonic is tried in LLVM's order.

mod attempt;
mod complaint;
mod constant;
mod draft;
mod format;
mod image;
mod immediate;
mod modifier;
mod operand;
mod register;

use std::borrow::Cow;

use draft::{Draft, Failure, Literal, Parsed, Since, Why};
pub use draft::{Fills, Late};

use super::class::Class;
use super::form::{Encoding, Side};
use super::format::Format;
use super::instruction::Instruction;
use super::opcode::Opcode;
use super::set::InstructionSet;
use crate::diagnostic::Diagnostic;
use crate::text::{Cursor, quote};

/// Reads instructions for one GPU, one after another.
pub struct Assembler {
    pub set: &'static InstructionSet,
    draft: Draft,
}

struct Mnemonic {
    opcodes: &'static [Opcode],
    /// What its suffix asks for.
    forced: Option<Encoding>,
}

impl Mnemonic {
    fn candidates(&self) -> impl Iterator<Item = &'static Opcode> + use<> {
        let forced = self.forced;
        self.opcodes
            .iter()
            .filter(move |opcode| forced.is_none_or(|forced| forced == opcode.form.encoding()))
    }
}

fn lowercase(word: &str) -> Cow<'_, str> {
    match word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        true => word.to_ascii_lowercase().into(),
        false => word.into(),
    }
}

impl Assembler {
    pub fn new(set: &'static InstructionSet) -> Assembler {
        Assembler { set, draft: Draft::new(&set.opcodes()[0]) }
    }

    /// Reads the rest of a statement, with the cursor's symbols.
    pub fn read(&mut self, cursor: &mut Cursor) -> Result<(Instruction, Option<Late>), Diagnostic> {
        let start = cursor.position();
        let mnemonic = self.mnemonic(cursor)?;
        let operands = cursor.at;
        let mut furthest: Option<(Failure, &Opcode)> = None;
        for opcode in mnemonic.candidates().filter(|opcode| opcode.form.side != Side::Y) {
            let may_omit_vcc = opcode.form.coded.iter().any(|slot| slot.optional);
            for names_vcc in [true, false].into_iter().take(1 + usize::from(may_omit_vcc)) {
                cursor.at = operands;
                match self.attempt(opcode, names_vcc, cursor) {
                    Ok(instruction) => return Ok((instruction, self.late())),
                    // Only a pair has another encoding with other rules.
                    Err(failure @ Failure { why: Why::Rule(_), .. })
                        if !opcode.class.has(Class::DUAL) =>
                    {
                        return Err(complaint::of(failure, opcode, &[], cursor, start));
                    }
                    Err(failure) if is_better(&failure, self.draft.opcode, &furthest) => {
                        furthest = Some((failure, self.draft.opcode));
                    }
                    Err(_) => {}
                }
            }
        }
        let Some((failure, opcode)) = furthest else {
            let message = format!("{} can only be the second of a pair", mnemonic.opcodes[0].name);
            return Err(cursor.error_since(start, "invalid-operand", message));
        };
        Err(complaint::of(failure, opcode, self.set.named(opcode.name), cursor, start))
    }

    /// A line that is one instruction, with no symbols in it.
    pub fn line(&mut self, text: &str) -> Result<Instruction, Diagnostic> {
        let mut cursor = Cursor::new(text);
        match self.read(&mut cursor)? {
            (instruction, None) => Ok(instruction),
            (_, Some(Late { start, .. })) => {
                let message = format!("{} has no value", quote(&text[start..cursor.at]));
                Err(Diagnostic::error("undefined-symbol", message).spanning(start..cursor.at))
            }
        }
    }

    fn late(&self) -> Option<Late> {
        match self.draft.literal {
            Some(Literal::Late(late)) => Some(late),
            _ => self.draft.branch,
        }
    }

    fn mnemonic(&self, cursor: &mut Cursor) -> Result<Mnemonic, Diagnostic> {
        let start = cursor.position();
        let typed = lowercase(cursor.word());
        if typed.is_empty() {
            return Err(cursor.unexpected("an instruction"));
        }
        let (name, forced) = Encoding::split_suffix(&typed);
        let mnemonic = Mnemonic { opcodes: self.set.named(name), forced };
        if mnemonic.candidates().next().is_none() {
            return Err(complaint::unknown_mnemonic(self.set, &typed, name)
                .spanning(cursor.span_from(start)));
        }
        Ok(mnemonic)
    }

    fn attempt(
        &mut self,
        opcode: &'static Opcode,
        names_vcc: bool,
        cursor: &mut Cursor,
    ) -> Parsed<Instruction> {
        self.draft.clear();
        attempt::read(&mut self.draft, opcode, names_vcc, cursor)?;
        if opcode.class.has(Class::DUAL) {
            self.second_half(opcode.format, cursor)?;
        }
        let end = cursor.position();
        if !cursor.is_done() {
            return Err(Failure { span: end..end + 2, why: Why::Surplus });
        }
        attempt::finish(&mut self.draft, opcode, end)
    }

    fn second_half(&mut self, format: Format, cursor: &mut Cursor) -> Parsed {
        let start = cursor.position();
        cursor.expect("::").since(start)?;
        let start = cursor.position();
        let mnemonic = self.mnemonic(cursor).since(start)?;
        let Some(second) =
            mnemonic.candidates().find(|it| it.format == format && it.form.side == Side::Y)
        else {
            let message = format!("{} cannot be the second of this pair", mnemonic.opcodes[0].name);
            return Err(cursor.error_since(start, "invalid-operand", message)).since(start);
        };
        attempt::read(&mut self.draft, second, true, cursor)
    }
}

/// Of two that fail at one place, the long encoding says more, since it takes more.
fn is_better(failure: &Failure, opcode: &Opcode, best: &Option<(Failure, &Opcode)>) -> bool {
    let rank = |failure: &Failure, opcode: &Opcode| {
        let is_long = opcode.form.encoding() == Encoding::Long;
        (failure.span.start, matches!(failure.why, Why::Said(_) | Why::Rule(_)), is_long)
    };
    best.as_ref()
        .is_none_or(|(other, other_opcode)| rank(failure, opcode) > rank(other, other_opcode))
}
