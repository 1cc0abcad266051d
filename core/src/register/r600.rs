//! The program registers of R600 to Cayman.

use super::Register;
use crate::bits::{Field, Unit, field, flag};
use crate::target::Cap;
use crate::target::cap::{CAYMAN, EVERGREEN, R600, R700, TERASCALE};

/// TeraScale 1.
pub const EARLY: Cap = R600.or(R700);
/// TeraScale 2 and 3, which moved most registers and opcodes.
pub const LATE: Cap = EVERGREEN.to(CAYMAN);

pub static REGISTERS: &[&Register] = &[
    &RESOURCES_PS,
    &RESOURCES_VS,
    &RESOURCES_GS,
    &RESOURCES_ES,
    &RESOURCES_HS,
    &RESOURCES_LS,
    &DB_SHADER_CONTROL,
    &LDS_ALLOC,
];

#[rustfmt::skip]
const RESOURCES: &[Field] = &[
    field("NUM_GPRS", 7, 0, "GPRs", "128-bit registers for each thread, T0 upward. Fewer leave room for more waves."),
    field("STACK_SIZE", 15, 8, "Stack entries", "Control-flow stack entries for each wave. As LLVM counts, a loop takes one and up to four IFs share one."),
    flag("DX10_CLAMP", 21, "DX10 clamp", "Clamping turns a NaN into 0 instead of passing it on."),
    flag("PRIME_CACHE_PGM_EN", 22, "Prefetch on program change", "Start filling the instruction cache when the program's address is written (a guess from its name).").on(EARLY),
    PRIME_CACHE_ON_DRAW.on(EARLY),
    field("FETCH_CACHE_LINES", 26, 24, "Prefetched lines", "Instruction cache lines to fetch ahead (a guess from its name).").on(EARLY),
    flag("UNCACHED_FIRST_INST", 28, "Uncached first instruction", "Read the first instruction from memory, not from the instruction cache (a guess from its name)."),
    flag("PRIME_CACHE_ENABLE", 29, "Prefetch", "Allow the instruction cache to be filled ahead of the program (a guess from its name).").on(EARLY),
    flag("PRIME_CACHE_ON_CONST", 30, "Prefetch on constants", "Start filling the instruction cache when constants are written (a guess from its name).").on(EARLY),
];

const PRIME_CACHE_ON_DRAW: Field = flag(
    "PRIME_CACHE_ON_DRAW",
    23,
    "Prefetch on draw",
    "Start filling the instruction cache when a draw is issued (a guess from its name).",
);

const fn resources(
    name: &'static str,
    title: &'static str,
    on: Cap,
    addresses: &'static [(Cap, u32)],
) -> Register {
    Register { name, title, on, width: 32, addresses, fields: &[RESOURCES] }
}

#[rustfmt::skip]
pub static RESOURCES_PS: Register = Register {
    fields: &[RESOURCES, &[
        PRIME_CACHE_ON_DRAW.on(LATE),
        flag("CLAMP_CONSTS", 31, "Clamp constants", "Clamp constants to the range -1.0 to 1.0, as the oldest pixel shader models require (a guess from its name)."),
    ]],
    ..resources("SQ_PGM_RESOURCES_PS", "A pixel shader's registers and stack", TERASCALE, &[(EARLY, 0x28850), (LATE, 0x28844)])
};

pub static RESOURCES_VS: Register = resources(
    "SQ_PGM_RESOURCES_VS",
    "A vertex shader's registers and stack",
    TERASCALE,
    &[(EARLY, 0x28868), (LATE, 0x28860)],
);

pub static RESOURCES_GS: Register = resources(
    "SQ_PGM_RESOURCES_GS",
    "A geometry shader's registers and stack",
    TERASCALE,
    &[(EARLY, 0x2887c), (LATE, 0x28878)],
);

pub static RESOURCES_ES: Register = resources(
    "SQ_PGM_RESOURCES_ES",
    "An export shader's registers and stack",
    TERASCALE,
    &[(TERASCALE, 0x28890)],
);

#[rustfmt::skip]
pub static RESOURCES_HS: Register = Register {
    fields: &[RESOURCES, &[PRIME_CACHE_ON_DRAW]],
    ..resources("SQ_PGM_RESOURCES_HS", "A hull shader's registers and stack", LATE, &[(LATE, 0x288bc)])
};

#[rustfmt::skip]
pub static RESOURCES_LS: Register = Register {
    fields: &[RESOURCES, &[PRIME_CACHE_ON_DRAW]],
    ..resources("SQ_PGM_RESOURCES_LS", "A kernel's or local shader's registers and stack", LATE, &[(LATE, 0x288d4)])
};

#[rustfmt::skip]
pub static DB_SHADER_CONTROL: Register = Register {
    name: "DB_SHADER_CONTROL",
    title: "What the depth unit must know about the pixel shader",
    on: TERASCALE,
    width: 32,
    addresses: &[(TERASCALE, 0x2880c)],
    fields: &[&[
        flag("Z_EXPORT_ENABLE", 0, "Exports depth", "Use the depth that the shader exports, not the interpolated one."),
        flag("STENCIL_REF_EXPORT_ENABLE", 1, "Exports stencil", "Use the stencil reference value that the shader exports.").alias("STENCIL_EXPORT_ENABLE"),
        field("Z_ORDER", 5, 4, "Depth test order", "Whether depth is tested before the shader runs, after it, or both.")
            .values(&["late Z", "early Z, then late Z", "re-Z", "early Z, then re-Z"]),
        flag("KILL_ENABLE", 6, "Can kill pixels", "The shader may discard pixels, so depth cannot be written before it has run."),
        flag("COVERAGE_TO_MASK_ENABLE", 7, "Coverage to mask", "Turn the pixel's antialiasing coverage into a sample mask (a guess from its name)."),
        flag("MASK_EXPORT_ENABLE", 8, "Exports coverage", "Use the sample mask that the shader exports."),
        flag("DUAL_EXPORT_ENABLE", 9, "Dual export", "Let the shader export two pixels' colours at a time (a guess from its name)."),
        flag("EXEC_ON_HIER_FAIL", 10, "Run on coarse depth failure", "Run the shader even where the hierarchical depth test fails.").on(LATE),
        flag("EXEC_ON_NOOP", 11, "Run with no visible effect", "Run the shader even when no colour or depth would be written.").on(LATE),
        flag("ALPHA_TO_MASK_DISABLE", 12, "No alpha to coverage", "Do not turn alpha into a sample mask.").on(LATE),
        field("DB_SOURCE_FORMAT", 14, 13, "Depth export format", "How the shader's depth export is packed.")
            .values(&["full", "four 16-bit values", "two values"]).on(LATE),
        flag("DEPTH_BEFORE_SHADER", 15, "Force early depth", "Test and write depth before the shader, whatever the shader does.").on(LATE),
        field("CONSERVATIVE_Z_EXPORT", 17, 16, "Conservative depth", "A promise about the exported depth that keeps early rejection possible.")
            .values(&["any depth", "less than the interpolated", "greater than the interpolated"]).on(LATE),
    ]],
};

/// R600 and R700 have no such register, but LLVM writes it for their kernels too.
#[rustfmt::skip]
pub static LDS_ALLOC: Register = Register {
    name: "SQ_LDS_ALLOC",
    title: "A workgroup's local data share",
    on: TERASCALE,
    width: 32,
    addresses: &[(TERASCALE, 0x288e8)],
    fields: &[&[
        field("SIZE", 13, 0, "LDS", "Local data share for each workgroup, in 4-byte words. LLVM writes it on R600 and R700 too, where Mesa's driver knows no such register.")
            .unit(Unit::Steps(4, "byte")),
        field("HS_NUM_WAVES", 21, 14, "Waves sharing it", "Waves in the workgroup that share the allocation. LLVM leaves it for the driver to fill in."),
    ]],
};
