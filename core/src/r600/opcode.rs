//! The ALU and LDS operations.

use std::sync::LazyLock;

use crate::register::r600::{EARLY, LATE};
use crate::target::cap::{CAYMAN, TERASCALE};
use crate::target::{Cap, Gpu};

/// Which second word an instruction has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Op2,
    Op3,
    Lds,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Opcode {
    pub name: &'static str,
    pub sources: usize,
    pub encoding: Encoding,
    pub on: Cap,
    /// On R600 and R700, and later.
    codes: [u32; 2],
}

impl Opcode {
    /// The operation of that name on any processor.
    pub fn named(name: &str) -> Option<&'static Opcode> {
        static BUCKETS: LazyLock<[Vec<&Opcode>; 32]> = LazyLock::new(|| {
            let mut lists = [const { Vec::new() }; 32];
            OPCODES.iter().for_each(|opcode| lists[bucket(opcode.name)].push(opcode));
            lists
        });
        BUCKETS[bucket(name)].iter().copied().find(|opcode| opcode.name.eq_ignore_ascii_case(name))
    }

    pub fn numbered(gpu: &Gpu, encoding: Encoding, code: u32) -> Option<&'static Opcode> {
        OPCODES.iter().find(|op| op.code(gpu) == code && op.encoding == encoding && gpu.has(op.on))
    }

    pub fn code(&self, gpu: &Gpu) -> u32 {
        self.codes[usize::from(!gpu.has(EARLY))]
    }

    /// Whether this is an LDS operation that puts a result in the output queue.
    pub fn queues_result(&self) -> bool {
        self.encoding == Encoding::Lds && self.name.ends_with("_RET")
    }

    /// The bank swizzle that LLVM writes whatever the instruction says.
    pub fn forced_swizzle(&self) -> Option<u32> {
        const VEC_210: u32 = 5;
        (self.sources == 2 && self.name.starts_with("INTERP_")).then_some(VEC_210)
    }

    const fn on(self, on: Cap) -> Opcode {
        Opcode { on, ..self }
    }

    /// Evergreen gave it another number.
    const fn later(self, code: u32) -> Opcode {
        Opcode { codes: [self.codes[0], code], ..self }
    }
}

/// A quick hash that is the same for a name in either letter case.
fn bucket(name: &str) -> usize {
    name.bytes().next().map_or(0, |letter| (usize::from(letter) + 5 * name.len()) % 32)
}

const fn op(sources: usize, name: &'static str, code: u32) -> Opcode {
    let encoding = if sources == 3 { Encoding::Op3 } else { Encoding::Op2 };
    Opcode { name, sources, encoding, on: TERASCALE, codes: [code; 2] }
}

const fn lds(sources: usize, name: &'static str, code: u32) -> Opcode {
    Opcode { encoding: Encoding::Lds, ..op(sources, name, code).on(LATE) }
}

pub static OPCODES: &[Opcode] = &[
    op(0, "GROUP_BARRIER", 0x54).on(LATE),
    op(1, "FRACT", 0x10),
    op(1, "TRUNC", 0x11),
    op(1, "CEIL", 0x12),
    op(1, "RNDNE", 0x13),
    op(1, "FLOOR", 0x14),
    op(1, "MOV", 0x19),
    op(1, "NOT_INT", 0x33),
    op(1, "MOVA_INT", 0xcc),
    op(1, "FLT_TO_INT", 0x6b).later(0x50),
    op(1, "FLT_TO_UINT", 0x79).later(0x9a),
    op(1, "INT_TO_FLT", 0x6c).later(0x9b),
    op(1, "UINT_TO_FLT", 0x6d).later(0x9c),
    op(1, "EXP_IEEE", 0x61).later(0x81),
    op(1, "LOG_CLAMPED", 0x62).later(0x82),
    op(1, "LOG_IEEE", 0x63).later(0x83),
    op(1, "RECIP_CLAMPED", 0x64).later(0x84),
    op(1, "RECIP_IEEE", 0x66).later(0x86),
    op(1, "RECIPSQRT_CLAMPED", 0x67).later(0x87),
    op(1, "RECIPSQRT_IEEE", 0x69).later(0x89),
    op(1, "SIN", 0x6e).later(0x8d),
    op(1, "COS", 0x6f).later(0x8e),
    op(1, "RECIP_UINT", 0x78).later(0x94).on(TERASCALE.without(CAYMAN)),
    op(1, "FLT32_TO_FLT16", 0xa2).on(LATE),
    op(1, "FLT16_TO_FLT32", 0xa3).on(LATE),
    op(1, "BCNT_INT", 0xaa).on(LATE),
    op(1, "FFBH_UINT", 0xab).on(LATE),
    op(1, "FFBL_INT", 0xac).on(LATE),
    op(1, "INTERP_LOAD_P0", 0xe0).on(LATE),
    op(2, "ADD", 0x00),
    op(2, "MUL", 0x01),
    op(2, "MUL_IEEE", 0x02),
    op(2, "MAX", 0x03),
    op(2, "MIN", 0x04),
    op(2, "MAX_DX10", 0x05),
    op(2, "MIN_DX10", 0x06),
    op(2, "SETE", 0x08),
    op(2, "SETGT", 0x09),
    op(2, "SETGE", 0x0a),
    op(2, "SETNE", 0x0b),
    op(2, "SETE_DX10", 0x0c),
    op(2, "SETGT_DX10", 0x0d),
    op(2, "SETGE_DX10", 0x0e),
    op(2, "SETNE_DX10", 0x0f),
    op(2, "SETE_INT", 0x3a),
    op(2, "SETGT_INT", 0x3b),
    op(2, "SETGE_INT", 0x3c),
    op(2, "SETNE_INT", 0x3d),
    op(2, "SETGT_UINT", 0x3e),
    op(2, "SETGE_UINT", 0x3f),
    op(2, "PRED_SETE", 0x20),
    op(2, "PRED_SETGT", 0x21),
    op(2, "PRED_SETGE", 0x22),
    op(2, "PRED_SETNE", 0x23),
    op(2, "PRED_SETE_INT", 0x42),
    op(2, "PRED_SETGT_INT", 0x43),
    op(2, "PRED_SETGE_INT", 0x44),
    op(2, "PRED_SETNE_INT", 0x45),
    op(2, "KILLGT", 0x2d),
    op(2, "AND_INT", 0x30),
    op(2, "OR_INT", 0x31),
    op(2, "XOR_INT", 0x32),
    op(2, "ADD_INT", 0x34),
    op(2, "SUB_INT", 0x35),
    op(2, "MAX_INT", 0x36),
    op(2, "MIN_INT", 0x37),
    op(2, "MAX_UINT", 0x38),
    op(2, "MIN_UINT", 0x39),
    op(2, "ASHR", 0x70).later(0x15),
    op(2, "LSHR", 0x71).later(0x16),
    op(2, "LSHL", 0x72).later(0x17),
    op(2, "MULLO_INT", 0x73).later(0x8f),
    op(2, "MULHI_INT", 0x74).later(0x90),
    op(2, "MULLO_UINT", 0x75).later(0x91),
    op(2, "MULHI", 0x76).later(0x92),
    op(2, "DOT4", 0x50).later(0xbe),
    op(2, "CUBE", 0x52).later(0xc0),
    op(2, "ADDC_UINT", 0x52).on(LATE),
    op(2, "SUBB_UINT", 0x53).on(LATE),
    op(2, "BFM_INT", 0xa0).on(LATE),
    op(2, "MULHI_UINT24", 0xb2).on(LATE),
    op(2, "MUL_UINT24", 0xb5).on(LATE),
    op(2, "INTERP_XY", 0xd6).on(LATE),
    op(2, "INTERP_ZW", 0xd7).on(LATE),
    op(2, "MUL_INT24", 0x5b).on(CAYMAN),
    op(2, "MULHI_INT24", 0x5c).on(CAYMAN),
    op(3, "MUL_LIT", 0x0c).later(0x1f),
    op(3, "MULADD", 0x10).later(0x14),
    op(3, "MULADD_IEEE", 0x14).later(0x18),
    op(3, "CNDE", 0x18).later(0x19),
    op(3, "CNDGT", 0x19).later(0x1a),
    op(3, "CNDGE", 0x1a).later(0x1b),
    op(3, "CNDE_INT", 0x1c),
    op(3, "CNDGT_INT", 0x1d),
    op(3, "CNDGE_INT", 0x1e),
    op(3, "BFE_UINT", 0x04).on(LATE),
    op(3, "BFE_INT", 0x05).on(LATE),
    op(3, "BFI_INT", 0x06).on(LATE),
    op(3, "FMA", 0x07).on(LATE),
    op(3, "BIT_ALIGN_INT", 0x0c).on(LATE),
    op(3, "MULADD_UINT24", 0x10).on(LATE),
    op(3, "MULADD_INT24", 0x08).on(CAYMAN),
    lds(2, "LDS_ADD", 0x00),
    lds(2, "LDS_SUB", 0x01),
    lds(2, "LDS_MIN_INT", 0x05),
    lds(2, "LDS_MAX_INT", 0x06),
    lds(2, "LDS_MIN_UINT", 0x07),
    lds(2, "LDS_MAX_UINT", 0x08),
    lds(2, "LDS_AND", 0x09),
    lds(2, "LDS_OR", 0x0a),
    lds(2, "LDS_XOR", 0x0b),
    lds(3, "LDS_CMPST", 0x10),
    lds(2, "LDS_ADD_RET", 0x20),
    lds(2, "LDS_SUB_RET", 0x21),
    lds(2, "LDS_MIN_INT_RET", 0x25),
    lds(2, "LDS_MAX_INT_RET", 0x26),
    lds(2, "LDS_MIN_UINT_RET", 0x27),
    lds(2, "LDS_MAX_UINT_RET", 0x28),
    lds(2, "LDS_AND_RET", 0x29),
    lds(2, "LDS_OR_RET", 0x2a),
    lds(2, "LDS_XOR_RET", 0x2b),
    lds(3, "LDS_CMPST_RET", 0x30),
    lds(2, "LDS_WRITE", 0x0d),
    lds(2, "LDS_BYTE_WRITE", 0x12),
    lds(2, "LDS_SHORT_WRITE", 0x13),
    lds(2, "LDS_WRXCHG_RET", 0x2d),
    lds(1, "LDS_READ_RET", 0x32),
    lds(1, "LDS_BYTE_READ_RET", 0x36),
    lds(1, "LDS_UBYTE_READ_RET", 0x37),
    lds(1, "LDS_SHORT_READ_RET", 0x38),
    lds(1, "LDS_USHORT_READ_RET", 0x39),
];
