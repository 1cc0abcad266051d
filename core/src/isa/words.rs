//! The parts of the operands that have a syntax of their own, and are no kind.

/// Of `gpr_idx(…)`, from the lowest bit.
pub const INDEXED: [&str; 4] = ["SRC0", "SRC1", "SRC2", "DST"];

/// The parts of `s_delay_alu`: each name, first bit and largest value, and what its 0 is called.
/// The rows name the second instruction's values as the first's.
pub const DELAYS: [(&str, u32, u32, &str); 3] =
    [("instid0", 0, 15, "NO_DEP"), ("instskip", 4, 7, "SAME"), ("instid1", 7, 15, "NO_DEP")];

/// Of `s_version`: the values of its low byte, and then its flags.
pub const VERSIONS: [(u32, &str); 9] = [
    (0, "UC_VERSION_GFX7"),
    (1, "UC_VERSION_GFX8"),
    (2, "UC_VERSION_GFX9"),
    (4, "UC_VERSION_GFX10"),
    (6, "UC_VERSION_GFX11"),
    (9, "UC_VERSION_GFX12"),
    (0x2000, "UC_VERSION_W64_BIT"),
    (0x4000, "UC_VERSION_W32_BIT"),
    (0x8000, "UC_VERSION_MDP_BIT"),
];

/// By the value of OMOD.
pub const OUTPUT_SCALES: [&str; 4] = ["", "mul:2", "mul:4", "div:2"];

pub const CHANNELS: [&str; 4] = ["x", "y", "z", "w"];

/// The hint that is called BYPASS at system scope, and the scope from which an atomic can cascade.
pub const BYPASS: u32 = 3;
pub const CASCADE: u32 = 4;
pub const DEVICE_SCOPE: u32 = 2;
pub const SYSTEM_SCOPE: u32 = 3;
