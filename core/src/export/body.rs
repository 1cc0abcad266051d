//! The code of a new kernel: names for its registers, and loads of its arguments.

use crate::document::{Argument, Document};
use crate::kinds::program::Sgprs;
use crate::launch::{arguments, values};
use crate::register::fields;
use crate::target::cap::{self, Cap, GFX6, GFX7, GFX11, GFX12};

/// A scalar load's offset counts dwords.
const DWORD_OFFSETS: Cap = GFX6.or(GFX7);
/// Mnemonics give their size in bits.
const SIZES_IN_BITS: Cap = GFX11.onward();
/// Each counter has a wait of its own.
const SPLIT_WAITS: Cap = GFX12.onward();
/// Old firmware cannot preload, and new firmware skips the 256 bytes that make up for that.
const PRELOAD_PROLOGUE: Cap = cap::UNIFIED_VGPRS;

/// The `.set` lines, and the instructions.
pub fn of(kernel: &Document) -> (String, String) {
    let values = values::of(kernel);
    let mut names = format!("; What a wave starts with\n{}", values::set_lines(&values));
    let first_of = |holds: &str| {
        values.iter().find(|value| value.holds == holds).map(|value| value.place.first)
    };
    let pointer = first_of("kernarg_segment_ptr");
    let mut code = String::new();
    if let Some(first) = first_of("kernarg_preload")
        && kernel.gpu().has(PRELOAD_PROLOGUE)
    {
        code += &prologue(kernel, first, pointer);
    }

    let base = arguments::first_free_sgpr(kernel);
    let wanted = match &kernel.context.arguments[..] {
        [] => kernel.bits(fields::KERNARG_SIZE).unwrap_or(0),
        all => arguments::end(arguments::explicit(all)),
    };
    let dwords = wanted.div_ceil(4).min(usable_sgprs(kernel).saturating_sub(base));
    if let Some(pointer) = pointer.filter(|_| dwords > 0) {
        names += &argument_names(kernel, base, dwords);
        code += &loads(kernel, pointer, base, dwords);
        code += wait(kernel);
    }
    let loaded = if pointer.is_some() { 4 * dwords } else { 0 };
    if loaded < wanted {
        let reason = if pointer.is_some() { "no SGPRs are left" } else { "there is no pointer" };
        code +=
            &format!("  ; The arguments from byte {loaded} are not loaded: {reason} for them.\n");
    }
    (names, code + "  ; Your code goes here.\n  s_endpgm\n")
}

fn usable_sgprs(kernel: &Document) -> u32 {
    Sgprs::of(kernel).count.min(kernel.gpu().family.addressable_sgprs)
}

fn prologue(kernel: &Document, first: u32, pointer: Option<u32>) -> String {
    let mut code = "  ; Firmware that preloads arguments skips these first 256 bytes.\n".to_owned();
    let offset = kernel.bits(fields::PRELOAD_OFFSET).unwrap_or(0);
    let length = kernel.bits(fields::PRELOAD_LENGTH).unwrap_or(0);
    if let Some(pointer) = pointer {
        for dword in 0..length {
            code += &load(kernel, pointer, first + dword, offset + dword, 1);
        }
        code += wait(kernel);
    }
    code + "  s_branch .Lpreloaded\n.p2align 8\n.Lpreloaded:\n"
}

/// The widest loads first, which keeps each aligned.
fn loads(kernel: &Document, pointer: u32, base: u32, dwords: u32) -> String {
    let mut code = String::new();
    let mut done = 0;
    while done < dwords {
        let count = 1 << (dwords - done).min(16).ilog2();
        code += &load(kernel, pointer, base + done, done, count);
        done += count;
    }
    code
}

fn load(kernel: &Document, pointer: u32, first: u32, dword: u32, count: u32) -> String {
    let gpu = kernel.gpu();
    let mnemonic = match count {
        _ if gpu.has(SIZES_IN_BITS) => format!("s_load_b{}", 32 * count),
        1 => "s_load_dword".to_owned(),
        _ => format!("s_load_dwordx{count}"),
    };
    let registers = values::register_run("s", first, count);
    let offset = if gpu.has(DWORD_OFFSETS) { dword } else { 4 * dword };
    format!("  {mnemonic} {registers}, {}, {offset:#x}\n", values::register_run("s", pointer, 2))
}

fn wait(kernel: &Document) -> &'static str {
    if kernel.gpu().has(SPLIT_WAITS) { "  s_wait_kmcnt 0\n" } else { "  s_waitcnt lgkmcnt(0)\n" }
}

fn argument_names(kernel: &Document, base: u32, dwords: u32) -> String {
    let mut lines = String::new();
    for (number, argument) in arguments::explicit(&kernel.context.arguments).enumerate() {
        let Argument { offset, size, .. } = *argument;
        if size == 0 || offset.saturating_add(size) > 4 * dwords {
            continue;
        }
        let mut name = argument.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if name.is_empty() {
            name = number.to_string();
        }
        let first = base + offset / 4;
        let mut place = values::register_run("s", first, (offset % 4 + size).div_ceil(4));
        if offset % 4 != 0 || size < 4 {
            place += &format!(", {} bits from bit {}", 8 * size, 8 * (offset % 4));
        }
        lines += &format!(".set s_arg_{name}, {first} ; {place}\n");
    }
    if lines.is_empty() { lines } else { format!("\n; Where the arguments are loaded to\n{lines}") }
}
