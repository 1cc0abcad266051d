//! The operands of a fetch, export or store, read by walking its form.

use super::pieces::{Parsed, available, eat, expect, finish, is_word, number};
use crate::r600::format::Place;
use crate::r600::opcode::OPCODES;
use crate::r600::program::Keyword;
use crate::r600::registers::{Channel, Register};
use crate::r600::transfer::{FORMS, Piece, Transfer};
use crate::target::{Gpu, cap};
use crate::text::{self, Cursor};

type Operands = Vec<(&'static Place, u32)>;

/// `word` has been taken, and began at `start`.
pub fn parse(gpu: &Gpu, cursor: &mut Cursor, word: &str, start: usize) -> Parsed<Transfer> {
    let has_two_words =
        ["MEM_RAT", "MEM_RAT_CACHELESS"].iter().any(|rat| rat.eq_ignore_ascii_case(word));
    let joined = has_two_words.then(|| [word, " ", cursor.take_while(is_word)].concat());
    let name = joined.as_deref().unwrap_or(word);
    let named = || FORMS.iter().filter(|form| form.name.eq_ignore_ascii_case(name));
    let Some(form) = named().find(|form| gpu.has(form.on)) else {
        if let Some(form) = named().next() {
            let on = named().fold(cap::NONE, |on, form| on.or(form.on));
            available(gpu, form.name, on, cursor, start)?;
        }
        let message = format!("unknown instruction {}", text::quote(name.trim_end()));
        return Err(cursor.error_since(start, "unknown-opcode", message).help(suggestion(name)));
    };
    let mut operands = Operands::new();
    (form.syntax.pieces.iter().try_for_each(|piece| read(cursor, piece, &mut operands)))
        .and_then(|()| finish(cursor))
        .map_err(|error| {
            error.help(format!("write it like `{} {}`", form.name, form.syntax.example))
        })?;
    Ok(form.fill(gpu, &operands))
}

fn read(cursor: &mut Cursor, piece: &Piece, operands: &mut Operands) -> Parsed<()> {
    let before = cursor.clone();
    match *piece {
        Piece::Text(text) => expect(cursor, text)?,
        Piece::Gpr(place) | Piece::WholeGpr(place) => {
            let Some(register @ Register::Quad(_)) = Register::parse(cursor.take_while(is_word))
            else {
                return Err(before.unexpected("a register from T0 to T127"));
            };
            if matches!(piece, Piece::WholeGpr(_)) {
                eat(cursor, ".XYZW");
            }
            operands.push((place, register.select().into()));
        }
        Piece::Number(place) => {
            operands.push((
                place,
                number(cursor, place.field.name, 0, place.field.max().into())? as u32,
            ));
        }
        Piece::Letters(places, alphabet) => {
            let position =
                |letter: char| alphabet.find(letter.to_ascii_uppercase()).map(|at| at as u32);
            let values: Option<Vec<u32>> =
                cursor.take_while(is_word).chars().map(position).collect();
            let values = values.filter(|values| values.len() == places.len()).ok_or_else(|| {
                before.unexpected(&format!("four letters out of `{}`", alphabet.replace('?', "")))
            })?;
            operands.extend(places.into_iter().zip(values));
        }
        Piece::Mask(place) => {
            let typed = cursor.take_while(is_word).to_ascii_uppercase();
            let channels =
                Channel::ALL.into_iter().filter(|channel| typed.contains(channel.letter()));
            if typed.is_empty() || !channels.clone().map(Channel::letter).eq(typed.chars()) {
                return Err(before.unexpected("some of X, Y, Z and W, in that order"));
            }
            operands.push((place, channels.map(|channel| 1 << channel as u32).sum()));
        }
        Piece::Choice(place, choices) => {
            let (value, _) =
                choices.iter().find(|(_, text)| eat(cursor, text)).ok_or_else(|| {
                    let names: Vec<_> =
                        choices.iter().map(|(_, text)| text::quote(text.trim())).collect();
                    before.unexpected(&text::list(&names, "or"))
                })?;
            operands.push((place, *value));
        }
        Piece::Offsets(places) if eat(cursor, "OFFSET:") => {
            for (index, place) in places.into_iter().enumerate() {
                if index > 0 {
                    cursor.expect(",")?;
                }
                let most = i64::from(place.field.max() / 2);
                operands.push((place, number(cursor, place.field.name, -most - 1, most)? as u32));
            }
        }
        Piece::Offsets(_) => {}
    }
    Ok(())
}

/// What to try instead of an unknown instruction.
fn suggestion(name: &str) -> String {
    const GENERATED: [&str; 13] = [
        "JUMP",
        "POP",
        "PUSH",
        "TEX",
        "VTX",
        "CF_END",
        "PAD",
        "CALL_FS",
        "END_LOOP",
        "LOOP_BREAK",
        "LOOP_START_DX10",
        "ALU_PUSH_BEFORE",
        "ALU_POP_AFTER",
    ];
    if GENERATED.iter().any(|generated| generated.eq_ignore_ascii_case(name)) {
        return "the finalizer writes that; source has IF, ELSE, ENDIF, LOOP, ENDLOOP, BREAK and CONTINUE".into();
    }
    let known = (OPCODES.iter().map(|opcode| opcode.name))
        .chain(FORMS.iter().map(|form| form.name))
        .chain(Keyword::ALL.map(Keyword::name));
    text::did_you_mean(name, known)
        .unwrap_or("names are as in llc's listing, such as `MULADD_IEEE`".into())
}
