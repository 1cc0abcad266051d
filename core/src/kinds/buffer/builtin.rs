//! A buffer resource as the arguments of `__builtin_amdgcn_make_buffer_rsrc`.

use super::words::{BASE, RECORDS, WIDE, WORD1, WORD3};
use crate::bits::{Field, field};
use crate::document::Document;
use crate::target::Gpu;

/// The stride argument has 16 bits, so it also sets the two above the stride.
const STRIDE_IN_WORD1: Field = field("stride", 31, 16, "", "");
const STRIDE_IN_WORD3: Field = field("stride", 27, 12, "", "");
/// Where word 3 holds the stride, LLVM keeps only the flags' low four bits.
const FLAGS_IN_WORD3: Field = field("flags", 31, 28, "", "");

pub fn call(document: &Document) -> String {
    let word3 = document.value(&WORD3).unwrap_or(0);
    let (stride, flags) = if document.gpu().has(WIDE) {
        (STRIDE_IN_WORD3.get(word3), FLAGS_IN_WORD3.get(word3))
    } else {
        (STRIDE_IN_WORD1.get(document.value(&WORD1).unwrap_or(0)), word3)
    };
    let (base, records) = match document.joined(BASE).zip(document.joined(RECORDS)) {
        Some((base, records)) => (format!("(void *){base:#x}"), records.to_string()),
        None => ("pointer".to_owned(), "bytes".to_owned()),
    };
    format!("__builtin_amdgcn_make_buffer_rsrc({base}, {stride}, {records}, {flags:#010x})")
}

/// Words 1 and 3 as LLVM builds them, before the base and the count go in.
pub fn words(gpu: &Gpu, stride: u32, flags: u32) -> (u32, u32) {
    if gpu.has(WIDE) {
        (0, FLAGS_IN_WORD3.set(STRIDE_IN_WORD3.set(0, stride), flags))
    } else {
        (STRIDE_IN_WORD1.set(0, stride), flags)
    }
}
