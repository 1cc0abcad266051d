//! `wavebits decode` and `wavebits encode`.

mod generations;

use std::io;
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use wavebits::document::{Access, Kind};
use wavebits::read::outcome::Outcome;
use wavebits::read::{paste, request};
use wavebits::{Diagnostic, kinds, report, text};

use crate::input::{self, Input, TargetArg};
use crate::output::Output;

#[derive(clap::Args)]
pub struct DecodeArgs {
    #[command(flatten)]
    subject: Subject,
    /// 32-bit words, the first first; when absent, anything on standard input that holds them
    #[arg(value_name = "VALUE", allow_negative_numbers = true)]
    values: Vec<String>,
    /// Show instead what these bits do on every generation, and the bits that do the same there
    #[arg(long, conflicts_with = "json", requires = "values")]
    generations: bool,
    #[command(flatten)]
    access: AccessArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "An access to a buffer")]
struct AccessArgs {
    /// The index VGPR, for an instruction with idxen
    #[arg(long, value_name = "N", value_parser = number)]
    index: Option<u32>,
    /// The offset VGPR plus the instruction's constant
    #[arg(long, value_name = "N", value_parser = number)]
    offset: Option<u32>,
    /// The SGPR offset
    #[arg(long, value_name = "N", value_parser = number)]
    soffset: Option<u32>,
    /// The lane, for a resource with ADD_TID_ENABLE
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..64))]
    lane: Option<u32>,
}

fn number(typed: &str) -> Result<u32, &'static str> {
    text::amount(typed).ok_or("it is not a 32-bit number")
}

impl AccessArgs {
    fn apply(&self, outcome: &mut Outcome) {
        if self.index.or(self.offset).or(self.soffset).or(self.lane).is_none() {
            return;
        }
        let access = Access {
            index: self.index,
            offset: self.offset.unwrap_or(0),
            soffset: self.soffset.unwrap_or(0),
            lane: self.lane.unwrap_or(0),
        };
        for document in &mut outcome.documents {
            if kinds::buffer::reach(document, access).is_some() {
                document.access = Some(access);
            } else {
                let message = "an access needs all four words of a buffer with a public layout";
                outcome.diagnostics.insert(0, Diagnostic::error("no-access", message));
            }
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  wavebits encode descriptor -t gfx900 next_free_vgpr=37")]
pub struct EncodeArgs {
    #[command(flatten)]
    subject: Subject,
    /// An operand as assembly writes it, or NAME=VALUE; standard input when absent
    #[arg(value_name = "TEXT", allow_negative_numbers = true)]
    texts: Vec<String>,
}

#[derive(clap::Args)]
struct Subject {
    /// What the bits are
    #[arg(ignore_case = true, value_parser = kind_parser())]
    kind: &'static Kind,
    #[command(flatten)]
    target: TargetArg,
}

fn kind_parser() -> impl TypedValueParser<Value = &'static Kind> {
    let keys = kinds::ALL.iter().map(|kind| PossibleValue::new(kind.key).help(kind.about));
    PossibleValuesParser::new(keys).try_map(|key| kinds::named(&key))
}

pub fn decode(args: &DecodeArgs, output: &Output) -> io::Result<ExitCode> {
    let Subject { kind, target } = &args.subject;
    if !args.values.is_empty() {
        let mut outcome = request::decode(kind, target.required(), &args.values.join(" "));
        args.access.apply(&mut outcome);
        let report = report::of(&outcome);
        if let Some(document) = outcome.documents.first().filter(|_| args.generations) {
            return output
                .finish(&report, &Input::default(), |out| generations::print(out, document));
        }
        return output.show(&report, &Input::default());
    }
    output.answer(input::read(None), |input| {
        let target = Some(target.or_named_in(input));
        let options = paste::Options { target, want: Some(kind), ..paste::Options::default() };
        let mut readings = paste::read_bytes(&input.bytes, &options);
        args.access.apply(&mut readings[0].outcome);
        output.show(&report::of_readings(&readings, 0), input)
    })
}

pub fn encode(args: &EncodeArgs, output: &Output) -> io::Result<ExitCode> {
    let Subject { kind, target } = &args.subject;
    let input = if args.texts.is_empty() {
        input::read(None)
    } else {
        Ok(Input::argument(&args.texts.join(" ")))
    };
    output.answer(input, |input| {
        let outcome = request::encode(kind, target.or_named_in(input), &input.text());
        output.show(&report::of(&outcome), input)
    })
}
