//! The same buffer on another GPU.

use super::format::{formats, set_plain_format};
use super::known::Known;
use super::rules;
use super::shape::{self, Check, RAW, Shape, is_word3_alone};
use super::words::*;
use crate::diagnostic::Diagnostic;
use crate::document::{ByValue, Document, Kind, Moved};
use crate::kinds::resource::is_null;
use crate::register::Handle;
use crate::target::Target;
use crate::target::cap::GFX11;

/// Fields that are worked out from the shape, or that mean nothing elsewhere.
const DERIVED: &[Handle] = &[
    SWIZZLE_ENABLE[0],
    SWIZZLE_ENABLE[1],
    STRIDE_SCALE,
    ELEMENT_SIZE,
    RESOURCE_LEVEL,
    OOB_SELECT,
    Handle::new(&WORD3, "UNUSED", GFX11),
];

pub fn retarget(document: &Document, target: Target) -> Result<Moved, Diagnostic> {
    if is_null(document) || document.has_same_layout(target.gpu) {
        return Ok((document.reread_on(target)?, Vec::new()));
    }
    let Some(shape) = Shape::of(document).filter(|_| !target.gpu.has(FLAGS_UNPUBLISHED)) else {
        let message = "word 3's layout on GFX13 is not public, so its intent cannot be carried";
        return Err(Diagnostic::error("no-equivalent", message));
    };
    let mut carrier = ByValue::new(document, target)?;
    carrier.values(&["base_address"]);
    carrier.fields(&[DERIVED, BASE, STRIDE, RECORDS, FORMAT, SELECTORS].concat());
    carry_format(&mut carrier, shape);
    carry_shape(&mut carrier, shape);
    carry_size(&mut carrier, shape);
    let (mut moved, mut notes) = carrier.finish();
    let at_home = Known::of(document).filter(|known| document.gpu().has(known.home));
    let sibling = at_home
        .filter(|_| shape.stride == 0)
        .and_then(|known| sibling(document.kind, known, target));
    if let Some((word, index)) = sibling.zip(moved.index_of(&WORD3)) {
        moved.set_word(index, word);
        if is_word3_alone(document) {
            notes.clear();
        }
    }
    Ok((moved, notes))
}

/// The word that the same project has for the GPU, or else one of its others that works there.
fn sibling(kind: &'static Kind, known: &'static Known, target: Target) -> Option<u32> {
    let works = |other: &&Known| {
        let alone = Document::from_dwords(kind, target, &[other.word]);
        alone.is_ok_and(|alone| !rules::is_unsound(&alone))
    };
    let at_home = known.siblings().find(|other| target.gpu.has(other.home));
    at_home.or_else(|| known.siblings().find(works)).map(|other| other.word)
}

fn carry_format(carrier: &mut ByValue, shape: Shape) {
    let (old, moved) = (carrier.old, &mut carrier.moved);
    if moved.joined(FORMAT).is_none() {
        return;
    }
    // A plain access needs some format, and any will do.
    set_plain_format(moved);
    let is_stride = old.bits(DATA_FORMAT).is_some() && shape.adds_lane;
    if shape::is_unbound(old) {
        moved.put_joined(FORMAT, 0);
    } else if !is_stride && let Some(format) = old.natural("format") {
        let is_formatted = old.joined(SELECTORS) != Some(0);
        let name = format.to_string();
        match formats(moved.gpu()).iter().find(|(known, _)| *known == name) {
            Some(&(_, bits)) => moved.put_joined(FORMAT, bits),
            None if is_formatted => {
                carrier.note(format!("has no format {name}, so it became 32_FLOAT"));
            }
            None => {}
        }
    }
    carrier.values(&["swizzle"]);
    if shape::stride_extension(&carrier.moved) > 0 {
        carrier.moved.put_joined(FORMAT, 0);
    }
}

fn carry_shape(carrier: &mut ByValue, shape: Shape) {
    let moved = &mut carrier.moved;
    moved.put(RESOURCE_LEVEL, 1);
    if let Some(swizzle) = shape.swizzle {
        let size = swizzle.element.ilog2() - 1;
        let is_sized = moved.width_of(SWIZZLE_ENABLE) == 2;
        moved.put_joined(SWIZZLE_ENABLE, if is_sized { size.max(1).into() } else { 1 });
        moved.put(ELEMENT_SIZE, size);
        moved.put(INDEX_STRIDE, swizzle.records.ilog2() - 3);
    } else if shape.adds_lane {
        moved.put(ELEMENT_SIZE, carrier.old.bits(ELEMENT_SIZE).unwrap_or(1));
    }
    let checks_stride =
        matches!(shape.check, Check::IndexAndStride | Check::Distance { and_stride: true });
    let select = match shape.check {
        _ if moved.gpu().has(WIDE) => checks_stride.into(),
        _ if checks_stride => 0,
        Check::Emptiness | Check::Nothing => 2,
        Check::Offset => RAW,
        _ if shape.stride == 0 || shape.adds_lane => RAW,
        _ => 1,
    };
    moved.put(OOB_SELECT, select);
    let scale = carrier.old.bits(STRIDE_SCALE).filter(|_| moved.bits(STRIDE_SCALE).is_some());
    moved.put(STRIDE_SCALE, scale.unwrap_or(0));
    let stored = scale.and(carrier.old.joined(STRIDE)).unwrap_or(shape.stride);
    moved.put_joined(STRIDE, stored);
    let Some(new) = Shape::of(moved) else { return };
    if new.stride != shape.stride {
        carrier.note(format!("cannot hold a stride of {} in these words", shape.stride));
    }
    if new.swizzle != shape.swizzle && !is_word3_alone(carrier.old) {
        carrier.note("interleaves a swizzled buffer in other sizes".to_owned());
    }
    if shape.check == Check::Emptiness && new.check != Check::Emptiness {
        carrier.note("always checks the range".to_owned());
    }
}

/// Keeps the size in bytes, where the count of records changes its unit.
fn carry_size(carrier: &mut ByValue, shape: Shape) {
    let Some(records) = carrier.old.joined(RECORDS) else { return };
    let new_unit = Shape::of(&carrier.moved).and_then(Shape::record_bytes);
    let wanted = match shape.record_bytes().zip(new_unit) {
        Some((old_unit, new_unit)) => records * old_unit / new_unit,
        None => records,
    };
    let kept = wanted.min((1 << carrier.moved.width_of(RECORDS)) - 1);
    carrier.moved.put_joined(RECORDS, kept);
    if kept < wanted {
        carrier.note(format!("counts at most {kept} records, so the buffer got smaller"));
    }
}
