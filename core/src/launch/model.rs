//! A launch, worked out.

use super::{Buffer, Grid, Wave};
use crate::diagnostic::Diagnostic;
use crate::document::Document;

/// What follows from a program and its setup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    pub program: Document,
    /// `None` when the program is the registers of a PM4 dispatch.
    pub packet: Option<Document>,
    pub grid: Grid,
    pub buffer: Buffer,
    pub wave: Wave,
    pub diagnostics: Vec<Diagnostic>,
}
