//! One document being worked on, with the text typed for it.

use std::borrow::Cow;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::document::{Document, Moved, Preset};
use wavebits::launch::EXAMPLES;
use wavebits::target::Target;
use wavebits::{Diagnostic, Severity};

use super::draft::Typed;
use super::{Coding, Draft, Edit, Form, Launching, patch};
use crate::store::as_text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Editing {
    /// While a draft has an error, these are the last good bits.
    #[serde(with = "as_text::required")]
    pub document: Rc<Document>,
    /// At most one for each form.
    drafts: Vec<Rc<Draft>>,
    /// The title of the preset that it began as.
    pub preset: Option<Rc<str>>,
    /// Whether it has changed since then.
    pub is_edited: bool,
    /// How it is launched, once that has been said. See [`Editing::launched`].
    pub launch: Option<Launching>,
    /// It is the registers at a dispatch, which only the Launch view shows.
    #[serde(default)]
    pub is_dispatch: bool,
    /// What it came with to be compared with. Other documents do not see it.
    #[serde(default, with = "as_text::optional")]
    pub pin: Option<Rc<Document>>,
    #[serde(default)]
    pub code: Option<Coding>,
    /// It is code alone. The descriptor only says which GPU and wave size that is for.
    #[serde(default)]
    pub is_bare: bool,
}

impl Editing {
    pub fn new(document: Document) -> Editing {
        Editing {
            document: Rc::new(document),
            drafts: Vec::new(),
            preset: None,
            is_edited: false,
            launch: None,
            is_dispatch: false,
            pin: None,
            code: None,
            is_bare: false,
        }
    }

    pub fn of_preset(preset: &Preset, document: Document) -> Editing {
        Editing { preset: Some(preset.title.into()), ..Editing::new(document) }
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

    /// The warnings that only typed text can give.
    pub fn text_warnings(&self) -> Vec<Diagnostic> {
        let remarks = self.drafts.iter().flat_map(|draft| draft.remarks(&self.document));
        remarks.filter(|remark| remark.severity == Severity::Warning).collect()
    }

    /// As the Launch view has it. A preset with no launch yet takes its example's arguments.
    pub fn launched(&self) -> Cow<'_, Editing> {
        if self.launch.is_some() {
            return Cow::Borrowed(self);
        }
        let plain = || Editing { launch: Some(Launching::default()), ..self.clone() };
        Cow::Owned(self.with_example().unwrap_or_else(plain))
    }

    fn with_example(&self) -> Option<Editing> {
        let is_fresh = self.preset.is_some() && self.document.context.arguments.is_empty();
        let example = EXAMPLES.iter().find(|it| is_fresh && it.kernel == &*self.document.name)?;
        let mut kernel = Document::clone(&self.document);
        let setup = example.apply(&mut kernel).ok()?;
        if kernel.bytes() != self.document.bytes() {
            return None;
        }
        let mut editing = self.clone();
        editing.take_document(kernel);
        Some(Editing { launch: Some(Launching::new(setup)), is_edited: self.is_edited, ..editing })
    }

    pub(in crate::store) fn edit(&mut self, edit: &Edit) -> Result<(), Diagnostic> {
        let mut edited = Document::clone(&self.document);
        edit.apply(&mut edited)?;
        self.adopt(Rc::new(edited), None);
        Ok(())
    }

    pub(in crate::store) fn take_document(&mut self, document: Document) {
        self.adopt(Rc::new(document), None);
    }

    pub(in crate::store) fn type_text(&mut self, form: Form, text: Rc<str>) {
        let typed = match self.draft(form) {
            Some(draft) => Typed { text, ..draft.typed.clone() },
            None => Typed { form, text, base: self.document.clone(), chosen: 0 },
        };
        self.take_draft(typed.into());
    }

    pub(in crate::store) fn choose_kernel(&mut self, chosen: usize) {
        if let Some(draft) = self.draft(Form::Amdhsa) {
            self.take_draft(Typed { chosen, ..draft.typed.clone() }.into());
        }
    }

    pub(in crate::store) fn discard(&mut self, form: Form) {
        self.drafts.retain(|draft| draft.typed.form != form);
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
        if let Some(launch) = self.launch.as_mut().filter(|_| from.is_some())
            && old.context.arguments != self.document.context.arguments
        {
            launch.forget_values();
        }
        let others = self.drafts.iter().filter(|draft| Some(draft.typed.form) != from);
        self.drafts = others.filter_map(|draft| followed(draft, &old, &self.document)).collect();
    }

    /// The same intent on another GPU, unless typed text reads there: then the text decides.
    pub(in crate::store) fn retargeted(
        &self,
        target: Target,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<Editing, Diagnostic> {
        if target == self.document.target {
            return Ok(self.clone());
        }
        let mut moved = self.moved_to(self.document.retargeted(target)?, notices);
        moved.code = self.code.as_ref().map(|code| code.moved(&self.document, &moved.document));
        if self.is_bare {
            notices.clear();
        }
        Ok(moved)
    }

    /// The same for a document that is already on its new GPU.
    pub(in crate::store) fn moved_to(
        &self,
        (moved, losses): Moved,
        notices: &mut Vec<Diagnostic>,
    ) -> Editing {
        let target = moved.target;
        let moved = Rc::new(moved);
        let mut editing = Editing { document: moved.clone(), drafts: Vec::new(), ..self.clone() };
        let mut text_decides = false;
        for draft in self.drafts.iter().filter(|draft| !draft.is_as_printed(&self.document)) {
            // Hex that read well stands for the old bits, and must follow them.
            if draft.typed.form != Form::Amdhsa && draft.error().is_none() {
                editing.drafts.extend(followed(draft, &self.document, &editing.document));
                continue;
            }
            let reads_there =
                |draft: &Draft| draft.result.as_ref().is_some_and(|it| it.target == target);
            let reread = draft.rebased(&editing.document);
            if reads_there(&reread) {
                editing.take_draft(reread);
                text_decides = true;
                continue;
            }
            // Good text with lines that the new GPU refuses is ported, line by line.
            let ported = followed(draft, &self.document, &editing.document);
            let ported = ported.filter(|ported| draft.error().is_none() && reads_there(ported));
            editing.drafts.push(ported.unwrap_or_else(|| Rc::new(reread)));
        }
        if !text_decides {
            let note = |loss: String| Diagnostic::note("not-carried-over", loss);
            notices.extend(losses.into_iter().map(note));
        }
        editing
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
