//! The waves of a dump, as they are gathered line by line.

use std::collections::BTreeMap;

use crate::register::Register;
use crate::register::wave::dump::{INST_DW0, INST_DW1, INST_DW2, PC_HI, PC_LO};

pub const INSTRUCTION_WORDS: [&Register; 3] = [&INST_DW0, &INST_DW1, &INST_DW2];

#[derive(Clone, Default)]
pub struct Wave<'a> {
    pub values: Vec<(&'static Register, u32)>,
    /// Its kernel's name and entry, where the dump gives them.
    pub name: Option<&'a str>,
    pub entry: Option<u64>,
}

impl Wave<'_> {
    pub fn get(&self, register: &Register) -> Option<u32> {
        self.values.iter().find(|(known, _)| *known == register).map(|&(_, value)| value)
    }

    pub fn set(&mut self, register: &'static Register, value: u32) {
        match self.values.iter_mut().find(|(known, _)| *known == register) {
            Some(known) => known.1 = value,
            None => self.values.push((register, value)),
        }
    }

    pub fn set_wide(&mut self, [low, high]: [&'static Register; 2], value: u64) {
        self.set(low, value as u32);
        self.set(high, (value >> 32) as u32);
    }

    pub fn set_code(&mut self, words: impl IntoIterator<Item = u32>) {
        for (register, word) in INSTRUCTION_WORDS.into_iter().zip(words) {
            self.set(register, word);
        }
    }

    pub fn pc(&self) -> Option<u64> {
        Some(u64::from(self.get(&PC_LO)?) | u64::from(self.get(&PC_HI).unwrap_or(0)) << 32)
    }
}

/// What a listing in the dump says of one address.
#[derive(Clone, Default)]
pub struct Listed<'a> {
    pub words: Vec<u32>,
    pub text: Option<&'a str>,
    pub function: Option<&'a str>,
    pub offset: Option<u32>,
}

#[derive(Default)]
pub struct Dump<'a> {
    pub waves: Vec<Wave<'a>>,
    /// The instructions that listings mark as some wave's.
    pub marked: BTreeMap<u64, Listed<'a>>,
    /// The names of a wave's other registers, which have no fields to explain.
    pub others: Vec<String>,
    /// Something in it is printed only for a GPU's wave.
    pub is_sure: bool,
}

impl<'a> Dump<'a> {
    pub fn start(&mut self) -> &mut Wave<'a> {
        if self.waves.last().is_none_or(|last| !last.values.is_empty() || last.name.is_some()) {
            self.waves.push(Wave::default());
        }
        self.current()
    }

    pub fn current(&mut self) -> &mut Wave<'a> {
        if self.waves.is_empty() {
            self.waves.push(Wave::default());
        }
        let last = self.waves.len() - 1;
        &mut self.waves[last]
    }

    /// A register that comes again starts the next wave, unless it may repeat and is the same.
    pub fn add(&mut self, register: &'static Register, value: u32, may_repeat: bool) {
        let wave = match self.current().get(register) {
            Some(known) if !may_repeat || known != value => self.start(),
            _ => self.current(),
        };
        wave.set(register, value);
    }
}
