//! The registers that launch the graphics stages.

use super::Register;
use super::shader::*;
use crate::bits::{Field, Unit, field, flag};
use crate::target::Cap;
use crate::target::cap::{AMDGCN, CDNA4, GCN, GFX6, GFX7, GFX8, GFX9, GFX10, GFX12, GFX103};

pub static REGISTERS: &[&Register] = &[
    &RSRC1_PS,
    &RSRC1_VS,
    &RSRC1_GS,
    &RSRC1_ES,
    &RSRC1_HS,
    &RSRC1_LS,
    &RSRC2_PS,
    &TMPRING_SIZE,
    &PS_INPUT_ENA,
    &PS_INPUT_ADDR,
];

const EARLY: Cap = GFX6.to(GFX8);

/// LLVM writes every stage's register on every GPU, even where the stage was merged into another.
const fn register(
    name: &'static str,
    title: &'static str,
    addresses: &'static [(Cap, u32)],
    fields: &'static [&'static [Field]],
) -> Register {
    Register { name, title, on: AMDGCN, width: 32, addresses, fields }
}

#[rustfmt::skip]
mod rows {
    use super::*;

    const CACHE_CTL: Field = field("CACHE_CTL", 2, 0, "Cache control", "Cache controls for the stage's waves. LLVM leaves them 0 (a guess from its name).").on(EARLY);
    const CU_GROUP_ENABLE: Field = flag("CU_GROUP_ENABLE", 0, "CU grouping", "Prefers to launch the stage's waves on one compute unit before moving to the next (a guess from its name).");
    const VGPR_COMP_CNT: Field = field("VGPR_COMP_CNT", 25, 24, "Extra input VGPRs", "How many input VGPRs after the first are loaded, with values such as the instance id.");

    pub static RSRC1_PS: Register = register("SPI_SHADER_PGM_RSRC1_PS", "Pixel shader counts and modes", &[(AMDGCN, 0xb028)], &[RSRC1, &[
        flag("CU_GROUP_DISABLE", 24, "No CU grouping", "Spreads pixel waves over the compute units instead of filling one first (a guess from its name)."),
        CACHE_CTL.at(27, 25),
        MEM_ORDERED.at(25, 25),
        FWD_PROGRESS.at(26, 26),
        flag("LOAD_PROVOKING_VTX", 27, "Provoking vertex", "Loads an SGPR that says which vertex of each primitive gives the flat-shaded values.").on(GFX103.onward()),
        CDBG_USER.at(28, 28),
        FP16_OVFL.at(29, 29),
    ]]);

    pub static RSRC1_VS: Register = register("SPI_SHADER_PGM_RSRC1_VS", "Vertex shader counts and modes (the stage is gone from GFX11)", &[(AMDGCN, 0xb128)], &[RSRC1, &[
        VGPR_COMP_CNT.on(GFX6.to(GFX103)),
        CU_GROUP_ENABLE.at(26, 26).on(GFX6.to(GFX103)),
        CACHE_CTL.at(29, 27),
        MEM_ORDERED.at(27, 27).on(GFX10.to(GFX103)),
        FWD_PROGRESS.at(28, 28).on(GFX10.to(GFX103)),
        CDBG_USER.at(30, 30).on(GCN),
        FP16_OVFL.at(31, 31).on(GFX9.to(GFX103)),
    ]]);

    pub static RSRC1_GS: Register = register("SPI_SHADER_PGM_RSRC1_GS", "Geometry shader counts and modes", &[(AMDGCN, 0xb228)], &[RSRC1, &[
        CU_GROUP_ENABLE.at(24, 24),
        CACHE_CTL.at(27, 25),
        MEM_ORDERED.at(25, 25),
        FWD_PROGRESS.at(26, 26),
        WGP_MODE.at(27, 27),
        CDBG_USER.at(28, 28),
        field("GS_VGPR_COMP_CNT", 30, 29, "Geometry input VGPRs", "How many of the geometry half's input VGPRs are loaded, now that it is merged with the export stage.").on(GFX9.onward()),
        FP16_OVFL.at(31, 31),
    ]]);

    pub static RSRC1_ES: Register = register("SPI_SHADER_PGM_RSRC1_ES", "Export shader counts and modes (merged into geometry from GFX9)", &[(AMDGCN, 0xb328)], &[RSRC1, &[
        VGPR_COMP_CNT.on(EARLY.or(GFX10)),
        CU_GROUP_ENABLE.at(26, 26).on(EARLY.or(GFX10)),
        CACHE_CTL.at(29, 27),
        CDBG_USER.at(30, 30).on(EARLY),
        FP16_OVFL.at(31, 31).on(GFX10),
    ]]);

    pub static RSRC1_HS: Register = register("SPI_SHADER_PGM_RSRC1_HS", "Hull shader counts and modes", &[(AMDGCN, 0xb428)], &[RSRC1, &[
        CACHE_CTL.at(26, 24),
        MEM_ORDERED.at(24, 24),
        FWD_PROGRESS.at(25, 25),
        WGP_MODE.at(26, 26),
        CDBG_USER.at(27, 27),
        field("LS_VGPR_COMP_CNT", 29, 28, "Vertex input VGPRs", "How many of the vertex half's input VGPRs are loaded, now that it is merged with the hull stage.").on(GFX9.onward()),
        FP16_OVFL.at(30, 30),
    ]]);

    pub static RSRC1_LS: Register = register("SPI_SHADER_PGM_RSRC1_LS", "Local shader counts and modes (merged into hull from GFX9)", &[(AMDGCN, 0xb528)], &[RSRC1, &[
        VGPR_COMP_CNT.on(EARLY.or(GFX10)),
        CACHE_CTL.at(28, 26),
        CDBG_USER.at(29, 29).on(EARLY),
        FP16_OVFL.at(30, 30).on(GFX10),
    ]]);

    const EXCP_EN: Field = field("EXCP_EN", 22, 16, "Exception mask", "One bit for each exception that traps: invalid, denormal, float division by zero, overflow, underflow, inexact, integer division by zero and, from GFX7, address watch and bad address.");
    const USER_SGPR_MSB: Field = flag("USER_SGPR_MSB", 0, "32 more user SGPRs", "The sixth bit of the user SGPR count.");

    pub static RSRC2_PS: Register = register("SPI_SHADER_PGM_RSRC2_PS", "What a pixel wave is given at launch", &[(AMDGCN, 0xb02c)], &[&[
        SCRATCH_EN,
        USER_SGPR,
        TRAP_PRESENT,
        flag("WAVE_CNT_EN", 7, "Wave counter", "Loads an SGPR with a running count of pixel waves (a guess from its name)."),
        field("EXTRA_LDS_SIZE", 15, 8, "Extra LDS", "LDS for the shader's own use, beyond what its interpolated inputs take, in blocks.").unit(Unit::PixelLds),
        EXCP_EN.on(GFX6),
        EXCP_EN.at(24, 16).on(GFX7.onward()),
        flag("LOAD_COLLISION_WAVEID", 25, "Overlapping wave id", "Loads an SGPR that names an earlier wave covering the same pixels, for ordered shading.").on(GFX9.onward()),
        flag("LOAD_INTRAWAVE_COLLISION", 26, "Overlap within wave", "Loads an SGPR that marks quads of this wave covering the same pixels.").on(GFX9.onward()),
        SKIP_USGPR0.at(27, 27),
        USER_SGPR_MSB.at(28, 28).on(GFX9.to(CDNA4)),
        USER_SGPR_MSB.at(27, 27).on(GFX10.onward()),
        SHARED_VGPR_CNT.at(31, 28).on(GFX10.onward()),
    ]]);

    pub static TMPRING_SIZE: Register = register("SPI_TMPRING_SIZE", "Scratch memory for graphics", &[(AMDGCN, 0x286e8)], &[TMPRING]);

    /// A pixel input, which takes `vgprs` registers.
    const fn input(name: &'static str, bit: u8, vgprs: u32, label: &'static str, meaning: &'static str) -> Field {
        flag(name, bit, label, meaning).unit(Unit::Steps(vgprs, "VGPR"))
    }

    pub const PS_INPUTS: &[Field] = &[
        input("PERSP_SAMPLE_ENA", 0, 2, "Perspective, sample", "Perspective-correct interpolation weights I and J at the sample."),
        input("PERSP_CENTER_ENA", 1, 2, "Perspective, centre", "Perspective-correct interpolation weights I and J at the pixel's centre."),
        input("PERSP_CENTROID_ENA", 2, 2, "Perspective, centroid", "Perspective-correct interpolation weights I and J within the covered part of the pixel."),
        input("PERSP_PULL_MODEL_ENA", 3, 3, "Pull model", "I/W, J/W and 1/W, from which the shader can interpolate at any point."),
        input("LINEAR_SAMPLE_ENA", 4, 2, "Linear, sample", "Screen-space interpolation weights I and J at the sample."),
        input("LINEAR_CENTER_ENA", 5, 2, "Linear, centre", "Screen-space interpolation weights I and J at the pixel's centre."),
        input("LINEAR_CENTROID_ENA", 6, 2, "Linear, centroid", "Screen-space interpolation weights I and J within the covered part of the pixel."),
        input("LINE_STIPPLE_TEX_ENA", 7, 1, "Line stipple", "The position along a stippled line."),
        input("POS_X_FLOAT_ENA", 8, 1, "Position X", "The pixel's X coordinate, as a float."),
        input("POS_Y_FLOAT_ENA", 9, 1, "Position Y", "The pixel's Y coordinate, as a float."),
        input("POS_Z_FLOAT_ENA", 10, 1, "Position Z", "The pixel's depth."),
        input("POS_W_FLOAT_ENA", 11, 1, "Position W", "The pixel's W coordinate. It needs one of the perspective inputs."),
        input("FRONT_FACE_ENA", 12, 1, "Front face", "Whether the triangle faces the viewer."),
        input("ANCILLARY_ENA", 13, 1, "Ancillary", "The sample number and render-target layer, packed in one word."),
        input("SAMPLE_COVERAGE_ENA", 14, 1, "Sample coverage", "A mask of the samples that the triangle covers."),
        input("POS_FIXED_PT_ENA", 15, 1, "Integer position", "The pixel's X and Y as two 16-bit integers."),
    ];

    // GFX12 moved these two, but LLVM 22 still writes the old addresses.
    pub static PS_INPUT_ENA: Register = register("SPI_PS_INPUT_ENA", "Pixel inputs that are computed", &[(AMDGCN, 0x286cc), (GFX12, 0x2865c)], &[PS_INPUTS, &[
        field("COVERAGE_TO_SHADER_SELECT", 17, 16, "Coverage kind", "Which coverage mask the sample coverage input holds (a guess from its name).").on(GFX12),
    ]]);
    pub static PS_INPUT_ADDR: Register = register("SPI_PS_INPUT_ADDR", "Pixel inputs that are given VGPRs", &[(AMDGCN, 0x286d0), (GFX12, 0x28660)], &[PS_INPUTS]);
}

pub use rows::*;
