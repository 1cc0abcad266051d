//! What tools call each quantity.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Name,
    /// Without the AGPRs.
    Vgprs,
    /// Our own tables have this beside a `vgprs` that takes in the AGPRs.
    ArchVgprs,
    LaunchLdsUnknown,
    /// As metadata counts them: with the AGPRs, unless [`Quantity::AccumVgprs`] is beside it.
    VgprCount,
    /// With the AGPRs.
    TotalVgprs,
    /// Raised to the most that keeps the occupancy, which is what LLVM encodes.
    PaddedVgprs,
    PaddedSgprs,
    Agprs,
    AccumVgprs,
    Sgprs,
    VgprBlocks,
    SgprBlocks,
    SpilledVgprs,
    SpilledSgprs,
    /// Bytes, unless `blocks` follows.
    Lds,
    LdsBlocks,
    ScratchPerLane,
    ScratchPerWave,
    WaveSize,
    WaveSizeLog2,
    WorkgroupSize,
    LargestWorkgroup,
    RequiredWorkgroup,
    WorkgroupX,
    WorkgroupY,
    WorkgroupZ,
    FloatMode,
    IeeeMode,
    WgpMode,
    UserSgprs,
    AccumOffset,
    PixelInputs,
    PixelAddresses,
    /// LLVM's own figure, which tells the wave size.
    Occupancy,
}

use Quantity::*;

impl Quantity {
    pub fn counts_vgprs(self) -> bool {
        matches!(self, Vgprs | VgprCount | TotalVgprs | PaddedVgprs)
    }
}

/// In lower case. Spaces and underscores matter: RADV's `Scratch size` is for a wave, and
/// rocprof's `Scratch_Size` for a lane.
#[rustfmt::skip]
const SPELLINGS: &[(Quantity, &[&str])] = &[
    (Name, &["function name", "kernel name", "kernel_name", "kernelname", "kernel-name", "shadername"]),
    (ArchVgprs, &["arch_vgprs"]),
    (LaunchLdsUnknown, &["at_most"]),
    (Vgprs, &["vgprs", "vgpr", "numvgprs", "num_vgprs", "num_vgpr", "arch_vgpr", "arch_vgpr_count", "vgpr count", "vgpr usage", "used_vgprs", "numusedvgprs"]),
    (VgprCount, &["vgpr_count", "workitem_vgpr_count"]),
    (TotalVgprs, &["totalnumvgprs", "total vgprs"]),
    (PaddedVgprs, &["numvgprsforwavespereu", "allocated_vgprs"]),
    (PaddedSgprs, &["numsgprsforwavespereu", "allocated_sgprs"]),
    (Agprs, &["agprs", "agpr", "numagprs", "num_agprs", "num_agpr", "agpr_count", "agpr count"]),
    (AccumVgprs, &["accum_vgpr", "accum_vgpr_count", "accvgprs"]),
    (Sgprs, &["sgprs", "sgpr", "numsgprs", "num_sgprs", "num_sgpr", "totalnumsgprs", "totalsgprs", "total sgprs", "sgpr_count", "wavefront_sgpr_count", "sgpr count", "sgpr usage", "used_sgprs", "numusedsgprs"]),
    (VgprBlocks, &["vgprblocks"]),
    (SgprBlocks, &["sgprblocks"]),
    (SpilledVgprs, &["spilled vgprs", "vgprs spill", "vgpr spills", "vgpr_spills", "vgpr_spill_count", "spillvgprs", "numspilledvgprs"]),
    (SpilledSgprs, &["spilled sgprs", "sgprs spill", "sgpr spills", "sgpr_spills", "sgpr_spill_count", "spillsgprs", "numspilledsgprs"]),
    (Lds, &["lds", "lds size", "lds_size", "ldsbytesize", "lds size [bytes/block]", "lds_usage", "lds_bytes", "lds_block_size", "lds_per_workgroup", "group_segment_fixed_size", "groupsegmentfixedsize", "group_segment_size", "workgroup_group_segment_byte_size"]),
    (ScratchPerLane, &["scratchsize", "scratchsize [bytes/lane]", "scratchsize [bytes/thread]", "scratch_size", "scratch_bytes", "scr", "scratch_per_workitem", "private_segment_fixed_size", "privatesegmentfixedsize", "private_segment_size", "workitem_private_segment_byte_size"]),
    (ScratchPerWave, &["scratch", "scratch size"]),
    (WaveSize, &["wave size", "wavesize", "wave_size", "wavefront_size", "wavefrontsize", "wavefront size", "subgroup size"]),
    (LargestWorkgroup, &["max_flat_workgroup_size", "maxflatworkgroupsize"]),
    (WorkgroupSize, &["workgroup_size", "workgroup size", "constwgsize", "wgr"]),
    (WorkgroupX, &["workgroup_size_x"]),
    (WorkgroupY, &["workgroup_size_y"]),
    (WorkgroupZ, &["workgroup_size_z"]),
    (FloatMode, &["floatmode"]),
    (IeeeMode, &["ieeemode"]),
    (WgpMode, &["workgroup_processor_mode"]),
    (UserSgprs, &["user_sgpr_count", "user sgprs"]),
    (AccumOffset, &["accumoffset"]),
    (PixelInputs, &["spi_ps_input_ena"]),
    (PixelAddresses, &["spi_ps_input_addr"]),
    (Occupancy, &["occupancy", "occupancy [waves/simd]"]),
];

/// Labels that Mesa, AMDVLK or their tools print, and nothing that runs under HSA.
#[rustfmt::skip]
const OF_DRIVERS: [&str; 10] = [
    "spilled vgprs", "spilled sgprs", "subgroups per simd", "max waves", "privmem vgprs", "spillvgprs",
    "spi_ps_input_ena", "numusedvgprs", "resourceusage.numusedvgprs", "pre-sched vgprs",
];

pub fn is_a_drivers(label: &str) -> bool {
    OF_DRIVERS.iter().any(|known| known.eq_ignore_ascii_case(label.trim()))
}

/// After one of these, a label counts something else.
const QUALIFIERS: [&str; 14] = [
    "pre-sched",
    "privmem",
    "private",
    "memory",
    "max",
    "maximum",
    "min",
    "shared",
    "user",
    "free",
    "available",
    "physical",
    "spilled",
    "extra",
];

/// The quantity that a whole key or column heading names.
pub fn exact(label: &str) -> Option<Quantity> {
    let label = label.trim().trim_start_matches('.');
    let has = |spellings: &[&str]| spellings.iter().any(|known| known.eq_ignore_ascii_case(label));
    SPELLINGS.iter().find(|(_, spellings)| has(spellings)).map(|&(quantity, _)| quantity)
}

/// The quantity that the last words of some text name, and those words.
pub fn at_end(text: &str) -> Option<(Quantity, &str)> {
    let follows_gap = |&(at, _): &(usize, char)| {
        !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '-')
    };
    let mut starts = text.char_indices().filter(follows_gap).filter(|(_, c)| c.is_alphabetic());
    let (quantity, at) = starts.find_map(|(at, _)| Some((exact(&text[at..])?, at)))?;
    let before = text[..at].split_whitespace().next_back().unwrap_or_default();
    let is_qualified = QUALIFIERS.iter().any(|word| word.eq_ignore_ascii_case(before));
    (!is_qualified).then_some((quantity, &text[at..]))
}
