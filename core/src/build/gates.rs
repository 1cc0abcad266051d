//! The limits that a build is held to. A gate passes only what it could check.

use super::Row;
use super::comparison::{Comparison, Difference, Loss, Side};
use super::filter::described;
use crate::diagnostic::Diagnostic;
use crate::kernel::Kernel;
use crate::text;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Limits {
    /// Exit with status 1 when a listed kernel has fewer waves per SIMD
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_waves: Option<u32>,
    /// Exit with status 1 when a listed kernel spills more VGPRs and SGPRs
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_spills: Option<u32>,
}

/// `whose` is the kernel, or the kernels.
fn unchecked(loss: Loss, whose: &str) -> Diagnostic {
    let (figure, help) = match loss {
        Loss::Waves => (
            "waves",
            "for LDS that a launch adds, give --launch-lds-bytes, or keep Triton's `.json` beside it",
        ),
        Loss::Spills => ("spills", "a compiler records them in the metadata"),
        Loss::Scratch => ("scratch", "compare builds that record it"),
    };
    let message =
        format!("the {figure} of {whose} cannot be checked: the input does not settle that");
    Diagnostic::error("not-checked", message).help(help)
}

impl Limits {
    pub fn is_any(&self) -> bool {
        self.min_waves.or(self.max_spills).is_some()
    }

    /// Gives the row an error for each limit that it may miss. Returns whether there is any.
    pub fn mark(&self, row: &mut Row) -> bool {
        let errors = [self.waves(row), self.spills(row)];
        let has_missed = errors.iter().any(Option::is_some);
        row.diagnostics.splice(..0, errors.into_iter().flatten());
        has_missed
    }

    fn waves(&self, row: &Row) -> Option<Diagnostic> {
        let least = self.min_waves?;
        match row.waves() {
            Some(waves) if waves < least => {
                let waves = text::count(waves, "wave");
                let message = format!("{waves} per SIMD is below --min-waves {least}");
                Some(Diagnostic::error("too-few-waves", message))
            }
            Some(_) if !row.is_at_most() => None,
            _ => Some(unchecked(Loss::Waves, "this kernel")),
        }
    }

    fn spills(&self, row: &Row) -> Option<Diagnostic> {
        let most = self.max_spills?;
        match row.counts.spills() {
            Some(spills) if spills > most => {
                let spills = text::count(spills, "spilled register");
                let message = format!("{spills} is above --max-spills {most}");
                Some(Diagnostic::error("too-many-spills", message))
            }
            _ if row.counts.vgpr_spills.and(row.counts.sgpr_spills).is_some() => None,
            _ => Some(unchecked(Loss::Spills, "this kernel")),
        }
    }
}

/// A mistyped filter, or the wrong file, must not pass a build.
pub fn nothing_checked() -> Diagnostic {
    Diagnostic::error("no-kernel", "there is no kernel to hold to the limits")
}

pub fn target_assumed(file: &str) -> Diagnostic {
    let message = format!("{file} names no GPU, so its kernels cannot be held to the limits");
    Diagnostic::error("not-checked", message).help("name it with -t")
}

/// An error for each of `losses` that a kernel in both builds suffers, or may.
pub fn failures(
    comparison: &Comparison,
    [old, new]: [&[&Kernel]; 2],
    losses: &[Loss],
) -> Vec<Diagnostic> {
    if losses.is_empty() {
        return Vec::new();
    }
    let unchanged = comparison.same.iter().map(|&(before, after)| Difference {
        before: Some(Side::new(old, before)),
        after: Some(Side::new(new, after)),
    });
    let changed = comparison.differences.iter().filter(|it| it.before.and(it.after).is_some());
    let pairs: Vec<Difference> = changed.copied().chain(unchanged).collect();
    if pairs.is_empty() {
        let message = "the builds have no kernel in common, so nothing was checked";
        return vec![Diagnostic::error("no-kernel", message).help("kernels pair by name and GPU")];
    }
    let those = |fails: &dyn Fn(&Difference) -> bool| {
        let mut failing = pairs.iter().filter(|pair| fails(pair));
        let first = described(new[failing.next()?.after?.index]);
        Some(match failing.count() {
            0 => (first, "has"),
            others => (format!("{first} and {others} more"), "have"),
        })
    };
    let mut errors = Vec::new();
    for &loss in losses {
        if let Some((kernels, verb)) = those(&|pair| pair.suffers(loss)) {
            let message = format!("{kernels} {verb} {}", loss.label());
            errors.push(Diagnostic::error("kernel-got-worse", message));
        }
        let unknown = those(&|pair| !pair.is_checkable(loss) && !pair.suffers(loss));
        errors.extend(unknown.map(|(kernels, _)| unchecked(loss, &kernels)));
    }
    errors
}
