//! The `amdhsa.kernels` of a code object's metadata, whole or in an excerpt.

use super::lines::{Labelled, scan};
use super::record::{Record, Records};
use super::spellings::{self, Quantity::*};
use crate::kernel::Metadata;
use crate::read::damage::{Result, text};
use crate::read::metadata::msgpack::Cursor;
use crate::read::metadata::{hsa, yaml};

/// Only indentation tells a kernel's keys from its arguments'. An excerpt can be indented unevenly,
/// or lack the dashes between kernels, and then gives nothing here.
pub fn records(source: &str) -> Records {
    let is_count =
        |found: &Labelled| found.label.starts_with('.') && spellings::exact(found.label).is_some();
    let mut records = Records { form: "kernel metadata", ..Records::default() };
    for excerpt in yaml::excerpts(source).iter().filter(|it| it.contains(".vgpr_count")) {
        if add_kernels(excerpt, &mut records.all).is_err() {
            return Records::default();
        }
    }
    let is_keyed = |&&(quantity, _): &&_| quantity != RequiredWorkgroup;
    let taken = records.all.iter().flat_map(|record| &record.amounts).filter(is_keyed).count();
    if taken < scan(source).filter(is_count).count() { Records::default() } else { records }
}

fn add_kernels(excerpt: &str, records: &mut Vec<Record>) -> Result<()> {
    let (packed, outcome) = yaml::packed(excerpt);
    outcome?;
    let mut lists = hsa::ArgumentLists::lenient();
    let mut listed = Vec::new();
    let mut root = Cursor(&packed);
    if root.is_array() {
        root.array(|entry| hsa::kernel(entry, &mut lists).map(|kernel| listed.push(kernel)))?;
    } else if excerpt.contains("amdhsa.kernels") {
        hsa::read(&packed, &mut lists, &mut listed)?;
    } else {
        listed.push(hsa::kernel(&mut root, &mut lists)?);
    }
    records.extend(listed.into_iter().map(|(symbol, metadata)| record(symbol, metadata)));
    Ok(())
}

fn record(symbol: &[u8], metadata: Metadata) -> Record {
    let required = metadata.required_shape.and(metadata.workgroup()).map(|(size, _)| size);
    let amounts = [
        (VgprCount, metadata.vgprs),
        (Agprs, metadata.agprs),
        (Sgprs, metadata.sgprs),
        (SpilledVgprs, metadata.spilled_vgprs),
        (SpilledSgprs, metadata.spilled_sgprs),
        (Lds, metadata.claims.lds_bytes),
        (ScratchPerLane, metadata.claims.scratch_bytes),
        (WaveSize, metadata.claims.wave_size),
        (WgpMode, metadata.wgp_mode),
        (LargestWorkgroup, metadata.max_workgroup_size),
        (RequiredWorkgroup, required),
    ];
    let name = text(symbol.strip_suffix(b".kd").unwrap_or(symbol));
    Record {
        name: Some(name).filter(|name| !name.is_empty()),
        amounts: amounts.into_iter().filter_map(|(what, amount)| Some((what, amount?))).collect(),
        expects_launch_lds: metadata.expects_launch_lds(),
        ..Record::default()
    }
}
