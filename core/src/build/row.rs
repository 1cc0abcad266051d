//! A kernel with what follows from it: its counts, its occupancy and its diagnostics.

use std::collections::HashMap;
use std::hash::BuildHasher;

use crate::diagnostic::{Diagnostic, Severity};
use crate::document::Document;
use crate::flow::{Analysis, Summary};
use crate::kernel::lint::{self, Finding};
use crate::kernel::occupancy::{self, Occupancy};
use crate::kernel::{Counts, Kernel, Resources};
use crate::kinds::descriptor;
use crate::text;

#[derive(Clone, Debug)]
pub struct Row {
    pub kernel: Kernel,
    pub counts: Counts,
    pub occupancy: Option<Occupancy>,
    /// The worst first.
    pub diagnostics: Vec<Diagnostic>,
    /// Only for a kernel that was read with its code.
    pub code: Option<Box<Summary>>,
}

/// What follows from a kernel's bits alone.
#[derive(Clone)]
struct Judgement {
    counts: Counts,
    occupancy: Option<Occupancy>,
    findings: Vec<Finding>,
}

impl Judgement {
    fn of(bits: &Document) -> Judgement {
        let resources = Resources::of(bits);
        let occupancy = occupancy::of_resources(bits, &resources);
        Judgement { counts: resources.counts(), occupancy, findings: lint::check(bits) }
    }
}

/// Makes many rows. Instances of a template often launch alike, and those are judged once.
#[derive(Default)]
pub struct RowMaker {
    recent: HashMap<u64, (Document, Judgement), foldhash::fast::RandomState>,
}

impl RowMaker {
    const MOST_RECENT: usize = 1024;

    pub fn row(&mut self, kernel: Kernel) -> Row {
        if kernel.bits.kind != &descriptor::KIND {
            return Row::new(kernel);
        }
        // These differ for each kernel, and only the rules that need the file look at them.
        let mut bare = kernel.bits.clone();
        bare.name = Default::default();
        bare.context.arguments = Default::default();
        descriptor::clear_entry_offset(&mut bare);
        let counts = bare.context.usage.map(|usage| (usage.vgprs, usage.sgprs));
        let key = self.recent.hasher().hash_one((bare.bytes(), counts));
        if let Some((_, judgement)) = self.recent.get(&key).filter(|(known, _)| *known == bare) {
            return Row::with(kernel, judgement.clone());
        }
        if self.recent.len() == Self::MOST_RECENT {
            self.recent.clear();
        }
        let judgement = Judgement::of(&bare);
        self.recent.insert(key, (bare, judgement.clone()));
        Row::with(kernel, judgement)
    }
}

impl Row {
    pub fn new(kernel: Kernel) -> Row {
        let judgement = Judgement::of(&kernel.bits);
        Row::with(kernel, judgement)
    }

    fn with(kernel: Kernel, Judgement { counts, occupancy, findings }: Judgement) -> Row {
        let mut diagnostics = lint::with_own(&kernel, findings);
        let code = Analysis::of_kernel(&kernel).map(|analysis| {
            analysis.add_to(&mut diagnostics);
            Box::new(analysis.summary(Some(&kernel.bits)))
        });
        Row { kernel, counts, occupancy, diagnostics, code }
    }

    /// Whether fewer waves may fit than it says.
    pub fn is_at_most(&self) -> bool {
        self.occupancy.as_ref().is_some_and(|occupancy| occupancy.at_most)
    }

    pub fn waves(&self) -> Option<u32> {
        self.occupancy.as_ref().map(|occupancy| occupancy.waves_per_simd)
    }

    /// What the table's columns have no room for, each with a label.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let Row { kernel, counts, .. } = self;
        let mut facts = Vec::new();
        if kernel.demangled.is_some() {
            facts.push(("Symbol", text::printable(&kernel.bits.name)));
        }
        if !kernel.place.is_empty() {
            facts.push(("Found in", text::printable(&kernel.place)));
        }
        facts.push(("Form", format!("{}, for {}", kernel.form(), kernel.target())));
        if let Some(occupancy) = &self.occupancy {
            facts.push(("Wave size", counts.wave_size.to_string()));
            let mut remarks = occupancy.remarks_as_built();
            remarks.insert(0, occupancy.headline());
            facts.push(("Occupancy", remarks.join("; ")));
            if let Some(rebuilt) = &occupancy.rebuilt {
                facts.push(("Padding", rebuilt.padding()));
                facts.push(("Rebuilt", rebuilt.outlook()));
            }
        }
        if let Some(bytes) = counts.launch_lds_bytes {
            facts.push(("LDS", format!("{bytes} bytes of it are added at launch")));
        }
        if counts.spills() > Some(0) {
            let vgprs = text::count(counts.vgpr_spills.unwrap_or(0), "VGPR");
            let sgprs = text::count(counts.sgpr_spills.unwrap_or(0), "SGPR");
            facts.push(("Spilled", format!("{vgprs} and {sgprs}")));
        }
        facts.extend(self.code.iter().flat_map(|code| code.facts()));
        facts
    }

    /// The diagnostics that are more than notes.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Note)
    }
}
