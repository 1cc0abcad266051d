//! A table with a row for each kernel, such as rocprof's CSV, or a row for each count.

use std::collections::HashSet;

use super::amount;
use super::grid::{self, Parting, Row};
use super::record::{Record, Records};
use super::spellings::{self, Quantity};
use crate::diagnostic::Diagnostic;
use crate::limits::text::KERNELS;
use crate::target::Target;
use crate::text;

const TARGET_COLUMNS: [&str; 4] = ["target", "gpu", "arch", "device"];

/// A spreadsheet's headings have spaces where a tool's have underscores, and may add a unit.
fn quantity_of(label: &str) -> Option<Quantity> {
    const LONGEST: usize = 40;
    match label.trim_matches('*') {
        "Name" | "name" | "Kernel" | "kernel" => Some(Quantity::Name),
        label if label.len() > LONGEST => None,
        label => {
            spellings::exact(label).or_else(|| spellings::exact(&label.replace(' ', "_"))).or_else(
                || spellings::exact(label.strip_suffix("(bytes)").or(label.strip_suffix("(B)"))?),
            )
        }
    }
}

fn names_vgprs(cell: &str) -> bool {
    quantity_of(cell).is_some_and(Quantity::counts_vgprs)
}

fn is_number(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit())
}

/// The rows that spreadsheets add. A kernel may well be called `sum` or `total`, in lower case.
fn sums_up(title: &str) -> bool {
    const TITLES: [&str; 5] = ["Total", "TOTAL", "Totals", "Grand Total", "Average"];
    TITLES.contains(&title.trim_matches(['*', ':']))
}

pub fn records(source: &str) -> Records {
    let source = grid::plain(source);
    let mut records = Records { form: "a table of kernels", ..Records::default() };
    let mut done = 0;
    for line in source.lines() {
        let start = text::span_in(&source, line).start;
        let found = Parting::ALL.into_iter().filter(|_| start >= done).find_map(|parting| {
            let cells = Some(parting.split(line)).filter(|cells| cells.len() > 1)?;
            let column = cells.iter().position(|cell| names_vgprs(cell))?;
            Some((parting, cells.get(column + 1).is_some_and(|next| is_number(next))))
        });
        match found {
            // Prose has such words too.
            Some((Parting::Spaces, false)) if !has_numbers_below(&source[start..]) => {}
            Some((parting, false)) => {
                read_rows(&mut records, parting.rows(&source[start..]));
                break;
            }
            Some((Parting::Spaces, true)) if !line.trim().contains("  ") => {}
            Some((parting, true)) => {
                let block = block_around(&source, line, parting);
                read_columns(&mut records, &parting.rows(block).collect::<Vec<_>>());
                done = text::span_in(&source, block).end;
            }
            None => {}
        }
    }
    records
}

fn has_numbers_below(table: &str) -> bool {
    let mut rows = Parting::Spaces.rows(table);
    let pairs = rows.next().zip(rows.next()).filter(|(labels, row)| labels.len() == row.len());
    pairs.is_some_and(|(labels, row)| {
        let words = row.iter().filter(|cell| !is_number(cell)).count();
        words <= 1
            && labels.iter().zip(&row).any(|(label, cell)| names_vgprs(label) && is_number(cell))
    })
}

/// The lines next to one that have as many cells, and the rules between them.
fn block_around<'a>(source: &'a str, line: &'a str, parting: Parting) -> &'a str {
    let width = parting.split(line).len();
    let belongs = |other: &&str| {
        !other.trim().is_empty() && (grid::is_rule(other) || parting.split(other).len() == width)
    };
    let start = text::span_in(source, line).start;
    let first = source[..start].lines().rev().take_while(belongs).last().unwrap_or(line);
    let last = source[start..].lines().take_while(belongs).last().unwrap_or(line);
    &source[text::span_in(source, first).start..text::span_in(source, last).end]
}

fn read_rows(records: &mut Records, mut rows: impl Iterator<Item = Row>) {
    let labels = rows.next().unwrap_or_default();
    let quantities: Vec<Option<Quantity>> = labels.iter().map(|it| quantity_of(it)).collect();
    let is_target = |label: &String| TARGET_COLUMNS.iter().any(|it| it.eq_ignore_ascii_case(label));
    let target_column = labels.iter().position(is_target);

    // A trace has a row for each launch, so most kernels come many times.
    let mut seen = HashSet::new();
    let (mut repeats, mut misfits) = (0, 0);
    let mut summary = None;
    for row in rows.filter(|row| *row != labels) {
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
                records.offer(&mut record, label, quantity, cell.trim_matches('*'));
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
        let rows = text::count(repeats, "row");
        let message = format!("{rows} only repeated an earlier kernel and its counts");
        records.notes.push(Diagnostic::note("not-used", message));
    }
    if misfits > 0 {
        let rows = text::count(misfits, "row");
        let message = format!("{rows} had another number of columns than the heading");
        records.notes.push(Diagnostic::warning("not-used", message));
    }
}

/// Each column of numbers is a kernel, but for rocprof-compute's, which are over many dispatches.
fn read_columns(records: &mut Records, rows: &[Row]) {
    let place = |row: &Row| row.iter().position(|cell| names_vgprs(cell));
    let found = rows.iter().find_map(|row| Some((row, place(row)?)));
    let Some((counts, labels)) = found.filter(|(row, at)| at + 1 < row.len()) else { return };
    let has_titles = rows[0].len() == counts.len() && !is_number(&rows[0][labels + 1]);
    let title = |column: usize| if has_titles { rows[0][column].trim_matches('*') } else { "" };
    let columns =
        (labels + 1..counts.len()).filter(|&column| amount::read(&counts[column]).is_some());
    let is_extreme = |&column: &usize| matches!(title(column), "Min" | "Max");
    let has_extremes = columns.clone().any(|column| is_extreme(&column));
    let is_kernel = |column: &usize| {
        let title = title(*column).to_lowercase();
        let is_change = ["diff", "change", "delta", "δ", "%"].iter().any(|it| title.contains(it));
        if has_extremes { is_extreme(column) } else { !is_change }
    };
    let mut found: Vec<Record> = Vec::new();
    for column in columns.filter(is_kernel).take(KERNELS + 1) {
        let mut record = Record::default();
        for row in rows.iter().skip(has_titles.into()).filter(|row| row.len() == counts.len()) {
            let quantity = match quantity_of(&row[labels]) {
                Some(Quantity::Agprs) if has_extremes => Some(Quantity::AccumVgprs),
                other => other,
            };
            records.offer(&mut record, &row[labels], quantity, row[column].trim_matches('*'));
        }
        let is_plain = matches!(title(column), "" | "Value" | "value");
        record.name = record.name.or((!is_plain).then(|| title(column).to_owned()));
        found.push(record);
    }
    if has_extremes && found.iter().all(|record| record.amounts == found[0].amounts) {
        found.truncate(1);
        found.iter_mut().for_each(|record| record.name = None);
    } else if has_extremes {
        let message =
            "Min and Max differ, so this sums up several kernels, and neither need be one";
        let warning = Diagnostic::warning("count-ambiguous", message);
        records.notes.push(warning.help("profile one kernel: `rocprof-compute analyze -k N`"));
    }
    records.all.append(&mut found);
}
