//! `wavebits decode` and `wavebits encode`.

mod generations;
mod job;

use std::io;
use std::process::ExitCode;

use crate::cli::input::TargetArg;
use crate::cli::output::Output;
use crate::command::{Input, Loaded, Source};
use crate::content::Content;
use crate::document::{Access, Kind};
use crate::read::{Reading, request};
use crate::{Diagnostic, kinds, report, text};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub use job::Job;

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
    fn apply(&self, reading: &mut Reading) {
        if self.index.or(self.offset).or(self.soffset).or(self.lane).is_none() {
            return;
        }
        let access = Access {
            index: self.index,
            offset: self.offset.unwrap_or(0),
            soffset: self.soffset.unwrap_or(0),
            lane: self.lane.unwrap_or(0),
        };
        for document in reading.contents.iter_mut().filter_map(Content::document_mut) {
            if kinds::buffer::reach(document, access).is_some() {
                document.access = Some(access);
            } else {
                let message = "an access needs all four words of a buffer with a public layout";
                reading.remarks.insert(0, Diagnostic::error("no-access", message));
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
    let job = Job::new(kind, target);
    let mut loaded = if args.values.is_empty() {
        job.decode(Source::open(None))
    } else {
        let reading = request::decode(kind, target.required(), &args.values.join(" "));
        Loaded { reading, ..Loaded::default() }
    };
    args.access.apply(&mut loaded.reading);
    if let Some(document) = loaded.reading.documents().next().filter(|_| args.generations) {
        let report = report::of(&loaded.reading);
        return output.finish(&report, &loaded.input, |out| generations::print(out, document));
    }
    job.show(&loaded, output)
}

pub fn encode(args: &EncodeArgs, output: &Output) -> io::Result<ExitCode> {
    let job = Job::new(args.subject.kind, &args.subject.target);
    let source = if args.texts.is_empty() {
        Source::open(None)
    } else {
        Ok(Input::argument(&args.texts.join(" ")).into())
    };
    job.show(&job.encode(source), output)
}
