//! Where a kind starts, on the user's GPU if that makes sense.

use wavebits::document::{Document, Kind, Preset};
use wavebits::kernel::lint;
use wavebits::launch::values;
use wavebits::target::{Target, cap};
use wavebits::{Diagnostic, Severity};

use super::Editing;

/// Launch values that only some GPUs have, and that a preset may be there to show.
const SPECIALITIES: [&str; 2] = ["agprs", "kernarg_preload"];

/// What a kind opens with: its first preset, or else its defaults.
pub fn first(kind: &'static Kind, near: Option<Target>) -> Result<Editing, Diagnostic> {
    let near = near.filter(|near| near.gpu.has(kind.on));
    match kind.presets.first() {
        Some(first) => {
            let here = near.map(|target| document_on(first, target)).filter(is_sound);
            Ok(Editing::of_preset(first, here.unwrap_or_else(|| first.document())))
        }
        None => Document::blank(kind, near.unwrap_or(kind.default_target())).map(Editing::new),
    }
}

/// Nobody should first meet a kind with a warning.
fn is_sound(document: &Document) -> bool {
    lint::check(document).iter().all(|found| found.diagnostic.severity == Severity::Note)
}

/// The preset on `target`, or on its own GPU where `target` would lose its point.
pub fn document_on(preset: &Preset, target: Target) -> Document {
    let own = preset.document();
    if own.gpu().has(cap::TERASCALE) != target.gpu.has(cap::TERASCALE) {
        return own;
    }
    let built = (preset.build)(target);
    let moved = built.or_else(|_| own.retargeted(target).map(|(moved, _)| moved));
    moved.ok().filter(|moved| keeps_the_point(&own, moved)).unwrap_or(own)
}

fn keeps_the_point(own: &Document, moved: &Document) -> bool {
    let holds = |document: &Document, name: &str| {
        values::of(document).iter().any(|value| value.holds == name)
    };
    let loses_wave32 = own.is_kernel() && own.wave_size() < moved.wave_size();
    !loses_wave32 && SPECIALITIES.iter().all(|name| holds(own, name) == holds(moved, name))
}
