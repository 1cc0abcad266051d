//! The packets that are pasted with a log or a wave dump.

use std::collections::BTreeSet;

use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::{aql, pm4};
use crate::read::paste::input::{Found, Input};
use crate::read::paste::{dispatch_log, numbers, pm4_dump};
use crate::target::Target;
use crate::text;

/// What the first reader that knows any finds.
pub fn read(input: &Input, target: Target, remarks: &mut Vec<Diagnostic>) -> Vec<Document> {
    let input = input.on(target);
    let readers = [pm4_dump::read, dispatch_log::read, bare_words, numbers::read_evident];
    for reader in readers.into_iter().filter(|_| input.options.want.is_none()) {
        let Some(reading) = reader(&input).unwrap_or_default().into_iter().next() else { continue };
        let is_logged =
            |packet: &Document| packet.kind == &aql::KIND && dispatch_log::is_in(&input);
        if reading.documents().all(|it| it.kind == &pm4::KIND || is_logged(it)) {
            let documents = reading.documents().cloned().collect();
            remarks.extend(reading.remarks);
            return documents;
        }
    }
    Vec::new()
}

/// Runs of lines that hold nothing but words in hex.
fn bare_words(input: &Input) -> Found {
    let word =
        |item: &&str| text::hex_number(item).filter(|_| item.len() == 8 || item.starts_with("0x"));
    let mut runs = vec![Vec::new()];
    for line in input.text.lines() {
        let items = text::items(text::without_comment(line));
        match (items.iter().map(word).collect::<Option<Vec<u32>>>(), runs.last_mut()) {
            (Some(words), Some(run)) => run.extend(words),
            (_, Some(run)) if run.is_empty() => {}
            _ => runs.push(Vec::new()),
        }
    }
    let streams = runs.iter().filter(|words| pm4::has_stream_shape(words));
    let streams = streams.map(|words| Document::from_dwords(&pm4::KIND, input.target, words));
    let streams: Vec<Document> = streams.collect::<Result<_, _>>()?;
    if streams.is_empty() {
        Ok(Vec::new())
    } else {
        Ok(vec![input.reading("", streams, Vec::new())?])
    }
}

pub fn title(first: &Document, count: usize) -> String {
    text::count(count as u32, first.kind.title)
}

/// Each shader that is dispatched, with the number of its first dispatch.
pub fn shaders(packets: &[Document]) -> Vec<(usize, pm4::CodeAddress)> {
    let mut found = Vec::new();
    let mut seen = BTreeSet::new();
    for stream in packets.iter().filter(|stream| stream.kind == &pm4::KIND) {
        let words = stream.dwords();
        for (number, dispatch) in (1..).zip(pm4::each_dispatch(stream.gpu(), &words)) {
            let address = dispatch.code_address(stream.gpu());
            found.extend(address.filter(|it| seen.insert(it.known)).map(|it| (number, it)));
        }
    }
    found
}
