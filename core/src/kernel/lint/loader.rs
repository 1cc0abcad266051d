//! What ROCr and HIP refuse or misread when they load a kernel, from a binary or from its source.

use crate::diagnostic::Diagnostic;
use crate::document::{Argument, Document};
use crate::register::fields;
use crate::text;

/// What a kernel's metadata says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stated<'a> {
    pub lds_bytes: Option<u32>,
    pub scratch_bytes: Option<u32>,
    pub kernarg_bytes: Option<u32>,
    pub wave_size: Option<u32>,
    pub arguments: &'a [Argument],
}

/// Faults of the file around a kernel. A fragment has neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub is_local: bool,
    pub lacks_metadata: bool,
}

pub fn check(
    document: &Document,
    stated: &Stated,
    standing: Standing,
    found: &mut Vec<Diagnostic>,
) {
    if standing.lacks_metadata {
        let message = "the file has no metadata for this kernel, so HIP cannot load it";
        let help = "add `.amdgpu_metadata`, as `wavebits kd new` and the exported `.s` write it";
        found.push(Diagnostic::warning("no-metadata", message).help(help));
    }
    if standing.is_local {
        let message = "the descriptor's symbol is local, so the loader does not find this kernel";
        let help = "put `.globl` with the kernel's name above its block, and no `.hidden`";
        found.push(Diagnostic::warning("kernel-not-global", message).help(help));
    }
    sizes(document, stated, found);
    found.extend(wave_size(document, stated));
    found.extend(overflow(stated));
    found.extend(overlap(stated.arguments));
}

fn contradiction(message: String) -> Diagnostic {
    Diagnostic::warning("metadata-contradicts", message)
        .help("runtimes read both, so make them agree")
}

fn sizes(document: &Document, stated: &Stated, found: &mut Vec<Diagnostic>) {
    // A descriptor may leave the size of its arguments unstated, as 0.
    let kernarg = document.bits(fields::KERNARG_SIZE).filter(|&size| size > 0);
    let sizes = [
        ("LDS", document.lds_bytes(), stated.lds_bytes),
        ("scratch", document.scratch_bytes(), stated.scratch_bytes),
        ("arguments", kernarg, stated.kernarg_bytes),
    ];
    for (what, encoded, stated) in sizes {
        if let Some((encoded, stated)) = encoded.zip(stated)
            && encoded != stated
        {
            found.push(contradiction(format!(
                "the descriptor has {encoded} bytes of {what}, but the metadata says {stated}"
            )));
        }
    }
}

fn wave_size(document: &Document, stated: &Stated) -> Option<Diagnostic> {
    let encoded = document.wave_size();
    let stated = stated.wave_size.filter(|&stated| stated != encoded)?;
    Some(contradiction(format!(
        "the descriptor launches waves of {encoded} lanes, but the metadata says {stated}"
    )))
}

fn end_of(argument: &Argument) -> u64 {
    u64::from(argument.offset) + u64::from(argument.size)
}

fn overflow(stated: &Stated) -> Option<Diagnostic> {
    let end = stated.arguments.iter().map(end_of).max()?;
    let size = stated.kernarg_bytes.filter(|&size| end > size.into())?;
    let message =
        format!("the arguments end at byte {end}, but the metadata makes room for only {size}");
    Some(Diagnostic::warning("arguments-overflow", message).help("raise `.kernarg_segment_size`"))
}

fn overlap(arguments: &[Argument]) -> Option<Diagnostic> {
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
    Some(Diagnostic::warning("arguments-overlap", message).help("mend their `.offset` or `.size`"))
}
