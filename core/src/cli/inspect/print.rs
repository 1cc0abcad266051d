//! The kernel table for people. Columns have fixed widths, so that rows print as they are found.

use std::io::{self, Write};

use crate::build::Row;
use crate::build::summary::{Summary, TargetSummary};
use crate::build::table::Column;
use crate::cli::output::Output;
use crate::command::Tally;
use crate::link::Link;
use crate::text::{count, printable};

const TARGET_WIDTH: usize = 15;

const COLUMNS: [(Column, &str); 7] = [
    (Column::Vgprs, "VGPRs"),
    (Column::Agprs, "AGPRs"),
    (Column::Sgprs, "SGPRs"),
    (Column::Lds, "   LDS"),
    (Column::Scratch, "Scratch"),
    (Column::Spills, "Spills"),
    (Column::Waves, "Waves"),
];

pub fn heading(out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "{} {:TARGET_WIDTH$} Kernel",
        COLUMNS.map(|(_, title)| format!("{title} ")).concat(),
        "Target"
    )
}

pub fn row(out: &mut impl Write, row: &Row, file: Option<&str>, details: bool) -> io::Result<()> {
    for (column, title) in COLUMNS {
        let cell = match (column, column.number(row)) {
            (_, None) => "-".to_owned(),
            (Column::Vgprs | Column::Agprs | Column::Sgprs, Some(most)) if row.counts.rounded => {
                format!("≤{most}")
            }
            (Column::Waves, Some(most)) if row.is_at_most() => format!("≤{most}"),
            (_, Some(number)) => number.to_string(),
        };
        write!(out, "{cell:>width$} ", width = title.len())?;
    }
    let kernel = &row.kernel;
    let file = file.map(|file| format!("  ({file})")).unwrap_or_default();
    let target = kernel.target().to_string();
    writeln!(out, " {target:TARGET_WIDTH$} {}{file}", printable(kernel.readable_name()))?;
    let shown = if details { row.diagnostics.len() } else { row.warnings().count() };
    for diagnostic in &row.diagnostics[..shown] {
        let (severity, code) = (diagnostic.severity.name(), diagnostic.code);
        let place = match (diagnostic.line, diagnostic.offset) {
            (Some(line), Some(_)) => format!(" at line {line}"),
            (None, Some(offset)) => format!(" at {offset:#x}"),
            (_, None) => String::new(),
        };
        writeln!(out, "      {severity}[{code}]{place}: {}", printable(&diagnostic.to_string()))?;
    }
    if details { print_details(out, row) } else { Ok(()) }
}

fn print_details(out: &mut impl Write, row: &Row) -> io::Result<()> {
    let kernel = &row.kernel;
    let mut line =
        |label: &str, text: &str| writeln!(out, "      {label:9} {}", printable(text).trim_end());
    for (label, fact) in row.facts() {
        line(label, &fact)?;
    }
    for argument in kernel.bits.context.arguments.iter() {
        let (offset, size) = (argument.offset, argument.size);
        line("Argument", &format!("{offset:>4} +{size:<3} {} {}", argument.kind, argument.name))?;
    }
    for field in kernel.header_lines().unwrap_or_default() {
        let setting = format!("{} = {}", field.name, field.value);
        line("Header", &format!("{setting:56} {}", field.meaning))?;
    }
    Ok(())
}

pub fn link(out: &mut impl Write, row: &Row, output: &Output) -> io::Result<()> {
    let link = Link::of(&row.kernel.bits).printable();
    link.iter()
        .try_for_each(|link| writeln!(out, "      {:9} {}", "Link", output.address(link)))?;
    writeln!(out)
}

pub fn closing_line(
    out: &mut impl Write,
    file: &str,
    tally: Tally,
    checks_code: bool,
) -> io::Result<()> {
    let Tally { found, listed, warned, .. } = tally;
    let chosen = if listed < found { format!("{listed} of ") } else { String::new() };
    let warned = if warned == 0 { "none".to_owned() } else { warned.to_string() };
    let kernels = count(found as u32, "kernel");
    let more = if checks_code { "" } else { "; --details also checks code" };
    writeln!(out, "{}: {chosen}{kernels}, {warned} with warnings{more}", printable(file))
}

pub fn summary(out: &mut impl Write, summary: &Summary, json: bool) -> io::Result<()> {
    for each in &summary.0 {
        if json {
            writeln!(out, "{}", serde_json::to_string(each)?)?;
            continue;
        }
        let kernels = count(each.kernels as u32, "kernel");
        let TargetSummary { target, with_spills, with_scratch, .. } = each;
        writeln!(
            out,
            "{target}: {kernels}, {with_spills} with spills, {with_scratch} with scratch"
        )?;
        for (&waves, kernels) in &each.waves {
            writeln!(out, "{kernels:>9} with {} per SIMD", count(waves, "wave"))?;
        }
        for (code, kernels) in &each.warnings {
            writeln!(out, "{kernels:>9} with [{code}]")?;
        }
    }
    Ok(())
}
