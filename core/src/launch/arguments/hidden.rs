//! The arguments that the runtime adds after a kernel's own.

use crate::document::Argument;
use crate::target::Gpu;
use crate::target::cap::{AMDGCN, Cap, GFX6, GFX8, NONE};
use Fill::*;

/// The room that they take, whichever of them a kernel uses.
pub const SIZE: u32 = 256;

/// Later GPUs keep the apertures in registers.
const NO_APERTURE_REGISTERS: Cap = GFX6.to(GFX8);

/// What the runtime writes there. Those with a number are along that axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    WholeGroups(usize),
    GroupSize(usize),
    Remainder(usize),
    Dimensions,
    DynamicLds,
    Zero,
    /// An address of the runtime's own.
    Runtime,
}

pub struct Hidden {
    pub kind: &'static str,
    offset: u32,
    size: u32,
    /// Where clang lists it when nothing is optimized away.
    on: Cap,
    pub fill: Fill,
    pub meaning: &'static str,
}

const fn row(
    kind: &'static str,
    offset: u32,
    size: u32,
    on: Cap,
    fill: Fill,
    meaning: &'static str,
) -> Hidden {
    Hidden { kind, offset, size, on, fill, meaning }
}

#[rustfmt::skip]
static ROWS: &[Hidden] = &[
    row("hidden_block_count_x", 0, 4, AMDGCN, WholeGroups(0), "Whole workgroups along X: gridDim.x."),
    row("hidden_block_count_y", 4, 4, AMDGCN, WholeGroups(1), "Whole workgroups along Y: gridDim.y."),
    row("hidden_block_count_z", 8, 4, AMDGCN, WholeGroups(2), "Whole workgroups along Z: gridDim.z."),
    row("hidden_group_size_x", 12, 2, AMDGCN, GroupSize(0), "A workgroup's size along X: blockDim.x."),
    row("hidden_group_size_y", 14, 2, AMDGCN, GroupSize(1), "A workgroup's size along Y: blockDim.y."),
    row("hidden_group_size_z", 16, 2, AMDGCN, GroupSize(2), "A workgroup's size along Z: blockDim.z."),
    row("hidden_remainder_x", 18, 2, AMDGCN, Remainder(0), "Work-items in a last, partial workgroup along X."),
    row("hidden_remainder_y", 20, 2, AMDGCN, Remainder(1), "Work-items in a last, partial workgroup along Y."),
    row("hidden_remainder_z", 22, 2, AMDGCN, Remainder(2), "Work-items in a last, partial workgroup along Z."),
    row("hidden_global_offset_x", 40, 8, AMDGCN, Zero, "OpenCL's offset of the grid along X. HIP writes 0."),
    row("hidden_global_offset_y", 48, 8, AMDGCN, Zero, "OpenCL's offset of the grid along Y. HIP writes 0."),
    row("hidden_global_offset_z", 56, 8, AMDGCN, Zero, "OpenCL's offset of the grid along Z. HIP writes 0."),
    row("hidden_grid_dims", 64, 2, AMDGCN, Dimensions, "How many axes the grid has."),
    row("hidden_hostcall_buffer", 80, 8, AMDGCN, Runtime, "The buffer through which printf and other calls reach the host."),
    row("hidden_multigrid_sync_arg", 88, 8, AMDGCN, Runtime, "Where the workgroups of a cooperative launch meet."),
    row("hidden_heap_v1", 96, 8, AMDGCN, Runtime, "The heap behind malloc on the GPU."),
    row("hidden_default_queue", 104, 8, AMDGCN, Runtime, "The queue for kernels that this kernel launches."),
    row("hidden_completion_action", 112, 8, AMDGCN, Runtime, "What ties such kernels to this one."),
    row("hidden_private_base", 192, 4, NO_APERTURE_REGISTERS, Runtime, "The high half of the flat addresses of scratch."),
    row("hidden_shared_base", 196, 4, NO_APERTURE_REGISTERS, Runtime, "The high half of the flat addresses of LDS."),
    row("hidden_queue_ptr", 200, 8, AMDGCN, Runtime, "The queue that launched the kernel."),
    row("hidden_printf_buffer", 72, 8, NONE, Runtime, "The buffer that OpenCL's printf writes to."),
    row("hidden_dynamic_lds_size", 120, 4, NONE, DynamicLds, "The bytes of LDS that the launch adds."),
];

pub fn is_hidden(argument: &Argument) -> bool {
    argument.kind.starts_with("hidden_")
}

pub fn find(argument: &Argument) -> Option<&'static Hidden> {
    ROWS.iter().find(|row| row.kind == argument.kind)
}

pub(super) fn arguments(gpu: &Gpu, base: u32) -> impl Iterator<Item = Argument> {
    ROWS.iter().filter(|row| gpu.has(row.on)).map(move |row| Argument {
        offset: base + row.offset,
        size: row.size,
        kind: row.kind.to_owned(),
        name: String::new(),
    })
}
