//! The operands of an ALU instruction.

use super::pieces::{Parsed, available, eat, expect, finish, is_word};
use crate::diagnostic::Diagnostic;
use crate::r600::alu::{Alu, Destination, OUTPUT_MODIFIERS, Source, Value};
use crate::r600::format::alu::result::BANK_SWIZZLE;
use crate::r600::opcode::{Encoding, Opcode};
use crate::r600::registers::{Register, Special};
use crate::target::Gpu;
use crate::text::{self, Cursor};

/// `saturated` is where the opcode starts, if it ends in `_SAT`.
pub fn parse(
    gpu: &Gpu,
    cursor: &mut Cursor,
    opcode: &'static Opcode,
    saturated: Option<usize>,
) -> Parsed<Alu> {
    let writes = opcode.sources > 0 && opcode.encoding != Encoding::Lds;
    if let Some(start) = saturated.filter(|_| !writes) {
        return Err(no_room(cursor, start, opcode, "`_SAT`"));
    }
    // llc lists MUL this way.
    if opcode.name == "MUL" {
        eat(cursor, "NON-IEEE");
    }
    let mut alu = Alu {
        opcode,
        destination: None,
        sources: [None; 3],
        predicate: None,
        bank_swizzle: opcode.forced_swizzle().unwrap_or(0),
        closes_group: cursor.eat("*") || opcode.sources == 0,
    };
    if opcode.sources > 0 {
        operands(gpu, cursor, &mut alu, saturated.is_some()).map_err(|error| match error.help {
            Some(_) => error,
            None => error.help(example(opcode)),
        })?;
    }
    Ok(alu)
}

fn operands(gpu: &Gpu, cursor: &mut Cursor, alu: &mut Alu, saturated: bool) -> Parsed<()> {
    let opcode = alu.opcode;
    if opcode.encoding != Encoding::Lds {
        alu.destination = Some(destination(gpu, cursor, opcode, saturated)?);
    } else if opcode.queues_result() {
        expect(cursor, "OQAP")?;
    }
    for index in 0..opcode.sources {
        if index > 0 || alu.destination.is_some() || opcode.queues_result() {
            cursor.expect(",")?;
        }
        alu.sources[index] = Some(source(gpu, cursor, opcode)?);
    }
    if cursor.is_done() {
        return Ok(());
    }
    cursor.eat(",");
    let mut predicates =
        [Special::PredicateOff, Special::PredicateZero, Special::PredicateOne].into_iter();
    let predicate = predicates.find(|predicate| eat(cursor, predicate.name()));
    alu.predicate = predicate.filter(|&predicate| predicate != Special::PredicateOff);
    cursor.eat(",");
    let start = cursor.position();
    if eat(cursor, "BS:") {
        let swizzle = bank_swizzle(cursor)?;
        if opcode.forced_swizzle().is_some_and(|forced| forced != swizzle) {
            return Err(no_room(cursor, start, opcode, "any bank swizzle but `BS:VEC_210`"));
        }
        alu.bank_swizzle = swizzle;
    }
    finish(cursor)
}

fn example(opcode: &Opcode) -> String {
    let destination = match opcode.encoding {
        Encoding::Lds if opcode.queues_result() => "OQAP, ",
        Encoding::Lds => "",
        _ => "T0.X, ",
    };
    let sources = ["T1.X", "T2.Y", "T3.Z"][..opcode.sources].join(", ");
    format!("write it like `{} * {destination}{sources}`", opcode.name)
}

#[cold]
fn no_room(cursor: &Cursor, start: usize, opcode: &Opcode, what: &str) -> Diagnostic {
    (cursor.error_since(start, "no-such-modifier", format!("{} cannot take {what}", opcode.name)))
        .help("leave it out, or apply it in an instruction of its own")
}

fn bank_swizzle(cursor: &mut Cursor) -> Parsed<u32> {
    let before = cursor.clone();
    let length = cursor.upcoming().find("//").unwrap_or(usize::MAX);
    let typed = cursor.clone().take_while(|c| is_word(c) || c == '/');
    let typed = cursor.take(typed.len().min(length));
    let names = BANK_SWIZZLE.field.values;
    let is_it =
        |name: &&str| name.split('/').chain([*name]).any(|name| name.eq_ignore_ascii_case(typed));
    let swizzle = names.iter().position(is_it);
    swizzle.map(|swizzle| swizzle as u32).ok_or_else(|| {
        before.unexpected("a bank swizzle").help(format!("they are {}", text::list(names, "and")))
    })
}

fn destination(
    gpu: &Gpu,
    cursor: &mut Cursor,
    opcode: &Opcode,
    saturated: bool,
) -> Parsed<Destination> {
    let start = cursor.position();
    let (sets_active_threads, sets_predicate) = (eat(cursor, "ExecMask,"), eat(cursor, "Pred,"));
    if (sets_active_threads || sets_predicate) && opcode.sources != 2 {
        return Err(no_room(cursor, start, opcode, "`ExecMask` or `Pred`"));
    }
    let start = cursor.position();
    let mut register = register(gpu, cursor)?;
    let writable = matches!(
        register,
        Register::Temporary(..)
            | Register::Indexed(..)
            | Register::Special(Special::PredicateBit | Special::Address)
    );
    if !writable {
        return Err((cursor.error_since(
            start,
            "bad-operand",
            format!("an ALU instruction cannot write `{register}`"),
        ))
        .help("write one channel of a temporary, such as `T0.X`"));
    }
    let masked = eat(cursor, "(MASKED)");
    let relative = relative(cursor, start, register)?;
    if relative {
        let (Register::Temporary(number, channel) | Register::Indexed(number, channel)) = register
        else {
            return Err(cursor.error_since(
                start,
                "bad-operand",
                format!("AR.x cannot index `{register}`"),
            ));
        };
        register = Register::Indexed(number, channel);
    }
    let modifier =
        cursor.upcoming().starts_with(['*', '/']).then(|| output_modifier(cursor)).flatten();
    if opcode.encoding == Encoding::Op3 && (masked || modifier.is_some()) {
        return Err(no_room(cursor, start, opcode, "a write mask or an output modifier"));
    }
    let modifier = modifier.unwrap_or(0);
    Ok(Destination { register, masked, modifier, saturated, sets_active_threads, sets_predicate })
}

fn output_modifier(cursor: &mut Cursor) -> Option<u32> {
    (1..4).find(|&index| {
        let modifier = OUTPUT_MODIFIERS[index as usize];
        eat(cursor, modifier) || eat(cursor, modifier.trim_end_matches(".0"))
    })
}

fn source(gpu: &Gpu, cursor: &mut Cursor, opcode: &Opcode) -> Parsed<Source> {
    let start = cursor.position();
    let (negated, absolute) = (cursor.eat("-"), cursor.eat("|"));
    let mut value = match eat(cursor, "literal(") {
        true => Value::Literal(literal(cursor)?),
        false => Value::Register(readable(gpu, cursor)?),
    };
    if absolute {
        cursor.expect("|")?;
    }
    let mut is_relative = false;
    if let Value::Register(register) = &mut value {
        is_relative = relative(cursor, start, *register)?;
        if let (Register::Temporary(number, channel), true) = (*register, is_relative) {
            *register = Register::Indexed(number, channel);
        }
    }
    match opcode.encoding {
        Encoding::Lds if negated || absolute || matches!(value, Value::Literal(_)) => {
            Err(no_room(cursor, start, opcode, "a sign, bars or a literal"))
        }
        Encoding::Op3 if absolute => Err(no_room(cursor, start, opcode, "bars")),
        _ => Ok(Source { value, negated, absolute, relative: is_relative }),
    }
}

/// It is the `+` that sets the bit, so an indexed register without one would not be indexed.
fn relative(cursor: &mut Cursor, start: usize, register: Register) -> Parsed<bool> {
    let relative = cursor.eat("+");
    if !relative && matches!(register, Register::Indexed(..)) {
        return Err((cursor.error_since(
            start,
            "bad-operand",
            "an indexed register needs a `+` after it",
        ))
        .help(format!("write `{register}+`")));
    }
    Ok(relative)
}

fn readable(gpu: &Gpu, cursor: &mut Cursor) -> Parsed<Register> {
    let start = cursor.position();
    let register = register(gpu, cursor)?;
    let help = match register {
        Register::Literal(_) => "write the value, as in `literal(2.5)`; its slot is chosen for you",
        Register::Special(special) if !special.is_source() => {
            "read a temporary, a constant or a literal"
        }
        _ if register.is_wide() => "name one channel, such as `T0.X`",
        _ => return Ok(register),
    };
    Err(cursor
        .error_since(start, "bad-operand", format!("an ALU instruction cannot read `{register}`"))
        .help(help))
}

fn register(gpu: &Gpu, cursor: &mut Cursor) -> Parsed<Register> {
    let start = cursor.position();
    let length = name_length(cursor.rest());
    let name = cursor.take(length);
    if name.is_empty() {
        return Err(cursor.unexpected("a register"));
    }
    let register = Register::parse(if name == "0" { "0.0" } else { name }).ok_or_else(|| {
        let help = match name.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            true => "only 0.0, 0.5, 1.0 and 1 are built in; write any other number as `literal(2.5)`",
            false => "there are T0 to T127 and KC0[0] to KC1[31], each with .X, .Y, .Z or .W, and PV.X to PV.W",
        };
        cursor.error_since(start, "unknown-register", format!("unknown register {}", text::quote(name))).help(help)
    })?;
    available(gpu, register, register.on(), cursor, start)?;
    Ok(register)
}

/// A name runs to the first space or operator outside `T(...)` and `[...]`.
fn name_length(text: &str) -> usize {
    let mut closer = None;
    for (at, byte) in text.bytes().enumerate() {
        // Letters outside ASCII end a name, so that it is never cut inside a character.
        let c = if byte.is_ascii() { char::from(byte) } else { ' ' };
        match c {
            _ if is_word(c) || c == '.' => {}
            _ if closer == Some(c) => closer = None,
            _ if closer.is_some() && c != ',' && c != ';' => {}
            '[' => closer = Some(']'),
            '(' if at == 1 => closer = Some(')'),
            _ => return at,
        }
    }
    text.len()
}

fn literal(cursor: &mut Cursor) -> Parsed<u32> {
    let start = cursor.position();
    let typed = cursor.take_while(|c| !matches!(c, ')' | ',' | ';')).trim_end();
    let bits = literal_bits(typed).ok_or_else(|| {
        (cursor.error_since(
            start,
            "bad-literal",
            format!("{} is not a 32-bit number", text::quote(typed)),
        ))
        .help("write an integer (`-7`), a float (`2.5`) or the bits (`0x3dcccccd`)")
    })?;
    cursor.expect(")")?;
    Ok(bits)
}

fn literal_bits(typed: &str) -> Option<u32> {
    let (negative, digits) =
        typed.strip_prefix('-').map_or((false, typed), |digits| (true, digits));
    match text::number(digits) {
        Some(magnitude) if negative => (magnitude <= 1 << 31).then(|| magnitude.wrapping_neg()),
        Some(bits) => Some(bits),
        // An integer that is too large must not quietly become a float.
        None if !digits.contains(['.', 'e', 'E']) => None,
        None => {
            let float = typed.trim_end_matches(['f', 'F']).parse::<f64>().ok()? as f32;
            float.is_finite().then(|| float.to_bits())
        }
    }
}
