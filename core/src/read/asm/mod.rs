//! Assembly text to kernel descriptors. Inside a block this is as strict as llvm-mc. Outside, it
//! follows symbols, conditions and macros, counts registers, and skips the rest.

mod condition;
mod cursor;
mod expansion;
mod expression;
mod kernel;
mod macros;
pub mod metadata;
mod operator;
mod statement;
mod symbols;
mod usage;

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use crate::diagnostic::{self, Diagnostic};
use crate::document::{Context, Document, Usage};
use crate::kinds::descriptor::DEFAULT_COV;
use crate::limits::text::{self as limits, INPUT_BYTES};
use crate::meaning::lint;
use crate::read::outcome::Outcome;
use crate::target::Target;
use crate::text;
use cursor::Cursor;
use symbols::{Symbols, Value};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub target: Target,
    /// The text may name another target, which then takes over.
    pub target_is_assumed: bool,
    pub cov: Option<u8>,
    /// Symbols defined before the text, as by `--defsym`.
    pub symbols: Vec<(String, i64)>,
    /// Accept a block that was cut out of its file.
    pub fragments: bool,
    /// Only assemble, as llvm-mc does.
    pub skip_lint: bool,
}

/// Reads `NAME=VALUE`.
pub fn definition(text: &str) -> Result<(String, i64), Diagnostic> {
    let (mut cursor, mut symbols) = (Cursor::new(text, None), Symbols::new(Target::default().gpu));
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
    code: usage::Code,
    metadata: HashMap<String, Context>,
    kernels: Vec<kernel::Kernel>,
    diagnostics: Vec<Diagnostic>,
}

/// Every descriptor in the text, with what lint says of each.
pub fn assemble(source: &str, options: &Options) -> Outcome {
    let mut assembler = Assembler {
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
        code: usage::Code::default(),
        metadata: HashMap::new(),
        kernels: Vec::new(),
        diagnostics: Vec::new(),
    };
    let source = &*text::with_line_feeds(source);
    let result = assembler.assemble(source);
    let target = Some(assembler.target);
    let mut outcome = match result {
        Ok(documents) => Outcome { target, documents, diagnostics: assembler.diagnostics },
        Err(error) => Outcome::refused(target, error),
    };
    diagnostic::number_lines(&mut outcome.diagnostics, source);
    outcome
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
    fn assemble(&mut self, source: &str) -> Result<Vec<Document>, Diagnostic> {
        if source.len() > INPUT_BYTES {
            return Err(limits::exceeded("bytes of text", INPUT_BYTES));
        }
        self.target.require_descriptors()?;
        self.predefine();
        self.run(Cursor::new(source, None))?;

        if self.kernels.is_empty() {
            let help = self.gap.clone().or(text::unreadable_encoding(source).map(str::to_owned));
            return Err(Diagnostic::error("no-kernel", "the text has no `.amdhsa_kernel` block")
                .help(
                    help.unwrap_or_else(|| "a block starts with `.amdhsa_kernel NAME`".to_owned()),
                ));
        }
        let mut kernels = std::mem::take(&mut self.kernels);
        let mut code = std::mem::take(&mut self.code);
        if !code.is_empty() {
            code.functions.extend(kernels.iter().map(|kernel| kernel.name.clone()));
        }
        let (usages, several) = (code.by_function(), kernels.len() > 1);
        let mut documents = Vec::with_capacity(kernels.len());
        for (index, kernel) in kernels.iter_mut().enumerate() {
            let said = self.diagnostics.len();
            let mut document = self.finish_kernel(kernel)?;
            document.context = self.metadata.remove(&kernel.name).unwrap_or_default();
            document.context.usage = larger(usages.get(kernel.name.as_str()).copied(), &document);
            for finding in if self.options.skip_lint { Vec::new() } else { lint::check(&document) }
            {
                self.diagnostics
                    .push(finding.diagnostic.spanning(kernel.span_of_field(finding.field)));
            }
            for diagnostic in &mut self.diagnostics[said..] {
                diagnostic.program = several.then_some(index as u32);
            }
            documents.push(document);
        }
        Ok(documents)
    }

    fn predefine(&mut self) {
        let prefixes = [".amdgcn.gfx_generation_", ".option.machine_version_"];
        let parts = [["number", "major"], ["minor", "minor"], ["stepping", "stepping"]];
        let mut define =
            |name: &str, value: i64| self.symbols.define(name, Value::Known(value), 0..0);
        for (names, number) in parts.into_iter().zip(self.target.gpu.version()) {
            prefixes
                .iter()
                .zip(names)
                .for_each(|(prefix, name)| define(&format!("{prefix}{name}"), number.into()));
        }
        define(usage::NEXT_FREE_VGPR, 0);
        define(usage::NEXT_FREE_SGPR, 0);
        self.options.symbols.iter().for_each(|(name, value)| define(name, *value));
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
        self.target = named;
        if given.gpu != named.gpu {
            self.symbols.gpu = named.gpu;
            self.predefine();
        }
        named.require_descriptors()
    }

    fn undefined(&self, symbol: &str) -> Diagnostic {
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

/// What the code was seen to use, unless the metadata claims more.
fn larger(counted: Option<Usage>, document: &Document) -> Option<Usage> {
    match (counted, document.context.usage) {
        (Some(counted), Some(stated))
            if stated.vgprs > document.gpu().total_vgprs(counted.vgprs, counted.agprs)
                && stated.sgprs >= counted.sgprs
                && stated.agprs >= counted.agprs =>
        {
            Some(Usage { vcc: counted.vcc, ..stated })
        }
        (counted, stated) => counted.or(stated),
    }
}
