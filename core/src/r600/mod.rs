//! R600 to Cayman: source language, finalizer, machine code and register file.
//!
//! Source becomes a `program`, its statements form `clause`s, `finalize` lays out the control flow,
//! and the rows of `format` turn that into words. `listing` and `disassemble` go the other way.

mod alu;
mod assemble;
mod clause;
mod control;
mod disassemble;
pub mod explain;
mod finalize;
mod format;
mod listing;
mod nesting;
mod opcode;
mod program;
pub mod registers;
mod remarks;
mod rules;
mod section;
mod source;
mod stack;
mod transfer;

pub use assemble::{Assembly, assemble};
pub use disassemble::{Disassembly, Hints, disassemble};
pub(crate) use listing::Content;
pub use listing::{Clause, Listing, Row};
pub use program::STAGES;

pub use rules::require_terascale;
pub use section::{Section, split};
pub use source::marks;

/// Where R600 programs start when nothing names a GPU.
pub fn default_target() -> crate::target::Target {
    "cedar".parse().unwrap_or_default()
}

/// The key under which a link carries the source.
pub const LINK_KEY: &str = "r600";

/// The name of every instruction, on any processor.
pub fn opcodes() -> std::collections::BTreeSet<&'static str> {
    let alu = opcode::OPCODES.iter().map(|opcode| opcode.name);
    alu.chain(transfer::FORMS.iter().map(|form| form.name)).collect()
}

/// What sort of instruction one of [`opcodes`] is, and the processors that have it.
pub fn describe_opcode(name: &str) -> (&'static str, crate::target::Cap) {
    let Some(alu) = opcode::Opcode::named(name) else {
        let forms = transfer::FORMS.iter().filter(|form| form.name == name);
        let on = forms.fold(crate::target::cap::NONE, |on, form| on.or(form.on));
        return ("An R600 instruction that fetches or stores data.", on);
    };
    let sort = match (alu.encoding, alu.sources) {
        (opcode::Encoding::Lds, _) => "An R600 ALU instruction that works on LDS.",
        (_, 0) => "An R600 ALU instruction with no source.",
        (_, 1) => "An R600 ALU instruction with one source.",
        (_, 2) => "An R600 ALU instruction with two sources.",
        _ => "An R600 ALU instruction with three sources.",
    };
    (sort, alu.on)
}
