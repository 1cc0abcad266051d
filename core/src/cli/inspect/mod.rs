//! `wavebits inspect`.

mod disk;
mod gate;
mod order;
pub mod parallel;
mod print;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use wavebits::build::summary::Summary;
use wavebits::build::{Row, RowMaker, lines};
use wavebits::read::object::{Found, Problem, ProblemCount};
use wavebits::target::Target;
use wavebits::{Diagnostic, text};

use crate::build::{Filter, unreadable};
use crate::input::Input;
use crate::output::{Output, print_diagnostics};
use crate::pipe;
pub use disk::Disk;
use gate::Gates;
use order::{Held, Order};

const EXAMPLES: &str = "\
Examples:
  wavebits inspect librocblas.so
  wavebits inspect -t mi300x -k 'gemm float' --details librocblas.so
  wavebits inspect --sort spills librocblas.so | head
  wavebits inspect --summary --min-waves 2 --max-spills 0 build/*.hsaco";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Code objects, offload bundles, or host files that hold them; standard input when absent or `-`
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// List only kernels for this target id, code name or product
    #[arg(short, long, value_name = "GPU")]
    target: Option<Target>,
    /// List only kernels whose name has all of these words
    #[arg(short, long, value_name = "WORDS")]
    kernel: Option<String>,
    /// Add each kernel's notes, arguments, v2 header and playground link
    #[arg(long)]
    details: bool,
    /// Print CSV
    #[arg(long, conflicts_with_all = ["json", "details"])]
    csv: bool,
    /// List the kernels of all the files by this column, worst first
    #[arg(long, value_name = "COLUMN", ignore_case = true)]
    sort: Option<Order>,
    /// Count the kernels of each target, instead of listing them
    #[arg(long, conflicts_with_all = ["csv", "details", "sort"])]
    summary: bool,
    #[command(flatten)]
    gates: Gates,
}

/// What a run of one file's kernels came to, made on a reading thread.
#[derive(Default)]
struct Batch {
    text: Vec<u8>,
    /// In place of the text, when they cannot be printed yet.
    rows: Vec<Row>,
    problems: Vec<Problem>,
    tally: Tally,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    found: usize,
    listed: usize,
    warned: usize,
    /// Those that miss a gate.
    failed: usize,
}

impl Tally {
    fn add(&mut self, more: Tally) {
        self.found += more.found;
        self.listed += more.listed;
        self.warned += more.warned;
        self.failed += more.failed;
    }
}

/// Turns kernels into output. The reading threads share it.
struct Printer<'a> {
    args: &'a Args,
    json: bool,
    filter: Filter,
}

/// What is gathered over all the files.
#[derive(Default)]
struct Totals {
    tally: Tally,
    has_errors: bool,
    summary: Summary,
    held: Held,
    /// The line that closes each file's listing, while the listing is held back.
    closing_lines: Vec<u8>,
}

pub fn run(args: Args, output: &Output) -> io::Result<ExitCode> {
    let mut out = pipe::stdout();
    if args.csv {
        out.write_all(lines::CSV_HEADER.as_bytes())?;
    }
    let filter = Filter::new(args.target, args.kernel.as_deref());
    let printer = Printer { args: &args, json: output.json, filter };
    let mut totals = Totals::default();
    for path in &args.files {
        printer.list(path, &mut totals, &mut out)?;
    }
    let Totals { tally, has_errors, summary, held, closing_lines } = totals;
    printer.print_held(held, &mut out)?;
    if args.summary {
        print::summary(&mut out, &summary, output.json)?;
    }
    out.write_all(&closing_lines)?;
    out.flush()?;
    let failure = args.gates.failure(tally.listed, tally.failed);
    print_diagnostics(failure.as_slice(), &Input::default())?;
    Ok(output.status(has_errors || failure.is_some(), tally.warned > 0))
}

fn complain(diagnostic: Diagnostic) -> io::Result<()> {
    print_diagnostics(&[diagnostic], &Input::default())
}

impl Printer<'_> {
    fn is_for_people(&self) -> bool {
        !self.json && !self.args.csv
    }

    fn holds_back(&self) -> bool {
        self.args.summary || self.args.sort.is_some()
    }

    /// Prints one file's kernels, or adds them to what is held back.
    fn list(&self, path: &Path, totals: &mut Totals, out: &mut impl Write) -> io::Result<()> {
        let file = if path == Path::new("-") { "<stdin>".into() } else { path.to_string_lossy() };
        let disk = match Disk::open(path) {
            Ok(disk) => disk,
            Err(error) => {
                totals.has_errors = true;
                return complain(unreadable(&text::printable(&file), &error));
            }
        };
        totals.held.start_file(&file);
        let mut tally = Tally::default();
        let mut count = ProblemCount::default();
        let digest = |found| self.batch(&file, found);
        parallel::read(&disk, &digest, &mut |batch: io::Result<Batch>| {
            let batch = batch?;
            if self.is_for_people() && tally.listed == 0 && !batch.text.is_empty() {
                print::heading(out)?;
            }
            out.write_all(&batch.text)?;
            tally.add(batch.tally);
            for row in batch.rows {
                match self.args.sort {
                    Some(order) => totals.held.push(order, row),
                    None => totals.summary.add(&row),
                }
            }
            for problem in batch.problems.into_iter().filter_map(|problem| count.admit(problem)) {
                complain(problem.in_file(&file))?;
            }
            Ok(!count.is_hopeless())
        })?;
        totals.tally.add(tally);
        totals.has_errors |= count.errors > 0;
        if tally.found == 0 && count.total() == 0 {
            return complain(Problem::no_kernels().in_file(&file));
        }
        if !self.is_for_people() || tally.found == 0 || self.args.summary {
            return Ok(());
        }
        if self.holds_back() {
            return print::closing_line(&mut totals.closing_lines, &file, tally);
        }
        print::closing_line(out, &file, tally)
    }

    fn batch(&self, file: &str, found: Vec<Found>) -> io::Result<Batch> {
        let mut batch = Batch { rows: Vec::with_capacity(found.len()), ..Batch::default() };
        let mut maker = RowMaker::default();
        for item in found {
            batch.tally.found += usize::from(item.is_ok());
            match item {
                Ok(kernel) if self.filter.wants(&kernel) => batch.rows.push(maker.row(kernel)),
                Ok(_) => {}
                Err(problem) => batch.problems.push(problem),
            }
        }
        for row in &mut batch.rows {
            batch.tally.listed += 1;
            batch.tally.warned += usize::from(row.warnings().next().is_some());
            batch.tally.failed += usize::from(self.args.gates.mark(row));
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
            if self.json {
                lines::json_line(&mut text, file, row, self.args.details)?;
            } else {
                print::row(&mut text, row, self.args.details)?;
            }
        }
        Ok(text)
    }

    fn print_held(&self, held: Held, out: &mut impl Write) -> io::Result<()> {
        let Some(order) = self.args.sort else { return Ok(()) };
        let mut out = io::BufWriter::new(out);
        for (position, (file, kernel)) in held.sorted(order).enumerate() {
            if position == 0 && self.is_for_people() {
                print::heading(&mut out)?;
            }
            let mut row = Row::new(kernel);
            self.args.gates.mark(&mut row);
            out.write_all(&self.text_of(&file, &[row])?)?;
        }
        out.flush()
    }
}
