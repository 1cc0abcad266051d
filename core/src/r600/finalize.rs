//! The finalizer, after LLVM's R600ControlFlowFinalizer: one pass that turns structured blocks into
//! jumps, patching each address once it is known, and then places the clauses.

use super::clause::{Body, Item};
use super::control::{AluMode, Branch, Control, Operation};
use super::program::{Keyword, Locks};
use super::rules::Rules;
use super::stack::{Frame, Stack};
use crate::kinds::config::Stage;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finalized {
    pub controls: Vec<Control>,
    /// The item that each control-flow instruction came from.
    pub items: Vec<Option<usize>>,
    /// The control-flow instructions that start a clause, in the order of the clauses.
    pub clauses: Vec<usize>,
    pub stack_size: u32,
}

/// Something that the pass did. Replaying these in order shows it at work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Begin(Task),
    /// The slot is new, or has been patched, and now holds this.
    Write(usize, Control),
    Push(Frame),
    Pop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Prologue,
    Item(usize),
    Epilogue,
    /// Giving an address to the clause of this item.
    Place(usize),
}

struct Loop {
    start: usize,
    /// Breaks and continues, which wait for the address of END_LOOP.
    exits: Vec<usize>,
}

struct Finalizer<'a> {
    log: &'a mut dyn FnMut(Event),
    rules: Rules,
    out: Finalized,
    item: Option<usize>,
    stack: Stack,
    /// For each open IF, its JUMP or ELSE, which waits for an address.
    jumps: Vec<usize>,
    loops: Vec<Loop>,
}

/// The blocks of `items` must balance, as `nesting::check` ensures.
pub fn finalize(
    rules: Rules,
    stage: Stage,
    items: &[Item],
    log: &mut dyn FnMut(Event),
) -> Finalized {
    let mut pass = Finalizer {
        log,
        rules,
        out: Finalized {
            controls: Vec::with_capacity(2 * items.len()),
            items: Vec::with_capacity(2 * items.len()),
            ..Finalized::default()
        },
        item: None,
        stack: Stack::default(),
        jumps: Vec::new(),
        loops: Vec::new(),
    };
    if stage == Stage::Vertex {
        pass.begin(Task::Prologue);
        pass.emit(Operation::CallFetchShader, None);
        pass.out.stack_size = 1;
    }
    for (index, item) in items.iter().enumerate() {
        pass.begin(Task::Item(index));
        match item.body {
            Body::Alu { locks, .. } => {
                let before_if =
                    items.get(index + 1).is_some_and(|next| next.body == Body::Flow(Keyword::If));
                pass.alu_clause(item.slots(), locks, before_if);
            }
            Body::Fetch { cache, .. } => {
                pass.emit(Operation::Fetch { cache, fetches: item.statements.len() as u32 }, None);
            }
            Body::Output(transfer) => drop(pass.emit(Operation::Output(transfer), None)),
            Body::Flow(keyword) => pass.flow(keyword),
        }
    }
    pass.begin(Task::Epilogue);
    pass.emit(Operation::End, None);
    // A fetch is 16 bytes, and must start on a multiple of that.
    if pass.next() % 2 == 1 {
        pass.emit(Operation::Pad, None);
    }
    pass.place_clauses(items);
    pass.out
}

impl Finalizer<'_> {
    fn alu_clause(&mut self, slots: u32, locks: Locks, before_if: bool) {
        let mut mode = AluMode::Plain;
        if before_if {
            if self.stack.needs_workaround(&self.rules) {
                self.branch(Branch::Push, Some(self.next() + 1), 1);
            } else {
                mode = AluMode::PushBefore;
            }
            self.push(self.stack.frame_for_if(&self.rules));
        }
        self.emit(Operation::Alu { mode, slots, locks }, None);
    }

    fn flow(&mut self, keyword: Keyword) {
        match keyword {
            Keyword::If => {
                let jump = self.branch(Branch::Jump, None, 0);
                self.jumps.push(jump);
            }
            Keyword::Else => {
                self.land_jump(0);
                let jump = self.branch(Branch::Else, None, 0);
                self.jumps.push(jump);
            }
            Keyword::EndIf => {
                self.pop();
                if !self.pop_after_last_clause() {
                    self.branch(Branch::Pop, Some(self.next() + 1), 1);
                }
                // Taken, the jump skips that pop, so it does the popping itself.
                self.land_jump(1);
            }
            Keyword::Loop => {
                self.push(Frame::Loop);
                let start = self.branch(Branch::LoopStart, None, 0);
                self.loops.push(Loop { start, exits: Vec::new() });
            }
            Keyword::Break | Keyword::Continue => {
                let branch =
                    if keyword == Keyword::Break { Branch::Break } else { Branch::Continue };
                let exit = self.branch(branch, None, 0);
                self.loops.last_mut().expect("blocks balance").exits.push(exit);
            }
            Keyword::EndLoop => {
                self.pop();
                let Loop { start, exits } = self.loops.pop().expect("blocks balance");
                let end = self.branch(Branch::EndLoop, Some(start + 1), 0);
                self.point(start, end + 1);
                for exit in exits {
                    self.point(exit, end);
                }
            }
        }
    }

    /// A plain ALU clause directly before ENDIF can do the pop, which saves an instruction.
    fn pop_after_last_clause(&mut self) -> bool {
        let last = self.next() - 1;
        let mut control = self.out.controls[last];
        let Operation::Alu { mode: mode @ AluMode::Plain, .. } = &mut control.operation else {
            return false;
        };
        *mode = AluMode::PopAfter;
        self.patch(last, control);
        true
    }

    /// Points the innermost IF's waiting jump at the next slot.
    fn land_jump(&mut self, pop_count: u32) {
        let slot = self.jumps.pop().expect("blocks balance");
        let mut control = self.out.controls[slot];
        if let Operation::Branch { pops, .. } = &mut control.operation {
            *pops = pop_count;
        }
        self.patch(slot, Control { address: Some(self.next() as u32), ..control });
    }

    /// All fetch clauses follow the control-flow program, then all ALU clauses.
    fn place_clauses(&mut self, items: &[Item]) {
        let mut clauses: Vec<(bool, usize, usize)> = Vec::new();
        for (slot, (control, item)) in self.out.controls.iter().zip(&self.out.items).enumerate() {
            match (control.operation, *item) {
                (Operation::Fetch { .. }, Some(item)) => clauses.push((false, slot, item)),
                (Operation::Alu { .. }, Some(item)) => clauses.push((true, slot, item)),
                _ => {}
            }
        }
        clauses.sort_unstable();
        let mut address = self.next();
        for (_, slot, item) in clauses {
            self.begin(Task::Place(item));
            self.point(slot, address);
            self.out.clauses.push(slot);
            address += items[item].slots() as usize;
        }
    }

    fn next(&self) -> usize {
        self.out.controls.len()
    }

    fn begin(&mut self, task: Task) {
        self.item = if let Task::Item(item) = task { Some(item) } else { None };
        (self.log)(Event::Begin(task));
    }

    fn branch(&mut self, branch: Branch, address: Option<usize>, pops: u32) -> usize {
        self.emit(Operation::Branch { branch, pops }, address)
    }

    fn emit(&mut self, operation: Operation, address: Option<usize>) -> usize {
        let (slot, control) =
            (self.next(), Control { operation, address: address.map(|a| a as u32) });
        self.out.controls.push(control);
        self.out.items.push(self.item);
        (self.log)(Event::Write(slot, control));
        slot
    }

    fn point(&mut self, slot: usize, address: usize) {
        self.patch(slot, Control { address: Some(address as u32), ..self.out.controls[slot] });
    }

    fn patch(&mut self, slot: usize, control: Control) {
        self.out.controls[slot] = control;
        (self.log)(Event::Write(slot, control));
    }

    fn push(&mut self, frame: Frame) {
        self.stack.frames.push(frame);
        self.out.stack_size = self.out.stack_size.max(self.stack.entries());
        (self.log)(Event::Push(frame));
    }

    fn pop(&mut self) {
        self.stack.frames.pop();
        (self.log)(Event::Pop);
    }
}
