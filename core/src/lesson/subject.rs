//! The numbers that a goal can be about.

use super::Scene;
use crate::diagnostic::{Diagnostic, Severity};
use crate::kinds::descriptor::WORDS;
use crate::kinds::descriptor::directive::{self, PREFIX};
use crate::meaning::occupancy::{self, Demand};
use crate::meaning::{launch, lint};
use crate::r600::{self, Assembly};
use crate::register::{self, Register, fields};
use crate::target::Gpu;
use crate::{kinds, text, view};

pub struct Measure {
    name: &'static str,
    label: &'static str,
    read: fn(&Scene) -> Option<u32>,
}

const fn measure(
    name: &'static str,
    label: &'static str,
    read: fn(&Scene) -> Option<u32>,
) -> Measure {
    Measure { name, label, read }
}

#[rustfmt::skip]
static MEASURES: &[Measure] = &[
    measure("waves", "Waves per SIMD", |scene| Some(occupancy::of(&scene.document)?.waves_per_simd)),
    measure("vgprs", "VGPRs", |scene| Some(Demand::of(&scene.document)?.vgprs)),
    measure("sgprs", "SGPRs, with the special ones", |scene| Some(Demand::of(&scene.document)?.sgprs)),
    measure("agprs", "AGPRs", agprs),
    measure("lds", "Bytes of LDS", |scene| scene.document.lds_bytes()),
    measure("scratch", "Bytes of scratch per lane", |scene| scene.document.scratch_bytes()),
    measure("wave_size", "Lanes in a wave", |scene| Some(scene.document.wave_size())),
    measure("workgroup_size", "Workgroup size", |scene| Some(Demand::of(&scene.document)?.workgroup_size)),
    measure("pairs", "Register pairs", |scene| Some(scene.document.pairs().len() as u32)),
    measure("warnings", "Warnings", warnings),
    measure("gprs", "GPRs", |scene| scene.document.bits(fields::NUM_GPRS)),
    measure("stack_size", "Stack entries", |scene| scene.document.bits(fields::STACK_SIZE)),
];

fn agprs(Scene { document, .. }: &Scene) -> Option<u32> {
    fields::ACCUM_OFFSET.field(document.gpu())?;
    let agprs = launch::of(document).into_iter().find(|value| value.holds == "agprs");
    Some(agprs.map_or(0, |value| value.place.count))
}

fn warnings(scene: &Scene) -> Option<u32> {
    let counts = |found: &Diagnostic| found.severity <= Severity::Warning;
    Some(match &scene.program {
        Some(program) => program.remarks.iter().filter(|remark| counts(remark)).count(),
        None => lint::check(&scene.document).iter().filter(|each| counts(&each.diagnostic)).count(),
    } as u32)
}

pub enum Subject {
    Measure(&'static Measure),
    Register(&'static Register),
    /// Its bits.
    Field(&'static Register, &'static str),
    /// The directive's name and field. It counts in the directive's units.
    Directive(&'static str, &'static Register, &'static str),
    /// How many R600 statements start with this word.
    Count(String),
}

impl Subject {
    pub fn parse(name: &str, gpu: &Gpu) -> Result<Subject, Diagnostic> {
        let lower = name.to_ascii_lowercase();
        let bare = lower.strip_prefix(PREFIX).unwrap_or(&lower);
        if let Some(measure) = MEASURES.iter().find(|measure| measure.name == lower) {
            return Ok(Subject::Measure(measure));
        }
        if let Some(word) = lower.strip_prefix("count(").and_then(|rest| rest.strip_suffix(')')) {
            return Subject::count(word.trim().to_ascii_uppercase());
        }
        let directives = directive::of(gpu);
        if let Some(spec) = directives.iter().find(|spec| spec.directive.name == bare)
            && let Some((word, field)) = spec.place
        {
            return Ok(Subject::Directive(spec.directive.name, WORDS[word].0, field.name));
        }
        if let Some((register, field)) = name.split_once('.').filter(|_| bare == lower) {
            let register = kinds::find_word(gpu, register)?;
            return Ok(Subject::Field(register, register.find_field(gpu, field)?.name));
        }
        let words = kinds::all_words().into_iter().filter(|word| gpu.has(word.on));
        register::named_among(words, name).map(Subject::Register).ok_or_else(|| {
            let measures: Vec<&str> = MEASURES.iter().map(|measure| measure.name).collect();
            let others = register::on_gpu(gpu).map(|register| register.name);
            let placed = directives.iter().filter(|spec| spec.place.is_some());
            let known = others.chain(placed.map(|spec| spec.directive.name));
            let help = text::did_you_mean(bare, measures.iter().copied().chain(known));
            let choices = || {
                format!(
                    "use a register, REGISTER.FIELD, a directive, {}",
                    text::list(&measures, "or")
                )
            };
            let message = format!("{} is nothing to measure on {}", text::quote(name), gpu.name);
            Diagnostic::error("bad-goal", message).help(help.unwrap_or_else(choices))
        })
    }

    fn count(word: String) -> Result<Subject, Diagnostic> {
        let mut known = r600::opcodes();
        known.extend(["IF", "ELSE", "LOOP", "BREAK", "CONTINUE", "EXPORT", "EXPORT_DONE"]);
        if known.contains(word.as_str()) {
            return Ok(Subject::Count(word));
        }
        let help = text::did_you_mean(&word, known).unwrap_or("count an opcode, IF or LOOP".into());
        let message = format!("{} is no R600 instruction", text::quote(&word));
        Err(Diagnostic::error("bad-goal", message).help(help))
    }

    /// `None` when the scene has no such thing.
    pub fn read(&self, scene: &Scene) -> Option<u32> {
        let document = &scene.document;
        match self {
            Subject::Measure(measure) => (measure.read)(scene),
            Subject::Register(register) => document.value(register),
            Subject::Field(register, field) => {
                Some(register.field(scene.gpu(), field)?.get(document.value(register)?))
            }
            Subject::Directive(_, register, field) => {
                let word = document.word(document.index_of(register)?)?;
                Some(document.quantity(word, register.field(scene.gpu(), field)?))
            }
            Subject::Count(word) => scene.program.as_ref().map(|program| count(program, word)),
        }
    }

    pub fn label(&self) -> String {
        match self {
            Subject::Measure(measure) => measure.label.to_owned(),
            Subject::Register(register) => register.name.to_owned(),
            Subject::Field(register, field) => view::key(register, field),
            Subject::Directive(name, ..) => [PREFIX, name].concat(),
            Subject::Count(word) => format!("{word} statements"),
        }
    }

    pub fn show(&self, value: u32) -> String {
        if matches!(self, Subject::Register(_)) { format!("{value:#x}") } else { value.to_string() }
    }
}

fn count(program: &Assembly, word: &str) -> u32 {
    let starts = |line: &&str| line.split_whitespace().next() == Some(word);
    program.canonical_source().lines().filter(starts).count() as u32
}
