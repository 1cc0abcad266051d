//! The fields that the assembler works out from others, brought along after an edit.

use super::Sgprs;
use crate::bits::Unit;
use crate::document::Document;
use crate::register::fields;
use crate::target::cap;

pub fn kernel(document: &mut Document, before: &Document) {
    wave_size(document, before);
    user_sgprs(document, before);
    special_sgprs(document, before);
    vgprs(document, before);
}

pub fn wave_size(document: &mut Document, before: &Document) {
    if document.wave_size() == before.wave_size() {
        return;
    }
    for word in before.words() {
        for field in word.register.fields(document.gpu()) {
            if matches!(field.unit, Unit::Vgprs | Unit::Scratch) {
                document.write_quantity(word.index, field, before.quantity(word, field));
            }
        }
    }
}

fn user_sgprs(document: &mut Document, before: &Document) {
    let Some(count) = before.bits(fields::USER_SGPR) else { return };
    let was_enabled = before.enabled_user_sgprs();
    let enabled = document.enabled_user_sgprs();
    if enabled != was_enabled && (count == was_enabled || count < enabled) {
        document.write_nearest(fields::USER_SGPR, enabled);
    }
}

fn special_sgprs(document: &mut Document, before: &Document) {
    let old = Sgprs::of(before);
    let new = Sgprs::of(document);
    let differs = old.floor != new.floor || old.extra(before.target) != new.extra(document.target);
    if differs && document.gpu().has(cap::SGPR_POOL) {
        document.write_nearest(fields::SGPRS, old.count);
    }
}

/// A kernel without AGPRs stays without, and AGPRs never start past the allocation.
fn vgprs(document: &mut Document, before: &Document) {
    let Some(vgprs) = document.typed.vgprs else { return };
    let Some(first_agpr) = before.amount(fields::ACCUM_OFFSET) else { return };
    let Some(had_vgprs) = before.amount(fields::VGPRS) else { return };
    if document.typed.vgprs == before.typed.vgprs {
        return;
    }
    let had_no_agprs = first_agpr == had_vgprs.max(1).next_multiple_of(4);
    if had_no_agprs || first_agpr > vgprs {
        document.write_nearest(fields::ACCUM_OFFSET, vgprs);
    }
}
