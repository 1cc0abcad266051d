//! `wavebits reg`.

use std::io;
use std::process::ExitCode;

use crate::cli::input::TargetArg;
use crate::cli::output::Output;
use crate::cli::show;
use crate::command::Input;
use crate::compare;
use crate::document::Word;
use crate::kinds;
use crate::register::Register;
use crate::target::{Gpu, Target};
use crate::{Diagnostic, ProgramReport, RegisterReport, Report, text};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wavebits reg -t gfx900 rsrc1 0xac0089\n  wavebits reg -t gfx1100 0xb84c USER_SGPR=2 TGID_X_EN=1\n  wavebits reg SIInstrFlags 8"
)]
pub struct Args {
    #[command(flatten)]
    target: TargetArg,
    /// 32 or 64, which the VGPR and scratch fields depend on [default: the GPU's own]
    #[arg(long, value_name = "N")]
    wave_size: Option<u32>,
    /// Show the layout in every generation instead
    #[arg(long, conflicts_with_all = ["json", "values"])]
    generations: bool,
    /// A name (COMPUTE_PGM_RSRC1, rsrc1) or an address (0xb848, 0x2e12, 0x212)
    register: String,
    /// A value to start from, then fields to set; a field takes its bits or a value's name
    #[arg(value_name = "VALUE or FIELD=VALUE")]
    values: Vec<String>,
}

pub fn run(args: &Args, output: &Output) -> io::Result<ExitCode> {
    let assumed = kinds::find_word(Target::default().gpu, &args.register).ok();
    let same_everywhere = assumed.is_some_and(|register| {
        register.addresses.is_empty() && compare::eras(register).len() == 1
    });
    let target = if same_everywhere || args.generations {
        args.target.target.unwrap_or_default()
    } else {
        args.target.required()
    };
    let gpu = target.gpu;
    let wave_size = args.wave_size.unwrap_or(gpu.default_wave_size());
    let found =
        gpu.require_wave_size(wave_size).and_then(|()| kinds::find_word(gpu, &args.register));
    let word = match found.and_then(|register| build(gpu, register, &args.values)) {
        Ok(word) => word,
        Err(error) => return output.refuse(error),
    };
    let (mut report, mut program) = (Report::default(), ProgramReport::default());
    program.registers.push(RegisterReport::new(gpu, word, wave_size));
    report.target = Some(target.to_string());
    if let Some(mut document) = kinds::alone(target, word.register, word.value) {
        document.set_wave_size(args.wave_size);
        report = crate::report::of_document(&document);
    } else {
        report.programs.push(program);
    }
    output.finish(&report, &Input::default(), |out| {
        if !args.generations {
            return show::register(out, &report.programs[0].registers[0], true);
        }
        compare::eras(word.register).iter().try_for_each(|era| {
            let fields = era.layout.iter().filter(|field| !field.is_reserved());
            let fields: Vec<String> = fields
                .map(|field| format!("{}[{}:{}]", field.name, field.msb, field.lsb))
                .collect();
            writeln!(
                out,
                "{}\n  {}",
                era.name(),
                if fields.is_empty() { "no fields".to_owned() } else { fields.join(" ") }
            )
        })
    })
}

fn build(gpu: &Gpu, register: &'static Register, values: &[String]) -> Result<Word, Diagnostic> {
    let mut word = 0;
    for (position, argument) in values.iter().enumerate() {
        word = match argument.split_once('=') {
            Some((name, value)) => {
                let field = register.find_field(gpu, name)?;
                field.set(word, field.parse_value(value)?)
            }
            None => {
                let whole = text::number(argument)
                    .filter(|&value| position == 0 && u64::from(value) >> register.width == 0);
                whole.ok_or_else(|| {
                    let message = format!(
                        "{} is neither a first, {}-bit value nor FIELD=VALUE",
                        text::quote(argument),
                        register.width
                    );
                    Diagnostic::error("out-of-range", message).help("write hex with `0x` in front")
                })?
            }
        };
    }
    Ok(Word { index: 0, register, address: register.address(gpu), value: word })
}
