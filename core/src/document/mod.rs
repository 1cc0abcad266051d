//! What the user is working on: the bits, and what is known about them that bits cannot hold.

mod context;
mod edit;
mod quantity;
mod retarget;

pub use context::{Argument, Context, Origin, Typed, Usage};

use crate::bits::Field;
use crate::kinds::config::{Config, Pair};
use crate::kinds::descriptor::{self, Descriptor};
use crate::register::{self, Register, kernel};
use crate::target::{Gpu, Target, cap};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub target: Target,
    pub body: Body,
    pub typed: Typed,
    pub context: Context,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Body {
    Descriptor(Descriptor),
    Config(Config),
}

/// One register or descriptor word of a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    /// Its place among the document's words; a stream may repeat a register.
    pub index: usize,
    pub register: &'static Register,
    pub address: Option<u32>,
    pub value: u32,
}

impl Document {
    pub fn new(target: Target, body: Body) -> Document {
        Document { target, body, typed: Typed::default(), context: Context::default() }
    }

    pub fn from_descriptor(target: Target, descriptor: Descriptor) -> Document {
        Document::new(target, Body::Descriptor(descriptor))
    }

    pub fn from_pairs(target: Target, pairs: Vec<Pair>) -> Document {
        Document::new(target, Body::Config(Config { pairs, wave_size: None }))
    }

    pub fn gpu(&self) -> &'static Gpu {
        self.target.gpu
    }

    pub fn descriptor(&self) -> Option<&Descriptor> {
        match &self.body {
            Body::Descriptor(descriptor) => Some(descriptor),
            Body::Config(_) => None,
        }
    }

    pub fn word(&self, index: usize) -> Option<Word> {
        let (register, address, value) = match &self.body {
            Body::Descriptor(descriptor) => {
                let (register, _) = descriptor::WORDS.get(index)?;
                (*register, register.address(self.gpu()), descriptor.word(index))
            }
            Body::Config(config) => {
                let &(address, value) = config.pairs.get(index)?;
                let known = register::at_address(self.gpu(), address);
                (known.unwrap_or(&register::UNKNOWN), Some(address), value)
            }
        };
        Some(Word { index, register, address, value })
    }

    pub fn words(&self) -> impl Iterator<Item = Word> {
        (0..).map_while(|index| self.word(index))
    }

    /// When a stream repeats a register, the last write counts.
    pub fn index_of(&self, register: &Register) -> Option<usize> {
        match &self.body {
            Body::Descriptor(_) => {
                descriptor::WORDS.iter().position(|(known, _)| std::ptr::eq(*known, register))
            }
            Body::Config(config) => {
                config.pairs.iter().rposition(|&(address, _)| register.is_at(self.gpu(), address))
            }
        }
    }

    pub fn value(&self, register: &Register) -> Option<u32> {
        let index = self.index_of(register)?;
        Some(match &self.body {
            Body::Descriptor(descriptor) => descriptor.word(index),
            Body::Config(config) => config.pairs[index].1,
        })
    }

    /// A field's bits; 0 when the document lacks the register or the GPU lacks the field.
    pub fn get(&self, register: &Register, field: &str) -> u32 {
        let found = register.field(self.gpu(), field).zip(self.value(register));
        found.map_or(0, |(field, word)| field.get(word))
    }

    pub fn is_set(&self, register: &Register, field: &str) -> bool {
        self.get(register, field) != 0
    }

    pub fn set_word(&mut self, index: usize, value: u32) {
        match &mut self.body {
            Body::Descriptor(descriptor) => descriptor.set_word(index, value),
            Body::Config(config) => config.pairs[index].1 = value,
        }
    }

    /// Replaces a field's bits and nothing else.
    pub fn set_bits(&mut self, index: usize, field: &Field, bits: u32) {
        if let Some(word) = self.word(index) {
            self.set_word(index, field.set(word.value, bits));
        }
    }

    /// The register that holds the counts, whichever stage it belongs to.
    pub fn rsrc1(&self) -> Option<&'static Register> {
        let mut registers = self.words().map(|word| word.register);
        registers.find(|register| register.field(self.gpu(), "VGPRS").is_some())
    }

    pub fn wave_size(&self) -> u32 {
        match &self.body {
            Body::Config(config) => config.wave_size.unwrap_or(self.gpu().default_wave_size()),
            _ if !self.gpu().has(cap::WAVE32) => 64,
            _ if self.is_set(&kernel::CODE_PROPERTIES, "ENABLE_WAVEFRONT_SIZE32") => 32,
            _ => 64,
        }
    }

    /// Tells a stream its wave size. A descriptor holds its own.
    pub fn set_wave_size(&mut self, lanes: Option<u32>) {
        if let Body::Config(config) = &mut self.body {
            config.wave_size = lanes.filter(|_| self.target.gpu.has(cap::WAVE32));
        }
    }

    /// The pairs of a stream, or those of a descriptor's words that are registers.
    pub fn pairs(&self) -> Vec<Pair> {
        self.words().filter_map(|word| Some((word.address?, word.value))).collect()
    }
}
