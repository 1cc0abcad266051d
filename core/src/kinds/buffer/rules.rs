//! Faults in a buffer resource. None of them raises an error on the GPU: loads just give 0.

use super::format::set_plain_format;
use super::known::Known;
use super::shape::{self, Check, RAW, Shape, is_word3_alone};
use super::words::*;
use crate::document::{Document, Hit, Rule};
use crate::kinds::resource::{NULL_RESOURCE, is_null};
use crate::register::rows::TO_GFX8;
use crate::target::{self, Target, cap};

pub const RULES: &[Rule] = &[
    Rule::warning("word3-from-another-gpu", from_another_gpu).fix(|document| {
        if let Some((index, word)) = document.index_of(&WORD3).zip(right_word(document)) {
            document.set_word(index, word);
        }
    }),
    Rule::warning("not-a-buffer", not_a_buffer).fix(|document| document.put(TYPE, 0)),
    Rule::warning("unbound-buffer", unbound).fix(set_plain_format),
    Rule::warning("always-out-of-range", always_out_of_range).fix(|document| {
        document.put(OOB_SELECT, if document.gpu().has(WIDE) { 0 } else { RAW });
    }),
    Rule::warning("resource-level", resource_level).fix(|document| document.put(RESOURCE_LEVEL, 1)),
    Rule::warning("format-extends-stride", format_extends_stride)
        .fix(|document| document.put(DATA_FORMAT, 0)),
    Rule::warning("unmasked-pointer", unmasked_pointer).fix(|document| {
        document.set_word(1, document.dwords()[1] & 0xffff);
    }),
    Rule::warning("bad-swizzle", bad_swizzle),
    NULL_RESOURCE,
    Rule::note("empty-buffer", |document| {
        let is_empty = document.joined(RECORDS) == Some(0) && !is_word3_alone(document);
        let message = "there are no records, so every checked access is out of range";
        (is_empty && !is_null(document)).then(|| Hit::at(document, RECORDS[1], message))
    }),
];

/// Word 3 does harm here, whatever project it came from.
pub fn is_unsound(document: &Document) -> bool {
    let gpu = document.gpu();
    let word = document.value(&WORD3).unwrap_or(0);
    let checks = [not_a_buffer, unbound, resource_level, format_extends_stride];
    // RDNA's flags land on the bits that choose translation and memory type there.
    let sets_memory_type = gpu.has(TO_GFX8) && word >> 24 != 0;
    gpu.has(WIDE)
        || sets_memory_type
        || word & WORD3.reserved_mask(gpu) != 0
        || fails_when_raw(document)
        || checks.iter().any(|check| check(document).is_some())
}

/// A well-known word 3 that was written for other GPUs, and fails on this one.
fn foreign(document: &Document) -> Option<&'static Known> {
    let known = Known::of(document)?;
    let is_away = !document.gpu().has(known.home) && !document.gpu().has(FLAGS_UNPUBLISHED);
    (is_away && is_unsound(document)).then_some(known)
}

/// The word that does here what a foreign one does at home.
pub fn right_word(document: &Document) -> Option<u32> {
    let known = foreign(document)?;
    let known = if known.home == cap::NONE { Known::find(0x0002_0000)? } else { known };
    // A stride in word 1 decides which range check was meant.
    let mut words = if document.gpu().has(CLASSIC) { document.dwords() } else { vec![0] };
    *words.last_mut()? = known.word;
    let at_home =
        Document::from_dwords(document.kind, Target::new(known.home_gpu()?), &words).ok()?;
    let (moved, _) = at_home.retargeted(document.target).ok()?;
    moved.value(&WORD3)
}

fn from_another_gpu(document: &Document) -> Option<Hit> {
    let known = foreign(document)?;
    let home = match known.home {
        cap::NONE => "no GPU".to_owned(),
        home => target::describe(home),
    };
    let message = format!(
        "{:#010x} is the word 3 that {} has for {home}; it does something else on {}",
        known.word,
        known.writer,
        document.gpu().name
    );
    Some(Hit::new(message).help(format!("use {:#010x} here", right_word(document)?)))
}

fn not_a_buffer(document: &Document) -> Option<Hit> {
    let kind = document.bits(TYPE).filter(|&kind| kind != 0)?;
    let message = format!("TYPE is {kind}, so buffer instructions do nothing; is this an image?");
    Some(Hit::at(document, TYPE, message).help("set TYPE to 0"))
}

fn unbound(document: &Document) -> Option<Hit> {
    let field = if document.bits(DATA_FORMAT).is_some() { DATA_FORMAT } else { UNIFIED_FORMAT };
    let message = "format 0 means unbound, so loads give 0 and stores are dropped";
    (shape::is_unbound(document) && !is_null(document))
        .then(|| Hit::at(document, field, message).help("use any other format, such as 32_FLOAT"))
}

/// The offset is checked against a stride of 0, or would be in a raw buffer.
pub fn fails_when_raw(document: &Document) -> bool {
    Shape::of(document).is_some_and(|shape| {
        let checks_stride =
            matches!(shape.check, Check::IndexAndStride | Check::Distance { and_stride: true });
        checks_stride && shape.stride == 0
    })
}

fn always_out_of_range(document: &Document) -> Option<Hit> {
    let knows_stride = document.joined(STRIDE).is_some();
    let message = "offsets are checked against a stride of 0, so every access is out of range: \
        loads give 0 and stores are dropped";
    (knows_stride && fails_when_raw(document) && !is_null(document))
        .then(|| Hit::at(document, OOB_SELECT, message).help("use the range check for raw buffers"))
}

fn resource_level(document: &Document) -> Option<Hit> {
    let message = "RESOURCE_LEVEL must be 1 on GFX10";
    (document.bits(RESOURCE_LEVEL) == Some(0) && !is_null(document))
        .then(|| Hit::at(document, RESOURCE_LEVEL, message).help("set it"))
}

fn format_extends_stride(document: &Document) -> Option<Hit> {
    let added = Some(shape::stride_extension(document)).filter(|&added| added > 0)?;
    let message = format!(
        "with ADD_TID_ENABLE, DATA_FORMAT is the top of the stride here, and adds {added} bytes to it"
    );
    Some(Hit::at(document, DATA_FORMAT, message).help("set it to 0, unless that stride is meant"))
}

fn unmasked_pointer(document: &Document) -> Option<Hit> {
    let top = document.value(&WORD1).filter(|_| document.gpu().has(CLASSIC))? >> 16;
    let message = "the top half of word 1 is all ones, as a pointer's is, which makes a swizzled \
        buffer with a stride of 16383";
    (top == 0xffff)
        .then(|| Hit::at(document, STRIDE[0], message).help("keep the address's low 48 bits"))
}

fn bad_swizzle(document: &Document) -> Option<Hit> {
    let shape = Shape::of(document).filter(|_| unmasked_pointer(document).is_none())?;
    let element = shape.swizzle?.element;
    if document.joined(SWIZZLE_ENABLE) == Some(2) {
        return Some(Hit::at(document, SWIZZLE_ENABLE[0], "SWIZZLE_ENABLE 2 is reserved"));
    }
    let stride = shape.stride;
    let message =
        format!("a swizzled stride of {stride} is no multiple of its {element}-byte elements");
    (!stride.is_multiple_of(element)).then(|| Hit::new(message))
}
