//! The AQL packets that HIP logs, at AMD_LOG_LEVEL=5 and after a queue error.

use super::input::{Found, Input, not_used};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::aql::{self, words};
use crate::limits::text::{KERNELS, exceeded};
use crate::text;

#[rustfmt::skip]
const HEADINGS: [&str; 5] = [
    "dispatch header", "barrier-and header", "barrier-or header", "barrierand header", "barrieror header",
];
/// A packet of AMD's own, whose layout is not HSA's.
const VENDOR_HEADING: &str = "barriervalue header";
/// The dump after an error spreads one packet over this many lines.
const MOST_LINES: usize = 6;

/// The log's keys, each with the name of its value in a packet.
const KEYS: [(&str, &str); 9] = [
    ("setup", "dimensions"),
    ("grid", "grid_size"),
    ("workgroup", "workgroup_size"),
    ("private_seg_size", "private_segment_size"),
    ("group_seg_size", "group_segment_size"),
    ("kernel_obj", "kernel_object"),
    ("kernarg_address", "kernarg_address"),
    ("dep_signal", "dep_signals"),
    ("completion_signal", "completion_signal"),
];

/// What follows `key=`: a list in brackets, or one number.
fn value_of<'a>(record: &'a str, key: &str) -> Option<&'a str> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    record.match_indices(key).find_map(|(at, _)| {
        let value = record[at + key.len()..].trim_start().strip_prefix('=')?.trim_start();
        let length = match value.starts_with('[') {
            true => value.find(']')? + 1,
            false => value.len() - value.trim_start_matches(is_in_word).len(),
        };
        (!record[..at].ends_with(is_in_word) && length > 0).then(|| &value[..length])
    })
}

/// From each heading to the next, or to the first line that holds none of the keys.
fn records(lower: &str) -> Vec<&str> {
    let mut starts: Vec<usize> = Vec::new();
    for heading in HEADINGS {
        starts.extend(lower.match_indices(heading).map(|(at, _)| at).take(KERNELS + 1));
    }
    starts.sort_unstable();
    let ends = starts.iter().skip(1).copied().chain([lower.len()]);
    let record = |(start, end): (usize, usize)| {
        let lines = lower[start..end].split_inclusive('\n').take(MOST_LINES);
        let is_own = |&(number, line): &(usize, &str)| {
            let has_key = KEYS.iter().any(|(key, _)| value_of(line, key).is_some());
            number == 0 || (has_key && !line.contains(VENDOR_HEADING))
        };
        let length: usize = lines.enumerate().take_while(is_own).map(|(_, line)| line.len()).sum();
        &lower[start..start + length]
    };
    starts.iter().copied().zip(ends).map(record).collect()
}

pub fn is_in(input: &Input) -> bool {
    HEADINGS.iter().any(|heading| input.lower().contains(heading))
}

pub fn read(input: &Input) -> Found {
    if !input.wants(&aql::KIND) {
        return Ok(Vec::new());
    }
    let lower = input.lower();
    let mut packets = Vec::new();
    let mut remarks = Remarks::default();
    let mut vendor_packets =
        Vec::from_iter(lower.contains(VENDOR_HEADING).then_some("BarrierValue"));
    for record in records(lower) {
        let Some(header) = value_of(record, "header").and_then(text::number) else { continue };
        if record.contains("cluster_count") {
            vendor_packets.push("the dispatch of clusters");
            continue;
        }
        let located = |error: Diagnostic| error.spanning(text::span_in(lower, record.trim_end()));
        packets.push(packet(input, header, record, &mut remarks).map_err(located)?);
    }
    if packets.is_empty() {
        return Ok(Vec::new());
    }
    if packets.len() > KERNELS {
        return Err(exceeded("packets in one text", KERNELS));
    }
    let mut notes = remarks.notes();
    notes.extend(not_used(vendor_packets, "since HSA does not define its layout"));
    let how = format!("HIP's log of {}", text::count(packets.len() as u32, aql::KIND.title));
    Ok(vec![input.reading(how, packets, notes)?])
}

#[derive(Default)]
struct Remarks {
    unstated: Vec<&'static str>,
    has_constant_setup: bool,
}

impl Remarks {
    fn notes(&self) -> Vec<Diagnostic> {
        let mut notes = Vec::new();
        if !self.unstated.is_empty() {
            let names = text::list(&self.unstated, "or");
            let message = format!("the log does not give {names}; what it leaves out is 0 here");
            notes.push(Diagnostic::note("not-stated", message));
        }
        if self.has_constant_setup {
            let message = "the log has no number of dimensions, or the `setup=0` that HIP's error \
                dump always prints, so this has the 3 that HIP gives a launch";
            notes.push(Diagnostic::note("not-stated", message));
        }
        notes
    }
}

fn packet(
    input: &Input,
    header: u32,
    record: &str,
    remarks: &mut Remarks,
) -> Result<Document, Diagnostic> {
    let header = u16::try_from(header).map_err(|_| {
        Diagnostic::error("out-of-range", format!("a packet's header cannot be {header:#x}"))
    })?;
    let mut bytes = vec![0; aql::SIZE];
    bytes[..2].copy_from_slice(&header.to_le_bytes());
    let mut packet = Document::new(&aql::KIND, input.target, bytes)?;
    for (key, name) in KEYS {
        match value_of(record, key) {
            // The error dump prints one address with its prefix twice.
            Some(value) => packet.assign(name, &value.replace("0x0x", "0x"))?,
            None if name == "dimensions" || packet.natural(name).is_none() => {}
            None if key == "grid" || key == "workgroup" => {
                let error =
                    Diagnostic::error("unreadable-paste", format!("the dispatch has no `{key}=`"));
                return Err(error.help("the line may have been cut short"));
            }
            None if remarks.unstated.contains(&name) => {}
            None => remarks.unstated.push(name),
        }
    }
    if packet.bits(words::DIMENSIONS) == Some(0) {
        packet.put(words::DIMENSIONS, 3);
        remarks.has_constant_setup = true;
    }
    Ok(packet)
}
