//! `amd_kernel_code_t`, the 256-byte header that precedes a kernel's code in code object v2.

use super::source::number_at;

/// One field: LLVM's name for it, its first byte, its lowest bit from there, and its width.
struct Row {
    name: &'static str,
    byte: usize,
    bit: u32,
    width: u32,
    meaning: &'static str,
}

const fn row(name: &'static str, byte: usize, bit: u32, width: u32, meaning: &'static str) -> Row {
    Row { name, byte, bit, width, meaning }
}

const RSRC1: usize = 48;
const RSRC2: usize = 52;
const PROPERTIES: usize = 56;

#[rustfmt::skip]
const FIELDS: &[Row] = &[
    row("amd_code_version_major", 0, 0, 32, "Major version of this header."),
    row("amd_code_version_minor", 4, 0, 32, "Minor version of this header."),
    row("amd_machine_kind", 8, 0, 16, "1 means an AMD GPU."),
    row("amd_machine_version_major", 10, 0, 16, "The GPU's generation: the 9 of gfx906."),
    row("amd_machine_version_minor", 12, 0, 16, "The 0 of gfx906."),
    row("amd_machine_version_stepping", 14, 0, 16, "The 6 of gfx906. An odd gfx90x stepping means xnack is on."),
    row("kernel_code_entry_byte_offset", 16, 0, 64, "Bytes from this header to the first instruction."),
    row("kernel_code_prefetch_byte_offset", 24, 0, 64, "Bytes from this header to the code worth prefetching."),
    row("kernel_code_prefetch_byte_size", 32, 0, 64, "Bytes of code worth prefetching."),
    row("max_scratch_backing_memory_byte_size", 40, 0, 64, "Once the scratch for a full GPU; now reserved."),
    row("granulated_workitem_vgpr_count", RSRC1, 0, 6, "VGPRs, in granules, less one."),
    row("granulated_wavefront_sgpr_count", RSRC1, 6, 4, "SGPRs, in granules, less one."),
    row("priority", RSRC1, 10, 2, "The wave's starting priority."),
    row("float_mode", RSRC1, 12, 8, "Rounding in the low four bits, denormals in the high four."),
    row("priv", RSRC1, 20, 1, "Start in the trap handler's privileged mode."),
    row("enable_dx10_clamp", RSRC1, 21, 1, "Clamping turns NaN into zero."),
    row("debug_mode", RSRC1, 22, 1, "Start in single-step mode."),
    row("enable_ieee_mode", RSRC1, 23, 1, "Signalling NaNs follow IEEE 754."),
    row("enable_wgp_mode", RSRC1, 29, 1, "A workgroup may span both halves of a workgroup processor (gfx10)."),
    row("enable_mem_ordered", RSRC1, 30, 1, "Loads and samples return in order (gfx10)."),
    row("enable_fwd_progress", RSRC1, 31, 1, "Every wave is sure to get its turn (gfx10)."),
    row("enable_sgpr_private_segment_wave_byte_offset", RSRC2, 0, 1, "Scratch is on, and an SGPR holds the wave's offset in it."),
    row("user_sgpr_count", RSRC2, 1, 5, "SGPRs that the dispatch fills."),
    row("enable_trap_handler", RSRC2, 6, 1, "A trap handler is installed."),
    row("enable_sgpr_workgroup_id_x", RSRC2, 7, 1, "An SGPR holds the workgroup's X."),
    row("enable_sgpr_workgroup_id_y", RSRC2, 8, 1, "An SGPR holds the workgroup's Y."),
    row("enable_sgpr_workgroup_id_z", RSRC2, 9, 1, "An SGPR holds the workgroup's Z."),
    row("enable_sgpr_workgroup_info", RSRC2, 10, 1, "An SGPR holds the workgroup's size in waves."),
    row("enable_vgpr_workitem_id", RSRC2, 11, 2, "Work-item ids in VGPRs: 0 is X, 1 adds Y, 2 adds Z."),
    row("enable_exception_msb", RSRC2, 13, 2, "Trap on a watched address or a memory violation."),
    row("granulated_lds_size", RSRC2, 15, 9, "LDS, in granules. The dispatch fills it in."),
    row("enable_exception", RSRC2, 24, 7, "Arithmetic exceptions that trap, one to a bit."),
    row("enable_sgpr_private_segment_buffer", PROPERTIES, 0, 1, "Four SGPRs hold the scratch buffer's resource."),
    row("enable_sgpr_dispatch_ptr", PROPERTIES, 1, 1, "Two SGPRs point at the dispatch packet."),
    row("enable_sgpr_queue_ptr", PROPERTIES, 2, 1, "Two SGPRs point at the queue."),
    row("enable_sgpr_kernarg_segment_ptr", PROPERTIES, 3, 1, "Two SGPRs point at the arguments."),
    row("enable_sgpr_dispatch_id", PROPERTIES, 4, 1, "Two SGPRs hold the dispatch's number."),
    row("enable_sgpr_flat_scratch_init", PROPERTIES, 5, 1, "Two SGPRs hold what sets up flat scratch."),
    row("enable_sgpr_private_segment_size", PROPERTIES, 6, 1, "An SGPR holds a work-item's scratch size."),
    row("enable_sgpr_grid_workgroup_count_x", PROPERTIES, 7, 1, "An SGPR holds the grid's workgroups in X."),
    row("enable_sgpr_grid_workgroup_count_y", PROPERTIES, 8, 1, "An SGPR holds the grid's workgroups in Y."),
    row("enable_sgpr_grid_workgroup_count_z", PROPERTIES, 9, 1, "An SGPR holds the grid's workgroups in Z."),
    row("enable_wavefront_size32", PROPERTIES, 10, 1, "Waves have 32 lanes (gfx10)."),
    row("enable_ordered_append_gds", PROPERTIES, 16, 1, "The kernel uses ordered append in GDS."),
    row("private_element_size", PROPERTIES, 17, 2, "Scratch is interleaved in units of 2, 4, 8 or 16 bytes."),
    row("is_ptr64", PROPERTIES, 19, 1, "Global pointers have 64 bits."),
    row("is_dynamic_callstack", PROPERTIES, 20, 1, "The stack's size is not known in advance."),
    row("is_debug_enabled", PROPERTIES, 21, 1, "The code was built for a debugger."),
    row("is_xnack_enabled", PROPERTIES, 22, 1, "The code can replay after a page fault."),
    row("workitem_private_segment_byte_size", 60, 0, 32, "Bytes of scratch for each work-item."),
    row("workgroup_group_segment_byte_size", 64, 0, 32, "Bytes of LDS for each workgroup."),
    row("gds_segment_byte_size", 68, 0, 32, "Bytes of GDS."),
    row("kernarg_segment_byte_size", 72, 0, 64, "Bytes of arguments."),
    row("workgroup_fbarrier_count", 80, 0, 32, "HSAIL fine-grained barriers in use."),
    row("wavefront_sgpr_count", 84, 0, 16, "SGPRs that the code uses, special ones included."),
    row("workitem_vgpr_count", 86, 0, 16, "VGPRs that the code uses."),
    row("reserved_vgpr_first", 88, 0, 16, "The first VGPR set aside for a debugger."),
    row("reserved_vgpr_count", 90, 0, 16, "VGPRs set aside for a debugger."),
    row("reserved_sgpr_first", 92, 0, 16, "The first SGPR set aside for a debugger."),
    row("reserved_sgpr_count", 94, 0, 16, "SGPRs set aside for a debugger."),
    row("debug_wavefront_private_segment_offset_sgpr", 96, 0, 16, "Where a debugger finds the wave's scratch offset."),
    row("debug_private_segment_buffer_sgpr", 98, 0, 16, "Where a debugger finds the scratch buffer's resource."),
    row("kernarg_segment_alignment", 100, 0, 8, "The arguments' alignment, as a power of two."),
    row("group_segment_alignment", 101, 0, 8, "The alignment of LDS, as a power of two."),
    row("private_segment_alignment", 102, 0, 8, "The alignment of scratch, as a power of two."),
    row("wavefront_size", 103, 0, 8, "Lanes in a wave, as a power of two."),
    row("call_convention", 104, 0, 32, "-1 for a kernel."),
    row("runtime_loader_kernel_symbol", 120, 0, 64, "Filled in by the loader."),
];

const SIGNED: [&str; 3] =
    ["kernel_code_entry_byte_offset", "kernel_code_prefetch_byte_offset", "call_convention"];

/// A field of [`KernelCode`], named as in LLVM's `.amd_kernel_code_t` block.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct HeaderField {
    pub name: &'static str,
    pub value: i128,
    pub meaning: &'static str,
}

/// The bytes of an `amd_kernel_code_t`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KernelCode(pub [u8; Self::SIZE]);

impl KernelCode {
    pub const SIZE: usize = 256;

    pub fn fields(&self) -> impl Iterator<Item = HeaderField> + '_ {
        FIELDS.iter().map(|row| {
            let top_aligned = number_at(&self.0, row.byte, 8) << (64 - row.bit - row.width);
            let value = if SIGNED.contains(&row.name) {
                (top_aligned as i64 >> (64 - row.width)).into()
            } else {
                (top_aligned >> (64 - row.width)).into()
            };
            HeaderField { name: row.name, value, meaning: row.meaning }
        })
    }

    /// The major, minor and stepping of the GPU.
    pub(super) fn machine_version(&self) -> [u64; 3] {
        [10, 12, 14].map(|byte| number_at(&self.0, byte, 2))
    }

    /// The SGPRs and VGPRs that the code uses.
    pub(super) fn register_counts(&self) -> [u32; 2] {
        [84, 86].map(|byte| number_at(&self.0, byte, 2) as u32)
    }

    /// The kernel descriptor that launches the kernel in the same way.
    pub fn descriptor(&self) -> [u8; 64] {
        let mut descriptor = [0; 64];
        // LDS, scratch, kernarg size, entry offset, and the two RSRC words.
        for (to, from, size) in [(0, 64, 4), (4, 60, 4), (8, 72, 4), (16, 16, 8), (48, RSRC1, 8)] {
            descriptor[to..to + size].copy_from_slice(&self.0[from..from + size]);
        }
        // The user SGPR switches and the wave size keep their places; the dynamic stack moves.
        let properties = number_at(&self.0, PROPERTIES, 4);
        let properties = properties & 0x47f | (properties >> 20 & 1) << 11;
        descriptor[56..58].copy_from_slice(&(properties as u16).to_le_bytes());
        descriptor
    }
}
