//! Moving what is showing to another GPU.

use wavebits::Diagnostic;
use wavebits::compare::elsewhere;
use wavebits::target::{Target, cap};

use crate::store::sheet::Work;
use crate::store::{Editing, View, Workspace};

impl Workspace {
    /// A GPU that cannot have what is showing leads to the view that suits it.
    pub(super) fn retarget(
        &mut self,
        target: Target,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let is_r600 = target.gpu.has(cap::TERASCALE);
        let left = self.view;
        let stays = match left {
            View::Config | View::Numbers => true,
            View::R600 => is_r600,
            other => other.has_state() && !is_r600,
        };
        if !stays {
            self.view = if is_r600 { View::R600 } else { View::Descriptor };
        }
        if !stays && left.has_state() {
            let lacks = if is_r600 { "has no kernel descriptors" } else { "runs no R600 programs" };
            let message = format!(
                "{} {lacks}, so this is the {} view. The {} view keeps your work.",
                target.gpu.name,
                self.view.title(),
                left.title()
            );
            notices.push(Diagnostic::note("other-view", message));
        }
        let (is_number, keeps_bits) = (self.view == View::Numbers, self.keeps_bits);
        match self.sheet_mut().map(|sheet| &mut sheet.work) {
            Some(Work::Bits(editing)) if is_number => {
                *editing = moved_number(editing, target, keeps_bits, notices)?
            }
            Some(Work::Bits(editing)) => *editing = editing.retargeted(target, notices)?,
            Some(Work::R600(program)) => program.retarget(target.gpu),
            None => {}
        }
        Ok(())
    }
}

/// Keeps the intent or the bits, as the user chose. Where nothing does the same, the bits stay.
fn moved_number(
    editing: &Editing,
    target: Target,
    keeps_bits: bool,
    notices: &mut Vec<Diagnostic>,
) -> Result<Editing, Diagnostic> {
    let document = &editing.document;
    if target == document.target {
        return Ok(editing.clone());
    }
    let same_bits = document.reread_on(target)?;
    let moved = if keeps_bits {
        (same_bits, Vec::new())
    } else {
        let as_they_are =
            |error| (same_bits, vec![format!("{error}, so the bits stay as they are.")]);
        elsewhere::as_meant(document).retargeted(target).unwrap_or_else(as_they_are)
    };
    let mut moved = editing.moved_to(moved, notices);
    // The same bits may no longer do what the preset's title says.
    moved.is_edited |= keeps_bits;
    Ok(moved)
}
