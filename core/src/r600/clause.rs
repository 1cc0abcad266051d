//! Forming clauses: the runs of ALU or fetch instructions that one control-flow instruction starts.

use std::ops::Range;

use super::control::Cache;
use super::format::fetch::{address::SRC_GPR, result::DST_GPR};
use super::program::{Instruction, Keyword, Locks, Program, Statement};
use super::rules::Rules;
use super::transfer::{Kind, Transfer};
use crate::diagnostic::Diagnostic;
use crate::kinds::config::Stage;
use crate::target::Gpu;

const LITERALS_PER_GROUP: usize = 4;
const SLOTS_PER_CLAUSE: u32 = 128;
/// LLVM does not notice which register this one writes.
pub const UNTRACKED_FETCH: &str = "VTX_READ_64";

/// ALU instructions that issue together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub statements: Range<usize>,
    /// Distinct values, in the order of first use.
    pub literals: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Body {
    Alu {
        locks: Locks,
        groups: Vec<Group>,
    },
    /// `split` says why the fetch before it is in another clause.
    Fetch {
        cache: Cache,
        split: Option<Split>,
    },
    Output(Transfer),
    Flow(Keyword),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    Full,
    OtherCache,
    /// The fetch reads this register, which the clause before wrote.
    Dependent(u32),
}

/// What the finalizer takes in one step: a clause, or one other statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub body: Body,
    pub statements: Range<usize>,
}

impl Group {
    fn slots(&self) -> u32 {
        (self.statements.len() + self.literals.len().div_ceil(2)) as u32
    }
}

impl Item {
    /// The 8-byte slots of its clause, if it has one.
    pub fn slots(&self) -> u32 {
        match &self.body {
            Body::Alu { groups, .. } => groups.iter().map(Group::slots).sum(),
            Body::Fetch { .. } => 2 * self.statements.len() as u32,
            Body::Output(_) | Body::Flow(_) => 0,
        }
    }
}

pub fn form(gpu: &Gpu, program: &Program) -> Result<Vec<Item>, Diagnostic> {
    let former =
        Former { gpu, rules: Rules::of(gpu), stage: program.stage, all: &program.statements };
    let (mut items, mut start, mut split) = (Vec::with_capacity(program.statements.len()), 0, None);
    while let Some(statement) = program.statements.get(start) {
        let (body, end) = match statement.instruction {
            Instruction::Clause(locks) => former.alu_clause(locks, start, start + 1)?,
            Instruction::Alu(_) => former.alu_clause([None; 2], start, start)?,
            Instruction::Transfer(fetch) if fetch.form.kind.is_fetch() => {
                let cache = former.cache(&fetch);
                let (end, next_split) = former.fetch_clause(cache, start);
                (Body::Fetch { cache, split: std::mem::replace(&mut split, next_split) }, end)
            }
            Instruction::Transfer(output) => (Body::Output(output), start + 1),
            Instruction::Flow(keyword) => (Body::Flow(keyword), start + 1),
        };
        items.push(Item { body, statements: start..end });
        start = end;
    }
    Ok(items)
}

struct Former<'a> {
    gpu: &'a Gpu,
    rules: Rules,
    stage: Stage,
    all: &'a [Statement],
}

impl Former<'_> {
    fn cache(&self, fetch: &Transfer) -> Cache {
        let available = self.rules.vertex_cache && self.stage != Stage::Compute;
        if available && fetch.form.kind == Kind::Vertex { Cache::Vertex } else { Cache::Texture }
    }

    /// Where the clause ends, and why, if another fetch follows.
    fn fetch_clause(&self, cache: Cache, start: usize) -> (usize, Option<Split>) {
        let (mut written, mut end) = (0_u128, start);
        while let Some(Instruction::Transfer(fetch)) = self.all.get(end).map(|s| &s.instruction)
            && fetch.form.kind.is_fetch()
        {
            let source = fetch.get(&SRC_GPR);
            if end - start == self.rules.fetches_per_clause {
                return (end, Some(Split::Full));
            } else if self.cache(fetch) != cache {
                return (end, Some(Split::OtherCache));
            } else if written >> source & 1 == 1 {
                return (end, Some(Split::Dependent(source)));
            }
            if fetch.form.name != UNTRACKED_FETCH {
                written |= 1 << fetch.get(&DST_GPR);
            }
            end += 1;
        }
        (end, None)
    }

    fn alu_clause(
        &self,
        locks: Locks,
        start: usize,
        first: usize,
    ) -> Result<(Body, usize), Diagnostic> {
        let (mut groups, mut end, mut slots) = (Vec::new(), first, 0);
        while let Some(Instruction::Alu(_)) = self.all.get(end).map(|s| &s.instruction) {
            let group = self.group(end)?;
            slots += group.slots();
            if slots > SLOTS_PER_CLAUSE {
                let message = format!(
                    "this group takes its clause to {slots} slots, literals included; the most is {SLOTS_PER_CLAUSE}"
                );
                return Err(self
                    .error(end, "clause-too-long", message)
                    .help("start a new clause above it with a line `ALU`"));
            }
            end = group.statements.end;
            groups.push(group);
        }
        if groups.is_empty() {
            let error =
                self.error(start, "empty-clause", "this ALU clause has no instructions".into());
            return Err(error.help("put an ALU instruction after it, or remove the line"));
        }
        Ok((Body::Alu { locks, groups }, end))
    }

    fn group(&self, start: usize) -> Result<Group, Diagnostic> {
        const SPLIT: &str = "close the group earlier with a `*` after an opcode";
        let (mut literals, mut at) = (Vec::new(), start);
        while let Some(Instruction::Alu(alu)) = self.all.get(at).map(|s| &s.instruction)
            && (alu.opcode.sources > 0 || at == start)
        {
            let most = self.rules.instructions_per_group;
            if at - start == most {
                let message =
                    format!("a group on {} holds at most {most} instructions", self.gpu.name);
                return Err(self.error(at, "group-too-large", message).help(SPLIT));
            }
            for bits in alu.literals() {
                if !literals.contains(&bits) {
                    literals.push(bits);
                }
            }
            if literals.len() > LITERALS_PER_GROUP {
                let message =
                    format!("a group holds at most {LITERALS_PER_GROUP} different literals");
                return Err(self.error(at, "too-many-literals", message).help(SPLIT));
            }
            at += 1;
            if alu.closes_group {
                return Ok(Group { statements: start..at, literals });
            }
        }
        let error =
            self.error(at - 1, "open-group", "nothing closes this instruction group".into());
        Err(error.help("put a `*` after the opcode of its last instruction"))
    }

    fn error(&self, statement: usize, code: &'static str, message: String) -> Diagnostic {
        self.all[statement].origin.mark(Diagnostic::error(code, message))
    }
}
