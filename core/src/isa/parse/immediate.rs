//! Reading the numbers and names that stand among an instruction's operands.

use super::constant;
use super::draft::{Draft, Failure, Fills, Late, Parsed, Since, Why};
use super::register;
use crate::diagnostic::Diagnostic;
use crate::isa::slot::{Slot, Style};
use crate::isa::words::{CHANNELS, DELAYS, INDEXED, VERSIONS};
use crate::operands::{depctr, hwreg, operand, waitcnt};
use crate::target::Gpu;
use crate::target::cap::GFX11;
use crate::text::Cursor;

pub fn read(draft: &mut Draft, slot: &'static Slot, cursor: &mut Cursor) -> Parsed {
    let start = cursor.position();
    let is_off = cursor.peek_name() == "off";
    if is_off != (slot.style == Style::Off)
        || (slot.style != Style::Target && register::is_next(cursor))
    {
        if register::read(cursor).since(start)?.is_none() {
            cursor.skip_token();
        }
        return Err(Failure { span: start..cursor.at, why: Why::Mismatch(slot) });
    }
    let value = value(draft, slot, cursor).since(start)?;
    slot.put(&mut draft.words, value);
    Ok(())
}

fn value(draft: &mut Draft, slot: &Slot, cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let target = draft.opcode.machine.target();
    let is_named = !cursor.is_at_value();
    Ok(match slot.style {
        Style::Off => u32::from(!cursor.eat("off")),
        Style::Waitcnt => operand::number(&waitcnt::read(target, cursor)?),
        Style::Depctr => operand::number(&depctr::read(target, cursor)?),
        Style::Hwreg => operand::number(&hwreg::read(target, cursor)?),
        Style::Message if is_named => message(target.gpu, slot, cursor)?,
        Style::Delay if is_named => delay(slot, cursor)?,
        Style::Delay => cursor.signed_immediate()?,
        Style::Indexing if is_named => indexing(cursor)?,
        Style::Indexing => cursor.number("the mode", 0..=15)?,
        Style::Version => version(cursor)?,
        Style::Attribute => attribute(cursor)?,
        Style::Choice | Style::Target => choice(slot, cursor, "one of this operand's names")?,
        Style::Branch => {
            let start = cursor.position();
            if constant::expression(cursor)?.is_none() {
                draft.branch = Some(Late { start, fills: Fills::Branch });
                return Ok(0);
            }
            cursor.at = start;
            number(slot, cursor)?
        }
        _ => number(slot, cursor)?,
    })
}

pub fn number(slot: &Slot, cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let number = cursor.integer()?;
    let is_named = !slot.is_closed() || slot.name_of(number as u32).is_some();
    if (slot.least..=slot.most).contains(&number) && is_named {
        return Ok(number as u32);
    }
    let help = match (
        slot.least,
        slot.names.last().filter(|_| slot.is_closed()).map_or(slot.most, |last| last.0.into()),
    ) {
        (0, 0) => "here it can only be 0".to_owned(),
        (least, most) => format!("use {least} to {most}"),
    };
    let what = if slot.name == "immediate" { "this operand" } else { slot.name };
    Err(cursor.refuse("out-of-range", format!("{what} cannot be {number}")).help(help))
}

pub fn choice(slot: &Slot, cursor: &mut Cursor, what: &str) -> Result<u32, Diagnostic> {
    let name = cursor.expect_name(what)?;
    let known = || {
        slot.names.iter().map(|known| known.1).filter(|name| !name.is_empty()).collect::<Vec<_>>()
    };
    slot.value_of(name).ok_or_else(|| cursor.unknown(what, &known()))
}

fn attribute(cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let word = cursor.expect_name("an attribute, such as attr0.x")?;
    let parts = word.strip_prefix("attr").and_then(|rest| rest.split_once('.'));
    let value = parts.and_then(|(number, channel)| {
        let number = number.parse::<u32>().ok().filter(|&number| number <= 32)?;
        Some(4 * number + CHANNELS.iter().position(|&known| known == channel)? as u32)
    });
    value.ok_or_else(|| cursor.unknown("an attribute", &["attr0.x", "any other up to attr32.w"]))
}

fn indexing(cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    cursor.expect("gpr_idx")?;
    cursor.expect("(")?;
    let mut chosen = 0;
    while !cursor.eat(")") {
        if chosen != 0 {
            cursor.expect(",")?;
        }
        let name = cursor.expect_name("an operand to index")?;
        let bit = INDEXED.iter().position(|&known| known == name);
        let bit = bit.ok_or_else(|| cursor.unknown("an operand to index", &INDEXED))?;
        if chosen >> bit & 1 == 1 {
            return Err(cursor.refuse("syntax", format!("{name} is given twice")));
        }
        chosen |= 1 << bit;
    }
    Ok(chosen)
}

fn version(cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let outer = cursor.symbols;
    let symbols = |name: &str| {
        VERSIONS.iter().find(|known| known.1 == name).map(|known| known.0.into()).or(outer(name))
    };
    let mut inner = cursor.clone();
    inner.symbols = &symbols;
    let value = inner.signed_immediate()?;
    cursor.at = inner.at;
    Ok(value)
}

fn delay(slot: &Slot, cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let mut value = 0;
    loop {
        let part = cursor.expect_name("a part of the delay")?;
        let found = DELAYS.iter().find(|known| known.0 == part);
        let &(_, shift, largest, none) =
            found.ok_or_else(|| cursor.unknown("a part of the delay", &DELAYS.map(|it| it.0)))?;
        let named = slot.names.iter().filter(|known| known.0 & !(largest << (shift % 7)) == 0);
        let (numbers, mut names): (Vec<u32>, Vec<&str>) = named.copied().unzip();
        names.push(none);
        cursor.expect("(")?;
        let name = cursor.expect_name("a delay")?;
        let index = names
            .iter()
            .position(|&known| known == name)
            .ok_or_else(|| cursor.unknown("a delay", &names))?;
        value |= numbers.get(index).map_or(0, |number| number >> (shift % 7) << shift);
        cursor.expect(")")?;
        if !cursor.eat("|") {
            return Ok(value);
        }
    }
}

/// `sendmsg(MESSAGE, OPERATION, STREAM)`. The rows list each legal set of names.
fn message(gpu: &Gpu, slot: &Slot, cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let start = cursor.position();
    cursor.expect("sendmsg")?;
    cursor.expect("(")?;
    let is_named = !cursor.is_at_value();
    let largest = if gpu.has(GFX11.onward()) { 0xff } else { 0xf };
    let parts = [("a message", 0, largest), ("an operation", 4, 7), ("a stream", 8, 3)];
    let (mut value, mut given) = (0, 0);
    for (index, (what, shift, largest)) in parts.into_iter().enumerate() {
        if index > 0 && !cursor.eat(",") {
            break;
        }
        given += 1;
        if cursor.is_at_value() {
            value |= cursor.number(what, 0..=largest)? << shift;
            continue;
        }
        let name = cursor.expect_name(what)?;
        let possible = slot.names.iter().filter(|known| index == 0 || known.0 & 0xf == value & 0xf);
        let mut named: Vec<(u32, &str)> =
            possible.filter_map(|known| Some((known.0, known.1.split(',').nth(index)?))).collect();
        if let Some((number, _)) = named.iter().find(|known| known.1 == name) {
            value |= number & largest << shift;
            continue;
        }
        named.dedup_by_key(|known| known.1);
        return Err(cursor.unknown(
            &format!("{what} on {}", gpu.name),
            &named.iter().map(|it| it.1).collect::<Vec<_>>(),
        ));
    }
    cursor.expect(")")?;
    let wanted = slot.name_of(value).map(|names| names.split(',').count());
    let is_whole = wanted.is_some_and(|wanted| given == wanted || (given, wanted) == (2, 3));
    if is_named && !is_whole {
        return Err(cursor.error_since(
            start,
            "syntax",
            "this message does not go with this operation and stream",
        ));
    }
    Ok(value)
}
