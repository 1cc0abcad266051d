//! llvm-objdump's text for a descriptor. It looks like assembly, but does not always assemble back:
//! its SGPR count is the field's whole allocation, its XNACK line ignores the object's target, and
//! fields that have no directive are in comments.

use super::input::{Found, Input};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::descriptor;
use crate::read::asm;
use crate::register::fields;
use crate::text;

const SGPRS: &str = ".amdhsa_next_free_sgpr";
const XNACK_MASK: &str = ".amdhsa_reserve_xnack_mask";

/// What one block says that the assembler must not see, or would not.
#[derive(Default)]
struct Aside<'a> {
    sgprs: Option<u32>,
    commented: Vec<(&'a str, u32)>,
}

pub fn read(input: &Input) -> Found {
    let has_heading = input.text.contains(".kd>:");
    if !input.wants(&descriptor::KIND) || !has_objdumps_order(input.text) {
        return Ok(Vec::new());
    }
    let options = input.for_assembler();
    // With no heading, it may be someone's source, and then means what it does to llvm-mc.
    if !has_heading && !asm::assemble(input.text, &options).contents.is_empty() {
        return Ok(Vec::new());
    }
    let (source, asides) = take_aside(input.text);
    let mut reading = asm::assemble(&source, &options);
    let mut documents: Vec<Document> = reading.documents().cloned().collect();
    if documents.is_empty() || documents.len() != asides.len() {
        return Ok(Vec::new());
    }
    for (document, aside) in documents.iter_mut().zip(asides) {
        put_back(document, aside);
    }
    let message = "llvm-objdump prints no entry offset or user SGPR count, so 0 and the enabled total are taken";
    reading.remarks.push(Diagnostic::note("not-stated", message));
    Ok(vec![input.reading("llvm-objdump's text for a descriptor", documents, reading.remarks)?])
}

/// Compilers and people put the SGPR count before what is reserved on top of it.
fn has_objdumps_order(text: &str) -> bool {
    let Some((before, _)) = text.split_once(SGPRS) else { return false };
    let mut earlier = before.trim_end().lines().rev().take(3).map(str::trim);
    earlier.any(|line| line == ".amdhsa_reserve_vcc 0")
}

/// The text with each byte in its place, but no SGPRs and no XNACK line.
fn take_aside(text: &str) -> (String, Vec<Aside<'_>>) {
    let mut source = String::with_capacity(text.len());
    let mut asides: Vec<Aside> = Vec::new();
    for line in text.split_inclusive('\n') {
        let words: Vec<&str> = line.split_whitespace().take(4).collect();
        if words.first() == Some(&".amdhsa_kernel")
            || words.first() == Some(&SGPRS) && asides.is_empty()
        {
            asides.push(Aside::default());
        }
        match (&words[..], asides.last_mut()) {
            (&[SGPRS, count], Some(aside)) if count.bytes().all(|byte| byte.is_ascii_digit()) => {
                aside.sgprs = text::number(count);
                source += &line.replace(count, &format!("{:<1$}", 0, count.len()));
            }
            (&[XNACK_MASK, _], _) => source += &line.replacen('.', ";", 1),
            (&[";", name, value], Some(aside)) => {
                aside.commented.extend(text::number(value).map(|value| (name, value)));
                source += line;
            }
            _ => source += line,
        }
    }
    (source, asides)
}

fn put_back(document: &mut Document, aside: Aside) {
    const GRANULE: u32 = 8;
    if let Some(sgprs) = aside.sgprs {
        document.put(fields::SGPRS, sgprs.div_ceil(GRANULE).saturating_sub(1));
    }
    for (name, value) in aside.commented {
        if let Ok((word, field)) = document.field_named(name) {
            document.set_bits(word.index, field, value);
        }
    }
    // Its counts are allocations, which nobody typed.
    document.typed = Default::default();
}
