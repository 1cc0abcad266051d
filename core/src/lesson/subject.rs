//! The numbers that a goal can be about.

use std::ops::RangeInclusive;

use super::Scene;
use super::outcome::Finished;
use crate::diagnostic::{Diagnostic, Severity};
use crate::document::{Document, Role};
use crate::flow::Analysis;
use crate::kernel::lint;
use crate::kernel::occupancy::{self, Demand};
use crate::kinds::descriptor::WORDS;
use crate::kinds::descriptor::directive::{self, PREFIX};
use crate::launch::Origin;
use crate::launch::{arguments, values};
use crate::r600::{self, Assembly};
use crate::register::{self, Register, fields};
use crate::target::{Gpu, Target};
use crate::{kinds, text, view};

pub struct Measure {
    name: &'static str,
    label: &'static str,
    read: fn(&Scene) -> Option<u32>,
    most: fn(&Gpu) -> u32,
}

const fn measure(
    name: &'static str,
    label: &'static str,
    read: fn(&Scene) -> Option<u32>,
) -> Measure {
    Measure { name, label, read, most: |_| u32::MAX }
}

impl Measure {
    const fn up_to(self, most: fn(&Gpu) -> u32) -> Measure {
        Measure { most, ..self }
    }
}

#[rustfmt::skip]
static MEASURES: &[Measure] = &[
    measure("waves", "Waves per SIMD", |scene| Some(occupancy::of(&scene.document)?.waves_per_simd)).up_to(|gpu| gpu.family.wave_slots),
    measure("vgprs", "VGPRs", |scene| Some(Demand::of(&scene.document)?.vgprs)).up_to(most_vgprs),
    measure("sgprs", "SGPRs, with the special ones", |scene| Some(Demand::of(&scene.document)?.sgprs)),
    measure("agprs", "AGPRs", agprs),
    measure("lds", "Bytes of LDS", |scene| scene.document.lds_bytes()),
    measure("scratch", "Bytes of scratch per lane", |scene| scene.document.scratch_bytes()),
    measure("wave_size", "Lanes in a wave", |scene| Some(scene.document.wave_size())).up_to(|_| 64),
    measure("workgroup_size", "Workgroup size", workgroup_size),
    measure("pairs", "Register pairs", |scene| Some(scene.document.pairs().len() as u32)),
    measure("warnings", "Warnings", warnings),
    measure("gprs", "GPRs", |scene| scene.document.bits(fields::NUM_GPRS)),
    measure("stack_size", "Stack entries", |scene| scene.document.bits(fields::STACK_SIZE)),
    measure("workgroups", "Workgroups", |scene| scene.launch.as_ref()?.grid.total_groups().try_into().ok()),
    measure("work_items", "Work-items in the grid", work_items),
    measure("group_x", "Workgroup X", |scene| Some(scene.launch.as_ref()?.wave.group[0])),
    measure("group_y", "Workgroup Y", |scene| Some(scene.launch.as_ref()?.wave.group[1])),
    measure("group_z", "Workgroup Z", |scene| Some(scene.launch.as_ref()?.wave.group[2])),
    measure("waves_in_group", "Waves in the workgroup", |scene| Some(scene.launch.as_ref()?.wave.waves_in_group)),
    measure("wave", "Wave on show", |scene| Some(scene.launch.as_ref()?.wave.index)),
    measure("active_lanes", "Lanes that run", |scene| Some(scene.launch.as_ref()?.wave.work_items.len() as u32)).up_to(|_| 64),
    measure("arguments", "Arguments", |scene| Some(arguments::explicit(&scene.document.context.arguments).count() as u32)),
    measure("padding_bytes", "Bytes of padding", padding_bytes),
    measure("code_bytes", "Bytes of code", |scene| Some(scene.listing.as_ref()?.bytes().len() as u32)),
    measure("instructions", "Instructions", |scene| Some(scene.listing.as_ref()?.rows.len() as u32)),
    measure("live_vgprs", "VGPRs live at the peak", live_vgprs),
    measure("faults", "Faults in the run", |scene| Some(scene.outcome.as_ref()?.faults)),
    measure("bank_conflicts", "Cycles lost to bank conflicts", |scene| finished(scene)?.bank_conflicts.try_into().ok()),
    measure("cache_lines", "Cache lines touched", |scene| finished(scene)?.cache_lines.try_into().ok()),
];

fn live_vgprs(scene: &Scene) -> Option<u32> {
    let live = Analysis::of(&scene.document, &scene.listing.as_ref()?.code)?.live?;
    live.counts.iter().map(|counts| counts.vgprs.into()).max()
}

fn finished(scene: &Scene) -> Option<&Finished> {
    scene.outcome.as_ref()?.finished.as_ref()
}

/// What the field can say with the largest granule.
fn most_vgprs(gpu: &Gpu) -> u32 {
    fields::VGPRS.field(gpu).map_or(0, |field| 16 * (field.max() + 1))
}

fn agprs(Scene { document, .. }: &Scene) -> Option<u32> {
    fields::ACCUM_OFFSET.field(document.gpu())?;
    let agprs = values::of(document).into_iter().find(|value| value.holds == "agprs");
    Some(agprs.map_or(0, |value| value.place.count))
}

fn workgroup_size(scene: &Scene) -> Option<u32> {
    match &scene.launch {
        Some(launch) => launch.grid.workgroup_items().try_into().ok(),
        None => Some(Demand::of(&scene.document)?.workgroup_size),
    }
}

fn work_items(scene: &Scene) -> Option<u32> {
    let grid = scene.launch.as_ref()?.grid;
    (0..3).try_fold(1_u32, |items, axis| items.checked_mul(grid.size(axis).try_into().ok()?))
}

fn padding_bytes(scene: &Scene) -> Option<u32> {
    let entries = scene.launch.as_ref()?.buffer.entries.iter();
    Some(entries.filter(|entry| entry.origin == Origin::Padding).map(|entry| entry.size).sum())
}

fn warnings(scene: &Scene) -> Option<u32> {
    if scene.code_warnings.is_some() {
        return scene.code_warnings;
    }
    let counts = |found: &Diagnostic| found.severity <= Severity::Warning;
    let of_launch =
        scene.launch.iter().flat_map(|launch| &launch.diagnostics).filter(|found| counts(found));
    let of_program = match &scene.program {
        Some(program) => program.remarks.iter().filter(|remark| counts(remark)).count(),
        None => lint::check(&scene.document).iter().filter(|each| counts(&each.diagnostic)).count(),
    };
    Some((of_program + of_launch.count()) as u32)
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
    /// What the wave on show starts with in a scalar register, such as `s6`.
    Scalar(String),
    /// An element of a buffer after the run, or with no index the sum of them all.
    Element(String, Option<usize>),
    /// A word of the code, by its number.
    CodeWord(usize),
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
        if let Some(buffer) = name.strip_prefix("sum(").and_then(|rest| rest.strip_suffix(')')) {
            return Ok(Subject::Element(buffer.trim().to_owned(), None));
        }
        if let Some((buffer, index)) = name.strip_suffix(']').and_then(|it| it.split_once('['))
            && let Some(index) = text::number(index).map(|index| index as usize)
        {
            return Ok(match buffer.trim() {
                "code" => Subject::CodeWord(index),
                buffer => Subject::Element(buffer.to_owned(), Some(index)),
            });
        }
        let number = lower.strip_prefix("ttmp").or(lower.strip_prefix('s'));
        if number.is_some_and(|digits| digits.parse::<u8>().is_ok()) {
            return Ok(Subject::Scalar(lower));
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
            Subject::Scalar(name) => scene.launch.as_ref()?.wave.registers.get(name).copied(),
            Subject::Element(buffer, index) => finished(scene)?.element(buffer, *index),
            Subject::CodeWord(index) => {
                let words = scene.listing.as_ref()?.bytes().as_chunks().0;
                words.get(*index).copied().map(u32::from_le_bytes)
            }
            Subject::Count(word) => scene.program.as_ref().map(|program| count(program, word)),
        }
    }

    /// The values that a reader can reach from `start` on `gpu`, or a range that holds them.
    /// `None` when there is nothing to read it from.
    pub fn range(&self, start: &Scene, gpu: &'static Gpu) -> Option<RangeInclusive<u32>> {
        let is_elsewhere = gpu != start.gpu();
        let can_appear = match self {
            // A stream takes new pairs, and a switch adds a register to a wave.
            Subject::Register(register) | Subject::Field(register, _) => {
                start.document.kind.role == Role::Stream && register.address(gpu).is_some()
            }
            Subject::Scalar(_) => start.launch.is_some(),
            // A run that stops at first may be mended.
            Subject::Element(..) | Subject::Measure(_) if start.outcome.is_some() => true,
            Subject::CodeWord(_) => start.listing.is_some(),
            Subject::Measure(_) => {
                start.document.kind.role == Role::Stream
                    && start.program.is_none()
                    && self.is_of_a_program(gpu)
            }
            Subject::Directive(..) | Subject::Count(_) | Subject::Element(..) => false,
        };
        if self.read(start).is_none() && !can_appear && !is_elsewhere {
            return None;
        }
        Some(match self {
            Subject::Field(register, field) => 0..=register.field(gpu, field)?.max(),
            Subject::Measure(measure) => 0..=(measure.most)(gpu),
            _ => 0..=u32::MAX,
        })
    }

    /// Whether a whole compute stream has it.
    fn is_of_a_program(&self, gpu: &'static Gpu) -> bool {
        let document = Document::blank(&kinds::config::KIND, Target::new(gpu));
        document.is_ok_and(|document| self.read(&Scene::from(document)).is_some())
    }

    pub fn label(&self) -> String {
        match self {
            Subject::Measure(measure) => measure.label.to_owned(),
            Subject::Register(register) => register.name.to_owned(),
            Subject::Field(register, field) => view::key(register, field),
            Subject::Directive(name, ..) => [PREFIX, name].concat(),
            Subject::Scalar(name) => name.clone(),
            Subject::Element(buffer, Some(index)) => format!("{buffer}[{index}]"),
            Subject::Element(buffer, None) => format!("The sum of {buffer}"),
            Subject::CodeWord(index) => format!("Word {index} of the code"),
            Subject::Count(word) => format!("{word} statements"),
        }
    }

    pub fn show(&self, value: u32) -> String {
        if matches!(self, Subject::Register(_) | Subject::CodeWord(_)) {
            format!("{value:#x}")
        } else {
            value.to_string()
        }
    }
}

fn count(program: &Assembly, word: &str) -> u32 {
    let starts = |line: &&str| line.split_whitespace().next() == Some(word);
    program.canonical_source().lines().filter(starts).count() as u32
}
