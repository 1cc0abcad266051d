//! The operand of `s_waitcnt_depctr`, which GFX12 calls `s_wait_alu`.

use super::operand;
use crate::bits::{Field, field, flag};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Kind, Layout, Moved, Operand, Preset, Size, Text};
use crate::register::rows::NAME_ONLY;
use crate::register::{Handle, Register};
use crate::target::cap::{Cap, GFX10, GFX12, GFX103};
use crate::target::{self, Gpu, Target};
use crate::text::{self, Cursor};

pub static KIND: Kind = Kind {
    title: "depctr operand",
    about: "Which register reads and writes a wave waits for, to avoid a hazard (also s_wait_alu).",
    defaults: |document| document.set_word(0, counter_mask(document.gpu())),
    retarget,
    operand: Some(Operand { print, parse }),
    in_words,
    texts: &[
        operand::OPERAND,
        Text { title: "Instruction", write: instruction },
        Text {
            title: "Inline assembly",
            write: |wait| format!("asm volatile(\"{}\");", instruction(wait)),
        },
    ],
    presets: &[
        Preset {
            title: "Wait for vector results",
            gpu: "gfx1100",
            build: |on| parse(on, "depctr_va_vdst(0)"),
        },
        Preset {
            title: "Wait for scalar results",
            gpu: "gfx1201",
            build: |on| parse(on, "depctr_sa_sdst(0)"),
        },
        Preset {
            title: "Wait for memory to read its sources",
            gpu: "gfx1010",
            build: |on| parse(on, "depctr_vm_vsrc(0)"),
        },
    ],
    ..Kind::plain("depctr", ON, Size::Bytes(2), Layout::Fixed(&[(&WORD, 0)]))
};

const ON: Cap = GFX10.onward();
const RENAMED: Cap = GFX12.onward();

const WAITS: &[&str] = &["wait", "no wait"];

/// In the order that LLVM prints them. Each label names what is counted.
#[rustfmt::skip]
const COUNTERS: &[Field] = &[
    flag("HOLD_CNT", 7, "Events of HOLD_CNT", NAME_ONLY).on(GFX103.onward()).values(WAITS).alias("depctr_hold_cnt"),
    flag("SA_SDST", 0, "Scalar ALU writes to SGPRs", "0 waits until scalar ALU instructions have written their SGPRs.").values(WAITS).alias("depctr_sa_sdst"),
    field("VA_VDST", 15, 12, "Vector ALU writes to VGPRs", "Waits until at most this many vector ALU instructions have yet to write their VGPRs. All ones means no wait.").alias("depctr_va_vdst"),
    field("VA_SDST", 11, 9, "Vector ALU writes to SGPRs", "Waits until at most this many vector ALU instructions have yet to write an SGPR. All ones means no wait.").alias("depctr_va_sdst"),
    flag("VA_SSRC", 8, "Vector ALU reads of SGPRs", "0 waits until vector ALU instructions have read their SGPRs.").values(WAITS).alias("depctr_va_ssrc"),
    flag("VA_VCC", 1, "Vector ALU writes to VCC", "0 waits until vector ALU instructions have written VCC.").values(WAITS).alias("depctr_va_vcc"),
    field("VM_VSRC", 4, 2, "Register reads by memory instructions", "Waits until at most this many vector memory and LDS instructions have yet to read their source registers. All ones means no wait.").alias("depctr_vm_vsrc"),
];

#[rustfmt::skip]
static WORD: Register = {
    const UNUSED: Field = field("UNUSED", 6, 5, "Unused", "No counter is here. Compilers have written both ones and zeros; LLVM prints a bare number unless they are 0.");
    operand::immediate("DEPCTR", "The operand of s_waitcnt_depctr and s_wait_alu", ON, &[
        COUNTERS,
        &[UNUSED.at(7, 5).on(GFX10), UNUSED.on(GFX103.onward())],
    ])
};

const HOLD_CNT: Handle = Handle::new(&WORD, "HOLD_CNT", GFX103.onward());

fn counters(gpu: &Gpu) -> impl Iterator<Item = &'static Field> {
    COUNTERS.iter().filter(|counter| gpu.has(counter.on))
}

fn counter_mask(gpu: &Gpu) -> u32 {
    counters(gpu).fold(0, |mask, counter| mask | counter.mask())
}

fn waited_for(document: &Document) -> Vec<&'static Field> {
    let number = operand::number(document);
    counters(document.gpu()).filter(|counter| counter.get(number) < counter.max()).collect()
}

fn print(document: &Document) -> String {
    let number = operand::number(document);
    if number & !counter_mask(document.gpu()) != 0 {
        return format!("{number:#x}");
    }
    let mut shown = waited_for(document);
    if shown.is_empty() {
        shown = counters(document.gpu()).collect();
    }
    let spell = |counter: &&Field| format!("{}({})", counter.alias, counter.get(number));
    shown.iter().map(spell).collect::<Vec<_>>().join(" ")
}

fn instruction(document: &Document) -> String {
    let mnemonic = if document.gpu().has(RENAMED) { "s_wait_alu" } else { "s_waitcnt_depctr" };
    format!("{mnemonic} {}", print(document))
}

fn parse(target: Target, source: &str) -> Result<Document, Diagnostic> {
    operand::parse(target, source, read)
}

pub fn read(target: Target, cursor: &mut Cursor) -> Result<Document, Diagnostic> {
    let gpu = target.gpu;
    let mut document = Document::blank(&KIND, target)?;
    let _named = cursor.eat_name("s_waitcnt_depctr") || cursor.eat_name("s_wait_alu");
    if cursor.is_at_value() {
        document.set_word(0, cursor.signed_immediate()?);
        return Ok(document);
    }
    let mut seen = 0;
    loop {
        let name = cursor.expect_name("a counter")?;
        let Some(counter) = COUNTERS.iter().find(|known| known.alias == name) else {
            let known: Vec<&str> = counters(gpu).map(|known| known.alias).collect();
            return Err(cursor.unknown("a counter", &known));
        };
        if !gpu.has(counter.on) {
            let error = cursor.refuse("unknown-field", format!("{} has no {name}", gpu.name));
            return Err(error.help(format!("it exists on {}", target::describe(counter.on))));
        }
        if seen & counter.mask() != 0 {
            return Err(cursor.refuse("syntax", format!("{name} is given twice")));
        }
        seen |= counter.mask();
        cursor.expect("(")?;
        document.set_bits(0, counter, cursor.number(name, 0..=counter.max())?);
        cursor.expect(")")?;
        if cursor.is_done() {
            return Ok(document);
        }
        let _separated = cursor.eat("&") || cursor.eat(",");
    }
}

fn in_words(document: &Document) -> Vec<String> {
    let number = operand::number(document);
    let mut conditions = Vec::new();
    for counter in waited_for(document) {
        let things = counter.label[..1].to_lowercase() + &counter.label[1..];
        conditions.push(match counter.get(number) {
            0 => format!("no {things}"),
            count => format!("at most {count} {things}"),
        });
    }
    if conditions.is_empty() {
        return vec!["Waits for nothing.".to_owned()];
    }
    vec![format!("Waits until {} are pending.", text::list(&conditions, "and"))]
}

fn retarget(document: &Document, target: Target) -> Result<Moved, Diagnostic> {
    let mut moved = document.reread_on(target)?;
    let mut notes = Vec::new();
    match (document.bits(HOLD_CNT), moved.bits(HOLD_CNT)) {
        (None, Some(_)) => moved.put(HOLD_CNT, 1),
        (Some(held), None) => {
            moved.set_word(0, operand::number(document) & counter_mask(target.gpu));
            if held == 0 {
                notes.push(format!("{} has no depctr_hold_cnt to wait for.", target.gpu.name));
            }
        }
        _ => {}
    }
    Ok((moved, notes))
}
