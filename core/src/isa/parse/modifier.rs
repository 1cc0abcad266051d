//! Reading the modifiers that follow an instruction's operands.

use super::draft::{Draft, Failure, Parsed, Since, Why};
use super::{format, immediate};
use crate::diagnostic::Diagnostic;
use crate::isa::class::Class;
use crate::isa::modifier::Modifier;
use crate::isa::place::bit;
use crate::isa::slot::{Slot, Style};
use crate::isa::words::{BYPASS, SYSTEM_SCOPE};
use crate::operands::{dpp, operand, swizzle};
use crate::target::cap::GFX11;
use crate::text::Cursor;

/// What the value 0 is called, where LLVM prints nothing for it.
const ZEROS: [&str; 8] = [
    "SCOPE_CU",
    "TH_DEFAULT",
    "TH_LOAD_RT",
    "TH_STORE_RT",
    "TH_ATOMIC_RT",
    "MATRIX_FMT_FP8",
    "MATRIX_SCALE_ROW0",
    "MATRIX_SCALE_FMT_E8",
];

pub fn answers_to(slot: &Slot, keyword: &str) -> bool {
    match slot.style {
        Style::Omod => matches!(keyword, "mul" | "div"),
        Style::Dpp => dpp::is_control(keyword),
        Style::Flag => keyword == slot.name || keyword.strip_prefix("no") == Some(slot.name),
        style => style.is_trailing() && keyword == slot.name,
    }
}

pub fn is_at_end(cursor: &mut Cursor) -> bool {
    cursor.is_done() || cursor.rest().starts_with("::")
}

/// LLVM takes them only in the order that it prints them.
pub fn read_all(draft: &mut Draft, slots: &[&'static Slot], cursor: &mut Cursor) -> Parsed {
    let (mut next, mut seen, mut says_bypass) = (0, 0u32, false);
    let mut has_hint = false;
    while !is_at_end(cursor) {
        let (start, keyword) = (cursor.position(), cursor.peek_name());
        let index =
            (next..slots.len()).find(|&at| seen >> at & 1 == 0 && answers_to(slots[at], keyword));
        let Some(index) = index else {
            cursor.skip_token();
            return Err(Failure { span: start..cursor.at, why: Why::Surplus });
        };
        let slot = slots[index];
        let value = value(draft, slot, cursor).since(start)?;
        says_bypass |= cursor.text[start..cursor.at].ends_with("_BYPASS");
        slot.put(&mut draft.words, value);
        if slot.get(&draft.words) != value & (slot.place.held() | slot.flipped) {
            return Err(Failure { span: start..cursor.at, why: Why::Surplus });
        }
        seen |= 1 << index;
        has_hint |= slot.is(Modifier::Th);
        next = if slot.is_policy() {
            slots.iter().position(|slot| slot.is_policy()).unwrap_or(index)
        } else {
            index
        };
        cursor.eat(",");
    }
    let end = cursor.at;
    if let Some(index) = (0..slots.len()).find(|&at| slots[at].required && seen >> at & 1 == 0) {
        return Err(Failure { span: end..end, why: Why::Missing(slots[index]) });
    }
    if !has_hint { Ok(()) } else { check_bypass(draft, says_bypass).since(end) }
}

fn check_bypass(draft: &Draft, says_bypass: bool) -> Result<(), Diagnostic> {
    let so_far = draft.so_far();
    let is_bypass = so_far.modifier(Modifier::Th) == Some(BYPASS)
        && so_far.modifier(Modifier::Scope) == Some(SYSTEM_SCOPE)
        && !so_far.is(Class::ATOMIC);
    if says_bypass == is_bypass {
        return Ok(());
    }
    let error = Diagnostic::error("syntax", "this hint does not go with this scope");
    Err(error.help("hint 3 is BYPASS with scope:SCOPE_SYS, and LU or WB without"))
}

fn value(draft: &Draft, slot: &Slot, cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    if slot.style == Style::Dpp {
        return control(draft, slot, cursor);
    }
    let keyword = cursor.word();
    if slot.style == Style::Flag {
        return Ok(u32::from(keyword == slot.name));
    }
    cursor.expect(":")?;
    match slot.style {
        Style::Omod => output_scale(keyword, slot, cursor),
        Style::Named => named(slot, cursor),
        Style::Array => array(draft, slot, cursor),
        Style::Dpp8 => lanes(cursor),
        Style::Swizzle => {
            Ok(operand::number(&swizzle::read(draft.opcode.machine.target(), cursor)?))
        }
        Style::Format => format::read(slot, cursor),
        // Before GFX11, `bound_ctrl:0` sets the bit too.
        _ if slot.is(Modifier::BoundCtrl) && !draft.opcode.machine.gpu.has(GFX11.onward()) => {
            immediate::number(slot, cursor).map(|_| 1)
        }
        _ => immediate::number(slot, cursor),
    }
}

fn control(draft: &Draft, slot: &Slot, cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let (machine, start) = (draft.opcode.machine, cursor.position());
    let control = operand::number(&dpp::read(machine.target(), cursor)?);
    if (slot.least..=slot.most).contains(&control.into()) {
        return Ok(control);
    }
    let only = machine
        .control(slot.least as u32)
        .and_then(|text| text.split(':').next())
        .unwrap_or_default();
    Err(cursor.error_since(
        start,
        "out-of-range",
        format!("a 64-bit operation takes no DPP control but {only}"),
    ))
}

fn output_scale(keyword: &str, slot: &Slot, cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let value = match (keyword, cursor.integer()?) {
        (_, 1) => 0,
        ("mul", 2) => 1,
        ("mul", 4) => 2,
        ("div", 2) => 3,
        _ => return Err(cursor.refuse("out-of-range", "a result takes only mul:2, mul:4 or div:2")),
    };
    match value <= slot.most {
        true => Ok(value as u32),
        false => Err(cursor.refuse("out-of-range", "this instruction's result cannot be scaled")),
    }
}

fn named(slot: &Slot, cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let start = cursor.position();
    let word = cursor.word();
    let full = match word.strip_suffix("_BYPASS") {
        Some(access) => {
            slot.name_of(BYPASS).filter(|name| name.starts_with(access)).unwrap_or(word).to_owned()
        }
        None if slot.is(Modifier::Dim) && !word.starts_with("SQ_") => format!("SQ_RSRC_IMG_{word}"),
        None => word.replace("TH_ATOMIC_RT_RETURN", "TH_ATOMIC_RETURN"),
    };
    let family = |name: &str| name.rsplit_once('_').map(|parts| parts.0.to_owned());
    let is_zero = ZEROS.contains(&word)
        && slot.name_of(0) == Some("")
        && (slot.is(Modifier::Th) == word.starts_with("TH_"))
        && (slot.is(Modifier::Th) || slot.name_of(1).and_then(family) == family(word));
    if let Some(value) = slot.value_of(&full).or(is_zero.then_some(0)) {
        return Ok(value);
    }
    cursor.at = start;
    match cursor.is_at_value() && !slot.is(Modifier::Th) && !slot.is(Modifier::Dim) {
        true => immediate::number(slot, cursor),
        false => immediate::choice(slot, cursor, &format!("a value of {} here", slot.name)),
    }
}

fn lanes(cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let mut lanes = 0;
    for lane in 0..8 {
        cursor.expect(if lane == 0 { "[" } else { "," })?;
        lanes |= cursor.number("a lane of the eight", 0..=7)? << (3 * lane);
    }
    cursor.expect("]")?;
    Ok(lanes)
}

fn array(draft: &Draft, slot: &Slot, cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let start = cursor.position();
    cursor.expect("[")?;
    let mut value = 0;
    for element in 0..4 {
        let flag = cursor.number("an element", 0..=1)?;
        if flag << element & !(slot.place.held() | slot.spare) != 0 {
            let message =
                format!("element {element} of {} must be 0 for this instruction", slot.name);
            return Err(cursor.refuse("out-of-range", message));
        }
        value |= flag << element;
        if element == 3 || !cursor.eat(",") {
            break;
        }
    }
    cursor.expect("]")?;
    if !slot.is(Modifier::OpSel) {
        return Ok(value);
    }
    // `.h` has set its bit already.
    let halves = slot.get(&draft.words);
    let mut after = draft.words;
    slot.put(&mut after, value);
    let mut named = draft
        .written
        .iter()
        .filter_map(|written| written.slot.half.filter(|_| written.half.is_some()));
    if value != 0 && named.any(|at| bit(&after, at) != bit(&draft.words, at)) {
        return Err(cursor.error_since(
            start,
            "syntax",
            "op_sel disagrees with an operand's `.l` or `.h`",
        ));
    }
    Ok(value | halves)
}
