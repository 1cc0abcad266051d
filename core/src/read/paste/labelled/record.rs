//! What a text says of each kernel, in whichever form.

use super::amount::{self, Unit};
use super::spellings::{self, Quantity};
use crate::diagnostic::Diagnostic;
use crate::target::Target;

/// What a text says of one kernel or shader.
#[derive(Default)]
pub struct Record {
    pub name: Option<String>,
    /// From a column of its table.
    pub target: Option<Target>,
    pub amounts: Vec<(Quantity, u32)>,
    /// As LLVM prints them: the digit of a compute RSRC word, a field's name, and its bits.
    pub fields: Vec<(u8, String, u32)>,
    pub stage: Option<&'static str>,
    /// It is for a function that kernels call.
    pub is_function: bool,
    pub expects_launch_lds: bool,
    /// It has a label that only graphics drivers print.
    pub is_from_driver: bool,
}

impl Record {
    pub fn get(&self, wanted: Quantity) -> Option<u32> {
        self.amounts.iter().find(|(quantity, _)| *quantity == wanted).map(|&(_, amount)| amount)
    }

    pub fn has_vgprs(&self) -> bool {
        self.amounts.iter().any(|(quantity, _)| quantity.counts_vgprs())
    }

    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or("one with no name")
    }
}

#[derive(Default)]
pub struct Records {
    /// What kind of text they came from.
    pub form: &'static str,
    pub all: Vec<Record>,
    /// Labels with a number that no field holds.
    pub unused: Vec<String>,
    /// Labels that we know, whose value is not one number.
    pub unreadable: Vec<String>,
    pub notes: Vec<Diagnostic>,
}

impl Records {
    /// Enough to fill a note.
    pub const MOST_LABELS: usize = 32;

    pub fn has_vgprs(&self) -> bool {
        self.all.iter().any(Record::has_vgprs)
    }

    pub fn remember(labels: &mut Vec<String>, label: &str) {
        if labels.len() < Self::MOST_LABELS && !labels.iter().any(|known| known == label) {
            labels.push(label.to_owned());
        }
    }

    /// Adds a value to `record`, or remembers why not.
    pub fn offer(
        &mut self,
        record: &mut Record,
        label: &str,
        quantity: Option<Quantity>,
        value: &str,
    ) {
        record.is_from_driver |= spellings::is_a_drivers(label);
        match (quantity, amount::read(value)) {
            (Some(Quantity::Name), _) => record.name = Some(value.trim().to_owned()),
            (Some(Quantity::Lds), Some((blocks, Unit::Blocks))) => {
                record.amounts.push((Quantity::LdsBlocks, blocks));
            }
            (Some(quantity), Some((amount, _))) => record.amounts.push((quantity, amount)),
            (Some(_), None) => Self::remember(&mut self.unreadable, label),
            (None, Some((1.., _))) => Self::remember(&mut self.unused, label),
            (None, _) => {}
        }
    }
}
