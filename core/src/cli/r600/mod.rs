//! `wavebits r600`.

mod regs;

use std::io::{self, Write};
use std::process::ExitCode;

use crate::cli::input::{FileArg, TargetArg};
use crate::cli::output::Output;
use crate::command::Input;
use crate::kinds::config::Stage;
use crate::r600::{self, Assembly, Hints, Listing};
use crate::read::{object, paste};
use crate::{Diagnostic, Report, target};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Finalize structured source into machine code and its config stream
    #[command(
        after_help = "Example:\n  echo 'EXPORT_DONE T0.XYZW PIXEL:0' | wavebits r600 asm -t cedar"
    )]
    Asm {
        #[command(flatten)]
        target: TargetArg,
        /// Print only the machine code, as the hex that `disasm` reads
        #[arg(long, conflicts_with = "json")]
        hex: bool,
        #[command(flatten)]
        file: FileArg,
    },
    /// Turn machine code (an object, raw bytes, hex or a dump) back into structured source
    Disasm {
        #[command(flatten)]
        target: TargetArg,
        /// The shader stage; worked out from the code when absent
        #[arg(long, ignore_case = true, value_parser = stage_parser())]
        stage: Option<Stage>,
        /// Bytes of LDS, which only the config stream records
        #[arg(long, value_name = "BYTES", default_value_t = 0)]
        lds: u32,
        /// List slots and words, even when there is structured source
        #[arg(long)]
        flat: bool,
        #[command(flatten)]
        file: FileArg,
    },
    /// List the register classes, or describe one class or register
    Regs {
        /// A class (Reg64Vertical) or a register (T3.Y, 'KC0[1].X', OQAP)
        name: Option<String>,
    },
}

fn stage_parser() -> impl TypedValueParser<Value = Stage> {
    PossibleValuesParser::new(r600::STAGES.map(Stage::name))
        .map(|name| Stage::named(&name).unwrap_or_default())
}

pub fn run(args: Args, output: &Output) -> io::Result<ExitCode> {
    let outcome = match args.command {
        Command::Asm { target, hex, file } => {
            let gpu = target.required().gpu;
            file.read().map(|input| asm(gpu, &input, hex, output))
        }
        Command::Disasm { target, stage, lds, flat, file } => {
            let gpu = target.required().gpu;
            file.read()
                .map(|input| disasm(gpu, &input, Hints { stage, lds_bytes: lds }, flat, output))
        }
        Command::Regs { name } => regs::run(name.as_deref(), output),
    };
    outcome.unwrap_or_else(|error| output.refuse(error))
}

fn refuse(errors: Vec<Diagnostic>, input: &Input, output: &Output) -> io::Result<ExitCode> {
    let report = Report { diagnostics: errors, ..Report::default() };
    output.finish(&report, input, |_| Ok(()))
}

fn asm(
    gpu: &'static target::Gpu,
    input: &Input,
    hex: bool,
    output: &Output,
) -> io::Result<ExitCode> {
    let source = input.text();
    let (assembly, source) = match paste::assemble_r600(gpu, &source) {
        // The process ends next, which is quicker than freeing each clause.
        Ok((assembly, source)) => (std::mem::ManuallyDrop::new(assembly), source),
        Err(errors) => return refuse(errors, input, output),
    };
    let mut report = if output.json { assembly.report(&source) } else { Report::default() };
    report.diagnostics.clone_from(&assembly.remarks);
    output.finish(&report, input, |out| match hex {
        true => writeln!(out, "{}", assembly.hex()),
        false => print_assembly(out, &assembly),
    })
}

fn print_assembly(out: &mut dyn Write, assembly: &Assembly) -> io::Result<()> {
    let listing = Listing::read(assembly.gpu, &assembly.words).map_err(io::Error::other)?;
    writeln!(out, "{listing}\nConfig stream:")?;
    for register in assembly.registers() {
        let (address, value) = (register.address.unwrap_or(0), register.value);
        write!(out, "       {address:08x} {value:08x}  {}", register.name)?;
        for field in register.fields.iter().filter(|field| field.value != 0) {
            write!(out, " {}={}", field.name, field.value)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn disasm(
    gpu: &'static target::Gpu,
    input: &Input,
    hints: Hints,
    flat: bool,
    output: &Output,
) -> io::Result<ExitCode> {
    let (report, listings) = match disassemble_all(gpu, &input.bytes, hints) {
        Ok(found) => found,
        Err(error) => return refuse(vec![error], input, output),
    };
    output.finish(&report, input, |out| {
        for (index, (program, listing)) in report.programs.iter().zip(&listings).enumerate() {
            if listings.len() > 1 {
                writeln!(out, "; Program {} of {}", index + 1, listings.len())?;
            }
            match &program.source {
                Some(source) if !flat => write!(out, "{source}")?,
                _ => write!(out, "{listing}")?,
            }
        }
        Ok(())
    })
}

/// Every program of the input. An object's own stages and LDS stand in for hints that are absent.
fn disassemble_all(
    gpu: &'static target::Gpu,
    bytes: &[u8],
    given: Hints,
) -> Result<(Report, Vec<Listing>), Diagnostic> {
    let (code, read_as, recorded) = if bytes.starts_with(b"\x7fELF") {
        let (code, recorded) = object::r600_code(gpu, bytes)?;
        (code, "the `.text` section of an object".to_owned(), recorded)
    } else {
        let (code, read_as) = paste::machine_code(gpu, bytes)?;
        (code, read_as, Vec::new())
    };
    let section = r600::split(gpu, &code);
    let count = section.programs.len();
    let mut report = Report::default();
    let mut listings = Vec::new();
    for (index, range) in section.programs.iter().enumerate() {
        let own = recorded.get(index).filter(|_| recorded.len() == count).unwrap_or(&given);
        let lds_bytes = if given.lds_bytes > 0 { given.lds_bytes } else { own.lds_bytes };
        let hints = Hints { stage: given.stage.or(own.stage), lds_bytes };
        let disassembly = r600::disassemble(gpu, &code[range.clone()], hints)?;
        let part = disassembly.report(gpu, &code[range.clone()]);
        report.target = part.target;
        report.link = report.link.or(part.link);
        report.programs.extend(part.programs);
        for mut said in part.diagnostics {
            said.program = (count > 1).then_some(index as u32);
            report.diagnostics.push(said);
        }
        listings.push(disassembly.listing);
    }
    report.diagnostics.extend(section.leftover(&code));
    if report.programs.iter().any(|program| program.source.is_none()) {
        let message = format!("the input was read as {read_as}");
        report.diagnostics.push(Diagnostic::note("read-as", message));
    }
    report.read_as = Some(read_as);
    Ok((report, listings))
}
