//! The Numbers view: one bench for each kind that has no view of its own.

use wavebits::document::{Document, Kind};
use wavebits::target::Target;
use wavebits::{Diagnostic, kinds};

use super::{Bench, View, Workspace, preset};

/// The kinds that the Numbers view shows.
pub fn number_kinds() -> impl Iterator<Item = &'static Kind> {
    kinds::ALL.iter().copied().filter(|kind| View::of(kind) == View::Numbers)
}

/// What a kind opens with: its first preset, or else its defaults.
pub(super) fn first_bench(kind: &'static Kind, wanted: Target) -> Result<Bench, Diagnostic> {
    let target = if wanted.gpu.has(kind.on) { wanted } else { kind.default_target() };
    match kind.presets.first() {
        Some(first) => Ok(Bench::of_preset(first, preset::document_on(first, target))),
        None => Document::blank(kind, target).map(Bench::new),
    }
}

impl Workspace {
    /// Shows a kind in its view, as the user left it.
    pub(super) fn show_kind(&mut self, kind: &'static Kind) -> Result<(), Diagnostic> {
        let target = self.target();
        self.view = View::of(kind);
        if self.view != View::Numbers || self.numbers.document.kind == kind {
            return Ok(());
        }
        let kept = self.other_kinds.iter().position(|bench| bench.document.kind == kind);
        let wanted = match kept {
            Some(index) => self.other_kinds.remove(index),
            None => first_bench(kind, target)?,
        };
        self.other_kinds.push(std::mem::replace(&mut self.numbers, wanted));
        Ok(())
    }
}
