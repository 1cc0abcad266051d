//! Reading a number, and choosing between an inline constant and a literal.

use super::draft::Literal;
use crate::diagnostic::Diagnostic;
use crate::isa::codes::{Codes, LITERAL_64, Meaning, Takes};
use crate::isa::inline::{self, Float};
use crate::isa::operand::Element;
use crate::isa::slot::{Slot, Style};
use crate::text::expression::{self, Values, division_by_zero};
use crate::text::{Cursor, Operator};

#[derive(Clone, Copy, Debug)]
pub enum Number {
    Integer(i64),
    Float(f64),
    /// It has a symbol with no value yet.
    Late,
}

/// `lit(…)` and `lit64(…)` ask for a literal where an inline constant would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forced {
    No,
    Word,
    Pair,
}

pub enum Constant {
    Inline(u32),
    Literal(Literal),
}

struct Known<'a>(&'a dyn Fn(&str) -> Option<i64>);

impl Values for Known<'_> {
    type Value = Option<i64>;

    fn symbol(&mut self, name: &str) -> Result<Option<i64>, Diagnostic> {
        Ok(self.0(name))
    }

    fn apply(
        &mut self,
        operator: Operator,
        operands: [Option<i64>; 2],
    ) -> Result<Option<i64>, Diagnostic> {
        let [Some(a), Some(b)] = operands else { return Ok(None) };
        operator(a, b).map(Some).ok_or_else(division_by_zero)
    }

    fn call(&mut self, _: &str, _: &[Option<i64>]) -> Result<Option<i64>, Diagnostic> {
        Ok(None)
    }
}

/// `None` for one that has a symbol with no value yet.
pub fn expression(cursor: &mut Cursor) -> Result<Option<i64>, Diagnostic> {
    let symbols = cursor.symbols;
    expression::parse(cursor, &mut Known(symbols))
}

/// Between bars there is just one term, since `|` is an operator too.
pub fn read(cursor: &mut Cursor, is_between_bars: bool) -> Result<Number, Diagnostic> {
    let start = cursor.position();
    let sign = if cursor.eat("-") { -1.0 } else { 1.0 };
    let digits = float_at(cursor.upcoming());
    if let Ok(float) = digits.parse::<f64>() {
        cursor.take(digits.len());
        return Ok(Number::Float(sign * float));
    }
    cursor.at = start;
    let symbols = cursor.symbols;
    let value = match is_between_bars {
        true => expression::parse_term(cursor, &mut Known(symbols))?,
        false => expression(cursor)?,
    };
    Ok(value.map_or(Number::Late, Number::Integer))
}

/// The float that the text starts with, or nothing.
fn float_at(text: &str) -> &str {
    let bytes = text.as_bytes();
    let past_digits =
        |from: usize| from + bytes[from..].iter().take_while(|it| it.is_ascii_digit()).count();
    let whole = past_digits(0);
    let mut end = if bytes.get(whole) == Some(&b'.') { past_digits(whole + 1) } else { whole };
    if end > 0 && matches!(bytes.get(end), Some(b'e' | b'E')) {
        end = past_digits(end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-'))));
    }
    if end > whole { &text[..end] } else { "" }
}

fn width(element: Element) -> u32 {
    match element {
        Element::I16 | Element::F16 | Element::Bf16 => 16,
        Element::I64 | Element::F64 => 64,
        _ => 32,
    }
}

fn fits(value: i64, width: u32) -> bool {
    width == 64 || (-(1 << (width - 1))..1 << width).contains(&value)
}

impl Number {
    /// With `abs` and `neg` worked in, for an encoding that has no bits for them.
    pub fn modified(self, element: Element, abs: bool, neg: bool) -> Number {
        let apply =
            |bits: u64, sign: u64| (bits & !(sign * u64::from(abs))) ^ (sign * u64::from(neg));
        match self {
            Number::Integer(value) if fits(value, width(element)) => {
                let sign = 1 << (width(element) - 1);
                Number::Integer((apply(value as u64, sign) & (sign | (sign - 1))) as i64)
            }
            Number::Float(value) => Number::Float(f64::from_bits(apply(value.to_bits(), 1 << 63))),
            _ => self,
        }
    }
}

fn too_wide(message: String) -> Diagnostic {
    Diagnostic::error("out-of-range", message)
}

pub fn of_integer(
    value: i64,
    slot: &Slot,
    forced: Forced,
    codes: &Codes,
) -> Result<Constant, Diagnostic> {
    let width = width(slot.element);
    if !fits(value, width) {
        return Err(too_wide(format!("{value:#x} does not fit in this operand's {width} bits")));
    }
    // A 16-bit integer is read from 32 bits, so 0xffff is not -1.
    let unused = if slot.element == Element::I16 { 32 } else { 64 - width };
    let extended = value << unused >> unused;
    if let Some(code) = inline_code(extended, slot, forced, codes) {
        return Ok(Constant::Inline(code));
    }
    let has_pairs = slot.takes.has(Takes::LITERAL_64);
    let literal = match slot.element {
        Element::F16 | Element::Bf16 => Literal::Word(value as u32 & 0xffff),
        _ if width <= 32 => Literal::Word(value as u32),
        _ if forced == Forced::Pair => Literal::Pair(value as u64),
        // One word is a double's high half.
        Element::F64 if fits(value, 32) => {
            return Ok(of_double((value as u64) << 32, slot, forced, codes));
        }
        Element::F64
            if has_pairs
                || (value as u32 == 0 && codes.get(LITERAL_64).0 == Meaning::Literal64) =>
        {
            return Ok(of_double(value as u64, slot, forced, codes));
        }
        _ if has_pairs && forced == Forced::No && !(0..1 << 31).contains(&value) => {
            Literal::Pair(value as u64)
        }
        _ if fits(value, 32) => Literal::Word(value as u32),
        _ => {
            let error = too_wide(format!("{value:#x} does not fit in a literal's 32 bits"));
            return Err(error.help("build it in two registers, a half at a time"));
        }
    };
    Ok(Constant::Literal(literal))
}

pub fn of_float(
    value: f64,
    slot: &Slot,
    forced: Forced,
    codes: &Codes,
) -> Result<Constant, Diagnostic> {
    let format = Float::of(slot.element);
    // 1/(2π) is cut to bf16, where rounding would give the next value.
    let narrowed = if format == Float::Brain && value == 0.15915494 {
        Some(0x3e22)
    } else {
        format.narrow(value)
    };
    let bits = narrowed.ok_or_else(|| {
        too_wide(format!("{value:e} is outside the range of this operand's floats"))
    })?;
    let extended = if format == Float::Double { bits as i64 } else { (bits as i32).into() };
    if let Some(code) = inline_code(extended, slot, forced, codes) {
        return Ok(Constant::Inline(code));
    }
    match slot.element {
        Element::F64 => Ok(of_double(bits, slot, forced, codes)),
        Element::I64 => {
            Err(too_wide("a 64-bit integer operand takes no float but an inline one".into()))
        }
        Element::I32 if slot.style == Style::Constant => {
            Err(too_wide("this operand takes no float".into()))
        }
        Element::I16 if Float::Half.narrow(value).is_none() => {
            Err(too_wide(format!("{value:e} is outside the range of 16-bit floats")))
        }
        _ => Ok(Constant::Literal(Literal::Word(bits as u32))),
    }
}

/// Without 64-bit literals its low half is dropped, as LLVM drops it.
fn of_double(bits: u64, slot: &Slot, forced: Forced, codes: &Codes) -> Constant {
    let is_pair = slot.takes.has(Takes::LITERAL_64)
        && (forced == Forced::Pair
            || (forced == Forced::No && bits as u32 != 0)
            || !slot.takes.has(Takes::LITERAL));
    if is_pair {
        return Constant::Literal(Literal::Pair(bits));
    }
    match inline_code((bits >> 32 << 32) as i64, slot, forced, codes) {
        Some(code) => Constant::Inline(code),
        None => Constant::Literal(Literal::Word((bits >> 32) as u32)),
    }
}

fn inline_code(value: i64, slot: &Slot, forced: Forced, codes: &Codes) -> Option<u32> {
    let code =
        inline::code(value, slot.element).filter(|&code| codes.get(code).0 == Meaning::Inline);
    code.filter(|_| forced == Forced::No && slot.takes.has(Takes::INLINE))
}
