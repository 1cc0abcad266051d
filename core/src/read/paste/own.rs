//! What the command prints and the page exports for a structure: a heading that names its kind and
//! its GPU, then its words or its operand.

use super::input::{Found, Input};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Kind};
use crate::kinds;
use crate::limits::text::{KERNELS, exceeded};
use crate::read::request;
use crate::target::Target;
use crate::text;

struct Record<'a> {
    kind: &'static Kind,
    target: Target,
    wave_size: Option<u32>,
    /// Without their comments.
    lines: Vec<&'a str>,
}

/// `; config stream for gfx1100, wave64`
fn heading(line: &str) -> Option<Record<'_>> {
    let (title, rest) = line.trim().strip_prefix("; ")?.rsplit_once(" for ")?;
    let kind = kinds::ALL.iter().find(|kind| kind.title == title)?;
    let (target, lanes) = rest.split_once(", wave").unwrap_or((rest, ""));
    Some(Record {
        kind,
        target: target.parse().ok()?,
        wave_size: text::number(lanes),
        lines: Vec::new(),
    })
}

pub fn read(input: &Input) -> Found {
    let mut records: Vec<Record> = Vec::new();
    for line in input.text.lines() {
        let code = text::without_comment(line).trim();
        match (heading(line), records.last_mut()) {
            (Some(record), _) => records.push(record),
            _ if code.is_empty() => {}
            (None, Some(record)) => record.lines.push(code),
            // It is not ours, or there is more around it.
            (None, None) => return Ok(Vec::new()),
        }
    }
    if records.len() > KERNELS {
        return Err(exceeded("structures in one text", KERNELS));
    }
    if records.is_empty() || !records.iter().all(|record| input.wants(record.kind)) {
        return Ok(Vec::new());
    }
    let documents =
        records.iter().map(|record| document(record, input)).collect::<Result<_, _>>()?;
    let how = format!("{}, by its heading", text::with_article(records[0].kind.title));
    Ok(vec![input.reading::<Document>(how, documents, Vec::new())?])
}

fn document(record: &Record, input: &Input) -> Result<Document, Diagnostic> {
    let mut document = match (&record.lines[..], &record.kind.operand) {
        (&[line], Some(operand)) if !line.starts_with(".long") => {
            (operand.parse)(record.target, line).map_err(|error| input.about(line, error))?
        }
        (lines, _) => {
            let mut words = Vec::new();
            for line in lines {
                let typed = request::dwords(line.trim_start_matches(".long"));
                words.extend(typed.map_err(|error| input.about(line, error))?);
            }
            Document::from_dwords(record.kind, record.target, &words)?
        }
    };
    document
        .set_wave_size(record.wave_size.filter(|&lanes| record.target.gpu.has_wave_size(lanes)));
    Ok(document)
}
