//! Instructions that always run together.

use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub steps: Range<usize>,
    /// Where it falls through to, and where it branches to.
    pub next: [Option<u32>; 2],
    /// The block before it, on some path from the entry that has no loop.
    pub parent: Option<u32>,
    /// Its part of `Graph::sources`.
    pub(super) sources: Range<usize>,
}
