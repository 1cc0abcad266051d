//! A document's bytes as words and fields.

use std::ops::Range;

use super::{Document, Hit, Holds, Layout, Pair, Slot, Word};
use crate::bits::Field;
use crate::register::{self, Handle, Register, wave};

/// Up to four bytes as a number.
pub(super) fn little_endian(bytes: &[u8]) -> u32 {
    match bytes.try_into() {
        Ok(whole) => u32::from_le_bytes(whole),
        Err(_) if bytes.len() == 2 => u32::from(u16::from_le_bytes([bytes[0], bytes[1]])),
        Err(_) => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)),
    }
}

impl Document {
    fn slot(&self, index: usize) -> Option<Slot> {
        match self.kind.layout {
            Layout::Fixed(words) => {
                let &(register, offset) = words.get(index)?;
                Some(Slot { offset, holds: Holds::Word(register) })
            }
            Layout::Walk(_) => self.slots.get(index),
        }
    }

    /// The bytes that a word takes.
    pub fn span_of(&self, index: usize) -> Option<Range<usize>> {
        let slot = self.slot(index)?;
        let size = match slot.holds {
            Holds::Word(register) => usize::from(register.width.div_ceil(8)),
            Holds::Write(_) | Holds::State(_) => 4,
        };
        Some(slot.offset..slot.offset + size)
    }

    /// The index of the word that a byte belongs to.
    pub fn word_at(&self, byte: usize) -> Option<usize> {
        let mut candidates = match self.kind.layout {
            Layout::Fixed(words) => 0..words.len(),
            Layout::Walk(_) => {
                let after = self.slots.count_to(byte);
                after.saturating_sub(1)..after
            }
        };
        candidates.find(|&index| self.span_of(index).is_some_and(|span| span.contains(&byte)))
    }

    /// The offsets of the reserved bytes that are not 0.
    pub fn stray_bytes(&self) -> Vec<usize> {
        if !matches!(self.kind.size, super::Size::Bytes(_)) {
            return Vec::new();
        }
        let mut reserved = self.bytes.clone();
        for span in (0..).map_while(|index| self.span_of(index)) {
            reserved[span].fill(0);
        }
        let is_stray = |at: &usize| reserved[*at] != 0 && !self.kind.free_bytes.contains(at);
        (0..reserved.len()).filter(is_stray).collect()
    }

    pub fn clear_stray_bytes(&mut self) {
        for at in self.stray_bytes() {
            self.bytes[at] = 0;
        }
    }

    /// When a value changes the layout, as a packet's type does, old bits mean nothing in new words.
    pub(super) fn clear_new_words(&mut self, before: &Document) {
        if self.slots == before.slots {
            return;
        }
        for index in 0..self.slots.count() {
            if self.slots.get(index).is_some_and(|slot| before.slots.iter().all(|old| old != slot))
            {
                self.set_word(index, 0);
            }
        }
        self.clear_stray_bytes();
    }

    pub fn word(&self, index: usize) -> Option<Word> {
        let (register, address) = match self.slot(index)?.holds {
            // Where a walk tells writes apart, a register's layout in a packet's body is none.
            Holds::Word(register) if matches!(self.kind.layout, Layout::Walk(_)) => {
                (register, None)
            }
            Holds::Word(register) => (register, register.address(self.gpu())),
            Holds::State(id) => (wave::with_id(self.gpu(), id).unwrap_or(&register::UNKNOWN), None),
            Holds::Write(address) => {
                let known = register::at_address(self.gpu(), address);
                (known.unwrap_or(&register::UNKNOWN), Some(address))
            }
        };
        let value = little_endian(&self.bytes[self.span_of(index)?]);
        Some(Word { index, register, address, value })
    }

    pub fn words(&self) -> impl Iterator<Item = Word> {
        (0..).map_while(|index| self.word(index))
    }

    /// When a stream repeats a register, the last write counts.
    pub fn index_of(&self, register: &Register) -> Option<usize> {
        match self.kind.layout {
            Layout::Fixed(words) => words.iter().position(|&(known, _)| known == register),
            Layout::Walk(_) => {
                let addresses = register.addresses_on(self.gpu());
                let written = addresses.filter_map(|address| self.slots.last_write(address)).max();
                let id = wave::ids(self.gpu()).find(|&(_, known)| known == register);
                let read = id.and_then(|(id, _)| self.slots.last_state(id));
                written.max(read).max(self.slots.last_word(register))
            }
        }
    }

    pub fn value(&self, register: &Register) -> Option<u32> {
        let span = self.span_of(self.index_of(register)?)?;
        Some(little_endian(&self.bytes[span]))
    }

    /// Where a field is. `None` when the document lacks its register, or the GPU the field.
    #[inline]
    pub fn find(&self, handle: Handle) -> Option<(Word, &'static Field)> {
        self.locate(&handle)
    }

    // By reference, since copying a handle took as long as the search. Inlined, so that what a
    // caller does not read is not worked out.
    #[inline]
    fn locate(&self, handle: &Handle) -> Option<(Word, &'static Field)> {
        let word = match self.kind.layout {
            Layout::Fixed(words) => self.fixed_word(words, handle.registers())?,
            Layout::Walk(_) => self.walked_word(handle.registers())?,
        };
        Some((word, handle.field_in(word.register, self.gpu())?))
    }

    /// A short cut to [`Document::word`]: lint and occupancy read a hundred fields of each kernel.
    #[inline]
    fn fixed_word(
        &self,
        words: &[(&'static Register, usize)],
        any_of: &[&Register],
    ) -> Option<Word> {
        let place = |wanted: &&Register| words.iter().position(|row| std::ptr::eq(row.0, *wanted));
        let index = any_of.iter().find_map(place)?;
        let (register, offset) = words[index];
        let value = little_endian(&self.bytes[offset..][..usize::from(register.width.div_ceil(8))]);
        Some(Word { index, register, address: register.address(self.gpu()), value })
    }

    fn walked_word(&self, any_of: &[&Register]) -> Option<Word> {
        let places = any_of.iter().filter_map(|register| self.index_of(register));
        self.word(places.min()?)
    }

    #[inline]
    pub fn bits(&self, handle: Handle) -> Option<u32> {
        self.bits_of(&handle)
    }

    fn bits_of(&self, handle: &Handle) -> Option<u32> {
        let (word, field) = self.locate(handle)?;
        Some(field.get(word.value))
    }

    /// Whether the field is there, and not 0.
    #[inline]
    pub fn is_set(&self, handle: Handle) -> bool {
        self.bits(handle).is_some_and(|bits| bits != 0)
    }

    /// The writes of a stream, or those of a structure's words that are registers.
    pub fn pairs(&self) -> Vec<Pair> {
        self.words().filter_map(|word| Some((word.address?, word.value))).collect()
    }

    pub fn set_word(&mut self, index: usize, value: u32) {
        let Some(span) = self.span_of(index) else { return };
        let size = span.len();
        self.bytes[span].copy_from_slice(&value.to_le_bytes()[..size]);
        // A header decides what follows it, but a written value does not.
        if self.slots.get(index).is_some_and(|slot| matches!(slot.holds, Holds::Word(_))) {
            self.walk();
        }
    }

    /// Replaces a field's bits and nothing else.
    pub fn set_bits(&mut self, index: usize, field: &Field, bits: u32) {
        if let Some(word) = self.word(index) {
            self.set_word(index, field.set(word.value, bits));
        }
    }

    /// The same by handle, where the document has the field.
    pub fn put(&mut self, handle: Handle, bits: u32) {
        if let Some((word, field)) = self.find(handle) {
            self.set_bits(word.index, field, bits);
        }
    }

    pub fn toggle_bit(&mut self, index: usize, bit: u8) {
        if let Some(word) = self.word(index) {
            self.set_word(index, word.value ^ (1 << bit));
        }
    }
}

impl Hit {
    /// About one of its fields.
    pub fn at(document: &Document, handle: Handle, message: impl Into<String>) -> Hit {
        let field = document.find(handle).map(|(word, field)| (word.register, field.name));
        Hit { field, ..Hit::new(message) }
    }
}
