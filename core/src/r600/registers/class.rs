//! Register classes: the sets of registers that LLVM lets an operand hold.

use std::collections::BTreeSet;

use super::{Channel, Register, Special};

#[derive(Debug)]
pub struct Class {
    pub name: &'static str,
    /// The width of each member.
    pub bits: u32,
    /// Whether LLVM's register allocator may choose from it.
    pub allocatable: bool,
    pub about: &'static str,
    has: fn(Register) -> bool,
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Class {
    /// Finds a class by name, in any letter case, with or without `R600_`.
    pub fn find(name: &str) -> Option<&'static Self> {
        let named = |class: &&Self| {
            [class.name, class.short_name()].iter().any(|n| n.eq_ignore_ascii_case(name.trim()))
        };
        CLASSES.iter().find(named)
    }

    pub fn short_name(&self) -> &'static str {
        self.name.trim_start_matches("R600_")
    }

    pub fn contains(&self, register: Register) -> bool {
        (self.has)(register)
    }

    pub fn members(&self) -> impl Iterator<Item = Register> {
        Register::all().filter(|&register| self.contains(register))
    }

    /// Its members' selects, as runs: "0 to 191, 221".
    pub fn selects(&self) -> String {
        let selects =
            Vec::from_iter(self.members().map(Register::select).collect::<BTreeSet<u16>>());
        let run = |run: &[u16]| match run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        };
        selects.chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>().join(", ")
    }

    const fn reserved(self) -> Self {
        Self { allocatable: false, ..self }
    }
}

impl Register {
    pub fn classes(self) -> impl Iterator<Item = &'static Class> {
        CLASSES.iter().filter(move |class| class.contains(self))
    }
}

const fn class(
    name: &'static str,
    bits: u32,
    has: fn(Register) -> bool,
    about: &'static str,
) -> Class {
    Class { name, bits, allocatable: true, about, has }
}

const ONE_CHANNEL: &str =
    "One channel of every temporary. The channel decides which ALU slot writes it.";
const ONE_CONSTANT_CHANNEL: &str = "One channel of every constant in the bank.";
const UPRIGHT_BASE: &str = "The start of an indexed vertical vector in this channel.";

#[rustfmt::skip]
pub static CLASSES: [Class; 28] = {
    use Channel::{W, X, Y, Z};
    use Register::{Constant, Indexed, Pair, Parameter, Quad, Temporary, VerticalPair, VerticalQuad};
    use Special::{Address, PredicateBit, PredicateOff, PredicateOne, PredicateZero};
    [
        class("R600_Reg32", 32, is_reg32, "Nearly everything that an ALU instruction can read."),
        class("R600_TReg32", 32, is_treg32, "Every channel of every temporary, and AR.x."),
        class("R600_TReg32_X", 32, |r| matches!(r, Temporary(_, X) | Register::Special(Address)), "The X channel of every temporary, and AR.x."),
        class("R600_TReg32_Y", 32, |r| matches!(r, Temporary(_, Y)), ONE_CHANNEL),
        class("R600_TReg32_Z", 32, |r| matches!(r, Temporary(_, Z)), ONE_CHANNEL),
        class("R600_TReg32_W", 32, |r| matches!(r, Temporary(_, W)), ONE_CHANNEL),
        class("R600_Reg64", 64, |r| matches!(r, Pair(0..64)), "The X and Y channels of T0 to T63."),
        class("R600_Reg128", 128, |r| matches!(r, Quad(_)), "Whole temporaries, for fetches and exports."),
        class("R600_Reg64Vertical", 64, |r| matches!(r, VerticalPair(..)), "One channel of T0 and T1, or of T2 and T3, so that AR.x can index it."),
        class("R600_Reg128Vertical", 128, |r| matches!(r, VerticalQuad(_)), "One channel of T0 to T3, so that AR.x can index it."),
        class("R600_Addr", 32, |r| matches!(r, Indexed(_, X)), "The X channel of a temporary that AR.x chooses.").reserved(),
        class("R600_Addr_Y", 32, |r| matches!(r, Indexed(0, Y)), UPRIGHT_BASE).reserved(),
        class("R600_Addr_Z", 32, |r| matches!(r, Indexed(0, Z)), UPRIGHT_BASE).reserved(),
        class("R600_Addr_W", 32, |r| matches!(r, Indexed(0, W)), UPRIGHT_BASE).reserved(),
        class("R600_KC0", 32, |r| matches!(r, Constant(0, ..)), "The 32 constants of a clause's first cache lock.").reserved(),
        class("R600_KC0_X", 32, |r| matches!(r, Constant(0, _, X)), ONE_CONSTANT_CHANNEL).reserved(),
        class("R600_KC0_Y", 32, |r| matches!(r, Constant(0, _, Y)), ONE_CONSTANT_CHANNEL).reserved(),
        class("R600_KC0_Z", 32, |r| matches!(r, Constant(0, _, Z)), ONE_CONSTANT_CHANNEL).reserved(),
        class("R600_KC0_W", 32, |r| matches!(r, Constant(0, _, W)), ONE_CONSTANT_CHANNEL).reserved(),
        class("R600_KC1", 32, |r| matches!(r, Constant(1, ..)), "The 32 constants of a clause's second cache lock.").reserved(),
        class("R600_KC1_X", 32, |r| matches!(r, Constant(1, _, X)), ONE_CONSTANT_CHANNEL).reserved(),
        class("R600_KC1_Y", 32, |r| matches!(r, Constant(1, _, Y)), ONE_CONSTANT_CHANNEL).reserved(),
        class("R600_KC1_Z", 32, |r| matches!(r, Constant(1, _, Z)), ONE_CONSTANT_CHANNEL).reserved(),
        class("R600_KC1_W", 32, |r| matches!(r, Constant(1, _, W)), ONE_CONSTANT_CHANNEL).reserved(),
        class("R600_ArrayBase", 32, |r| matches!(r, Parameter(_)), "The interpolation parameters of a pixel shader's inputs."),
        class("R600_LDS_SRC_REG", 32, |r| matches!(r, Register::Special(s) if s.reads_lds()), "The ways in which a result comes back from LDS.").reserved(),
        class("R600_Predicate", 32, |r| matches!(r, Register::Special(PredicateOff | PredicateZero | PredicateOne)), "The values of an instruction's PRED_SEL field."),
        class("R600_Predicate_Bit", 32, |r| r == Register::Special(PredicateBit), "The predicate itself."),
    ]
};

fn is_treg32(register: Register) -> bool {
    matches!(register, Register::Temporary(..) | Register::Special(Special::Address))
}

fn is_reg32(register: Register) -> bool {
    use Special::*;
    match register {
        Register::Parameter(_) | Register::Constant(..) => true,
        Register::Indexed(_, channel)
        | Register::Literal(channel)
        | Register::PreviousVector(channel) => channel == Channel::X,
        Register::Special(Zero | One | OneInt | Half | NegativeOne | NegativeHalf) => true,
        Register::Special(QueueAPop | ConstantBuffer | Parameter | IndirectBase) => true,
        _ => is_treg32(register),
    }
}
