//! Rows as JSON lines and as CSV, the same from the page and from the command line.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::Row;
use crate::diagnostic::Diagnostic;
use crate::flow::Summary;
use crate::kernel::Counts;
use crate::kernel::occupancy::Occupancy;
use crate::kinds::config::Pair;
use crate::kinds::kernel_code;
use crate::link::Link;
use crate::register::fields;
use crate::target::{Target, cap};
use crate::{document, text};

/// A row, as JSON has it.
#[derive(Serialize)]
pub struct Line<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    file: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    place: &'a str,
    #[serde(serialize_with = "as_text")]
    target: Target,
    #[serde(skip_serializing_if = "Option::is_none")]
    cov: Option<u8>,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    demangled: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs: Option<Vec<Pair>>,
    #[serde(flatten)]
    counts: &'a Counts,
    #[serde(skip_serializing_if = "Option::is_none")]
    occupancy: Option<&'a Occupancy>,
    diagnostics: &'a [Diagnostic],
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'a Summary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    amd_kernel_code_t: Option<Vec<kernel_code::Line>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arguments: Option<Vec<Argument<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

#[derive(Serialize)]
struct Argument<'a> {
    offset: u32,
    size: u32,
    kind: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
}

fn as_text<S: Serializer>(target: &Target, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(target)
}

impl<'a> Line<'a> {
    /// `details` adds the arguments and the link, which are long.
    pub fn new(file: &'a str, row: &'a Row, details: bool) -> Line<'a> {
        let kernel = &row.kernel;
        let bits = &kernel.bits;
        let argument = |it: &'a document::Argument| Argument {
            offset: it.offset,
            size: it.size,
            kind: &it.kind,
            name: &it.name,
        };
        let arguments = Some(&bits.context.arguments).filter(|all| details && !all.is_empty());
        Line {
            file,
            place: &kernel.place,
            target: kernel.target(),
            cov: bits.is_kernel().then_some(bits.cov),
            name: &bits.name,
            demangled: kernel.demangled.as_deref(),
            bytes: bits.is_kernel().then(|| text::hex_digits(bits.bytes())),
            pairs: (!bits.is_kernel()).then(|| bits.pairs()),
            counts: &row.counts,
            occupancy: row.occupancy.as_ref(),
            diagnostics: &row.diagnostics,
            code: row.code.as_deref(),
            amd_kernel_code_t: kernel.header_lines(),
            arguments: arguments.map(|arguments| arguments.iter().map(argument).collect()),
            link: details.then(|| Link::of(bits).printable()).flatten(),
        }
    }
}

/// Appends a row as one line of JSON.
pub fn json_line(out: &mut Vec<u8>, file: &str, row: &Row, details: bool) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Line::new(file, row, details))?;
    out.write_all(b"\n")
}

/// The first line of a CSV export.
pub const CSV_HEADER: &str = "file,place,target,cov,name,demangled,vgprs,agprs,sgprs,lds_bytes,\
    scratch_bytes,vgpr_spills,sgpr_spills,wave_size,workgroup_size,waves_per_simd,warnings,arch_vgprs,\
    allocated_vgprs,allocated_sgprs,workgroup_processor_mode,at_most\n";

/// Appends rows as CSV, without [`CSV_HEADER`].
pub fn csv_lines<'a>(
    out: &mut Vec<u8>,
    file: &str,
    rows: impl IntoIterator<Item = &'a Row>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let number = |number: Option<u32>| number.map_or_else(String::new, |number| number.to_string());
    for row in rows {
        let (kernel, counts) = (&row.kernel, &row.counts);
        for cell in [
            file,
            &kernel.place,
            &kernel.target().to_string(),
            &number(kernel.bits.is_kernel().then_some(kernel.bits.cov.into())),
            &kernel.bits.name,
            kernel.demangled.as_deref().unwrap_or_default(),
        ] {
            writer.write_field(inert(cell).as_bytes())?;
        }
        for count in [
            counts.vgprs,
            counts.agprs,
            counts.sgprs,
            counts.lds_bytes,
            counts.scratch_bytes,
            counts.vgpr_spills,
            counts.sgpr_spills,
            Some(counts.wave_size),
            counts.workgroup_size,
            row.waves(),
        ] {
            writer.write_field(number(count))?;
        }
        let warnings: Vec<&str> = row.warnings().map(|warning| warning.code).collect();
        writer.write_field(warnings.join(" "))?;
        // With these, the table alone gives the same occupancy.
        let demand = kernel.resources().demand();
        let last = [
            counts.arch_vgprs,
            demand.map(|demand| demand.vgprs),
            demand.map(|demand| demand.sgprs).filter(|_| kernel.bits.gpu().has(cap::SGPR_POOL)),
            kernel.bits.bits(fields::WGP_MODE),
            row.is_at_most().then_some(1),
        ];
        writer.write_record(last.map(number))?;
    }
    writer.flush()
}

/// Text that neither a spreadsheet nor a terminal will act on.
pub(super) fn inert(cell: &str) -> Cow<'_, str> {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{}", text::printable(cell)).into()
    } else if cell.contains(text::is_steering) {
        text::printable(cell).into()
    } else {
        cell.into()
    }
}
