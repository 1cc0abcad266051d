//! `wavebits inspect`.

mod disk;
mod parallel;
mod print;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use wavebits::Diagnostic;
use wavebits::read::object::table::Search;
use wavebits::read::object::{Kernel, Problem, ProblemCount, Row, export};
use wavebits::target::Target;

use crate::input::Input;
use crate::output::{Output, print_diagnostics};
use disk::Disk;

const EXAMPLES: &str = "\
Examples:
  wavebits inspect librocblas.so
  wavebits inspect -t mi300x -k 'gemm float' --details librocblas.so
  wavebits inspect --json --deny-warnings build/*.hsaco";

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
}

/// What a run of one file's kernels came to, made on a reading thread.
#[derive(Default)]
struct Batch {
    text: Vec<u8>,
    problems: Vec<Problem>,
    tally: Tally,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    found: usize,
    listed: usize,
    warned: usize,
}

struct Lister<'a> {
    args: &'a Args,
    json: bool,
    file: &'a str,
    search: Search,
}

pub fn run(args: Args, output: &Output) -> io::Result<ExitCode> {
    let mut out = io::stdout().lock();
    if args.csv {
        out.write_all(export::CSV_HEADER.as_bytes())?;
    }
    let (mut errors, mut warnings) = (false, false);
    for path in &args.files {
        let file = if path == Path::new("-") { "<stdin>".into() } else { path.to_string_lossy() };
        let search = Search::new(args.kernel.as_deref().unwrap_or_default());
        let lister = Lister { args: &args, json: output.json, file: &file, search };
        let (file_errors, tally) = lister.list(path, &mut out)?;
        errors |= file_errors;
        warnings |= tally.warned > 0;
    }
    out.flush()?;
    Ok(output.status(errors, warnings))
}

impl Lister<'_> {
    /// Prints one file's kernels. Returns whether any of it could not be read, and the tally.
    fn list(&self, path: &Path, out: &mut impl Write) -> io::Result<(bool, Tally)> {
        let mut tally = Tally::default();
        let disk = match Disk::open(path) {
            Ok(disk) => disk,
            Err(error) => {
                let message = format!("cannot read {}: {error}", self.file);
                print_diagnostics(
                    &[Diagnostic::error("unreadable-file", message)],
                    &Input::default(),
                )?;
                return Ok((true, tally));
            }
        };
        let for_people = !self.json && !self.args.csv;
        let mut count = ProblemCount::default();
        parallel::read(&disk, &|found| self.batch(found), &mut |batch: io::Result<Batch>| {
            let Batch { text, problems, tally: more } = batch?;
            if for_people && tally.listed == 0 && more.listed > 0 {
                print::heading(out)?;
            }
            out.write_all(&text)?;
            tally.found += more.found;
            tally.listed += more.listed;
            tally.warned += more.warned;
            for problem in problems.into_iter().filter_map(|problem| count.admit(problem)) {
                self.complain(problem)?;
            }
            Ok(!count.is_hopeless())
        })?;
        if tally.found == 0 && count.total() == 0 {
            self.complain(Problem::no_kernels())?;
        } else if for_people && tally.found > 0 {
            print::summary(out, self.file, tally)?;
        }
        Ok((count.errors > 0, tally))
    }

    fn batch(&self, found: Vec<Result<Kernel, Problem>>) -> io::Result<Batch> {
        let (mut batch, mut rows) = (Batch::default(), Vec::with_capacity(found.len()));
        for item in found {
            batch.tally.found += usize::from(item.is_ok());
            match item {
                Ok(kernel) if self.wants(&kernel) => rows.push(Row::new(kernel)),
                Ok(_) => {}
                Err(problem) => batch.problems.push(problem),
            }
        }
        batch.tally.listed = rows.len();
        batch.tally.warned = rows.iter().filter(|row| row.warnings().next().is_some()).count();
        let (text, details) = (&mut batch.text, self.args.details);
        text.reserve(rows.len() * 2048);
        if self.json {
            rows.iter().try_for_each(|row| export::json_line(text, self.file, row, details))?;
        } else if self.args.csv {
            export::csv_lines(text, self.file, &rows)?;
        } else {
            rows.iter().try_for_each(|row| print::row(text, row, details))?;
        }
        Ok(batch)
    }

    /// A feature that either side leaves open matches both settings.
    fn wants(&self, kernel: &Kernel) -> bool {
        let agree = |wanted: Option<bool>, built: Option<bool>| {
            wanted.zip(built).is_none_or(|(a, b)| a == b)
        };
        let on_target = self.args.target.is_none_or(|wanted| {
            let built = kernel.target;
            wanted.gpu == built.gpu
                && agree(wanted.xnack, built.xnack)
                && agree(wanted.sramecc, built.sramecc)
        });
        on_target && self.search.finds(&kernel.name)
    }

    fn complain(&self, Problem { place, mut diagnostic }: Problem) -> io::Result<()> {
        let separator = if place.is_empty() { "" } else { " > " };
        diagnostic.message = format!("{}{separator}{place}: {}", self.file, diagnostic.message);
        print_diagnostics(&[diagnostic], &Input::default())
    }
}
