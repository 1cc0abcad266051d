//! Errors, warnings and notes.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The input was refused.
    Error,
    /// The bits are legal, but the program is likely to fail.
    Warning,
    /// Worth knowing, and common in shipped code.
    Note,
}

impl Severity {
    /// The name that JSON uses.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
    }
}

/// One finding about the input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A name that never changes, such as `inexpressible-bits`.
    pub code: &'static str,
    /// The line of the input, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// What is wrong, and what follows from it.
    pub message: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<Box<str>>,
    /// The bytes of the input that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Range<u32>>,
    /// The index of the program that it is about, when a report has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<u32>,
    /// The instruction that it is about, in bytes from the code's entry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u32>,
}

#[doc(hidden)]
impl Diagnostic {
    pub fn new(severity: Severity, code: &'static str, message: String) -> Diagnostic {
        Diagnostic {
            severity,
            code,
            message,
            line: None,
            help: None,
            span: None,
            program: None,
            offset: None,
        }
    }

    pub fn error(code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, code, message.into())
    }

    pub fn warning(code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, code, message.into())
    }

    pub fn note(code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Note, code, message.into())
    }

    pub fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.help = Some(help.into().into_boxed_str());
        self
    }

    /// Points at bytes of the input, on the given line.
    pub fn at(mut self, line: u32, span: Range<usize>) -> Diagnostic {
        self.line = Some(line);
        self.span = Some(span.start as u32..span.end as u32);
        self
    }

    /// Points at bytes of the input; [`number_lines`] adds the line later.
    pub fn spanning(mut self, span: Range<usize>) -> Diagnostic {
        self.span = Some(span.start as u32..span.end as u32);
        self
    }

    /// Points at bytes of `source`, counting the lines before them.
    pub fn within(self, source: &str, span: Range<usize>) -> Diagnostic {
        let breaks = source.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        self.at(breaks as u32 + 1, span)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Finds the lines of offsets. They come nearly in order, so each is counted from the one before.
pub(crate) struct LineCounter<'a> {
    source: &'a [u8],
    at: usize,
    line: u32,
}

impl LineCounter<'_> {
    pub fn new(source: &str) -> LineCounter<'_> {
        LineCounter { source: source.as_bytes(), at: 0, line: 1 }
    }

    pub fn line_of(&mut self, offset: usize) -> u32 {
        let offset = offset.min(self.source.len());
        let between = &self.source[offset.min(self.at)..offset.max(self.at)];
        let breaks = between.iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.line = if offset < self.at { self.line - breaks } else { self.line + breaks };
        self.at = offset;
        self.line
    }
}

/// Gives each diagnostic that has a span its line.
pub(crate) fn number_lines(diagnostics: &mut [Diagnostic], source: &str) {
    let mut lines = LineCounter::new(source);
    for diagnostic in diagnostics {
        if let Some(span) = &diagnostic.span {
            diagnostic.line = Some(lines.line_of(span.start as usize));
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Diagnostic {}
