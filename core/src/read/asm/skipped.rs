//! Lines that are not understood. They are passed over, with a warning if that may change a value.

use super::state::{Assembler, Skipped};
use crate::diagnostic::Diagnostic;
use crate::text::{self, Cursor};

/// A text that is mostly something else would give one for each line.
const MOST_KEPT: usize = 1000;
const MOST_WARNINGS: usize = 10;

const SKIPPED_LINE: &str = "skipped-line";

const ASSIGNING: [&str; 6] = [".set", ".equ", ".equiv", ".eqv", "set", "equ"];
const STEERING: [&str; 8] =
    [".if", ".ifdef", ".ifndef", ".else", ".elseif", ".rept", ".irp", ".include"];
const PREPROCESSOR: [&str; 5] = ["#if ", "#ifdef ", "#ifndef ", "#define ", "#include "];

impl Assembler<'_> {
    /// Passes the statement at `start`, remembering it if it looks like a damaged one that matters.
    pub(super) fn skip_statement(&mut self, cursor: &mut Cursor, start: usize) {
        cursor.at = start;
        let statement = cursor.tail();
        self.refuse_statement(statement, cursor.span_from(start));
        if self.skipped.len() == MOST_KEPT {
            return;
        }
        let mut inner = Cursor::new(statement);
        while inner.peek().is_some() {
            let word = inner.word();
            if word.is_empty() {
                inner.skip_token();
                continue;
            }
            let is_among =
                |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
            let symbol = if is_among(&ASSIGNING) {
                Some(inner.word())
            } else if ["=", ":=", "+=", "-="].iter().any(|sign| inner.eat(sign)) {
                Some(word)
            } else if is_among(&STEERING) || (word.contains('_') && self.macros.contains_key(word))
            {
                None
            } else {
                continue;
            };
            let symbol = symbol.map(str::to_owned);
            self.skipped.push(Skipped { symbol, span: cursor.span_from(start) });
            return;
        }
    }

    /// A directive that we do not know is harmless, unless it is a slip for one that sets a symbol.
    pub(super) fn skip_directive(&mut self, cursor: &mut Cursor, name: &str, start: usize) {
        let is_slip = || text::did_you_mean(name, [".set", ".equ", ".equiv"]).is_some();
        if self.skipped.len() < MOST_KEPT && name.len() <= 7 && (name == ".eqv" || is_slip()) {
            let symbol = Some(cursor.name().to_owned());
            cursor.tail();
            self.skipped.push(Skipped { symbol, span: cursor.span_from(start) });
        }
    }

    /// Call it only if a result rests on symbols.
    pub(super) fn warn_of_skipped_lines(&mut self, source: &str) {
        let mut warnings = Vec::new();
        for Skipped { symbol, span } in &self.skipped {
            let effect = match symbol {
                Some(symbol) if !self.symbols.was_read(symbol) => continue,
                Some(symbol) => format!("seems to set {}", text::quote(symbol)),
                None => "seems to steer the assembler".to_owned(),
            };
            let message = format!("this line is not assembly and was skipped, but it {effect}");
            let warning = Diagnostic::warning(SKIPPED_LINE, message);
            warnings.push(warning.help("mend it, or remove it").spanning(span.clone()));
        }
        if let Some(line) = preprocessor_line(source) {
            let message = "the assembler takes the C preprocessor's lines for comments";
            let warning = Diagnostic::warning(SKIPPED_LINE, message)
                .help("run `clang -E` first, if they change a symbol");
            warnings.push(warning.spanning(text::span_in(source, line)));
        }
        self.lacks.lines = !warnings.is_empty();
        self.diagnostics.extend(warnings.into_iter().take(MOST_WARNINGS));
    }
}

fn preprocessor_line(source: &str) -> Option<&str> {
    source.match_indices('#').find_map(|(at, _)| {
        let rest = &source[at..];
        if !PREPROCESSOR.iter().any(|start| rest.starts_with(start)) {
            return None;
        }
        let before = source[..at].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        starts_line.then(|| rest.lines().next()).flatten()
    })
}
