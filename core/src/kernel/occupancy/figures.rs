//! A program's occupancy, and the same in words.

use serde::Serialize;

use super::Limiter;
use crate::residency::SizeBasis;
use crate::text;

/// How many waves of a program fit on a SIMD.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Occupancy {
    /// By the hardware's documented rules, on the fullest SIMD. 0 when no workgroup fits.
    pub waves_per_simd: u32,
    /// The kernel is given LDS at launch, and nothing says how much, so fewer waves may fit.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub at_most: bool,
    /// What LLVM 22 reports.
    pub llvm_waves_per_simd: u32,
    /// The most that this GPU can hold.
    pub max_waves_per_simd: u32,
    /// The workgroup size that the figures are for.
    pub workgroup_size: u32,
    /// Where that size comes from.
    pub workgroup_size_is: SizeBasis,
    /// How many workgroups are resident at once.
    pub workgroups: u32,
    /// What they are resident on: "compute unit" or "WGP".
    pub workgroups_on: &'static str,
    /// What keeps it below the maximum.
    pub limiters: Vec<Limiter>,
    /// The smallest change that gains a wave, such as "4 fewer VGPRs".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_gain_a_wave: Option<String>,
    /// For a kernel that spills VGPRs, what caps their count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spills_because: Option<String>,
    /// Why the two figures differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub llvm_differs_because: Option<String>,
    /// Present when the metadata counts fewer registers than the bits allocate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rebuilt: Option<Rebuilt>,
}

/// The padding in a kernel's register counts, and its occupancy once LLVM works that out again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rebuilt {
    /// The VGPRs and AGPRs that the code uses.
    pub vgprs_used: u32,
    /// How many more are allocated now.
    pub vgpr_padding: u32,
    /// The same for SGPRs, where they limit occupancy.
    pub sgpr_padding: u32,
    /// After a rebuild with the same code and the present LDS.
    pub waves_per_simd: u32,
    /// What really limits it, padding aside.
    pub limiters: Vec<Limiter>,
    /// The smallest change to the source that gains a wave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_gain_a_wave: Option<String>,
}

fn limited_by(limiters: &[Limiter]) -> Option<String> {
    let labels: Vec<&str> = limiters.iter().map(|limiter| limiter.label()).collect();
    (!labels.is_empty()).then(|| format!("limited by {}", text::list(&labels, "and")))
}

impl Occupancy {
    /// Such as "4 of 8 waves per SIMD, with workgroups of 256 (required)".
    pub fn headline(&self) -> String {
        format!(
            "{}{} of {} waves per SIMD, with workgroups of {} ({})",
            if self.at_most { "at most " } else { "" },
            self.waves_per_simd,
            self.max_waves_per_simd,
            self.workgroup_size,
            self.workgroup_size_is.label()
        )
    }

    /// Such as "2 workgroups fit on a compute unit".
    pub fn residency(&self) -> String {
        let place = self.workgroups_on;
        let at_this_size = match self.workgroup_size_is {
            SizeBasis::Largest | SizeBasis::Assumed => " at this size",
            SizeBasis::Given | SizeBasis::Required => "",
        };
        match self.workgroups {
            0 => format!("no workgroup fits on a {place}{at_this_size}"),
            1 => format!("1 workgroup fits on a {place}{at_this_size}"),
            count => format!("{count} workgroups fit on a {place}{at_this_size}"),
        }
    }

    /// What there is to say after the [headline](Occupancy::headline), a line each.
    pub fn remarks(&self) -> Vec<String> {
        let mut lines = self.remarks_as_built();
        if let Some(rebuilt) = &self.rebuilt {
            lines.push(rebuilt.padding());
            lines.push(format!("after a rebuild: {}", rebuilt.outlook()));
        }
        lines
    }

    pub(crate) fn limited_by(&self) -> Option<String> {
        limited_by(&self.limiters)
    }

    pub(crate) fn remarks_as_built(&self) -> Vec<String> {
        let mut lines = vec![self.residency()];
        lines.extend(self.limited_by());
        if self.at_most {
            lines.push("it is given LDS at launch, whose size is not known here".to_owned());
        }
        lines.extend(self.spills_because.clone());
        // Advice to cut registers that are only padding is nothing that the source can follow.
        if let Some(change) = self.to_gain_a_wave.as_ref().filter(|_| self.rebuilt.is_none()) {
            lines.push(format!("to gain a wave: {change}"));
        }
        if let Some(reason) = &self.llvm_differs_because {
            lines.push(format!("LLVM 22 says {}, because {reason}", self.llvm_waves_per_simd));
        }
        lines
    }
}

impl Rebuilt {
    /// Such as "the code uses 50 VGPRs; the counts are padded by 126 more".
    pub fn padding(&self) -> String {
        let sgprs = text::count(self.sgpr_padding, "SGPR");
        if self.vgpr_padding == 0 {
            return format!("the counts are padded by {sgprs}");
        }
        let used = text::count(self.vgprs_used, "VGPR");
        let and_sgprs =
            if self.sgpr_padding > 0 { format!(" and by {sgprs}") } else { String::new() };
        format!(
            "the code uses {used}; the counts are padded by {} more{and_sgprs}",
            self.vgpr_padding
        )
    }

    /// Such as "4 waves, limited by LDS".
    pub fn outlook(&self) -> String {
        let mut words = text::count(self.waves_per_simd, "wave");
        if let Some(limit) = limited_by(&self.limiters) {
            words += &format!(", {limit}");
        }
        if let Some(change) = &self.to_gain_a_wave {
            words += &format!("; {change} would gain one");
        }
        words
    }
}
