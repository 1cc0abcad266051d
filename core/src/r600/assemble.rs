//! From source to machine code and the config stream.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::clause::{self, Body, Item};
use super::control::Control;
use super::finalize::{Finalized, finalize};
use super::program::{Instruction, Program};
use super::registers::{Channel, Register, TEMPORARIES};
use super::rules::{Rules, require_terascale};
use super::{nesting, remarks, source};
use crate::diagnostic::Diagnostic;
use crate::kinds::config::{self, Pair, Stage};
use crate::target::{Gpu, Target};

/// A finalized and encoded program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assembly {
    pub gpu: &'static Gpu,
    /// The machine code: two words to a slot.
    pub words: Vec<u32>,
    pub pairs: Vec<Pair>,
    pub gprs: u32,
    /// Warnings and notes.
    pub remarks: Vec<Diagnostic>,
    pub(super) program: Program,
    pub(super) items: Vec<Item>,
    pub(super) finalized: Finalized,
}

pub fn assemble(gpu: &'static Gpu, source: &str) -> Result<Assembly, Vec<Diagnostic>> {
    require_terascale(gpu).map_err(|error| vec![error])?;
    Assembly::new(gpu, source::parse(gpu, source)?).map_err(|error| vec![error])
}

impl Assembly {
    pub(super) fn new(gpu: &'static Gpu, program: Program) -> Result<Assembly, Diagnostic> {
        let items = clause::form(gpu, &program)?;
        nesting::check(&program)?;
        let finalized = finalize(Rules::of(gpu), program.stage, &items, &mut drop);
        // Like LLVM, this goes by select alone, so `Pred_sel_one` (select 3) counts as T3.
        let selects = program.registers().map(Register::select);
        let gprs =
            u32::from(selects.filter(|&select| select < TEMPORARIES.into()).max().unwrap_or(0)) + 1;
        let resources = config::Program {
            stage: program.stage,
            gprs,
            stack_size: finalized.stack_size,
            kill: program.alu().any(|alu| alu.opcode.name == "KILLGT"),
            lds_bytes: program.lds_bytes,
            ..config::Program::default()
        };
        let stream = config::encode(Target::new(gpu), &resources)
            .map_err(|error| program.lds_origin.mark(error))?;
        let pairs = stream.pairs();
        let remarks = remarks::on(gpu, &program, &items);
        let mut assembly =
            Assembly { gpu, words: Vec::new(), pairs, gprs, remarks, program, items, finalized };
        assembly.words = assembly.encode();
        Ok(assembly)
    }

    fn encode(&self) -> Vec<u32> {
        let slots = self.controls().len()
            + self.items.iter().map(|item| item.slots() as usize).sum::<usize>();
        let mut words = Vec::with_capacity(2 * slots);
        for control in self.controls() {
            words.extend(control.encode(self.gpu));
        }
        self.walk_clauses(|slots, _| words.extend(slots));
        words
    }

    /// Visits the words that follow the control-flow program, with the lines that they came from.
    fn walk_clauses(&self, mut visit: impl FnMut(&[u32], RangeInclusive<u32>)) {
        let statements = &self.program.statements;
        for item in self.finalized.clauses.iter().filter_map(|&slot| self.finalized.items[slot]) {
            let item = &self.items[item];
            let Body::Alu { groups, .. } = &item.body else {
                for statement in &statements[item.statements.clone()] {
                    if let Instruction::Transfer(fetch) = &statement.instruction {
                        visit(fetch.words(), statement.origin.line..=statement.origin.line);
                    }
                }
                continue;
            };
            for group in groups {
                for statement in &statements[group.statements.clone()] {
                    if let Instruction::Alu(alu) = &statement.instruction {
                        let words = alu.encode(self.gpu, &group.literals);
                        visit(&words, statement.origin.line..=statement.origin.line);
                    }
                }
                for pair in group.literals.chunks(2) {
                    visit(
                        &[pair[0], pair.get(1).copied().unwrap_or(0)],
                        self.lines(&group.statements),
                    );
                }
            }
        }
    }

    pub(super) fn lines(&self, statements: &std::ops::Range<usize>) -> RangeInclusive<u32> {
        let line = |index: usize| self.program.statements[index].origin.line;
        line(statements.start)..=line(statements.end - 1)
    }

    /// For each slot, the source lines that it came from. CALL_FS, CF_END and PAD have none.
    pub(super) fn slot_lines(&self) -> Vec<Option<RangeInclusive<u32>>> {
        let of_item =
            |item: &Option<usize>| item.map(|item| self.lines(&self.items[item].statements));
        let mut lines: Vec<_> = self.finalized.items.iter().map(of_item).collect();
        self.walk_clauses(|words, from| {
            lines.extend(std::iter::repeat_n(Some(from), words.len() / 2))
        });
        lines
    }

    pub(super) fn controls(&self) -> &[Control] {
        &self.finalized.controls
    }

    pub fn stage(&self) -> Stage {
        self.program.stage
    }

    pub fn stack_size(&self) -> u32 {
        self.finalized.stack_size
    }

    /// The control-flow program, as llc lists it.
    pub fn cf(&self) -> Vec<String> {
        self.controls().iter().map(Control::to_string).collect()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.words.iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>().into_flattened()
    }

    /// The bytes, in hex.
    pub fn hex(&self) -> String {
        crate::text::hex_digits(&self.bytes())
    }

    /// The source as a disassembly prints it.
    pub fn canonical_source(&self) -> String {
        self.program.to_string()
    }

    /// The 32-bit registers that the program names, and the literal slots that it fills.
    pub fn registers_used(&self) -> BTreeSet<Register> {
        let groups = self.items.iter().flat_map(|item| match &item.body {
            Body::Alu { groups, .. } => &groups[..],
            _ => &[],
        });
        let literals = groups.map(|group| group.literals.len()).max().unwrap_or(0);
        let literals = Channel::ALL[..literals].iter().map(|&channel| Register::Literal(channel));
        self.program.registers().flat_map(Register::parts).chain(literals).collect()
    }
}
