//! The shape that `--json` prints.

use serde::{Serialize, Serializer};

use super::dispatch::{ArgumentReport, DispatchReport, PacketReport};
use super::instruction::InstructionReport;
use super::matrix::MatrixReport;
use super::run::RunReport;
use crate::diagnostic::{Diagnostic, Severity};
use crate::document::Amount;
use crate::flow::Summary;
use crate::kernel::occupancy::Occupancy;
use crate::kinds::buffer::Reach;
use crate::launch::Wave;
use crate::launch::values::LaunchValue;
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
    /// Its own target, where that is not the report's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The kernel's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The wave size that it was given, for a kind that does not record one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wave_size: Option<u32>,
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
    /// Its machine code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<Vec<InstructionReport>>,
    /// Each word, field by field.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub registers: Vec<RegisterReport>,
    /// What the registers hold when a wave starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launch: Option<Vec<LaunchValue>>,
    /// How many waves fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub occupancy: Option<Occupancy>,
    /// What a kernel's code uses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Summary>,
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
    /// What a run of it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<RunReport>,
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

fn as_map<S: Serializer>(values: &[(&str, Amount)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().map(|(name, amount)| (name, amount)))
}
