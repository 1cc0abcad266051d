//! Cutting parts out of a text, and remembering where.

use std::ops::Range;

/// From this offset of a pass's result, offsets in its input are larger by `by`.
pub struct Shift {
    pub from: u32,
    pub by: u32,
}

/// Builds a text from another by cutting or replacing parts, from front to back.
pub struct Editor<'a> {
    pub source: &'a str,
    pub done: usize,
    pub out: String,
    pub shifts: Vec<Shift>,
}

impl<'a> Editor<'a> {
    pub fn new(source: &'a str) -> Editor<'a> {
        Editor { source, done: 0, out: String::new(), shifts: Vec::new() }
    }

    /// `with` is no longer than the part.
    pub fn replace(&mut self, part: Range<usize>, with: &str) {
        self.out += &self.source[self.done..part.start];
        self.out += with;
        self.done = part.end;
        let shift = Shift { from: self.out.len() as u32, by: (self.done - self.out.len()) as u32 };
        self.shifts.pop_if(|last| last.from == shift.from);
        self.shifts.push(shift);
    }

    /// `None` when nothing was changed.
    pub fn finish(mut self) -> Option<(String, Vec<Shift>)> {
        if self.shifts.is_empty() {
            return None;
        }
        self.out += &self.source[self.done..];
        Some((self.out, self.shifts))
    }
}
