//! Operands in assembly: a listing, a disassembly, or the string of an `asm` statement.

use super::mention::{Holds, Mention};
use crate::document::Kind;
use crate::kinds::{depctr, dpp, hwreg, policy, swizzle, waitcnt, wave};
use crate::text::{self, Cursor};

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub fn in_line(line: &str) -> Vec<Mention<'_>> {
    let code = text::without_comment(line.trim_start().trim_start_matches("#define"));
    let is_c_string = code.contains('"') && !line.contains("BITMASK_PERM");
    if !is_c_string {
        return in_statement(code).into_iter().collect();
    }
    // In a C string, `\n` ends a statement and `\t` may start the next.
    let mut statements = Vec::new();
    for string in line.split('"').skip(1).step_by(2) {
        for (index, piece) in string.split('\\').enumerate() {
            let after_escape = piece.get(usize::from(index > 0)..).unwrap_or("");
            statements.extend(in_statement(text::without_comment(after_escape)));
        }
    }
    statements
}

/// What follows `part` in `whole`, and with `part` itself too.
fn after<'a>(whole: &'a str, part: &str) -> &'a str {
    whole[text::span_in(whole, part).end..].trim()
}

fn from<'a>(whole: &'a str, part: &str) -> &'a str {
    whole[text::span_in(whole, part).start..].trim()
}

fn operand<'a>(kind: &'static Kind, text: &'a str) -> Mention<'a> {
    // `%0` and `{}` are filled in by the compiler.
    let is_placeholder = text.contains("%0") || text.contains("%1") || text.contains("{}");
    let holds = if is_placeholder { Holds::Unknown(text) } else { Holds::Operand(text) };
    Mention::new(kind, text, holds)
}

/// An operand without the sentence that may go on after it.
fn leading(rest: &str) -> &str {
    let rest = rest.trim();
    let mut cursor = Cursor::new(rest);
    let end = match cursor.integer().ok() {
        Some(_) => Some(cursor.span_from(0).end),
        None if rest.starts_with('{') => rest.find('}').map(|at| at + 1),
        None => end_of_calls(rest),
    };
    &rest[..end.unwrap_or(rest.len())]
}

/// The end of a run such as `vmcnt(0) & lgkmcnt(0)`. Whatever joins the calls is kept, so that the
/// parser can refuse it.
fn end_of_calls(rest: &str) -> Option<usize> {
    let mut end = None;
    let mut depth = 0;
    for (at, c) in rest.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        if c == ')' && depth == 0 {
            end = Some(at + 1);
            let next = rest[at + 1..].trim_start_matches([' ', '\t', ',', '&', '|', '+']);
            if !starts_a_call(next) {
                break;
            }
        }
    }
    end
}

fn starts_a_call(text: &str) -> bool {
    let after_name = text.trim_start_matches(is_in_name);
    after_name.len() < text.len() && after_name.trim_start().starts_with('(')
}

fn in_statement(statement: &str) -> Option<Mention<'_>> {
    if is_only_modifiers(statement) {
        let kind = if statement.contains("TH_STORE") { &policy::STORE } else { &policy::LOAD };
        return Some(operand(kind, statement.trim()));
    }
    if let Some(mention) = machine_ir(statement) {
        return Some(mention);
    }
    let words = statement.split(|c| !is_in_name(c));
    let mut names = words.filter(|word| word.starts_with(|c: char| c.is_ascii_lowercase()));
    names.find_map(|name| after_mnemonic(statement, name).or_else(|| alone(statement, name)))
}

fn after_mnemonic<'a>(statement: &'a str, mnemonic: &'a str) -> Option<Mention<'a>> {
    let rest = after(statement, mnemonic);
    let (kind, from_operand) = match mnemonic {
        "s_waitcnt" if starts_an_operand(rest) => (&waitcnt::KIND, rest),
        "s_waitcnt_depctr" | "s_wait_alu" if starts_an_operand(rest) => (&depctr::KIND, rest),
        _ if mnemonic.starts_with("s_wait") => return plain_wait(statement, mnemonic),
        "s_getreg_b32" => (&hwreg::KIND, rest.split_once(',')?.1),
        "s_setreg_b32" | "s_setreg_imm32_b32" => (&hwreg::KIND, rest.rsplit_once(',')?.0),
        "ds_swizzle_b32" if rest.contains(',') && !rest.contains("offset:") => {
            return Some(Mention::new(&swizzle::KIND, mnemonic, Holds::Words(vec![0])));
        }
        "ds_swizzle_b32" => (&swizzle::KIND, rest.split_once("offset:")?.1),
        _ => return Some(operand(accessing(mnemonic)?, modifiers(rest)?)),
    };
    Some(operand(kind, leading(from_operand)))
}

/// `s_wait_loadcnt 0` or `s_waitcnt_vscnt null, 0`.
fn plain_wait<'a>(statement: &'a str, mnemonic: &'a str) -> Option<Mention<'a>> {
    let count = leading(after(statement, mnemonic).trim_start_matches("null,"));
    let meaning = wave::wait_in_words(mnemonic, text::number(count)?)?;
    let whole =
        &statement[text::span_in(statement, mnemonic).start..text::span_in(statement, count).end];
    Some(Mention::new(&waitcnt::KIND, whole, Holds::NoFields(meaning)))
}

/// An operand that says by its own first name what it is.
fn alone<'a>(statement: &'a str, name: &'a str) -> Option<Mention<'a>> {
    let rest = after(statement, name);
    if dpp::is_control(name) && (rest.starts_with(':') || name.ends_with("mirror")) {
        return Some(control(from(statement, name), name));
    }
    let arguments = rest.strip_prefix('(')?;
    let kind = match name {
        "vmcnt" | "expcnt" | "lgkmcnt" => &waitcnt::KIND,
        "hwreg" => &hwreg::KIND,
        "swizzle" if arguments.starts_with(char::is_uppercase) => &swizzle::KIND,
        _ if name.starts_with("depctr_") => &depctr::KIND,
        _ => return None,
    };
    Some(operand(kind, leading(from(statement, name))))
}

/// Tells an instruction from its name in a sentence, or in a call.
fn starts_an_operand(rest: &str) -> bool {
    starts_a_call(rest) || rest.starts_with(|c: char| c.is_ascii_digit() || "-%{".contains(c))
}

/// A DPP control, without the masks that follow it.
fn control<'a>(rest: &'a str, name: &'a str) -> Mention<'a> {
    let last = match after(rest, name).strip_prefix(':') {
        Some(argument) if name == "quad_perm" => argument.split_inclusive(']').next(),
        Some(argument) => Some(leading(argument)),
        None => None,
    };
    let (own, others) = rest.split_at(text::span_in(rest, last.unwrap_or(name)).end);
    let mask = |name: &str| {
        text::number(leading(others.split_once(name)?.1.trim_start().strip_prefix(':')?))
    };
    Mention { remark: masked([mask("row_mask"), mask("bank_mask")]), ..operand(&dpp::KIND, own) }
}

fn masked(masks: [Option<u32>; 2]) -> Option<String> {
    let named = ["row_mask", "bank_mask"].into_iter().zip(masks);
    let narrow = named
        .filter_map(|(name, mask)| Some(format!("{name}:{:#x}", mask.filter(|&it| it != 0xf)?)));
    let masks = Some(narrow.collect::<Vec<_>>().join(" ")).filter(|masks| !masks.is_empty())?;
    Some(format!(
        "the lanes are shown without {}, which leaves some unwritten",
        text::quote(&masks)
    ))
}

/// LLVM's machine IR, whose last numbers are the control, both masks, `bound_ctrl` and maybe `fi`.
fn machine_ir(statement: &str) -> Option<Mention<'_>> {
    let is_dpp =
        |word: &&str| word.starts_with("V_") && (word.contains("_dpp") || word.contains("_DPP"));
    let opcode = statement.split_whitespace().find(is_dpp).filter(|it| !it.contains("dpp8"))?;
    let operands = after(statement, opcode).split(',').map(str::trim);
    let numbers: Vec<(&str, u32)> =
        operands.filter_map(|it| Some((it, it.parse().ok()?))).collect();
    let has_fi = opcode.contains("_gfx1");
    let &[(text, control), (_, rows), (_, banks), ..] =
        numbers.get(numbers.len().checked_sub(4 + usize::from(has_fi))?..)?
    else {
        return None;
    };
    let mention = Mention::new(&dpp::KIND, text, Holds::Words(vec![control]));
    Some(Mention { remark: masked([Some(rows), Some(banks)]), ..mention })
}

/// The policy that a vector memory instruction has.
fn accessing(mnemonic: &str) -> Option<&'static Kind> {
    let (space, rest) = mnemonic.split_once('_')?;
    if !matches!(space, "buffer" | "tbuffer" | "global" | "flat" | "scratch" | "image") {
        return None;
    }
    match rest.split('_').next()? {
        "load" => Some(&policy::LOAD),
        "store" => Some(&policy::STORE),
        _ => None,
    }
}

fn is_modifier(word: &str) -> bool {
    policy::is_modifier(word.split(':').next().unwrap_or(word))
}

/// The run of an instruction's modifiers that are its cache policy.
fn modifiers(operands: &str) -> Option<&str> {
    let mut words = operands.split_whitespace().filter(|word| is_modifier(word));
    let first = words.next()?;
    let last = words.next_back().unwrap_or(first);
    Some(&operands[text::span_in(operands, first).start..text::span_in(operands, last).end])
}

/// `th` and `scope` count only with their value, since they are everyday words.
fn is_only_modifiers(statement: &str) -> bool {
    let is_whole = |word: &str| match word.split_once(':') {
        Some((name, value)) => matches!(name, "th" | "scope") && !value.is_empty(),
        None => !matches!(word, "th" | "scope") && is_modifier(word),
    };
    !statement.trim().is_empty() && statement.split_whitespace().all(is_whole)
}
