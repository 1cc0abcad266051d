//! A build's kernels, counted for each target.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Row;
use crate::target::Target;

/// The targets in order of first appearance.
#[derive(Debug, Default)]
pub struct Summary(pub Vec<TargetSummary>);

#[derive(Debug, Serialize)]
pub struct TargetSummary {
    #[serde(skip)]
    id: Target,
    pub target: String,
    pub kernels: usize,
    /// How many kernels have each number of waves per SIMD.
    pub waves: BTreeMap<u32, usize>,
    pub with_spills: usize,
    pub with_scratch: usize,
    /// How many kernels have each warning.
    pub warnings: BTreeMap<&'static str, usize>,
}

impl Summary {
    pub fn add(&mut self, row: &Row) {
        let summary = self.of_target(row.kernel.target());
        summary.kernels += 1;
        summary.with_spills += usize::from(row.counts.spills() > Some(0));
        summary.with_scratch += usize::from(row.counts.scratch_bytes > Some(0));
        if let Some(waves) = row.waves() {
            *summary.waves.entry(waves).or_default() += 1;
        }
        let mut codes: Vec<&str> = row.warnings().map(|warning| warning.code).collect();
        codes.dedup();
        for code in codes {
            *summary.warnings.entry(code).or_default() += 1;
        }
    }

    fn of_target(&mut self, id: Target) -> &mut TargetSummary {
        let known = self.0.iter().position(|summary| summary.id == id);
        if known.is_none() {
            self.0.push(TargetSummary {
                id,
                target: id.to_string(),
                kernels: 0,
                waves: BTreeMap::new(),
                with_spills: 0,
                with_scratch: 0,
                warnings: BTreeMap::new(),
            });
        }
        let index = known.unwrap_or(self.0.len() - 1);
        &mut self.0[index]
    }
}
