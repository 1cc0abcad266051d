//! Everything outside a kernel block, one statement at a time.

use std::rc::Rc;

use super::cursor::Cursor;
use super::expansion::REPEATS;
use super::macros::Macro;
use super::symbols::Unresolved;
use super::{Assembler, Flow, condition, expression, kernel, metadata};
use crate::diagnostic::Diagnostic;
use crate::kinds::descriptor::directive::PREFIX;
use crate::limits::text::{self as limits, KERNELS, MACROS, METADATA_BYTES, STATEMENTS, SYMBOLS};
use crate::text;

impl Assembler<'_> {
    pub(super) fn run(&mut self, mut cursor: Cursor) -> Result<Flow, Diagnostic> {
        let mut open_conditions = 0;
        while cursor.next_statement() {
            let (start, mut first) = (cursor.at, cursor.clone());
            let flow = self
                .count_statement()
                .and_then(|()| self.statement(&mut cursor, &mut open_conditions));
            let flow = flow.map_err(|error| {
                first.tail();
                if error.span.is_some() { error } else { error.spanning(first.span_from(start)) }
            })?;
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        if open_conditions > 0 && !self.options.fragments {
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
        open_conditions: &mut usize,
    ) -> Result<Flow, Diagnostic> {
        let start = cursor.at;
        let name = cursor.name();
        if !name.is_empty() && cursor.eat(":") {
            self.label(name, cursor.span_from(start));
            return Ok(Flow::Next);
        }
        if cursor.peek() == Some(b'=') && !cursor.rest().starts_with("==") {
            cursor.eat("=");
            self.assign(cursor, name, start)?;
        } else if let Some(called) = self.macros.get(name).map(Rc::clone) {
            return self.call(cursor, name, &called, start);
        } else if name == ".amdhsa_kernel"
            || (name.starts_with(PREFIX) && name != ".amdhsa_code_object_version")
        {
            self.open_kernel(cursor, name, start)?;
            return Ok(Flow::Next);
        } else if name.starts_with('.') {
            let flow =
                self.directive(cursor, &name.to_ascii_lowercase(), start, open_conditions)?;
            cursor.tail();
            return Ok(flow);
        } else if name.contains('_') || name == "exp" {
            self.count_registers(cursor);
        } else if self.options.fragments && cursor.clone().tail().contains(" .amdhsa_") {
            // Prose runs into the block: "try this: .amdhsa_kernel k".
            cursor.at = start + cursor.text[start..].find(" .amdhsa_").unwrap_or(0) + 1;
            return Ok(Flow::Next);
        }
        cursor.tail();
        Ok(Flow::Next)
    }

    fn label(&mut self, name: &str, span: std::ops::Range<usize>) {
        if !self.symbols.is_defined(name) {
            let message = format!(
                "{} is a label, whose address only a full assembler knows",
                text::quote(name)
            );
            let address = self.symbols.unknowable(Diagnostic::error("undefined-symbol", message));
            self.symbols.define(name, address, span);
            self.code.label(name);
        }
    }

    /// A value that we cannot parse matters only if a descriptor comes to depend on it.
    fn assign(&mut self, cursor: &mut Cursor, name: &str, start: usize) -> Result<(), Diagnostic> {
        let parsed = expression::parse(cursor, &mut self.symbols);
        let whole = parsed.and_then(|value| {
            if cursor.peek().is_none() { Ok(value) } else { Err(cursor.unexpected("an operator")) }
        });
        let value = whole.unwrap_or_else(|error| self.symbols.unknowable(error));
        self.symbols.define(name, value, cursor.span_from(start));
        self.symbols.check_limits()
    }

    /// An expression that steers assembly, and so cannot wait for a later symbol.
    pub(super) fn value_now(&mut self, cursor: &mut Cursor) -> Result<i64, Diagnostic> {
        let value = expression::parse(cursor, &mut self.symbols)?;
        self.symbols.resolve(value).map_err(|unresolved| match unresolved {
            Unresolved::Undefined(symbol) => self.undefined(&symbol),
            Unresolved::Other(error) => error,
        })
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
        open_conditions: &mut usize,
    ) -> Result<Flow, Diagnostic> {
        match name {
            ".set" | ".equ" | ".equiv" => {
                let symbol = cursor.name();
                if !cursor.eat(",") {
                    return Err(cursor.unexpected("`,` and a value"));
                }
                self.assign(cursor, symbol, start)?;
            }
            ".macro" => {
                let name = cursor.word().to_owned();
                self.macros.insert(name, Rc::new(Macro::read(cursor)?));
            }
            ".purgem" => drop(self.macros.remove(cursor.word())),
            ".exitm" if self.depth > 0 => return Ok(Flow::ExitMacro),
            ".end" => return Ok(Flow::End),
            ".altmacro" | ".noaltmacro" => self.alternate_macros = name == ".altmacro",
            ".include" => {
                self.gap =
                    Some(format!("the `.include` of {} was not read", text::quote(cursor.name())))
            }
            ".err" | ".error" => {
                return Err(Diagnostic::error(
                    "source-error",
                    format!("the source stops here: {}", text::quote(cursor.name())),
                ));
            }
            ".else" | ".elseif" | ".endif" => {
                let Some(fewer) = open_conditions.checked_sub(1) else {
                    return Err(Diagnostic::error("syntax", format!("this `{name}` has no `.if`")));
                };
                *open_conditions = fewer;
                if name != ".endif" {
                    condition::leave(cursor)?;
                }
            }
            ".type" => {
                let symbol = cursor.name();
                if cursor.tail().ends_with("function") {
                    self.code.functions.insert(symbol.to_owned());
                }
            }
            ".amdgcn_target" => self.name_target(cursor.name().parse()?)?,
            ".amdhsa_code_object_version" => self.cov = self.value_now(cursor)?.clamp(4, 6) as u8,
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
                let entries = metadata::entries(section);
                self.metadata.extend(
                    entries
                        .iter()
                        .filter_map(|entry| Some((entry.name()?.to_owned(), entry.context()))),
                );
                cursor.at += section.len();
            }
            _ if REPEATS.contains(&name) => return self.repeat(cursor, name, start),
            _ if name.starts_with(".if") => {
                *open_conditions += usize::from(self.enter_branch(cursor, name)?)
            }
            _ if name.starts_with(PREFIX) => {
                return Err(Diagnostic::error(
                    "syntax",
                    format!("`{PREFIX}` directives are written in lower case"),
                ));
            }
            _ => {}
        }
        Ok(Flow::Next)
    }
}
