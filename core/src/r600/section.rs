//! A whole `.text` section: a program at each 256-byte boundary, and then any constant tables.

use std::ops::Range;

use super::listing::{Content, Listing};
use crate::diagnostic::Diagnostic;
use crate::target::Gpu;
use crate::text;

const SLOT_BYTES: usize = 8;
const ALIGNMENT: usize = 256;
const MOST_PROGRAMS: usize = 4096;

pub struct Section {
    /// The bytes of each program. There is always one, since any bytes give a listing.
    pub programs: Vec<Range<usize>>,
}

pub fn split(gpu: &Gpu, code: &[u8]) -> Section {
    let words: Vec<u32> = code.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let mut programs = Vec::new();
    let mut start = 0;
    while let Some(size) = words.get(start / 4..).and_then(|rest| program_size(gpu, rest)) {
        let end = start + size;
        programs.push(start..end);
        start = end.next_multiple_of(ALIGNMENT);
        let is_padded = code.get(end..start).is_some_and(is_padding);
        if !is_padded || programs.len() == MOST_PROGRAMS {
            break;
        }
    }
    if programs.is_empty() {
        programs.push(0..code.len());
    }
    Section { programs }
}

/// LLVM fills gaps with GCN's `s_nop`, whatever the GPU.
fn is_padding(bytes: &[u8]) -> bool {
    bytes.chunks(4).all(|word| matches!(word, [0, 0, 0, 0] | [0, 0, 0x80, 0xbf]))
}

/// The bytes of the program that starts here, if it has an end and only known instructions.
fn program_size(gpu: &Gpu, words: &[u32]) -> Option<usize> {
    let listing = Listing::read(gpu, words).ok()?;
    let is_known = listing.rows().all(|row| !matches!(row.content, Content::Unknown(_)));
    let slots = listing.rows().map(|row| row.slot + row.words.len() / 2).max()?;
    (is_known && listing.has_end()).then_some(slots * SLOT_BYTES)
}

impl Section {
    /// What there is to say of the bytes after the last program.
    pub fn leftover(&self, code: &[u8]) -> Option<Diagnostic> {
        const MOST_SHOWN: usize = 256;
        let offset = self.programs.last()?.end;
        let rest = code.get(offset..).filter(|rest| !rest.is_empty())?;
        let count = text::count(rest.len() as u32, "byte");
        if is_padding(rest) {
            return Some(Diagnostic::note(
                "not-used",
                format!("{count} of padding follow the code"),
            ));
        }
        let shown = hex::encode(&rest[..rest.len().min(MOST_SHOWN)]);
        let more = if rest.len() > MOST_SHOWN { "…" } else { "" };
        let message = format!("the {count} from offset {offset:#x} are no program: {shown}{more}");
        let help =
            "LLVM puts constant tables there; source has no form for them, so keep them apart";
        Some(Diagnostic::warning("inexpressible-bits", message).help(help))
    }
}
