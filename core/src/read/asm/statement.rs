//! Everything outside a kernel block, one statement at a time.

use std::rc::Rc;

use super::doubt::{Branch, Steering};
use super::expansion::REPEATS;
use super::macros::Macro;
use super::state::{Assembler, Flow};
use super::symbols::Unresolved;
use super::{condition, kernel};
use crate::diagnostic::{Diagnostic, Severity};
use crate::kinds::descriptor::directive::PREFIX;
use crate::limits::text::{self as limits, KERNELS, MACROS, METADATA_BYTES, STATEMENTS, SYMBOLS};
use crate::text::{self, Cursor, expression};

/// Every mnemonic but those of exports has an underscore.
fn is_instruction(name: &str) -> bool {
    name.contains('_') || name.eq_ignore_ascii_case("exp") || name.eq_ignore_ascii_case("export")
}

impl Assembler<'_> {
    pub(super) fn run(&mut self, cursor: &mut Cursor) -> Result<Flow, Diagnostic> {
        let mut open_conditions = Vec::new();
        while cursor.next_statement() {
            let (start, mut first) = (cursor.at, cursor.clone());
            let flow =
                self.count_statement().and_then(|()| self.statement(cursor, &mut open_conditions));
            let flow = flow.map_err(|error| {
                first.tail();
                if error.span.is_some() { error } else { error.spanning(first.span_from(start)) }
            })?;
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        if !open_conditions.is_empty() && !self.options.fragments {
            return Err(condition::unclosed().spanning(cursor.span_from(cursor.at)));
        }
        Ok(Flow::Next)
    }

    fn count_statement(&mut self) -> Result<(), Diagnostic> {
        self.statements += 1;
        if self.statements > STATEMENTS {
            Err(limits::exceeded("statements", STATEMENTS))
        } else if self.macros.len() > MACROS {
            Err(limits::exceeded("macros", MACROS))
        } else if self.code.functions.len() > SYMBOLS {
            Err(limits::exceeded("symbols", SYMBOLS))
        } else {
            self.symbols.check_limits()
        }
    }

    fn statement(
        &mut self,
        cursor: &mut Cursor,
        open_conditions: &mut Vec<Branch>,
    ) -> Result<Flow, Diagnostic> {
        let start = cursor.at;
        let name = cursor.name();
        cursor.peek();
        if [":=", "+=", "-=", "=="].iter().any(|sign| cursor.rest().starts_with(sign)) {
            self.skip_statement(cursor, start);
            return Ok(Flow::Next);
        }
        if !name.is_empty() && cursor.eat(":") {
            self.label(name, cursor.span_from(start));
            return Ok(Flow::Next);
        }
        if cursor.eat("=") {
            self.assign(cursor, name, start)?;
        } else if let Some(called) = self.macros.get(name).map(Rc::clone) {
            return self.call(cursor, &called, start);
        } else if name == ".amdhsa_kernel"
            || (name.starts_with(PREFIX) && name != ".amdhsa_code_object_version")
        {
            let reads = self.symbols.reads;
            self.open_kernel(cursor, name, start)?;
            self.blocks_use_symbols |= self.symbols.reads > reads;
            return Ok(Flow::Next);
        } else if name.starts_with('.') {
            let flow =
                self.directive(cursor, &name.to_ascii_lowercase(), start, open_conditions)?;
            cursor.tail();
            return Ok(flow);
        } else if is_instruction(name) && self.emitter.is_some() {
            cursor.at = start;
            self.instruction(cursor)?;
        } else if is_instruction(name) {
            self.count_registers(cursor);
        } else if self.options.fragments && cursor.clone().tail().contains(" .amdhsa_") {
            // Prose runs into the block: "try this: .amdhsa_kernel k".
            cursor.at = start + cursor.text[start..].find(" .amdhsa_").unwrap_or(0) + 1;
            return Ok(Flow::Next);
        } else {
            self.skip_statement(cursor, start);
        }
        cursor.tail();
        Ok(Flow::Next)
    }

    fn label(&mut self, name: &str, span: std::ops::Range<usize>) {
        if let Some(collector) = &mut self.collector {
            collector.label(name);
        }
        self.has_labels = true;
        let is_new = self.symbols.is_surely_defined(name) != Ok(true);
        if is_new {
            self.code.label(name);
        }
        if self.emitter.is_some() {
            self.place_label(name, span);
        } else if is_new {
            let message = format!(
                "{} is a label, whose address is known only if all the code assembles",
                text::quote(name)
            );
            let address = self.symbols.unknowable(Diagnostic::error("undefined-symbol", message));
            self.symbols.define(name, address, span);
        }
    }

    /// A value that we cannot parse matters only if a descriptor comes to depend on it.
    fn assign(&mut self, cursor: &mut Cursor, name: &str, start: usize) -> Result<(), Diagnostic> {
        let parsed = expression::parse(cursor, &mut self.symbols);
        let whole = parsed.and_then(|value| {
            if cursor.peek().is_none() { Ok(value) } else { Err(cursor.unexpected("an operator")) }
        });
        let value = whole.unwrap_or_else(|error| self.symbols.unknowable(error));
        let span = cursor.span_from(start);
        match &self.doubt {
            Some(doubt) => self.symbols.define_in_doubt(name, value, doubt, span),
            None => self.symbols.define(name, value, span),
        }
        self.symbols.check_limits()
    }

    /// An expression that steers assembly, and so cannot wait for a later symbol.
    pub(super) fn value_now(&mut self, cursor: &mut Cursor) -> Result<Steering<i64>, Diagnostic> {
        cursor.peek();
        let start = cursor.at;
        let value = expression::parse(cursor, &mut self.symbols)?;
        let why = match self.symbols.resolve(value) {
            Ok(known) => return Ok(Ok(known)),
            Err(unresolved) => self.explain(unresolved),
        };
        if why.code != "undefined-symbol" {
            return Err(why);
        }
        let why = if why.span.is_some() { why } else { why.spanning(cursor.span_from(start)) };
        Ok(Err(Rc::new(why)))
    }

    pub(super) fn required_now(&mut self, cursor: &mut Cursor) -> Result<i64, Diagnostic> {
        self.value_now(cursor)?.map_err(Rc::unwrap_or_clone)
    }

    pub(super) fn explain(&self, unresolved: Unresolved) -> Diagnostic {
        match unresolved {
            Unresolved::Undefined(symbol) => self.undefined(&symbol),
            Unresolved::Other(error) => error,
        }
    }

    fn open_kernel(
        &mut self,
        cursor: &mut Cursor,
        first: &str,
        start: usize,
    ) -> Result<(), Diagnostic> {
        if self.kernels.len() == KERNELS {
            return Err(limits::exceeded("kernels in one text", KERNELS));
        }
        if let Some(doubt) = &self.doubt {
            return Err((**doubt).clone());
        }
        if first == ".amdhsa_kernel" {
            let name = cursor.name();
            if name.is_empty() {
                return Err(cursor.unexpected("the kernel's name"));
            }
            return self.read_kernel(cursor, name, cursor.span_from(start));
        }
        if !self.options.fragments {
            let error = Diagnostic::error(
                "syntax",
                format!("{} stands outside a block", text::quote(first)),
            );
            let help = text::did_you_mean(first, [".amdhsa_kernel"]);
            return Err(error.help(help.unwrap_or_else(|| {
                format!("put it between `.amdhsa_kernel NAME` and `{}`", kernel::END)
            })));
        }
        let header = cursor.span_from(start);
        cursor.at = start;
        self.read_kernel(cursor, "k", header)
    }

    fn directive(
        &mut self,
        cursor: &mut Cursor,
        name: &str,
        start: usize,
        open_conditions: &mut Vec<Branch>,
    ) -> Result<Flow, Diagnostic> {
        if self.collect(cursor, name)? || self.emit_directive(cursor, name, start)? {
            return Ok(Flow::Next);
        }
        match name {
            ".set" | ".equ" | ".equiv" => {
                let symbol = cursor.name();
                if !cursor.eat(",") {
                    return Err(cursor.unexpected("`,` and a value"));
                }
                self.assign(cursor, symbol, start)?;
            }
            ".macro" => {
                let name = cursor.name().to_owned();
                self.macros.insert(name, Rc::new(Macro::read(cursor, self.doubt.clone())?));
            }
            ".purgem" => drop(self.macros.remove(cursor.word())),
            ".exitm" if self.depth > 0 && self.surely_exits(open_conditions) => {
                return Ok(Flow::ExitMacro);
            }
            // Had assembly stopped here, there would be no descriptor to get wrong.
            ".end" | ".err" | ".error" if self.doubt.is_some() => {}
            ".end" => return Ok(Flow::End),
            ".altmacro" | ".noaltmacro" => self.alternate_macros = name == ".altmacro",
            ".include" => return self.include(cursor, start),
            ".err" | ".error" => {
                return Err(Diagnostic::error(
                    "source-error",
                    format!("the source stops here: {}", text::quote(cursor.name())),
                ));
            }
            ".else" | ".elseif" | ".endif" => self.end_branch(cursor, name, open_conditions)?,
            ".type" => {
                let symbol = cursor.name();
                if cursor.tail().ends_with("function") {
                    self.code.functions.insert(symbol.to_owned());
                }
            }
            ".globl" | ".global" | ".weak" | ".hidden" => {
                self.file.bind(cursor, name, self.kernels.len() - self.first_kernel)
            }
            ".amdgcn_target" => self.name_target(cursor.name().parse()?)?,
            ".amdhsa_code_object_version" => {
                self.cov = self.required_now(cursor)?.clamp(4, 6) as u8
            }
            ".amdgpu_metadata"
            | ".amdgpu_pal_metadata"
            | ".amd_amdgpu_hsa_metadata"
            | ".amd_kernel_code_t" => {
                let end = format!(".end_{}", &name[1..]);
                let section = cursor.rest().split(&end).next().unwrap_or_default();
                self.metadata_bytes += section.len();
                if self.metadata_bytes > METADATA_BYTES {
                    return Err(limits::exceeded("bytes of metadata", METADATA_BYTES));
                }
                self.refuse_directive(name, cursor.span_from(start));
                if name == ".amdgpu_metadata"
                    && let Err(damage) = self.file.list(section)
                {
                    let is_whole = section.len() < cursor.rest().len();
                    let severity = if is_whole { Severity::Warning } else { Severity::Note };
                    let said = Diagnostic::new(severity, "unreadable-metadata", damage.0);
                    self.diagnostics.push(said.spanning(cursor.span_from(start)));
                }
                cursor.at += section.len();
            }
            _ if REPEATS.contains(&name) => return self.repeat(cursor, name, start),
            _ if name.starts_with(".if") => {
                open_conditions.extend(self.enter_branch(cursor, name)?)
            }
            _ if name.starts_with(PREFIX) => {
                return Err(Diagnostic::error(
                    "syntax",
                    format!("`{PREFIX}` directives are written in lower case"),
                ));
            }
            _ => {
                self.refuse_directive(name, cursor.span_from(start));
                self.skip_directive(cursor, name, start);
            }
        }
        Ok(Flow::Next)
    }
}
