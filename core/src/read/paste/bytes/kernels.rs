//! Bytes as kernel descriptors, or as code object v2's headers.

use super::{Bytes, Evidence, Meaning, Meanings};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::{descriptor, kernel_code};
use crate::limits::text::{self as limits, KERNELS};
use crate::read::paste::input::Input;
use crate::read::paste::target;
use crate::target::{Target, cap};
use crate::text;

type Raw = [u8; descriptor::SIZE];

/// Nearly all of the 28 reserved bytes are 0, and the RSRC words are not.
fn is_descriptor(bytes: &Raw) -> bool {
    const MOST_STRAY_BYTES: usize = 4;
    let reserved = [12..16, 24..44, 60..64].into_iter().flatten();
    let stray = reserved.filter(|&at| bytes[at] != 0).count();
    let is_text = bytes[..8].iter().all(u8::is_ascii_graphic);
    stray <= MOST_STRAY_BYTES && bytes[48..56] != [0; 8] && !is_text
}

pub fn descriptors(bytes: &Bytes, input: &Input) -> Meanings {
    let (chunks, []) = bytes.data.as_chunks() else { return Ok(Vec::new()) };
    let count = chunks.iter().filter(|chunk| is_descriptor(chunk)).count();
    if 2 * count <= chunks.len() || !input.target.gpu.has(cap::AMDGCN) {
        return Ok(Vec::new());
    }
    if count > KERNELS {
        return Err(limits::exceeded("kernels in one text", KERNELS));
    }
    let indexes = (0..chunks.len()).filter(|&index| is_descriptor(&chunks[index]));
    let documents = indexes.map(|index| nth_descriptor(chunks, index, input.target)).collect();
    let what = text::count(count as u32, descriptor::KIND.title);
    let mut meaning = Meaning::new(input, Evidence::Structure, what, documents)?;
    if let Some(first) = chunks.iter().position(|chunk| !is_descriptor(chunk)) {
        let message = format!(
            "{} of 64 bytes, the first at offset {:#x}, did not look like a descriptor",
            text::count((chunks.len() - count) as u32, "block"),
            first * descriptor::SIZE
        );
        let note =
            Diagnostic::note("not-used", message).help("`wavebits kd decode` takes them all");
        meaning.reading.remarks.push(note);
    }
    Ok(vec![meaning])
}

pub fn headers(bytes: &Bytes, input: &Input) -> Meanings {
    let (chunks @ [first, ..], []) = bytes.data.as_chunks::<{ kernel_code::SIZE }>() else {
        return Ok(Vec::new());
    };
    // Version 1.0 to 1.2, for an AMD GPU.
    let is_header =
        |chunk: &[u8; kernel_code::SIZE]| matches!(chunk, [1, 0, 0, 0, 0..=2, 0, 0, 0, 1, 0, ..]);
    if !chunks.iter().all(is_header) {
        return Ok(Vec::new());
    }
    let named = target::with_version(&kernel_code::machine_version(*first).map(|part| part as u32));
    let target = named.filter(|_| input.target_is_assumed).unwrap_or(input.target);
    if !target.gpu.has(cap::AMDGCN) {
        return Ok(Vec::new());
    }
    if chunks.len() > KERNELS {
        return Err(limits::exceeded("kernels in one text", KERNELS));
    }
    let mut documents: Vec<Document> =
        chunks.iter().map(|chunk| kernel_code::document(target, *chunk)).collect();
    number(&mut documents);
    let what = text::count(chunks.len() as u32, kernel_code::KIND.title);
    Ok(vec![Meaning::new(input, Evidence::Structure, what, documents)?])
}

/// Bytes hold no names, so several kernels are numbered.
pub fn number(documents: &mut [Document]) {
    if documents.len() > 1 && documents[0].is_kernel() {
        for (index, document) in documents.iter_mut().enumerate() {
            document.name = format!("{}{index}", document.name).into();
        }
    }
}

fn nth_descriptor(all: &[Raw], index: usize, target: Target) -> Document {
    let mut document = descriptor::document(target, all[index]);
    if all.len() > 1 {
        document.name = format!("{}{index}", document.name).into();
    }
    document
}
