//! Numbers in text, as the bytes that they stand for, and then as what those bytes are.

mod dump;
mod list;
mod loose;

use super::bytes::{self, Bytes, Evidence, Meaning};
use super::readers::{Found, Input};
use super::{Reading, assembly, refusal};
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, NUMBER_RUNS};
use crate::read::asm;
use crate::text;

const LONG_RUN_BYTES: usize = 64;

/// One way to turn a text into bytes.
pub struct Data {
    pub how: String,
    pub bytes: Vec<u8>,
}

/// A run of numbers, and the ways to read it with the conventional one first.
pub struct Run {
    pub ways: Vec<Data>,
    /// The text names its own form, so the first way stands even if another looks better.
    pub is_settled: bool,
    /// The text holds nothing but these numbers.
    pub is_bare: bool,
}

impl Run {
    fn one(how: &str, bytes: Vec<u8>) -> Run {
        Run { ways: vec![Data { how: how.to_owned(), bytes }], is_settled: true, is_bare: false }
    }

    /// Groups of `width` bytes are either in memory order, or numbers to be byte-swapped.
    fn of_groups(form: &str, bytes: Vec<u8>, width: usize, words_first: bool) -> Run {
        if ![2, 4, 8].contains(&width) {
            return Run::one(form, bytes);
        }
        let swapped = bytes.chunks(width).flat_map(|group| group.iter().rev().copied()).collect();
        let as_words = format!("{form} of {}-bit words, so each group is byte-swapped", 8 * width);
        let mut ways = vec![
            Data { how: format!("{form} of bytes, in the order written"), bytes },
            Data { how: as_words, bytes: swapped },
        ];
        ways.rotate_left(words_first.into());
        Run { ways, is_settled: false, is_bare: false }
    }
}

fn without_0x(token: &str) -> &str {
    token.strip_prefix("0x").or(token.strip_prefix("0X")).unwrap_or(token)
}

fn is_hex(token: &str) -> bool {
    let digits = without_0x(token);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A literal of C, Rust or Python.
fn literal(token: &str) -> Option<u64> {
    let lower = token.to_ascii_lowercase().replace('_', "");
    let (bare, suffix) = lower.split_at(lower.find(['u', 'l', 'i']).unwrap_or(lower.len()));
    if !suffix.trim_end_matches(|c: char| c.is_ascii_digit()).chars().all(|c| "uli".contains(c)) {
        return None;
    }
    match (bare.strip_prefix("0x"), bare.strip_prefix('-')) {
        (Some(digits), _) => u64::from_str_radix(digits, 16).ok(),
        (_, Some(_)) => text::assembly_word(bare).map(u64::from),
        _ => bare.parse().ok(),
    }
}

fn little_endian(values: &[u64], width: usize) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(width)).collect()
}

fn is_plain_data(line: &str) -> bool {
    asm::data::has_data(line) && text::without_comment(line) == line
}

/// The runs of the first form that the text has: data directives, dumps, strings or arrays.
fn structured(input: &Input) -> Result<Vec<Run>, Diagnostic> {
    let source = input.text;
    if asm::data::has_data(source) {
        let mut runs = Vec::new();
        for run in asm::data::data(source, &assembly::options(input))?.runs {
            runs.push(Run::one("data directives", run.bytes?));
        }
        if let [only] = &mut runs[..] {
            only.is_bare = source.lines().all(|line| line.trim().is_empty() || is_plain_data(line));
        }
        return Ok(runs);
    }
    let mut runs = dump::read(source)?;
    if runs.is_empty() {
        runs.extend(list::escaped_string(source));
    }
    if runs.is_empty() {
        runs = list::arrays(source);
    }
    Ok(runs)
}

/// Every run of numbers in the text. Those with no structure around them make one.
pub fn runs(input: &Input) -> Result<Vec<Run>, Diagnostic> {
    let mut runs = structured(input)?;
    if runs.is_empty() {
        runs.extend(loose::read(input.text)?);
    }
    Ok(runs)
}

/// The likeliest first.
fn meanings(run: &Run, input: &Input) -> Result<Vec<Meaning>, Diagnostic> {
    let mut ranked = Vec::new();
    let mut first_error = None;
    for (index, way) in run.ways.iter().enumerate() {
        if let Some(error) = refusal::of_format(&way.bytes, input) {
            return Err(error);
        }
        let found = bytes::meanings(&Bytes { data: &way.bytes, is_bare: run.is_bare }, input);
        let found = found.unwrap_or_else(|error| {
            let message = format!("read as {}, {}", way.how, error.message);
            first_error.get_or_insert(Diagnostic { message, ..error });
            Vec::new()
        });
        if index == 0 && run.is_settled && found.is_empty() {
            break;
        }
        for mut meaning in found {
            meaning.reading.how = format!("{}: {}", way.how, meaning.reading.how);
            ranked.push((
                (run.is_settled && index > 0, meaning.evidence, meaning.oddness()),
                meaning,
            ));
        }
    }
    if let Some(error) = first_error.filter(|_| ranked.is_empty()) {
        return Err(error);
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    let mut distinct: Vec<Meaning> = Vec::new();
    for (_, meaning) in ranked {
        if distinct.iter().all(|known| known.reading.outcome != meaning.reading.outcome) {
            distinct.push(meaning);
        }
    }
    Ok(distinct)
}

/// One run keeps all its meanings. Of several, each gives its likeliest to one reading.
fn readings(runs: &[Run], input: &Input) -> Found {
    if let [run] = runs {
        return Ok(meanings(run, input)?.into_iter().map(|meaning| meaning.reading).collect());
    }
    if runs.len() > NUMBER_RUNS {
        return Err(limits::exceeded("separate dumps or arrays", NUMBER_RUNS));
    }
    let mut merged: Option<Reading> = None;
    let mut unused = Vec::new();
    for run in runs {
        let best = meanings(run, input).unwrap_or_default().into_iter().next();
        match (best.filter(|meaning| meaning.evidence == Evidence::Structure), &mut merged) {
            (Some(meaning), None) => merged = Some(meaning.reading),
            (Some(meaning), Some(merged)) if is_alike(merged, &meaning.reading) => {
                append(merged, meaning.reading);
            }
            _ => unused.extend(run.ways.first().map(|way| way.bytes.len())),
        }
    }
    if let Some(merged) = merged.as_mut().filter(|_| !unused.is_empty()) {
        let runs = text::count(unused.len() as u32, "other run");
        let bytes = text::count(unused.iter().sum::<usize>() as u32, "byte");
        let message = format!("not used: {runs} of numbers, with {bytes} in all");
        merged
            .outcome
            .diagnostics
            .push(Diagnostic::note("not-used", message).help("paste one alone to see what it is"));
    }
    Ok(merged.into_iter().collect())
}

fn is_alike(a: &Reading, b: &Reading) -> bool {
    a.outcome.target == b.outcome.target && a.r600.is_empty() == b.r600.is_empty()
}

fn append(merged: &mut Reading, more: Reading) {
    const AND_MORE: &str = ", and more like it";
    let offset = merged.count() as u32;
    if offset == 1 {
        for said in &mut merged.outcome.diagnostics {
            said.program = Some(0);
        }
    }
    for said in more.outcome.diagnostics {
        let program = Some(offset + said.program.unwrap_or(0));
        merged.outcome.diagnostics.push(Diagnostic { program, ..said });
    }
    merged.outcome.documents.extend(more.outcome.documents);
    merged.r600.extend(more.r600);
    if !merged.how.ends_with(AND_MORE) {
        merged.how += AND_MORE;
    }
}

/// A dump or an array whose bytes check out. What is wrong with others is said by [`read_anything`].
pub fn read_evident(input: &Input) -> Found {
    // Numbers need no evidence for a kind that the user names, so they must wait for the rest.
    if input.options.want.is_some() {
        return Ok(Vec::new());
    }
    let found = structured(input).and_then(|mut runs| {
        if runs.is_empty() {
            // A few numbers among words may be the values of names, which later readers know.
            let is_long = |run: &Run| run.ways.iter().any(|way| way.bytes.len() >= LONG_RUN_BYTES);
            runs.extend(loose::read(input.text)?.filter(is_long));
        }
        runs.retain(|run| !run.is_bare);
        readings(&runs, input)
    });
    Ok(found.unwrap_or_default())
}

/// The last resort, which gives a reading or the refusal.
pub fn read_anything(input: &Input) -> Found {
    let runs = runs(input)?;
    let found = readings(&runs, input)?;
    if !found.is_empty() {
        return Ok(found);
    }
    let ways = runs.iter().filter_map(|run| run.ways.first());
    // A few values among words are better named than counted.
    let is_few =
        |way: &Data| way.bytes.len() < 32 && !runs[0].is_bare && way.how.starts_with("hex");
    match ways.max_by_key(|way| way.bytes.len()) {
        Some(way) if !is_few(way) && !input.text.contains('\0') => {
            Err(refusal::of_bytes(&way.bytes, &way.how, input))
        }
        None if runs.iter().any(|run| run.is_bare) => {
            let error = Diagnostic::error("bad-hex", "the hex digits do not make whole bytes");
            Err(error.help("a descriptor is 128 of them"))
        }
        _ => Err(refusal::of_text(loose::first_value(input.text), input)),
    }
}

/// The bytes of a file that is not text.
pub fn read_raw(data: &[u8], input: &Input) -> Found {
    const HOW: &str = "raw bytes";
    let found = readings(&[Run::one(HOW, data.to_vec())], input)?;
    if found.is_empty() { Err(refusal::of_bytes(data, HOW, input)) } else { Ok(found) }
}

/// The one run of a text that holds machine code, in the first way that `is_sound`.
pub fn code(
    input: &Input,
    is_sound: impl Fn(&[u8]) -> bool,
) -> Result<(Vec<u8>, String), Diagnostic> {
    const HELP: &str = "give bytes in hex, 32-bit words of eight digits each, or a dump of `.text`";
    let mut runs = structured(input)?;
    if runs.is_empty() {
        loose::require_only_hex(input.text).map_err(|error| error.help(HELP))?;
        runs.extend(loose::read(input.text)?);
    }
    if runs.len() > 1 {
        let message = format!("this holds {} separate runs of numbers", runs.len());
        return Err(Diagnostic::error("bad-code", message).help(HELP));
    }
    let Some(Run { mut ways, is_settled, .. }) = runs.pop() else { return Ok(Default::default()) };
    ways.retain(|way| !way.how.starts_with("decimal"));
    ways.truncate(if is_settled { 1 } else { 2 });
    let is_open = ways.len() > 1;
    let rank = |way: &Data| (is_open && !is_sound(&way.bytes), !way.how.contains("32-bit words"));
    let best = ways.into_iter().min_by_key(rank);
    let Data { how, bytes } = best.ok_or_else(|| {
        Diagnostic::error("bad-code", "the hex digits do not make whole bytes").help(HELP)
    })?;
    Ok((bytes, how))
}
