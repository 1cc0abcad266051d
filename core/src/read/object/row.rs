//! A kernel with what follows from it: its counts, its occupancy and its diagnostics.

use serde::Serialize;

use super::{Kernel, Metadata};
use crate::diagnostic::{Diagnostic, Severity};
use crate::document::Document;
use crate::meaning::lint;
use crate::meaning::occupancy::{self, Occupancy};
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
pub struct Counts {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vgprs: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agprs: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sgprs: Option<u32>,
    /// With no metadata, register counts are what the bits allocate, which is rounded up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rounded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lds_bytes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scratch_bytes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vgpr_spills: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sgpr_spills: Option<u32>,
    pub wave_size: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workgroup_size: Option<u32>,
}

impl Counts {
    /// Register counts come from the metadata, which has them exactly. Sizes come from a
    /// descriptor, which is what the GPU is given; a stream only has them rounded.
    fn new(metadata: &Metadata, document: &Document) -> Counts {
        let size = |encoded: Option<u32>, stated: Option<u32>| {
            if document.is_kernel() { encoded } else { stated.or(encoded) }
        };
        let allocated_vgprs = || document.allocated_vgprs().or(document.bits(fields::NUM_GPRS));
        Counts {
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

    /// Registers of both kinds that were spilled.
    pub fn spills(&self) -> Option<u32> {
        [self.vgpr_spills, self.sgpr_spills].into_iter().flatten().reduce(u32::saturating_add)
    }
}

impl Row {
    pub fn new(kernel: Kernel) -> Row {
        let document = kernel.bare_document();
        let mut diagnostics: Vec<Diagnostic> =
            lint::check(&document).into_iter().map(|finding| finding.diagnostic).collect();
        super::lint::check(&kernel, &document, &mut diagnostics);
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
        let counts = Counts::new(&kernel.metadata, &document);
        Row { kernel, counts, occupancy: occupancy::of(&document), diagnostics }
    }

    pub fn waves(&self) -> Option<u32> {
        self.occupancy.as_ref().map(|occupancy| occupancy.waves_per_simd)
    }

    /// What the table's columns have no room for, each with a label.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let Row { kernel, counts, occupancy, .. } = self;
        let occupancy = occupancy.as_ref().map(|occupancy| {
            let limiters: Vec<&str> =
                occupancy.limiters.iter().map(|limiter| limiter.label()).collect();
            let mut fact = format!(
                "{} of {} waves of {} lanes, in workgroups of {}",
                occupancy.waves_per_simd,
                occupancy.max_waves_per_simd,
                counts.wave_size,
                occupancy.workgroup_size
            );
            if !limiters.is_empty() {
                fact += &format!("; limited by {}", text::list(&limiters, "and"));
            }
            fact.extend(
                occupancy.to_gain_a_wave.iter().map(|change| format!("; {change} would gain one")),
            );
            fact
        });
        let spills = counts.spills().filter(|&spills| spills > 0).map(|_| {
            let count = |spills: Option<u32>, noun| text::count(spills.unwrap_or(0), noun);
            format!(
                "{} and {}",
                count(counts.vgpr_spills, "VGPR"),
                count(counts.sgpr_spills, "SGPR")
            )
        });
        let facts = [
            (
                "Symbol",
                kernel.name.demangled.as_ref().map(|_| text::printable(&kernel.name.symbol)),
            ),
            ("Found in", Some(text::printable(&kernel.place)).filter(|place| !place.is_empty())),
            ("Form", Some(format!("{}, for {}", kernel.form(), kernel.target))),
            ("Occupancy", occupancy),
            ("Spilled", spills),
        ];
        facts.into_iter().filter_map(|(label, fact)| Some((label, fact?))).collect()
    }

    /// The diagnostics that are more than notes.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Note)
    }
}
