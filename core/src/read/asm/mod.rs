//! Assembly text to kernel descriptors. Inside a block this is as strict as llvm-mc. Outside, it
//! follows symbols, conditions, macros and included files, counts registers, and skips the rest.

mod condition;
pub mod data;
mod expansion;
mod file;
mod function;
mod include;
mod kernel;
mod macros;

mod skipped;
mod statement;
mod symbols;
mod usage;

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use crate::content::Content;
use crate::diagnostic::{self, Diagnostic, LineCounter};
use crate::document::{Document, Usage};
use crate::kernel::Kernel;
use crate::kinds::descriptor::DEFAULT_COV;
use crate::kinds::program::Sgprs;
use crate::limits::text::{self as limits, INPUT_BYTES};
use crate::read::{Lacks, Reading};
use crate::target::{Target, cap};
use crate::text::{self, Cursor, expression};
use condition::Doubt;
pub use include::Includes;
use symbols::{Symbols, Value};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub target: Target,
    /// The text may name another target, which then takes over.
    pub target_is_assumed: bool,
    pub cov: Option<u8>,
    /// Symbols defined before the text, as by `--defsym`.
    pub symbols: Vec<(String, i64)>,
    pub includes: Includes,
    /// Accept a block that was cut out of its file.
    pub fragments: bool,
}

/// Reads `NAME=VALUE`.
pub fn definition(text: &str) -> Result<(String, i64), Diagnostic> {
    let (mut cursor, mut symbols) = (Cursor::new(text), Symbols::new(Target::default().gpu));
    let name = cursor.name();
    let value = cursor.eat("=").then(|| expression::parse(&mut cursor, &mut symbols));
    match value {
        Some(Ok(Value::Known(value))) if !name.is_empty() && cursor.peek().is_none() => {
            Ok((name.to_owned(), value))
        }
        _ => Err(Diagnostic::error("syntax", format!("{} is not NAME=NUMBER", text::quote(text)))),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Next,
    ExitMacro,
    End,
}

impl Flow {
    /// What is left of it once a macro or a repeat is over.
    fn outside_macro(self) -> Flow {
        if self == Flow::End { Flow::End } else { Flow::Next }
    }
}

struct Assembler<'a> {
    options: &'a Options,
    target: Target,
    cov: u8,
    symbols: Symbols,
    macros: HashMap<String, Rc<macros::Macro>>,
    alternate_macros: bool,
    depth: usize,
    expansions: usize,
    expanded_bytes: usize,
    statements: usize,
    metadata_bytes: usize,
    /// Why part of the program is missing, if some is.
    gap: Option<String>,
    /// Set while it is unknown whether the current lines are assembled.
    doubt: Option<Doubt>,
    first_doubt: Option<Doubt>,
    /// Each file that was asked for, with its text if it was found.
    included: HashMap<String, Option<Rc<str>>>,
    included_bytes: usize,
    error_names_file: bool,
    skipped: Vec<skipped::Skipped>,
    blocks_use_symbols: bool,
    collector: Option<data::Collector>,
    code: usage::Code,
    file: file::File,
    kernels: Vec<kernel::Kernel>,
    finished: Vec<Kernel>,
    diagnostics: Vec<Diagnostic>,
    /// Kept through an error, which they may explain.
    missing_files: Vec<Diagnostic>,
    lacks: Lacks,
    lacks_symbol: Cell<bool>,
}

/// Every kernel in the text.
pub fn assemble(source: &str, options: &Options) -> Reading {
    let mut assembler = Assembler::new(options);
    let source = &*text::with_line_feeds(source);
    let mut reading = match assembler.assemble(source) {
        Ok(()) => {
            let mut lines = LineCounter::new(source);
            for spots in assembler.finished.iter_mut().filter_map(|kernel| kernel.spots.as_mut()) {
                spots.each().for_each(|spot| spot.line = lines.line_of(spot.span.start as usize));
            }
            let kernels = assembler.finished.into_iter().map(Content::Kernel);
            Reading { remarks: assembler.diagnostics, ..Reading::of(kernels) }
        }
        Err(error) => Reading::refused(Some(assembler.target), error),
    };
    reading.remarks.append(&mut assembler.missing_files);
    reading.lacks = Lacks { symbol: assembler.lacks_symbol.get(), ..assembler.lacks };
    diagnostic::number_lines(&mut reading.remarks, source);
    reading
}

fn unknown_symbol(symbol: &str, gap: Option<&str>) -> Diagnostic {
    let message = match gap {
        Some(why) => format!("the value of {} is unknown: {why}", text::quote(symbol)),
        None => format!("{} is not defined", text::quote(symbol)),
    };
    let example = text::quote(&format!("{symbol}=VALUE"));
    Diagnostic::error("undefined-symbol", message)
        .help(format!("define it with `.set`, or supply it as {example} (--defsym)"))
}

impl Assembler<'_> {
    fn new(options: &Options) -> Assembler<'_> {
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
            collector: None,
            code: usage::Code::default(),
            file: file::File::default(),
            kernels: Vec::new(),
            finished: Vec::new(),
            diagnostics: Vec::new(),
            missing_files: Vec::new(),
            lacks: Lacks::default(),
            lacks_symbol: Cell::new(false),
        }
    }

    fn run_source(&mut self, source: &str) -> Result<(), Diagnostic> {
        if source.len() > INPUT_BYTES {
            return Err(limits::exceeded("bytes of text", INPUT_BYTES));
        }
        self.predefine();
        self.run(&mut Cursor::new(source)).map(drop)
    }

    /// What holds for the whole text.
    fn remark(&mut self, source: &str) {
        if self.blocks_use_symbols {
            self.warn_of_skipped_lines(source);
        }
        if let Some(doubt) = &self.first_doubt {
            let message = format!("{}, but no descriptor depends on that", doubt.message);
            let note = Diagnostic::note("unknown-condition", message);
            self.diagnostics.push(Diagnostic { span: doubt.span.clone(), ..note });
        }
        if self.symbols.lacks_code_size {
            let message = "`inst_pref_size` follows from the size of the code, which only a full assembler knows, so 0 is taken";
            let note = Diagnostic::note("code-size-unknown", message);
            self.diagnostics.push(note.help("open the assembled object to see its value"));
        }
    }

    fn assemble(&mut self, source: &str) -> Result<(), Diagnostic> {
        self.target.require_descriptors()?;
        self.run_source(source)?;
        self.finish_kernels()?;
        if self.finished.is_empty() {
            self.lacks.kernel = true;
            let help = self.gap.clone().or(text::unreadable_encoding(source).map(str::to_owned));
            let help = help.unwrap_or("a block starts with `.amdhsa_kernel NAME`".to_owned());
            let message = "the text has no `.amdhsa_kernel` block";
            return Err(Diagnostic::error("no-kernel", message).help(help));
        }
        if self.finished.len() == 1 {
            self.diagnostics.iter_mut().for_each(|said| said.program = None);
        }
        self.remark(source);
        Ok(())
    }

    /// Once all of their GPU's part of the text has been read.
    fn finish_kernels(&mut self) -> Result<(), Diagnostic> {
        let blocks = std::mem::take(&mut self.kernels);
        let mut code = std::mem::take(&mut self.code);
        let file = std::mem::take(&mut self.file);
        if !code.is_empty() {
            code.functions.extend(blocks.iter().map(|block| block.name.clone()));
        }
        let usages = code.by_function();
        for (index, mut block) in blocks.into_iter().enumerate() {
            let said = self.diagnostics.len();
            let mut kernel = self.finish_kernel(&mut block)?;
            let counted = usages.get(block.name.as_str()).copied();
            let may_be_partial = self.options.fragments || self.gap.is_some();
            let place = file::Place { index, has_code: counted.is_some(), may_be_partial };
            file.describe(&mut kernel, &place);
            kernel.bits.context.usage = larger(counted, &kernel.bits);
            for diagnostic in &mut self.diagnostics[said..] {
                diagnostic.program = Some(self.finished.len() as u32);
            }
            self.finished.push(kernel);
        }
        Ok(())
    }

    fn predefine(&mut self) {
        let parts = [("number", "major"), ("minor", "minor"), ("stepping", "stepping")];
        for ((part, old_part), number) in parts.into_iter().zip(self.target.gpu.version()) {
            let number = i64::from(number);
            let name = format!(".amdgcn.gfx_generation_{part}");
            self.symbols.define(&name, Value::Known(number), 0..0);
            // Only older code objects have these, and sources for newer ones test for that.
            self.symbols.suppose(&format!(".option.machine_version_{old_part}"), number);
        }
        self.symbols.define(usage::NEXT_FREE_VGPR, Value::Known(0), 0..0);
        self.symbols.define(usage::NEXT_FREE_SGPR, Value::Known(0), 0..0);
        for (name, value) in &self.options.symbols {
            self.symbols.define(name, Value::Known(*value), 0..0);
        }
    }

    fn name_target(&mut self, named: Target) -> Result<(), Diagnostic> {
        let given = self.target;
        let agrees = |given: Option<bool>, named: Option<bool>| given.is_none() || given == named;
        let narrows = given.gpu == named.gpu
            && agrees(given.xnack, named.xnack)
            && agrees(given.sramecc, named.sramecc);
        if !narrows && !self.options.target_is_assumed {
            let message = format!("the text is for {named}, but the target is {given}");
            return Err(Diagnostic::error("target-mismatch", message).help("change one of the two"));
        }
        // clang writes the whole text for one GPU after another, with the same names in each.
        if given != named && !self.kernels.is_empty() {
            self.finish_kernels()?;
            self.symbols = Symbols::new(named.gpu);
            self.target = named;
            self.predefine();
        }
        self.file.names_target = true;
        self.target = named;
        if given.gpu != named.gpu {
            self.symbols.gpu = named.gpu;
            self.predefine();
        }
        named.require_descriptors()
    }

    fn undefined(&self, symbol: &str) -> Diagnostic {
        self.lacks_symbol.set(true);
        unknown_symbol(symbol, self.gap.as_deref())
    }

    fn warn_of_gap(&mut self, block: &Range<usize>) {
        if let Some(why) = &self.gap {
            let message = format!(
                "this block uses symbols, and {why}; if that changes them, the bytes are wrong"
            );
            self.diagnostics
                .push(Diagnostic::warning("source-incomplete", message).spanning(block.clone()));
        }
    }
}

/// What the metadata claims, unless the code was seen to use more.
fn larger(counted: Option<Usage>, document: &Document) -> Option<Usage> {
    let (Some(counted), Some(stated)) = (counted, document.context.usage) else {
        return counted.or(document.context.usage);
    };
    let gpu = document.gpu();
    let special = Sgprs::of(document).extra(document.target);
    let special = if gpu.has(cap::SGPR_POOL) { special } else { 0 };
    let covers_code = stated.vgprs >= gpu.total_vgprs(counted.vgprs, counted.agprs)
        && stated.agprs >= counted.agprs
        && stated.sgprs >= counted.sgprs.saturating_add(special);
    Some(if covers_code { Usage { vcc: counted.vcc, ..stated } } else { counted })
}
