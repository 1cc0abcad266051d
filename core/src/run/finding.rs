//! What a run tells: faults, each once, and what each instruction cost.

use serde::Serialize;

use super::state::{WaveId, lanes};
use crate::diagnostic::{Diagnostic, Severity};
use crate::kernel::Code;
use crate::limits::run::FINDINGS;
use crate::text;

/// What a run can find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// An access to global memory that no buffer holds, or a write to what is only for reading.
    OutsideBuffers,
    /// An access past a lane's scratch.
    OutsideScratch,
    /// An access past the workgroup's LDS.
    OutsideLds,
    /// A value that nothing set reaches an address, a branch or a store.
    UnsetValue,
    /// A register is used before its load was waited for.
    MissingWait,
    /// A wave ended while others waited for it at a barrier.
    BarrierNotReached,
    /// A wave waits for a barrier that can never complete.
    Deadlock,
    /// Two waves use a byte of LDS with no barrier between, and one writes it.
    LdsRace,
    /// The descriptor gives the wave too few registers.
    NotAllocated,
    /// An instruction that a run does not model.
    NotModelled,
    /// The wave left the code.
    OutsideCode,
    /// The kernel ran `s_trap`.
    Trap,
    /// The run reached its limit of instructions.
    StepLimit,
}

#[doc(hidden)]
impl Fault {
    pub fn code(self) -> &'static str {
        match self {
            Fault::OutsideBuffers => "memory-fault",
            Fault::OutsideScratch => "outside-scratch",
            Fault::OutsideLds => "outside-lds",
            Fault::UnsetValue => "value-not-set",
            Fault::MissingWait => "missing-wait",
            Fault::BarrierNotReached => "barrier-not-reached",
            Fault::Deadlock => "deadlock",
            Fault::LdsRace => "lds-race",
            Fault::NotAllocated => "vgprs-not-allocated",
            Fault::NotModelled => "not-modelled",
            Fault::OutsideCode => "outside-code",
            Fault::Trap => "trap",
            Fault::StepLimit => "step-limit",
        }
    }

    /// An error stops the run. After a warning it goes on, as a GPU would.
    pub fn severity(self) -> Severity {
        match self {
            Fault::OutsideLds
            | Fault::UnsetValue
            | Fault::MissingWait
            | Fault::BarrierNotReached
            | Fault::LdsRace => Severity::Warning,
            _ => Severity::Error,
        }
    }
}

impl Serialize for Fault {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

/// The words of a finding. They are only made the first time.
#[derive(Clone)]
pub struct Account {
    pub message: String,
    pub help: Option<String>,
    pub other: Option<i64>,
}

impl Account {
    pub fn new(message: impl Into<String>) -> Account {
        Account { message: message.into(), help: None, other: None }
    }

    pub fn help(self, help: impl Into<String>) -> Account {
        Account { help: Some(help.into()), ..self }
    }

    pub fn other(self, offset: i64) -> Account {
        Account { other: Some(offset), ..self }
    }
}

/// A fault at one instruction, as it first happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What went wrong. In JSON it is the diagnostic's code.
    #[serde(rename = "code")]
    pub fault: Fault,
    /// Of the instruction, in bytes from the kernel's entry.
    pub offset: i64,
    /// The wave that ran it.
    #[serde(flatten)]
    pub wave: WaveId,
    /// How many instructions that wave had run before.
    pub step: u64,
    /// A bit for each lane that it concerns, or 0 for the whole wave. In JSON, their numbers.
    #[serde(serialize_with = "lane_numbers")]
    pub lanes: u64,
    /// The offset of the other end: the load, or the other wave's access.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<i64>,
    /// How often it happened, in any wave.
    pub times: u64,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
}

fn lane_numbers<S: serde::Serializer>(mask: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(lanes::each(*mask))
}

#[doc(hidden)]
impl Finding {
    /// Such as `wave 1 of workgroup 0, lanes 0-15`.
    pub fn who(&self) -> String {
        match self.lanes {
            0 => self.wave.to_string(),
            some => format!("{}, {}", self.wave, lanes::in_words(some)),
        }
    }

    /// It has an offset, and for source a line, unless the instruction lies before the entry.
    pub fn diagnostic(&self, code: &Code) -> Diagnostic {
        let address = code.range.start.wrapping_add_signed(self.offset);
        let callee = code.image.function_at(address).filter(|_| !code.range.contains(&address));
        let within = callee.map(|it| format!(" in {}", text::quote(&it.name))).unwrap_or_default();
        let again = (self.times > 1).then(|| format!("; {} times in all", self.times));
        let scene = format!("at {}{within}, {}", place(self.offset), self.who());
        let message = format!("{} ({scene}{})", self.message, again.unwrap_or_default());
        let mut diagnostic = Diagnostic::new(self.fault.severity(), self.fault.code(), message);
        diagnostic.help = self.help.as_deref().map(Into::into);
        diagnostic.offset = u32::try_from(self.offset).ok();
        diagnostic.line = diagnostic.offset.and_then(|offset| code.line_of(offset));
        diagnostic
    }
}

/// An offset in hex. A function may lie before the kernel that calls it.
pub fn place(offset: i64) -> String {
    format!("{}{:#x}", if offset < 0 { "-" } else { "" }, offset.unsigned_abs())
}

/// Where a fault happens.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    pub offset: i64,
    pub wave: WaveId,
    pub step: u64,
    pub lanes: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Findings(pub Vec<Finding>);

impl Findings {
    pub fn add(&mut self, fault: Fault, scene: Scene, account: &dyn Fn() -> Account) {
        let Scene { offset, wave, step, lanes } = scene;
        let is_same = |known: &&mut Finding| known.fault == fault && known.offset == offset;
        if let Some(known) = self.0.iter_mut().find(is_same) {
            known.times += 1;
        } else if self.0.len() < FINDINGS || fault.severity() == Severity::Error {
            let Account { message, help, other } = account();
            self.0.push(Finding {
                fault,
                offset,
                wave,
                step,
                lanes,
                other,
                times: 1,
                message,
                help,
            });
        }
    }
}

/// What one instruction did, summed over every wave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// How often a wave ran it.
    pub runs: u64,
    /// The lanes that were on.
    pub lanes: u64,
    /// The cycles that conflicts between LDS banks added.
    #[serde(skip_serializing_if = "is_zero")]
    pub bank_conflicts: u64,
    /// The most words that one bank had to serve at once. It is 1 for LDS with no conflict.
    #[serde(skip_serializing_if = "is_zero")]
    pub bank_ways: u64,
    /// The cache lines that it touched in global memory.
    #[serde(skip_serializing_if = "is_zero")]
    pub cache_lines: u64,
    /// The bytes that its lanes asked of global memory.
    #[serde(skip_serializing_if = "is_zero")]
    pub global_bytes: u64,
    /// The lanes that failed a buffer's range check.
    #[serde(skip_serializing_if = "is_zero")]
    pub lanes_out_of_range: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}
