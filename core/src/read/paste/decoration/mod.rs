//! Removing what chat, terminals, patches and logs add to a text. No line is added or taken away.

mod editor;
mod inline;
mod margin;

use std::borrow::Cow;
use std::ops::Range;

use crate::diagnostic::{self, Diagnostic};
use crate::read::Reading;
use editor::{Editor, Shift};

/// A text without its decoration.
pub struct Clean<'a> {
    pub text: Cow<'a, str>,
    original: &'a str,
    /// For each pass over the text, from the first.
    shifts: Vec<Vec<Shift>>,
    /// Lines that a patch removes, which were left out.
    removed_lines: usize,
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

    pub fn restore_reading(&self, reading: &mut Reading) {
        self.restore(&mut reading.remarks);
        let kernels = reading.contents.iter_mut().filter_map(|content| content.kernel_mut());
        for spots in kernels.filter_map(|kernel| kernel.spots.as_mut()) {
            spots.each().for_each(|spot| spot.span = self.original_span(spot.span.clone()));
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
