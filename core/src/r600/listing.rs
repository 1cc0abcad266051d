//! Machine code as a flat list of instructions. Any bytes give a listing.

use std::fmt;

use super::alu::{self, Alu, literal_text};
use super::control::{self, Control, Operation};
use super::format::alu::{literal, word0::LAST};
use super::format::fetch::tex_word0::TEX_INST;
use super::transfer::{Kind, Transfer};
use crate::diagnostic::Diagnostic;

use crate::limits::r600::STATEMENTS;
use crate::limits::text::exceeded;
use crate::register::{Register, RegisterReport, Word};

use crate::target::Gpu;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Control(Control),
    Alu(Alu),
    Literals,
    Fetch(Transfer),
    /// What about it has no name.
    Unknown(String),
}

/// One instruction, or one pair of literals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub slot: usize,
    pub words: Vec<u32>,
    /// The format of each word.
    pub layouts: Vec<&'static Register>,
    pub(crate) content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    /// The slot of the control-flow instruction that runs it.
    pub owner: usize,
    pub address: usize,
    pub is_alu: bool,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub controls: Vec<Row>,
    /// In the order of their addresses.
    pub clauses: Vec<Clause>,
}

impl Listing {
    pub fn read(gpu: &Gpu, words: &[u32]) -> Result<Listing, Diagnostic> {
        let mut listing = Listing::default();
        // Code from other compilers has no CF_END, so the first clause ends the program too.
        let (mut end, mut instructions) = (words.len() / 2, 0);
        let mut slot = 0;
        while slot < end {
            let own = &words[2 * slot..2 * slot + 2];
            let content = Control::decode(gpu, own).map_or_else(Content::Unknown, Content::Control);
            if matches!(content, Content::Control(Control { operation: Operation::End, .. })) {
                let padded =
                    slot % 2 == 0 && words.get(2 * slot + 2..2 * slot + 4) == Some(&[0, 0]);
                end = end.min(slot + 1 + usize::from(padded));
            }
            if let Some(clause) = read_clause(gpu, words, slot, &content) {
                end = if clause.address > slot { end.min(clause.address) } else { end };
                // Clauses may overlap, so a short input can name a great many instructions.
                instructions +=
                    clause.rows.iter().filter(|row| row.content != Content::Literals).count();
                listing.clauses.push(clause);
            }
            let layouts = control::layouts(gpu, own).to_vec();
            listing.controls.push(Row { slot, words: own.to_vec(), layouts, content });
            slot += 1;
            // Even with a PUSH before every other clause, source stays well within this.
            if instructions.max(slot / 2) > STATEMENTS {
                return Err(exceeded("statements", STATEMENTS));
            }
        }
        listing.clauses.sort_by_key(|clause| clause.address);
        Ok(listing)
    }

    pub(super) fn has_end(&self) -> bool {
        let is_end = |row: &Row| {
            matches!(row.content, Content::Control(Control { operation: Operation::End, .. }))
        };
        self.controls.iter().any(is_end)
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.controls.iter().chain(self.clauses.iter().flat_map(|clause| &clause.rows))
    }
}

fn read_clause(gpu: &Gpu, words: &[u32], owner: usize, content: &Content) -> Option<Clause> {
    let (address, slots, is_alu) = match content {
        Content::Control(Control { operation: Operation::Fetch { fetches, .. }, address }) => {
            ((*address)?, 2 * fetches, false)
        }
        _ => control::alu_clause(gpu, &words[2 * owner..])
            .map(|(address, slots)| (address, slots, true))?,
    };
    let address = address as usize;
    let body =
        words.get(address.saturating_mul(2)..).and_then(|rest| rest.get(..2 * slots as usize));
    let rows = match body {
        Some(body) if is_alu => alu_rows(gpu, address, body),
        Some(body) => body
            .chunks(4)
            .zip((address..).step_by(2))
            .map(|(own, slot)| fetch_row(gpu, slot, own))
            .collect(),
        None => {
            let content = Content::Unknown("a clause that runs past the end of the code".into());
            vec![Row { slot: address, words: Vec::new(), layouts: Vec::new(), content }]
        }
    };
    Some(Clause { owner, address, is_alu, rows })
}

fn fetch_row(gpu: &Gpu, slot: usize, words: &[u32]) -> Row {
    let (code, fetch) = (TEX_INST.get(gpu, words), Transfer::decode(gpu, words));
    let kind = if code == 0 { Kind::Vertex } else { Kind::Texture };
    let content = fetch.map_or_else(
        || Content::Unknown(format!("unknown fetch, opcode {code:#x}")),
        Content::Fetch,
    );
    Row { slot, words: words.to_vec(), layouts: kind.layouts().to_vec(), content }
}

fn alu_rows(gpu: &Gpu, address: usize, mut body: &[u32]) -> Vec<Row> {
    let mut rows = Vec::new();
    while !body.is_empty() {
        let last = body.chunks(2).position(|own| LAST.is_set(gpu, own));
        let (group, rest) = body.split_at(last.map_or(body.len(), |last| 2 * last + 2));
        let needed = group.chunks(2).map(|own| alu::literals_needed(gpu, own)).max().unwrap_or(0);
        let (literals, rest) = rest.split_at(needed.next_multiple_of(2).min(rest.len()));
        for own in group.chunks(2) {
            let content =
                Alu::decode(gpu, own, literals).map_or_else(Content::Unknown, Content::Alu);
            let layouts = alu::layouts(gpu, own).to_vec();
            rows.push(Row { slot: address + rows.len(), words: own.to_vec(), layouts, content });
        }
        for pair in literals.chunks(2) {
            let (layouts, content) = (vec![&literal::WORD; 2], Content::Literals);
            rows.push(Row { slot: address + rows.len(), words: pair.to_vec(), layouts, content });
        }
        body = rest;
    }
    rows
}

impl Row {
    pub(super) fn of_control(gpu: &Gpu, slot: usize, control: Control) -> Row {
        let words = control.encode(gpu).to_vec();
        let layouts = control::layouts(gpu, &words).to_vec();
        Row { slot, words, layouts, content: Content::Control(control) }
    }

    /// Its words, as `80000401 00006600`.
    pub fn hex(&self) -> String {
        self.words.iter().map(|word| format!("{word:08x}")).collect::<Vec<_>>().join(" ")
    }

    /// Its words, field by field.
    pub fn fields(&self, gpu: &Gpu) -> Vec<RegisterReport> {
        let report = |(&register, &value)| {
            let mut report = RegisterReport::new(
                gpu,
                Word { index: 0, register, address: None, value },
                gpu.default_wave_size(),
            );
            for field in &mut report.fields {
                field.reading = self.reading(field.name, field.value).or(field.reading.take());
            }
            report
        };
        self.layouts.iter().zip(&self.words).map(report).collect()
    }

    /// What a value stands for, where that takes the whole instruction to say.
    fn reading(&self, field: &str, value: u32) -> Option<String> {
        let word = |index| self.to_string().split(' ').nth(index).map(str::to_owned);
        match (&self.content, field) {
            (Content::Unknown(_), _) => None,
            (Content::Literals, _) => Some(literal_text(value)),
            (Content::Alu(alu), "ALU_INST" | "LDS_OP") => Some(alu.opcode.name.into()),
            (Content::Alu(alu), "SRC0_SEL" | "SRC1_SEL" | "SRC2_SEL") => {
                let index = usize::from(field.as_bytes()[3] - b'0');
                Some(alu.sources[index].map_or("unused".into(), |source| source.value.to_string()))
            }
            (Content::Alu(alu), "DST_GPR") => {
                alu.destination.map(|destination| destination.register.to_string())
            }
            (_, "CF_INST" | "TEX_INST") => word(0),
            (_, "RAT_INST") => word(1),
            (_, "RW_GPR" | "SRC_GPR" | "DST_GPR") => Some(format!("T{value}")),
            _ => None,
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.content {
            // Unlike llc's listing, this keeps an export's target.
            Content::Control(Control { operation: Operation::Output(transfer), .. })
            | Content::Fetch(transfer) => transfer.fmt(out),
            Content::Control(control) => control.fmt(out),
            Content::Alu(alu) => alu.fmt(out),
            Content::Literals => {
                write!(out, "{}, {}", literal_text(self.words[0]), literal_text(self.words[1]))
            }
            Content::Unknown(what) => write!(out, "; {what}"),
        }
    }
}

impl Clause {
    pub fn title(&self) -> String {
        format!("{} clause starting at {}", if self.is_alu { "ALU" } else { "Fetch" }, self.address)
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |out: &mut fmt::Formatter<'_>, row: &Row| {
            let hex = row.hex();
            let (first, second) = hex.split_at(hex.len().min(17));
            writeln!(out, "{:5}  {first:17}  {row}", row.slot)?;
            if second.is_empty() { Ok(()) } else { writeln!(out, "      {second}") }
        };
        self.controls.iter().try_for_each(|row| line(out, row))?;
        for clause in &self.clauses {
            writeln!(out, "{}:", clause.title())?;
            clause.rows.iter().try_for_each(|row| line(out, row))?;
        }
        Ok(())
    }
}
