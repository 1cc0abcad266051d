//! Every fetch, export and store.

use super::Piece::{Choice, Gpr, Letters, Mask, Number, Offsets, Text, WholeGpr};
use super::{Form, Kind, Piece, Syntax};
use crate::r600::format::Place;
use crate::r600::format::control::buffer_word1::COMP_MASK;
use crate::r600::format::control::export_word0::{ARRAY_BASE, INDEX_GPR, RW_GPR, TYPE};
use crate::r600::format::control::rat_word0::RAT_ID;
use crate::r600::format::control::swizzle_word1::{SEL_W, SEL_X, SEL_Y, SEL_Z};
use crate::r600::format::control::word1::END_OF_PROGRAM;
use crate::r600::format::fetch::address::SRC_GPR;
use crate::r600::format::fetch::result::{DST_GPR, DST_SEL_W, DST_SEL_X, DST_SEL_Y, DST_SEL_Z};
use crate::r600::format::fetch::tex_word0::RESOURCE_ID;
use crate::r600::format::fetch::tex_word1::{
    COORD_TYPE_W, COORD_TYPE_X, COORD_TYPE_Y, COORD_TYPE_Z,
};
use crate::r600::format::fetch::tex_word2::*;
use crate::r600::format::fetch::vtx_word0::{BUFFER_ID, LDS_REQ, MEGA_FETCH_COUNT};
use crate::r600::format::fetch::vtx_word1::{
    FORMAT_COMP_ALL, NUM_FORMAT_ALL, SRF_MODE_ALL, USE_CONST_FIELDS,
};
use crate::r600::format::fetch::vtx_word2::BYTE_OFFSET;
use crate::register::r600::LATE;
use crate::target::Cap;
use crate::target::cap::{CAYMAN, TERASCALE};

const SELECTS: &str = "XYZW01?_";
const MASKED: u32 = 7;
const BEFORE_CAYMAN: Cap = LATE.without(CAYMAN);
const MEM_RAT: u32 = 0x56;
const MEM_RAT_CACHELESS: u32 = 0x57;

const fn syntax(example: &'static str, pieces: &'static [Piece]) -> Syntax {
    Syntax { pieces, example, listed: None }
}

const fn listed(name: &'static str, pieces: &'static [Piece], syntax: Syntax) -> Syntax {
    Syntax { listed: Some((name, pieces)), ..syntax }
}

#[rustfmt::skip]
mod syntaxes {
    use super::*;

    pub static TEXTURE: Syntax = syntax("T1.XYZW, T0.XYZW RID:0 SID:0 CT:NNNN", &[
        Gpr(&DST_GPR), Text("."), Letters([&DST_SEL_X, &DST_SEL_Y, &DST_SEL_Z, &DST_SEL_W], SELECTS), Text(", "),
        Gpr(&SRC_GPR), Text("."), Letters([&SRC_SEL_X, &SRC_SEL_Y, &SRC_SEL_Z, &SRC_SEL_W], SELECTS),
        Text(" RID:"), Number(&RESOURCE_ID), Text(" SID:"), Number(&SAMPLER_ID),
        Text(" CT:"), Letters([&COORD_TYPE_X, &COORD_TYPE_Y, &COORD_TYPE_Z, &COORD_TYPE_W], "UN"),
        Offsets([&OFFSET_X, &OFFSET_Y, &OFFSET_Z]),
    ]);

    const fn read(destination: Piece, channels: &'static str) -> [Piece; 7] {
        [destination, Text(channels), Gpr(&SRC_GPR), Text(".X, "), Number(&BYTE_OFFSET), Text(", #"), Number(&BUFFER_ID)]
    }
    pub static READ: Syntax = syntax("T1, T0.X, 0, #1", &read(WholeGpr(&DST_GPR), ", "));
    pub static READ_X: Syntax = syntax("T1.X, T0.X, 0, #1", &read(Gpr(&DST_GPR), ".X, "));
    pub static READ_XY: Syntax = syntax("T1.XY, T0.X, 0, #1", &read(Gpr(&DST_GPR), ".XY, "));
    pub static READ_XYZW: Syntax = syntax("T1.XYZW, T0.X, 0, #1", &read(Gpr(&DST_GPR), ".XYZW, "));

    const SWIZZLE: Piece = Letters([&SEL_X, &SEL_Y, &SEL_Z, &SEL_W], SELECTS);
    pub static EXPORT: Syntax = listed("EXPORT", &[Gpr(&RW_GPR), Text("."), SWIZZLE], syntax("T0.XYZW PIXEL:0", &[
        Gpr(&RW_GPR), Text("."), SWIZZLE, Choice(&TYPE, &[(0, " PIXEL"), (1, " POS"), (2, " PARAM")]),
        Text(":"), Number(&ARRAY_BASE), Choice(&END_OF_PROGRAM, &[(1, " EOP"), (0, "")]),
    ]));
    pub static STREAM: Syntax = listed("EXPORT", &[Gpr(&RW_GPR)], syntax("T0.XYZ BASE:0", &[
        Gpr(&RW_GPR), Text("."), Mask(&COMP_MASK), Text(" BASE:"), Number(&ARRAY_BASE),
    ]));

    const WIDTH: Piece = Choice(&COMP_MASK, &[(15, ".XYZW"), (3, ".XY"), (1, ".X")]);
    pub static STORE_RAW: Syntax = syntax("T0.X, T1.X, 0", &[
        Gpr(&RW_GPR), WIDTH, Text(", "), Gpr(&INDEX_GPR), Text(".X, "), Number(&END_OF_PROGRAM),
    ]);
    pub static STORE_DWORD: Syntax = listed(
        "MEM_RAT_CACHELESS STORE_DWORD",
        &[Gpr(&RW_GPR), Choice(&COMP_MASK, &[(15, ""), (3, ""), (1, ".X")]), Text(", "), Gpr(&INDEX_GPR), Text(".X")],
        syntax("T0.X, T1.X", &[Gpr(&RW_GPR), WIDTH, Text(", "), Gpr(&INDEX_GPR), Text(".X")]),
    );
    pub static STORE_TYPED: Syntax = syntax("RAT(0) T0, T1, 0", &[
        Text("RAT("), Number(&RAT_ID), Text(") "), WholeGpr(&RW_GPR), Text(", "), WholeGpr(&INDEX_GPR),
        Text(", "), Number(&END_OF_PROGRAM),
    ]);
    pub static STORE_TYPED_CAYMAN: Syntax = syntax("RAT(0) T0, T1", &[
        Text("RAT("), Number(&RAT_ID), Text(") "), WholeGpr(&RW_GPR), Text(", "), WholeGpr(&INDEX_GPR),
    ]);
    pub static MASKED_OR: Syntax = syntax("T0.XW, T1.X", &[Gpr(&RW_GPR), Text(".XW, "), Gpr(&INDEX_GPR), Text(".X")]);
    pub static ATOMIC: Syntax = syntax("T0, T1.X", &[WholeGpr(&RW_GPR), Text(", "), Gpr(&INDEX_GPR), Text(".X")]);
}
use syntaxes::*;

impl Form {
    const fn on(self, on: Cap) -> Form {
        Form { on, ..self }
    }

    const fn with(self, fixed: &'static [(&'static Place, u32)]) -> Form {
        Form { fixed, ..self }
    }
}

const fn form(kind: Kind, name: &'static str, codes: [u32; 2], syntax: &'static Syntax) -> Form {
    Form { name, kind, on: TERASCALE, syntax, codes, fixed: &[] }
}

const fn texture(name: &'static str, code: u32) -> Form {
    form(Kind::Texture, name, [code, 0], &TEXTURE)
}

const fn vertex(name: &'static str, data_format: u32, syntax: &'static Syntax) -> Form {
    form(Kind::Vertex, name, [0, data_format], syntax)
}

const fn rat(name: &'static str, codes: [u32; 2], syntax: &'static Syntax) -> Form {
    form(Kind::Rat, name, codes, syntax).on(LATE)
}

const fn atomic(name: &'static str, code: u32) -> Form {
    rat(name, [MEM_RAT, code], &ATOMIC)
}

/// The fixed fields of a read of so many bytes of integers.
const fn integers(bytes: u32) -> [(&'static Place, u32); 5] {
    [
        (&MEGA_FETCH_COUNT, bytes),
        (&NUM_FORMAT_ALL, 1),
        (&DST_SEL_Y, if bytes > 4 { 1 } else { MASKED }),
        (&DST_SEL_Z, if bytes > 8 { 2 } else { MASKED }),
        (&DST_SEL_W, if bytes > 8 { 3 } else { MASKED }),
    ]
}

#[rustfmt::skip]
pub static FORMS: &[Form] = &[
    texture("TEX_LD", 0x03),
    form(Kind::Texture, "TEX_LDPTR", [0x03, 1], &TEXTURE).on(LATE),
    texture("TEX_GET_TEXTURE_RESINFO", 0x04),
    texture("TEX_GET_GRADIENTS_H", 0x07),
    texture("TEX_GET_GRADIENTS_V", 0x08),
    texture("TEX_SET_GRADIENTS_H", 0x0b),
    texture("TEX_SET_GRADIENTS_V", 0x0c),
    texture("TEX_SAMPLE", 0x10),
    texture("TEX_SAMPLE_L", 0x11),
    texture("TEX_SAMPLE_LB", 0x12),
    texture("TEX_SAMPLE_G", 0x14),
    texture("TEX_SAMPLE_C", 0x18),
    texture("TEX_SAMPLE_C_L", 0x19),
    texture("TEX_SAMPLE_C_LB", 0x1a),
    texture("TEX_SAMPLE_C_G", 0x1c),

    // LLVM gives these two Evergreen's fetch count on Cayman too, where it lands on LDS_REQ.
    vertex("VTX_READ_eg", 0x23, &READ).with(&[
        (&MEGA_FETCH_COUNT, 16), (&LDS_REQ, 1), (&DST_SEL_Y, 1), (&DST_SEL_Z, 2), (&DST_SEL_W, 3),
        (&NUM_FORMAT_ALL, 2), (&FORMAT_COMP_ALL, 1), (&SRF_MODE_ALL, 1),
    ]),
    vertex("TEX_VTX_EXPLICIT_READ", 0, &READ).with(&[
        (&MEGA_FETCH_COUNT, 16), (&LDS_REQ, 1), (&DST_SEL_Y, 1), (&DST_SEL_Z, 2), (&DST_SEL_W, 3),
        (&USE_CONST_FIELDS, 1), (&SRF_MODE_ALL, 1),
    ]),
    vertex("VTX_READ_8", 0x01, &READ_X).with(&integers(1)).on(LATE),
    vertex("VTX_READ_16", 0x05, &READ_X).with(&integers(2)).on(LATE),
    vertex("VTX_READ_32", 0x0d, &READ_X).with(&integers(4)).on(LATE),
    vertex("VTX_READ_64", 0x1d, &READ_XY).with(&integers(8)).on(LATE),
    vertex("VTX_READ_128", 0x22, &READ_XYZW).with(&integers(16)).on(LATE),

    form(Kind::Export, "EXPORT", [0x27, 0x53], &EXPORT),
    form(Kind::Export, "EXPORT_DONE", [0x28, 0x54], &EXPORT),
    form(Kind::Stream, "MEM_STREAM0", [0x20, 0x40], &STREAM),
    form(Kind::Stream, "MEM_STREAM1", [0x21, 0x41], &STREAM),
    form(Kind::Stream, "MEM_STREAM2", [0x22, 0x42], &STREAM),
    form(Kind::Stream, "MEM_STREAM3", [0x23, 0x43], &STREAM),

    rat("MEM_RAT_CACHELESS STORE_RAW", [MEM_RAT_CACHELESS, 0x02], &STORE_RAW).on(BEFORE_CAYMAN),
    rat("MEM_RAT_CACHELESS STORE_DWORD", [MEM_RAT_CACHELESS, 0x14], &STORE_DWORD).on(CAYMAN),
    rat("MEM_RAT STORE_TYPED", [MEM_RAT, 0x01], &STORE_TYPED).on(BEFORE_CAYMAN),
    rat("MEM_RAT STORE_TYPED", [MEM_RAT, 0x01], &STORE_TYPED_CAYMAN).on(CAYMAN),
    rat("MEM_RAT MSKOR", [MEM_RAT, 0x11], &MASKED_OR),
    atomic("MEM_RAT ATOMIC_XCHG_INT", 0x22),
    atomic("MEM_RAT ATOMIC_CMPXCHG_INT", 0x24),
    atomic("MEM_RAT ATOMIC_CMPXCHG_INT_RTN", 0x04),
    atomic("MEM_RAT ATOMIC_ADD", 0x27),
    atomic("MEM_RAT ATOMIC_ADD_RTN", 0x07),
    atomic("MEM_RAT ATOMIC_SUB", 0x28),
    atomic("MEM_RAT ATOMIC_SUB_RTN", 0x08),
    atomic("MEM_RAT ATOMIC_RSUB", 0x29),
    atomic("MEM_RAT ATOMIC_RSUB_RTN", 0x09),
    atomic("MEM_RAT ATOMIC_MIN_INT", 0x2a),
    atomic("MEM_RAT ATOMIC_MIN_INT_RTN", 0x0a),
    atomic("MEM_RAT ATOMIC_MIN_UINT", 0x2b),
    atomic("MEM_RAT ATOMIC_MIN_UINT_RTN", 0x0b),
    atomic("MEM_RAT ATOMIC_MAX_INT", 0x2c),
    atomic("MEM_RAT ATOMIC_MAX_INT_RTN", 0x0c),
    atomic("MEM_RAT ATOMIC_MAX_UINT", 0x2d),
    atomic("MEM_RAT ATOMIC_MAX_UINT_RTN", 0x0d),
    atomic("MEM_RAT ATOMIC_AND", 0x2e),
    atomic("MEM_RAT ATOMIC_AND_RTN", 0x0e),
    atomic("MEM_RAT ATOMIC_OR", 0x2f),
    atomic("MEM_RAT ATOMIC_OR_RTN", 0x0f),
    atomic("MEM_RAT ATOMIC_XOR", 0x30),
    atomic("MEM_RAT ATOMIC_XOR_RTN", 0x10),
    atomic("MEM_RAT ATOMIC_INC_UINT", 0x32),
    atomic("MEM_RAT ATOMIC_INC_UINT_RTN", 0x12),
    atomic("MEM_RAT ATOMIC_DEC_UINT", 0x33),
    atomic("MEM_RAT ATOMIC_DEC_UINT_RTN", 0x13),
];
