//! The limits that `inspect` holds each kernel to.

use wavebits::build::Row;
use wavebits::{Diagnostic, text};

#[derive(clap::Args)]
pub struct Gates {
    /// Exit with status 1 when a listed kernel has fewer waves per SIMD
    #[arg(long, value_name = "N")]
    min_waves: Option<u32>,
    /// Exit with status 1 when a listed kernel spills more VGPRs and SGPRs
    #[arg(long, value_name = "N")]
    max_spills: Option<u32>,
}

impl Gates {
    /// Gives the row an error for each gate that it misses. Returns whether it missed any.
    pub fn mark(&self, row: &mut Row) -> bool {
        let mut errors = Vec::new();
        if let Some((waves, least)) = row.waves().zip(self.min_waves)
            && waves < least
        {
            let waves = text::count(waves, "wave");
            let message = format!("{waves} per SIMD is below --min-waves {least}");
            errors.push(Diagnostic::error("too-few-waves", message));
        }
        if let Some((spills, most)) = row.counts.spills().zip(self.max_spills)
            && spills > most
        {
            let spills = text::count(spills, "spilled register");
            let message = format!("{spills} is above --max-spills {most}");
            errors.push(Diagnostic::error("too-many-spills", message));
        }
        let missed = !errors.is_empty();
        row.diagnostics.splice(..0, errors);
        missed
    }

    /// The verdict on all the files.
    pub fn failure(&self, listed: usize, failed: usize) -> Option<Diagnostic> {
        if listed == 0 && self.min_waves.or(self.max_spills).is_some() {
            // A mistyped filter must not pass a build.
            return Some(Diagnostic::error(
                "no-kernel",
                "there is no kernel to hold to the limits",
            ));
        }
        let message = format!("the limits are missed by {failed} of the {listed} kernels listed");
        (failed > 0).then(|| Diagnostic::error("limits-missed", message))
    }
}
