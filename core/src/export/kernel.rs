//! A descriptor as a whole assembly file, which llvm-mc and ld.lld turn into a loadable kernel.

use super::{body, metadata, name};
use crate::document::Document;
use crate::kinds::descriptor::block::Block;
use crate::kinds::descriptor::{self, print};
use crate::target::cap;

/// The oldest code object version that LLVM 22 writes.
const OLDEST_COV: u8 = 4;

/// `None` for any other kind.
pub fn source(document: &Document) -> Option<String> {
    let (names, code) = body::of(document);
    source_around(document, &names, &code)
}

/// A whole file for these instructions. `names` goes above the kernel.
pub fn source_around(document: &Document, names: &str, code: &str) -> Option<String> {
    let mut kernel = document.clone();
    kernel.cov = kernel.cov.max(OLDEST_COV);
    let block = descriptor::text(&kernel)?;
    let symbol = print::symbol(&kernel.name);
    let Document { target, cov, .. } = kernel;
    let [assemble, link] = commands(&kernel);
    let caution = match Block::of(&kernel).inexpressible(&kernel) {
        Some(note) => format!("; Caution: {}\n", note.message),
        None => String::new(),
    };
    let metadata = metadata::of(&kernel);
    Some(format!(
        "; Build it with:
;   {assemble}
;   {link}
{caution}
.amdgcn_target \"amdgcn-amd-amdhsa--{target}\"
.amdhsa_code_object_version {cov}

{names}
.text
.globl {symbol}
.p2align 8
.type {symbol},@function
{symbol}:
{code}.Lend:
.size {symbol}, .Lend - {symbol}

.rodata
.p2align 6
{block}
{metadata}"
    ))
}

/// What assembles the file, and what links it.
pub fn commands(kernel: &Document) -> [String; 2] {
    let file = name::file_stem(kernel);
    let gpu = kernel.gpu();
    let mut features = Vec::new();
    for (name, setting) in kernel.target.features() {
        features.extend(setting.map(|is_on| format!("{}{name}", if is_on { '+' } else { '-' })));
    }
    if gpu.has(cap::WAVE32) && gpu.has(cap::WAVE64) {
        features.push(format!("+wavefrontsize{}", kernel.wave_size()));
    }
    let mut assemble = format!("llvm-mc -triple=amdgcn-amd-amdhsa -mcpu={}", gpu.name);
    if !features.is_empty() {
        assemble += &format!(" -mattr={}", features.join(","));
    }
    [
        format!("{assemble} -filetype=obj {file}.s -o {file}.o"),
        format!("ld.lld -shared {file}.o -o {file}.hsaco"),
    ]
}
