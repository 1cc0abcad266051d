//! Instruction formats. Each word is a register row, so one description encodes, decodes and draws.

use crate::bits::Field;
use crate::target::Gpu;

/// A field, and the word of its instruction that holds it.
#[derive(Debug, PartialEq, Eq)]
pub struct Place {
    pub word: usize,
    pub field: Field,
}

impl Place {
    /// 0 on a GPU that lacks the field.
    pub fn get(&self, gpu: &Gpu, words: &[u32]) -> u32 {
        if gpu.has(self.field.on) { self.field.get(words[self.word]) } else { 0 }
    }

    /// Does nothing on a GPU that lacks the field, so a caller can name every generation's row
    /// and let the GPU choose.
    #[inline]
    pub fn put(&self, gpu: &Gpu, words: &mut [u32], value: u32) {
        if gpu.has(self.field.on) {
            words[self.word] = self.field.set(words[self.word], value);
        }
    }

    pub fn is_set(&self, gpu: &Gpu, words: &[u32]) -> bool {
        self.get(gpu, words) != 0
    }
}

/// An instruction with the given fields set.
#[inline]
pub fn pack<'a, const WORDS: usize>(
    gpu: &Gpu,
    values: impl IntoIterator<Item = (&'a Place, u32)>,
) -> [u32; WORDS] {
    let mut words = [0; WORDS];
    values.into_iter().for_each(|(place, value)| place.put(gpu, &mut words, value));
    words
}

/// A module with a `Place` for each row, and a `WORD` that lists them all for drawing.
macro_rules! word {
    ($module:ident, $index:literal, $name:literal, $title:literal, $shared:expr, { $($place:ident = $field:expr;)* }) => {
        pub mod $module {
            use super::*;

            $(pub static $place: Place = Place { word: $index, field: $field };)*
            pub static WORD: Register = Register {
                name: $name,
                title: $title,
                on: TERASCALE,
                width: 32,
                addresses: &[],
                fields: &[&[$($place.field),*], $shared],
            };
        }
    };
}

pub mod alu;
pub mod control;
pub mod fetch;

/// What a three-bit channel select picks.
const SELECTS: &[&str] = &["X", "Y", "Z", "W", "0.0", "1.0", "", "masked"];
