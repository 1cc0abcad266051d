//! rocprofv3's counts for gfx950, which it once halved.

use super::record::Records;
use super::spellings::Quantity::{AccumVgprs, VgprCount, Vgprs};
use crate::diagnostic::Diagnostic;
use crate::target::{Gpu, cap};
use crate::text;

/// Until rocm-systems' pull request 5862, it gave half of all the registers as VGPRs, and no AGPRs.
pub fn mend(records: &mut Records, gpu: &Gpu) {
    let is_mended = records.all.iter().any(|record| record.get(AccumVgprs) > Some(0));
    if !gpu.has(cap::CDNA4) || is_mended {
        return;
    }
    let rows = records.all.iter_mut().filter(|record| record.get(AccumVgprs).is_some());
    let amounts = rows.flat_map(|record| &mut record.amounts);
    let counts = amounts.filter(|(quantity, _)| matches!(quantity, VgprCount | Vgprs));
    let mut counts: Vec<&mut u32> = counts.map(|(_, count)| count).collect();
    let Some(&&mut most) = counts.iter().max() else { return };
    let granule = gpu.vgpr_granule(64);
    let doubled = most.saturating_mul(2);
    let rows = text::count(counts.len() as u32, "row");
    let message = match counts.iter().find(|count| !count.is_multiple_of(granule)) {
        Some(&&mut odd) if counts.iter().all(|count| count.is_multiple_of(granule / 2)) => {
            counts.iter_mut().for_each(|count| **count = count.saturating_mul(2));
            format!(
                "rocprofv3 once halved gfx950's VGPR counts, and no true count is {odd}, \
                so the counts of {rows} are doubled"
            )
        }
        Some(_) => return,
        None => format!(
            "{most} VGPRs and no AGPRs is ambiguous on gfx950: it is taken as written, \
            but an older rocprofv3 printed the same for {doubled} registers in all"
        ),
    };
    let help = "`wavebits inspect` on the binary gives the true counts";
    records.notes.push(Diagnostic::warning("count-ambiguous", message).help(help));
}
