//! What the assembler keeps while it runs. Each of its jobs has a file of methods on this.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::collector::Collector;
use super::doubt::Doubt;
use super::emitter::Emitter;
use super::open_kernel::OpenKernel;
use super::options::Options;
use super::stretches::Stretches;
use super::symbols::Symbols;
use super::{file, macros};
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::kinds::descriptor::DEFAULT_COV;
use crate::read::Lacks;
use crate::target::Target;

pub struct Skipped {
    /// The symbol that it seems to set. With none, it seems to steer other lines.
    pub symbol: Option<String>,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Next,
    ExitMacro,
    End,
}

impl Flow {
    /// What is left of it once a macro or a repeat is over.
    pub fn outside_macro(self) -> Flow {
        if self == Flow::End { Flow::End } else { Flow::Next }
    }
}

pub struct Assembler<'a> {
    pub options: &'a Options,
    pub target: Target,
    pub cov: u8,
    pub symbols: Symbols,
    pub macros: HashMap<String, Rc<macros::Macro>>,
    pub alternate_macros: bool,
    pub depth: usize,
    pub expansions: usize,
    pub expanded_bytes: usize,
    pub statements: usize,
    pub metadata_bytes: usize,
    /// Why part of the program is missing, if some is.
    pub gap: Option<String>,
    /// Set while it is unknown whether the current lines are assembled.
    pub doubt: Option<Doubt>,
    pub first_doubt: Option<Doubt>,
    /// Each file that was asked for, with its text if it was found.
    pub included: HashMap<String, Option<Rc<str>>>,
    pub included_bytes: usize,
    pub error_names_file: bool,
    pub skipped: Vec<Skipped>,
    pub blocks_use_symbols: bool,
    pub has_labels: bool,
    /// Some part of the text has `.amdgcn_target`.
    pub names_target: bool,
    pub collector: Option<Collector>,
    pub code: Stretches,
    /// Only for a caller that wants code.
    pub emitter: Option<Emitter>,
    pub file: file::File,
    /// As the reading will hold them. One that waits is a blank until then.
    pub kernels: Vec<Content>,
    /// Blocks that are judged at the end, each with its place in `kernels`.
    pub waiting: Vec<(usize, OpenKernel)>,
    /// The first of `kernels` that is for the current GPU.
    pub first_kernel: usize,
    pub diagnostics: Vec<Diagnostic>,
    /// Kept through an error, which they may explain.
    pub missing_files: Vec<Diagnostic>,
    pub lacks: Lacks,
    pub lacks_symbol: Cell<bool>,
}

impl Assembler<'_> {
    pub fn new(options: &Options) -> Assembler<'_> {
        Assembler {
            options,
            target: options.target,
            cov: options.cov.unwrap_or(DEFAULT_COV),
            symbols: Symbols::new(options.target.gpu),
            macros: HashMap::new(),
            alternate_macros: false,
            depth: 0,
            expansions: 0,
            expanded_bytes: 0,
            statements: 0,
            metadata_bytes: 0,
            gap: None,
            doubt: None,
            first_doubt: None,
            included: HashMap::new(),
            included_bytes: 0,
            error_names_file: false,
            skipped: Vec::new(),
            blocks_use_symbols: false,
            has_labels: false,
            names_target: false,
            collector: None,
            emitter: None,
            code: Stretches::default(),
            file: file::File::default(),
            kernels: Vec::new(),
            waiting: Vec::new(),
            first_kernel: 0,
            diagnostics: Vec::new(),
            missing_files: Vec::new(),
            lacks: Lacks::default(),
            lacks_symbol: Cell::new(false),
        }
    }
}
