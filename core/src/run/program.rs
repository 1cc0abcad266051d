//! The code of a run. An instruction is decoded when a wave first comes to it.

use super::binder::Model;
use super::finding::{Account, Fault, Tally};
use super::step::Step;
use crate::isa::InstructionSet;
use crate::kernel::code::{Code, Patch};

#[derive(Clone, Debug)]
pub struct Site {
    pub offset: i64,
    pub step: Step,
    pub tally: Tally,
}

#[derive(Clone, Debug)]
pub struct Program {
    set: &'static InstructionSet,
    model: Model,
    entry: u64,
    /// The whole section around the entry, so that calls reach the functions beside the kernel.
    bytes: Vec<u8>,
    /// The offset of its first byte.
    start: i64,
    unlinked: Vec<Patch>,
    /// For each word, one more than its place among the sites, or 0.
    places: Vec<u32>,
    pub sites: Vec<Site>,
}

impl Program {
    pub fn new(code: &Code, set: &'static InstructionSet, model: Model) -> Program {
        let entry = code.range.start;
        let sections = code.image.sections.iter();
        let mut around =
            sections.filter(|section| entry.wrapping_sub(section.address) < section.size);
        let (bytes, start) = around.next().map_or((Vec::new(), 0), |section| {
            (code.image.patched(section), section.address.wrapping_sub(entry) as i64)
        });
        let unlinked =
            code.image.patches.iter().filter(|patch| patch.value.is_none()).copied().collect();
        let places = vec![0; bytes.len() / 4];
        Program { set, model, entry, bytes, start, unlinked, places, sites: Vec::new() }
    }

    /// The place among the sites of an instruction that a wave has come to.
    #[inline]
    pub fn known(&self, offset: i64) -> Option<usize> {
        (*self.places.get(self.word_at(offset)?)? as usize).checked_sub(1)
    }

    pub fn sites_in_order(&self) -> impl Iterator<Item = &Site> {
        self.places.iter().filter_map(|&place| self.sites.get((place as usize).checked_sub(1)?))
    }

    #[inline]
    fn word_at(&self, offset: i64) -> Option<usize> {
        let byte = usize::try_from(offset.wrapping_sub(self.start)).ok()?;
        (byte % 4 == 0 && byte / 4 < self.places.len()).then_some(byte / 4)
    }

    #[cold]
    pub fn decode(&mut self, offset: i64) -> Result<usize, (Fault, Account)> {
        let address = self.entry.wrapping_add_signed(offset);
        let Some(word) = self.word_at(offset) else {
            let account = if offset == self.start + self.bytes.len() as i64 {
                Account::new("the wave ran past the end of the code").help("end it with `s_endpgm`")
            } else {
                Account::new(format!("the wave jumped to {address:#x}, where there is no code"))
            };
            return Err((Fault::OutsideCode, account));
        };
        let bytes = &self.bytes[4 * word..];
        let instruction = self.set.decode(bytes).map_err(|_| {
            let word = u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
            let gpu = self.model.target.gpu.name;
            (
                Fault::NotModelled,
                Account::new(format!("the word {word:#010x} starts no instruction of {gpu}")),
            )
        })?;
        if instruction.name() == "s_code_end" {
            let account = Account::new("the wave ran into the padding after the code");
            return Err((Fault::OutsideCode, account.help("end it with `s_endpgm`")));
        }
        if self
            .unlinked
            .iter()
            .any(|patch| patch.address.wrapping_sub(address) < instruction.size() as u64)
        {
            let account =
                Account::new(format!("`{instruction}` needs a symbol that is in another file"));
            return Err((Fault::NotModelled, account.help("link the kernel first")));
        }
        let step = Step::new(instruction, &self.model, offset, self.entry);
        self.sites.push(Site { offset, step, tally: Tally::default() });
        self.places[word] = self.sites.len() as u32;
        Ok(self.sites.len() - 1)
    }
}
