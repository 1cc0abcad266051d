//! The finalizer's work, replayed one step at a time and put into words.

use std::ops::RangeInclusive;

use crate::r600::assemble::Assembly;
use crate::r600::clause::{Body, Item, Split};
use crate::r600::control::{AluMode, Branch, Cache, Control, Operation};
use crate::r600::finalize::{Event, Task, finalize};
use crate::r600::program::Keyword;
use crate::r600::rules::{Rules, Workaround};
use crate::r600::stack::{ENTRY, Frame, Stack};
use crate::text::count;

/// What one open block holds on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    pub is_loop: bool,
    pub sub_entries: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub lines: Option<RangeInclusive<u32>>,
    pub explanation: String,
    /// The slots that it adds, and the earlier ones that it changes.
    pub added: Vec<usize>,
    pub patched: Vec<usize>,
    /// The stack afterwards, outermost block first.
    pub stack: Vec<Held>,
}

impl Step {
    pub const SUB_ENTRIES_PER_ENTRY: u32 = ENTRY;

    /// In sub-entries.
    pub fn depth(&self) -> u32 {
        self.stack.iter().map(|held| held.sub_entries).sum()
    }

    pub fn held_by_loops(&self) -> u32 {
        self.stack.iter().filter(|held| held.is_loop).map(|held| held.sub_entries).sum()
    }

    pub fn entries(&self) -> u32 {
        self.depth().div_ceil(ENTRY)
    }

    /// The sum that gives the stack size, with this step's numbers.
    pub fn arithmetic(&self) -> String {
        let loops = self.held_by_loops() / ENTRY;
        let sub_entries = self.depth() - self.held_by_loops();
        format!("{} + ceil({sub_entries} / {ENTRY}) = {}", count(loops, "loop"), self.entries())
    }
}

/// The finalizer's state, rebuilt from its events.
#[derive(Default)]
pub(super) struct Replay {
    pub controls: Vec<Control>,
    stack: Stack,
}

impl Replay {
    /// Returns the slots that were added, and those that were patched.
    pub fn apply(&mut self, events: &[Event]) -> (Vec<usize>, Vec<usize>) {
        let (mut added, mut patched) = (Vec::new(), Vec::new());
        for event in events {
            match *event {
                Event::Write(slot, control) if slot == self.controls.len() => {
                    self.controls.push(control);
                    added.push(slot);
                }
                Event::Write(slot, control) => {
                    self.controls[slot] = control;
                    patched.push(slot);
                }
                Event::Push(frame) => self.stack.frames.push(frame),
                Event::Pop => drop(self.stack.frames.pop()),
                Event::Begin(_) => {}
            }
        }
        (added, patched)
    }
}

impl Assembly {
    /// Runs the finalizer again, for the events of each step. The first is always its `Begin`.
    pub(super) fn tasks(&self) -> Vec<Vec<Event>> {
        let mut events = Vec::new();
        finalize(Rules::of(self.gpu), self.stage(), &self.items, &mut |event| events.push(event));
        events.chunk_by(|_, next| !matches!(next, Event::Begin(_))).map(<[Event]>::to_vec).collect()
    }

    pub fn steps(&self) -> Vec<Step> {
        let mut replay = Replay::default();
        let step = |events: &Vec<Event>| {
            let Event::Begin(task) = events[0] else { return None };
            let (added, patched) = replay.apply(events);
            let held = |&frame: &Frame| Held {
                is_loop: frame == Frame::Loop,
                sub_entries: frame.sub_entries(),
            };
            let lines = match task {
                Task::Item(item) | Task::Place(item) => {
                    Some(self.lines(&self.items[item].statements))
                }
                Task::Prologue | Task::Epilogue => None,
            };
            let explanation =
                Narrator { assembly: self, replay: &replay, added: &added, patched: &patched }
                    .tell(task);
            Some(Step {
                lines,
                explanation,
                added,
                patched,
                stack: replay.stack.frames.iter().map(held).collect(),
            })
        };
        self.tasks().iter().filter_map(step).collect()
    }
}

struct Narrator<'a> {
    assembly: &'a Assembly,
    replay: &'a Replay,
    added: &'a [usize],
    patched: &'a [usize],
}

impl Narrator<'_> {
    fn tell(&self, task: Task) -> String {
        match task {
            Task::Prologue => "A vertex shader starts by calling the fetch shader, which needs a stack of at least 1.".into(),
            Task::Item(item) => self.item(&self.assembly.items[item]),
            Task::Epilogue if self.added.len() == 1 => "CF_END ends the program. The clauses follow it.".into(),
            Task::Epilogue => "CF_END ends the program. A PAD makes the count even, so that fetches start on 16 bytes.".into(),
            Task::Place(item) => format!(
                "The clause's {} go at {}, which is patched into slot {}. All fetch clauses come before all ALU clauses.",
                count(self.assembly.items[item].slots(), "slot"),
                self.address(self.patched[0]),
                self.patched[0],
            ),
        }
    }

    fn item(&self, item: &Item) -> String {
        match &item.body {
            Body::Alu { groups, .. } => {
                let sizes = [count(groups.len() as u32, "group"), count(item.slots(), "slot")];
                format!(
                    "An ALU clause of {} in {}, with no address yet.{}",
                    sizes[0],
                    sizes[1],
                    self.push()
                )
            }
            Body::Fetch { cache, split } => {
                let cache = if *cache == Cache::Texture { "texture" } else { "vertex" };
                let why = match split {
                    None => String::new(),
                    Some(Split::Full) => " The clause before it is full.".into(),
                    Some(Split::OtherCache) => " The clause before it uses the other cache.".into(),
                    Some(Split::Dependent(gpr)) => {
                        format!(" It reads T{gpr}, which the clause before it writes.")
                    }
                };
                format!(
                    "A fetch clause of {} through the {cache} cache.{why}",
                    count(item.statements.len() as u32, "instruction")
                )
            }
            Body::Output(_) => {
                "An export or store is a control-flow instruction already, so it is copied.".into()
            }
            Body::Flow(keyword) => self.flow(*keyword),
        }
    }

    /// What a clause before an IF does to the stack.
    fn push(&self) -> String {
        let (gpu, held) = (self.assembly.gpu, self.replay.stack.frames.last());
        let how = match (self.replay.controls[self.added[0]].operation, Rules::of(gpu).workaround) {
            (Operation::Alu { mode: AluMode::PushBefore, .. }, _) => {
                "it pushes the active mask first".into()
            }
            (Operation::Branch { branch: Branch::Push, .. }, workaround) => {
                format!(
                    "a separate PUSH saves the active mask: {} cannot trust ALU_PUSH_BEFORE {workaround}",
                    gpu.name
                )
            }
            _ => return String::new(),
        };
        let cost = match held {
            Some(Frame::FirstIf(spare @ 2..)) => {
                format!("The outermost IF holds {spare} sub-entries")
            }
            Some(Frame::FirstIfInLoop) => {
                "On this family, one inner IF in a loop holds 2 sub-entries".into()
            }
            _ => "This IF holds 1 sub-entry".into(),
        };
        format!(" An IF follows, so {how}. {cost}.")
    }

    fn flow(&self, keyword: Keyword) -> String {
        let last = self.patched.last().copied().unwrap_or(0);
        match keyword {
            Keyword::If => {
                "IF becomes a JUMP, taken when no thread is left active. Its address must wait."
                    .into()
            }
            Keyword::Else => format!(
                "ELSE flips the active threads. The JUMP in slot {last} is patched to land on it."
            ),
            Keyword::EndIf => {
                let pop = match self.added {
                    [] => "The clause before ENDIF becomes ALU_POP_AFTER, which saves a POP.",
                    _ => {
                        "ENDIF has no plain ALU clause before it to do the pop, so it becomes a POP."
                    }
                };
                format!(
                    "{pop} Slot {last} is patched to jump past that, to {}, and pop for itself.",
                    self.address(last)
                )
            }
            Keyword::Loop => {
                "LOOP takes a whole stack entry. Its address, just past the loop, must wait.".into()
            }
            Keyword::Break | Keyword::Continue => {
                format!(
                    "{} will point at the loop's END_LOOP, whose slot is not known yet.",
                    keyword.name()
                )
            }
            Keyword::EndLoop => {
                let exits = if self.patched.len() > 1 {
                    ", and each break and continue to point at it"
                } else {
                    ""
                };
                format!(
                    "END_LOOP points back to slot {}. The loop's start is patched to point past it{exits}.",
                    self.address(self.added[0])
                )
            }
        }
    }

    fn address(&self, slot: usize) -> u32 {
        self.replay.controls[slot].address.unwrap_or(0)
    }
}

impl std::fmt::Display for Workaround {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Workaround::Never => out.write_str("nowhere"),
            Workaround::AboveSubEntries(most) => {
                write!(out, "once IFs hold more than {most} sub-entries")
            }
            Workaround::InNestedLoops => out.write_str("inside two or more loops"),
        }
    }
}
