//! What people have after a fault or a hang: logs, wave dumps, and the packets around them.

mod dump;
mod faults;
mod log;
mod messages;
mod scan;
mod streams;
mod tools;
mod waves;

use self::dump::Dump;
use self::log::Log;
use super::input::{Found, Input};
use super::target;
use crate::diagnostic::{Diagnostic, Severity};
use crate::document::Document;
use crate::kinds::{fault, wave};
use crate::limits::text::{DUMPED_WAVES, exceeded};
use crate::target::{self as gpus, Cap, GPUS, Gpu, Target};
use crate::text;

/// One of these is in every line that only a fault or a hang gives.
const SIGNS: [&str; 14] = [
    "_protection_fault_",
    "page fault",
    "failing vm page",
    "fault by gpu",
    "exception by gpu",
    "sq_intr",
    "aborting with error",
    " timeout, ",
    "in command stream",
    "pc_lo",
    ": pc=0x",
    " exec=",
    "amdgpu wave ",
    "amdgpu lane ",
];

/// Tried first when the text does not fit the GPU that was only assumed.
const COMMON_GPUS: [&str; 5] = ["gfx1100", "gfx1030", "gfx1201", "gfx90a", "gfx803"];

fn has_signs(input: &Input) -> bool {
    SIGNS.iter().any(|sign| input.lower().contains(sign))
}

/// Such a text is full of numbers and instructions that mean nothing alone, so this goes first.
pub fn read_evident(input: &Input) -> Found {
    if has_signs(input) { read(input) } else { Ok(Vec::new()) }
}

/// A few registers, or an error's name, which may be the lesser part of a text.
pub fn read_mentioned(input: &Input) -> Found {
    if has_signs(input) { Ok(Vec::new()) } else { read(input) }
}

struct Parts<'a> {
    log: Log<'a>,
    dump: Dump<'a>,
}

fn read(input: &Input) -> Found {
    let log = input.wants(&fault::KIND).then(|| Log::read(input.text, input.original));
    let dump = input.wants(&wave::KIND).then(|| tools::read(input.text)).filter(Dump::is_evident);
    let parts = Parts { log: log.unwrap_or_default(), dump: dump.unwrap_or_default() };
    let Parts { log, dump } = &parts;
    if log.events.is_empty() && dump.waves.is_empty() {
        let message = "this has the fields of a page fault's status, but not the status";
        let help = "paste the lines above them too, from `page fault` on";
        let refusal = Diagnostic::error("unreadable-paste", message).help(help);
        return if log.has_fields { Err(refusal) } else { Ok(Vec::new()) };
    }
    if dump.waves.len() > DUMPED_WAVES {
        return Err(exceeded("waves in one dump", DUMPED_WAVES));
    }
    let chosen = parts.choose(input);
    let mut remarks = Vec::new();
    let packets = streams::read(input, chosen, &mut remarks);
    let waves = waves::documents(dump, chosen, &streams::shaders(&packets), &mut remarks)?;
    let events = faults::documents(log, chosen)?;
    remarks.extend(faults::remarks(log));
    match parts.mismatch(chosen) {
        Some(error) if waves.is_empty() && events.is_empty() => return Err(error),
        Some(error) => remarks.insert(0, Diagnostic { severity: Severity::Warning, ..error }),
        None => {}
    }
    if chosen != input.target {
        let message = format!(
            "the text names no GPU and does not fit {}, so {chosen} is assumed",
            input.target
        );
        remarks.push(Diagnostic { message, ..target::assumption(chosen) });
    }
    let how = [
        packets.first().map(|first| streams::title(first, packets.len())),
        (!waves.is_empty())
            .then(|| format!("the registers of {}", text::count(waves.len() as u32, "wave"))),
        (!events.is_empty()).then(|| format!("a log with {}", faults::headline(log))),
    ];
    let how: Vec<String> = how.into_iter().flatten().collect();
    let documents: Vec<Document> = [packets, waves, events].into_iter().flatten().collect();
    let mut reading = input.reading(text::list(&how, "and"), documents, remarks)?;
    reading.lacks.target = chosen != input.target;
    Ok(vec![reading])
}

impl Parts<'_> {
    fn lacking(&self, gpu: &Gpu) -> Vec<&'static str> {
        self.dump.lacking(gpu).into_iter().chain(faults::lacking(&self.log, gpu)).collect()
    }

    /// Logs and dumps seldom name their GPU, but their registers and clients tell much.
    fn choose(&self, input: &Input) -> Target {
        if !input.target_is_assumed {
            return input.target;
        }
        let common = COMMON_GPUS.into_iter().filter_map(Gpu::find);
        let others = common.chain(GPUS.iter().filter(|gpu| gpu.has(wave::KIND.on)));
        let candidates = [input.target].into_iter().chain(others.map(Target::new));
        let has_all =
            |target: &Target| target.gpu.has(wave::KIND.on) && self.lacking(target.gpu).is_empty();
        let mut possible = candidates.filter(has_all);
        let agrees = |&target: &Target| {
            let is_clean = |event: &Document| {
                event.words().all(|word| {
                    word.value == u32::MAX
                        || word.value & word.register.reserved_mask(target.gpu) == 0
                })
            };
            faults::other_client(&self.log, target).is_none()
                && faults::documents(&self.log, target).is_ok_and(|all| all.iter().all(is_clean))
                && self.dump.assembles_on(target.gpu)
        };
        possible.clone().find(agrees).or_else(|| possible.next()).unwrap_or(input.target)
    }

    fn mismatch(&self, target: Target) -> Option<Diagnostic> {
        let name = target.gpu.name;
        let lacking = self.lacking(target.gpu);
        if lacking.is_empty() {
            let printed = text::quote(faults::other_client(&self.log, target)?);
            let message =
                format!("Linux calls the client {printed}, which {name}'s table does not");
            return Some(Diagnostic::error("target-mismatch", message).help("check the GPU"));
        }
        let message =
            format!("{name} has no {}, so this is from another GPU", text::list(&lacking, "or"));
        let error = Diagnostic::error("unknown-register", message);
        let fitting = Gpu::one_per_family().filter(|gpu| self.lacking(gpu).is_empty());
        Some(match fitting.map(|gpu| gpu.family.tag).reduce(Cap::or) {
            Some(on) => error.help(format!("it fits {}", gpus::describe(on))),
            None => error,
        })
    }
}
