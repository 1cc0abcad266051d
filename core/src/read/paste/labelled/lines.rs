//! `Label: value` and `label = value`, anywhere in a text.

use super::amount;
use super::record::{Record, Records};
use super::spellings::{self, Quantity};
use crate::limits::text::KERNELS;
use crate::text;

/// No label is longer, and a line may be megabytes.
const LONGEST_LABEL: usize = 48;
const LONGEST_VALUE: usize = 1024;

pub struct Labelled<'a> {
    /// What stands before the sign, back to the last value.
    pub label: &'a str,
    /// The rest of the line, or enough of it.
    pub value: &'a str,
}

pub fn scan(text: &str) -> impl Iterator<Item = Labelled<'_>> {
    text.lines().flat_map(|line| {
        line.match_indices([':', '=']).map(move |(at, _)| {
            let before = line[..at].trim_end_matches([' ', '\t', '"', '\'', '*', '`']);
            let is_in_label = |byte: &u8| byte.is_ascii_alphanumeric() || b" _.-/[]".contains(byte);
            let length = before.bytes().rev().take(LONGEST_LABEL).take_while(is_in_label).count();
            let label = without_earlier_value(&before[before.len() - length..]);
            let value = line[at + 1..].trim_start_matches([' ', '\t', '"', '\'', '*', '`']);
            let value = (0..=LONGEST_VALUE).rev().find_map(|end| value.get(..end.min(value.len())));
            Labelled { label, value: value.unwrap_or_default() }
        })
    })
}

fn without_earlier_value(label: &str) -> &str {
    let is_value = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    let start = label.split(' ').rfind(is_value).map_or(0, |word| text::span_in(label, word).end);
    label[start..].trim_matches([' ', '-'])
}

/// Gathers records from lines. One ends where a quantity comes again.
#[derive(Default)]
struct Gatherer {
    records: Records,
    current: Record,
    seen: Vec<Quantity>,
}

pub fn records(source: &str) -> Records {
    let mut gatherer = Gatherer::default();
    gatherer.records.form = "statistics";
    // A decoder prints a register's fields under it, and `VGPRS = 5` is then no count.
    let mut is_in_register = false;
    let has_fields = ["FLOAT_MODE = ", "DX10_CLAMP = "].iter().any(|field| source.contains(field));
    for line in source.lines() {
        let is_field = line.contains("GPRS = ");
        is_in_register = line.contains("<-") || is_in_register && line.contains(" = ");
        let shows_bits = is_in_register || has_fields && is_field;
        if !shows_bits {
            gatherer.line(line);
        }
        if gatherer.records.all.len() > KERNELS {
            break;
        }
    }
    gatherer.end_record();
    if gatherer.records.all.iter().any(|record| record.get(Quantity::Launch).is_some()) {
        gatherer.records.drop_repeats("trace line");
    }
    gatherer.records
}

impl Gatherer {
    fn end_record(&mut self) {
        let ended = std::mem::take(&mut self.current);
        if !self.seen.is_empty() {
            self.records.all.push(ended);
        }
        self.seen.clear();
    }

    fn see(&mut self, quantity: Quantity) {
        if self.seen.contains(&quantity) {
            self.end_record();
        }
        self.seen.push(quantity);
    }

    /// Starts a record, unless only its name has been seen.
    fn heading(&mut self) {
        if self.seen.iter().any(|&quantity| {
            !matches!(quantity, Quantity::Name | Quantity::PixelInputs | Quantity::PixelAddresses)
        }) {
            self.end_record();
        }
    }

    fn line(&mut self, line: &str) {
        let launched = || line.split_once("Launching kernel ")?.1.split(" with ").next();
        if let Some(name) = line.split("-- Begin function ").nth(1).or_else(launched) {
            self.heading();
            self.see(Quantity::Name);
            self.current.name = Some(name.trim().to_owned());
            return;
        }
        let is_llvms = line.contains("Kernel info:") || line.contains("Function info:");
        if is_llvms || line.contains("*** SHADER ") || line.contains("Shader Stats:") {
            self.heading();
            self.current.is_function = line.contains("Function info:");
        }
        if is_llvms {
            self.records.form = "LLVM's kernel information";
        }
        if let Some(field) = qualified_field(line) {
            self.current.fields.push(field);
            return;
        }
        let is_old_header = line.contains("wavefront_size =");
        let is_openmp_trace = line.contains("teamsXthrds");
        for found in scan(line) {
            if is_openmp_trace && found.label == "n" {
                self.current.name = Some(found.value.trim().to_owned());
            } else if let Some(pair) = paired(&found) {
                for (label, value) in &pair {
                    self.labelled(&Labelled { label, value }, is_old_header);
                }
            } else {
                self.labelled(&found, is_old_header);
            }
        }
        if line.contains("Shader Stats:") {
            self.finish_radeonsi(line);
        }
    }

    fn labelled(&mut self, &Labelled { label, mut value }: &Labelled, is_old_header: bool) {
        let Some((mut quantity, label)) = spellings::at_end(label) else {
            let is_in_path =
                value.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(':');
            if !is_in_path && label.len() > 1 && label.contains(char::is_alphabetic) {
                self.records.offer(&mut self.current, label, None, value);
            }
            return;
        };
        if quantity == Quantity::Name {
            self.heading();
            value = value.split(" [-R").next().unwrap_or(value).trim_end_matches(['"', ',']);
        }
        if quantity == Quantity::Launch {
            value = value.split_once(['x', 'X']).map_or("", |(_, threads)| threads);
        }
        let is_small = amount::read(value).is_some_and(|(lanes, _)| lanes < 32);
        if quantity == Quantity::WaveSize && is_old_header && is_small {
            quantity = Quantity::WaveSizeLog2;
        }
        self.see(quantity);
        self.records.offer(&mut self.current, label, Some(quantity), value);
    }

    /// radeonsi's line ends in `(PS, W64)`. Its LDS was in blocks, and is now in whole blocks' bytes.
    fn finish_radeonsi(&mut self, line: &str) {
        const SMALLEST_BLOCK: u32 = 256;
        for (quantity, amount) in &mut self.current.amounts {
            if *quantity == Quantity::Lds && *amount < SMALLEST_BLOCK {
                *quantity = Quantity::LdsBlocks;
            }
        }
        let Some((stage, lanes)) = line.rsplit_once('(').and_then(|(_, end)| end.split_once(", W"))
        else {
            return;
        };
        self.current
            .amounts
            .extend(amount::read(lanes).map(|(lanes, _)| (Quantity::WaveSize, lanes)));
        self.current.stage = match stage {
            "PS" | "FS" => Some("pixel"),
            "VS" | "TES" => Some("vertex"),
            "GS" => Some("geometry"),
            "TCS" => Some("hull"),
            _ => None,
        };
    }
}

/// `SGPRs/VGPRs: 104/54` or `SGPR/VGPR Spills: 12/0`, as two labels with their values.
fn paired<'a>(found: &Labelled<'a>) -> Option<[(String, &'a str); 2]> {
    let (left, right) = found.label.split_once('/')?;
    let (first, second) = found.value.split_once('/')?;
    let shared = right.trim().split_once(' ').map_or("", |(_, shared)| shared);
    let left = format!("{} {shared}", left.trim()).trim_end().to_owned();
    first.trim().parse::<u32>().ok().and(spellings::at_end(&left)).and(spellings::at_end(right))?;
    Some([(left, first), (right.to_owned(), second)])
}

/// `COMPUTE_PGM_RSRC2:USER_SGPR: 10`, or the same after `RSRC3_GFX90A`.
fn qualified_field(line: &str) -> Option<(u8, String, u32)> {
    let (_, rest) = line.split_once("COMPUTE_PGM_RSRC")?;
    let mut parts = rest.splitn(3, ':');
    let word = parts.next()?.bytes().next()?.checked_sub(b'0')?;
    let name = parts.next().filter(|name| name.starts_with(|c: char| c.is_ascii_uppercase()))?;
    let (bits, _) = amount::read(parts.next()?)?;
    Some((word, name.to_owned(), bits))
}
