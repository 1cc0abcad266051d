//! Numbers with no structure around them.

use super::run::{Data, Run, is_hex, literal, little_endian, without_0x};
use crate::diagnostic::Diagnostic;
use crate::text;

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|token| !token.is_empty())
}

fn has_digit(token: &str) -> bool {
    token.bytes().any(|byte| byte.is_ascii_digit())
}

fn is_prefixed(token: &str) -> bool {
    without_0x(token) != token
}

/// The first number that could be a register's value, if need be one with no label.
pub fn first_value(source: &str) -> Option<&str> {
    let is_word = |token: &str| is_prefixed(token) || token.len() == 8 && has_digit(token);
    let values = || tokens(source).filter(|token| is_hex(token) && is_word(token));
    let has_label =
        |token: &&str| source[..text::span_in(source, token).start].ends_with([':', '=']);
    values().find(has_label).or_else(|| values().next())
}

pub fn read(source: &str) -> Result<Option<Run>, Diagnostic> {
    if let Some(run) = few_words(source) {
        return Ok(Some(run));
    }
    let mut found: Vec<&str> = Vec::new();
    let mut headings = 0;
    for line in source.lines() {
        // AMD's names for resources do not start a comment.
        let named = ["V#", "T#", "S#"].iter().find_map(|name| line.trim_start().strip_prefix(name));
        let code = text::without_comment(named.unwrap_or(line));
        if is_in_table(code, &mut headings) {
            continue;
        }
        if let Some(words) = labelled_words(code) {
            found.extend(words);
            continue;
        }
        let all = tokens(code).count();
        let hex = tokens(code).filter(|token| is_hex(token)).count();
        if let Some(stray) = stray_digit(code, hex, all) {
            let message = format!("{} is not a hex digit", text::quote(stray));
            return Err(
                Diagnostic::error("bad-hex", message).spanning(text::span_in(source, stray))
            );
        }
        let is_all_hex =
            hex == all && tokens(code).any(|token| has_digit(token) || token.len() > 7 || all > 3);
        // A line of prose gives only what is plainly hex.
        let counts = |token: &&str| match hex {
            _ if is_all_hex => true,
            16.. => is_hex(token) && token.len() > 1,
            _ => is_hex(token) && (token.len() >= 16 || is_prefixed(token)),
        };
        found.extend(tokens(code).filter(counts));
    }
    if found.is_empty() {
        return Ok(None);
    }
    let mut words = source.split([' ', '\t', '\r', '\n', ',']).filter(|word| !word.is_empty());
    let is_alike = found.iter().all(|token| is_prefixed(token) == is_prefixed(found[0]));
    let is_bare = is_alike && words.all(is_hex);
    Ok(Some(Run { is_bare, ..run_of(&found) }))
}

/// Whether a line is a row of decimal numbers between bars, or under as many `headings`.
fn is_in_table(line: &str, headings: &mut usize) -> bool {
    let is_decimal = |token: &str| {
        token.bytes().all(|byte| byte.is_ascii_digit()) && (token == "0" || !token.starts_with('0'))
    };
    let cells =
        |line: &str| match [",", "\t", ";", "  "].iter().find(|it| line.trim().contains(**it)) {
            Some(parting) => line.split(parting).filter(|cell| !cell.trim().is_empty()).count(),
            None => line.split_whitespace().count(),
        };
    if tokens(line).next().is_none() {
        return false;
    }
    if !tokens(line).all(is_hex) {
        let is_heading = !line.contains([':', '=']) && !tokens(line).any(is_decimal);
        *headings = if is_heading { cells(line) } else { *headings };
        return false;
    }
    let has_bars = line.contains('|');
    tokens(line).all(is_decimal) && (has_bars || *headings > 1 && cells(line) == *headings)
}

/// Four or more words of eight digits after a label such as `[tex] t=`.
fn labelled_words(line: &str) -> Option<Vec<&str>> {
    let is_word = |token: &&str| token.len() == 8 && is_hex(token) && !is_prefixed(token);
    let all: Vec<&str> = tokens(line).collect();
    let runs = all.split(|token| !is_word(token)).filter(|run| run.len() >= 4);
    let words: Vec<&str> = runs.flatten().copied().collect();
    let label = &line[..text::span_in(line, words.first()?).start];
    let has_label = label.contains([':', '=', ']']) || !tokens(label).all(is_hex);
    // A damaged word would move those after it.
    let mut rest = tokens(&line[label.len()..]).filter(|token| !is_word(token));
    (has_label && !rest.any(|token| token.len() > 5 && has_digit(token))).then_some(words)
}

/// One or two words as C or a debugger prints them: with a sign, a suffix or brackets.
fn few_words(source: &str) -> Option<Run> {
    let inner = source.trim().trim_end_matches([';', '.', '?']).trim_matches(['(', ')', '"', '\'']);
    let words: Vec<&str> =
        inner.split([' ', '\t', '\r', '\n', ',']).filter(|word| !word.is_empty()).take(3).collect();
    let is_plain = inner.len() == source.trim().len() && words.iter().all(|word| is_hex(word));
    let is_literal = |word: &&str| is_prefixed(word) || word.starts_with('-') && word.len() > 4;
    if is_plain || !(1..=2).contains(&words.len()) || !words.iter().any(is_literal) {
        return None;
    }
    let values = words.iter().map(|word| literal(word).filter(|value| value >> 32 == 0));
    let bytes = little_endian(&values.collect::<Option<Vec<u64>>>()?, 4);
    Some(Run { is_bare: true, ..Run::one("numbers", bytes) })
}

/// The character that spoils a line which is otherwise hex.
fn stray_digit(line: &str, hex: usize, all: usize) -> Option<&str> {
    let is_damaged = |token: &&str| {
        let digits = token.bytes().filter(u8::is_ascii_hexdigit).count();
        !is_hex(token) && token.len() >= 32 && 10 * digits > 9 * token.len()
    };
    let among_hex = || {
        let mut from_first = tokens(line).skip_while(|token| !is_hex(token));
        from_first
            .find(|token| !is_hex(token) && has_digit(token))
            .filter(|_| hex >= 7 && hex + 1 == all)
    };
    let token = tokens(line).find(is_damaged).or_else(among_hex)?;
    token.matches(|c: char| !c.is_ascii_hexdigit()).next_back()
}

fn run_of(tokens: &[&str]) -> Run {
    let digits = |token: &&str| without_0x(token).len();
    let longest = tokens.iter().map(digits).max().unwrap_or(0);
    let is_even = tokens.iter().all(|token| digits(token) == longest);
    let has_prefix = tokens.iter().any(|token| is_prefixed(token));
    let joined = hex::decode(tokens.iter().map(|token| without_0x(token)).collect::<String>());
    let mut run = Run { ways: Vec::new(), is_settled: false, is_bare: false };
    // `0x84` alone is a small word, not a byte.
    let are_small_words = has_prefix && longest < 8 && tokens.len() < 16;
    match joined {
        Ok(bytes) if is_even && !are_small_words => {
            run = Run::of_groups("hex", bytes, longest / 2, has_prefix || tokens.len() < 16);
            run.is_settled = has_prefix;
        }
        Ok(bytes) if longest > 8 && !has_prefix => run = Run::one("hex", bytes),
        _ if has_prefix => {}
        _ => {
            run.ways.extend(as_numbers(tokens, "hex", |token| u64::from_str_radix(token, 16).ok()))
        }
    }
    if !has_prefix || run.ways.is_empty() {
        run.ways.extend(as_numbers(tokens, if has_prefix { "hex" } else { "decimal" }, literal));
    }
    run
}

fn as_numbers(tokens: &[&str], base: &str, read: fn(&str) -> Option<u64>) -> Option<Data> {
    const LONGEST_WORD: usize = 18;
    let word =
        |token: &&str| read(token).filter(|value| value >> 32 == 0 && token.len() <= LONGEST_WORD);
    let values = tokens.iter().map(word);
    let values: Vec<u64> = values.collect::<Option<_>>()?;
    let are_bytes = values.len() >= 64 && values.iter().all(|&value| value < 256);
    let (width, unit) = if are_bytes { (1, "bytes") } else { (4, "words") };
    Some(Data { how: format!("{base} {unit}"), bytes: little_endian(&values, width) })
}

/// For code, where a word that is passed over would move all that follows.
pub fn require_only_hex(source: &str) -> Result<(), Diagnostic> {
    let mut all = source.lines().flat_map(|line| tokens(text::without_comment(line)));
    match all.find(|token| !is_hex(token) || token.len() % 2 == 1) {
        Some(token) => {
            let message = format!("{} is not a whole number of hex bytes", text::quote(token));
            Err(Diagnostic::error("bad-code", message).spanning(text::span_in(source, token)))
        }
        None => Ok(()),
    }
}
