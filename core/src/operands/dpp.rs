//! The control of a DPP instruction: which lane each lane takes its first source from.

use std::ops::RangeInclusive;

use super::operand::{self, quad};
use crate::bits::{Field, field, flag};
use crate::diagnostic::Diagnostic;
use crate::document::{
    Document, Hit, Holds, Kind, Layout, Moved, Operand, Preset, Rule, Size, Slot, Slots, Text,
};
use crate::register::Register;
use crate::target::cap::{self, CDNA4, Cap, GFX8, GFX10, UNIFIED_VGPRS};
use crate::target::{self, Gpu, Target};
use crate::text::Cursor;

pub static KIND: Kind = Kind {
    title: "DPP control",
    about: "How a vector instruction takes a source from a nearby lane.",
    defaults: |document| document.set_word(0, IN_PLACE),
    retarget,
    operand: Some(Operand { print, parse }),
    in_words,
    source_lane: Some(source_lane),
    walked_words: &[&QUAD_PERM, &ROW],
    rules: &[Rule::warning("no-such-lane-pattern", no_such_pattern)],
    texts: &[
        operand::OPERAND,
        Text {
            title: "Instruction",
            write: |dpp| format!("v_mov_b32_dpp v0, v0 {} row_mask:0xf bank_mask:0xf", print(dpp)),
        },
        Text {
            title: "Builtin",
            write: |dpp| {
                let control = operand::number(dpp);
                format!("__builtin_amdgcn_update_dpp(old, value, {control:#x}, 0xf, 0xf, 0)")
            },
        },
    ],
    presets: &[
        Preset { title: "Shift each row by 1", gpu: "gfx942", build: |on| parse(on, "row_shr:1") },
        Preset { title: "Mirror each row", gpu: "gfx942", build: |on| parse(on, "row_mirror") },
        Preset {
            title: "Swap neighbours",
            gpu: "gfx942",
            build: |on| parse(on, "quad_perm:[1,0,3,2]"),
        },
        Preset {
            title: "Carry to the next row",
            gpu: "gfx942",
            build: |on| parse(on, "row_bcast:15"),
        },
        Preset { title: "Butterfly", gpu: "gfx1100", build: |on| parse(on, "row_xmask:4") },
    ],
    ..Kind::plain("dpp", ON, Size::Bytes(2), Layout::Walk(layout))
};

const ON: Cap = GFX8.onward();
const WHOLE_WAVE: Cap = GFX8.to(CDNA4);
/// `quad_perm:[0,1,2,3]`.
const IN_PLACE: u32 = 0xe4;
const FIRST_ROW_CONTROL: u32 = 0x100;

#[rustfmt::skip]
mod rows {
    use super::*;

    const MODE: Field = flag("MODE", 8, "Mode", "0 permutes each four lanes. 1 moves whole rows of 16, or the whole wave.").values(&["quad", "row or wave"]);
    pub static QUAD_PERM: Register = operand::immediate("DPP_QUAD_PERM", "A DPP control within each four lanes", ON, &[quad::SELECTORS, &[MODE]]);
    pub static ROW: Register = operand::immediate("DPP_ROW", "A DPP control over rows of 16 lanes", ON, &[&[
        field("AMOUNT", 3, 0, "Amount", "How far to shift or rotate, which lane to share, or the mask. For operations 3 and 4, which of their kind."),
        field("OPERATION", 7, 4, "Operation", "What is done to each row of 16 lanes. Not every GPU has them all.")
            .values(&["shift left", "shift right", "rotate right", "whole wave", "mirror or broadcast", "share a lane", "xor mask"]),
        MODE,
    ]]);
}

use rows::*;

fn layout(bytes: &[u8]) -> Slots {
    let is_quad = operand::number_in(bytes) & FIRST_ROW_CONTROL == 0;
    Slots::from_iter([Slot {
        offset: 0,
        holds: Holds::Word(if is_quad { &QUAD_PERM } else { &ROW }),
    }])
}

/// A control other than `quad_perm`.
struct Control {
    name: &'static str,
    on: Cap,
    /// The number of the first argument. Each further one adds 1.
    first: u32,
    arguments: Option<RangeInclusive<u32>>,
    /// The lane that a lane reads, given the argument.
    source: fn(u32, u32) -> Option<u32>,
    /// With `{}` for the argument.
    in_words: &'static str,
}

const fn control(
    name: &'static str,
    on: Cap,
    first: u32,
    arguments: Option<RangeInclusive<u32>>,
    source: fn(u32, u32) -> Option<u32>,
    in_words: &'static str,
) -> Control {
    Control { name, on, first, arguments, source, in_words }
}

const fn row_of(lane: u32) -> u32 {
    lane / 16 * 16
}

const SHARE: &str = "In each row of 16, all lanes read the row's lane {}.";

#[rustfmt::skip]
static CONTROLS: &[Control] = &[
    control("row_shl", ON, 0x101, Some(1..=15), |lane, n| (lane % 16 + n < 16).then_some(lane + n), "In each row of 16, lane i reads lane i + {}."),
    control("row_shr", ON, 0x111, Some(1..=15), |lane, n| (lane % 16 >= n).then(|| lane - n), "In each row of 16, lane i reads lane i - {}."),
    control("row_ror", ON, 0x121, Some(1..=15), |lane, n| Some(row_of(lane) + (lane + 16 - n) % 16), "In each row of 16, lane i reads lane i - {}, wrapping around."),
    control("wave_shl", WHOLE_WAVE, 0x130, Some(1..=1), |lane, _| (lane < 63).then_some(lane + 1), "Across the wave, lane i reads lane i + 1."),
    control("wave_rol", WHOLE_WAVE, 0x134, Some(1..=1), |lane, _| Some((lane + 1) % 64), "Across the wave, lane i reads lane i + 1, wrapping around."),
    control("wave_shr", WHOLE_WAVE, 0x138, Some(1..=1), |lane, _| lane.checked_sub(1), "Across the wave, lane i reads lane i - 1."),
    control("wave_ror", WHOLE_WAVE, 0x13c, Some(1..=1), |lane, _| Some((lane + 63) % 64), "Across the wave, lane i reads lane i - 1, wrapping around."),
    control("row_mirror", ON, 0x140, None, |lane, _| Some(lane ^ 15), "Each row of 16 lanes is reversed."),
    control("row_half_mirror", ON, 0x141, None, |lane, _| Some(lane ^ 7), "Each group of 8 lanes is reversed."),
    control("row_bcast", WHOLE_WAVE, 0x142, Some(15..=15), |lane, _| row_of(lane).checked_sub(1), "Each row of 16 reads the last lane of the row before. Sources disagree on what the first row gets."),
    control("row_bcast", WHOLE_WAVE, 0x143, Some(31..=31), |lane, _| (lane > 31).then_some(31), "Lanes 32 to 63 read lane 31. Sources disagree on what the others get."),
    control("row_newbcast", UNIFIED_VGPRS, 0x150, Some(0..=15), |lane, n| Some(row_of(lane) + n), SHARE),
    control("row_share", GFX10.onward(), 0x150, Some(0..=15), |lane, n| Some(row_of(lane) + n), SHARE),
    control("row_xmask", GFX10.onward(), 0x160, Some(0..=15), |lane, n| Some(lane ^ n), "Lane i reads lane i ^ {}."),
];

impl Control {
    /// The argument that gives `number`, which is 0 where it takes none.
    fn argument_for(&self, number: u32) -> Option<u32> {
        let range = self.arguments.clone().unwrap_or(0..=0);
        let argument = number.checked_sub(self.first)? + range.start();
        range.contains(&argument).then_some(argument)
    }
}

/// The row control that a document holds, with its argument.
fn row_control(document: &Document) -> Option<(&'static Control, u32)> {
    let mut present = CONTROLS.iter().filter(|control| document.gpu().has(control.on));
    present.find_map(|control| Some((control, control.argument_for(operand::number(document))?)))
}

fn quad_selectors(document: &Document) -> Option<u32> {
    Some(operand::number(document)).filter(|&number| number < FIRST_ROW_CONTROL)
}

pub fn is_valid(document: &Document) -> bool {
    quad_selectors(document).is_some() || row_control(document).is_some()
}

fn source_lane(document: &Document, lane: u32) -> Option<u32> {
    if let Some(selectors) = quad_selectors(document) {
        return Some(quad::source(selectors, lane));
    }
    let (control, argument) = row_control(document)?;
    (control.source)(lane, argument)
}

fn print(document: &Document) -> String {
    if let Some(selectors) = quad_selectors(document) {
        return format!("quad_perm:[{}]", quad::print(selectors));
    }
    match row_control(document) {
        Some((control, _)) if control.arguments.is_none() => control.name.to_owned(),
        Some((control, argument)) => format!("{}:{argument}", control.name),
        None => format!("{:#x}", operand::number(document)),
    }
}

/// Whether an instruction's modifier of this name is a control, on some GPU.
pub fn is_control(name: &str) -> bool {
    name == "quad_perm" || CONTROLS.iter().any(|control| control.name == name)
}

fn parse(target: Target, source: &str) -> Result<Document, Diagnostic> {
    operand::parse(target, source, read_alone)
}

/// llvm-mc takes no bare number here, but the builtins take nothing else.
pub fn read(target: Target, cursor: &mut Cursor) -> Result<Document, Diagnostic> {
    KIND.require_on(target)?;
    let number = if cursor.is_at_value() {
        cursor.number("a DPP control", 0..=0x1ff)?
    } else if cursor.eat_name("quad_perm") {
        cursor.expect(":")?;
        cursor.expect("[")?;
        let selectors = quad::parse(cursor)?;
        cursor.expect("]")?;
        selectors
    } else {
        parse_row_control(cursor, target.gpu)?
    };
    operand::from_number(&KIND, target, number)
}

fn read_alone(target: Target, cursor: &mut Cursor) -> Result<Document, Diagnostic> {
    let document = read(target, cursor)?;
    let help =
        "row_mask, bank_mask and bound_ctrl are other bits of the instruction; leave them out";
    cursor.finish().map_err(|error| error.help(help))?;
    Ok(document)
}

fn parse_row_control(cursor: &mut Cursor, gpu: &Gpu) -> Result<u32, Diagnostic> {
    let name = cursor.expect_name("a DPP control")?;
    let named: Vec<&Control> = CONTROLS.iter().filter(|control| control.name == name).collect();
    let Some(control) = named.first() else {
        let mut known = vec!["quad_perm"];
        known.extend(CONTROLS.iter().filter(|known| gpu.has(known.on)).map(|known| known.name));
        known.dedup();
        return Err(cursor.unknown("a DPP control", &known));
    };
    if !gpu.has(control.on) {
        let error = cursor.refuse("unknown-field", format!("{} has no {name}", gpu.name));
        return Err(error.help(format!("it exists on {}", target::describe(control.on))));
    }
    if control.arguments.is_none() {
        return Ok(control.first);
    }
    cursor.expect(":")?;
    let argument = cursor.integer()?;
    let mut allowed = Vec::new();
    for control in named {
        let (least, most) = control.arguments.clone().map_or((0, 0), RangeInclusive::into_inner);
        if (least.into()..=most.into()).contains(&argument) {
            return Ok(control.first + argument as u32 - least);
        }
        allowed.push(if least == most { least.to_string() } else { format!("{least} to {most}") });
    }
    let error = cursor.refuse("out-of-range", format!("{name} cannot be {argument}"));
    Err(error.help(format!("use {}", allowed.join(" or "))))
}

fn in_words(document: &Document) -> Vec<String> {
    if let Some(selectors) = quad_selectors(document) {
        return vec![quad::in_words(selectors)];
    }
    let Some((control, argument)) = row_control(document) else {
        return vec!["This GPU has no such control.".to_owned()];
    };
    let mut sentences = vec![control.in_words.replace("{}", &argument.to_string())];
    if (0..document.wave_size()).any(|lane| source_lane(document, lane).is_none()) {
        let rule =
            "A lane with nothing to read gets 0 if bound_ctrl is set, and else is not written.";
        sentences.push(rule.to_owned());
    }
    sentences
}

fn no_such_pattern(document: &Document) -> Option<Hit> {
    if is_valid(document) {
        return None;
    }
    let number = operand::number(document);
    let hit = Hit::new(format!("{number:#x} is no DPP control on {}", document.gpu().name));
    let elsewhere = || CONTROLS.iter().filter(|control| control.argument_for(number).is_some());
    let on = elsewhere().fold(cap::NONE, |on, control| on.or(control.on));
    Some(match elsewhere().next_back() {
        Some(control) => hit.help(format!("it is {} on {}", control.name, target::describe(on))),
        None => hit,
    })
}

/// The control that moves the lanes in the same way, which may be another.
fn retarget(document: &Document, target: Target) -> Result<Moved, Diagnostic> {
    let mut moved = document.reread_on(target)?;
    if is_valid(document) == is_valid(&moved) {
        return Ok((moved, Vec::new()));
    }
    for number in (0..0x200).filter(|_| is_valid(document)) {
        moved.set_word(0, number);
        let agrees = |lane| source_lane(&moved, lane) == source_lane(document, lane);
        if (0..64).all(agrees) {
            return Ok((moved, Vec::new()));
        }
    }
    Err(operand::no_equivalent(document, target))
}
