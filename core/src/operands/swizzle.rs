//! The offset of `ds_swizzle_b32`, which is a pattern of lanes and not an address.

use super::operand::{self, quad};
use crate::bits::{Field, field, flag};
use crate::diagnostic::Diagnostic;
use crate::document::{
    Document, Hit, Holds, Kind, Layout, Moved, Operand, Preset, Rule, Size, Slot, Slots, Text,
};
use crate::register::Register;
use crate::target::cap::{AMDGCN, Cap, GFX9};
use crate::target::{self, Gpu, Target};
use crate::text::Cursor;

pub static KIND: Kind = Kind {
    title: "swizzle pattern",
    about: "How ds_swizzle_b32 moves values among 32 lanes.",
    defaults: |document| document.set_word(0, AND.mask()),
    retarget,
    operand: Some(Operand { print, parse }),
    in_words,
    source_lane: Some(|document, lane| {
        Some(Pattern::of(document)?.source(lane % 32) + lane / 32 * 32)
    }),
    walked_words: &[&BITMASK, &QUAD_PERM, &ROTATE, &FFT],
    rules: &[
        Rule::warning("no-such-lane-pattern", no_such_pattern),
        Rule::warning("swizzle-without-pattern", without_pattern),
        operand::INEXPRESSIBLE,
    ],
    texts: &[
        operand::OPERAND,
        Text {
            title: "Instruction",
            write: |swizzle| format!("ds_swizzle_b32 v0, v0 offset:{}", operand::exact(swizzle)),
        },
        Text {
            title: "Builtin",
            write: |it| format!("__builtin_amdgcn_ds_swizzle(value, {:#x})", operand::number(it)),
        },
    ],
    presets: &[
        Preset {
            title: "Swap groups of 4",
            gpu: "gfx942",
            build: |on| parse(on, "swizzle(SWAP,4)"),
        },
        Preset {
            title: "Reverse each 8",
            gpu: "gfx942",
            build: |on| parse(on, "swizzle(REVERSE,8)"),
        },
        Preset {
            title: "Broadcast within 16",
            gpu: "gfx942",
            build: |on| parse(on, "swizzle(BROADCAST,16,15)"),
        },
        Preset {
            title: "Rotate each quad",
            gpu: "gfx942",
            build: |on| parse(on, "swizzle(QUAD_PERM,1,2,3,0)"),
        },
        Preset {
            title: "Rotate by 1",
            gpu: "gfx942",
            build: |on| parse(on, "swizzle(ROTATE,0,1)"),
        },
        Preset {
            title: "Reverse the bits",
            gpu: "gfx942",
            build: |on| parse(on, "swizzle(FFT,0)"),
        },
    ],
    ..Kind::plain("swizzle", AMDGCN, Size::Bytes(2), Layout::Walk(layout))
};

const LATER_MODES: Cap = GFX9.onward();
const QUAD_PERM_MODE: u32 = 0x8000;
const ROTATE_MODE: u32 = 0xc000;
const FFT_MODE: u32 = 0xe000;

#[rustfmt::skip]
mod rows {
    use super::*;

    const MODE: Field = field("MODE", 15, 15, "Mode", "The top bits choose what the others mean: 0 is bit masks, 10 a permutation of each quad, 110 a rotation and 111 the FFT pattern.");

    pub const AND: Field = field("AND_MASK", 4, 0, "And", "First, the bits of a lane's number that are kept.");
    pub const OR: Field = field("OR_MASK", 9, 5, "Or", "Second, the bits that are set.");
    pub const XOR: Field = field("XOR_MASK", 14, 10, "Xor", "Last, the bits that are flipped. The result is the lane to read.");
    pub static BITMASK: Register = operand::immediate("SWIZZLE_BITMASK", "A lane pattern made of three masks", AMDGCN, &[&[AND, OR, XOR, MODE]]);

    pub static QUAD_PERM: Register = operand::immediate("SWIZZLE_QUAD_PERM", "A lane pattern within each four lanes", AMDGCN, &[
        quad::SELECTORS, &[MODE.at(15, 14)],
    ]);

    pub const KEPT: Field = field("MASK", 4, 0, "Bits kept", "The bits of a lane's number that stay as they are. LLVM's text for a rotation cannot set them.");
    pub const AMOUNT: Field = field("AMOUNT", 9, 5, "Lanes", "How many lanes the values move.");
    pub const RIGHT: Field = flag("DIRECTION", 10, "Direction", "Left makes a lane read a higher one, and right a lower one.").values(&["left", "right"]);
    pub static ROTATE: Register = operand::immediate("SWIZZLE_ROTATE", "A rotation of 32 lanes", LATER_MODES, &[&[KEPT, AMOUNT, RIGHT, MODE.at(15, 13)]]);

    pub static FFT: Register = operand::immediate("SWIZZLE_FFT", "The bit-reversed order of an FFT", LATER_MODES, &[&[KEPT, MODE.at(15, 13)]]);
}

use rows::*;

fn layout(bytes: &[u8]) -> Slots {
    let register = match operand::number_in(bytes) {
        ..QUAD_PERM_MODE => &BITMASK,
        QUAD_PERM_MODE..ROTATE_MODE => &QUAD_PERM,
        ROTATE_MODE..FFT_MODE => &ROTATE,
        _ => &FFT,
    };
    Slots::from_iter([Slot { offset: 0, holds: Holds::Word(register) }])
}

/// What the number means. The first four are all made of the three masks.
#[derive(Clone, Copy)]
enum Pattern {
    Swap(u32),
    Reverse(u32),
    Broadcast { group: u32, lane: u32 },
    Masks { and: u32, or: u32, xor: u32 },
    Quad(u32),
    Rotate { right: bool, amount: u32, kept: u32 },
    Fft { kept: u32 },
}

impl Pattern {
    /// `None` for a mode that the GPU lacks.
    fn of(document: &Document) -> Option<Pattern> {
        let number = operand::number(document);
        let kept = KEPT.get(number);
        Some(match number {
            ..QUAD_PERM_MODE => Pattern::of_masks(AND.get(number), OR.get(number), XOR.get(number)),
            QUAD_PERM_MODE..ROTATE_MODE => Pattern::Quad(number & 0xff),
            _ if !document.gpu().has(LATER_MODES) => return None,
            ROTATE_MODE..FFT_MODE => {
                Pattern::Rotate { right: RIGHT.get(number) == 1, amount: AMOUNT.get(number), kept }
            }
            _ => Pattern::Fft { kept },
        })
    }

    fn of_masks(and: u32, or: u32, xor: u32) -> Pattern {
        let only_flips = and == 31 && or == 0 && xor != 0;
        let group = 32 - and;
        if only_flips && xor.is_power_of_two() {
            Pattern::Swap(xor)
        } else if only_flips && (xor + 1).is_power_of_two() {
            Pattern::Reverse(xor + 1)
        } else if group > 1 && group.is_power_of_two() && or < group && xor == 0 {
            Pattern::Broadcast { group, lane: or }
        } else {
            Pattern::Masks { and, or, xor }
        }
    }

    /// The lane that `lane` reads, among 32.
    fn source(self, lane: u32) -> u32 {
        match self {
            Pattern::Swap(group) => lane ^ group,
            Pattern::Reverse(group) => lane ^ (group - 1),
            Pattern::Broadcast { group, lane: chosen } => lane / group * group + chosen,
            Pattern::Masks { and, or, xor } => ((lane & and) | or) ^ xor,
            Pattern::Quad(selectors) => quad::source(selectors, lane),
            Pattern::Rotate { right, amount, kept } => {
                let moved = if right { lane + 32 - amount } else { lane + amount };
                (lane & kept) | ((moved % 32) & !kept)
            }
            Pattern::Fft { kept } => {
                let reversed = lane.reverse_bits() >> 27;
                (reversed >> kept.count_ones()) | (lane & kept)
            }
        }
    }

    /// What it does to each bit of a lane's number, from the top: LLVM's `01pi`.
    fn letters(self) -> String {
        let letter = |bit: u32| match (self.source(0) >> bit & 1, self.source(31) >> bit & 1) {
            (0, 0) => '0',
            (1, 1) => '1',
            (0, _) => 'p',
            _ => 'i',
        };
        (0..5).rev().map(letter).collect()
    }
}

fn print(document: &Document) -> String {
    let number = operand::number(document);
    let Some(pattern) = Pattern::of(document) else { return number.to_string() };
    let arguments = match pattern {
        Pattern::Swap(group) => format!("SWAP,{group}"),
        Pattern::Reverse(group) => format!("REVERSE,{group}"),
        Pattern::Broadcast { group, lane } => format!("BROADCAST,{group},{lane}"),
        Pattern::Masks { .. } => format!("BITMASK_PERM,\"{}\"", pattern.letters()),
        Pattern::Quad(selectors) if number != QUAD_PERM_MODE | selectors => {
            return number.to_string();
        }
        Pattern::Quad(selectors) => format!("QUAD_PERM,{}", quad::print(selectors)),
        Pattern::Rotate { right, amount, .. } => format!("ROTATE,{},{amount}", u8::from(right)),
        Pattern::Fft { kept } => format!("FFT,{kept}"),
    };
    format!("swizzle({arguments})")
}

fn parse(target: Target, source: &str) -> Result<Document, Diagnostic> {
    operand::parse(target, source, read)
}

pub fn read(target: Target, cursor: &mut Cursor) -> Result<Document, Diagnostic> {
    KIND.require_on(target)?;
    if cursor.eat_name("offset") {
        cursor.expect(":")?;
    }
    let number = if cursor.is_at_value() {
        cursor.number("the pattern", 0..=0xffff)?
    } else if cursor.expect_name("`swizzle`")? == "swizzle" {
        cursor.expect("(")?;
        let number = parse_mode(cursor, target.gpu)?;
        cursor.expect(")")?;
        number
    } else {
        return Err(cursor.unknown("a lane pattern", &["swizzle(MODE, ...)"]));
    };
    operand::from_number(&KIND, target, number)
}

fn parse_mode(cursor: &mut Cursor, gpu: &Gpu) -> Result<u32, Diagnostic> {
    const MODES: [&str; 7] =
        ["SWAP", "REVERSE", "BROADCAST", "BITMASK_PERM", "QUAD_PERM", "ROTATE", "FFT"];
    let mode = cursor.expect_name("a mode")?;
    if !MODES.contains(&mode) {
        return Err(cursor.unknown("a mode", &MODES));
    }
    if matches!(mode, "ROTATE" | "FFT") && !gpu.has(LATER_MODES) {
        let error = cursor.refuse("unknown-field", format!("{} has no {mode} mode", gpu.name));
        return Err(error.help(format!("it exists on {}", target::describe(LATER_MODES))));
    }
    cursor.expect(",")?;
    Ok(match mode {
        "SWAP" => XOR.set(AND.mask(), parse_group(cursor, 1, 16)?),
        "REVERSE" => XOR.set(AND.mask(), parse_group(cursor, 2, 32)? - 1),
        "BROADCAST" => {
            let group = parse_group(cursor, 2, 32)?;
            cursor.expect(",")?;
            OR.set(32 - group, cursor.number("the lane", 0..=group - 1)?)
        }
        "BITMASK_PERM" => parse_letters(cursor)?,
        "QUAD_PERM" => QUAD_PERM_MODE | quad::parse(cursor)?,
        "ROTATE" => {
            let direction = RIGHT.set(ROTATE_MODE, cursor.number("the direction", 0..=1)?);
            cursor.expect(",")?;
            AMOUNT.set(direction, cursor.number("the number of lanes", 0..=31)?)
        }
        _ => KEPT.set(FFT_MODE, cursor.number("the mask", 0..=31)?),
    })
}

fn parse_group(cursor: &mut Cursor, least: u32, most: u32) -> Result<u32, Diagnostic> {
    let group = cursor.number("the group's size", least..=most)?;
    if !group.is_power_of_two() {
        let error = cursor.refuse("out-of-range", format!("the group's size cannot be {group}"));
        return Err(error.help("use a power of two"));
    }
    Ok(group)
}

fn parse_letters(cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let letters = cursor.string().ok_or_else(|| cursor.unexpected("text between double quotes"))?;
    if letters.len() != 5 || !letters.chars().all(|letter| "01pi".contains(letter)) {
        let error = cursor.refuse("syntax", "the mask must have five characters".to_owned());
        return Err(error.help("for each bit use 0, 1, p to preserve it or i to invert it"));
    }
    let mask = |among: &str| {
        letters.chars().fold(0, |mask, letter| mask << 1 | u32::from(among.contains(letter)))
    };
    Ok(XOR.set(OR.set(mask("pi"), mask("1")), mask("i")))
}

fn in_words(document: &Document) -> Vec<String> {
    let Some(pattern) = Pattern::of(document) else {
        return vec!["This GPU has no such mode.".to_owned()];
    };
    let sentence = match pattern {
        Pattern::Swap(1) => "Neighbouring lanes swap.".to_owned(),
        Pattern::Swap(group) => format!("Neighbouring groups of {group} lanes swap."),
        Pattern::Reverse(group) => format!("Each group of {group} lanes is reversed."),
        Pattern::Broadcast { group, lane } => {
            format!("In each group of {group} lanes, all read the group's lane {lane}.")
        }
        Pattern::Masks { and, or, xor } => {
            format!("Lane i reads lane ((i & {and}) | {or}) ^ {xor}.")
        }
        Pattern::Quad(selectors) => quad::in_words(selectors),
        Pattern::Rotate { right, amount, kept } => {
            let sign = if right { '-' } else { '+' };
            let but =
                if kept == 0 { String::new() } else { format!(", keeping the bits of i & {kept}") };
            format!("Lane i reads lane i {sign} {amount}, wrapping around at 32{but}.")
        }
        Pattern::Fft { kept: 0 } => {
            "Lane i reads the lane that i's five bits spell backwards.".into()
        }
        Pattern::Fft { kept } => format!(
            "Lane i reads lane (i's five bits backwards >> {}) | (i & {kept}).",
            kept.count_ones()
        ),
    };
    vec![
        sentence,
        "Values stay within their 32 lanes. Reading an inactive lane gives 0.".to_owned(),
    ]
}

fn no_such_pattern(document: &Document) -> Option<Hit> {
    if Pattern::of(document).is_some() {
        return None;
    }
    let message = format!("{} has no rotate or FFT mode", document.gpu().name);
    Some(Hit::new(message).help(format!("they exist on {}", target::describe(LATER_MODES))))
}

fn without_pattern(document: &Document) -> Option<Hit> {
    let message = "0 is what a forgotten offset gives, and LLVM prints no operand for it: \
        it does not leave values in place, but makes every lane read lane 0";
    (operand::number(document) == 0).then(|| Hit::new(message))
}

fn retarget(document: &Document, target: Target) -> Result<Moved, Diagnostic> {
    let moved = document.reread_on(target)?;
    if Pattern::of(document).is_some() != Pattern::of(&moved).is_some() {
        return Err(operand::no_equivalent(document, target));
    }
    Ok((moved, Vec::new()))
}
