//! The type-3 packets, with the names and numbers of Mesa's `sid.h` and packet tables.

use crate::target::cap::{ALL, AMDGCN, Cap, GFX7, GFX8, GFX9, GFX11, GFX12, GFX103};
use Body::*;

// The byte address at which each space of registers starts.
const CONFIG: u32 = 0x8000;
const SH: u32 = 0xb000;
const CONTEXT: u32 = 0x28000;
const UCONFIG: u32 = 0x30000;

/// What follows a header. Those that write registers hold their space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Data,
    /// An offset, then values for consecutive registers.
    Run(u32),
    /// An offset and a value, again and again.
    Pairs(u32),
    /// A count, then two offsets in one word and their two values, again and again.
    Packed(u32),
    Dispatch,
    /// The sizes are in memory.
    IndirectDispatch,
    /// Shader registers take values from memory.
    LoadsRegisters,
    /// Another buffer runs.
    Call,
    Wait,
    WriteData,
    Event,
    /// An event, and then a write: RELEASE_MEM.
    Release,
    /// The same on the graphics queue before GFX9.
    EndOfPipe,
    Acquire,
    SetBase,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Opcode {
    pub number: u8,
    pub name: &'static str,
    pub on: Cap,
    pub body: Body,
}

const fn opcode(number: u8, name: &'static str, on: Cap, body: Body) -> Opcode {
    Opcode { number, name, on, body }
}

/// In the order of their numbers.
#[rustfmt::skip]
const OPCODES: &[Opcode] = &[
    opcode(0x10, "NOP", ALL, Data),
    opcode(0x11, "SET_BASE", AMDGCN, SetBase),
    opcode(0x12, "CLEAR_STATE", AMDGCN, Data),
    opcode(0x13, "INDEX_BUFFER_SIZE", AMDGCN, Data),
    opcode(0x15, "DISPATCH_DIRECT", AMDGCN, Dispatch),
    opcode(0x16, "DISPATCH_INDIRECT", AMDGCN, IndirectDispatch),
    opcode(0x1e, "ATOMIC_MEM", AMDGCN, Data),
    opcode(0x1f, "OCCLUSION_QUERY", AMDGCN, Data),
    opcode(0x20, "SET_PREDICATION", AMDGCN, Data),
    opcode(0x22, "COND_EXEC", AMDGCN, Data),
    opcode(0x23, "PRED_EXEC", AMDGCN, Data),
    opcode(0x24, "DRAW_INDIRECT", AMDGCN, Data),
    opcode(0x25, "DRAW_INDEX_INDIRECT", AMDGCN, Data),
    opcode(0x26, "INDEX_BASE", AMDGCN, Data),
    opcode(0x27, "DRAW_INDEX_2", AMDGCN, Data),
    opcode(0x28, "CONTEXT_CONTROL", ALL, Data),
    opcode(0x2a, "INDEX_TYPE", ALL, Data),
    opcode(0x2c, "DRAW_INDIRECT_MULTI", AMDGCN, Data),
    opcode(0x2d, "DRAW_INDEX_AUTO", ALL, Data),
    opcode(0x2e, "DRAW_INDEX_IMMD", AMDGCN, Data),
    opcode(0x2f, "NUM_INSTANCES", ALL, Data),
    opcode(0x30, "DRAW_INDEX_MULTI_AUTO", AMDGCN, Data),
    opcode(0x32, "INDIRECT_BUFFER_SI", AMDGCN, Call),
    opcode(0x33, "INDIRECT_BUFFER_CONST", AMDGCN, Data),
    opcode(0x34, "STRMOUT_BUFFER_UPDATE", AMDGCN, Data),
    opcode(0x35, "DRAW_INDEX_OFFSET_2", AMDGCN, Data),
    opcode(0x37, "WRITE_DATA", AMDGCN, WriteData),
    opcode(0x38, "DRAW_INDEX_INDIRECT_MULTI", AMDGCN, Data),
    opcode(0x39, "MEM_SEMAPHORE", AMDGCN, Data),
    opcode(0x3a, "MPEG_INDEX", AMDGCN, Data),
    opcode(0x3c, "WAIT_REG_MEM", AMDGCN, Wait),
    opcode(0x3d, "MEM_WRITE", AMDGCN, Data),
    opcode(0x3f, "INDIRECT_BUFFER", AMDGCN, Call),
    opcode(0x40, "COPY_DATA", AMDGCN, Data),
    opcode(0x41, "CP_DMA", AMDGCN, Data),
    opcode(0x42, "PFP_SYNC_ME", AMDGCN, Data),
    opcode(0x43, "SURFACE_SYNC", AMDGCN, Data),
    opcode(0x44, "ME_INITIALIZE", AMDGCN, Data),
    opcode(0x45, "COND_WRITE", AMDGCN, Data),
    opcode(0x46, "EVENT_WRITE", AMDGCN, Event),
    opcode(0x47, "EVENT_WRITE_EOP", AMDGCN, EndOfPipe),
    opcode(0x48, "EVENT_WRITE_EOS", AMDGCN, Data),
    opcode(0x49, "RELEASE_MEM", AMDGCN, Release),
    opcode(0x4c, "DISPATCH_MESH_INDIRECT_MULTI", GFX103.onward(), Data),
    opcode(0x4d, "DISPATCH_TASKMESH_GFX", GFX103.onward(), Data),
    opcode(0x4e, "DISPATCH_MESH_DIRECT", GFX11.onward(), Data),
    opcode(0x50, "DMA_DATA", GFX7.onward(), Data),
    opcode(0x51, "CONTEXT_REG_RMW", AMDGCN, Data),
    opcode(0x57, "ONE_REG_WRITE", AMDGCN, Data),
    opcode(0x58, "ACQUIRE_MEM", GFX7.onward(), Acquire),
    opcode(0x59, "REWIND", GFX7.onward(), Data),
    opcode(0x5d, "PRIME_UTCL2", AMDGCN, Data),
    opcode(0x5e, "LOAD_UCONFIG_REG", GFX7.onward(), Data),
    opcode(0x5f, "LOAD_SH_REG", AMDGCN, LoadsRegisters),
    opcode(0x61, "LOAD_CONTEXT_REG", AMDGCN, Data),
    opcode(0x63, "LOAD_SH_REG_INDEX", GFX8.onward(), LoadsRegisters),
    opcode(0x68, "SET_CONFIG_REG", ALL, Run(CONFIG)),
    opcode(0x69, "SET_CONTEXT_REG", ALL, Run(CONTEXT)),
    opcode(0x76, "SET_SH_REG", AMDGCN, Run(SH)),
    opcode(0x77, "SET_SH_REG_OFFSET", AMDGCN, Data),
    opcode(0x79, "SET_UCONFIG_REG", GFX7.onward(), Run(UCONFIG)),
    opcode(0x7a, "SET_UCONFIG_REG_INDEX", GFX9.onward(), Run(UCONFIG)),
    opcode(0x80, "LOAD_CONST_RAM", AMDGCN, Data),
    opcode(0x81, "WRITE_CONST_RAM", AMDGCN, Data),
    opcode(0x83, "DUMP_CONST_RAM", AMDGCN, Data),
    opcode(0x84, "INCREMENT_CE_COUNTER", AMDGCN, Data),
    opcode(0x85, "INCREMENT_DE_COUNTER", AMDGCN, Data),
    opcode(0x86, "WAIT_ON_CE_COUNTER", AMDGCN, Data),
    opcode(0x90, "FRAME_CONTROL", AMDGCN, Data),
    opcode(0x93, "WAIT_REG_MEM64", AMDGCN, Wait),
    opcode(0x95, "HDP_FLUSH", AMDGCN, Data),
    opcode(0x98, "INVALIDATE_TLBS", AMDGCN, Data),
    opcode(0x9b, "SET_SH_REG_INDEX", AMDGCN, Run(SH)),
    opcode(0x9f, "LOAD_CONTEXT_REG_INDEX", GFX8.onward(), Data),
    opcode(0xa7, "DISPATCH_DIRECT_INTERLEAVED", GFX12.onward(), Dispatch),
    opcode(0xa8, "DISPATCH_INDIRECT_INTERLEAVED", GFX12.onward(), IndirectDispatch),
    opcode(0xa9, "DISPATCH_TASK_STATE_INIT", GFX103.onward(), Data),
    opcode(0xaa, "DISPATCH_TASKMESH_DIRECT_ACE", GFX103.onward(), Data),
    opcode(0xad, "DISPATCH_TASKMESH_INDIRECT_MULTI_ACE", GFX103.onward(), Data),
    opcode(0xb1, "EVENT_WRITE_ZPASS", GFX11.onward(), Data),
    opcode(0xb8, "SET_CONTEXT_REG_PAIRS", GFX11.onward(), Pairs(CONTEXT)),
    opcode(0xb9, "SET_CONTEXT_REG_PAIRS_PACKED", GFX11.onward(), Packed(CONTEXT)),
    opcode(0xba, "SET_SH_REG_PAIRS", GFX11.onward(), Pairs(SH)),
    opcode(0xbb, "SET_SH_REG_PAIRS_PACKED", GFX11.onward(), Packed(SH)),
    opcode(0xbd, "SET_SH_REG_PAIRS_PACKED_N", GFX11.onward(), Packed(SH)),
    opcode(0xbe, "SET_UCONFIG_REG_PAIRS", GFX11.onward(), Pairs(UCONFIG)),
    opcode(0xd0, "PROTECTED_FENCE_SIGNAL", GFX11.onward(), Data),
    opcode(0xd1, "FENCE_WAIT_MULTI", GFX11.onward(), Data),
    opcode(0xef, "UPDATE_DB_SUMMARIZER_TIMEOUT", GFX12.onward(), Data),
];

pub fn find(number: u8) -> Option<&'static Opcode> {
    let index = OPCODES.binary_search_by_key(&number, |opcode| opcode.number).ok()?;
    Some(&OPCODES[index])
}

/// By number, with an empty name where there is no packet.
pub const NAMES: [&str; 256] = {
    let mut names = [""; 256];
    let mut index = 0;
    while index < OPCODES.len() {
        names[OPCODES[index].number as usize] = OPCODES[index].name;
        index += 1;
    }
    names
};
