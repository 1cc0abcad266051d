//! What differs between two documents, and how a register differs between generations.

pub mod elsewhere;

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::bits::Field;
use crate::document::{Document, Size, Word};
use crate::kernel::{Resources, occupancy};
use crate::kinds::pm4;
use crate::launch::values::{self, LaunchValue};
use crate::register::{Register, UNKNOWN, fields};
use crate::scale;
use crate::target::{self, Cap, Gpu};

/// How a field differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Other bits, or the same bits with another meaning.
    Changed,
    /// The field has another place or width.
    Moved,
    /// Only the second document has it.
    Added,
    /// Only the first has it.
    Removed,
    /// The bits were left to the assembler's default, and that differs.
    Default,
}

impl Kind {
    /// As JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Changed => "changed",
            Kind::Moved => "moved",
            Kind::Added => "added",
            Kind::Removed => "removed",
            Kind::Default => "default",
        }
    }
}

/// One thing that differs between two documents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// A register's name, or `values`, `launch`, `resources`, `occupancy`, `stream` or `bytes`.
    pub register: &'static str,
    /// The field or quantity within that.
    pub field: &'static str,
    /// How it differs.
    pub kind: Kind,
    /// In words. `None` where the first document lacks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    /// The same for the second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let before = self.before.as_deref().unwrap_or("absent");
        let after = self.after.as_deref().unwrap_or("absent");
        write!(f, "{}.{}: {before} -> {after}", self.register, self.field)
    }
}

/// Leaves out where the code lies, which moves with the size of any other kernel in the file.
pub fn without_entry(mut changes: Vec<Change>) -> Vec<Change> {
    let is_entry = |name: &str| {
        name == "kernel_code_entry_byte_offset"
            || fields::ENTRY_OFFSET.iter().any(|half| half.name == name)
    };
    changes.retain(|change| !is_entry(change.field));
    changes
}

/// `None` when the two are equal.
pub fn change(
    register: &'static str,
    field: &'static str,
    before: Option<String>,
    after: Option<String>,
) -> Option<Change> {
    let kind = match (&before, &after) {
        _ if before == after => return None,
        (None, _) => Kind::Added,
        (_, None) => Kind::Removed,
        _ => Kind::Changed,
    };
    Some(Change { register, field, kind, before, after })
}

/// Field by field, then what follows for launch state and occupancy.
pub fn compare(before: &Document, after: &Document) -> Vec<Change> {
    if before.kind == &pm4::KIND && after.kind == &pm4::KIND {
        return compare_streams(before, after);
    }
    let mut changes = Vec::new();
    let (old_words, new_words) = (LastWrites::of(before), LastWrites::of(after));
    for old in old_words.in_order() {
        let new = new_words.same_as(old).map(|new| (after, new));
        compare_word(old.register, Some((before, old)), new, &mut changes);
    }
    for new in new_words.in_order().filter(|&new| old_words.same_as(new).is_none()) {
        compare_word(new.register, None, Some((after, new)), &mut changes);
    }
    if before.kind == after.kind {
        compare_values(before, after, &mut changes);
        changes.extend(change("bytes", "RESERVED", other_bytes(before), other_bytes(after)));
    }

    let (old, new) = (values::of(before), values::of(after));
    let place = |values: &[LaunchValue], holds: &str| {
        values.iter().find(|value| value.holds == holds).map(LaunchValue::location)
    };
    let only_new = new.iter().filter(|value| place(&old, value.holds).is_none());
    for value in old.iter().chain(only_new).filter(|value| value.holds != values::PADDING) {
        changes.extend(change(
            "launch",
            value.holds,
            place(&old, value.holds),
            place(&new, value.holds),
        ));
    }
    compare_resources(before, after, &mut changes);
    let waves = |document: &Document| {
        occupancy::of(document)
            .map(|found| format!("{} of {}", found.waves_per_simd, found.max_waves_per_simd))
    };
    changes.extend(change("occupancy", "waves_per_simd", waves(before), waves(after)));
    changes
}

/// What is known of both beside their bits, and bears on a launch.
fn compare_resources(before: &Document, after: &Document, changes: &mut Vec<Change>) {
    let figures = |document: &Document| {
        let has_lanes = document.wave_size_choices().is_some() || document.rsrc1().is_some();
        let resources = Resources::of(document);
        [
            ("wave_size", has_lanes.then_some(resources.wave_size)),
            ("workgroup_size", resources.workgroup.map(|(size, _)| size)),
            ("launch_lds_bytes", resources.launch_lds_bytes),
            ("used_vgprs", resources.vgprs.and_then(|count| count.stated)),
            ("used_sgprs", resources.sgprs.stated),
            ("spilled_vgprs", document.context.spilled_vgprs),
            ("spilled_sgprs", document.context.spilled_sgprs),
        ]
    };
    for ((name, old), (_, new)) in figures(before).into_iter().zip(figures(after)) {
        if let Some((old, new)) = old.zip(new) {
            changes.extend(change("resources", name, Some(old.to_string()), Some(new.to_string())));
        }
    }
}

/// A document's words, less those that a later write replaces.
struct LastWrites {
    words: Vec<Word>,
    places: BTreeMap<(&'static str, Option<u32>), usize>,
}

impl LastWrites {
    fn of(document: &Document) -> LastWrites {
        let words: Vec<Word> = document.words().collect();
        let mut places = BTreeMap::new();
        for (place, &word) in words.iter().enumerate() {
            places.insert(LastWrites::key(word), place);
        }
        LastWrites { words, places }
    }

    /// Only its address tells one unknown register from another.
    fn key(word: Word) -> (&'static str, Option<u32>) {
        (word.register.name, word.address.filter(|_| word.register == &UNKNOWN))
    }

    fn same_as(&self, word: Word) -> Option<Word> {
        self.places.get(&LastWrites::key(word)).map(|&place| self.words[place])
    }

    fn in_order(&self) -> impl Iterator<Item = Word> {
        let is_last =
            |word: &Word| self.same_as(*word).is_some_and(|last| last.index == word.index);
        self.words.iter().copied().filter(is_last)
    }
}

/// The registers that two PM4 streams leave, and where they first part: a write that is later
/// replaced is a difference too.
fn compare_streams(before: &Document, after: &Document) -> Vec<Change> {
    let mut changes = compare(&pm4::final_state(before), &pm4::final_state(after));
    let (old, new) = (before.dwords(), after.dwords());
    let packets = |words: &[u32]| Some(pm4::packets(words).count().to_string());
    changes.extend(change("stream", "packets", packets(&old), packets(&new)));
    let dispatches = |stream: &Document| Some(pm4::dispatches(stream).len().to_string());
    changes.extend(change("stream", "dispatches", dispatches(before), dispatches(after)));
    let alike = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let next =
        |words: &[u32]| Some(format!("{:#010x} at byte {:#x}", words.get(alike)?, 4 * alike));
    changes.extend(change("stream", "first_difference", next(&old), next(&new)));
    changes
}

/// The bytes of a fixed layout that lie in no word.
fn other_bytes(document: &Document) -> Option<String> {
    let Size::Bytes(size) = document.kind.size else { return None };
    let outside = (0..size).filter(|&at| document.word_at(at).is_none());
    Some(hex::encode(outside.map(|at| document.bytes()[at]).collect::<Vec<_>>()))
}

fn compare_values(before: &Document, after: &Document, changes: &mut Vec<Change>) {
    changes.extend(change("values", "operand", before.operand(), after.operand()));
    for value in before.kind.values {
        let shown = |document: &Document| value.read(document).map(|amount| amount.to_string());
        changes.extend(change("values", value.name, shown(before), shown(after)));
    }
}

type Side<'a> = Option<(&'a Document, Word)>;

fn compare_word(register: &'static Register, before: Side, after: Side, changes: &mut Vec<Change>) {
    let field_in = |side: Side, name: &str| {
        side.and_then(|(document, _)| register.field(document.gpu(), name))
    };
    let mut names: Vec<&'static str> = Vec::new();
    for field in register.rows() {
        if !names.contains(&field.name) {
            names.push(field.name);
        }
    }
    for name in names {
        let (old, new) = (field_in(before, name), field_in(after, name));
        let moved = old.zip(new).is_some_and(|(old, new)| old.mask() != new.mask());
        let describe = |side: Side, field: Option<&Field>| {
            let ((document, word), field) = side.zip(field)?;
            let bits = field.get(word.value);
            let reading = scale::reading(field, bits, document.gpu(), document.wave_size());
            let place = if moved { format!(" in {}", field.position()) } else { String::new() };
            Some(format!(
                "{bits}{}{place}",
                reading.map(|reading| format!(" ({reading})")).unwrap_or_default()
            ))
        };
        let Some(mut found) =
            change(register.name, name, describe(before, old), describe(after, new))
        else {
            continue;
        };
        let default =
            new.and_then(|field| field.directive).map_or(0, |directive| directive.default);
        let took_default = after
            .zip(new)
            .is_some_and(|((_, word), field)| default != 0 && field.get(word.value) == default);
        if moved {
            found.kind = Kind::Moved;
        } else if found.kind == Kind::Added && before.is_some() && took_default {
            found.kind = Kind::Default;
        }
        changes.push(found);
    }
    let reserved = |side: Side| {
        let (document, word) = side?;
        Some(word.value & register.reserved_mask(document.gpu()))
            .filter(|&bits| bits != 0)
            .map(|bits| format!("{bits:#x}"))
    };
    changes.extend(change(register.name, "RESERVED", reserved(before), reserved(after)));
}

/// A layout, and the generations that have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Era {
    pub on: Cap,
    pub layout: Vec<Field>,
}

impl Era {
    pub fn name(&self) -> String {
        target::describe(self.on)
    }
}

/// One row for each run of generations in which the register's fields stay put.
pub fn eras(register: &Register) -> Vec<Era> {
    let mut eras: Vec<Era> = Vec::new();
    let shape = |layout: &[Field]| {
        layout.iter().map(|field| (field.name, field.mask())).collect::<Vec<_>>()
    };
    for gpu in Gpu::one_per_family().filter(|gpu| gpu.has(register.on)) {
        let layout = register.layout(gpu);
        match eras.last_mut() {
            Some(era) if shape(&era.layout) == shape(&layout) => era.on = era.on.or(gpu.family.tag),
            _ => eras.push(Era { on: gpu.family.tag, layout }),
        }
    }
    eras
}
