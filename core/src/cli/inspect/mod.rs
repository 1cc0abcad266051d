//! `wavebits inspect`.

mod args;
mod listing;
mod order;
mod print;

use std::io::{self, Write};
use std::process::ExitCode;

use crate::build::lines;
use crate::cli::output::{Output, print_diagnostics};
use crate::cli::pipe;
use crate::command::inspect::{Inspector, Options};
use crate::command::{Input, Request};

pub use args::Args;
use listing::{Printer, Totals};

pub fn run(args: Args, output: &Output) -> io::Result<ExitCode> {
    let mut out = pipe::stdout();
    if args.csv {
        out.write_all(lines::CSV_HEADER.as_bytes())?;
    }
    let options = Options {
        details: args.details,
        launch_lds_bytes: args.launch_lds_bytes,
        min_waves: args.limits.min_waves,
        max_spills: args.limits.max_spills,
        deny_warnings: output.deny_warnings,
    };
    let inspector = Inspector::new(options, Request::new(args.target, args.kernel.as_deref()));
    let has_folder = args.files.iter().any(|path| path.is_dir());
    let printer = Printer { args: &args, output, inspector, has_folder };
    let mut totals = Totals::default();
    totals.held.keeps_rows = printer.inspector.checks_code();
    for path in &args.files {
        printer.list(path, &mut totals, &mut out)?;
    }
    let Totals { tally, has_errors, has_warnings, summary, held, closing_lines, .. } = totals;
    printer.print_held(held, &mut out)?;
    if args.summary {
        print::summary(&mut out, &summary, output.json)?;
    }
    out.write_all(&closing_lines)?;
    out.flush()?;
    let failure = tally.failure(printer.inspector.is_gate);
    print_diagnostics(failure.as_slice(), &Input::default())?;
    Ok(output.status(has_errors || failure.is_some(), has_warnings || tally.warned > 0))
}
