//! Running the text that macros and repeats stand for.

use std::borrow::Cow;
use std::ops::Range;

use super::macros::{self, Macro, Substitution};
use super::state::{Assembler, Flow};
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, EXPANDED_BYTES, MACRO_DEPTH};
use crate::text::Cursor;

pub const REPEATS: [&str; 4] = [".rept", ".rep", ".irp", ".irpc"];

impl Assembler<'_> {
    /// Runs an expansion or an included file.
    pub(super) fn run_nested(&mut self, cursor: &mut Cursor) -> Result<Flow, Diagnostic> {
        if self.depth == MACRO_DEPTH {
            // In doubt, a recursion does not see what would end it.
            return Err(self.doubt.as_deref().cloned().unwrap_or_else(|| {
                limits::exceeded("macros, repeats and files inside one another", MACRO_DEPTH)
            }));
        }
        self.depth += 1;
        let flow = self.run(cursor);
        self.depth -= 1;
        flow
    }

    fn substitute(&mut self, body: &str, filling: &Substitution) -> Result<String, Diagnostic> {
        let expansion = filling.apply(body)?;
        // Even an empty round costs something, or a huge count would spin.
        self.expanded_bytes += expansion.len().max(body.len()) + 8 * (1 + filling.bound.len());
        if self.expanded_bytes > EXPANDED_BYTES {
            return Err(macros::too_much_expansion());
        }
        Ok(expansion)
    }

    /// An argument as text. Under `.altmacro`, `%expression` gives its value.
    fn argument<'a>(&mut self, cursor: &mut Cursor<'a>) -> Result<Cow<'a, str>, Diagnostic> {
        if !self.alternate_macros {
            return Ok(macros::argument(cursor).into());
        }
        if let Some(contents) = macros::bracketed_argument(cursor) {
            return Ok(contents.into());
        }
        if !cursor.eat("%") {
            return Ok(macros::argument(cursor).into());
        }
        let start = cursor.at;
        let text = match self.value_now(cursor)? {
            Ok(value) => value.to_string(),
            Err(doubt) => {
                // The body may make the name of any symbol from it.
                self.gap.get_or_insert_with(|| doubt.message.clone());
                self.begin_doubt(doubt);
                format!("({})", &cursor.text[start..cursor.at])
            }
        };
        cursor.eat(",");
        Ok(text.into())
    }

    pub(super) fn repeat(
        &mut self,
        cursor: &mut Cursor,
        directive: &str,
        start: usize,
    ) -> Result<Flow, Diagnostic> {
        let outer_doubt = self.doubt.clone();
        let flow = if directive.starts_with(".rep") {
            self.repeat_by_count(cursor, start)?
        } else {
            self.repeat_over_list(cursor, directive, start)?
        };
        self.doubt = outer_doubt;
        Ok(flow.outside_macro())
    }

    fn repeat_by_count(&mut self, cursor: &mut Cursor, start: usize) -> Result<Flow, Diagnostic> {
        let count = self.value_now(cursor)?;
        let site = cursor.span_from(start);
        let body = macros::body(cursor, &REPEATS, &[".endr"])?;
        let is_known = count.is_ok();
        let count = match count {
            Ok(count) => u64::try_from(count).map_err(|_| {
                let error = Diagnostic::error("out-of-range", "a repeat count cannot be negative");
                error.spanning(site.clone())
            })?,
            Err(doubt) => {
                self.begin_doubt(doubt);
                u64::MAX
            }
        };
        for round in 0..count {
            let doubted = self.symbols.doubted;
            let filling =
                Substitution { bound: &[], serial: None, round: round as usize, alternate: false };
            let flow = self.run_round(body, &filling, &site)?;
            // An unknown count goes on until a round leaves nothing more in doubt.
            if flow != Flow::Next || (!is_known && self.symbols.doubted == doubted) {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    fn repeat_over_list(
        &mut self,
        cursor: &mut Cursor,
        directive: &str,
        start: usize,
    ) -> Result<Flow, Diagnostic> {
        let parameter = cursor.word();
        cursor.eat(",");
        let list = cursor.tail();
        let site = cursor.span_from(start);
        let body = macros::body(cursor, &REPEATS, &[".endr"])?;
        let mut arguments = Cursor::made_at(list, site.clone());
        let mut values = Vec::new();
        if directive == ".irpc" {
            values.extend(list.trim_matches('"').split_inclusive(|_| true).map(Cow::from));
        } else {
            while arguments.peek().is_some() {
                values.push(self.argument(&mut arguments)?);
            }
        }
        let serial = Some(self.expansions);
        let alternate = self.alternate_macros;
        for (round, value) in values.into_iter().enumerate() {
            let filling = Substitution { bound: &[(parameter, value)], serial, round, alternate };
            let flow = self.run_round(body, &filling, &site)?;
            if flow != Flow::Next {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    fn run_round(
        &mut self,
        body: &str,
        filling: &Substitution,
        site: &Range<usize>,
    ) -> Result<Flow, Diagnostic> {
        let expansion = self.substitute(body, filling)?;
        self.run_nested(&mut Cursor::made_at(&expansion, site.clone()))
    }

    pub(super) fn call(
        &mut self,
        cursor: &mut Cursor,
        called: &Macro,
        start: usize,
    ) -> Result<Flow, Diagnostic> {
        let outer_doubt = self.doubt.clone();
        if let Some(doubt) = &called.doubt {
            // Another definition may be the real one, and set anything.
            self.gap.get_or_insert_with(|| doubt.message.clone());
            self.begin_doubt(doubt.clone());
        }
        let arguments = cursor.tail();
        let site = cursor.span_from(start);
        let mut arguments = Cursor::made_at(arguments, site.clone());
        let bound = called.bind(&mut arguments, |cursor| self.argument(cursor))?;
        let filling = Substitution {
            bound: &bound,
            serial: Some(self.expansions),
            round: called.calls.get(),
            alternate: self.alternate_macros,
        };
        called.calls.set(filling.round + 1);
        self.expansions += 1;
        let flow = self.run_round(&called.body, &filling, &site)?;
        self.doubt = outer_doubt;
        Ok(flow.outside_macro())
    }
}
