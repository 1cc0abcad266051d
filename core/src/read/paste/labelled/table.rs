//! A table with a row for each kernel, such as rocprof's CSV.

use std::collections::HashSet;

use super::record::{Record, Records};
use super::spellings::{self, Quantity};
use crate::diagnostic::Diagnostic;
use crate::limits::text::KERNELS;
use crate::target::Target;
use crate::text;

const TARGET_COLUMNS: [&str; 4] = ["target", "gpu", "arch", "device"];

/// A spreadsheet's headings have spaces where a tool's have underscores.
fn quantity_of(label: &str) -> Option<Quantity> {
    match label.trim_matches('*') {
        "Name" | "name" | "Kernel" | "kernel" => Some(Quantity::Name),
        label => spellings::exact(label).or_else(|| spellings::exact(&label.replace(' ', "_"))),
    }
}

/// The line that heads a column of VGPRs, and what parts its columns.
fn heading(source: &str) -> Option<(&str, char)> {
    source.lines().find_map(|line| {
        let heads_vgprs = |cell: &str| {
            let label = cell.trim_matches([' ', '"', '*']);
            label.len() < 32 && quantity_of(label).is_some_and(Quantity::counts_vgprs)
        };
        let parts =
            |&delimiter: &char| line.contains(delimiter) && line.split(delimiter).any(heads_vgprs);
        Some((line, [',', '\t', '|', ';'].into_iter().find(parts)?))
    })
}

/// The rows that spreadsheets add. A kernel may well be called `sum` or `total`, in lower case.
fn sums_up(title: &str) -> bool {
    const TITLES: [&str; 5] = ["Total", "TOTAL", "Totals", "Grand Total", "Average"];
    TITLES.contains(&title.trim_matches(['*', ':']))
}

pub fn records(source: &str) -> Records {
    let mut records = Records { form: "a table of kernels", ..Records::default() };
    let Some((line, delimiter)) = heading(source) else { return records };
    let table = &source[text::span_in(source, line).start..];
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter as u8).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut rows = builder.from_reader(table.as_bytes()).into_records().flatten();
    let labels = rows.next().unwrap_or_default();
    let quantities: Vec<Option<Quantity>> = labels.iter().map(quantity_of).collect();

    let is_target = |label: &str| TARGET_COLUMNS.iter().any(|it| it.eq_ignore_ascii_case(label));
    let target_column = labels.iter().position(is_target);

    // A trace has a row for each launch, so most kernels come many times.
    let mut seen = HashSet::new();
    let (mut repeats, mut misfits) = (0, 0);
    let mut summary = None;
    for row in rows {
        let is_rule = row.iter().all(|cell| cell.chars().all(|c| "-:".contains(c)));
        if is_rule || row == labels {
            continue;
        }
        if row.len() != labels.len() {
            misfits += u32::from(row.len() > 2);
            continue;
        }
        if let Some(title) = row.iter().find(|cell| !cell.is_empty()).filter(|it| sums_up(it)) {
            let message = format!("the row {} sums up the others", text::quote(title));
            summary = Some(Diagnostic::note("not-used", message));
            continue;
        }
        let target = target_column.and_then(|column| row[column].parse().ok());
        let mut record = Record { target, ..Record::default() };
        for ((label, &quantity), cell) in labels.iter().zip(&quantities).zip(&row) {
            if !cell.is_empty() {
                // A cell is one value, so spaces in it can only group digits.
                let grouped = text::amount(cell).filter(|_| cell.contains(' '));
                let value = grouped.map_or(cell.to_owned(), |amount| amount.to_string());
                records.offer(&mut record, label, quantity, &value);
            }
        }
        if seen.insert((
            record.name.clone(),
            target.map(|it: Target| it.to_string()),
            record.amounts.clone(),
        )) {
            records.all.push(record);
        } else {
            repeats += 1;
        }
        if records.all.len() > KERNELS {
            break;
        }
    }
    records.notes.extend(summary);
    if repeats > 0 {
        let message = format!(
            "{} only repeated an earlier kernel and its counts",
            text::count(repeats, "row")
        );
        records.notes.push(Diagnostic::note("not-used", message));
    }
    if misfits > 0 {
        let message = format!(
            "{} had another number of columns than the heading",
            text::count(misfits, "row")
        );
        records.notes.push(Diagnostic::warning("not-used", message));
    }
    records
}
