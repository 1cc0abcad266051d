//! What ROCr and HIP refuse or misread when they load a kernel, from a binary or from its source.

use super::launch::PRELOAD_SKIP_BYTES;
use crate::document::Argument;
use crate::document::rule::{Hit, Rule};
use crate::kernel::{Entry, Kernel, Packing};
use crate::register::fields;
use crate::text;

/// The hardware is given the entry's address without its low eight bits.
const ENTRY_ALIGNMENT: u64 = 256;

pub static RULES: &[Rule<Kernel>] = &[
    Rule::warning("wave-size-unstated", wave_size_unstated),
    Rule::warning("entry-outside-code", entry_outside_code),
    Rule::warning("entry-misaligned", entry_misaligned),
    Rule::warning("no-metadata", no_metadata),
    Rule::warning("kernel-not-global", not_global),
    Rule::warning("metadata-contradicts", contradictions),
    Rule::warning("arguments-overflow", overflow),
    Rule::warning("arguments-overlap", overlap),
    Rule::warning("preload-skips-code", preload_skips_code),
    Rule::note("entry-unlinked", entry_unlinked),
    Rule::note("registers-rebuilt", registers_rebuilt),
];

fn wave_size_unstated(kernel: &Kernel) -> Option<Hit> {
    let message = "the wave size is not stated: LLVM 22 takes wave32 and LLVM 14 wave64, and code \
        run at the wrong size can hang";
    let help = "add `.amdhsa_wavefront_size32 1` or `0`";
    kernel.standing.lacks_wave_size.then(|| Hit::new(message).help(help))
}

fn entry_unlinked(kernel: &Kernel) -> Option<Hit> {
    let message = "the entry offset is 0 because the file is relocatable; the linker fills it in";
    matches!(kernel.entry, Entry::Unlinked { .. }).then(|| Hit::new(message))
}

fn entry_outside_code(kernel: &Kernel) -> Option<Hit> {
    let Entry::At { address, in_code: false, .. } = kernel.entry else { return None };
    Some(Hit::new(format!("the entry offset leads to {address:#x}, where the file has no code")))
}

fn entry_misaligned(kernel: &Kernel) -> Option<Hit> {
    let (Entry::At { address, in_code: true, .. } | Entry::Unlinked { offset: Some(address), .. }) =
        kernel.entry
    else {
        return None;
    };
    let early = Some(address % ENTRY_ALIGNMENT).filter(|&bytes| bytes > 0)?;
    let message = format!(
        "the entry at {address:#x} is not 256-byte aligned, so waves would start {early} bytes \
         before it"
    );
    Some(Hit::new(message).help("put `.p2align 8` before the kernel's label"))
}

fn preload_skips_code(kernel: &Kernel) -> Option<Hit> {
    let (Entry::At { code_bytes, .. } | Entry::Unlinked { code_bytes, .. }) = kernel.entry else {
        return None;
    };
    let size = code_bytes.filter(|&size| size <= PRELOAD_SKIP_BYTES)?;
    if !kernel.bits.is_set(fields::PRELOAD_LENGTH) {
        return None;
    }
    let message = format!(
        "with preloading a wave starts {PRELOAD_SKIP_BYTES} bytes after the entry, but the code \
         has only {size}"
    );
    Some(
        Hit::new(message)
            .help("start with code that loads the arguments, padded with `.p2align 8`"),
    )
}

fn registers_rebuilt(kernel: &Kernel) -> Option<Hit> {
    let message = "this PAL metadata has named values instead of RSRC words; the words here are \
        packed from them, with 0 for what they leave to the driver";
    (kernel.packing == Packing::PalNamed).then(|| Hit::new(message))
}

fn no_metadata(kernel: &Kernel) -> Option<Hit> {
    let message = "the file has no metadata for this kernel, so HIP cannot load it";
    let help = "add `.amdgpu_metadata`, as `wavebits kd new` and the exported `.s` write it";
    kernel.standing.lacks_metadata.then(|| Hit::new(message).help(help))
}

fn not_global(kernel: &Kernel) -> Option<Hit> {
    let message = "the descriptor's symbol is local, so the loader does not find this kernel";
    let help = "put `.globl` with the kernel's name above its block, and no `.hidden`";
    kernel.standing.is_local.then(|| Hit::new(message).help(help))
}

fn contradictions(Kernel { bits, claims, .. }: &Kernel) -> Option<Hit> {
    if !bits.is_kernel() {
        return None;
    }
    // A descriptor may leave the size of its arguments unstated, as 0.
    let kernarg = bits.bits(fields::KERNARG_SIZE).filter(|&size| size > 0);
    let amounts = [
        ("bytes of LDS", bits.lds_bytes(), claims.lds_bytes),
        ("bytes of scratch", bits.scratch_bytes(), claims.scratch_bytes),
        ("bytes of arguments", kernarg, claims.kernarg_bytes),
        ("lanes in a wave", Some(bits.wave_size()), claims.wave_size),
    ];
    let mut found = Vec::new();
    for (what, encoded, stated) in amounts {
        if let Some((encoded, stated)) = encoded.zip(stated)
            && encoded != stated
        {
            found.push(format!(
                "the descriptor has {encoded} {what}, but the metadata says {stated}"
            ));
        }
    }
    let help = "runtimes read both, so make them agree";
    (!found.is_empty()).then(|| Hit::new(found.join("; ")).help(help))
}

fn end_of(argument: &Argument) -> u64 {
    u64::from(argument.offset) + u64::from(argument.size)
}

fn overflow(kernel: &Kernel) -> Option<Hit> {
    let end = kernel.bits.context.arguments.iter().map(end_of).max()?;
    let size = kernel.claims.kernarg_bytes.filter(|&size| end > size.into())?;
    let message =
        format!("the arguments end at byte {end}, but the metadata makes room for only {size}");
    Some(Hit::new(message).help("raise `.kernarg_segment_size`"))
}

fn overlap(kernel: &Kernel) -> Option<Hit> {
    let arguments = &kernel.bits.context.arguments;
    let is_in_order = |pair: &[Argument]| end_of(&pair[0]) <= pair[1].offset.into();
    if arguments.windows(2).all(is_in_order) {
        return None;
    }
    let mut sorted: Vec<&Argument> = arguments.iter().filter(|each| each.size > 0).collect();
    sorted.sort_by_key(|argument| argument.offset);
    let pair = sorted.windows(2).find(|pair| end_of(pair[0]) > pair[1].offset.into())?;
    let describe = |argument: &Argument| {
        let name = if argument.name.is_empty() { &argument.kind } else { &argument.name };
        format!("{} (bytes {} to {})", text::quote(name), argument.offset, end_of(argument) - 1)
    };
    let message = format!(
        "the arguments {} and {} overlap, so HIP writes one over the other",
        describe(pair[0]),
        describe(pair[1])
    );
    Some(Hit::new(message).help("mend their `.offset` or `.size`"))
}
