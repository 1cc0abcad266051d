//! What exported things are called.

use crate::document::Document;

/// A name for files and C identifiers.
pub fn identifier(document: &Document) -> String {
    let name = if document.is_kernel() { &document.name } else { document.kind.key };
    let safe = name.chars().take(64).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' });
    let start = if name.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
    start.chars().chain(safe).collect()
}

/// The name that a download gets, without its extension.
pub fn file_stem(document: &Document) -> String {
    format!("{}-{}", identifier(document), document.gpu().name)
}
