//! The forms in which a document can be copied or saved. Each reads back through `paste`.

mod body;
mod kernel;
mod metadata;

pub use kernel::commands as build_commands;

use crate::document::Document;
use crate::kinds::{config, descriptor};

/// A name for files and C identifiers.
pub fn identifier(document: &Document) -> String {
    let name = if document.is_kernel() { &document.name } else { document.kind.key };
    let safe = name.chars().take(64).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' });
    let start = if name.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
    start.chars().chain(safe).collect()
}

pub fn hex(document: &Document) -> String {
    if document.kind == &config::KIND {
        config::text::hex_pairs(document)
    } else if document.is_kernel() {
        hex::encode(document.bytes())
    } else {
        dword_rows(document, 8).join("\n")
    }
}

/// Assembly that names its target. For a descriptor it is a whole kernel, ready to build.
pub fn assembly(document: &Document) -> String {
    let target = document.target;
    if let Some(source) = kernel::source(document) {
        return source;
    }
    if document.kind == &config::KIND {
        let lines = config::text::long_lines(document);
        return format!("; {target}\n.section .AMDGPU.config\n{lines}");
    }
    let rows = dword_rows(document, 4).join("\n.long ");
    format!("; {} for {target}\n.long {rows}\n", document.kind.title)
}

pub fn c_array(document: &Document) -> String {
    let name = identifier(document);
    let (declaration, rows) = if document.kind == &descriptor::KIND {
        (format!("uint8_t {name}_kd[64]"), byte_rows(document))
    } else {
        let per_row = if document.kind == &config::KIND { 2 } else { 4 };
        (format!("uint32_t {name}[]"), dword_rows(document, per_row))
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
