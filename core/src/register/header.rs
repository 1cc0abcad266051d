//! The words of an `amd_kernel_code_t` that a kernel descriptor does not have.

use super::Register;
use super::kernel::{DYNAMIC_STACK, USER_SGPRS, WAVE32, user, word};
use crate::bits::{Field, field, flag};

pub use rows::*;

#[rustfmt::skip]
mod rows {
    use super::*;

    const fn whole(name: &'static str, label: &'static str, meaning: &'static str) -> Field {
        field(name, 31, 0, label, meaning)
    }

    pub static VERSION_MAJOR: Register = word("AMD_CODE_VERSION_MAJOR", "The header's major version", 32, &[&[
        whole("AMD_CODE_VERSION_MAJOR", "Major version", "Major version of this header."),
    ]]);
    pub static VERSION_MINOR: Register = word("AMD_CODE_VERSION_MINOR", "The header's minor version", 32, &[&[
        whole("AMD_CODE_VERSION_MINOR", "Minor version", "Minor version of this header."),
    ]]);
    pub static MACHINE: Register = word("AMD_MACHINE", "The GPU's generation", 32, &[&[
        field("AMD_MACHINE_KIND", 15, 0, "Machine kind", "1 means an AMD GPU."),
        field("AMD_MACHINE_VERSION_MAJOR", 31, 16, "Generation", "The GPU's generation: the 9 of gfx906."),
    ]]);
    pub static MACHINE_VERSION: Register = word("AMD_MACHINE_VERSION", "The GPU within its generation", 32, &[&[
        field("AMD_MACHINE_VERSION_MINOR", 15, 0, "Minor number", "The 0 of gfx906."),
        field("AMD_MACHINE_VERSION_STEPPING", 31, 16, "Stepping", "The 6 of gfx906. An odd gfx90x stepping means xnack is on."),
    ]]);
    pub static PREFETCH_OFFSET_LO: Register = word("PREFETCH_BYTE_OFFSET_LO", "Code to prefetch, low half", 32, &[&[
        whole("PREFETCH_OFFSET_LO", "Prefetch offset, low", "Bytes from this header to the code worth prefetching."),
    ]]);
    pub static PREFETCH_OFFSET_HI: Register = word("PREFETCH_BYTE_OFFSET_HI", "Code to prefetch, high half", 32, &[&[
        whole("PREFETCH_OFFSET_HI", "Prefetch offset, high", "The high half of that distance."),
    ]]);
    pub static PREFETCH_SIZE_LO: Register = word("PREFETCH_BYTE_SIZE_LO", "How much to prefetch, low half", 32, &[&[
        whole("PREFETCH_SIZE_LO", "Prefetch size, low", "Bytes of code worth prefetching."),
    ]]);
    pub static PREFETCH_SIZE_HI: Register = word("PREFETCH_BYTE_SIZE_HI", "How much to prefetch, high half", 32, &[&[
        whole("PREFETCH_SIZE_HI", "Prefetch size, high", "The high half of that size."),
    ]]);
    pub static MAX_SCRATCH_LO: Register = word("MAX_SCRATCH_BACKING_LO", "No longer used, low half", 32, &[&[
        whole("MAX_SCRATCH_LO", "Scratch backing, low", "Once the scratch for a full GPU; now reserved."),
    ]]);
    pub static MAX_SCRATCH_HI: Register = word("MAX_SCRATCH_BACKING_HI", "No longer used, high half", 32, &[&[
        whole("MAX_SCRATCH_HI", "Scratch backing, high", "The high half of that size."),
    ]]);
    pub static CODE_PROPERTIES: Register = word("AMD_CODE_PROPERTIES", "User SGPRs, wave size and how the code was built", 32, &[USER_SGPRS, &[
        user("ENABLE_SGPR_GRID_WORKGROUP_COUNT_X", 7, 1, "Workgroups in X", "An SGPR holds the grid's workgroups in X."),
        user("ENABLE_SGPR_GRID_WORKGROUP_COUNT_Y", 8, 1, "Workgroups in Y", "An SGPR holds the grid's workgroups in Y."),
        user("ENABLE_SGPR_GRID_WORKGROUP_COUNT_Z", 9, 1, "Workgroups in Z", "An SGPR holds the grid's workgroups in Z."),
        WAVE32,
        flag("ENABLE_ORDERED_APPEND_GDS", 16, "Ordered append", "The kernel uses ordered append in GDS."),
        field("PRIVATE_ELEMENT_SIZE", 18, 17, "Scratch element", "The unit in which the lanes' scratch is interleaved.")
            .values(&["2 bytes", "4 bytes", "8 bytes", "16 bytes"]),
        flag("IS_PTR64", 19, "64-bit pointers", "Global pointers have 64 bits."),
        DYNAMIC_STACK.at(20, 20).alias("IS_DYNAMIC_CALLSTACK"),
        flag("IS_DEBUG_ENABLED", 21, "Debug build", "The code was built for a debugger."),
        flag("IS_XNACK_ENABLED", 22, "XNACK", "The code can replay after a page fault."),
    ]]);
    pub static GDS_SEGMENT: Register = word("GDS_SEGMENT_BYTE_SIZE", "Global data share", 32, &[&[
        whole("GDS_SEGMENT_BYTE_SIZE", "GDS", "Bytes of GDS."),
    ]]);
    pub static KERNARG_SIZE_HI: Register = word("KERNARG_SIZE_HI", "Size of the arguments, high half", 32, &[&[
        whole("KERNARG_SIZE_HI", "Arguments, high", "The high half of the arguments' size."),
    ]]);
    pub static FBARRIER_COUNT: Register = word("WORKGROUP_FBARRIER_COUNT", "HSAIL barriers", 32, &[&[
        whole("WORKGROUP_FBARRIER_COUNT", "Fine-grained barriers", "HSAIL fine-grained barriers in use."),
    ]]);
    pub static REGISTER_COUNTS: Register = word("REGISTER_COUNTS", "The registers that the code uses", 32, &[&[
        field("WAVEFRONT_SGPR_COUNT", 15, 0, "SGPRs used", "SGPRs that the code uses, special ones included."),
        field("WORKITEM_VGPR_COUNT", 31, 16, "VGPRs used", "VGPRs that the code uses."),
    ]]);
    pub static RESERVED_VGPRS: Register = word("DEBUGGER_VGPRS", "VGPRs set aside for a debugger", 32, &[&[
        field("RESERVED_VGPR_FIRST", 15, 0, "First debugger VGPR", "The first VGPR set aside for a debugger."),
        field("RESERVED_VGPR_COUNT", 31, 16, "Debugger VGPRs", "VGPRs set aside for a debugger."),
    ]]);
    pub static RESERVED_SGPRS: Register = word("DEBUGGER_SGPRS", "SGPRs set aside for a debugger", 32, &[&[
        field("RESERVED_SGPR_FIRST", 15, 0, "First debugger SGPR", "The first SGPR set aside for a debugger."),
        field("RESERVED_SGPR_COUNT", 31, 16, "Debugger SGPRs", "SGPRs set aside for a debugger."),
    ]]);
    pub static DEBUG_SCRATCH: Register = word("DEBUGGER_SCRATCH", "Where a debugger finds scratch", 32, &[&[
        field("DEBUG_WAVEFRONT_PRIVATE_SEGMENT_OFFSET_SGPR", 15, 0, "Offset's SGPR", "Where a debugger finds the wave's scratch offset."),
        field("DEBUG_PRIVATE_SEGMENT_BUFFER_SGPR", 31, 16, "Buffer's SGPR", "Where a debugger finds the scratch buffer's resource."),
    ]]);
    pub static ALIGNMENTS: Register = word("ALIGNMENTS", "Alignments and wave size, as powers of two", 32, &[&[
        field("KERNARG_SEGMENT_ALIGNMENT", 7, 0, "Argument alignment", "The arguments' alignment, as a power of two."),
        field("GROUP_SEGMENT_ALIGNMENT", 15, 8, "LDS alignment", "The alignment of LDS, as a power of two."),
        field("PRIVATE_SEGMENT_ALIGNMENT", 23, 16, "Scratch alignment", "The alignment of scratch, as a power of two."),
        field("WAVEFRONT_SIZE", 31, 24, "Wave size", "Lanes in a wave, as a power of two."),
    ]]);
    pub static CALL_CONVENTION: Register = word("CALL_CONVENTION", "How it is called", 32, &[&[
        whole("CALL_CONVENTION", "Call convention", "All ones, or -1, for a kernel."),
    ]]);
    pub static LOADER_SYMBOL_LO: Register = word("RUNTIME_LOADER_SYMBOL_LO", "The loader's own, low half", 32, &[&[
        whole("LOADER_SYMBOL_LO", "Loader's symbol, low", "Filled in by the loader."),
    ]]);
    pub static LOADER_SYMBOL_HI: Register = word("RUNTIME_LOADER_SYMBOL_HI", "The loader's own, high half", 32, &[&[
        whole("LOADER_SYMBOL_HI", "Loader's symbol, high", "The high half of that address."),
    ]]);
}
