//! Rules that need the file a kernel came from.

use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::meaning::lint::PRELOAD_SKIP_BYTES;
use crate::read::object::{Encoding, Entry, Kernel};
use crate::register::{fields, kernel};

/// The hardware is given the entry's address without its low eight bits.
const ENTRY_ALIGNMENT: u64 = 256;

const REBUILT: &str = "this PAL metadata has named values instead of RSRC words; the words here \
    are packed from them, with 0 for what they leave to the driver";

/// Adds what is wrong with `kernel`, whose document is `document`.
pub fn check(kernel: &Kernel, document: &Document, found: &mut Vec<Diagnostic>) {
    entry(kernel.entry, found);
    match &kernel.encoding {
        Encoding::Descriptor(_) | Encoding::Header(_) => {
            sizes(kernel, document, found);
            wave_size(kernel, document, found);
            arguments(kernel, found);
            preload(kernel, document, found);
        }
        Encoding::Pal { rebuilt: true, .. } => {
            found.push(Diagnostic::note("registers-rebuilt", REBUILT))
        }
        Encoding::Pal { .. } | Encoding::Config(_) => {}
    }
}

fn entry(entry: Entry, found: &mut Vec<Diagnostic>) {
    let start = match entry {
        Entry::Unrecorded => None,
        Entry::Unlinked { offset, .. } => {
            let message =
                "the entry offset is 0 because the file is relocatable; the linker fills it in";
            found.push(Diagnostic::note("entry-unlinked", message));
            offset
        }
        Entry::At { address, in_code: false, .. } => {
            let message =
                format!("the entry offset leads to {address:#x}, where the file has no code");
            found.push(Diagnostic::warning("entry-outside-code", message));
            None
        }
        Entry::At { address, .. } => Some(address),
    };
    if let Some(start) = start.filter(|start| !start.is_multiple_of(ENTRY_ALIGNMENT)) {
        let message = format!(
            "the entry at {start:#x} is not 256-byte aligned, so waves would start {} bytes before it",
            start % ENTRY_ALIGNMENT
        );
        found.push(
            Diagnostic::warning("entry-misaligned", message)
                .help("put `.p2align 8` before the kernel's label"),
        );
    }
}

fn preload(kernel: &Kernel, document: &Document, found: &mut Vec<Diagnostic>) {
    let (Entry::At { code_bytes, .. } | Entry::Unlinked { code_bytes, .. }) = kernel.entry else {
        return;
    };
    let Some(size) = code_bytes.filter(|&size| size <= PRELOAD_SKIP_BYTES) else { return };
    if document.is_set(fields::PRELOAD_LENGTH) {
        let message = format!(
            "with preloading a wave starts {PRELOAD_SKIP_BYTES} bytes after the entry, but the \
             code has only {size}"
        );
        let help = "start with code that loads the arguments, padded with `.p2align 8`";
        found.push(Diagnostic::warning("preload-skips-code", message).help(help));
    }
}

fn sizes(kernel: &Kernel, document: &Document, found: &mut Vec<Diagnostic>) {
    let metadata = &kernel.metadata;
    // A descriptor may leave the size of its arguments unstated, as 0.
    let kernarg = document.value(&kernel::KERNARG_SIZE).filter(|&size| size > 0);
    let sizes = [
        ("LDS", document.value(&kernel::GROUP_SEGMENT), metadata.lds_bytes),
        ("scratch", document.value(&kernel::PRIVATE_SEGMENT), metadata.scratch_bytes),
        ("arguments", kernarg, metadata.kernarg_bytes),
    ];
    for (what, encoded, stated) in sizes {
        if let Some((encoded, stated)) =
            encoded.zip(stated).filter(|(encoded, stated)| encoded != stated)
        {
            found.push(contradiction(format!(
                "the descriptor has {encoded} bytes of {what}, but the metadata says {stated}"
            )));
        }
    }
}

fn wave_size(kernel: &Kernel, document: &Document, found: &mut Vec<Diagnostic>) {
    let encoded = document.wave_size();
    if let Some(stated) = kernel.metadata.wave_size.filter(|&stated| stated != encoded) {
        found.push(contradiction(format!(
            "the descriptor launches waves of {encoded} lanes, but the metadata says {stated}"
        )));
    }
}

fn contradiction(message: String) -> Diagnostic {
    Diagnostic::warning("metadata-contradicts", message)
        .help("runtimes read both, so make them agree")
}

fn arguments(kernel: &Kernel, found: &mut Vec<Diagnostic>) {
    let arguments = kernel.metadata.arguments.as_deref().unwrap_or_default();
    let end = arguments
        .iter()
        .map(|argument| u64::from(argument.offset) + u64::from(argument.size))
        .max();
    if let Some((end, size)) =
        end.zip(kernel.metadata.kernarg_bytes).filter(|&(end, size)| end > size.into())
    {
        let message =
            format!("the arguments end at byte {end}, but the metadata makes room for only {size}");
        found.push(
            Diagnostic::warning("arguments-overflow", message)
                .help("raise `.kernarg_segment_size`"),
        );
    }
}
