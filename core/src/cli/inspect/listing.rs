//! From rows to output, and the totals over all the files.

use std::io::{self, Write};
use std::path::Path;

use super::order::Held;
use super::{Args, print};
use crate::Severity;
use crate::build::summary::Summary;
use crate::build::{Row, lines};
use crate::cli::input;
use crate::cli::output::{Output, print_diagnostics};
use crate::command::inspect::{Inspector, Step};
use crate::command::{Given, Input, Tally};

/// Turns rows into output. The reading threads share it.
pub struct Printer<'a> {
    pub args: &'a Args,
    pub output: &'a Output,
    pub inspector: Inspector,
    /// Then kernels of one name come from many files.
    pub has_folder: bool,
}

/// What is gathered over all the files.
#[derive(Default)]
pub struct Totals {
    pub tally: Tally,
    pub has_errors: bool,
    pub has_warnings: bool,
    pub summary: Summary,
    pub held: Held,
    /// The line that closes each file's listing, while the listing is held back.
    pub closing_lines: Vec<u8>,
}

impl Printer<'_> {
    fn is_for_people(&self) -> bool {
        !self.output.json && !self.args.csv
    }

    fn holds_back(&self) -> bool {
        self.args.summary || self.args.sort.is_some()
    }

    /// Prints the kernels of one argument, or adds them to what is held back.
    pub fn list(&self, path: &Path, totals: &mut Totals, out: &mut impl Write) -> io::Result<()> {
        let digest = |file: &str, rows: Vec<Row>| {
            if self.holds_back() {
                (Ok(Vec::new()), rows)
            } else {
                (self.text_of(file, &rows), Vec::new())
            }
        };
        let mut needs_heading = self.is_for_people();
        let tally =
            self.inspector.list(Given::open(Some(path)), &digest, &mut |step| match step {
                Step::Rows(file, _, (text, rows)) => {
                    let text = text?;
                    if !text.is_empty() && std::mem::take(&mut needs_heading) {
                        print::heading(out)?;
                    }
                    self.hold(file, rows, totals);
                    out.write_all(&text)
                }
                Step::Remark(remark) => {
                    totals.has_errors |= remark.is_error();
                    totals.has_warnings |= remark.severity == Severity::Warning;
                    print_diagnostics(&[remark], &Input::default())
                }
            })?;
        totals.tally.add(tally);
        if !self.is_for_people() || tally.found == 0 || self.args.summary {
            return Ok(());
        }
        let name = input::name_of(Some(path));
        let checks_code = self.inspector.checks_code();
        if self.holds_back() {
            return print::closing_line(&mut totals.closing_lines, &name, tally, checks_code);
        }
        print::closing_line(out, &name, tally, checks_code)
    }

    fn hold(&self, file: &str, rows: Vec<Row>, totals: &mut Totals) {
        totals.held.start_file(file);
        for row in rows {
            match self.args.sort {
                Some(column) => totals.held.push(column, row),
                None => totals.summary.add(&row),
            }
        }
    }

    fn text_of(&self, file: &str, rows: &[Row]) -> io::Result<Vec<u8>> {
        let mut text = Vec::with_capacity(rows.len() * 2048);
        if self.args.csv {
            lines::csv_lines(&mut text, file, rows)?;
            return Ok(text);
        }
        for row in rows {
            if self.output.json {
                lines::json_line(&mut text, file, row, self.args.details)?;
            } else {
                print::row(
                    &mut text,
                    row,
                    Some(file).filter(|_| self.has_folder),
                    self.args.details,
                )?;
                if self.args.details || self.output.link {
                    print::link(&mut text, row, self.output)?;
                }
            }
        }
        Ok(text)
    }

    pub fn print_held(&self, held: Held, out: &mut impl Write) -> io::Result<()> {
        let Some(column) = self.args.sort else { return Ok(()) };
        let mut out = io::BufWriter::new(out);
        for (position, (file, row)) in held.sorted(column, self.args.limits).enumerate() {
            if position == 0 && self.is_for_people() {
                print::heading(&mut out)?;
            }
            out.write_all(&self.text_of(&file, &[row])?)?;
        }
        out.flush()
    }
}
