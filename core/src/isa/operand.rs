//! What an operand is, once its bits are read.

/// An operand's job. It is the same in every encoding of an instruction, so `v_add_co_u32_e32` has
/// an [`Sdst`](Role::Sdst) though no bits name it, and the constant of `v_fmamk_f32` is its `Src1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    /// A result in vector registers: also what a load or a returning atomic brings.
    Vdst,
    /// A result in scalar registers: also a comparison's mask, a carry out, or a scalar load's data.
    Sdst,
    Src0,
    Src1,
    /// Also the mask of `v_cndmask_b32`, a carry in, and the accumulator of `v_fmac_f32`.
    Src2,
    /// The last channel of an export.
    Src3,
    /// A lane's address, offset or index. An image instruction may have several.
    Vaddr,
    /// What a store or an atomic sends.
    Vdata,
    /// The second value of an LDS instruction.
    Vdata1,
    /// The scalar base of a global or scratch access.
    Saddr,
    /// What a scalar store or atomic sends.
    Sdata,
    /// The address or resource of a scalar memory instruction.
    Sbase,
    Soffset,
    Resource,
    Sampler,
    /// The scales of a matrix instruction's A and B.
    Scale0,
    Scale1,
    /// A number in the instruction itself, such as the 16 bits of `s_movk_i32` or `s_waitcnt`.
    Immediate,
}

/// How an operand's bits are read. It decides what an inline constant means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
pub enum Element {
    /// Only registers can stand here, so LLVM records no type.
    Untyped,
    /// A bit for each lane: one register in wave32, and two in wave64.
    LaneMask,
    I16,
    I32,
    I64,
    F16,
    Bf16,
    F32,
    F64,
    I16x2,
    F16x2,
    Bf16x2,
    I32x2,
    F32x2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum File {
    Vgpr,
    Agpr,
    Sgpr,
    Ttmp,
    // Register 0 of each of these is its `_lo`, and register 1 its `_hi`.
    Vcc,
    Exec,
    FlatScratch,
    XnackMask,
    Tba,
    Tma,
    M0,
}

impl File {
    pub fn is_vector(self) -> bool {
        matches!(self, File::Vgpr | File::Agpr)
    }
}

/// Registers in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Registers {
    pub file: File,
    pub first: u16,
    pub count: u8,
}

/// A value that the hardware supplies, and that cannot be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    SharedBase,
    SharedLimit,
    PrivateBase,
    PrivateLimit,
    PopsExitingWaveId,
    FlatScratchBaseLo,
    FlatScratchBaseHi,
    Vccz,
    Execz,
    Scc,
    LdsDirect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Registers(Registers),
    /// Reads as 0, and drops what is written.
    Null,
    Source(Source),
    /// An inline constant's bits, for one element of the operand's type: 1.0 is 0x3c00 as an `F16`
    /// or `F16x2`, and 0x3f800000 as an `F32`, `I32` or `I16`. Integers are sign-extended to 64 bits.
    Inline(u64),
    /// The word or two after the instruction. One word is the high half of an `F64`, and is
    /// otherwise zero-extended.
    Literal(u64),
    /// The bits of a [`Role::Immediate`], not extended.
    Immediate(u32),
}

/// Which 16 bits of a VGPR an operand names, as in `v1.h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Low,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub role: Role,
    pub value: Value,
    pub element: Element,
    /// Its size, whatever stands in it.
    pub dwords: u8,
    /// A destination is also read where the instruction keeps a part of it. That DPP, SDWA or EXEC
    /// may keep old lanes or bytes does not count.
    pub read: bool,
    pub written: bool,
    pub half: Option<Half>,
    /// Packed instructions use `NegLo` and `NegHi` in place of these.
    pub neg: bool,
    pub abs: bool,
    pub sext: bool,
}

impl Operand {
    pub fn registers(&self) -> Option<Registers> {
        match self.value {
            Value::Registers(registers) => Some(registers),
            _ => None,
        }
    }
}
