//! One program on different processors.

use crate::r600::assemble::Assembly;
use crate::r600::control::{Branch, Operation};
use crate::r600::program::Instruction;
use crate::r600::rules::Rules;
use crate::target::{GPUS, Gpu, cap};

/// Processors that give a program the very same code and pairs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    pub gpus: Vec<&'static Gpu>,
    /// Its size and stack, or why it does not assemble.
    pub summary: String,
}

impl Assembly {
    fn count(&self, wanted: fn(&Operation) -> bool) -> usize {
        self.controls().iter().filter(|control| wanted(&control.operation)).count()
    }

    fn workarounds(&self) -> usize {
        self.count(|operation| matches!(operation, Operation::Branch { branch: Branch::Push, .. }))
    }

    fn fetch_clauses(&self) -> usize {
        self.count(|operation| matches!(operation, Operation::Fetch { .. }))
    }

    pub fn summary(&self) -> String {
        let pushes = match self.workarounds() {
            0 => String::new(),
            pushes => format!(", {pushes} × PUSH"),
        };
        format!(
            "{} CF slots, {} bytes, stack {}{pushes}",
            self.controls().len(),
            4 * self.words.len(),
            self.stack_size()
        )
    }
}

/// The sixteen processors, grouped by what they make of `source`.
pub fn variants(source: &str) -> Vec<Variant> {
    let mut found: Vec<(_, Variant)> = Vec::new();
    for gpu in GPUS.iter().filter(|gpu| gpu.has(cap::TERASCALE)) {
        let (key, summary) = match crate::r600::assemble(gpu, source) {
            Ok(assembly) => {
                (Ok((assembly.words.clone(), assembly.pairs.clone())), assembly.summary())
            }
            Err(errors) => {
                let line = errors[0].line;
                (
                    Err(line),
                    line.map_or("does not assemble".into(), |line| format!("refuses line {line}")),
                )
            }
        };
        match found.iter_mut().find(|(known, _)| *known == key) {
            Some((_, variant)) => variant.gpus.push(gpu),
            None => found.push((key, Variant { gpus: vec![gpu], summary })),
        }
    }
    found.into_iter().map(|(_, variant)| variant).collect()
}

/// What changed from `old` to `new`, which have the same source, and why: a sentence each.
pub fn differences(old: &Assembly, new: &Assembly) -> Vec<String> {
    let (name, rules) = (new.gpu.name, Rules::of(new.gpu));
    let mut lines = Vec::new();
    let mut figure = |what: &str, measure: fn(&Assembly) -> usize, why: String| {
        if measure(old) != measure(new) {
            lines.push(format!("{what}: {} → {}. {why}", measure(old), measure(new)));
        }
    };
    figure(
        "Separate PUSH instructions",
        Assembly::workarounds,
        format!("{name} needs them {}.", rules.workaround),
    );
    let in_loop =
        if rules.extra_push_in_loop { ", and one inner IF in a loop holds 2" } else { "" };
    let first = format!(
        "On {name} the outermost IF holds {} of an entry's 4 sub-entries{in_loop}.",
        rules.first_push
    );
    figure("Stack size", |assembly| assembly.stack_size() as usize, first);
    let cache = if rules.vertex_cache { "a" } else { "no" };
    let fetches = format!(
        "{name} has {cache} vertex cache, and takes {} fetches a clause.",
        rules.fetches_per_clause
    );
    figure("Fetch clauses", Assembly::fetch_clauses, fetches);
    if old.pairs[0].0 != new.pairs[0].0 {
        let known = crate::register::at_address(new.gpu, new.pairs[0].0);
        let register = known.unwrap_or(&crate::register::UNKNOWN).name;
        lines.push(format!(
            "The first pair goes to {register} at {:#x}, not to {:#x}.",
            new.pairs[0].0, old.pairs[0].0
        ));
    }
    match encoded_differently(old, new) {
        0 if lines.is_empty() && old.words == new.words => {
            lines.push("Nothing: the code and the pairs are the same.".into())
        }
        0 if lines.is_empty() => {
            lines.push("Only the words of the control-flow program differ.".into())
        }
        0 => {}
        n => lines
            .push(format!("Instructions with other bits, because opcodes or fields moved: {n}.")),
    }
    lines
}

fn encoded_differently(old: &Assembly, new: &Assembly) -> usize {
    let pairs = old.program.statements.iter().zip(&new.program.statements);
    let differs = pairs.filter(|(a, b)| match (&a.instruction, &b.instruction) {
        (Instruction::Alu(a), Instruction::Alu(b)) => {
            a.encode(old.gpu, &[]) != b.encode(new.gpu, &[])
        }
        (Instruction::Transfer(a), Instruction::Transfer(b)) => a.words() != b.words(),
        _ => false,
    });
    differs.count()
}
