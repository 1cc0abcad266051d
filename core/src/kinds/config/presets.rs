//! Realistic streams to start from.

use super::{Program, Stage, encode};
use crate::document::Preset;

#[rustfmt::skip]
pub const PRESETS: &[Preset] = &[
    Preset { title: "Compute shader", gpu: "gfx900", build: |target| encode(target,
        &Program { vgprs: 37, sgprs: 30, user_sgprs: 8, lds_bytes: 4096, workgroup_id_y: false, workgroup_id_z: false, workitem_id_dims: 1, ..Program::default() }) },
    Preset { title: "Textured pixel shader", gpu: "gfx1030", build: |target| encode(target,
        &Program { stage: Stage::Pixel, vgprs: 24, sgprs: 18, wave_size: Some(64), ps_input_ena: 0x302, ps_input_addr: 0x302, ..Program::default() }) },
    Preset { title: "Vertex shader that spills", gpu: "gfx803", build: |target| encode(target,
        &Program { stage: Stage::Vertex, vgprs: 128, sgprs: 48, scratch_bytes: 52, spilled_vgprs: 12, ..Program::default() }) },
    Preset { title: "Evergreen pixel shader", gpu: "cypress", build: |target| encode(target,
        &Program { stage: Stage::Pixel, gprs: 6, stack_size: 2, kill: true, ..Program::default() }) },
];
