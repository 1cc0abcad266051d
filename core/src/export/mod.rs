//! The forms in which a document can be copied or saved. Each reads back through `paste`.

mod body;
mod kernel;
mod metadata;
mod name;

pub use kernel::{commands as build_commands, source_around};
pub use name::{file_stem, identifier};

use crate::document::{Document, Notation};
use crate::kinds::config;

pub fn hex(document: &Document) -> String {
    match document.kind.notation {
        Notation::Pairs => config::text::hex_pairs(document),
        _ if document.is_kernel() => hex::encode(document.bytes()),
        _ => dword_rows(document, 8).join("\n"),
    }
}

/// Assembly that names its target. For a descriptor it is a whole kernel, ready to build.
pub fn assembly(document: &Document) -> String {
    let target = document.target;
    if let Some(source) = kernel::source(document) {
        return source;
    }
    if document.kind.notation == Notation::Pairs {
        let lines = config::text::long_lines(document);
        return format!("; {target}\n.section .AMDGPU.config\n{lines}");
    }
    let rows = dword_rows(document, 4).join("\n.long ");
    format!("; {} for {target}\n.long {rows}\n", document.kind.title)
}

pub fn c_array(document: &Document) -> String {
    let name = identifier(document);
    let (declaration, rows) = match document.kind.notation {
        Notation::Directives => (format!("uint8_t {name}_kd[64]"), byte_rows(document)),
        Notation::Pairs => (format!("uint32_t {name}[]"), dword_rows(document, 2)),
        Notation::Packets | Notation::Words => {
            (format!("uint32_t {name}[]"), dword_rows(document, 4))
        }
    };
    let body: String = rows.iter().map(|row| format!("    {row},\n")).collect();
    format!("/* {} */\nstatic const {declaration} = {{\n{body}}};\n", document.target)
}

fn byte_rows(document: &Document) -> Vec<String> {
    let bytes: Vec<String> = document.bytes().iter().map(|byte| format!("{byte:#04x}")).collect();
    bytes.chunks(8).map(|row| row.join(", ")).collect()
}

fn dword_rows(document: &Document, per_row: usize) -> Vec<String> {
    let dwords: Vec<String> =
        document.dwords().iter().map(|word| format!("{word:#010x}")).collect();
    dwords.chunks(per_row).map(|row| row.join(", ")).collect()
}
