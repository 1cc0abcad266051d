//! Rules on config streams, and the places where LLVM 22 writes one wrongly.

use crate::document::{Document, Hit, Rule};
use crate::kinds::config::gcn;
use crate::register::fields::{FIRST_PIXEL_INPUT, VGPRS};
use crate::register::graphics::{PS_INPUT_ADDR, PS_INPUT_ENA, PS_INPUTS, RSRC1_PS};
use crate::register::{self, UNKNOWN};

pub static RULES: &[Rule] = &[
    Rule::warning("no-interpolation-input", no_interpolation_input).fix(enable_interpolation),
    Rule::note("interpolation-left-to-driver", left_to_driver).fix(enable_interpolation),
    Rule::warning("input-without-vgprs", input_without_vgprs).fix(|document| {
        if let Some((index, (enabled, placed))) =
            document.index_of(&PS_INPUT_ADDR).zip(inputs(document))
        {
            document.set_word(index, placed | enabled);
        }
    }),
    Rule::warning("inputs-past-vgprs", inputs_past_vgprs).fix(|document| {
        if let Some(needed) = input_vgprs(document) {
            document.mend(VGPRS, needed);
        }
    }),
    Rule::warning("llvm-lds-granule", llvm_lds_granule).fix(|document| {
        if let Some((place, bits)) = document.lds_field().zip(documented_lds_bits(document)) {
            document.put(place, bits);
            document.typed.lds_bytes = None;
        }
    }),
    Rule::note("llvm-old-address", llvm_old_address),
    Rule::note("unknown-register", unknown_register),
    Rule::note("repeated-register", repeated_register),
];

/// The masks of inputs that are computed, and that are given VGPRs.
fn inputs(document: &Document) -> Option<(u32, u32)> {
    let enabled = document.value(&PS_INPUT_ENA)? & 0xffff;
    Some((enabled, document.value(&PS_INPUT_ADDR).unwrap_or(enabled)))
}

/// LLVM forces an input on more often than the hardware needs: line stipple alone will do.
fn lacks_interpolation(inputs: u32) -> bool {
    const LINE_STIPPLE: u32 = 1 << 7;
    const LINEAR_CENTER: u32 = 1 << 5;
    let stand_in = if inputs & LINE_STIPPLE != 0 { LINEAR_CENTER } else { 0 };
    gcn::lacks_interpolation(inputs | stand_in)
}

/// The VGPRs up to the last one that the hardware writes an input to.
fn input_vgprs(document: &Document) -> Option<u32> {
    let (enabled, placed) = inputs(document)?;
    let mut next = 0;
    let mut needed = 0;
    for input in PS_INPUTS.iter().filter(|input| input.get(placed) != 0) {
        next += input.steps();
        if input.get(enabled) != 0 {
            needed = next;
        }
    }
    Some(needed)
}

fn inputs_past_vgprs(document: &Document) -> Option<Hit> {
    let needed = input_vgprs(document)?;
    let allocated = document.allocated_vgprs().filter(|&allocated| allocated < needed)?;
    if document.rsrc1()? != &RSRC1_PS {
        return None;
    }
    let message = format!("the pixel inputs fill {needed} VGPRs, but {allocated} are allocated");
    Some(Hit::at(document, VGPRS, message).help(format!("raise the VGPR count to {needed}")))
}

fn enable_interpolation(document: &mut Document) {
    let Some((enabled, placed)) = inputs(document) else { return };
    // An input that already has VGPRs moves nothing when it is switched on.
    let input = (0..8)
        .map(|bit| 1 << bit)
        .find(|&input| placed & input != 0 && !lacks_interpolation(enabled | input));
    for register in [&PS_INPUT_ENA, &PS_INPUT_ADDR] {
        if let Some(word) = document.index_of(register).and_then(|index| document.word(index)) {
            document.set_word(word.index, word.value | input.unwrap_or(1));
        }
    }
}

fn no_interpolation_input(document: &Document) -> Option<Hit> {
    let (enabled, placed) = inputs(document)?;
    if !lacks_interpolation(enabled) || !lacks_interpolation(enabled | placed) {
        return None;
    }
    let message = "a pixel shader needs a PERSP, LINEAR or line stipple input, and POS_W needs a \
        PERSP one; without, the GPU hangs";
    Some(Hit::at(document, FIRST_PIXEL_INPUT, message).help("enable PERSP_SAMPLE"))
}

fn left_to_driver(document: &Document) -> Option<Hit> {
    let (enabled, placed) = inputs(document)?;
    if !lacks_interpolation(enabled) || lacks_interpolation(enabled | placed) {
        return None;
    }
    let message = "INPUT_ENA lacks an interpolation input that the hardware needs; INPUT_ADDR has \
        one, which the driver must enable";
    Some(Hit::at(document, FIRST_PIXEL_INPUT, message).help("enable it here"))
}

fn input_without_vgprs(document: &Document) -> Option<Hit> {
    let (enabled, placed) = inputs(document)?;
    let field = PS_INPUTS.iter().find(|field| field.get(enabled & !placed) != 0)?;
    let message = format!(
        "{} is on in INPUT_ENA but has no VGPRs in INPUT_ADDR, which must hold every enabled input",
        field.name
    );
    let hit = Hit::new(message).help("give every enabled input its VGPRs");
    Some(Hit { field: Some((&PS_INPUT_ADDR, field.name)), ..hit })
}

/// The field that the typed LDS size needs, where that is more than it holds.
fn documented_lds_bits(document: &Document) -> Option<u32> {
    let bytes = document.typed.lds_bytes?;
    let (word, field) = document.find(document.lds_field()?)?;
    let scale = document.scale(field)?;
    let bits = field.get(word.value);
    let needed = bytes.div_ceil(scale.documented_granule);
    (scale.encode(bytes) == bits && needed > bits).then_some(needed)
}

fn llvm_lds_granule(document: &Document) -> Option<Hit> {
    let (needed, field, family) =
        (documented_lds_bits(document)?, document.lds_field()?, document.gpu().family);
    let message = format!(
        "LLVM 22 counts LDS in blocks of {} bytes, but this GPU's are {}, so the workgroup gets only {} bytes",
        family.llvm_lds_granule,
        family.lds_granule,
        document.lds_bytes()?
    );
    Some(Hit::at(document, field, message).help(format!("write the documented value, {needed}")))
}

fn llvm_old_address(document: &Document) -> Option<Hit> {
    let gpu = document.gpu();
    if document.is_kernel() {
        return None;
    }
    document.words().find_map(|word| {
        let &(_, real) = word.register.addresses.iter().rfind(|(on, _)| gpu.has(*on))?;
        let written = word.address.filter(|&address| address != real)?;
        let message = format!(
            "LLVM 22 writes {} at {written:#x}; on {} a driver has to put it at {real:#x}",
            word.register.name, gpu.name
        );
        Some(Hit::new(message))
    })
}

fn unknown_register(document: &Document) -> Option<Hit> {
    if document.is_kernel() {
        return None;
    }
    let address = document.words().find(|word| word.register == &UNKNOWN)?.address?;
    let message = format!(
        "{address:#x} is not a program register of {}; its pair is kept as it is",
        document.gpu().name
    );
    let as_dwords =
        address.checked_mul(4).and_then(|bytes| register::at_address(document.gpu(), bytes));
    let help = as_dwords
        .filter(|_| address > register::pseudo::HIGHEST_ADDRESS)
        .map(|register| format!("as a dword address it would be {}", register.name));
    Some(Hit { field: None, message, help })
}

fn repeated_register(document: &Document) -> Option<Hit> {
    if document.is_kernel() {
        return None;
    }
    let word = document
        .words()
        .find(|word| document.index_of(word.register).is_some_and(|last| last != word.index))?;
    let message =
        format!("{} is written more than once; the last value counts", word.register.name);
    Some(Hit::new(message))
}
