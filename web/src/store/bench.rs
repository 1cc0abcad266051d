//! One document being worked on, with the text typed for it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::Diagnostic;
use wavebits::document::{Document, Moved, Preset};
use wavebits::kinds::config::Stage;
use wavebits::target::Target;

use super::draft::Typed;
use super::{Draft, Edit, Form, patch, preset, saved};

/// Acts on the bench that is showing.
#[derive(Clone, Debug)]
pub enum BenchAction {
    Edit(Edit),
    Type(Form, Rc<str>),
    /// Drops the typed text, for the one that the bits print as.
    Discard(Form),
    ChooseKernel(usize),
    /// By its place in [`Bench::presets`].
    Preset(usize),
    Stage(Stage),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bench {
    /// While a draft has an error, these are the last good bits.
    #[serde(with = "saved::required")]
    pub document: Rc<Document>,
    /// At most one for each form.
    drafts: Vec<Rc<Draft>>,
    /// The title of the preset that it began as.
    pub preset: Option<Rc<str>>,
    /// Whether it has changed since then.
    pub is_edited: bool,
}

impl Bench {
    pub fn new(document: Document) -> Bench {
        Bench { document: Rc::new(document), drafts: Vec::new(), preset: None, is_edited: false }
    }

    pub fn of_preset(preset: &Preset, document: Document) -> Bench {
        Bench { preset: Some(preset.title.into()), ..Bench::new(document) }
    }

    pub fn presets(&self) -> &'static [Preset] {
        self.document.kind.presets
    }

    pub fn draft(&self, form: Form) -> Option<&Rc<Draft>> {
        self.drafts.iter().find(|draft| draft.typed.form == form)
    }

    /// Whether some text has an error, so that the bits are not what the user last asked for.
    pub fn is_stale(&self) -> bool {
        self.drafts.iter().any(|draft| draft.error().is_some())
    }

    pub(super) fn with_preset(&self, index: usize) -> Option<Bench> {
        let preset = self.presets().get(index)?;
        Some(Bench::of_preset(preset, preset::document_on(preset, self.document.target)))
    }

    pub(super) fn edit(&mut self, edit: &Edit) -> Result<(), Diagnostic> {
        let mut edited = Document::clone(&self.document);
        edit.apply(&mut edited)?;
        self.adopt(Rc::new(edited), None);
        Ok(())
    }

    pub(super) fn take_document(&mut self, document: Document) {
        self.adopt(Rc::new(document), None);
    }

    pub(super) fn type_text(&mut self, form: Form, text: Rc<str>) {
        let typed = match self.draft(form) {
            Some(draft) => Typed { text, ..draft.typed.clone() },
            None => Typed { form, text, base: self.document.clone(), chosen: 0 },
        };
        self.take_draft(typed.into());
    }

    pub(super) fn choose_kernel(&mut self, chosen: usize) {
        if let Some(draft) = self.draft(Form::Amdhsa) {
            self.take_draft(Typed { chosen, ..draft.typed.clone() }.into());
        }
    }

    pub(super) fn discard(&mut self, form: Form) {
        self.drafts.retain(|draft| draft.typed.form != form);
    }

    pub(super) fn discard_all(&mut self) {
        self.drafts.clear();
    }

    fn take_draft(&mut self, draft: Draft) {
        let form = draft.typed.form;
        if let Some(result) = &draft.result {
            self.adopt(result.clone(), Some(form));
        }
        self.discard(form);
        self.drafts.push(Rc::new(draft));
    }

    /// Takes new bits, and brings along every draft but the one that they came from.
    fn adopt(&mut self, document: Rc<Document>, from: Option<Form>) {
        if document == self.document {
            return;
        }
        let old = std::mem::replace(&mut self.document, document);
        self.is_edited = true;
        if old.name != self.document.name {
            self.preset = None;
        }
        let others = self.drafts.iter().filter(|draft| Some(draft.typed.form) != from);
        self.drafts = others.filter_map(|draft| followed(draft, &old, &self.document)).collect();
    }

    /// The same intent on another GPU, unless typed text reads there: then the text decides.
    pub(super) fn retargeted(
        &self,
        target: Target,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<Bench, Diagnostic> {
        if target == self.document.target {
            return Ok(self.clone());
        }
        Ok(self.moved_to(self.document.retargeted(target)?, notices))
    }

    /// The same for a document that is already on its new GPU.
    pub(super) fn moved_to(&self, (moved, losses): Moved, notices: &mut Vec<Diagnostic>) -> Bench {
        let target = moved.target;
        let moved = Rc::new(moved);
        let mut bench = Bench { document: moved.clone(), drafts: Vec::new(), ..self.clone() };
        let mut text_decides = false;
        for draft in self.drafts.iter().filter(|draft| !draft.is_as_printed(&self.document)) {
            // Hex that read well stands for the old bits, and must follow them.
            if draft.typed.form != Form::Amdhsa && draft.error().is_none() {
                bench.drafts.extend(followed(draft, &self.document, &bench.document));
                continue;
            }
            let reread = draft.rebased(&bench.document);
            if reread.result.as_ref().is_some_and(|result| result.target == target) {
                bench.take_draft(reread);
                text_decides = true;
            } else {
                bench.drafts.push(Rc::new(reread));
            }
        }
        if !text_decides {
            let note = |loss: String| Diagnostic::note("not-carried-over", loss);
            notices.extend(losses.into_iter().map(note));
        }
        bench
    }
}

/// A draft after the bits changed elsewhere. `None` when it holds nothing that they do not.
fn followed(draft: &Draft, old: &Document, new: &Rc<Document>) -> Option<Rc<Draft>> {
    if draft.is_as_printed(old) {
        return None;
    }
    let Typed { form, ref text, chosen, .. } = draft.typed;
    let patched = match form {
        Form::Amdhsa => patch::directives(text, &form.print(old), &form.print(new)),
        _ if draft.error().is_some() => None,
        _ => patch::lines(text, &form.print(old), &form.print(new)),
    };
    let text = patched.map_or_else(|| text.clone(), Rc::from);
    let followed = Draft::from(Typed { form, text, base: new.clone(), chosen });
    let is_only_hex = form != Form::Amdhsa && !patch::has_comments(&followed.typed.text);
    if is_only_hex && followed.is_behind(new) {
        return None;
    }
    Some(Rc::new(followed))
}
