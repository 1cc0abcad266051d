//! Moving a document to another GPU.

use super::{Document, Moved};
use crate::diagnostic::Diagnostic;
use crate::target::Target;

impl Document {
    /// The same intent on `target`.
    pub fn retargeted(&self, target: Target) -> Result<Moved, Diagnostic> {
        self.kind.require_on(target)?;
        if self.gpu() != target.gpu {
            return (self.kind.retarget)(self, target);
        }
        let mut moved = self.clone();
        moved.adjust(|document| document.target = target);
        Ok((moved, Vec::new()))
    }

    /// The same bits, as `target` reads them.
    pub fn reread_on(&self, target: Target) -> Result<Document, Diagnostic> {
        self.kind.require_on(target)?;
        let mut reread = Document { target, ..self.clone() };
        reread.set_wave_size(self.told_wave_size);
        Ok(reread)
    }
}

/// For kinds whose bits mean the same on every GPU, or that no rule can carry over.
pub fn same_bits(document: &Document, target: Target) -> Result<Moved, Diagnostic> {
    Ok((document.reread_on(target)?, Vec::new()))
}
