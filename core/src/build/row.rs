//! A kernel with what follows from it: its counts, its occupancy and its diagnostics.

use std::collections::HashMap;
use std::hash::BuildHasher;

use serde::Serialize;

use crate::diagnostic::{Diagnostic, Severity};
use crate::document::Document;
use crate::kernel::lint;
use crate::kernel::occupancy::{self, Occupancy};
use crate::kinds::descriptor;
use crate::read::object::{Kernel, Metadata};
use crate::register::{fields, pseudo};
use crate::target::cap;
use crate::text;

#[derive(Clone, Debug)]
pub struct Row {
    pub kernel: Kernel,
    pub counts: Counts,
    pub occupancy: Option<Occupancy>,
    /// The worst first.
    pub diagnostics: Vec<Diagnostic>,
}

/// What a kernel takes. A count that the file does not record is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// As metadata counts them: on gfx90a, gfx942 and gfx950, with the AGPRs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vgprs: Option<u32>,
    /// Where `vgprs` has the AGPRs in it, the rest of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arch_vgprs: Option<u32>,
    /// Accumulation registers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agprs: Option<u32>,
    /// With VCC and the other special ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sgprs: Option<u32>,
    /// With no metadata, register counts are what the bits allocate, which is rounded up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rounded: bool,
    /// For each workgroup.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lds_bytes: Option<u32>,
    /// For each work-item.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scratch_bytes: Option<u32>,
    /// VGPRs that the compiler spilled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vgpr_spills: Option<u32>,
    /// SGPRs that the compiler spilled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sgpr_spills: Option<u32>,
    /// The lanes of a wave.
    pub wave_size: u32,
    /// The required size, or else the largest allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workgroup_size: Option<u32>,
}

impl Counts {
    /// Register counts come from the metadata, which has them exactly. Sizes come from a
    /// descriptor, which is what the GPU is given; a stream only has them rounded.
    pub(super) fn new(metadata: &Metadata, document: &Document) -> Counts {
        let size = |encoded: Option<u32>, stated: Option<u32>| {
            if document.is_kernel() { encoded } else { stated.or(encoded) }
        };
        let allocated_vgprs = || document.allocated_vgprs().or(document.bits(fields::NUM_GPRS));
        let is_unified = document.gpu().has(cap::UNIFIED_VGPRS);
        let split = is_unified.then(|| occupancy::vector_registers(document)).flatten();
        Counts {
            arch_vgprs: split.map(|(vgprs, _)| vgprs),
            vgprs: metadata.vgprs.or_else(allocated_vgprs),
            agprs: metadata.agprs,
            sgprs: metadata.sgprs.or_else(|| document.allocated_sgprs()),
            rounded: metadata.vgprs.is_none() && document.gpu().has(cap::AMDGCN),
            lds_bytes: size(document.lds_bytes(), metadata.lds_bytes),
            scratch_bytes: size(document.scratch_bytes(), metadata.scratch_bytes),
            vgpr_spills: metadata.vgpr_spills.or_else(|| document.value(&pseudo::SPILLED_VGPRS)),
            sgpr_spills: metadata.sgpr_spills.or_else(|| document.value(&pseudo::SPILLED_SGPRS)),
            wave_size: document.wave_size(),
            workgroup_size: metadata.workgroup_size(),
        }
    }

    /// What "VGPRs" means in every table: the AGPRs are not among them.
    pub fn vgprs_proper(&self) -> Option<u32> {
        self.arch_vgprs.or(self.vgprs)
    }

    /// As stated, or else what the total has beyond the VGPRs.
    pub fn agprs_in_use(&self) -> Option<u32> {
        let rest = self.vgprs.zip(self.arch_vgprs).map(|(all, vgprs)| all.saturating_sub(vgprs));
        rest.or(self.agprs)
    }

    /// Registers of both kinds that were spilled.
    pub fn spills(&self) -> Option<u32> {
        [self.vgpr_spills, self.sgpr_spills].into_iter().flatten().reduce(u32::saturating_add)
    }
}

/// What follows from a document alone.
#[derive(Clone)]
struct Findings {
    diagnostics: Vec<Diagnostic>,
    occupancy: Option<Occupancy>,
}

impl Findings {
    fn of(document: &Document) -> Findings {
        let diagnostics = lint::check(document).into_iter().map(|it| it.diagnostic).collect();
        Findings { diagnostics, occupancy: occupancy::of(document) }
    }
}

/// Makes many rows. Instances of a template often launch alike, and those are judged once.
#[derive(Default)]
pub struct RowMaker {
    recent: HashMap<u64, (Document, Findings), foldhash::fast::RandomState>,
}

impl RowMaker {
    const MOST_RECENT: usize = 1024;

    pub fn row(&mut self, kernel: Kernel) -> Row {
        let mut document = kernel.bare_document();
        if document.kind != &descriptor::KIND {
            return Row::new(kernel);
        }
        // It differs for each kernel, and only the rules that need the file look at it.
        descriptor::clear_entry_offset(&mut document);
        let counts = (kernel.metadata.vgprs, kernel.metadata.sgprs);
        let key = self.recent.hasher().hash_one((document.bytes(), counts));
        if let Some((_, findings)) = self.recent.get(&key).filter(|(known, _)| *known == document) {
            return Row::with(kernel, &document, findings.clone());
        }
        if self.recent.len() == Self::MOST_RECENT {
            self.recent.clear();
        }
        let findings = Findings::of(&document);
        let row = Row::with(kernel, &document, findings.clone());
        self.recent.insert(key, (document, findings));
        row
    }
}

impl Row {
    pub fn new(kernel: Kernel) -> Row {
        let document = kernel.bare_document();
        Row::with(kernel, &document, Findings::of(&document))
    }

    fn with(kernel: Kernel, document: &Document, findings: Findings) -> Row {
        let Findings { mut diagnostics, occupancy } = findings;
        crate::read::object::lint::check(&kernel, document, &mut diagnostics);
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
        let counts = Counts::new(&kernel.metadata, document);
        Row { kernel, counts, occupancy, diagnostics }
    }

    pub fn waves(&self) -> Option<u32> {
        self.occupancy.as_ref().map(|occupancy| occupancy.waves_per_simd)
    }

    /// What the table's columns have no room for, each with a label.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let Row { kernel, counts, .. } = self;
        let mut facts = Vec::new();
        if kernel.name.demangled.is_some() {
            facts.push(("Symbol", text::printable(&kernel.name.symbol)));
        }
        if !kernel.place.is_empty() {
            facts.push(("Found in", text::printable(&kernel.place)));
        }
        facts.push(("Form", format!("{}, for {}", kernel.form(), kernel.target)));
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
        if counts.spills() > Some(0) {
            let vgprs = text::count(counts.vgpr_spills.unwrap_or(0), "VGPR");
            let sgprs = text::count(counts.sgpr_spills.unwrap_or(0), "SGPR");
            facts.push(("Spilled", format!("{vgprs} and {sgprs}")));
        }
        facts
    }

    /// The diagnostics that are more than notes.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Note)
    }
}
