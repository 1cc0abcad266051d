//! The metadata that HIP needs to load a kernel, in agreement with its descriptor.

use crate::document::{Argument, Document};
use crate::kinds::descriptor::print;
use crate::launch::arguments;
use crate::register::fields;
use crate::residency::{Demand, MAX_WORKGROUP_SIZE};
use crate::target::cap;

pub fn of(kernel: &Document) -> String {
    let name = print::symbol(&kernel.name);
    let name = name.trim_matches('"');
    let minor = if kernel.cov > 4 { 2 } else { 1 };
    let mut text = format!(
        ".amdgpu_metadata\n---\namdhsa.version: [1, {minor}]\n\
         amdhsa.target: amdgcn-amd-amdhsa--{}\n\
         amdhsa.kernels:\n  - .name: {}\n    .symbol: {}\n",
        kernel.target,
        string(name),
        string(&format!("{name}.kd")),
    );
    for (key, number) in numbers(kernel) {
        text += &format!("    .{key}: {number}\n");
    }
    if kernel.is_set(fields::DYNAMIC_STACK) {
        text += "    .uses_dynamic_stack: true\n";
    }
    if !kernel.context.arguments.is_empty() {
        text += "    .args:\n";
    }
    for argument in kernel.context.arguments.iter() {
        text += &entry(argument);
    }
    text + "...\n.end_amdgpu_metadata\n"
}

fn numbers(kernel: &Document) -> Vec<(&'static str, u32)> {
    let gpu = kernel.gpu();
    let all = &*kernel.context.arguments;
    let size = kernel.bits(fields::KERNARG_SIZE).filter(|&size| size > 0);
    let vgprs = kernel.amount(fields::VGPRS).unwrap_or(0);
    let fitting = Demand::of(kernel).map_or(0, |demand| demand.largest_workgroup(gpu));
    let largest = fitting.clamp(kernel.wave_size(), MAX_WORKGROUP_SIZE);
    let mut numbers = vec![
        ("kernarg_segment_size", size.unwrap_or(arguments::end(all))),
        ("kernarg_segment_align", all.iter().map(arguments::alignment).fold(8, u32::max)),
        ("group_segment_fixed_size", kernel.lds_bytes().unwrap_or(0)),
        ("private_segment_fixed_size", kernel.scratch_bytes().unwrap_or(0)),
        ("wavefront_size", kernel.wave_size()),
        ("sgpr_count", kernel.total_sgprs()),
        ("vgpr_count", vgprs),
        ("max_flat_workgroup_size", kernel.context.workgroup_size.unwrap_or(largest)),
    ];
    if let Some(first) = kernel.amount(fields::ACCUM_OFFSET).filter(|_| gpu.has(cap::AGPRS)) {
        numbers.push(("agpr_count", vgprs.saturating_sub(first)));
    }
    numbers
}

fn entry(argument: &Argument) -> String {
    let Argument { offset, size, kind, name } = argument;
    let mut text = format!("      - .offset: {offset}\n        .size: {size}\n");
    text += &format!("        .value_kind: {}\n", string(kind));
    if kind == arguments::GLOBAL_BUFFER {
        text += "        .address_space: global\n";
    }
    if !name.is_empty() {
        text += &format!("        .name: {}\n", string(name));
    }
    text
}

/// LLVM's YAML takes `n` for false and `inf` for a number, even in quotes, unless it has a tag.
fn string(text: &str) -> String {
    const NOT_TEXT: [&str; 12] =
        ["y", "n", "yes", "no", "on", "off", "true", "false", "null", "inf", "infinity", "nan"];
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '.')
        && !NOT_TEXT.contains(&text.to_ascii_lowercase().as_str());
    if is_plain {
        return text.to_owned();
    }
    let printable = crate::text::printable(text);
    if !printable.contains([';', '#', '/']) {
        return format!("!str '{}'", printable.replace('\'', "''"));
    }
    // The assembler drops comments first, even inside quotes.
    let escaped = printable.chars().map(|letter| match letter {
        ';' | '#' | '/' | '"' | '\\' => format!("\\x{:02x}", u32::from(letter)),
        _ => letter.to_string(),
    });
    format!("!str \"{}\"", escaped.collect::<String>())
}
