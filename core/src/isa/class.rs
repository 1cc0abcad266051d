//! Sets of facts about an opcode.

/// What sort of instruction it is. Ask with [`Class::has`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Class(u64);

impl Class {
    /// The scalar ALU, which also runs branches and waits.
    pub const SALU: Class = Class(1);
    pub const VALU: Class = Class(1 << 1);
    pub const SMEM: Class = Class(1 << 2);
    pub const DS: Class = Class(1 << 3);
    /// `flat_*` alone, whose address may be in any memory.
    pub const FLAT: Class = Class(1 << 4);
    pub const GLOBAL: Class = Class(1 << 5);
    pub const SCRATCH: Class = Class(1 << 6);
    pub const BUFFER: Class = Class(1 << 7);
    pub const IMAGE: Class = Class(1 << 8);
    pub const EXPORT: Class = Class(1 << 9);
    pub const LOAD: Class = Class(1 << 10);
    pub const STORE: Class = Class(1 << 11);
    /// It returns the old value if it has a destination.
    pub const ATOMIC: Class = Class(1 << 12);
    /// It may go elsewhere, and does not come back.
    pub const BRANCH: Class = Class(1 << 13);
    /// A branch that may also fall through.
    pub const CONDITIONAL: Class = Class(1 << 14);
    /// A branch or call to an address in registers. A function returns with such a branch.
    pub const INDIRECT: Class = Class(1 << 15);
    pub const CALL: Class = Class(1 << 16);
    /// The wave ends here.
    pub const END: Class = Class(1 << 17);
    pub const MFMA: Class = Class(1 << 18);
    pub const WMMA: Class = Class(1 << 19);
    pub const DOT: Class = Class(1 << 20);
    /// The transcendental unit runs it.
    pub const TRANS: Class = Class(1 << 21);
    /// It works on two values at once.
    pub const PACKED: Class = Class(1 << 22);
    /// DPP with a `DppCtrl`.
    pub const DPP: Class = Class(1 << 23);
    pub const DPP8: Class = Class(1 << 24);
    pub const SDWA: Class = Class(1 << 25);
    /// The counters that LLVM marks it with, by their names before GFX12.
    pub const VM_CNT: Class = Class(1 << 26);
    pub const EXP_CNT: Class = Class(1 << 27);
    pub const LGKM_CNT: Class = Class(1 << 28);
    /// One half of a VOPD pair.
    pub const DUAL: Class = Class(1 << 29);

    pub const VMEM: Class =
        Class::FLAT.or(Class::GLOBAL).or(Class::SCRATCH).or(Class::BUFFER).or(Class::IMAGE);
    pub const MATRIX: Class = Class::MFMA.or(Class::WMMA);

    /// As the rows name them, from the lowest bit.
    const NAMES: &str = "SALU VALU SMEM DS FLAT GLOBAL SCRATCH BUFFER IMAGE EXPORT LOAD STORE ATOMIC \
        BRANCH CONDITIONAL INDIRECT CALL END MFMA WMMA DOT TRANS PACKED DPP DPP8 SDWA VM_CNT EXP_CNT \
        LGKM_CNT DUAL";

    pub(super) fn named(list: &str) -> Option<Class> {
        set_of(Class::NAMES, list).map(Class)
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        names_in(Class::NAMES, self.0)
    }

    pub const fn or(self, other: Class) -> Class {
        Class(self.0 | other.0)
    }

    /// Whether it has any of `wanted`.
    #[inline]
    pub const fn has(self, wanted: Class) -> bool {
        self.0 & wanted.0 != 0
    }
}

/// State that an instruction uses with no operand to name it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Implicit(u8);

impl Implicit {
    pub const EXEC: Implicit = Implicit(1);
    pub const VCC: Implicit = Implicit(1 << 1);
    pub const SCC: Implicit = Implicit(1 << 2);
    pub const M0: Implicit = Implicit(1 << 3);
    pub const MODE: Implicit = Implicit(1 << 4);
    pub const FLAT_SCRATCH: Implicit = Implicit(1 << 5);

    const NAMES: &str = "EXEC VCC SCC M0 MODE FLAT_SCRATCH";

    pub(super) fn named(list: &str) -> Option<Implicit> {
        set_of(Implicit::NAMES, list).map(|bits| Implicit(bits as u8))
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        names_in(Implicit::NAMES, self.0.into())
    }

    /// Whether it has any of `wanted`.
    pub const fn has(self, wanted: Implicit) -> bool {
        self.0 & wanted.0 != 0
    }
}

fn names_in(names: &'static str, set: u64) -> impl Iterator<Item = &'static str> {
    names.split(' ').enumerate().filter(move |(bit, _)| set >> bit & 1 == 1).map(|(_, name)| name)
}

/// A bit for each name in `list`, by its place among `names`.
pub(super) fn set_of(names: &str, list: &str) -> Option<u64> {
    let bit = |wanted| names.split(' ').position(|name| name == wanted);
    list.split_terminator(',').try_fold(0, |set, name| Some(set | 1 << bit(name)?))
}
