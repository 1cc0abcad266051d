//! Registers that are one of a kind.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Special {
    QueueA,
    QueueB,
    QueueAPop,
    QueueBPop,
    LdsDirectA,
    LdsDirectB,
    Zero,
    One,
    OneInt,
    Half,
    PreviousScalar,
    NegativeOne,
    NegativeHalf,
    Address,
    PredicateBit,
    PredicateOff,
    PredicateZero,
    PredicateOne,
    ConstantBuffer,
    Parameter,
    IndirectBase,
}

struct Row {
    special: Special,
    name: &'static str,
    record: &'static str,
    select: u16,
    about: &'static str,
}

const fn row(
    special: Special,
    name: &'static str,
    record: &'static str,
    select: u16,
    about: &'static str,
) -> Row {
    Row { special, name, record, select, about }
}

/// In the order of the enum, which indexes it.
#[rustfmt::skip]
const ROWS: [Row; 21] = {
    use Special::*;
    [
        row(QueueA, "OQA", "OQA", 219, "The oldest result in LDS output queue A, left in the queue."),
        row(QueueB, "OQB", "OQB", 220, "The oldest result in LDS output queue B, left in the queue."),
        row(QueueAPop, "OQAP", "OQAP", 221, "The oldest result in LDS output queue A. Reading it removes it."),
        row(QueueBPop, "OQBP", "OQBP", 222, "The oldest result in LDS output queue B. Reading it removes it."),
        row(LdsDirectA, "LDS_DIRECT_A", "LDS_DIRECT_A", 223, "A read of LDS that bypasses queue A."),
        row(LdsDirectB, "LDS_DIRECT_B", "LDS_DIRECT_B", 224, "A read of LDS that bypasses queue B."),
        row(Zero, "0.0", "ZERO", 248, "Zero, as a float or an integer. It takes no literal slot."),
        row(One, "1.0", "ONE", 249, "The float 1.0. It takes no literal slot."),
        row(OneInt, "1", "ONE_INT", 250, "The integer 1. It takes no literal slot."),
        row(Half, "0.5", "HALF", 252, "The float 0.5. It takes no literal slot."),
        row(PreviousScalar, "PS", "PS", 255, "What the previous group computed in the transcendental unit."),
        row(NegativeOne, "-1.0", "NEG_ONE", 249, "The select of 1.0; the operand's negate bit supplies the sign."),
        row(NegativeHalf, "-0.5", "NEG_HALF", 252, "The select of 0.5; the operand's negate bit supplies the sign."),
        row(Address, "AR.x", "AR_X", 0, "The address register. MOVA_INT writes it and T(n + AR.x) adds it to n."),
        row(PredicateBit, "PredicateBit", "PREDICATE_BIT", 0, "Each thread's predicate, which the PRED_SET instructions write."),
        row(PredicateOff, "Pred_sel_off", "PRED_SEL_OFF", 0, "Run the instruction whatever the predicate is."),
        row(PredicateZero, "Pred_sel_zero", "PRED_SEL_ZERO", 2, "Run the instruction only where the predicate is 0."),
        row(PredicateOne, "Pred_sel_one", "PRED_SEL_ONE", 3, "Run the instruction only where the predicate is 1."),
        row(ConstantBuffer, "CBuf", "ALU_CONST", 0, "LLVM's stand-in for a constant until a cache lock gives it a KC0 or KC1 name."),
        row(Parameter, "Param", "ALU_PARAM", 0, "LLVM's stand-in for an interpolation parameter."),
        row(IndirectBase, "INDIRECT_BASE_ADDR", "INDIRECT_BASE_ADDR", 0, "LLVM's stand-in for the first register of an indexed array."),
    ]
};

impl Special {
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(|row| row.special)
    }

    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        self.row().name
    }

    pub(super) fn record(self) -> &'static str {
        self.row().record
    }

    pub(super) fn select(self) -> u16 {
        self.row().select
    }

    pub(super) fn about(self) -> &'static str {
        self.row().about
    }

    /// Whether an ALU instruction can read it. The others exist only inside LLVM or in other fields.
    pub(crate) fn is_source(self) -> bool {
        self <= Self::PreviousScalar
    }

    pub(crate) fn reads_lds(self) -> bool {
        self <= Self::LdsDirectB
    }
}
