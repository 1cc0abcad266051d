//! The control-flow stack, counted as LLVM counts it.

use super::rules::{Rules, Workaround};

/// Sub-entries in one stack entry.
pub const ENTRY: u32 = 4;

/// What an open block holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// A whole entry.
    Loop,
    /// The outermost IF, which holds spare sub-entries.
    FirstIf(u32),
    /// The one further IF in a loop that holds a spare sub-entry on Northern Islands.
    FirstIfInLoop,
    If,
}

impl Frame {
    pub fn sub_entries(self) -> u32 {
        match self {
            Frame::Loop => ENTRY,
            Frame::FirstIf(sub_entries) => sub_entries,
            Frame::FirstIfInLoop => 2,
            Frame::If => 1,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stack {
    pub frames: Vec<Frame>,
}

impl Stack {
    pub fn loops(&self) -> u32 {
        self.frames.iter().filter(|&&frame| frame == Frame::Loop).count() as u32
    }

    /// Everything that is held, in sub-entries.
    pub fn depth(&self) -> u32 {
        self.frames.iter().map(|frame| frame.sub_entries()).sum()
    }

    pub fn held_by_ifs(&self) -> u32 {
        self.depth() - ENTRY * self.loops()
    }

    pub fn entries(&self) -> u32 {
        self.depth().div_ceil(ENTRY)
    }

    /// What an IF that opens now holds.
    pub fn frame_for_if(&self, rules: &Rules) -> Frame {
        if self.held_by_ifs() == 0 {
            Frame::FirstIf(rules.first_push)
        } else if rules.extra_push_in_loop
            && self.loops() > 0
            && !self.frames.contains(&Frame::FirstIfInLoop)
        {
            Frame::FirstIfInLoop
        } else {
            Frame::If
        }
    }

    /// Whether an IF that opens now must push with an instruction of its own.
    pub fn needs_workaround(&self, rules: &Rules) -> bool {
        match rules.workaround {
            Workaround::Never => false,
            Workaround::AboveSubEntries(most) => self.held_by_ifs() > most,
            Workaround::InNestedLoops => self.loops() > 1,
        }
    }
}
