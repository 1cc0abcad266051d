//! Realistic programs to start from.

use crate::document::Document;
use crate::kinds::config::{self, Program, Stage};
use crate::read::asm;
use crate::target::Target;

pub struct Preset {
    pub title: &'static str,
    gpu: &'static str,
    recipe: Recipe,
}

enum Recipe {
    /// A name, and directives without their prefix, between commas.
    Kernel(&'static str, &'static str),
    Stream(fn() -> Program),
}

const fn kernel(
    title: &'static str,
    gpu: &'static str,
    name: &'static str,
    directives: &'static str,
) -> Preset {
    Preset { title, gpu, recipe: Recipe::Kernel(name, directives) }
}

const fn stream(title: &'static str, gpu: &'static str, program: fn() -> Program) -> Preset {
    Preset { title, gpu, recipe: Recipe::Stream(program) }
}

#[rustfmt::skip]
pub static KERNELS: &[Preset] = &[
    kernel("Tiled stencil", "gfx942", "stencil", "next_free_vgpr 69, next_free_sgpr 24, accum_offset 72, kernarg_size 32, group_segment_fixed_size 4096, system_sgpr_workgroup_id_y 1, system_vgpr_workitem_id 1"),
    kernel("Vector add", "gfx900", "vector_add", "next_free_vgpr 8, next_free_sgpr 12, kernarg_size 28, user_sgpr_private_segment_buffer 1, user_sgpr_dispatch_ptr 1, reserve_flat_scratch 0"),
    kernel("Matrix multiply with AGPRs", "gfx90a", "gemm", "next_free_vgpr 232, next_free_sgpr 58, accum_offset 104, kernarg_size 96, group_segment_fixed_size 32768, system_sgpr_workgroup_id_y 1, system_sgpr_workgroup_id_z 1"),
    kernel("Preloaded arguments", "gfx950", "scale", "next_free_vgpr 12, next_free_sgpr 18, accum_offset 12, kernarg_size 56, user_sgpr_kernarg_preload_length 14"),
    kernel("Wave32 reduction", "gfx1100", "reduce", "next_free_vgpr 37, next_free_sgpr 20, wavefront_size32 1, kernarg_size 24, group_segment_fixed_size 1024, inst_pref_size 4"),
    kernel("Path tracer that spills", "gfx1201", "trace", "next_free_vgpr 192, next_free_sgpr 96, wavefront_size32 1, kernarg_size 304, private_segment_fixed_size 384, enable_private_segment 1, system_sgpr_workgroup_id_y 1, system_vgpr_workitem_id 1"),
];

#[rustfmt::skip]
pub static STREAMS: &[Preset] = &[
    stream("Compute shader", "gfx900", || Program { vgprs: 37, sgprs: 30, user_sgprs: 8, lds_bytes: 4096, workgroup_id_y: false, workgroup_id_z: false, workitem_id_dims: 1, ..Program::default() }),
    stream("Textured pixel shader", "gfx1030", || Program { stage: Stage::Pixel, vgprs: 24, sgprs: 18, wave_size: Some(64), ps_input_ena: 0x302, ps_input_addr: 0x302, ..Program::default() }),
    stream("Vertex shader that spills", "gfx803", || Program { stage: Stage::Vertex, vgprs: 128, sgprs: 48, scratch_bytes: 52, spilled_vgprs: 12, ..Program::default() }),
    stream("Evergreen pixel shader", "cypress", || Program { stage: Stage::Pixel, gprs: 6, stack_size: 2, kill: true, ..Program::default() }),
];

/// Where R600 programs start when nothing names a GPU.
pub fn r600_target() -> Target {
    "cedar".parse().unwrap_or_default()
}

impl Preset {
    /// A test builds every preset, so the empty stream that this falls back on is never seen.
    pub fn document(&self) -> Document {
        let target: Target = self.gpu.parse().unwrap_or_default();
        let built = match self.recipe {
            Recipe::Stream(program) => config::encode(target, &program()).ok(),
            Recipe::Kernel(name, directives) => {
                let usual = "user_sgpr_kernarg_segment_ptr 1, float_denorm_mode_32 3";
                let lines = format!(", {usual}, {directives}").replace(", ", "\n.amdhsa_");
                let source = format!(".amdhsa_kernel {name}{lines}\n.end_amdhsa_kernel");
                asm::assemble(&source, &asm::Options { target, ..asm::Options::default() })
                    .documents
                    .pop()
            }
        };
        built.unwrap_or_else(|| Document::from_pairs(target, Vec::new()))
    }
}
