//! Instructions that move data in and out: fetches, exports and stores. Each is a form with holes,
//! and parsing, printing, encoding and decoding all walk the same holes.

mod form;
mod table;

use std::fmt::{self, Write};

pub use form::{Form, Kind, Piece, Syntax};
pub use table::FORMS;

use super::format::control::{WAIT, buffer_word1, export_word0, rat_word0, swizzle_word1, word1};
use super::format::fetch::{
    self, tex_word0, tex_word1, tex_word2, vtx_word0, vtx_word1, vtx_word2,
};
use super::format::{Place, pack};
use super::registers::{self, Channel};
use crate::register::Register;
use crate::target::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transfer {
    pub form: &'static Form,
    words: [u32; 4],
}

impl Kind {
    pub fn is_fetch(self) -> bool {
        matches!(self, Kind::Texture | Kind::Vertex)
    }

    pub fn layouts(self) -> &'static [&'static Register] {
        static TEXTURE: [&Register; 4] =
            [&tex_word0::WORD, &tex_word1::WORD, &tex_word2::WORD, &fetch::padding::WORD];
        static VERTEX: [&Register; 4] =
            [&vtx_word0::WORD, &vtx_word1::WORD, &vtx_word2::WORD, &fetch::padding::WORD];
        static EXPORT: [&Register; 2] = [&export_word0::WORD, &swizzle_word1::WORD];
        static STREAM: [&Register; 2] = [&export_word0::WORD, &buffer_word1::WORD];
        static RAT: [&Register; 2] = [&rat_word0::WORD, &buffer_word1::WORD];
        [&TEXTURE[..], &VERTEX, &EXPORT, &STREAM, &RAT][self as usize]
    }
}

impl Form {
    /// The fields that make an instruction this one and no other.
    fn identity(&self) -> impl Iterator<Item = (&'static Place, u32)> + use<> {
        let [first, second] = self.codes;
        let places = match self.kind {
            Kind::Texture => [&tex_word0::TEX_INST, &tex_word0::INST_MOD],
            Kind::Vertex => [&vtx_word0::VTX_INST, &vtx_word1::DATA_FORMAT],
            Kind::Export | Kind::Stream => [&word1::CF_INST_EARLY, &word1::CF_INST_LATE],
            Kind::Rat => [&word1::CF_INST_LATE, &rat_word0::RAT_INST],
        };
        places.into_iter().zip([first, second])
    }

    /// The instruction with the given operands.
    pub fn fill(&'static self, gpu: &Gpu, operands: &[(&'static Place, u32)]) -> Transfer {
        const NO_INDEX_OFFSET: u32 = 2;
        let common: &[(&Place, u32)] = match self.kind {
            Kind::Texture => &[],
            Kind::Vertex => {
                &[(&vtx_word0::FETCH_TYPE, NO_INDEX_OFFSET), (&vtx_word2::MEGA_FETCH, 1)]
            }
            Kind::Export => &[(&WAIT, 1), (&export_word0::ELEM_SIZE, 3)],
            Kind::Stream => &[(&WAIT, 1), (&buffer_word1::ARRAY_SIZE, 0xfff)],
            Kind::Rat => &[(&WAIT, 1), (&export_word0::TYPE, 1), (&buffer_word1::COMP_MASK, 0xf)],
        };
        let rest = common.iter().chain(self.fixed).chain(operands).copied();
        Transfer { form: self, words: pack(gpu, self.identity().chain(rest)) }
    }
}

impl Piece {
    fn places(&self) -> &[&'static Place] {
        match self {
            Piece::Text(_) => &[],
            Piece::Gpr(place)
            | Piece::WholeGpr(place)
            | Piece::Number(place)
            | Piece::Mask(place)
            | Piece::Choice(place, _) => std::slice::from_ref(place),
            Piece::Letters(places, _) => places,
            Piece::Offsets(places) => places,
        }
    }
}

impl Transfer {
    /// Reads a fetch from four words, or an export or store from two. Bits that the text cannot
    /// say are dropped.
    pub fn decode(gpu: &Gpu, words: &[u32]) -> Option<Transfer> {
        let form = FORMS.iter().find(|form| {
            let matches = |(place, code): (&Place, u32)| {
                !gpu.has(place.field.on) || place.get(gpu, words) == code
            };
            gpu.has(form.on)
                && form.kind.layouts().len() == words.len()
                && form.identity().all(matches)
        })?;
        let places = form.syntax.pieces.iter().flat_map(Piece::places);
        let operands: Vec<_> = places.map(|&place| (place, place.get(gpu, words))).collect();
        let transfer = form.fill(gpu, &operands);
        // Printing fails on a value that has no spelling, such as channel select 6.
        transfer.print(&mut String::new(), form.syntax.pieces).ok().map(|()| transfer)
    }

    pub fn words(&self) -> &[u32] {
        &self.words[..self.form.kind.layouts().len()]
    }

    /// An operand. Every GPU that has the form has its operands' fields.
    pub fn get(&self, place: &Place) -> u32 {
        place.field.get(self.words[place.word])
    }

    /// The registers that it names. A fetch or export takes a whole one, whatever its channels.
    pub fn registers(&self) -> impl Iterator<Item = registers::Register> {
        self.form.syntax.pieces.iter().filter_map(|piece| match piece {
            Piece::Gpr(place) | Piece::WholeGpr(place) => {
                Some(registers::Register::Quad(self.get(place) as u8))
            }
            _ => None,
        })
    }

    /// The line in llc's listing.
    pub fn list(&self, out: &mut dyn Write) -> fmt::Result {
        let whole = (self.form.name, self.form.syntax.pieces);
        let (name, pieces) = self.form.syntax.listed.unwrap_or(whole);
        write!(out, "{name} ")?;
        self.print(out, pieces)
    }

    fn print(&self, out: &mut dyn Write, pieces: &[Piece]) -> fmt::Result {
        pieces.iter().try_for_each(|piece| match *piece {
            Piece::Text(text) => out.write_str(text),
            Piece::Gpr(place) | Piece::WholeGpr(place) => write!(out, "T{}", self.get(place)),
            Piece::Number(place) => write!(out, "{}", self.get(place)),
            Piece::Letters(places, alphabet) => places.iter().try_for_each(|place| {
                let letter = alphabet.chars().nth(self.get(place) as usize).filter(|&c| c != '?');
                out.write_char(letter.ok_or(fmt::Error)?)
            }),
            Piece::Mask(place) if self.get(place) == 0 => Err(fmt::Error),
            Piece::Mask(place) => (Channel::ALL.into_iter())
                .filter(|&channel| self.get(place) >> channel as u32 & 1 == 1)
                .try_for_each(|channel| out.write_char(channel.letter())),
            Piece::Choice(place, choices) => {
                let choice = choices.iter().find(|(value, _)| *value == self.get(place));
                out.write_str(choice.ok_or(fmt::Error)?.1)
            }
            Piece::Offsets(places) => match places.map(|place| self.signed(place)) {
                [0, 0, 0] => Ok(()),
                [x, y, z] => write!(out, " OFFSET:{x},{y},{z}"),
            },
        })
    }

    fn signed(&self, place: &Place) -> i32 {
        let unused = 32 - place.field.width();
        (self.get(place) << unused) as i32 >> unused
    }
}

impl fmt::Display for Transfer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} ", self.form.name)?;
        self.print(out, self.form.syntax.pieces)
    }
}
