//! Editing a descriptor through its text.

use super::KIND;
use super::block::Block;
use super::layout::words_of;
use crate::document::Document;

/// Takes over `assembled`, which `source` gave. When that is an edit of the document's own text, a
/// field that it leaves as printed keeps its bits, so those that no directive expresses survive, as
/// does what was known about the kernel. A new block inherits nothing.
pub fn adopt_text(document: &mut Document, mut assembled: Document, source: &str) {
    if is_edit_of(document, &assembled, source) {
        if document.gpu() == assembled.gpu() {
            keep_unchanged_bits(document, &mut assembled);
        }
        assembled.context = assembled.context.or(std::mem::take(&mut document.context));
    }
    *document = assembled;
}

/// An edit keeps most of the printed lines, and does not change both the name and the bits.
fn is_edit_of(document: &Document, assembled: &Document, source: &str) -> bool {
    if document.kind != &KIND {
        return false;
    }
    let block = Block::of(document);
    let slots = &block.table.slots;
    let kept = slots.iter().filter(|slot| source.contains(&slot.text)).count();
    let is_same_kernel = document.name == assembled.name || block.bytes() == assembled.bytes();
    is_same_kernel && (2 * kept > slots.len() || keeps_brief_form(document, source))
}

/// The page can leave the defaults out. An edit of that keeps most of its lines as they were.
fn keeps_brief_form(document: &Document, source: &str) -> bool {
    let whole = super::text(document).unwrap_or_default();
    let brief = super::brief::without_defaults(document.gpu(), &whole);
    let directives: Vec<&str> = brief.lines().filter(|line| line.starts_with(' ')).collect();
    let is_kept = |line: &&&str| source.lines().any(|typed| typed == **line);
    2 * directives.iter().filter(is_kept).count() > directives.len()
}

fn keep_unchanged_bits(old: &Document, assembled: &mut Document) {
    let printed = words_of(&Block::of(old).bytes());
    let mut merged = old.clone();
    for word in assembled.words() {
        let changed = printed[word.index] ^ word.value;
        for field in word.register.fields(old.gpu()).filter(|field| field.get(changed) != 0) {
            merged.set_bits(word.index, field, field.get(word.value));
        }
    }
    assembled.set_bytes(merged.bytes()).expect("both are descriptors");
}
