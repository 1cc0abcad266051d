//! Rows in the shapes that the page draws and downloads.

use std::io::{self, Write};

use js_sys::{Array, Uint8Array};
use wavebits::build::comparison::{Pairing, PairingLine};
use wavebits::build::table::Column;
use wavebits::build::{Row, lines};
use wavebits::link::Link;
use wavebits::{Diagnostic, text};
use web_sys::Blob;

use wavebits_web::protocol::{Details, Format, Line, Message};

pub fn line(id: usize, row: &Row) -> Line {
    use Column::{Agprs, Lds, Scratch, Sgprs, Spills, Vgprs};
    Line {
        id,
        name: text::printable(row.kernel.readable_name()),
        target: row.kernel.target().to_string(),
        link: Link::of(&row.kernel.bits).to_string(),
        counts: [Vgprs, Agprs, Sgprs, Lds, Scratch, Spills].map(|column| column.number(row)),
        rounded: row.counts.rounded,
        waves: row.occupancy.as_ref().map(|it| (it.waves_per_simd, it.max_waves_per_simd)),
        is_at_most: row.is_at_most(),
        warnings: row.warnings().count(),
    }
}

pub fn message(diagnostic: &Diagnostic, text: &dyn ToString) -> Message {
    Message {
        severity: diagnostic.severity.name().to_owned(),
        text: text::printable(&text.to_string()),
    }
}

pub fn details(row: &Row) -> Details {
    let kernel = &row.kernel;
    let arguments = kernel.bits.context.arguments.iter();
    let header = kernel.header_lines().into_iter().flatten();
    Details {
        name: text::printable(kernel.readable_name()),
        link: Link::of(&kernel.bits).to_string(),
        facts: row.facts().into_iter().map(|(label, fact)| (label.to_owned(), fact)).collect(),
        diagnostics: row
            .diagnostics
            .iter()
            .map(|diagnostic| message(diagnostic, diagnostic))
            .collect(),
        arguments: arguments
            .map(|it| {
                [it.offset.to_string(), it.size.to_string(), it.kind.clone(), it.name.clone()]
            })
            .collect(),
        header: header
            .map(|field| [field.name.to_owned(), field.value.to_string(), field.meaning.to_owned()])
            .collect(),
    }
}

/// Each row comes with the name of its file.
pub fn export_rows(format: Format, rows: &[(&str, &Row)]) -> Option<Blob> {
    export(format, lines::CSV_HEADER, rows, |bytes, &(file, row)| match format {
        Format::Csv => lines::csv_lines(bytes, file, [row]),
        Format::Json => lines::json_line(bytes, file, row, false),
    })
}

pub fn export_differences(format: Format, files: [&str; 2], pairings: &[Pairing]) -> Option<Blob> {
    export(format, PairingLine::CSV_HEADER, pairings, |bytes, pairing| {
        let line = PairingLine { pairing, files, link: None };
        match format {
            Format::Csv => line.write_csv(bytes),
            Format::Json => {
                serde_json::to_writer(&mut *bytes, &line)?;
                bytes.write_all(b"\n")
            }
        }
    })
}

/// Builds the file in pieces, since wasm memory never shrinks.
fn export<T>(
    format: Format,
    csv_header: &str,
    items: &[T],
    write: impl Fn(&mut Vec<u8>, &T) -> io::Result<()>,
) -> Option<Blob> {
    let pieces = Array::new();
    if format == Format::Csv {
        pieces.push(&csv_header.into());
    }
    for items in items.chunks(1024) {
        let mut bytes = Vec::new();
        items.iter().try_for_each(|item| write(&mut bytes, item)).ok()?;
        pieces.push(&Uint8Array::from(bytes.as_slice()));
    }
    Blob::new_with_u8_array_sequence(&pieces).ok()
}
