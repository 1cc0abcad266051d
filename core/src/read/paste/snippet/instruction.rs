//! Operands in assembly: a listing, a disassembly, or the string of an `asm` statement.

use super::{Holds, Mention};
use crate::document::Kind;
use crate::kinds::{depctr, dpp, hwreg, policy, swizzle, waitcnt};
use crate::text;

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub fn in_line(line: &str) -> Vec<Mention<'_>> {
    let is_c_string = line.contains('"') && !line.contains("BITMASK_PERM");
    if !is_c_string {
        return in_statement(text::without_comment(line)).into_iter().collect();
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

fn operand<'a>(kind: &'static Kind, text: &'a str) -> Option<Mention<'a>> {
    // `%0` and `{}` are filled in by the compiler.
    let is_placeholder = text.contains("%0") || text.contains("%1") || text.contains("{}");
    let holds = if is_placeholder { Holds::Unknown(text) } else { Holds::Operand(text) };
    Some(Mention::new(kind, text, holds))
}

fn in_statement(statement: &str) -> Option<Mention<'_>> {
    for word in statement.split(|c| !is_in_name(c)).filter(|word| !word.is_empty()) {
        let rest = after(statement, word);
        let is_call = rest.starts_with('(');
        let is_first = statement.trim_start().as_ptr() == word.as_ptr();
        return match word {
            "s_waitcnt" if starts_an_operand(rest) => operand(&waitcnt::KIND, rest),
            "s_waitcnt_depctr" | "s_wait_alu" if starts_an_operand(rest) => {
                operand(&depctr::KIND, rest)
            }
            "s_getreg_b32" => operand(&hwreg::KIND, rest.split_once(',')?.1.trim()),
            "s_setreg_b32" | "s_setreg_imm32_b32" => {
                operand(&hwreg::KIND, rest.rsplit_once(',')?.0)
            }
            "ds_swizzle_b32" => match rest.split_once("offset:") {
                Some((_, pattern)) => operand(&swizzle::KIND, pattern.trim_end_matches(" gds")),
                None => rest
                    .contains(',')
                    .then(|| Mention::new(&swizzle::KIND, word, Holds::Words(vec![0]))),
            },
            "vmcnt" | "expcnt" | "lgkmcnt" if is_call => {
                operand(&waitcnt::KIND, from(statement, word))
            }
            _ if word.starts_with("depctr_") && is_call => {
                operand(&depctr::KIND, from(statement, word))
            }
            "hwreg" if is_call => operand(&hwreg::KIND, call(statement, word)),
            "swizzle" if rest.starts_with('(') && rest[1..].starts_with(char::is_uppercase) => {
                operand(&swizzle::KIND, call(statement, word))
            }
            _ if dpp::is_control(word) && (rest.starts_with(':') || word.ends_with("mirror")) => {
                control(from(statement, word))
            }
            _ if let Some(kind) = accessing(word) => operand(kind, modifiers(rest)?),
            _ if is_first && is_only_modifiers(statement) => {
                let is_store = statement.contains("TH_STORE");
                operand(if is_store { &policy::STORE } else { &policy::LOAD }, statement.trim())
            }
            _ => continue,
        };
    }
    None
}

/// Tells an instruction from its name in a sentence, or in a call.
fn starts_an_operand(rest: &str) -> bool {
    let name = rest.split(|c| !is_in_name(c)).next().unwrap_or("");
    let is_counter = !name.is_empty() && after(rest, name).starts_with('(');
    is_counter || rest.starts_with(|c: char| c.is_ascii_digit() || "-%{".contains(c))
}

/// From `name` to the bracket that closes its arguments.
fn call<'a>(statement: &'a str, name: &str) -> &'a str {
    let rest = from(statement, name);
    let mut depth = 0;
    for (at, c) in rest.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        if c == ')' && depth == 0 {
            return &rest[..=at];
        }
    }
    rest
}

/// A DPP control, without the masks that follow it.
fn control(rest: &str) -> Option<Mention<'_>> {
    const OTHERS: [&str; 4] = ["row_mask", "bank_mask", "bound_ctrl", "fi:"];
    let end = OTHERS.iter().filter_map(|name| rest.find(name)).min().unwrap_or(rest.len());
    let narrows = |modifier: &&str| {
        let mask = modifier.split_once("_mask:").map(|(_, mask)| text::number(mask));
        mask.is_some_and(|mask| mask != Some(0xf))
    };
    let masks: Vec<&str> = rest[end..].split_whitespace().filter(narrows).collect();
    let remark = format!(
        "the lanes are shown without {}, which leaves some unwritten",
        text::quote(&masks.join(" "))
    );
    let mention = operand(&dpp::KIND, rest[..end].trim_end())?;
    Some(Mention { remark: (!masks.is_empty()).then_some(remark), ..mention })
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
    let last = words.last().unwrap_or(first);
    Some(&operands[text::span_in(operands, first).start..text::span_in(operands, last).end])
}

fn is_only_modifiers(statement: &str) -> bool {
    let is_whole = |word: &str| {
        is_modifier(word)
            && word.contains(':') == (word.starts_with("th") || word.starts_with("scope"))
    };
    statement.split_whitespace().all(|word| is_whole(word) && !word.ends_with(':'))
}
