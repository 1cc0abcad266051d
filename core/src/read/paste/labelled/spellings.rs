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
    /// For a wave if Mesa printed it, and for a lane otherwise.
    Scratch,
    WaveSize,
    WaveSizeLog2,
    WorkgroupSize,
    /// OpenMP's teams and threads, as `320x 256`.
    Launch,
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
    /// RADV's, which counts a wave64 twice from GFX10.
    Subgroups,
}

use Quantity::*;

impl Quantity {
    pub fn counts_vgprs(self) -> bool {
        matches!(self, Vgprs | VgprCount | TotalVgprs | PaddedVgprs)
    }
}

/// In lower case.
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
    (Lds, &["lds", "lds size", "lds_size", "ldsbytesize", "lds size [bytes/block]", "lds_usage", "lds usage", "lds allocation", "used_lds_bytes", "ldsusagesizeinbytes", "lds_bytes", "lds_block_size", "lds_per_workgroup", "group_segment_fixed_size", "groupsegmentfixedsize", "group_segment_size", "workgroup_group_segment_byte_size"]),
    (ScratchPerLane, &["scratchsize", "scratchsize [bytes/lane]", "scratchsize [bytes/thread]", "scratch_size", "scratch_bytes", "scr", "scratch allocation", "scratch_mem", "scratchmemusageinbytes", "scratch_per_workitem", "private_segment_fixed_size", "privatesegmentfixedsize", "private_segment_size", "workitem_private_segment_byte_size"]),
    (Scratch, &["scratch", "scratch size"]),
    (WaveSize, &["wave size", "wavesize", "wave_size", "wavefront_size", "wavefrontsize", "wavefront size", "subgroup size"]),
    (LargestWorkgroup, &["max_flat_workgroup_size", "maxflatworkgroupsize", "constwgsize"]),
    (WorkgroupSize, &["workgroup_size", "workgroup size", "wgr", "threads_per_workgroup"]),
    (Launch, &["teams x thrds", "teamsxthrds"]),
    (WorkgroupX, &["workgroup_size_x", "cl_workgroup_x_dimension", "computeworkgroupsize0"]),
    (WorkgroupY, &["workgroup_size_y", "cl_workgroup_y_dimension", "computeworkgroupsize1"]),
    (WorkgroupZ, &["workgroup_size_z", "cl_workgroup_z_dimension", "computeworkgroupsize2"]),
    (FloatMode, &["floatmode"]),
    (IeeeMode, &["ieeemode"]),
    (WgpMode, &["workgroup_processor_mode"]),
    (UserSgprs, &["user_sgpr_count", "user sgprs"]),
    (AccumOffset, &["accumoffset"]),
    (PixelInputs, &["spi_ps_input_ena"]),
    (PixelAddresses, &["spi_ps_input_addr"]),
    (Occupancy, &["occupancy", "occupancy [waves/simd]"]),
    (Subgroups, &["subgroups per simd", "maxwaves"]),
];

/// Labels that Mesa, AMDVLK or their tools print, and nothing that runs under HSA.
#[rustfmt::skip]
const OF_DRIVERS: [&str; 17] = [
    "spilled vgprs", "spilled sgprs", "spillvgprs", "spillsgprs", "subgroups per simd", "maxwaves", "max waves",
    "pre-sched vgprs", "pre-sched sgprs", "prevgprs", "presgprs", "inverse throughput", "driver pipeline hash",
    "privmem vgprs", "private memory vgprs", "spi_ps_input_ena", "numusedvgprs",
];

pub fn is_a_drivers(label: &str) -> bool {
    let label = label.trim();
    // RADV alone gives the second word no capital.
    label == "Scratch size" || OF_DRIVERS.iter().any(|known| known.eq_ignore_ascii_case(label))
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
