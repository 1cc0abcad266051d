//! YAML as MessagePack. Every scalar becomes text, and an alias is never expanded.

use rmp::Marker;
use yaml_rust2::parser::{Event, Parser};

use crate::limits::files::METADATA_NESTING;
use crate::read::damage::{Damage, Result, damaged};
use crate::text;

/// A list or map whose end has not come.
struct Open {
    /// Where its count goes.
    at: usize,
    items: u32,
    items_in_entry: u32,
}

/// The first document. After damage it holds what came before, and the damage comes with it.
pub fn packed(yaml: &str) -> (Vec<u8>, Result<()>) {
    let mut out = Vec::with_capacity(yaml.len());
    let mut open = Vec::new();
    let outcome = convert(&without_comments(yaml), &mut out, &mut open);
    while let Some(last) = open.pop() {
        close(&mut out, &last);
    }
    if out.is_empty() {
        out.push(Marker::Null.to_u8());
    }
    (out, outcome)
}

/// In assembly the lines keep the assembler's comments and tabs.
fn without_comments(yaml: &str) -> String {
    let mut plain = String::with_capacity(yaml.len());
    for whole in yaml.lines() {
        let code = text::without_comment(whole);
        let is_in_quotes = ['"', '\''].iter().any(|&quote| code.matches(quote).count() % 2 == 1);
        let line = if is_in_quotes { whole } else { code }.trim_end();
        if !["---", "..."].contains(&line.trim_start()) {
            plain += line;
        }
        plain.push('\n');
    }
    plain.replace('\t', " ")
}

fn convert(yaml: &str, out: &mut Vec<u8>, open: &mut Vec<Open>) -> Result<()> {
    let mut parser = Parser::new_from_str(yaml);
    loop {
        let next = parser.next_token();
        let (event, _) = next.map_err(|error| {
            let line = error.marker().line();
            Damage(format!("the metadata is damaged on its line {line}: {}", error.info()))
        })?;
        let (marker, count) = match &event {
            Event::DocumentEnd | Event::StreamEnd => return Ok(()),
            Event::MappingEnd | Event::SequenceEnd => {
                open.pop().inspect(|last| close(out, last));
                continue;
            }
            Event::MappingStart(..) => (Marker::Map32, Some(0)),
            Event::SequenceStart(..) => (Marker::Array32, Some(0)),
            Event::Scalar(text, ..) if !text.is_empty() => (Marker::Str32, Some(text.len() as u32)),
            Event::Scalar(..) | Event::Alias(_) => (Marker::Null, None),
            _ => continue,
        };
        if open.len() == METADATA_NESTING {
            damaged!("the metadata is nested more than {METADATA_NESTING} deep");
        }
        if let Some(parent) = open.last_mut() {
            parent.items += 1;
        }
        out.push(marker.to_u8());
        let at = out.len();
        out.extend(count.into_iter().flat_map(u32::to_be_bytes));
        match event {
            Event::MappingStart(..) => open.push(Open { at, items: 0, items_in_entry: 2 }),
            Event::SequenceStart(..) => open.push(Open { at, items: 0, items_in_entry: 1 }),
            Event::Scalar(text, ..) => out.extend(text.as_bytes()),
            _ => {}
        }
    }
}

fn close(out: &mut [u8], open: &Open) {
    let entries = open.items / open.items_in_entry;
    out[open.at..open.at + 4].copy_from_slice(&entries.to_be_bytes());
}

/// The stretches of a paste that are YAML. An excerpt can start deep in a document, so a line that
/// is indented less than a stretch's first starts another.
pub fn excerpts(paste: &str) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    let mut margin = None;
    for line in paste.lines() {
        let code = text::without_comment(line).trim();
        let indent = line.len() - line.trim_start().len();
        if code.is_empty() {
            continue;
        }
        if !is_metadata(code) {
            margin = None;
            continue;
        }
        if margin.is_none_or(|margin| indent < margin) {
            margin = Some(indent);
            found.push(String::new());
        }
        if let Some(last) = found.last_mut() {
            last.extend([line, "\n"]);
        }
    }
    found
}

fn is_metadata(code: &str) -> bool {
    let is_key = code.starts_with(['.', '\'', '"']) || code.starts_with("amd");
    let is_number = code.starts_with(|first: char| first.is_ascii_digit());
    (is_key || is_number) && code.contains(':')
        || code.starts_with("- ")
        || code.starts_with(['{', '}', '[', ']'])
}
