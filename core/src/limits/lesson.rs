//! Limits on teaching links.

/// Steps in a lesson.
pub const STEPS: usize = 100;
/// Characters that the page shows of a title, note or hint.
pub const NOTE_CHARACTERS: usize = 4000;
/// Bytes of a goal.
pub const GOAL_BYTES: usize = 1000;
/// Spotlights, and panes, that the page takes from one step.
pub const STAGE_NAMES: usize = 64;
/// Instructions of the run that a goal is judged on.
pub const RUN_STEPS: u64 = 200_000;
/// Bytes of that run's buffers.
pub const RUN_BYTES: u64 = 1 << 20;
