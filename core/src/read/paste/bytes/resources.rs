//! Words as a resource or an operand.

use super::{Bytes, Evidence, Meaning, Meanings};
use crate::compare::elsewhere;
use crate::diagnostic::{Diagnostic, Severity};
use crate::document::{Document, Kind, Role, Size};
use crate::kernel::lint;
use crate::kinds::{self, buffer, hwreg};
use crate::read::paste::input::Input;
use crate::text;

fn small_kinds() -> impl Iterator<Item = &'static Kind> {
    kinds::ALL.iter().copied().filter(|kind| kind.role == Role::Other)
}

/// A buffer resource whose word 3 is a well-known one, alone or last of four.
pub fn well_known(bytes: &Bytes, input: &Input) -> Meanings {
    let Some(last) = bytes.data.last_chunk().filter(|_| bytes.is_bare || bytes.data.len() > 4)
    else {
        return Ok(Vec::new());
    };
    // All ones, which has no home, is too common to be evidence.
    let known = buffer::Known::find(u32::from_le_bytes(*last)).filter(|it| it.home_gpu().is_some());
    let Some(known) = known.filter(|_| buffer::KIND.require_size(bytes.data.len()).is_ok()) else {
        return Ok(Vec::new());
    };
    let Ok(document) = Document::new(&buffer::KIND, input.target, bytes.data.to_vec()) else {
        return Ok(Vec::new());
    };
    let what = format!("a buffer resource, by the word 3 of {}", known.writer);
    Ok(vec![Meaning::new(input, Evidence::Structure, what, vec![document])?])
}

/// An array that names its kind, as those that we export do.
pub fn named(bytes: &Bytes, input: &Input) -> Meanings {
    const LONGEST_HEADING: usize = 200;
    let heading: String = input.text.chars().take(LONGEST_HEADING).collect();
    let is_named = |kind: &&Kind| heading.contains(&format!(" {}[", kind.key));
    let mut found = Vec::new();
    for kind in small_kinds().filter(is_named) {
        if let Ok(document) = Document::new(kind, input.target, bytes.data.to_vec()) {
            let what = text::with_article(kind.title);
            found.push(Meaning::new(input, Evidence::Structure, what, vec![document])?);
        }
    }
    Ok(found)
}

/// A bare number, as each kind in which it makes sense.
pub fn bare_number(bytes: &Bytes, input: &Input) -> Meanings {
    let mut found = Vec::new();
    for kind in small_kinds().filter(|_| bytes.is_bare && bytes.data.len() == 4) {
        let document = Document::new(kind, input.target, bytes.data.to_vec());
        let has_fixed_size = matches!(kind.size, Size::Bytes(_));
        if let Some(document) = document.ok().filter(|it| has_fixed_size && makes_sense(it)) {
            let what = match document.operand().filter(|operand| !operand.is_empty()) {
                Some(operand) => format!("{}, {operand}", text::with_article(kind.title)),
                None if kind == &buffer::KIND => "word 3 of a buffer resource".to_owned(),
                None => text::with_article(kind.title),
            };
            found.push(Meaning::new(input, Evidence::Offer, what, vec![document])?);
        }
    }
    Ok(found)
}

fn makes_sense(document: &Document) -> bool {
    let is_fault = |found: &lint::Finding| {
        let Diagnostic { severity, code, .. } = found.diagnostic;
        severity == Severity::Warning && !elsewhere::FROM_ANOTHER_GPU.contains(&code)
    };
    hwreg::is_plausible(document) && !lint::check(document).iter().any(is_fault)
}
