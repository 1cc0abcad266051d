//! Counts with labels and no bits: statistics, remarks, traces, metadata and a profiler's tables.
//!
//! Each form gives [`Record`]s, by one table of spellings, and each record becomes a stream.

mod lines;
mod program;
mod spellings;
mod table;

use std::collections::HashSet;

pub use lines::scan;
use spellings::Quantity;

use super::Reading;
use super::readers::{Found, Input, not_used};
use crate::diagnostic::Diagnostic;
use crate::kinds::config;
use crate::limits::text::{self as limits, KERNELS};
use crate::read::asm::metadata;
use crate::read::request;
use crate::residency::SizeBasis;
use crate::text;

/// What a text says of one kernel or shader.
#[derive(Default)]
struct Record {
    name: Option<String>,
    amounts: Vec<(Quantity, u32)>,
    /// As LLVM prints them: the digit of a compute RSRC word, a field's name, and its bits.
    fields: Vec<(u8, String, u32)>,
    stage: Option<&'static str>,
    /// It is for a function that kernels call.
    is_function: bool,
}

impl Record {
    fn get(&self, wanted: Quantity) -> Option<u32> {
        self.amounts.iter().find(|(quantity, _)| *quantity == wanted).map(|&(_, amount)| amount)
    }

    fn has_vgprs(&self) -> bool {
        self.amounts.iter().any(|(quantity, _)| quantity.counts_vgprs())
    }

    fn distinct_keys(&self) -> usize {
        let keys = self.amounts.iter().map(|&(quantity, _)| quantity);
        let keys = keys.filter(|&quantity| quantity != Quantity::RequiredWorkgroup);
        keys.collect::<HashSet<Quantity>>().len()
    }

    fn title(&self) -> &str {
        self.name.as_deref().unwrap_or("one with no name")
    }
}

#[derive(Default)]
struct Records {
    /// What kind of text they came from.
    form: &'static str,
    all: Vec<Record>,
    /// Labels with a number that no field holds.
    unused: Vec<String>,
    /// Labels that we know, whose value is not one number.
    unreadable: Vec<String>,
    notes: Vec<Diagnostic>,
}

impl Records {
    /// Enough to fill a note.
    const MOST_LABELS: usize = 32;

    fn has_vgprs(&self) -> bool {
        self.all.iter().any(Record::has_vgprs)
    }

    fn remember(labels: &mut Vec<String>, label: &str) {
        if labels.len() < Self::MOST_LABELS && !labels.iter().any(|known| known == label) {
            labels.push(label.to_owned());
        }
    }

    /// Adds a value to `record`, or remembers why not.
    fn offer(&mut self, record: &mut Record, label: &str, quantity: Option<Quantity>, value: &str) {
        match (quantity, lines::amount(value)) {
            (Some(Quantity::Name), _) => record.name = Some(value.trim().to_owned()),
            (Some(Quantity::Lds), Some((blocks, lines::Unit::Blocks))) => {
                record.amounts.push((Quantity::LdsBlocks, blocks));
            }
            (Some(quantity), Some((amount, _))) => record.amounts.push((quantity, amount)),
            (Some(_), None) => Self::remember(&mut self.unreadable, label),
            (None, Some((1.., _))) => Self::remember(&mut self.unused, label),
            (None, _) => {}
        }
    }
}

/// In metadata only indentation tells a kernel's keys from its arguments'.
fn from_metadata(source: &str) -> Records {
    let mut records = Records { form: "kernel metadata", ..Records::default() };
    for entry in metadata::entries(source) {
        let mut record = Record { name: entry.name().map(str::to_owned), ..Record::default() };
        for &(key, value) in entry.keys() {
            let quantity = spellings::exact(key).filter(|&quantity| quantity != Quantity::Name);
            if !value.is_empty() {
                records.offer(&mut record, key, quantity, value);
            }
        }
        let context = entry.context();
        if context.workgroup_size_is == SizeBasis::Required {
            record
                .amounts
                .extend(context.workgroup_size.map(|size| (Quantity::RequiredWorkgroup, size)));
        }
        records.all.push(record);
    }
    // An excerpt can be indented unevenly, or lack the dashes between kernels. Its lines then do.
    let is_key = |found: &lines::Labelled| {
        found.label.starts_with('.') && spellings::exact(found.label).is_some()
    };
    let keys = scan(source).filter(is_key).count();
    let taken: usize = records.all.iter().map(Record::distinct_keys).sum();
    if taken < keys { Records::default() } else { records }
}

pub fn has_counts(input: &Input) -> bool {
    lines::records(input.text).has_vgprs()
}

pub fn read(input: &Input) -> Found {
    if input.options.want.is_some() {
        return Ok(Vec::new());
    }
    let may_be_program = config::json::find_object(input.text).map(|_| {
        Reading::new("a program in JSON", request::encode_program(input.target, input.text))
    });
    let json = match may_be_program {
        Some(reading) if !reading.is_refusal() => return Ok(vec![reading]),
        refusal => refusal,
    };
    // What is meant as a program gets the stricter reader's message.
    let is_program =
        json.is_some() && ["\"vgprs\"", "\"vgpr\""].iter().any(|key| input.lower().contains(key));
    if is_program || !input.lower().contains("gpr") {
        return Ok(json.into_iter().collect());
    }
    let forms = [table::records, from_metadata, lines::records];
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

fn programs(input: &Input, records: Records) -> Result<Reading, Diagnostic> {
    if records.all.len() > KERNELS {
        return Err(limits::exceeded("kernels in one text", KERNELS));
    }
    let has_kernel = records.all.iter().any(|record| record.has_vgprs() && !record.is_function);
    let mut builder = program::Builder::new(input);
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
