//! The answer to every question, in the shape that `--json` prints.

mod r600;

use serde::Serialize;

use crate::bits::Field;
use crate::diagnostic::{Diagnostic, Severity};
use crate::document::{Document, Word};
use crate::meaning::launch::{self, LaunchValue};
use crate::meaning::occupancy::{self, Occupancy};
use crate::scale;
use crate::target::Gpu;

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

/// One descriptor, config stream or R600 program. What does not apply is `None` or empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ProgramReport {
    /// The kernel's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A descriptor, as 128 hex digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<String>,
    /// A descriptor, as a block that assembles back to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amdhsa: Option<String>,
    /// Register addresses and their values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pairs: Option<Vec<(u32, u32)>>,
    /// An R600 program's source.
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
}

/// A register and its value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RegisterReport {
    /// The hardware's name, or `UNKNOWN`.
    pub name: &'static str,
    /// The byte address. A descriptor's smaller words have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<u32>,
    /// All of its bits.
    pub value: u32,
    /// Every bit from 0 up, reserved runs included.
    pub fields: Vec<FieldReport>,
}

/// A run of bits and what it says.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FieldReport {
    /// The hardware's name, or `RESERVED`.
    pub name: &'static str,
    /// The highest bit.
    pub msb: u8,
    /// The lowest bit.
    pub lsb: u8,
    /// The bits, shifted down.
    pub value: u32,
    /// What this value stands for, such as "33 to 40 VGPRs".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reading: Option<String>,
    /// What the field does.
    pub meaning: &'static str,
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

#[doc(hidden)]
impl RegisterReport {
    pub fn new(gpu: &Gpu, word: Word, wave_size: u32) -> RegisterReport {
        let report = |field: &Field| FieldReport {
            name: field.name,
            msb: field.msb,
            lsb: field.lsb,
            value: field.get(word.value),
            reading: scale::reading(field, field.get(word.value), gpu, wave_size),
            meaning: field.meaning,
        };
        let fields = word.register.layout(gpu).iter().map(report).collect();
        RegisterReport {
            name: word.register.name,
            address: word.address,
            value: word.value,
            fields,
        }
    }
}

impl ProgramReport {
    pub(crate) fn new(document: &Document) -> ProgramReport {
        let (descriptor, wave_size) = (document.descriptor(), document.wave_size());
        let register = |word: Word| RegisterReport::new(document.gpu(), word, wave_size);
        ProgramReport {
            name: descriptor.map(|descriptor| descriptor.name.clone()),
            bytes: descriptor.map(|descriptor| hex::encode(descriptor.bytes)),
            amdhsa: document.amdhsa(),
            pairs: Some(document.pairs()),
            registers: document.words().map(register).collect(),
            launch: Some(launch::of(document))
                .filter(|values| !values.is_empty() || descriptor.is_some()),
            occupancy: occupancy::of(document),
            ..ProgramReport::default()
        }
    }
}
