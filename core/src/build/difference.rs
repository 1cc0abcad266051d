//! How one kernel differs between two builds, and whether that is for the worse.

use serde::{Deserialize, Serialize};

use crate::kernel::{Counts, Kernel};

/// A [`Verdict`] that does not tell changes apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Added,
    Removed,
    Changed,
}

/// A way in which a kernel can get worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Loss {
    /// Fewer waves are resident
    Waves,
    /// More registers are spilled
    Spills,
    /// More scratch is used
    Scratch,
}

impl Loss {
    pub const ALL: [Loss; 3] = [Loss::Waves, Loss::Spills, Loss::Scratch];

    pub fn label(self) -> &'static str {
        match self {
            Loss::Waves => "fewer waves",
            Loss::Spills => "more spills",
            Loss::Scratch => "more scratch",
        }
    }
}

/// A kernel in one of the two builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// Its place in that build's list.
    pub index: usize,
    pub counts: Counts,
    pub waves: Option<u32>,
    /// The waves on four SIMDs. Those on the fullest one can stay while these fall.
    pub resident_waves: Option<u32>,
    pub is_at_most: bool,
}

impl Side {
    pub(super) fn new(kernels: &[&Kernel], index: usize) -> Side {
        let resources = kernels[index].resources();
        let demand = resources.demand();
        Side {
            index,
            counts: resources.counts(),
            waves: demand.map(|demand| demand.waves(resources.gpu)),
            resident_waves: demand.map(|demand| demand.resident_waves(resources.gpu)),
            is_at_most: resources.launch_lds_bytes.is_none(),
        }
    }

    /// Both kinds, or else unknown.
    pub(super) fn spills(&self) -> Option<u32> {
        Some(self.counts.vgpr_spills?.saturating_add(self.counts.sgpr_spills?))
    }

    pub(super) fn figures(&self) -> [(&'static str, Option<u32>); 9] {
        let counts = &self.counts;
        [
            ("waves", self.waves),
            ("spills", counts.spills()),
            ("scratch", counts.scratch_bytes),
            ("VGPRs", counts.vgprs_proper()),
            ("AGPRs", counts.agprs_in_use()),
            ("SGPRs", counts.sgprs),
            ("LDS", counts.lds_bytes),
            ("wave size", Some(counts.wave_size)),
            ("workgroup size", counts.workgroup_size),
        ]
    }
}

/// A kernel that is not the same in both builds. It has at least one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub before: Option<Side>,
    pub after: Option<Side>,
}

impl Difference {
    pub fn fate(&self) -> Fate {
        match (self.before, self.after) {
            (None, _) => Fate::Added,
            (_, None) => Fate::Removed,
            _ => Fate::Changed,
        }
    }

    /// By how much a changed kernel got worse; below 0 where it got better. Waves count in
    /// thousandths, since going from 2 to 1 costs more than going from 8 to 7.
    pub(super) fn lost(&self, loss: Loss) -> i64 {
        let (Some(before), Some(after)) = (self.before, self.after) else { return 0 };
        let growth = |old: Option<u32>, new: Option<u32>| match (old, new) {
            (Some(old), Some(new)) => i64::from(new) - i64::from(old),
            _ => 0,
        };
        match loss {
            Loss::Waves => {
                let had = i64::from(before.resident_waves.unwrap_or(0).max(1));
                -1000 * growth(before.resident_waves, after.resident_waves) / had
            }
            Loss::Spills => growth(before.counts.spills(), after.counts.spills()),
            Loss::Scratch => growth(before.counts.scratch_bytes, after.counts.scratch_bytes),
        }
    }

    pub fn suffers(&self, loss: Loss) -> bool {
        self.lost(loss) > 0
    }

    /// Whether the figures for a kernel in both builds can show that it suffers no such loss.
    pub fn is_checkable(&self, loss: Loss) -> bool {
        let (Some(before), Some(after)) = (self.before, self.after) else { return true };
        let settles = |old: Option<u32>, new: Option<u32>| new == Some(0) || old.and(new).is_some();
        match loss {
            Loss::Waves => before.waves.and(after.waves).is_some() && !after.is_at_most,
            Loss::Spills => settles(before.spills(), after.spills()),
            Loss::Scratch => settles(before.counts.scratch_bytes, after.counts.scratch_bytes),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.fate() {
            Fate::Added => Verdict::Added,
            Fate::Removed => Verdict::Removed,
            Fate::Changed if Loss::ALL.iter().any(|&loss| self.lost(loss) > 0) => Verdict::Worse,
            Fate::Changed if Loss::ALL.iter().any(|&loss| self.lost(loss) < 0) => Verdict::Better,
            Fate::Changed => Verdict::Changed,
        }
    }
}

/// What became of a kernel, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It has fewer waves, more spills or more scratch, whatever else it gained.
    Worse,
    /// Only the older build has it.
    Removed,
    /// Only the newer build has it.
    Added,
    /// It differs, but in none of those three.
    Changed,
    /// It gained in one of them, and lost in none.
    Better,
}

impl Verdict {
    /// Every verdict, in order.
    pub const ALL: &[Verdict] =
        &[Verdict::Worse, Verdict::Removed, Verdict::Added, Verdict::Changed, Verdict::Better];

    /// As JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Worse => "worse",
            Verdict::Removed => "removed",
            Verdict::Added => "added",
            Verdict::Changed => "changed",
            Verdict::Better => "better",
        }
    }
}
