//! Numbers in text, as the bytes that they stand for, and then as what those bytes are.

mod dump;
mod gdb;
mod list;
mod loose;
mod run;

use super::bytes::{self, Bytes, Evidence, Meaning};
use super::input::{Found, Input};
use super::refusal;
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, NUMBER_RUNS};
use crate::read::{Reading, asm};
use crate::text;
use run::{Data, Run};

const LONG_RUN_BYTES: usize = 64;

fn is_plain_data(line: &str) -> bool {
    asm::data::has_data(line) && text::without_comment(line) == line
}

/// The runs of the first form that the text has: data directives, dumps, strings or arrays.
fn structured(input: &Input) -> Result<Vec<Run>, Diagnostic> {
    let source = input.text;
    if asm::data::has_data(source) {
        let mut runs = Vec::new();
        for run in asm::data::data(source, &input.for_assembler())?.runs {
            runs.push(Run::one("data directives", run.bytes?));
        }
        if let [only] = &mut runs[..] {
            only.is_bare = source.lines().all(|line| line.trim().is_empty() || is_plain_data(line));
        }
        return Ok(runs);
    }
    if let Some(run) = gdb::decimal_dump(source)? {
        return Ok(vec![run]);
    }
    let mut runs = dump::read(source)?;
    if runs.is_empty() {
        runs.extend(list::escaped_string(source).or_else(|| gdb::string(source)));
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
        if distinct.iter().all(|known| known.reading.contents != meaning.reading.contents) {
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
            .remarks
            .push(Diagnostic::note("not-used", message).help("paste one alone to see what it is"));
    }
    Ok(merged.into_iter().collect())
}

fn is_alike(a: &Reading, b: &Reading) -> bool {
    a.target == b.target && a.documents().next().is_some() == b.documents().next().is_some()
}

fn append(merged: &mut Reading, more: Reading) {
    const AND_MORE: &str = ", and more like it";
    let offset = merged.contents.len() as u32;
    if offset == 1 {
        for said in &mut merged.remarks {
            said.program = Some(0);
        }
    }
    for said in more.remarks {
        let program = Some(offset + said.program.unwrap_or(0));
        merged.remarks.push(Diagnostic { program, ..said });
    }
    merged.contents.extend(more.contents);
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
