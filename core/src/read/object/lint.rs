//! Rules that need the file a kernel came from.

use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kernel::lint::PRELOAD_SKIP_BYTES;
use crate::kernel::lint::loader::{self, Stated};
use crate::read::object::{Encoding, Entry, Kernel};
use crate::register::fields;

/// The hardware is given the entry's address without its low eight bits.
const ENTRY_ALIGNMENT: u64 = 256;

const REBUILT: &str = "this PAL metadata has named values instead of RSRC words; the words here \
    are packed from them, with 0 for what they leave to the driver";

/// Adds what is wrong with `kernel`, whose document is `document`.
pub fn check(kernel: &Kernel, document: &Document, found: &mut Vec<Diagnostic>) {
    entry(kernel.entry, found);
    match &kernel.encoding {
        Encoding::Descriptor(_) | Encoding::Header(_) => {
            let metadata = &kernel.metadata;
            let stated = Stated {
                lds_bytes: metadata.lds_bytes,
                scratch_bytes: metadata.scratch_bytes,
                kernarg_bytes: metadata.kernarg_bytes,
                wave_size: metadata.wave_size,
                arguments: metadata.arguments.as_deref().unwrap_or_default(),
            };
            loader::check(document, &stated, metadata.standing, found);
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
