//! The words of a kernel descriptor that are not hardware registers.

use super::Register;
use crate::bits::{Field, Unit, field, flag};
use crate::target::cap::{self, AMDGCN};

pub static REGISTERS: &[&Register] = &[
    &CODE_PROPERTIES,
    &KERNARG_PRELOAD,
    &GROUP_SEGMENT,
    &PRIVATE_SEGMENT,
    &KERNARG_SIZE,
    &ENTRY_OFFSET_LO,
    &ENTRY_OFFSET_HI,
];

pub const fn word(
    name: &'static str,
    title: &'static str,
    width: u8,
    fields: &'static [&'static [Field]],
) -> Register {
    Register { name, title, on: AMDGCN, width, addresses: &[], fields }
}

#[rustfmt::skip]
mod rows {
    use super::*;

    /// A switch that loads `sgprs` user SGPRs.
    pub const fn user(name: &'static str, bit: u8, sgprs: u32, label: &'static str, meaning: &'static str) -> Field {
        flag(name, bit, label, meaning).unit(Unit::Steps(sgprs, "SGPR"))
    }

    /// In the order that they are loaded, from s0 up.
    pub const USER_SGPRS: &[Field] = &[
        user("ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER", 0, 4, "Scratch buffer", "A buffer descriptor through which the wave reaches scratch memory.")
            .directive(50, "user_sgpr_private_segment_buffer", 0).directive_on(cap::MANUAL_SCRATCH),
        user("ENABLE_SGPR_DISPATCH_PTR", 1, 2, "Dispatch pointer", "The address of the dispatch packet, which holds the grid and workgroup sizes.")
            .directive(60, "user_sgpr_dispatch_ptr", 0),
        user("ENABLE_SGPR_QUEUE_PTR", 2, 2, "Queue pointer", "The address of the queue that launched the kernel.")
            .directive(70, "user_sgpr_queue_ptr", 0),
        user("ENABLE_SGPR_KERNARG_SEGMENT_PTR", 3, 2, "Kernarg pointer", "The address of the kernel's arguments.")
            .directive(80, "user_sgpr_kernarg_segment_ptr", 0),
        user("ENABLE_SGPR_DISPATCH_ID", 4, 2, "Dispatch id", "The 64-bit serial number of the dispatch in its queue.")
            .directive(90, "user_sgpr_dispatch_id", 0),
        user("ENABLE_SGPR_FLAT_SCRATCH_INIT", 5, 2, "Flat scratch init", "The values from which the kernel's first instructions set up flat access to scratch.")
            .directive(100, "user_sgpr_flat_scratch_init", 0).directive_on(cap::MANUAL_SCRATCH),
        user("ENABLE_SGPR_PRIVATE_SEGMENT_SIZE", 6, 1, "Scratch size", "The bytes of scratch that each work-item was given.")
            .directive(130, "user_sgpr_private_segment_size", 0),
    ];

    pub const WAVE32: Field = flag("ENABLE_WAVEFRONT_SIZE32", 10, "Wave32", "Waves have 32 lanes instead of 64. It must match how the code was assembled, and it doubles the VGPR granule.")
        .on(cap::WAVE32).directive(150, "wavefront_size32", 1);
    pub const DYNAMIC_STACK: Field = flag("USES_DYNAMIC_STACK", 11, "Dynamic stack", "The stack has no known bound (recursion, indirect calls), so the runtime adds scratch beyond the fixed size.")
        .directive(160, "uses_dynamic_stack", 0);

    pub static CODE_PROPERTIES: Register = word("KERNEL_CODE_PROPERTIES", "User SGPRs and wave size", 16, &[USER_SGPRS, &[WAVE32, DYNAMIC_STACK]]);

    pub static KERNARG_PRELOAD: Register = word("KERNARG_PRELOAD", "Arguments loaded into SGPRs", 16, &[&[
        field("KERNARG_PRELOAD_SPEC_LENGTH", 6, 0, "Preloaded dwords", "How many dwords of the arguments are copied into user SGPRs before the wave starts, which saves it a load.")
            .on(cap::KERNARG_PRELOAD).unit(Unit::Steps(4, "byte")).directive(110, "user_sgpr_kernarg_preload_length", 0),
        field("KERNARG_PRELOAD_SPEC_OFFSET", 15, 7, "Preload from dword", "The first dword of the arguments to preload.")
            .on(cap::KERNARG_PRELOAD).unit(Unit::Steps(4, "byte")).directive(120, "user_sgpr_kernarg_preload_offset", 0),
    ]]);

    const BYTES: Unit = Unit::Steps(1, "byte");

    pub static GROUP_SEGMENT: Register = word("GROUP_SEGMENT_FIXED_SIZE", "LDS for a workgroup", 32, &[&[
        field("GROUP_SEGMENT_FIXED_SIZE", 31, 0, "LDS", "Shared memory that each workgroup always needs. A dispatch may add more.")
            .unit(BYTES).directive(10, "group_segment_fixed_size", 0),
    ]]);

    pub static PRIVATE_SEGMENT: Register = word("PRIVATE_SEGMENT_FIXED_SIZE", "Scratch for a work-item", 32, &[&[
        field("PRIVATE_SEGMENT_FIXED_SIZE", 31, 0, "Scratch per lane", "Private memory that each work-item always needs, for its stack and spilled registers.")
            .unit(BYTES).directive(20, "private_segment_fixed_size", 0),
    ]]);

    pub static KERNARG_SIZE: Register = word("KERNARG_SIZE", "Size of the arguments", 32, &[&[
        field("KERNARG_SIZE", 31, 0, "Arguments", "The size of the kernel's arguments, hidden ones included. 0 means that it is not stated.")
            .unit(BYTES).directive(30, "kernarg_size", 0),
    ]]);

    pub static ENTRY_OFFSET_LO: Register = word("KERNEL_CODE_ENTRY_BYTE_OFFSET_LO", "Where the code starts, low half", 32, &[&[
        field("ENTRY_OFFSET_LO", 31, 0, "Entry offset, low", "The low half of the signed distance from the descriptor to the kernel's first instruction. The linker writes it."),
    ]]);

    pub static ENTRY_OFFSET_HI: Register = word("KERNEL_CODE_ENTRY_BYTE_OFFSET_HI", "Where the code starts, high half", 32, &[&[
        field("ENTRY_OFFSET_HI", 31, 0, "Entry offset, high", "The high half of that distance: all ones when the code lies before the descriptor."),
    ]]);
}

pub use rows::*;
