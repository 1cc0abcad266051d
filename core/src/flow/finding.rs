//! What the checks report, and the row behind each code.

use crate::diagnostic::{Diagnostic, Severity};
use crate::document::{Document, FieldRef};
use crate::kernel::Code;
use crate::register::Handle;

#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    pub code: &'static str,
    pub severity: Severity,
}

const fn warning(code: &'static str) -> Rule {
    Rule { code, severity: Severity::Warning }
}

const fn note(code: &'static str) -> Rule {
    Rule { code, severity: Severity::Note }
}

pub const NOT_SET: Rule = warning("register-not-set");
pub const NOT_A_POINTER: Rule = warning("not-a-pointer");
pub const MISSING_WAIT: Rule = warning("missing-wait");
pub const MISSING_WAIT_STATES: Rule = warning("missing-wait-states");
pub const PAST_KERNARGS: Rule = warning("load-past-kernargs");
pub const RUNS_OFF_END: Rule = warning("runs-off-end");
pub const SCRATCH_OFF: Rule = warning("scratch-used-but-off");
pub const OTHER_WAVE_SIZE: Rule = warning("code-for-other-wave-size");
pub const LDS_AT_LAUNCH: Rule = note("lds-not-allocated");
pub const NOT_FOLLOWED: Rule = note("code-not-followed");

/// Those that only the code can break. The rules on register counts are lint's.
pub static RULES: &[Rule] = &[
    NOT_SET,
    NOT_A_POINTER,
    MISSING_WAIT,
    MISSING_WAIT_STATES,
    PAST_KERNARGS,
    RUNS_OFF_END,
    SCRATCH_OFF,
    OTHER_WAVE_SIZE,
    LDS_AT_LAUNCH,
    NOT_FOLLOWED,
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// With the instruction's offset, and its line if the code is from source.
    pub diagnostic: Diagnostic,
    /// The offset of the instruction at the other end, such as the load.
    pub other: Option<u32>,
    /// The descriptor's field at the other end.
    pub field: Option<FieldRef>,
    /// The descriptor with the help carried out, where a field is the cause.
    pub mended: Option<Box<Document>>,
}

impl Rule {
    pub(super) fn at(&self, offset: u32, message: String) -> Finding {
        let mut diagnostic = Diagnostic::new(self.severity, self.code, message);
        diagnostic.offset = Some(offset);
        Finding { diagnostic, other: None, field: None, mended: None }
    }
}

impl Finding {
    pub(super) fn help(self, help: impl Into<String>) -> Finding {
        Finding { diagnostic: self.diagnostic.help(help), ..self }
    }

    pub(super) fn from(self, other: u32) -> Finding {
        Finding { other: Some(other), ..self }
    }

    pub(super) fn about(self, bits: &Document, handle: Handle) -> Finding {
        Finding {
            field: bits.find(handle).map(|(word, field)| (word.register, field.name)),
            ..self
        }
    }

    /// It is mended by giving the field this amount.
    pub(super) fn fix(self, bits: &Document, handle: Handle, amount: u32) -> Finding {
        let mut mended = bits.clone();
        mended.mend(handle, amount);
        Finding { mended: Some(Box::new(mended)), ..self.about(bits, handle) }
    }
}

/// An instruction's place, to follow "at".
pub fn place(code: &Code, offset: u32) -> String {
    code.line_of(offset).map_or_else(|| format!("offset {offset:#x}"), |it| format!("line {it}"))
}
