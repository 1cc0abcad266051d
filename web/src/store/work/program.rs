//! The R600 view's program.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::r600::explain::PRESETS;
use wavebits::r600::{self, Assembly, Hints};
use wavebits::read::paste;
use wavebits::target::Gpu;
use wavebits::{Diagnostic, text};

use super::comments;
use crate::store::as_text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    #[serde(with = "as_text::gpu")]
    pub gpu: &'static Gpu,
    pub source: Rc<str>,
    pub code: Option<Rc<CodeDraft>>,
}

impl Default for Program {
    fn default() -> Program {
        Program::new(r600::default_target().gpu, PRESETS[0].source)
    }
}

impl Program {
    pub fn new(gpu: &'static Gpu, source: &str) -> Program {
        // A text area turns every line ending into `\n`, and spans must agree with it.
        let source = text::with_line_feeds(source).replace('\r', "\n");
        Program { gpu, source: source.into(), code: None }
    }

    pub(in crate::store) fn type_source(&mut self, source: Rc<str>) {
        self.source = source;
        self.reread_unfinished_code();
    }

    pub(in crate::store) fn type_code(&mut self, text: Rc<str>) {
        let base = self.code.as_ref().map_or(&self.source, |code| &code.typed.base).clone();
        let draft = CodeDraft::from(TypedCode { gpu: self.gpu, text, base });
        if let Some(source) = &draft.source {
            self.source = source.clone();
        }
        self.code = Some(Rc::new(draft));
    }

    pub(in crate::store) fn retarget(&mut self, gpu: &'static Gpu) {
        if gpu == self.gpu {
            return;
        }
        self.gpu = gpu;
        self.reread_unfinished_code();
        if let Some(source) = self.code.as_ref().and_then(|code| code.source.clone()) {
            self.source = source;
        }
    }

    /// Code that gave a source lives on in it. Other code is kept as it was typed.
    fn reread_unfinished_code(&mut self) {
        let unfinished = self.code.take().filter(|code| code.source.is_none());
        self.code = unfinished.map(|code| {
            let text = code.typed.text.clone();
            Rc::new(TypedCode { gpu: self.gpu, text, base: self.source.clone() }.into())
        });
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TypedCode {
    #[serde(with = "as_text::gpu")]
    gpu: &'static Gpu,
    pub text: Rc<str>,
    /// The source from before the typing.
    base: Rc<str>,
}

/// Machine code as it is being typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "TypedCode", into = "TypedCode")]
pub struct CodeDraft {
    pub typed: TypedCode,
    pub diagnostics: Vec<Diagnostic>,
    /// The source that it disassembles to.
    pub source: Option<Rc<str>>,
    /// The listing of code that has no source.
    pub flat: Option<String>,
}

impl From<CodeDraft> for TypedCode {
    fn from(draft: CodeDraft) -> TypedCode {
        draft.typed
    }
}

impl From<TypedCode> for CodeDraft {
    fn from(typed: TypedCode) -> CodeDraft {
        let mut draft = CodeDraft { typed, diagnostics: Vec::new(), source: None, flat: None };
        if let Err(error) = draft.disassemble() {
            draft.diagnostics.push(error);
        }
        draft
    }
}

impl CodeDraft {
    fn disassemble(&mut self) -> Result<(), Diagnostic> {
        let TypedCode { gpu, text, base } = &self.typed;
        let (whole, _) = paste::code_in_text(gpu, text)?;
        let section = r600::split(gpu, &whole);
        let code = whole[section.programs[0].clone()].to_vec();
        // Only an edit of the old program keeps what code does not hold: comments, stage and LDS.
        let edited = r600::assemble(gpu, base).ok().filter(|old| is_edit_of(old, &code));
        let hints = edited.as_ref().map_or(Hints::default(), Assembly::hints);
        let mut decoded = r600::disassemble(gpu, &code, hints)?;
        if decoded.assembly.is_none() {
            decoded = r600::disassemble(gpu, &code, Hints::default())?;
        }
        match (&decoded.assembly, edited) {
            (Some(_), Some(old)) if old.bytes() == code => self.source = Some(base.clone()),
            (Some(new), Some(_)) => {
                self.source = Some(comments::carried_over(base, &new.canonical_source()).into());
            }
            (Some(new), None) => self.source = Some(new.canonical_source().into()),
            (None, _) => self.flat = Some(decoded.listing.to_string()),
        }
        self.diagnostics = decoded.diagnostics;
        if let count @ 2.. = section.programs.len() {
            let message = format!("this code holds {count} programs, and the first is shown");
            let note = Diagnostic::note("not-used", message);
            self.diagnostics.push(note.help("\"Paste or open\" offers each"));
        }
        self.diagnostics.extend(section.leftover(&whole));
        Ok(())
    }
}

/// Whether most of the old program's words are still in their places.
fn is_edit_of(old: &Assembly, code: &[u8]) -> bool {
    let old = old.bytes();
    let kept = old.chunks(4).zip(code.chunks(4)).filter(|(old, new)| old == new).count();
    2 * kept > old.len().max(code.len()) / 4
}
