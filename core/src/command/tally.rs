//! How many kernels were found, and what became of them.

use crate::build::gates;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub found: usize,
    pub listed: usize,
    pub warned: usize,
    /// Those that miss a gate.
    pub failed: usize,
}

impl Tally {
    /// The verdict of the gates on all the files.
    pub fn failure(&self, is_gate: bool) -> Option<Diagnostic> {
        let Tally { listed, failed, .. } = *self;
        if listed == 0 {
            return is_gate.then(gates::nothing_checked);
        }
        let message = format!("the limits are missed by {failed} of the {listed} kernels listed");
        (failed > 0).then(|| Diagnostic::error("limits-missed", message))
    }
    pub fn add(&mut self, more: Tally) {
        self.found += more.found;
        self.listed += more.listed;
        self.warned += more.warned;
        self.failed += more.failed;
    }
}
