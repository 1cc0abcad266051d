//! Limits on assembly, pastes and links.

use crate::diagnostic::Diagnostic;

/// Bytes of assembly or pasted text: room for [`KERNELS`] blocks as a compiler prints them.
pub const INPUT_BYTES: usize = 192 << 20;
/// Bytes of a link.
pub const LINK_BYTES: usize = 1 << 20;
/// Bytes of pasted text other than assembly, and of the data that a dump stands for.
pub const DUMP_BYTES: usize = 16 << 20;
/// Separate dumps or arrays in one text.
pub const NUMBER_RUNS: usize = 1000;
/// Pairs in a config stream.
pub const PAIRS: usize = 4096;
/// Words in a PM4 stream.
pub const PM4_WORDS: usize = 4 << 20;
/// Bytes of a kernel's signature.
pub const SIGNATURE_BYTES: usize = 256 << 10;
/// Different operands or named resources in one text, waves shown of a dump, and programs linted in a stream.
pub const OPERANDS: usize = 4096;
/// Waves in one dump.
pub const DUMPED_WAVES: usize = 100_000;
/// Different faults that are shown of a log. The others are counted.
pub const FAULTS: usize = 64;
/// Descriptors in one text.
pub const KERNELS: usize = 100_000;
/// Statements outside kernel blocks, with those that macros and repeats make.
pub const STATEMENTS: usize = 8_000_000;
/// Bytes of metadata in assembly, in all.
pub const METADATA_BYTES: usize = 128 << 20;
/// Parentheses and operators around a value.
pub const EXPRESSION_DEPTH: usize = 200;
/// Steps taken to work out values that waited for a later symbol.
pub const EVALUATION_STEPS: usize = 20_000_000;
/// Terms of expressions that wait for a later symbol.
pub const PENDING_TERMS: usize = 2_000_000;
/// Distinct symbols.
pub const SYMBOLS: usize = 1_000_000;
/// Macros that are defined at once.
pub const MACROS: usize = 100_000;
/// Parameters of one macro.
pub const MACRO_PARAMETERS: usize = 256;
/// Distinct files that `.include` names.
pub const INCLUDED_FILES: usize = 10_000;
/// Bytes of included text, each time that it is included.
pub const INCLUDED_BYTES: usize = 192 << 20;
/// Macros, repeats and included files inside one another.
pub const MACRO_DEPTH: usize = 100;
/// Bytes that macros and repeats expand to, in all.
pub const EXPANDED_BYTES: usize = 64 << 20;

/// Bytes of code and data that one text assembles to.
pub const ASSEMBLED_BYTES: usize = 64 << 20;
/// Errors in instructions that are listed.
pub const CODE_ERRORS: usize = 100;

/// The refusal for input past a limit. Bytes are given in MiB where that is exact.
pub fn exceeded(what: &str, limit: usize) -> Diagnostic {
    const MIB: usize = 1 << 20;
    let amount = match what.strip_prefix("bytes") {
        Some(rest) if limit.is_multiple_of(MIB) => format!("{} MiB{rest}", limit / MIB),
        _ => format!("{limit} {what}"),
    };
    Diagnostic::error("limit-exceeded", format!("too large: the limit is {amount}"))
}
