//! Resource counts with no bits: Mesa's statistics, compiler remarks and metadata.

use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::config::{self, Program};
use crate::limits::text::KERNELS;
use crate::read::asm::metadata;
use crate::target::{Target, cap};
use crate::text;

pub fn from_metadata(source: &str, target: Target) -> Result<Vec<Document>, Diagnostic> {
    let entries = metadata::entries(source);
    let counted = entries.iter().filter_map(|entry| Some((entry, entry.context().usage?)));
    counted
        .take(KERNELS)
        .map(|(entry, usage)| {
            let in_total = if target.gpu.has(cap::UNIFIED_VGPRS) { usage.agprs } else { 0 };
            let program = Program {
                vgprs: usage.vgprs.saturating_sub(in_total),
                agprs: usage.agprs,
                sgprs: usage.sgprs,
                spilled_vgprs: usage.spilled_vgprs,
                spilled_sgprs: usage.spilled_sgprs,
                wave_size: entry.number(".wavefront_size"),
                lds_bytes: entry.number(".group_segment_fixed_size").unwrap_or(0),
                scratch_bytes: entry.number(".private_segment_fixed_size").unwrap_or(0),
                ..Program::default()
            };
            // Given to the encoder, the workgroup size would pad the counts that were stated.
            let mut document = config::encode(target, &program)?;
            document.context.workgroup_size = entry.context().workgroup_size;
            document.context.workgroup_size_is = entry.context().workgroup_size_is;
            Ok(document)
        })
        .collect()
}

/// The first value after `label:`, and the words that follow it.
fn stated<'a>(source: &'a str, labels: &[&str]) -> Option<(u32, &'a str)> {
    labels.iter().find_map(|label| {
        source.match_indices(label).find_map(|(at, _)| {
            let before = source[..at].trim_end_matches(' ');
            let own_word = !source[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
            let is_spill = !label.starts_with("spilled")
                && (before.ends_with("spilled") || before.ends_with("pre-sched"));
            let value = source[at + label.len()..]
                .trim_start_matches(' ')
                .strip_prefix([':', '='])?
                .trim_start();
            let (digits, rest) = value
                .split_at(value.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(value.len()));
            text::number(digits)
                .filter(|_| own_word && !is_spill)
                .map(|number| (number, rest.trim_start_matches(' ')))
        })
    })
}

/// The program, and how its units were taken.
pub fn from_labels(source: &str, target: Target) -> Option<(Program, String)> {
    let source = source.to_ascii_lowercase();
    let number = |labels: &[&str]| stated(&source, labels).map_or(0, |(number, _)| number);
    let mut how = "shader statistics, as a compute program".to_owned();
    let mut program = Program {
        vgprs: stated(&source, &["vgprs", "numvgprs"])?.0,
        agprs: number(&["agprs", "numagprs"]),
        sgprs: number(&["totalnumsgprs", "totalsgprs", "sgprs", "numsgprs"]),
        spilled_sgprs: number(&["spilled sgprs", "sgprs spill"]),
        spilled_vgprs: number(&["spilled vgprs", "vgprs spill"]),
        scratch_bytes: number(&["scratchsize", "scratchsize [bytes/lane]"]),
        wave_size: stated(&source, &["wave size", "wavesize", "subgroup size"])
            .map(|(lanes, _)| lanes),
        ..Program::default()
    };
    let lds_labels = ["lds", "lds size", "ldsbytesize", "lds size [bytes/block]"];
    if let Some((amount @ 1.., unit)) = stated(&source, &lds_labels) {
        let in_blocks = unit.starts_with("block");
        program.lds_bytes =
            amount.saturating_mul(if in_blocks { target.gpu.family.lds_granule } else { 1 });
        how += if in_blocks { ", LDS in blocks" } else { ", LDS in bytes" };
    }
    if let Some((per_wave @ 1.., _)) = stated(&source, &["scratch", "scratch size"]) {
        program.scratch_bytes =
            per_wave.div_ceil(program.wave_size.unwrap_or(target.gpu.default_wave_size()).max(1));
        how += ", scratch in bytes per wave";
    }
    Some((program, how))
}
