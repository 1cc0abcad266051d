//! The readers of text, one row each, and how their findings are put together.

use super::input::{Found, Input};
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, DUMP_BYTES};
use crate::read::Reading;

/// The least ambiguous first. To add a form, add a file and a row.
#[rustfmt::skip]
static READERS: &[Reader] = &[
    Reader { claim: Claim::Whole, read: super::own::read },
    Reader { claim: Claim::Whole, read: super::disassembly::read },
    Reader { claim: Claim::Whole, read: super::assembly::read_blocks },
    Reader { claim: Claim::Whole, read: super::assembly::read_data },
    Reader { claim: Claim::Whole, read: super::pal::read },
    Reader { claim: Claim::Whole, read: super::r600::read_source },
    Reader { claim: Claim::Whole, read: super::kernel_code::read_lines },
    Reader { claim: Claim::Whole, read: super::hang::read_evident },
    Reader { claim: Claim::Whole, read: super::pm4_dump::read },
    Reader { claim: Claim::Part, read: super::dispatch_log::read },
    Reader { claim: Claim::Part, read: super::numbers::read_evident },
    Reader { claim: Claim::Part, read: super::register_map::read },
    Reader { claim: Claim::Part, read: super::named::read },
    Reader { claim: Claim::Part, read: super::hang::read_mentioned },
    Reader { claim: Claim::Part, read: super::resource::read },
    Reader { claim: Claim::Part, read: super::labelled::read },
    Reader { claim: Claim::Part, read: super::code::read_lines },
    Reader { claim: Claim::Part, read: super::opcode::read },
];

struct Reader {
    claim: Claim,
    /// Gives no reading without evidence of its form, and an error only for a damaged one.
    read: fn(&Input) -> Found,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    /// Its form accounts for the whole text, so no later reader is asked.
    Whole,
    /// The text may hold more. What later readers find is offered as other readings.
    Part,
}

pub fn read(input: &Input) -> Found {
    let mut readings: Vec<Reading> = Vec::new();
    let mut errors = Vec::new();
    for reader in READERS {
        if reader.claim == Claim::Part && input.text.len() > DUMP_BYTES {
            return Err(limits::exceeded("bytes of pasted text", DUMP_BYTES));
        }
        let found = match (reader.read)(input) {
            Ok(found) if found.is_empty() => continue,
            found if reader.claim == Claim::Whole && readings.is_empty() => return found,
            Ok(found) => found,
            Err(error) => {
                errors.push(error);
                continue;
            }
        };
        for reading in found {
            let is_new = |known: &Reading| known.contents != reading.contents;
            if let Some(error) = reading.error() {
                errors.push(error.clone());
            } else if readings.iter().all(is_new) {
                readings.push(reading);
            }
        }
    }
    let Some(first) = readings.first_mut() else {
        return match errors.into_iter().next() {
            Some(error) => Err(error),
            None => super::numbers::read_anything(input),
        };
    };
    for error in errors {
        let note = Diagnostic::note("not-used", format!("a part was not used: {}", error.message));
        first.remarks.push(Diagnostic { span: error.span, ..note });
    }
    Ok(readings)
}
