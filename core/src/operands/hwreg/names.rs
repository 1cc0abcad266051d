//! LLVM's names for the registers that `s_getreg` and `s_setreg` reach.

use crate::register::rows::{ALL_GFX10, ALL_GFX11, GFX10_AND_11, TO_GFX11};
use crate::target::Gpu;
use crate::target::cap::{AMDGCN, CDNA3, CDNA4, Cap, GCN, GFX9, GFX10, GFX12, GFX103, GFX125};

pub struct Name {
    pub id: u32,
    /// Without `HW_REG_`, and without the `WAVE_` that GFX12 adds to some.
    pub bare: &'static str,
    pub on: Cap,
    gains_wave: bool,
    /// What it holds, for those that have no table of fields.
    pub holds: &'static str,
}

const NEW_NAMES: Cap = GFX12.onward();
const LATE_CDNA: Cap = CDNA3.or(CDNA4);

const fn plain(id: u32, bare: &'static str, on: Cap, holds: &'static str) -> Name {
    Name { id, bare, on, gains_wave: false, holds }
}

const fn wave(id: u32, bare: &'static str, on: Cap, holds: &'static str) -> Name {
    Name { id, bare, on, gains_wave: true, holds }
}

const SAMPLE: &str = "part of the profiler's last sample of the wave";
const SCRATCH_LO: &str = "the low half of the wave's scratch address";
const SCRATCH_HI: &str = "the high half of the wave's scratch address";
const DYNAMIC: &str = "where the wave's dynamic VGPR blocks lie";

#[rustfmt::skip]
pub static NAMES: &[Name] = &[
    wave(1, "MODE", AMDGCN, ""),
    wave(2, "STATUS", AMDGCN, ""),
    plain(3, "TRAPSTS", TO_GFX11, ""),
    plain(4, "HW_ID", GCN, ""),
    wave(4, "STATE_PRIV", NEW_NAMES, ""),
    wave(5, "GPR_ALLOC", AMDGCN, ""),
    wave(6, "LDS_ALLOC", AMDGCN, ""),
    plain(7, "IB_STS", AMDGCN, ""),
    plain(10, "PERF_SNAPSHOT_DATA", NEW_NAMES, SAMPLE),
    plain(11, "PERF_SNAPSHOT_PC_LO", NEW_NAMES, SAMPLE),
    plain(12, "PERF_SNAPSHOT_PC_HI", NEW_NAMES, SAMPLE),
    plain(15, "SH_MEM_BASES", GFX9.onward().and(TO_GFX11), "where scratch and LDS appear among flat addresses"),
    plain(15, "PERF_SNAPSHOT_DATA1", NEW_NAMES, SAMPLE),
    plain(16, "TBA_LO", GFX9.to(GFX103), "the low half of the trap handler's address"),
    plain(16, "PERF_SNAPSHOT_DATA2", NEW_NAMES, SAMPLE),
    plain(17, "TBA_HI", GFX9.to(GFX103), "the high half of the trap handler's address"),
    wave(17, "EXCP_FLAG_PRIV", NEW_NAMES, ""),
    plain(18, "TMA_LO", GFX9.to(GFX103), "the low half of the address of the trap handler's data"),
    plain(18, "PERF_SNAPSHOT_PC_LO", ALL_GFX11, SAMPLE),
    wave(18, "EXCP_FLAG_USER", NEW_NAMES, ""),
    plain(19, "TMA_HI", GFX9.to(GFX103), "the high half of the address of the trap handler's data"),
    plain(19, "PERF_SNAPSHOT_PC_HI", ALL_GFX11, SAMPLE),
    wave(19, "TRAP_CTRL", NEW_NAMES, ""),
    plain(20, "XCC_ID", LATE_CDNA, "which of the GPU's compute dies runs the wave"),
    plain(20, "FLAT_SCR_LO", GFX10_AND_11, SCRATCH_LO),
    wave(20, "SCRATCH_BASE_LO", NEW_NAMES, SCRATCH_LO),
    plain(21, "SQ_PERF_SNAPSHOT_DATA", LATE_CDNA, SAMPLE),
    plain(21, "FLAT_SCR_HI", GFX10_AND_11, SCRATCH_HI),
    wave(21, "SCRATCH_BASE_HI", NEW_NAMES, SCRATCH_HI),
    plain(22, "SQ_PERF_SNAPSHOT_DATA1", LATE_CDNA, SAMPLE),
    plain(22, "XNACK_MASK", GFX10, "the lanes whose address could not be translated"),
    plain(23, "SQ_PERF_SNAPSHOT_PC_LO", LATE_CDNA, SAMPLE),
    wave(23, "HW_ID1", GFX10.onward(), ""),
    plain(24, "SQ_PERF_SNAPSHOT_PC_HI", LATE_CDNA, SAMPLE),
    wave(24, "HW_ID2", GFX10.onward(), ""),
    plain(25, "POPS_PACKER", ALL_GFX10, "the packer of a pixel shader that runs in primitive order"),
    plain(26, "WAVE_SCHED_MODE", NEW_NAMES, "which dependency checks the hardware leaves to the code"),
    plain(27, "PERF_SNAPSHOT_DATA", ALL_GFX11, SAMPLE),
    plain(28, "IB_STS2", GFX125.onward(), ""),
    plain(29, "SHADER_CYCLES", GFX103.or(ALL_GFX11), "a 20-bit count of clock cycles"),
    plain(29, "SHADER_CYCLES_LO", NEW_NAMES, "the low half of a count of clock cycles"),
    plain(30, "SHADER_CYCLES_HI", NEW_NAMES, "the high half of a count of clock cycles"),
    wave(31, "DVGPR_ALLOC_LO", NEW_NAMES, DYNAMIC),
    wave(32, "DVGPR_ALLOC_HI", NEW_NAMES, DYNAMIC),
    plain(33, "XNACK_STATE_PRIV", GFX125.onward(), "the state for replaying memory instructions after a page fault"),
    plain(34, "XNACK_MASK", GFX125.onward(), "the lanes whose address could not be translated"),
];

impl Name {
    /// As LLVM prints it for the GPU.
    pub fn spelling(&self, gpu: &Gpu) -> String {
        let wave = if self.gains_wave && gpu.has(NEW_NAMES) { "WAVE_" } else { "" };
        format!("HW_REG_{wave}{}", self.bare)
    }

    /// Whether LLVM takes `typed` for it on the GPU.
    pub fn answers_to(&self, gpu: &Gpu, typed: &str) -> bool {
        let is_old_id = self.bare == "HW_ID1" && typed == "HW_REG_HW_ID" && gpu.has(ALL_GFX10);
        let is_bare = typed.strip_prefix("HW_REG_") == Some(self.bare);
        gpu.has(self.on) && (is_bare || is_old_id || typed == self.spelling(gpu))
    }
}

pub fn on_gpu(gpu: &Gpu) -> impl Iterator<Item = &'static Name> {
    NAMES.iter().filter(|name| gpu.has(name.on))
}

pub fn of(gpu: &Gpu, id: u32) -> Option<&'static Name> {
    on_gpu(gpu).find(|name| name.id == id)
}
