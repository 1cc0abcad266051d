//! Putting into words why a line is no instruction.

use super::draft::{Failure, Why};
use super::modifier::answers_to;
use crate::diagnostic::Diagnostic;
use crate::isa::catalog::Catalog;
use crate::isa::codes::Takes;
use crate::isa::format::Format;
use crate::isa::opcode::Opcode;
use crate::isa::operand::Element;
use crate::isa::set::InstructionSet;
use crate::isa::slot::{Slot, Style};
use crate::text::{self, Cursor, quote};

pub fn unknown_mnemonic(set: &InstructionSet, typed: &str, name: &str) -> Diagnostic {
    let gpu = set.gpu;
    if !set.named(name).is_empty() {
        let suffix = &typed[name.len()..];
        let error = Diagnostic::error(
            "unknown-instruction",
            format!("{name} has no {suffix} encoding on {}", gpu.name),
        );
        return error.help(format!("leave out {}", quote(suffix)));
    }
    let presence = Catalog::get().ok().and_then(|catalog| Some((catalog, catalog.places(name)?)));
    let Some((catalog, places)) = presence else {
        let error =
            Diagnostic::error("unknown-instruction", format!("{} is no instruction", quote(typed)));
        let names = set.opcodes().chunk_by(|a, b| a.name == b.name).map(|same| same[0].name);
        let near = text::did_you_mean(name, names);
        return near.into_iter().fold(error, Diagnostic::help);
    };
    let error = Diagnostic::error("not-on-this-gpu", format!("{name} is not on {}", gpu.name));
    let here = catalog.name_on(name, gpu).filter(|&here| here != name);
    error.help(match here {
        Some(here) => format!("here it is called {here}; {places} have it by this name"),
        None if catalog.name_on(name, gpu).is_some() => {
            "it exists only in the other wave size".to_owned()
        }
        None => format!("these have it: {places}"),
    })
}

/// `opcodes` are all the encodings of the mnemonic, and `opcode` the one that got furthest.
pub fn of(
    failure: Failure,
    opcode: &Opcode,
    opcodes: &[Opcode],
    cursor: &Cursor,
    start: usize,
) -> Diagnostic {
    let found = quote(cursor.text.get(failure.span.clone()).unwrap_or_default());
    let error = match failure.why {
        Why::Said(error) if error.span.is_some() => return *error,
        Why::Said(error) | Why::Rule(error) => *error,
        Why::Mismatch(slot) => mismatch(opcode, slot, &found),
        Why::Missing(slot) if slot.style.is_trailing() => {
            let what = if slot.style == Style::Dpp {
                "a DPP control".to_owned()
            } else {
                quote(slot.name)
            };
            Diagnostic::error(
                "missing-operand",
                format!("with these operands, {} needs {what}", opcode.name),
            )
        }
        Why::Missing(slot) => {
            let message = format!("too few operands: expected {}", wanted(opcode, slot));
            Diagnostic::error("missing-operand", message).help(usage(opcode))
        }
        Why::Surplus => surplus(opcode, opcodes, &cursor.text[failure.span.clone()]),
    };
    let mut rest = cursor.clone();
    rest.at = start;
    let line = start..start + rest.tail().len();
    let span = if failure.span.is_empty() { line } else { failure.span };
    error.spanning(cursor.site.clone().unwrap_or(span))
}

fn usage(opcode: &Opcode) -> String {
    let shown = opcode
        .form
        .slots
        .iter()
        .filter(|slot| !slot.style.is_trailing() && slot.style != Style::Hidden);
    let roles: Vec<&str> = shown.map(|slot| slot.name).collect();
    format!("it is written `{}`", format!("{} {}", opcode.name, roles.join(", ")).trim_end())
}

fn mismatch(opcode: &Opcode, slot: &Slot, found: &str) -> Diagnostic {
    let message = format!("expected {}, found {found}", wanted(opcode, slot));
    let error = Diagnostic::error("invalid-operand", message);
    let inner = found.trim_matches('`');
    let is_modified = inner.starts_with(['|', '-'])
        || ["neg(", "abs(", "sext("].iter().any(|call| inner.starts_with(call));
    let is_number = inner.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    if is_number && slot.takes.has(Takes::INLINE) {
        let cause = match opcode.format {
            Format::Vop3 | Format::Vop3p => "the 64-bit encoding has no literal on this GPU",
            _ => "this operand has no literal",
        };
        error.help(format!(
            "{cause}; put the number in a register, or use -16 to 64, ±0.5, ±1.0, ±2.0 or ±4.0"
        ))
    } else if is_modified && !is_number {
        let modifiers = [(slot.neg, "`-`"), (slot.abs, "`|…|`"), (slot.sext, "`sext(…)`")];
        let taken: Vec<&str> =
            modifiers.iter().filter(|it| it.0.is_some()).map(|it| it.1).collect();
        error.help(match taken.is_empty() {
            true => "this operand takes no modifier".to_owned(),
            false => format!("this operand's modifiers are {}", text::list(&taken, "and")),
        })
    } else {
        error
    }
}

/// What may stand in a slot.
pub fn wanted(opcode: &Opcode, slot: &Slot) -> String {
    let count = match slot.dwords {
        0 => opcode.machine.wave_size / 32,
        dwords => dwords.into(),
    };
    let registers = |file: &str| match count {
        _ if slot.sizes != 0 || slot.style == Style::Address => format!("{file}s"),
        1 if file == "VGPR" => "a VGPR".to_owned(),
        1 => format!("an {file}"),
        _ => format!("{count} {file}s in a row"),
    };
    let mut sorts = Vec::new();
    if slot.takes.has(Takes::VGPR) {
        let half = if slot.half.is_some() { " with `.l` or `.h`" } else { "" };
        let limit = if slot.takes.has(Takes::HIGH) { "" } else { " below v128" };
        sorts.push(format!("{}{limit}{half}", registers("VGPR")));
    }
    let vcc = if count == 1 { "vcc_lo" } else { "vcc" };
    let others = [
        (slot.takes.has(Takes::AGPR), registers("AGPR")),
        (slot.takes.has(Takes::SGPR), registers("SGPR")),
        (slot.takes == Takes::VCC, vcc.to_owned()),
        (slot.takes == Takes::M0, "m0".to_owned()),
        (slot.takes == Takes::NULL, "null".to_owned()),
        (
            slot.takes.has(Takes::INLINE) && !slot.takes.has(Takes::LITERAL),
            "an inline constant".to_owned(),
        ),
        (slot.takes.has(Takes::LITERAL) || slot.style == Style::Constant, "a number".to_owned()),
        (slot.style == Style::Off || slot.enable.is_some_and(|bit| bit < 4), "`off`".to_owned()),
    ];
    sorts.extend(others.into_iter().filter(|it| it.0).map(|it| it.1));
    let sorts = text::list(&sorts, "or");
    match slot.style {
        Style::Branch => "a label".to_owned(),
        Style::Listed => format!("{sorts}, within a list of addresses"),
        _ if sorts.is_empty() => "a number or a name".to_owned(),
        _ if slot.element == Element::LaneMask => {
            format!("a wave{} mask in {sorts}", opcode.machine.wave_size)
        }
        _ => sorts,
    }
}

fn surplus(opcode: &Opcode, opcodes: &[Opcode], token: &str) -> Diagnostic {
    let keyword = token.split(':').next().unwrap_or_default();
    let trailing =
        |opcode: &Opcode| opcode.form.slots.iter().copied().filter(|slot| slot.style.is_trailing());
    let spelling = |slot: &Slot| if slot.style == Style::Omod { "mul" } else { slot.name };
    let own: Vec<&str> = trailing(opcode).map(spelling).collect();
    let error = |message| Diagnostic::error("invalid-operand", message);
    if trailing(opcode).any(|slot| answers_to(slot, keyword)) {
        let message = format!("{} is repeated, or out of its place", quote(token));
        return error(message).help(format!("the order is {}", own.join(", ")));
    }
    if opcodes.iter().flat_map(trailing).any(|slot| answers_to(slot, keyword)) {
        return error(format!("{} does not go with what is before it", quote(token)));
    }
    let mut all: Vec<&str> = opcodes.iter().flat_map(trailing).map(spelling).collect();
    all.sort_unstable();
    all.dedup();
    let is_operand = token.contains(|c: char| c.is_ascii_digit()) && token.len() < 5
        || !token.starts_with(char::is_alphabetic);
    let error = error(format!(
        "{} takes no {} here on {}",
        opcode.name,
        quote(token),
        opcode.machine.gpu.name
    ));
    error.help(match text::did_you_mean(keyword, all.iter().copied()) {
        _ if is_operand || all.is_empty() => usage(opcode),
        Some(near) if keyword.len() > 3 => near,
        _ => format!("its modifiers are {}", text::list(&all, "and")),
    })
}
