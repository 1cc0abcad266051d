//! `wavebits inspect`.

mod args;
mod listing;
mod order;
mod print;
mod tally;

use std::io::{self, Write};
use std::process::ExitCode;

use wavebits::build::lines;
use wavebits::read::object::Depth;

use crate::input::Input;
use crate::output::{Output, print_diagnostics};
use crate::pipe;
use crate::request::Request;
pub use args::Args;
use listing::{Printer, Totals};

pub fn run(args: Args, output: &Output) -> io::Result<ExitCode> {
    let mut out = pipe::stdout();
    if args.csv {
        out.write_all(lines::CSV_HEADER.as_bytes())?;
    }
    let depth = match args.limits.min_waves {
        _ if args.details || output.deny_warnings => Depth::Code,
        Some(_) => Depth::Signs,
        None => Depth::Listing,
    };
    let launch_lds_bytes = args.launch_lds_bytes;
    let request =
        Request { depth, launch_lds_bytes, ..Request::new(args.target, args.kernel.as_deref()) };
    let is_gate = args.limits.is_any() || output.deny_warnings;
    let has_folder = args.files.iter().any(|path| path.is_dir());
    let printer = Printer { args: &args, output, is_gate, has_folder, request };
    let mut totals = Totals::default();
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
    let failure = tally.failure(is_gate);
    print_diagnostics(failure.as_slice(), &Input::default())?;
    Ok(output.status(has_errors || failure.is_some(), has_warnings || tally.warned > 0))
}
