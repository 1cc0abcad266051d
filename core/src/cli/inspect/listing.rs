//! From files to rows of output, and the totals over them.

use std::io::{self, Write};
use std::path::Path;

use wavebits::build::gates;
use wavebits::build::summary::Summary;
use wavebits::build::{self, Row, RowMaker, lines};

use wavebits::read::object::{Found, Problem, ProblemCount};
use wavebits::{Diagnostic, Severity};

use super::order::Held;
use super::tally::Tally;
use super::{Args, print};
use crate::input::{self, Input};
use crate::output::{Output, print_diagnostics};
use crate::request::Request;
use crate::source::{self, Source};

/// What a run of one file's kernels came to, made on a reading thread.
#[derive(Default)]
struct Batch {
    text: Vec<u8>,
    /// In place of the text, when they cannot be printed yet.
    rows: Vec<Row>,
    problems: Vec<Problem>,
    tally: Tally,
}

/// Turns kernels into output. The reading threads share it.
pub struct Printer<'a> {
    pub args: &'a Args,
    pub output: &'a Output,
    pub is_gate: bool,
    /// Then kernels of one name come from many files.
    pub has_folder: bool,
    pub request: Request,
}

/// What is gathered over all the files.
#[derive(Default)]
pub struct Totals {
    pub tally: Tally,
    /// For the argument being read.
    pub own_tally: Tally,
    pub has_errors: bool,
    pub has_warnings: bool,
    pub summary: Summary,
    pub held: Held,
    /// The line that closes each file's listing, while the listing is held back.
    pub closing_lines: Vec<u8>,
}

impl Totals {
    fn complain(&mut self, diagnostic: Diagnostic) -> io::Result<()> {
        self.has_errors |= diagnostic.is_error();
        self.has_warnings |= diagnostic.severity == Severity::Warning;
        print_diagnostics(&[diagnostic], &Input::default())
    }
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
        let files = if path.is_dir() { source::files_in(path) } else { Ok(vec![path.to_owned()]) };
        let mut problems = 0;
        for file in files.as_deref().unwrap_or_default() {
            problems += match Source::open(Some(file)) {
                Ok(source) if source.binary.is_some() => self.list_binary(&source, totals, out)?,
                Ok(source) => self.list_text(&source, totals, out)?,
                Err(error) => totals.complain(error).map(|()| 1)?,
            };
        }
        let name = input::name_of(Some(path));
        let tally = std::mem::take(&mut totals.own_tally);
        totals.tally.add(tally);
        match files {
            Err(error) => totals.complain(error),
            _ if tally.found + problems == 0 => {
                totals.complain(Problem::no_kernels().in_file(&name))
            }
            _ if !self.is_for_people() || tally.found == 0 || self.args.summary => Ok(()),
            _ if self.holds_back() => print::closing_line(&mut totals.closing_lines, &name, tally),
            _ => print::closing_line(out, &name, tally),
        }
    }

    /// Gives the number of problems.
    fn list_binary(
        &self,
        source: &Source,
        totals: &mut Totals,
        out: &mut impl Write,
    ) -> io::Result<usize> {
        let file = &source.input.name;
        let mut count = ProblemCount::default();
        let digest = |found| self.batch(file, found);
        self.request.stream(source, &digest, &mut |batch: io::Result<Batch>| {
            for problem in self.take(file, batch?, totals, out)? {
                count.admit(problem).map_or(Ok(()), |it| totals.complain(it.in_file(file)))?;
            }
            Ok(!count.is_hopeless())
        })?;
        Ok(count.total())
    }

    fn list_text(
        &self,
        source: &Source,
        totals: &mut Totals,
        out: &mut impl Write,
    ) -> io::Result<usize> {
        let file = &source.input.name;
        let mut reading = self.request.read_text(source);
        if let Some(refusal) = reading.remarks.first_mut().filter(|_| reading.how.is_empty()) {
            // No reader of text knew it either.
            refusal.code = "unreadable-part";
        }
        let problems = usize::from(reading.error().is_some());
        for remark in reading.remarks {
            totals.complain(source.input.placed(remark))?;
        }
        if self.is_gate && reading.lacks.target && problems == 0 {
            totals.complain(gates::target_assumed(file))?;
        }
        let found = build::kernels_of(reading.contents).into_iter().map(Ok).collect();
        let batch = self.batch(file, found)?;
        self.take(file, batch, totals, out).map(|_| problems)
    }

    fn take(
        &self,
        file: &str,
        batch: Batch,
        totals: &mut Totals,
        out: &mut impl Write,
    ) -> io::Result<Vec<Problem>> {
        if self.is_for_people() && totals.own_tally.listed == 0 && !batch.text.is_empty() {
            print::heading(out)?;
        }
        out.write_all(&batch.text)?;
        totals.own_tally.add(batch.tally);
        totals.held.start_file(file);
        for row in batch.rows {
            match self.args.sort {
                Some(order) => totals.held.push(order, row),
                None => totals.summary.add(&row),
            }
        }
        Ok(batch.problems)
    }

    fn batch(&self, file: &str, found: Vec<Found>) -> io::Result<Batch> {
        let mut batch = Batch { rows: Vec::with_capacity(found.len()), ..Batch::default() };
        let mut maker = RowMaker::default();
        for item in found {
            batch.tally.found += usize::from(item.is_ok());
            match item {
                Ok(kernel) if self.request.filter.wants(&kernel) => {
                    batch.rows.push(maker.row(kernel))
                }
                Ok(_) => {}
                Err(problem) => batch.problems.push(problem),
            }
        }
        for row in &mut batch.rows {
            batch.tally.listed += 1;
            batch.tally.warned += usize::from(row.warnings().next().is_some());
            batch.tally.failed += usize::from(self.args.limits.mark(row));
        }
        if !self.holds_back() {
            batch.text = self.text_of(file, &std::mem::take(&mut batch.rows))?;
        }
        Ok(batch)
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
        let Some(order) = self.args.sort else { return Ok(()) };
        let mut out = io::BufWriter::new(out);
        for (position, (file, row)) in held.sorted(order, self.args.limits).enumerate() {
            if position == 0 && self.is_for_people() {
                print::heading(&mut out)?;
            }

            out.write_all(&self.text_of(&file, &[row])?)?;
        }
        out.flush()
    }
}
