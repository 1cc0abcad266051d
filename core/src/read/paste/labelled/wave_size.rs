//! The wave size that a record's other figures imply, on a GPU that has both.

use super::record::Record;
use super::spellings::Quantity::{Occupancy, Subgroups, VgprBlocks};
use crate::target::Gpu;

/// By the first of these tests that only one size passes.
pub fn implied(record: &Record, gpu: &Gpu) -> Option<u32> {
    let vgprs = record.allocated_vgprs(gpu).max(1);
    let most_waves = |lanes: u32| {
        let (file, step) = gpu.vgpr_file(lanes);
        (file / vgprs.div_ceil(step).saturating_mul(step)).min(gpu.family.wave_slots)
    };
    let subgroups = record.get(Subgroups);
    let tests: [&dyn Fn(u32) -> bool; 4] = [
        &|lanes| record.get(VgprBlocks) == Some(vgprs.div_ceil(gpu.vgpr_granule(lanes)) - 1),
        &|lanes| record.get(Occupancy) == Some(most_waves(lanes)),
        &|lanes| subgroups == Some(most_waves(lanes) * lanes / 32),
        // LDS can only lower the figure.
        &|lanes| {
            subgroups.is_some_and(|it| {
                it.is_multiple_of(lanes / 32) && it / (lanes / 32) <= most_waves(lanes)
            })
        },
    ];
    tests.into_iter().find_map(|fits| match [32, 64].map(fits) {
        [true, false] => Some(32),
        [false, true] => Some(64),
        _ => None,
    })
}

/// The size of every record whose figures imply one.
pub fn common(records: &[Record], gpu: &Gpu) -> Option<u32> {
    let has_both = gpu.has_wave_size(32) && gpu.has_wave_size(64);
    let mut sizes = records.iter().filter(|_| has_both).filter_map(|record| implied(record, gpu));
    sizes.next().filter(|&first| sizes.all(|size| size == first))
}
