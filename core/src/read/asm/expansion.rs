//! Running the text that macros and repeats stand for.

use std::ops::Range;
use std::rc::Rc;

use super::cursor::Cursor;
use super::macros::{self, Macro};
use super::{Assembler, Flow};
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, EXPANDED_BYTES, MACRO_DEPTH};
use crate::text;

pub const REPEATS: [&str; 4] = [".rept", ".rep", ".irp", ".irpc"];

impl Assembler<'_> {
    fn expand(
        &mut self,
        body: &str,
        bound: &[(&str, &str)],
        round: usize,
        site: &Range<usize>,
    ) -> Result<Flow, Diagnostic> {
        let expansion = macros::substitute(body, bound, self.expansions, round)?;
        // Even an empty round costs something, or a huge count would spin.
        self.expanded_bytes += expansion.len().max(body.len()) + 8 * (1 + bound.len());
        if self.expanded_bytes > EXPANDED_BYTES {
            return Err(macros::too_much_expansion());
        }
        if self.depth == MACRO_DEPTH {
            return Err(limits::exceeded("macros and repeats inside one another", MACRO_DEPTH));
        }
        self.depth += 1;
        let flow = self.run(Cursor::new(&expansion, Some(site.clone())));
        self.depth -= 1;
        flow
    }

    pub(super) fn repeat(
        &mut self,
        cursor: &mut Cursor,
        directive: &str,
        start: usize,
    ) -> Result<Flow, Diagnostic> {
        let (mut count, mut parameter, mut list) = (0, "", "");
        if directive.starts_with(".rep") {
            count = usize::try_from(self.value_now(cursor)?).map_err(|_| {
                Diagnostic::error("out-of-range", "a repeat count cannot be negative")
            })?;
        } else {
            parameter = cursor.word();
            cursor.eat(",");
            list = cursor.tail();
        }
        let site = cursor.span_from(start);
        let body = macros::body(cursor, &REPEATS, &[".endr"])?;
        let values: Box<dyn Iterator<Item = &str>> = match directive {
            ".irp" => Box::new(macros::arguments(Cursor::new(list, None))),
            ".irpc" => Box::new(list.trim_matches('"').split_inclusive(|_| true)),
            _ => Box::new(std::iter::repeat_n("", count)),
        };
        for (round, value) in values.enumerate() {
            let bound = [(parameter, value)];
            match self.expand(body, &bound[..usize::from(!parameter.is_empty())], round, &site)? {
                Flow::Next => {}
                Flow::ExitMacro => break,
                Flow::End => return Ok(Flow::End),
            }
        }
        Ok(Flow::Next)
    }

    pub(super) fn call(
        &mut self,
        cursor: &mut Cursor,
        name: &str,
        called: &Rc<Macro>,
        start: usize,
    ) -> Result<Flow, Diagnostic> {
        let mut arguments = Cursor::new(cursor.tail(), cursor.site.clone());
        let site = cursor.span_from(start);
        if self.alternate_macros {
            return self.skip_call(name, called, &site).map(|()| Flow::Next);
        }
        let bound = called.bind(&mut arguments)?;
        let flow = self.expand(&called.body, &bound, 0, &site)?;
        self.expansions += 1;
        Ok(if flow == Flow::End { Flow::End } else { Flow::Next })
    }

    /// `.altmacro` changes what a body means, so whatever the body would set becomes unknown.
    fn skip_call(
        &mut self,
        name: &str,
        called: &Macro,
        site: &Range<usize>,
    ) -> Result<(), Diagnostic> {
        self.expanded_bytes += called.body.len();
        if self.expanded_bytes > EXPANDED_BYTES {
            return Err(macros::too_much_expansion());
        }
        let why =
            format!("the macro {} was not expanded, because `.altmacro` is on", text::quote(name));
        let mut body = Cursor::new(&called.body, None);
        while body.next_statement() {
            let first = body.word();
            let is_set = [".set", ".equ"].iter().any(|known| known.eq_ignore_ascii_case(first));
            let assigned = if is_set { Some(body.name()) } else { body.eat("=").then_some(first) };
            if let Some(symbol) = assigned
                .filter(|symbol| !self.options.symbols.iter().any(|(given, _)| given == symbol))
            {
                let unknown = self.symbols.unknowable(super::unknown_symbol(symbol, Some(&why)));
                self.symbols.define(symbol, unknown, site.clone());
            }
            body.tail();
        }
        self.gap = Some(why);
        Ok(())
    }
}
