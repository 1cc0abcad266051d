//! The Numbers view: one bench for each kind that has no view of its own.

use wavebits::compare::elsewhere;
use wavebits::document::{Document, Kind};
use wavebits::kernel::lint;
use wavebits::target::Target;
use wavebits::{Diagnostic, Severity, kinds};

use super::{Bench, View, Workspace, preset};

/// The kinds that the Numbers view shows.
pub fn number_kinds() -> impl Iterator<Item = &'static Kind> {
    kinds::ALL.iter().copied().filter(|kind| View::of(kind) == View::Numbers)
}

/// What a kind opens with: its first preset, or else its defaults.
pub(super) fn first_bench(kind: &'static Kind, wanted: Target) -> Result<Bench, Diagnostic> {
    let target = if wanted.gpu.has(kind.on) { wanted } else { kind.default_target() };
    match kind.presets.first() {
        Some(first) => {
            let here = Some(preset::document_on(first, target)).filter(is_sound);
            Ok(Bench::of_preset(first, here.unwrap_or_else(|| first.document())))
        }
        None => Document::blank(kind, target).map(Bench::new),
    }
}

/// Nobody should first meet a kind with a warning.
fn is_sound(document: &Document) -> bool {
    lint::check(document).iter().all(|found| found.diagnostic.severity == Severity::Note)
}

impl Workspace {
    /// Keeps the intent or the bits, as the user chose. Where nothing does the same, the bits stay.
    pub(super) fn retarget_number(
        &mut self,
        target: Target,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let document = &self.numbers.document;
        let same_bits = document.reread_on(target)?;
        let moved = if self.keeps_bits || target == document.target {
            (same_bits, Vec::new())
        } else {
            let as_they_are =
                |error| (same_bits, vec![format!("{error}, so the bits stay as they are.")]);
            elsewhere::as_meant(document).retargeted(target).unwrap_or_else(as_they_are)
        };
        self.numbers = self.numbers.moved_to(moved, notices);
        // The same bits may no longer do what the preset's title says.
        self.numbers.is_edited |= self.keeps_bits;
        Ok(())
    }

    /// Whether the Numbers view holds a document of this kind, on show or not.
    pub fn has_shown(&self, kind: &Kind) -> bool {
        let mut benches = self.other_kinds.iter().chain([&self.numbers]);
        benches.any(|bench| bench.document.kind == kind)
    }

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
