//! The assembler's functions. They work on 64-bit signed numbers.

use crate::diagnostic::Diagnostic;
use crate::register::compute;
use crate::residency::{llvm_sgpr_waves, share};
use crate::target::{Gpu, cap};
use crate::text;

/// `None` is a division by zero, or an overflow.
pub type Apply = fn(&Gpu, &[i64]) -> Option<i64>;

struct Function {
    name: &'static str,
    /// The numbers of arguments that it takes; empty for any.
    arities: &'static [usize],
    apply: Apply,
}

const fn function(name: &'static str, arities: &'static [usize], apply: Apply) -> Function {
    Function { name, arities, apply }
}

pub const INST_PREF_SIZE: &str = "instprefsize";

/// `min`, `instprefsize` and the longer `occupancy` are LLVM 23's.
const FUNCTIONS: [Function; 8] = [
    function("max", &[], |_, all| all.iter().copied().max()),
    function("min", &[], |_, all| all.iter().copied().min()),
    function("or", &[], |_, all| Some(all.iter().fold(0, |a, b| a | b))),
    function("alignto", &[2], align_to),
    function("extrasgprs", &[3], extra_sgprs),
    function("totalnumvgprs", &[2], total_vgprs),
    function("occupancy", &[7, 9], occupancy),
    function(INST_PREF_SIZE, &[1], prefetched_lines),
];

pub fn named(name: &str, arguments: usize) -> Result<Apply, Diagnostic> {
    let Some(function) = FUNCTIONS.iter().find(|function| function.name == name) else {
        let message = format!("there is no function {}", text::quote(name));
        let known = text::list(&FUNCTIONS.map(|function| function.name), "and");
        return Err(Diagnostic::error("syntax", message).help(format!("there are {known}")));
    };
    if function.arities.is_empty() || function.arities.contains(&arguments) {
        return Ok(function.apply);
    }
    let counts: Vec<String> = function.arities.iter().map(usize::to_string).collect();
    Err(Diagnostic::error(
        "syntax",
        format!("`{name}` takes {} arguments", text::list(&counts, "or")),
    ))
}

fn align_to(_: &Gpu, arguments: &[i64]) -> Option<i64> {
    let aligned = (arguments[0] as u64).checked_next_multiple_of(arguments[1] as u64)?;
    Some(aligned as i64)
}

fn extra_sgprs(gpu: &Gpu, used: &[i64]) -> Option<i64> {
    Some(gpu.extra_sgprs(used[0] != 0, used[1] != 0, used[2] != 0).into())
}

/// The cache lines that this many bytes of code take, as far as the field can hold them.
fn prefetched_lines(gpu: &Gpu, code_bytes: &[i64]) -> Option<i64> {
    const LINE_BYTES: u64 = 128;
    let field = compute::RSRC3.fields(gpu).find(|field| field.name == "INST_PREF_SIZE");
    let most = field.map_or(0, |field| field.max());
    Some((code_bytes[0] as u64).div_ceil(LINE_BYTES).min(most.into()) as i64)
}

fn total_vgprs(gpu: &Gpu, counts: &[i64]) -> Option<i64> {
    let (agprs, vgprs) = (counts[0] as u64, counts[1] as u64);
    let stacked = gpu.has(cap::UNIFIED_VGPRS) && agprs > 0;
    Some(if stacked {
        vgprs.checked_next_multiple_of(4)?.wrapping_add(agprs)
    } else {
        vgprs.max(agprs)
    } as i64)
}

fn occupancy(_: &Gpu, arguments: &[i64]) -> Option<i64> {
    // LLVM's own numbers for its generations.
    const VOLCANIC_ISLANDS: u32 = 7;
    const GFX10: u32 = 9;
    let arguments: Vec<u32> = arguments.iter().map(|&n| n as u32).collect();
    let &[slots, step, file, ref middle @ .., sgprs, vgprs] = &arguments[..] else { return None };
    let mut waves = match *middle {
        [_, start] | [start, _, _, _] if sgprs == 0 => start,
        [generation, start] if generation >= GFX10 => start.min(slots),
        [generation, start] => start.min(llvm_sgpr_waves(generation >= VOLCANIC_ISLANDS, sgprs)),
        [start, sgpr_file, sgpr_step, for_traps] => {
            let each = sgprs.checked_add(for_traps)?.checked_next_multiple_of(sgpr_step)?;
            start.min((sgpr_file / each).min(slots).max(1))
        }
        _ => return None,
    };
    if vgprs > 0 {
        let fitting = if vgprs < step {
            slots
        } else {
            share(file, std::num::NonZero::new(step)?.get(), vgprs)
        };
        waves = waves.min(fitting.max(1)).min(slots);
    }
    Some(waves.into())
}
