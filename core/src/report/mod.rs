//! The answer to every question, in the shape that `--json` prints.

mod dispatch;
mod matrix;
mod r600;
mod reading;

pub use dispatch::{ArgumentReport, DispatchReport, PacketReport, of_launch};
pub use matrix::{MatrixReport, MatrixShape, of_matrices};
pub use reading::of_readings;

use serde::{Serialize, Serializer};

use crate::diagnostic::{Diagnostic, Severity};
use crate::document::{Amount, Document, Role, Size, Word};
use crate::kernel::occupancy::{self, Occupancy};
use crate::kinds::buffer::{self, Reach};
use crate::kinds::descriptor;
use crate::kinds::pm4;
use crate::launch::Wave;
use crate::launch::values::{self, LaunchValue};
use crate::link::Link;
use crate::read::outcome::Outcome;
use crate::register::RegisterReport;

/// What an input turned out to hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The target id, such as `gfx90a:xnack+`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// How pasted text was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_as: Option<String>,
    /// The URL fragment that opens the first program in the playground.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// The descriptors, streams or R600 programs.
    pub programs: Vec<ProgramReport>,
    /// Errors, warnings and notes.
    pub diagnostics: Vec<Diagnostic>,
}

/// One structure, such as a descriptor, or one R600 program. What does not apply is `None` or empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ProgramReport {
    /// What it is, such as `descriptor` or `config`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<&'static str>,
    /// The kernel's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A structure of fixed size, in hex. A descriptor has 128 digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<String>,
    /// Its contents as 32-bit words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<Vec<u32>>,
    /// Its quantities in natural units, each with its name.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    pub values: Vec<(&'static str, Amount)>,
    /// An instruction's operand, as LLVM prints it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operand: Option<String>,
    /// What it does, in sentences.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub in_words: Vec<String>,
    /// For each lane of a wave, the lane that a swizzle or DPP control reads, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_lanes: Option<Vec<Option<u32>>>,
    /// Where the access that was asked about goes in a buffer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub access: Option<Reach>,
    /// A descriptor, as a block that assembles back to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amdhsa: Option<String>,
    /// Register addresses and their values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pairs: Option<Vec<(u32, u32)>>,
    /// An R600 program's source, or the whole assembly file of a new kernel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// An R600 program's control-flow listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cf: Option<Vec<String>>,
    /// R600 code that has no structured source, slot by slot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listing: Option<String>,
    /// An R600 program's machine code, in hex.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Each word, field by field.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub registers: Vec<RegisterReport>,
    /// What the registers hold when a wave starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launch: Option<Vec<LaunchValue>>,
    /// How many waves fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub occupancy: Option<Occupancy>,
    /// A kernel's arguments, where they are known.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<ArgumentReport>,
    /// The packets of a PM4 stream.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub packets: Option<Vec<PacketReport>>,
    /// The dispatches of a PM4 stream.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dispatches: Option<Vec<DispatchReport>>,
    /// One wave of a launch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wave: Option<Wave>,
    /// Where a matrix instruction keeps its elements.
    #[serde(flatten)]
    pub matrix: Option<MatrixReport>,
}

impl Report {
    /// Whether the input, or part of it, was refused.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Whether anything is likely to fail on a GPU.
    pub fn has_warnings(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Warning)
    }
}

impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Report {
        Report { diagnostics: vec![diagnostic], ..Report::default() }
    }
}

/// Every document of an outcome.
pub fn of(outcome: &Outcome) -> Report {
    Report {
        target: outcome.target.map(|target| target.to_string()),
        read_as: None,
        link: outcome.documents.first().map(|document| Link::of(document).to_string()),
        programs: outcome.documents.iter().map(program).collect(),
        diagnostics: outcome.diagnostics.clone(),
    }
}

pub fn program(document: &Document) -> ProgramReport {
    let kind = document.kind;
    if kind == &pm4::KIND {
        return dispatch::stream(document);
    }
    let wave_size = document.wave_size();
    let register = |word: Word| RegisterReport::new(document.gpu(), word, wave_size);
    let pairs = document.pairs();
    let launch = values::of(document);
    ProgramReport {
        kind: Some(kind.key),
        name: Some(document.name.clone()).filter(|name| document.is_kernel() || !name.is_empty()),
        bytes: matches!(kind.size, Size::Bytes(_))
            .then(|| crate::text::hex_digits(document.bytes())),
        words: Some(document.dwords()),
        values: document.values().map(|(value, amount)| (value.name, amount)).collect(),
        operand: document.operand(),
        in_words: document.in_words(),
        source_lanes: document.source_lanes(),
        access: document.access.and_then(|access| buffer::reach(document, access)),
        amdhsa: descriptor::text(document),
        pairs: (kind.role != Role::Other || !pairs.is_empty()).then_some(pairs),
        registers: document.words().map(register).collect(),
        launch: (document.is_kernel() || !launch.is_empty()).then_some(launch),
        occupancy: occupancy::of(document),
        arguments: document.context.arguments.iter().map(dispatch::argument).collect(),
        ..ProgramReport::default()
    }
}

fn as_map<S: Serializer>(values: &[(&str, Amount)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().map(|(name, amount)| (name, amount)))
}
