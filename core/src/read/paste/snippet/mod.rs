//! Operands and resources in code: instructions, builtin calls and named constants.

mod c;
mod instruction;
mod mention;

use std::collections::HashSet;

use super::input::{Found, Input};
use super::target;
use crate::diagnostic::{Diagnostic, Severity};
use crate::document::{Document, Kind};
use crate::limits::text::{self as limits, OPERANDS};
use crate::target::{Gpu, Target};
use crate::text;
use mention::Mention;

/// Each different one, in the order of the text.
fn mentions<'a>(source: &'a str, want: Option<&Kind>) -> Vec<Mention<'a>> {
    let mut found: Vec<Mention> = source.lines().flat_map(instruction::in_line).collect();
    found.extend(c::calls(source));
    found.extend(source.lines().filter_map(|line| c::constant(line, want)));
    found.sort_by_key(|mention| mention.text.as_ptr());
    let mut seen = HashSet::new();
    found.retain(|it| {
        want.is_none_or(|kind| kind == it.kind) && seen.insert((it.kind.key, it.holds.clone()))
    });
    found
}

/// A GPU that was only assumed gives way to one that has what the text uses.
pub fn read(input: &Input) -> Found {
    let source = input.text;
    let mentions = mentions(source, input.options.want);
    if mentions.is_empty() {
        return Ok(Vec::new());
    }
    if mentions.len() > OPERANDS {
        return Err(limits::exceeded("different operands in one text", OPERANDS));
    }
    let constants = || mentions.iter().filter(|it| it.has_bits());
    let reads_on = |target: &Target| constants().all(|it| it.build(source, *target).is_ok());
    let mut others = Gpu::one_per_family().map(Target::new).filter(|_| input.target_is_assumed);
    let chosen = Some(input.target).filter(reads_on).or_else(|| others.find(reads_on));
    let chosen = chosen.unwrap_or(input.target);

    let mut documents: Vec<Document> = Vec::new();
    let mut errors = Vec::new();
    let mut notes = Vec::new();
    for mention in &mentions {
        match mention.build(source, chosen) {
            Ok(document) if documents.contains(&document) => {}
            Ok(document) => documents.push(document),
            Err(error) => errors.push((error, !mention.has_bits())),
        }
        let note = mention.remark.clone().map(|remark| Diagnostic::note("not-used", remark));
        notes.extend(note.map(|note| input.about(mention.text, note)));
    }
    let how = match &documents[..] {
        [] => return Err(errors.swap_remove(0).0),
        [only] => format!("code with {}", text::with_article(only.kind.title)),
        several => format!("code with {} constants", several.len()),
    };
    // One line that cannot be read should not cost the others, nor pass unseen.
    for (error, is_variable) in errors {
        let message = format!("left out: {}", error.message);
        let severity = if is_variable { Severity::Note } else { Severity::Warning };
        notes.push(Diagnostic { severity, code: "not-used", message, ..error });
    }
    if chosen != input.target {
        let message = format!("{} lacks what this text uses, so {chosen} is assumed", input.target);
        notes.push(Diagnostic { message, ..target::assumption(chosen) });
    }
    notes.sort_by_key(|note| note.severity);
    let mut reading = input.reading(how, documents, notes)?;
    reading.lacks.target = chosen != input.target;
    Ok(vec![reading])
}
