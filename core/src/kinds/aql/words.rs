//! The words of an AQL packet, as hsa.h lays them out.

use crate::bits::{field, flag};
use crate::register::kernel::word;
use crate::register::{Handle, Register};
use crate::target::cap::AMDGCN;

pub const TYPES: &[&str] = &[
    "VENDOR_SPECIFIC",
    "INVALID",
    "KERNEL_DISPATCH",
    "BARRIER_AND",
    "AGENT_DISPATCH",
    "BARRIER_OR",
];
const SCOPES: &[&str] = &["NONE", "AGENT", "SYSTEM"];

/// A word that is one number, and a handle on it.
macro_rules! number {
    ($word:ident, $handle:ident, $name:expr, $width:literal, $label:expr, $meaning:expr) => {
        pub static $word: Register = word(
            concat!("AQL_", $name),
            $label,
            $width,
            &[&[field($name, $width - 1, 0, $label, $meaning)]],
        );
        pub const $handle: Handle = Handle::new(&$word, $name, AMDGCN);
    };
}

/// The two words of a 64-bit number, and handles on them.
macro_rules! wide {
    ($words:ident, $handles:ident, $name:literal, $label:literal, $meaning:literal) => {
        pub static $words: [Register; 2] = [
    wide!(@half $name, "_LO", concat!($label, ", low"), $meaning),
    wide!(@half $name, "_HI", concat!($label, ", high"), $meaning),
        ];
        pub const $handles: &[Handle] = &[
            Handle::new(&$words[0], concat!($name, "_LO"), AMDGCN),
            Handle::new(&$words[1], concat!($name, "_HI"), AMDGCN),
        ];
    };
    (@half $name:literal, $half:literal, $label:expr, $meaning:literal) => {
        word(
            concat!("AQL_", $name, $half),
            $label,
            32,
            &[&[field(concat!($name, $half), 31, 0, $label, $meaning)]],
        )
    };
}

pub use rows::*;

#[rustfmt::skip]
mod rows {
    use super::*;

    pub static HEADER: Register = word("AQL_HEADER", "What the packet is, and what it waits for", 16, &[&[
        field("TYPE", 7, 0, "Packet type", "What the other bytes mean. The runtime stores it last, since the command processor waits while it reads INVALID.").values(TYPES),
        flag("BARRIER", 8, "Barrier", "The packet does not start until all before it in the queue have finished."),
        field("ACQUIRE", 10, 9, "Acquire scope", "Whose earlier writes the work must see: none, this GPU's, or the whole system's.").values(SCOPES),
        field("RELEASE", 12, 11, "Release scope", "Who must see the work's writes when it ends: none, this GPU, or the whole system.").values(SCOPES),
    ]]);
    pub const TYPE: Handle = Handle::new(&HEADER, "TYPE", AMDGCN);
    pub const BARRIER: Handle = Handle::new(&HEADER, "BARRIER", AMDGCN);
    pub const ACQUIRE: Handle = Handle::new(&HEADER, "ACQUIRE", AMDGCN);
    pub const RELEASE: Handle = Handle::new(&HEADER, "RELEASE", AMDGCN);

    pub static SETUP: Register = word("AQL_SETUP", "How many axes the grid has", 16, &[&[
        field("DIMENSIONS", 1, 0, "Dimensions", "How many of X, Y and Z are in use: 1, 2 or 3. HIP always says 3."),
    ]]);
    pub const DIMENSIONS: Handle = Handle::new(&SETUP, "DIMENSIONS", AMDGCN);

    number!(WORKGROUP_X_WORD, WORKGROUP_X, "WORKGROUP_SIZE_X", 16, "Workgroup size X", "Work-items in a workgroup along X: HIP's blockDim.x.");
    number!(WORKGROUP_Y_WORD, WORKGROUP_Y, "WORKGROUP_SIZE_Y", 16, "Workgroup size Y", "Work-items in a workgroup along Y: HIP's blockDim.y.");
    number!(WORKGROUP_Z_WORD, WORKGROUP_Z, "WORKGROUP_SIZE_Z", 16, "Workgroup size Z", "Work-items in a workgroup along Z: HIP's blockDim.z.");
    number!(GRID_X_WORD, GRID_X, "GRID_SIZE_X", 32, "Grid size X", "Work-items in the grid along X. HIP's gridDim counts workgroups instead.");
    number!(GRID_Y_WORD, GRID_Y, "GRID_SIZE_Y", 32, "Grid size Y", "Work-items in the grid along Y.");
    number!(GRID_Z_WORD, GRID_Z, "GRID_SIZE_Z", 32, "Grid size Z", "Work-items in the grid along Z.");
    number!(PRIVATE_WORD, PRIVATE_SEGMENT, "PRIVATE_SEGMENT_SIZE", 32, "Scratch per lane", "Bytes of scratch for each work-item.");
    number!(GROUP_WORD, GROUP_SEGMENT, "GROUP_SEGMENT_SIZE", 32, "LDS", "Bytes of LDS for each workgroup: the kernel's fixed size, and what the launch adds.");
    wide!(KERNEL_OBJECT_WORDS, KERNEL_OBJECT, "KERNEL_OBJECT", "Descriptor", "The address of the kernel's descriptor.");
    wide!(KERNARG_WORDS, KERNARG, "KERNARG_ADDRESS", "Arguments", "The address of the argument buffer.");
    wide!(SIGNAL_WORDS, SIGNAL, "COMPLETION_SIGNAL", "Completion signal", "The signal that is counted down when the packet is done, or 0 for none.");

    wide!(DEPENDENCY_0_WORDS, DEPENDENCY_0, "DEP_SIGNAL_0", "Signal 0", "A signal that the barrier waits to see at 0. A handle of 0 is an empty place.");
    wide!(DEPENDENCY_1_WORDS, DEPENDENCY_1, "DEP_SIGNAL_1", "Signal 1", "The second signal to wait for.");
    wide!(DEPENDENCY_2_WORDS, DEPENDENCY_2, "DEP_SIGNAL_2", "Signal 2", "The third signal to wait for.");
    wide!(DEPENDENCY_3_WORDS, DEPENDENCY_3, "DEP_SIGNAL_3", "Signal 3", "The fourth signal to wait for.");
    wide!(DEPENDENCY_4_WORDS, DEPENDENCY_4, "DEP_SIGNAL_4", "Signal 4", "The fifth signal to wait for.");

    number!(FUNCTION_WORD, FUNCTION, "FUNCTION", 16, "Function", "Which of its services the agent is asked for. The application gives the numbers their meaning.");
    wide!(RETURN_WORDS, RETURN_ADDRESS, "RETURN_ADDRESS", "Result", "Where the agent stores the function's result.");
    wide!(ARGUMENT_0_WORDS, ARGUMENT_0, "ARG_0", "Argument 0", "The function's first argument.");
    wide!(ARGUMENT_1_WORDS, ARGUMENT_1, "ARG_1", "Argument 1", "The function's second argument.");
    wide!(ARGUMENT_2_WORDS, ARGUMENT_2, "ARG_2", "Argument 2", "The function's third argument.");
    wide!(ARGUMENT_3_WORDS, ARGUMENT_3, "ARG_3", "Argument 3", "The function's fourth argument.");

    pub static OPAQUE_HALF: Register = word("AQL_DATA_16", "Not defined for this type", 16, &[&[
        field("DATA", 15, 0, "Data", "HSA gives these bits no meaning in a packet of this type."),
    ]]);
    pub static OPAQUE: Register = word("AQL_DATA", "Not defined for this type", 32, &[&[
        field("DATA", 31, 0, "Data", "HSA gives these bits no meaning in a packet of this type."),
    ]]);
}
