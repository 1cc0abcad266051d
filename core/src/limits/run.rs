//! Limits on a run.

/// Instructions, summed over all waves, unless the caller gives its own limit.
pub const STEPS: u64 = 100_000_000;
/// How many plain instructions those may take as long as, on average.
pub const EFFORT_FOR_A_STEP: u64 = 10;
/// Waves in the grid.
pub const WAVES: u64 = 1 << 20;
/// Bytes of all buffers together, and bytes of the code object's sections.
pub const MEMORY_BYTES: u64 = 1 << 30;
/// Bytes of the argument buffer.
pub const ARGUMENT_BYTES: u32 = 1 << 20;
/// Bytes of scratch for each work-item.
pub const SCRATCH_BYTES: u32 = 128 << 10;
/// Bytes of scratch that a kernel with a dynamic stack gets on top of its own.
pub const STACK_BYTES: u32 = 4096;
/// Warnings that one run keeps.
pub const FINDINGS: usize = 100;
/// Bytes of all buffers together in the page, which keeps copies to step back from.
pub const PAGE_BYTES: u64 = 4 << 20;
