//! Constants in C, C++ and LLVM IR: the arguments of builtins, and named numbers.

use super::mention::{Holds, Mention};
use crate::document::Kind;
use crate::kinds::{buffer, depctr, dpp, hwreg, policy, swizzle, waitcnt};
use crate::text;

const PREFIXES: [&str; 2] = ["__builtin_amdgcn_", "llvm.amdgcn."];
/// A call's arguments are looked for this far, so that unclosed ones cost little.
const LONGEST_CALL: usize = 1000;

/// The calls of builtins and intrinsics that take one of the kinds.
pub fn calls(source: &str) -> Vec<Mention<'_>> {
    let starts = PREFIXES.iter().flat_map(|prefix| source.match_indices(prefix));
    starts.filter_map(|(at, prefix)| call(&source[at + prefix.len()..])).collect()
}

fn call(rest: &str) -> Option<Mention<'_>> {
    let rest = rest.char_indices().nth(LONGEST_CALL).map_or(rest, |(end, _)| &rest[..end]);
    let (name, rest) = rest.split_once('(')?;
    if !name.trim_end().chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '.') {
        return None;
    }
    let name = name.trim_end().replace('.', "_");
    let arguments = arguments(rest)?;
    let is = |builtin: &str| {
        name.strip_prefix(builtin).is_some_and(|tail| tail.is_empty() || tail.starts_with('_'))
    };
    let is_buffer_access = name.starts_with("raw_") || name.starts_with("struct_");
    let (kind, place) = match &name[..] {
        "s_waitcnt" => (&waitcnt::KIND, 0),
        "s_getreg" | "s_setreg" => (&hwreg::KIND, 0),
        "ds_swizzle" => (&swizzle::KIND, 1),
        _ if is("mov_dpp") => (&dpp::KIND, 1),
        _ if is("update_dpp") => (&dpp::KIND, 2),
        _ if is("make_buffer_rsrc") => return resource(&arguments),
        _ if is_buffer_access && name.contains("buffer_load") => {
            (&policy::LOAD, arguments.len() - 1)
        }
        _ if is_buffer_access && name.contains("buffer_store") => {
            (&policy::STORE, arguments.len() - 1)
        }
        _ => return None,
    };
    let text = *arguments.get(place)?;
    // LLVM's declaration of an intrinsic has types where a call has values.
    if text.contains("immarg") {
        return None;
    }
    let holds = word(text).map_or(Holds::Unknown(text), |word| Holds::Words(vec![word]));
    let mut mention = Mention::new(kind, text, holds);
    let masks = arguments.get(place + 1..place + 3).filter(|_| kind == &dpp::KIND);
    if masks.is_some_and(|masks| masks.iter().any(|mask| word(mask) != Some(0xf))) {
        let remark =
            "the lanes are shown without the row and bank masks, which may leave some unwritten";
        mention.remark = Some(remark.to_owned());
    }
    Some(mention)
}

/// What lies between the commas, up to the closing bracket. There is always one.
fn arguments(rest: &str) -> Option<Vec<&str>> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, c) in rest.char_indices() {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth > 0 => depth -= 1,
            ',' | ')' if depth == 0 => {
                found.push(rest[start..at].trim());
                if c == ')' {
                    return Some(found);
                }
                start = at + 1;
            }
            _ => {}
        }
    }
    None
}

/// A constant, after any comment, cast or LLVM type in front of it.
fn number(argument: &str) -> Option<i64> {
    let mut text = argument.trim();
    if let Some((_, after)) = text.strip_prefix("/*").and_then(|rest| rest.split_once("*/")) {
        text = after.trim_start();
    }
    let is_type = |name: &str| name.starts_with(|c: char| c.is_ascii_alphabetic());
    if let Some((cast, after)) = text.strip_prefix('(').and_then(|rest| rest.split_once(')'))
        && is_type(cast)
        && after.trim_start().starts_with(|c: char| c.is_ascii_digit())
    {
        text = after;
    }
    let untyped = ["i16 ", "i32 ", "i64 "].iter().find_map(|name| text.strip_prefix(name));
    text::expression::constant_in_c(text::without_comment(untyped.unwrap_or(text)))
}

fn word(argument: &str) -> Option<u32> {
    let range = i64::from(i32::MIN)..=i64::from(u32::MAX);
    number(argument).filter(|number| range.contains(number)).map(|number| number as u32)
}

fn resource<'a>(arguments: &[&'a str]) -> Option<Mention<'a>> {
    let &[base, stride, records, text] = arguments else { return None };
    let Some(flags) = word(text) else {
        return Some(Mention::new(&buffer::KIND, text, Holds::Unknown(text)));
    };
    let wide = |argument| number(argument).map(|number| number as u64);
    let base = wide(base).filter(|_| word(stride).is_some());
    let stride = word(stride).unwrap_or(0);
    let holds = Holds::Resource { base, stride, records: wide(records), flags };
    let mut mention = Mention::new(&buffer::KIND, text, holds);
    if base.and(wide(records)).is_none() {
        mention.remark =
            Some("only word 3 is shown, as the other arguments are not all constants".into());
    }
    Some(mention)
}

/// `#define NAME 0x...` or `NAME = 0x...`, where the name or the number says what it is.
pub fn constant<'a>(line: &'a str, want: Option<&Kind>) -> Option<Mention<'a>> {
    let directive = line.trim_start().strip_prefix('#').map(str::trim_start);
    let (name, text) = match directive.and_then(|directive| directive.strip_prefix("define")) {
        Some(definition) => definition.trim_start().split_once([' ', '\t'])?,
        None => {
            let (declaration, value) = line.split_once('=')?;
            (declaration.split_whitespace().next_back()?, value)
        }
    };
    let text = text::without_comment(text).trim().trim_end_matches(',');
    let word = word(text)?;
    // A register's name comes with a value too, and has a reader of its own.
    let is_declared =
        directive.is_some() || line.trim_end().ends_with(';') || line.contains("const");
    let kind =
        kind_named(name).filter(|kind| is_declared || *kind == &buffer::KIND || want == Some(kind));
    let is_well_known =
        is_declared && buffer::Known::find(word).is_some_and(|it| it.home_gpu().is_some());
    let kind = kind.or(is_well_known.then_some(&buffer::KIND))?;
    Some(Mention::new(kind, text, Holds::Words(vec![word])))
}

fn kind_named(name: &str) -> Option<&'static Kind> {
    static HINTS: &[(&[&str], &Kind)] = &[
        (&["3RD_DWORD", "RSRC_DWORD3", "SRD127_96", "SRD_WORD3"], &buffer::KIND),
        (&["DEPCTR", "WAIT_ALU"], &depctr::KIND),
        (&["WAITCNT"], &waitcnt::KIND),
        (&["HWREG", "GETREG"], &hwreg::KIND),
        (&["DS_SWIZZLE"], &swizzle::KIND),
        (&["DPP_CTRL", "DPP_ROW_S", "DPP_QUAD"], &dpp::KIND),
    ];
    // Such a name holds a piece of an operand, or a place in one.
    const PIECES: [&str; 6] = ["SHIFT", "MASK", "OFFSET", "SIZE", "WIDTH", "MAX"];
    let name = name.to_ascii_uppercase();
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    HINTS.iter().find(|(parts, _)| has(parts) && !has(&PIECES)).map(|&(_, kind)| kind)
}
