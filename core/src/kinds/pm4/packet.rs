//! Cutting a stream into packets, and finding the registers that each writes.

use super::opcodes::{self, Body, Opcode};
use super::words::{COUNT, OPCODE, TYPE};
use crate::document::Pair;
use crate::target::{Gpu, cap};

/// A NOP of one word, whose count must not be believed.
const SHORT_NOP: u32 = 0xffff_1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packet<'a> {
    /// Where its header is, in words from the start.
    pub at: usize,
    pub header: u32,
    /// As much of it as the stream holds.
    pub body: &'a [u32],
}

fn body_words(header: u32) -> usize {
    if TYPE.get(header) == 3 && header != SHORT_NOP { COUNT.get(header) as usize + 1 } else { 0 }
}

/// Every word is in one packet. Words that are no header run together up to the next that is.
pub fn packets(words: &[u32]) -> impl Iterator<Item = Packet<'_>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let at = next;
        let (&header, rest) = words.get(at..)?.split_first()?;
        let length = match TYPE.get(header) {
            0 | 1 => rest.iter().take_while(|&&word| TYPE.get(word) < 2).count(),
            _ => body_words(header).min(rest.len()),
        };
        next = at + 1 + length;
        Some(Packet { at, header, body: &rest[..length] })
    })
}

impl Packet<'_> {
    pub fn has_header(&self) -> bool {
        TYPE.get(self.header) >= 2
    }

    pub fn is_padding(&self) -> bool {
        TYPE.get(self.header) == 2 || self.opcode().is_some_and(|opcode| opcode.name == "NOP")
    }

    pub fn opcode(&self) -> Option<&'static Opcode> {
        let is_command = TYPE.get(self.header) == 3;
        opcodes::find(OPCODE.get(self.header) as u8).filter(|_| is_command)
    }

    /// The opcode, if its name holds on `gpu`: R600 to Cayman number many of theirs otherwise.
    pub fn opcode_on(&self, gpu: &Gpu) -> Option<&'static Opcode> {
        self.opcode().filter(|opcode| gpu.has(cap::AMDGCN) || gpu.has(opcode.on))
    }

    pub fn name(&self, gpu: &Gpu) -> String {
        match self.opcode_on(gpu) {
            Some(opcode) => opcode.name.to_owned(),
            None if self.is_padding() => "NOP".to_owned(),
            None if self.has_header() => format!("UNKNOWN_{:#04x}", OPCODE.get(self.header)),
            None => "NOT_A_PACKET".to_owned(),
        }
    }

    pub fn form(&self) -> Body {
        self.opcode().map_or(Body::Data, |opcode| opcode.body)
    }

    /// How many words the stream lacks of what the header promises.
    pub fn missing_words(&self) -> usize {
        body_words(self.header).saturating_sub(self.body.len())
    }

    /// The byte address that a word of the body is written to, if it is a register's value.
    pub fn address_of(&self, index: usize) -> Option<u32> {
        let (space, offset) = match self.form() {
            Body::Run(space) if index > 0 => (space, (self.body[0] & 0xffff) + index as u32 - 1),
            Body::Pairs(space) if index % 2 == 1 => (space, self.body[index - 1] & 0xffff),
            Body::Packed(space) if index % 3 == 2 => (space, self.body[index - 1] & 0xffff),
            Body::Packed(space) if index.is_multiple_of(3) && index > 0 => {
                (space, self.body[index - 2] >> 16)
            }
            _ => return None,
        };
        Some(space + 4 * offset)
    }

    pub fn writes(&self) -> impl Iterator<Item = Pair> {
        let values = self.body.iter().enumerate();
        values.filter_map(|(index, &value)| Some((self.address_of(index)?, value)))
    }
}
