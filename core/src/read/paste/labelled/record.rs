//! What a text says of each kernel, in whichever form.

use std::collections::HashSet;

use super::amount::{self, Unit};
use super::spellings::{self, Quantity};
use crate::diagnostic::Diagnostic;
use crate::target::Gpu;
use crate::target::Target;
use crate::text;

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

    /// With the AGPRs.
    pub fn used_vgprs(&self, gpu: &Gpu) -> Option<u32> {
        use Quantity::*;
        let agprs = self.get(Agprs).or(self.get(AccumVgprs));
        let with_agprs = |vgprs: u32| gpu.total_vgprs(vgprs, agprs.unwrap_or(0));
        let counted = match (self.get(VgprCount), self.get(AccumVgprs)) {
            (Some(vgprs), Some(_)) => Some(with_agprs(vgprs)),
            (total, _) => total,
        };
        let plain = match self.get(ArchVgprs) {
            Some(_) => self.get(Vgprs),
            None => self.get(Vgprs).map(with_agprs),
        };
        self.get(TotalVgprs).or(counted).or(plain)
    }

    pub fn allocated_vgprs(&self, gpu: &Gpu) -> u32 {
        self.get(Quantity::PaddedVgprs).or(self.used_vgprs(gpu)).unwrap_or(0)
    }

    /// Says whom a plain `Scratch` is for. A wave's is a whole number of blocks.
    pub fn settle_scratch(&mut self) {
        const SMALLEST_BLOCK: u32 = 256;
        for (quantity, bytes) in self.amounts.iter_mut().filter(|it| it.0 == Quantity::Scratch) {
            let is_a_waves = self.is_from_driver && bytes.is_multiple_of(SMALLEST_BLOCK);
            *quantity =
                if is_a_waves { Quantity::ScratchPerWave } else { Quantity::ScratchPerLane };
        }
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

    /// A trace has a record for each launch, so most kernels come many times.
    pub fn drop_repeats(&mut self, noun: &str) {
        let mut seen = HashSet::new();
        let before = self.all.len();
        self.all.retain(|record| seen.insert((record.name.clone(), record.amounts.clone())));
        if let repeats @ 1.. = before - self.all.len() {
            let repeats = text::count(repeats as u32, noun);
            let message = format!("{repeats} only repeated an earlier kernel and its counts");
            self.notes.push(Diagnostic::note("not-used", message));
        }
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
            (Some(Quantity::Scratch | Quantity::ScratchPerLane), Some((bytes, Unit::PerWave))) => {
                record.amounts.push((Quantity::ScratchPerWave, bytes));
            }
            (Some(Quantity::Scratch), Some((bytes, Unit::PerLane))) => {
                record.amounts.push((Quantity::ScratchPerLane, bytes));
            }
            // Radeon GPU Analyzer writes 0 for what it does not know.
            (Some(Quantity::WaveSize | Quantity::WorkgroupSize), Some((0, _))) => {}
            (Some(quantity), Some((amount, _))) => record.amounts.push((quantity, amount)),
            (Some(_), None) => Self::remember(&mut self.unreadable, label),
            (None, Some((1.., _))) => Self::remember(&mut self.unused, label),
            (None, _) => {}
        }
    }
}
