//! Limits on R600 programs.

/// Bytes of source, or of machine code written in hex.
pub const SOURCE_BYTES: usize = 16 << 20;
/// Statements in a program, read from source or from code.
pub const STATEMENTS: usize = 250_000;
/// Open IFs and loops. It also keeps the stack size within its 8-bit field.
pub const NESTING: usize = 128;
/// Errors that one run reports.
pub const ERRORS: usize = 20;
/// Lines of source that the page draws.
pub const PAGE_LINES: usize = 5_000;
