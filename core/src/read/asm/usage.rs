//! Counting the registers that instructions name, without knowing any opcode.

use super::doubt::{Doubt, Steering};
use super::state::Assembler;
use super::stretches::merged;
use super::symbols::Value;
use crate::document::Usage;
use crate::text::{Cursor, expression};

pub const NEXT_FREE_VGPR: &str = ".amdgcn.next_free_vgpr";
pub const NEXT_FREE_SGPR: &str = ".amdgcn.next_free_sgpr";

impl Assembler<'_> {
    /// Reads an instruction's operands.
    pub(super) fn count_registers(&mut self, cursor: &mut Cursor) {
        let mut used = Usage::default();
        let mut doubt = self.doubt.clone();
        while cursor.peek().is_some() {
            let word = cursor.word();
            if word.is_empty() {
                cursor.skip_token();
                continue;
            }
            // A 16-bit operand is one half of a register.
            let word = word.strip_suffix(".l").or(word.strip_suffix(".h")).unwrap_or(word);
            used.vcc |= matches!(word, "vcc" | "vcc_lo" | "vcc_hi");
            let file = word.trim_end_matches(|c: char| c.is_ascii_digit());
            let count = match file {
                "v" => &mut used.vgprs,
                "s" => &mut used.sgprs,
                "a" | "acc" if word != "a16" || self.target.gpu.has(crate::target::cap::AGPRS) => {
                    &mut used.agprs
                }
                _ => continue,
            };
            let highest = if file == word {
                self.highest_in_brackets(cursor)
            } else {
                word[file.len()..].parse().ok().map(Ok)
            };
            match highest {
                Some(Ok(index)) => *count = (*count).max(index.saturating_add(1)),
                Some(Err(why)) => {
                    *count = u32::MAX;
                    doubt.get_or_insert(why);
                }
                None => {}
            }
        }
        self.count(used, doubt);
    }

    pub(super) fn count(&mut self, used: Usage, doubt: Option<Doubt>) {
        self.raise_next_free(0, used.vgprs, doubt.as_ref());
        self.raise_next_free(1, used.sgprs, doubt.as_ref());
        if let Some((_, usage)) = self.code.stretches.last_mut().filter(|_| doubt.is_none()) {
            *usage = Some(merged(*usage, used));
        }
    }

    /// A count stays known for as long as no doubtful instruction could have raised it.
    fn raise_next_free(&mut self, file: usize, count: u32, doubt: Option<&Doubt>) {
        if count == 0 {
            return;
        }
        let symbol = [NEXT_FREE_VGPR, NEXT_FREE_SGPR][file];
        let count = i64::from(count);
        let known = self.symbols.known(symbol);
        let most = known.unwrap_or(self.code.most_in_doubt[file]);
        match doubt {
            Some(doubt) if count > most => {
                self.code.most_in_doubt[file] = count;
                self.symbols.define_in_doubt(symbol, Value::Known(count), doubt, 0..0);
            }
            None if count > most || (count == most && known.is_none()) => {
                self.symbols.define(symbol, Value::Known(count), 0..0);
            }
            _ => {}
        }
    }

    /// The last index of `[base + 1]` or `[4:7]`.
    fn highest_in_brackets(&mut self, cursor: &mut Cursor) -> Option<Steering<u32>> {
        cursor.eat("[").then_some(())?;
        let mut index = expression::parse(cursor, &mut self.symbols).ok()?;
        if cursor.eat(":") {
            index = expression::parse(cursor, &mut self.symbols).ok()?;
        }
        match self.symbols.resolve(index) {
            Ok(index) => index.try_into().ok().map(Ok),
            Err(unresolved) => Some(Err(self.explain(unresolved).into())),
        }
    }
}
