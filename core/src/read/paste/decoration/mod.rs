//! Removing what chat, terminals, patches and logs add to a text. No line is added or taken away.

mod inline;
mod margin;

use std::borrow::Cow;
use std::ops::Range;

use crate::diagnostic::{self, Diagnostic};

/// A text without its decoration.
pub struct Clean<'a> {
    pub text: Cow<'a, str>,
    original: &'a str,
    /// For each pass over the text, from the first.
    shifts: Vec<Vec<Shift>>,
    /// Lines that a patch removes, which were left out.
    removed_lines: usize,
}

/// From this offset of a pass's result, offsets in its input are larger by `by`.
struct Shift {
    from: u32,
    by: u32,
}

/// Builds a text from another by cutting or replacing parts, from front to back.
struct Editor<'a> {
    source: &'a str,
    done: usize,
    out: String,
    shifts: Vec<Shift>,
}

impl<'a> Editor<'a> {
    fn new(source: &'a str) -> Editor<'a> {
        Editor { source, done: 0, out: String::new(), shifts: Vec::new() }
    }

    /// `with` is no longer than the part.
    fn replace(&mut self, part: Range<usize>, with: &str) {
        self.out += &self.source[self.done..part.start];
        self.out += with;
        self.done = part.end;
        let shift = Shift { from: self.out.len() as u32, by: (self.done - self.out.len()) as u32 };
        self.shifts.pop_if(|last| last.from == shift.from);
        self.shifts.push(shift);
    }

    /// `None` when nothing was changed.
    fn finish(mut self) -> Option<(String, Vec<Shift>)> {
        if self.shifts.is_empty() {
            return None;
        }
        self.out += &self.source[self.done..];
        Some((self.out, self.shifts))
    }
}

pub fn remove(original: &str) -> Clean<'_> {
    let mut clean = Clean { text: original.into(), original, shifts: Vec::new(), removed_lines: 0 };
    let mut editor = Editor::new(original);
    inline::remove(&mut editor);
    clean.adopt(editor.finish());

    let mut editor = Editor::new(&clean.text);
    clean.removed_lines = margin::remove(&mut editor);
    clean.adopt(editor.finish());
    clean
}

impl Clean<'_> {
    fn adopt(&mut self, edited: Option<(String, Vec<Shift>)>) {
        if let Some((text, shifts)) = edited {
            self.text = text.into();
            self.shifts.push(shifts);
        }
    }

    pub fn is_changed(&self) -> bool {
        !self.shifts.is_empty()
    }

    /// Points diagnostics about the clean text at the original, and adds what there is to say.
    pub fn restore(&self, diagnostics: &mut Vec<Diagnostic>) {
        diagnostic::number_lines(diagnostics, &self.text);
        for found in diagnostics.iter_mut() {
            found.span = found.span.take().map(|span| self.original_span(span));
        }
        if self.removed_lines > 0 {
            let lines = crate::text::count(self.removed_lines as u32, "line");
            let message =
                format!("this is a patch, and was read without the {lines} that it removes");
            diagnostics.push(Diagnostic::note("not-used", message));
        }
    }

    fn original_span(&self, mut span: Range<u32>) -> Range<u32> {
        for shifts in self.shifts.iter().rev() {
            let by = |count: usize| count.checked_sub(1).map_or(0, |last| shifts[last].by);
            // A span takes in nothing that was cut just before it or just after it.
            let start = span.start + by(shifts.partition_point(|shift| shift.from <= span.start));
            let end = span.end + by(shifts.partition_point(|shift| shift.from < span.end));
            span = start..end.max(start);
        }
        let mut end = span.end as usize;
        while end < self.original.len() && !self.original.is_char_boundary(end) {
            end += 1;
        }
        span.start..end as u32
    }
}
