//! Counting the registers that instructions name, without knowing any opcode.

use std::collections::{HashMap, HashSet};

use super::cursor::Cursor;
use super::symbols::Value;
use super::{Assembler, expression};
use crate::document::Usage;

pub const NEXT_FREE_VGPR: &str = ".amdgcn.next_free_vgpr";
pub const NEXT_FREE_SGPR: &str = ".amdgcn.next_free_sgpr";

/// The code of a file, as the registers used after each label.
#[derive(Default)]
pub struct Code {
    stretches: Vec<(String, Option<Usage>)>,
    /// Labels that start another function, and so end a kernel's code.
    pub functions: HashSet<String>,
}

fn merged(a: Option<Usage>, b: Usage) -> Usage {
    let a = a.unwrap_or_default();
    Usage {
        vgprs: a.vgprs.max(b.vgprs),
        agprs: a.agprs.max(b.agprs),
        sgprs: a.sgprs.max(b.sgprs),
        vcc: a.vcc || b.vcc,
        ..a
    }
}

impl Code {
    pub fn label(&mut self, name: &str) {
        self.stretches.push((name.to_owned(), None));
    }

    pub fn is_empty(&self) -> bool {
        self.stretches.is_empty()
    }

    /// What each function uses, from its label to the next function's.
    pub fn by_function(&self) -> HashMap<&str, Usage> {
        let mut found = HashMap::new();
        let mut current = None;
        for (label, usage) in &self.stretches {
            if self.functions.contains(label) {
                current = Some(label.as_str());
            } else if label.starts_with(".Lfunc_end") {
                current = None;
            }
            if let Some((function, usage)) = current.zip(*usage) {
                found.insert(function, merged(found.get(function).copied(), usage));
            }
        }
        found
    }
}

impl Assembler<'_> {
    /// Reads an instruction's operands.
    pub(super) fn count_registers(&mut self, cursor: &mut Cursor) {
        let mut used = Usage::default();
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
                word[file.len()..].parse().ok()
            };
            *count = (*count).max(highest.map_or(0, |index: u32| index.saturating_add(1)));
        }
        for (symbol, count) in [(NEXT_FREE_VGPR, used.vgprs), (NEXT_FREE_SGPR, used.sgprs)] {
            if count > 0 && self.symbols.known(symbol).is_some_and(|known| known < count.into()) {
                self.symbols.define(symbol, Value::Known(count.into()), 0..0);
            }
        }
        if let Some((_, usage)) = self.code.stretches.last_mut() {
            *usage = Some(merged(*usage, used));
        }
    }

    /// The last index of `[base + 1]` or `[4:7]`.
    fn highest_in_brackets(&mut self, cursor: &mut Cursor) -> Option<u32> {
        cursor.eat("[").then_some(())?;
        let mut index = expression::parse(cursor, &mut self.symbols).ok()?;
        if cursor.eat(":") {
            index = expression::parse(cursor, &mut self.symbols).ok()?;
        }
        self.symbols.resolve(index).ok()?.try_into().ok()
    }
}
