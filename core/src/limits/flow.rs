//! Limits on following a kernel's code. Past one, the code is not checked, and a note says so.

/// Bytes of one kernel's code.
pub const CODE_BYTES: usize = 8 << 20;
/// Runs of instructions with no branch into or out of them.
pub const BLOCKS: usize = 1 << 17;
/// Passes over the code before an answer must have settled. Each level of loops takes one or two.
pub const SWEEPS: usize = 100;
/// Loads in flight that are remembered at one point.
pub const LOADS: usize = 256;
/// Findings of one sort in one kernel.
pub const FINDINGS: usize = 20;
/// Rows of one code object's line tables. With more, it is read as if it had none.
pub const ORIGINS: usize = 1 << 22;
/// Pairs of kernels whose code one comparison reads, the worst first.
pub const COMPARED_KERNELS: usize = 100;
/// Bytes of an input whose code a comparison reads without being asked.
pub const COMPARED_BYTES: u64 = 64 << 20;
