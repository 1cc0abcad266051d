//! `wavebits decode` and `wavebits encode`.

use std::io;
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use wavebits::document::Kind;
use wavebits::read::{paste, request};
use wavebits::{kinds, report};

use crate::input::{self, Input, TargetArg};
use crate::output::Output;

#[derive(clap::Args)]
pub struct DecodeArgs {
    #[command(flatten)]
    subject: Subject,
    /// 32-bit words, the first first; when absent, anything on standard input that holds them
    #[arg(value_name = "VALUE", allow_negative_numbers = true)]
    values: Vec<String>,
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
        let outcome = request::decode(kind, target.required(), &args.values.join(" "));
        return output.show(&report::of(&outcome), &Input::default());
    }
    output.answer(input::read(None), |input| {
        let target = Some(target.or_named_in(input));
        let options = paste::Options { target, want: Some(kind), ..paste::Options::default() };
        output.show(&report::of_readings(&paste::read_bytes(&input.bytes, &options), 0), input)
    })
}

pub fn encode(args: &EncodeArgs, output: &Output) -> io::Result<ExitCode> {
    let Subject { kind, target } = &args.subject;
    let input = if args.texts.is_empty() {
        input::read(None)
    } else {
        Ok(Input { name: "<argument>".to_owned(), bytes: args.texts.join(" ").into_bytes() })
    };
    output.answer(input, |input| {
        let outcome = request::encode(kind, target.or_named_in(input), &input.text());
        output.show(&report::of(&outcome), input)
    })
}
