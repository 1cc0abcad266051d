//! Counts with labels and no bits: statistics, remarks, traces, metadata and a profiler's tables.
//!
//! Each form gives [`Record`]s, by one table of spellings, and each record becomes a stream.

mod amount;
mod grid;
mod lines;
mod metadata;
mod profiler;
mod program;
mod record;
mod spellings;
mod table;
mod wave_size;

pub use lines::scan;
use record::{Record, Records};

use super::input::{Found, Input, not_used};
use crate::diagnostic::Diagnostic;
use crate::kinds::config;
use crate::limits::text::{self as limits, KERNELS};
use crate::read::{Reading, request};
use crate::text;

pub fn has_counts(input: &Input) -> bool {
    lines::records(input.text).has_vgprs()
}

pub fn read(input: &Input) -> Found {
    if input.options.want.is_some() {
        return Ok(Vec::new());
    }
    let may_be_program = config::json::find_object(input.text)
        .map(|_| request::encode_program(input.target, input.text).named("a program in JSON"));
    let json = match may_be_program {
        Some(reading) if reading.error().is_none() => return Ok(vec![reading]),
        refusal => refusal,
    };
    // What is meant as a program gets the stricter reader's message.
    let is_program =
        json.is_some() && ["\"vgprs\"", "\"vgpr\""].iter().any(|key| input.lower().contains(key));
    if is_program || !input.lower().contains("gpr") {
        return Ok(json.into_iter().collect());
    }
    let forms = [table::records, metadata::records, lines::records];
    let mut last = Records::default();
    for form in forms {
        last = form(input.text);
        if last.has_vgprs() {
            return programs(input, last).map(|reading| vec![reading]);
        }
    }
    if let Some(refusal) = json {
        return Ok(vec![refusal]);
    }
    match last.unreadable.iter().find(|label| label.to_ascii_lowercase().contains("vgpr")) {
        Some(label) => {
            let message = format!("{} is not given as one number", text::quote(label));
            let help = "for an expression, paste the whole assembly file; of two values, keep one";
            Err(Diagnostic::error("unreadable-paste", message).help(help))
        }
        None => Ok(Vec::new()),
    }
}

fn programs(input: &Input, mut records: Records) -> Result<Reading, Diagnostic> {
    if records.all.len() > KERNELS {
        return Err(limits::exceeded("kernels in one text", KERNELS));
    }
    records.all.iter_mut().for_each(Record::settle_scratch);
    profiler::mend(&mut records, input.target.gpu);
    let has_kernel = records.all.iter().any(|record| record.has_vgprs() && !record.is_function);
    let mut builder = program::Builder::new(input, &records.all);
    let mut documents = Vec::new();
    let mut functions = Vec::new();
    let mut countless = Vec::new();
    for record in &records.all {
        if record.is_function && has_kernel {
            functions.push(record.title());
        } else if record.has_vgprs() {
            documents.push(builder.build(record)?);
        } else if !record.amounts.is_empty() {
            countless.push(record.title());
        }
    }
    let mut notes = records.notes;
    notes.extend(not_used(functions, "since they are functions that kernels call"));
    notes.extend(not_used(countless, "since no VGPR count is given for them"));
    let unreadable = records.unreadable.iter().map(String::as_str);
    if let Some(note) = not_used(unreadable, "since they are not given as one number") {
        notes.push(Diagnostic::warning(note.code, note.message));
    }
    notes.extend(not_used(records.unused.iter().map(String::as_str), "since no field holds them"));
    let how = [format!("{}, as the stream that the counts give", records.form)];
    let how = how.into_iter().chain(builder.units.iter().map(|&unit| unit.to_owned()));
    notes.append(&mut builder.notes);
    input.reading(how.collect::<Vec<_>>().join(", "), documents, notes)
}
