//! Realistic kernels to start from.

use super::block::Block;
use super::directive;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Preset};
use crate::target::Target;

#[rustfmt::skip]
pub const PRESETS: &[Preset] = &[
    Preset { title: "Tiled stencil", gpu: "gfx942", build: |target| kernel(target, "stencil",
        &[("next_free_vgpr", 69), ("next_free_sgpr", 24), ("accum_offset", 72), ("kernarg_size", 32), ("group_segment_fixed_size", 4096), ("system_sgpr_workgroup_id_y", 1), ("system_vgpr_workitem_id", 1)]) },
    Preset { title: "Vector add", gpu: "gfx900", build: |target| kernel(target, "vector_add",
        &[("next_free_vgpr", 8), ("next_free_sgpr", 12), ("kernarg_size", 28), ("user_sgpr_private_segment_buffer", 1), ("user_sgpr_dispatch_ptr", 1), ("reserve_flat_scratch", 0)]) },
    Preset { title: "Matrix multiply with AGPRs", gpu: "gfx90a", build: |target| kernel(target, "gemm",
        &[("next_free_vgpr", 232), ("next_free_sgpr", 58), ("accum_offset", 104), ("kernarg_size", 96), ("group_segment_fixed_size", 32768), ("system_sgpr_workgroup_id_y", 1), ("system_sgpr_workgroup_id_z", 1)]) },
    Preset { title: "Preloaded arguments", gpu: "gfx950", build: |target| kernel(target, "scale",
        &[("next_free_vgpr", 12), ("next_free_sgpr", 18), ("accum_offset", 12), ("kernarg_size", 56), ("user_sgpr_kernarg_preload_length", 14)]) },
    Preset { title: "Wave32 reduction", gpu: "gfx1100", build: |target| kernel(target, "reduce",
        &[("next_free_vgpr", 37), ("next_free_sgpr", 20), ("wavefront_size32", 1), ("kernarg_size", 24), ("group_segment_fixed_size", 1024), ("inst_pref_size", 4)]) },
    Preset { title: "Path tracer that spills", gpu: "gfx1201", build: |target| kernel(target, "trace",
        &[("next_free_vgpr", 192), ("next_free_sgpr", 96), ("wavefront_size32", 1), ("kernarg_size", 304), ("private_segment_fixed_size", 384), ("enable_private_segment", 1), ("system_sgpr_workgroup_id_y", 1), ("system_vgpr_workitem_id", 1)]) },
];

/// From directives without their prefix, beside those that compilers nearly always write.
fn kernel(target: Target, name: &str, directives: &[(&str, u32)]) -> Result<Document, Diagnostic> {
    const USUAL: [(&str, u32); 2] =
        [("user_sgpr_kernarg_segment_ptr", 1), ("float_denorm_mode_32", 3)];
    target.require_descriptors()?;
    let mut block = Block::new(target);
    for &(directive, value) in USUAL.iter().chain(directives) {
        let index = block.table.specs.iter().position(|spec| spec.directive.name == directive);
        block.write(index.ok_or_else(|| directive::missing(target.gpu, directive))?, value);
    }
    block.check(&|_| false).map_err(|(error, _)| error)?;
    let mut document = block.document();
    document.name = name.into();
    Ok(document)
}
