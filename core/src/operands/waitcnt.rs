//! The operand of `s_waitcnt`: three counts, whose bits have moved three times.

use super::operand;
use crate::bits::{Field, field};
use crate::diagnostic::Diagnostic;
use crate::document::{
    Document, Form, Hit, Kind, Layout, Moved, Operand, Preset, Rule, Size, Text, Value,
};
use crate::register::rows::{ALL_GFX9, ALL_GFX10, TO_GFX8, TO_GFX10};
use crate::register::{Handle, Register};
use crate::target::cap::{Cap, GCN, GFX6, GFX9, GFX10, GFX11, GFX12, GFX103};
use crate::target::{Gpu, Target};
use crate::text::{self, Cursor};

pub static KIND: Kind = Kind {
    title: "waitcnt operand",
    about: "Which memory operations a wave waits for.",
    defaults: |document| {
        for counter in &COUNTERS {
            counter.set(document, None);
        }
    },
    retarget,
    operand: Some(Operand { print, parse }),
    in_words,
    values: &[VM.value(), EXP.value(), LGKM.value()],
    rules: &[
        Rule::warning("wait-from-another-gpu", from_another_gpu).fix(|document| {
            let meant = as_meant(document).and_then(|meant| meant.retargeted(document.target).ok());
            if let Some((meant, _)) = meant {
                document.set_word(0, operand::number(&meant));
            }
        }),
        operand::INEXPRESSIBLE,
    ],
    texts: &[
        operand::OPERAND,
        Text { title: "Instruction", write: |wait| format!("s_waitcnt {}", operand::exact(wait)) },
        Text {
            title: "Builtin",
            write: |wait| format!("__builtin_amdgcn_s_waitcnt({:#x});", operand::number(wait)),
        },
    ],
    presets: &[
        Preset { title: "Wait for LDS", gpu: "gfx942", build: |on| parse(on, "lgkmcnt(0)") },
        Preset { title: "Wait for loads", gpu: "gfx942", build: |on| parse(on, "vmcnt(0)") },
        Preset {
            title: "Leave 3 loads in flight",
            gpu: "gfx942",
            build: |on| parse(on, "vmcnt(3)"),
        },
        Preset { title: "Wait for everything", gpu: "gfx942", build: |on| parse(on, "0") },
    ],
    ..Kind::plain("waitcnt", ON, Size::Bytes(2), Layout::Fixed(&[(&WORD, 0)]))
};

const ON: Cap = GFX6.to(GFX12);
const REARRANGED: Cap = GFX11.to(GFX12);
/// Stores have a counter of their own, which this operand cannot name.
const SEPARATE_STORES: Cap = GFX10.onward();
/// Each sort of operation has its own counter and instruction.
const SPLIT_COUNTERS: Cap = GFX12.onward();

#[rustfmt::skip]
static WORD: Register = {
    const VM: Field = field("VM_CNT", 3, 0, "Vector memory", "Waits until at most this many vector memory operations are pending. All ones means no wait.");
    const EXP: Field = field("EXP_CNT", 6, 4, "Exports", "Waits until at most this many exports have yet to read their VGPRs. All ones means no wait.");
    const LGKM: Field = field("LGKM_CNT", 11, 8, "LDS and scalar", "Waits until at most this many LDS, GDS, scalar memory and message operations are pending. All ones means no wait.");
    const UNUSED: Field = field("UNUSED", 7, 7, "Unused", "No counter is here on this GPU. LLVM writes 0, and people often write 1.");
    const UNUSED_HI: Field = Field { name: "UNUSED_HI", ..UNUSED };
    operand::immediate("WAITCNT", "The operand of s_waitcnt", ON, &[&[
        VM.on(TO_GFX10),
        VM.at(15, 10).on(REARRANGED),
        field("VM_CNT_HI", 15, 14, "Vector memory, top", "The top two bits of the vector memory count, which GFX9 added.").on(GFX9.to(GFX103)),
        EXP.on(TO_GFX10),
        EXP.at(2, 0).on(REARRANGED),
        LGKM.on(GCN),
        LGKM.at(13, 8).on(ALL_GFX10),
        LGKM.at(9, 4).on(REARRANGED),
        UNUSED.on(TO_GFX10),
        UNUSED.at(3, 3).on(REARRANGED),
        UNUSED_HI.at(15, 12).on(TO_GFX8),
        UNUSED_HI.at(13, 12).on(ALL_GFX9),
    ]])
};

struct Counter {
    name: &'static str,
    pieces: &'static [Handle],
    /// What it counts, in the plural.
    counts: fn(&Gpu) -> &'static str,
}

const VM: Counter = Counter {
    name: "vmcnt",
    pieces: &[Handle::new(&WORD, "VM_CNT", ON), Handle::new(&WORD, "VM_CNT_HI", GFX9.to(GFX103))],
    counts: |gpu| match gpu.has(SEPARATE_STORES) {
        true => "vector memory loads",
        false => "vector memory loads or stores",
    },
};
const EXP: Counter =
    Counter { name: "expcnt", pieces: &[Handle::new(&WORD, "EXP_CNT", ON)], counts: |_| "exports" };
const LGKM: Counter = Counter {
    name: "lgkmcnt",
    pieces: &[Handle::new(&WORD, "LGKM_CNT", ON)],
    counts: |_| "LDS, scalar or message operations",
};
const COUNTERS: [Counter; 3] = [VM, EXP, LGKM];

impl Counter {
    const fn value(&self) -> Value {
        let meaning = "The most that may still be pending. The largest count means no wait.";
        Value::new(self.name, self.name, meaning, Form::Count(self.pieces))
    }

    fn largest(&self, document: &Document) -> u32 {
        (1 << document.width_of(self.pieces)) - 1
    }

    /// `None` when it is not waited for.
    fn get(&self, document: &Document) -> Option<u32> {
        let count = document.joined(self.pieces)? as u32;
        (count < self.largest(document)).then_some(count)
    }

    fn set(&self, document: &mut Document, count: Option<u32>) {
        document.put_joined(self.pieces, count.unwrap_or(u32::MAX).into());
    }
}

/// Each counter that is waited for, with the most that it may hold.
pub fn limits(document: &Document) -> Vec<(&'static str, u32)> {
    COUNTERS.iter().filter_map(|counter| Some((counter.name, counter.get(document)?))).collect()
}

fn print(document: &Document) -> String {
    let waits_at_all = COUNTERS.iter().any(|counter| counter.get(document).is_some());
    let mut parts = Vec::new();
    for counter in &COUNTERS {
        match counter.get(document) {
            Some(count) => parts.push(format!("{}({count})", counter.name)),
            None if waits_at_all => {}
            None => parts.push(format!("{}({})", counter.name, counter.largest(document))),
        }
    }
    parts.join(" ")
}

fn parse(target: Target, source: &str) -> Result<Document, Diagnostic> {
    operand::parse(target, source, read)
}

pub fn read(target: Target, cursor: &mut Cursor) -> Result<Document, Diagnostic> {
    let mut document = Document::blank(&KIND, target)?;
    cursor.eat_name("s_waitcnt");
    if cursor.is_at_value() {
        document.set_word(0, cursor.signed_immediate()?);
        return Ok(document);
    }
    loop {
        let name = cursor.expect_name("a counter")?;
        let saturating = name.strip_suffix("_sat");
        let counter = COUNTERS.iter().find(|known| known.name == saturating.unwrap_or(name));
        let counter =
            counter.ok_or_else(|| cursor.unknown("a counter", &COUNTERS.map(|it| it.name)))?;
        let largest = counter.largest(&document);
        cursor.expect("(")?;
        let count = match saturating {
            Some(_) => u32::try_from(cursor.integer()?).unwrap_or(largest).min(largest),
            None => cursor.number(format_args!("{name} on {}", target.gpu.name), 0..=largest)?,
        };
        cursor.expect(")")?;
        counter.set(&mut document, Some(count));
        if cursor.is_done() {
            return Ok(document);
        }
        let _separated = cursor.eat("&") || cursor.eat(",");
    }
}

fn in_words(document: &Document) -> Vec<String> {
    let gpu = document.gpu();
    let mut sentences = Vec::new();
    if gpu.has(SPLIT_COUNTERS) {
        sentences.push(
            "Waits for everything: this GPU keeps s_waitcnt for old code, and ignores its counts."
                .to_owned(),
        );
        sentences.extend(split_waits(document));
        return sentences;
    }
    let mut conditions = Vec::new();
    for counter in &COUNTERS {
        let things = (counter.counts)(gpu);
        match counter.get(document) {
            Some(0) => conditions.push(format!("no {things}")),
            Some(count) => conditions.push(format!("at most {count} {things}")),
            None => {}
        }
    }
    sentences.push(match conditions.is_empty() {
        true => "Waits for nothing.".to_owned(),
        false => format!("Waits until {} are pending.", text::list(&conditions, "and")),
    });
    if LGKM.get(document).is_some_and(|count| count > 0) {
        sentences
            .push("Scalar loads finish out of order, so only lgkmcnt(0) is sure of one.".into());
    }
    if VM.get(document).is_some() && gpu.has(SEPARATE_STORES) {
        sentences.push("It does not wait for stores: s_waitcnt_vscnt does.".to_owned());
    }
    sentences
}

/// The instructions that took this wait's place.
fn split_waits(document: &Document) -> Option<String> {
    let mut waits = Vec::new();
    if let Some(count) = VM.get(document) {
        waits.push(format!("s_wait_loadcnt {count}"));
    }
    if let Some(count) = EXP.get(document) {
        waits.push(format!("s_wait_expcnt {count}"));
    }
    if let Some(count) = LGKM.get(document) {
        waits.push(format!("s_wait_dscnt {count} for LDS"));
        waits.push("s_wait_kmcnt 0 for scalar loads".to_owned());
    }
    (!waits.is_empty()).then(|| format!("From GFX12, write {}.", text::list(&waits, "and")))
}

fn retarget(document: &Document, target: Target) -> Result<Moved, Diagnostic> {
    let gpu = target.gpu;
    let mut moved = Document::blank(&KIND, target)?;
    let mut notes = Vec::new();
    for counter in &COUNTERS {
        let Some(count) = counter.get(document) else { continue };
        // The largest count would be no wait at all.
        let kept = count.min(counter.largest(&moved) - 1);
        if kept < count {
            let name = counter.name;
            notes.push(format!("{name} went from {count} to {kept}, the most on {}.", gpu.name));
        }
        counter.set(&mut moved, Some(kept));
    }
    let loses_stores = gpu.has(SEPARATE_STORES) && !document.gpu().has(SEPARATE_STORES);
    if gpu.has(SPLIT_COUNTERS) {
        notes.extend(split_waits(&moved));
    } else if loses_stores && VM.get(document).is_some() {
        notes.push("vmcnt no longer counts stores; add s_waitcnt_vscnt for them.".to_owned());
    }
    Ok((moved, notes))
}

/// The same number on a GPU where it is plainly `vmcnt(0)` or `lgkmcnt(0)`, if here it does not
/// wait for that.
fn as_meant(document: &Document) -> Option<Document> {
    for gpu in Gpu::one_per_family().filter(|gpu| gpu.has(ON)) {
        for counter in [VM, LGKM] {
            let mut idiom = Document::blank(&KIND, Target::new(gpu)).ok()?;
            counter.set(&mut idiom, Some(0));
            if idiom.bytes() == document.bytes() && counter.get(document) != Some(0) {
                return Some(idiom);
            }
        }
    }
    None
}

fn from_another_gpu(document: &Document) -> Option<Hit> {
    let meant = as_meant(document)?;
    let (right, _) = meant.retargeted(document.target).ok()?;
    let message = format!(
        "{:#x} is {} on {}, but {} on {}",
        operand::number(document),
        print(&meant),
        meant.gpu().family.name,
        print(document),
        document.gpu().name
    );
    Some(Hit::new(message).help(format!(
        "for {}, use {:#x}",
        print(&meant),
        operand::number(&right)
    )))
}
