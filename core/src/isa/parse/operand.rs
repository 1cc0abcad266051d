//! Reading an operand that has a code: registers or a constant, with `neg`, `abs` or `sext`.

use std::ops::Range;

use super::constant::{self, Constant, Forced, Number};
use super::draft::{Draft, Failure, Fills, Late, Literal, Parsed, Since, Why, Written, refusal};
use super::register::{self, Named};
use crate::diagnostic::Diagnostic;
use crate::isa::class::Class;
use crate::isa::codes::{self, ACCUMULATOR, LITERAL, LITERAL_64, Meaning, Takes, VECTOR};
use crate::isa::format::Format;
use crate::isa::operand::{Element, File, Half, Registers};
use crate::isa::place::set_bit;
use crate::isa::sizes;
use crate::isa::slot::{Slot, Style};
use crate::target::cap::{self, GFX125};
use crate::text::{Cursor, quote};

enum Core {
    Named(Named),
    Number(Number),
}

struct Typed {
    core: Core,
    neg: bool,
    abs: bool,
    sext: bool,
    forced: Forced,
    span: Range<usize>,
}

fn eat_call(cursor: &mut Cursor, name: &str) -> bool {
    let start = cursor.at;
    let is_call = cursor.eat(name) && cursor.eat("(");
    if !is_call {
        cursor.at = start;
    }
    is_call
}

/// A minus before a number belongs to the number.
fn eat_minus(cursor: &mut Cursor) -> bool {
    let mut ahead = cursor.clone();
    let negates = ahead.eat("-")
        && (ahead.peek() == Some(b'|') || ahead.peek_name() == "abs" || register::is_next(&ahead));
    negates && cursor.eat("-")
}

fn typed(cursor: &mut Cursor, may_negate: bool) -> Result<Typed, Diagnostic> {
    let start = cursor.position();
    if let Some(named) = register::read(cursor)? {
        let (core, span) = (Core::Named(named), start..cursor.at);
        return Ok(Typed { core, neg: false, abs: false, sext: false, forced: Forced::No, span });
    }
    if may_negate && cursor.rest().starts_with("--") {
        let error = cursor.unexpected("a value");
        return Err(error.help("write `neg(-1)` to negate a negative constant"));
    }
    let sext = eat_call(cursor, "sext");
    let minus = !sext && eat_minus(cursor);
    let neg = !sext && !minus && eat_call(cursor, "neg");
    let abs = !sext && eat_call(cursor, "abs");
    let forced = match (eat_call(cursor, "lit"), eat_call(cursor, "lit64")) {
        (false, false) => Forced::No,
        (true, _) => Forced::Word,
        _ => Forced::Pair,
    };
    let bars = !sext && !abs && cursor.eat("|");
    let named = if forced == Forced::No { register::read(cursor)? } else { None };
    let core = match named {
        Some(named) => Core::Named(named),
        None => Core::Number(constant::read(cursor, bars)?),
    };
    if bars {
        cursor.expect("|")?;
    }
    for _ in [sext, neg, abs, forced != Forced::No].into_iter().filter(|&is_open| is_open) {
        cursor.expect(")")?;
    }
    Ok(Typed { core, neg: minus || neg, abs: abs || bars, sext, forced, span: start..cursor.at })
}

pub fn read(draft: &mut Draft, slot: &'static Slot, cursor: &mut Cursor) -> Parsed {
    let start = cursor.position();
    if cursor.peek() == Some(b'o') && cursor.eat_name("off") {
        let is_channel = draft.opcode.class.has(Class::EXPORT);
        return if is_channel {
            Ok(())
        } else {
            Err(Failure { span: start..cursor.at, why: Why::Mismatch(slot) })
        };
    }
    let mut typed = typed(cursor, draft.opcode.class.has(Class::VALU)).since(start)?;
    let span = typed.span.clone();
    let mismatch = || Failure { span: span.clone(), why: Why::Mismatch(slot) };
    fold_modifiers(draft, slot, &mut typed);
    for (is_given, bit) in [(typed.neg, slot.neg), (typed.abs, slot.abs), (typed.sext, slot.sext)] {
        if is_given {
            set_bit(&mut draft.words, bit.ok_or_else(mismatch)?, true);
        }
    }
    let code = match typed.core {
        Core::Named(named) => named_code(draft, slot, named, &span, cursor)?,
        Core::Number(number) => constant_code(draft, slot, number, &typed)?,
    };
    let code = code.ok_or_else(mismatch)?;
    if let Some(enable) = slot.enable {
        if code == codes::VCC {
            return Ok(());
        }
        set_bit(&mut draft.words, enable, true);
    }
    slot.put(&mut draft.words, code);
    if slot.get(&draft.words) & (VECTOR | 0xff) != code & (VECTOR | 0xff) {
        return Err(mismatch());
    }
    if let (Some(bit), Core::Named(Named::Registers(_, Some(half)))) = (slot.half, typed.core) {
        set_bit(&mut draft.words, bit, half == Half::High);
    }
    Ok(())
}

/// The short encodings have no bits for `neg` and `abs`, so a constant takes them in.
fn fold_modifiers(draft: &Draft, slot: &Slot, typed: &mut Typed) {
    let is_short =
        matches!(draft.opcode.format, Format::Vop1 | Format::Vop2 | Format::Vopc | Format::Vopd)
            && !draft.opcode.class.has(Class::SDWA);
    let Core::Number(number) = typed.core else { return };
    let has_one_sign = match (slot.element, number) {
        (_, Number::Late) | (Element::F64, Number::Integer(_)) => false,
        (element, _) => {
            matches!(element, Element::F16 | Element::Bf16 | Element::F32 | Element::F64)
        }
    };
    let has_constant = draft.opcode.form.coded.iter().any(|slot| slot.style == Style::Constant);
    if is_short && has_one_sign && !has_constant {
        typed.core = Core::Number(number.modified(slot.element, typed.abs, typed.neg));
        (typed.neg, typed.abs) = (false, false);
    }
}

/// `None` if the slot takes no such thing.
fn named_code(
    draft: &mut Draft,
    slot: &'static Slot,
    named: Named,
    span: &Range<usize>,
    cursor: &Cursor,
) -> Parsed<Option<u32>> {
    let machine = draft.opcode.machine;
    let code = match named {
        Named::Null => machine.codes.find(Meaning::Null),
        Named::Source(source) => machine.codes.find(Meaning::Source(source)),
        Named::Registers(registers, _) if registers.file.is_vector() => {
            let has_file = registers.file == File::Vgpr || machine.gpu.has(cap::AGPRS);
            let file = if registers.file == File::Agpr { VECTOR | ACCUMULATOR } else { VECTOR };
            (has_file && machine.reaches(registers)).then(|| file | u32::from(registers.first))
        }
        Named::Registers(registers, _) => machine.codes.of_registers(registers),
    };
    let Some(code) = code else {
        let message = format!("{} has no {}", machine.gpu.name, quote(&cursor.text[span.clone()]));
        let error = Diagnostic::error("unknown-register", message);
        let is_banked = machine.gpu.has(GFX125)
            && matches!(named, Named::Registers(it, _) if it.file == File::Vgpr);
        return refusal(
            span.clone(),
            if is_banked { error.help("reach VGPRs past v255 with s_set_vgpr_msb") } else { error },
        );
    };
    let Named::Registers(registers, half) = named else {
        return Ok(slot.takes.has(machine.codes.get(code).1).then_some(code));
    };
    let has_size = match slot.sizes {
        0 => registers.count == sizes::dwords(draft.opcode, slot, &draft.words),
        sizes => sizes.checked_shr(registers.count.into()).is_some_and(|rest| rest & 1 == 1),
    };
    let sort = match registers.file {
        File::Vgpr if registers.first >= 128 => Takes::HIGH,
        File::Vgpr => Takes::VGPR,
        File::Agpr => Takes::AGPR,
        _ => machine.codes.get(code).1,
    };
    let wants_half = slot.half.is_some() && registers.file.is_vector();
    if !has_size || !slot.takes.has(sort) || half.is_some() != wants_half {
        return Ok(None);
    }
    require_alignment(slot, registers)
        .since(span.start)
        .map_err(|failure| Failure { span: span.clone(), ..failure })?;
    draft.written.push(Written { opcode: draft.opcode, slot, registers, half });
    Ok(Some(code))
}

fn require_alignment(slot: &Slot, registers: Registers) -> Result<(), Diagnostic> {
    let alignment = match registers.file.is_vector() {
        true => 1 + u8::from(!slot.takes.has(Takes::ODD)),
        false => codes::scalar_alignment(registers.count),
    };
    if registers.first.is_multiple_of(alignment.into()) {
        return Ok(());
    }
    let message = format!("{registers} must start at a multiple of {alignment} here");
    Err(Diagnostic::error("misaligned-register", message))
}

/// Whether a linker could fill it in.
fn takes_late(slot: &Slot) -> bool {
    let is_wide = slot.element == Element::I64 && slot.takes.has(Takes::LITERAL_64);
    slot.style != Style::Constant
        && (is_wide || matches!(slot.element, Element::I32 | Element::F32))
}

fn constant_code(
    draft: &mut Draft,
    slot: &Slot,
    number: Number,
    typed: &Typed,
) -> Parsed<Option<u32>> {
    let (codes, span) = (&draft.opcode.machine.codes, typed.span.clone());
    let takes_literal = slot.takes.has(Takes::LITERAL) || slot.takes.has(Takes::LITERAL_64);
    let has_modifiers = typed.neg || typed.abs || typed.sext;
    let is_ambiguous =
        has_modifiers && slot.element == Element::F64 && matches!(number, Number::Integer(_));
    let constant = match number {
        _ if !slot.takes.has(Takes::INLINE) && !takes_literal => return Ok(None),
        Number::Integer(value) => constant::of_integer(value, slot, typed.forced, codes),
        Number::Float(value) => constant::of_float(value, slot, typed.forced, codes),
        Number::Late if has_modifiers || typed.forced != Forced::No || !takes_late(slot) => {
            return Ok(None);
        }
        Number::Late => {
            let words = 1 + u8::from(slot.takes.has(Takes::LITERAL_64));
            Ok(Constant::Literal(Literal::Late(Late {
                start: span.start,
                fills: Fills::Literal { words },
            })))
        }
    };
    let literal = match constant.or_else(|error| refusal(span.clone(), error))? {
        Constant::Inline(code) => return Ok(Some(code)),
        Constant::Literal(literal) => literal,
    };
    let is_pair = matches!(
        literal,
        Literal::Pair(_) | Literal::Late(Late { fills: Fills::Literal { words: 2 }, .. })
    );
    let (sort, code) =
        if is_pair { (Takes::LITERAL_64, LITERAL_64) } else { (Takes::LITERAL, LITERAL) };
    if !slot.takes.has(sort)
        || is_ambiguous
        || (typed.forced == Forced::Pair && !draft.opcode.machine.gpu.has(GFX125))
    {
        return Ok(None);
    }
    if draft.literal.replace(literal).is_some_and(|other| other != literal) {
        let error = Diagnostic::error(
            "two-literals",
            "an instruction has room for one literal, and this is a second",
        );
        return refusal(span, error.help("put one of them in a register"));
    }
    Ok(Some(code))
}
