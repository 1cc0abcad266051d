//! Why a register is unset: a bit that is off, or a value that is elsewhere.

use super::finding::{self, Finding, NOT_SET};
use super::graph::Graph;
use super::register::{M0, Register, SGPRS, VGPRS};
use super::start::Start;
use super::unset::{Sink, Unset};
use super::written::Written;
use crate::document::Document;
use crate::isa::{Class, Role};
use crate::kernel::Code;
use crate::launch::values::{KERNARG_POINTER, WORKGROUP_IDS};
use crate::register::Handle;
use crate::register::fields::{
    KERNARG_PTR, SCRATCH_EN, TGID_X_EN, TGID_Y_EN, TGID_Z_EN, TIDIG_COMP_CNT,
};

/// A kernel whose launch is known.
pub struct Subject<'a> {
    pub bits: &'a Document,
    pub code: &'a Code,
    pub graph: &'a Graph,
    pub start: &'a Start,
    pub written: &'a Written,
}

impl Subject<'_> {
    pub fn explain(&self, unset: &Unset) -> Finding {
        let offset = |step: usize| self.graph.steps[step].offset;
        let effect = match unset.sink {
            Sink::Address => "is part of an address",
            Sink::Branch => "decides a branch",
            Sink::Lanes => "decides which lanes run",
            Sink::Store => "is stored",
        };
        let place = match unset.user == unset.reader {
            true => "here".to_owned(),
            false => format!("at {}", finding::place(self.code, offset(unset.user))),
        };
        let register = unset.register;
        let message = format!("{register} is read, but nothing sets it, and it {effect} {place}");
        let finding = NOT_SET.at(offset(unset.reader), message).from(offset(unset.user));
        self.with_cause(finding, unset)
    }

    fn with_cause(&self, finding: Finding, unset: &Unset) -> Finding {
        let register = unset.register;
        let reader = &self.graph.steps[unset.reader];
        if register.0 == M0 && reader.instruction.is(Class::DS) {
            return finding.help("before GFX9, M0 limits LDS addresses: add `s_mov_b32 m0, -1`");
        }
        let is_base = self.graph.accesses(reader).iter().any(|access| {
            access.role == Some(Role::Sbase) && access.registers().any(|own| own == register)
        });
        let pointer = (KERNARG_POINTER, "the pointer to the arguments", KERNARG_PTR);
        let id = (WORKGROUP_IDS[0], "the workgroup id", TGID_X_EN);
        let (name, words, switch) = if is_base { pointer } else { id };
        if register.is_in(SGPRS)
            && let Some((first, value)) = self.start.place_of(name)
            && self.written.first_readers(self.graph, first).is_empty()
        {
            let help = format!("{words} is in {} here, and nothing reads it", value.registers);
            return finding.about(self.bits, switch).help(help);
        }
        let switches = [
            (switch, 1, words),
            (TGID_Y_EN, 1, "the workgroup id Y"),
            (TGID_Z_EN, 1, "the workgroup id Z"),
            (TIDIG_COMP_CNT, 1, "the work-item id Y"),
            (TIDIG_COMP_CNT, 2, "the work-item id Z"),
        ];
        let needs_scratch = self.bits.scratch_bytes() > Some(0);
        let scratch = needs_scratch.then_some((SCRATCH_EN, 1, "scratch"));
        for (switch, amount, words) in scratch.into_iter().chain(switches) {
            if let Some(held) = self.held_with(switch, amount, register) {
                let help = format!("{words} is off; with it on, {register} holds {held}");
                return finding.fix(self.bits, switch, amount).help(help);
            }
        }
        let is_v0_shared =
            self.start.value_in(Register(VGPRS.start)).is_some_and(|v0| v0.bits.is_some());
        if is_v0_shared && register.is_in(VGPRS.start + 1..VGPRS.start + 3) {
            return finding.help("set it first; on this GPU, the work-item ids Y and Z are in v0");
        }
        finding.help("set it first: a wave starts with whatever the last one left")
    }

    /// What the register would hold at launch, if the field had this amount.
    fn held_with(&self, switch: Handle, amount: u32, register: Register) -> Option<&'static str> {
        let mut changed = self.bits.clone();
        changed.mend(switch, amount);
        Some(Start::of(&changed).value_in(register)?.holds)
    }
}
