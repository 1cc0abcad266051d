//! What an input holds, and what there is to say about how it was read.

use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kernel::lint;
use crate::link::Link;
use crate::target::Target;

/// One way to understand an input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    /// Empty when the user named the form, or no reader knew it.
    pub how: String,
    pub target: Option<Target>,
    pub contents: Vec<Content>,
    /// About the input itself. What lint says comes from the contents.
    pub remarks: Vec<Diagnostic>,
    pub lacks: Lacks,
    /// Set when the input is a link, which can hold more than its content.
    pub link: Option<Link>,
}

/// What the input needs and does not have. The user can supply some of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lacks {
    /// The GPU was only assumed.
    pub target: bool,
    pub symbol: bool,
    /// The names after `.include`.
    pub files: Vec<String>,
    /// Lines that seem to matter were skipped.
    pub lines: bool,
    /// Assembly has no `.amdhsa_kernel` block.
    pub kernel: bool,
}

impl Reading {
    pub fn of<C: Into<Content>>(contents: impl IntoIterator<Item = C>) -> Reading {
        let contents: Vec<Content> = contents.into_iter().map(Into::into).collect();
        Reading { target: contents.first().map(Content::target), contents, ..Reading::default() }
    }

    pub fn refused(target: Option<Target>, error: Diagnostic) -> Reading {
        Reading { target, remarks: vec![error], ..Reading::default() }
    }

    pub fn of_result(target: Target, result: Result<Document, Diagnostic>) -> Reading {
        result.map_or_else(|error| Reading::refused(Some(target), error), |it| Reading::of([it]))
    }

    pub fn named(self, how: impl Into<String>) -> Reading {
        Reading { how: how.into(), ..self }
    }

    pub fn error(&self) -> Option<&Diagnostic> {
        self.remarks.iter().find(|remark| remark.is_error())
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.contents.iter().filter_map(Content::document)
    }

    /// Keeps some of the contents, with the remarks about those.
    pub fn retain(&mut self, is_wanted: impl Fn(&Content) -> bool) {
        let indexes = (0..).zip(&self.contents);
        let kept: Vec<u32> = indexes.filter(|(_, it)| is_wanted(it)).map(|(at, _)| at).collect();
        self.contents.retain(is_wanted);
        self.target = self.contents.first().map(Content::target).or(self.target);
        self.remarks.retain_mut(|remark| {
            let Some(program) = remark.program else { return true };
            let place = kept.binary_search(&program).ok();
            remark.program = place.filter(|_| kept.len() > 1).map(|place| place as u32);
            place.is_some()
        });
    }

    /// The remarks, and then what lint says of each content.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.remarks_and(Content::findings)
    }

    /// Without what the bits alone show, for a view that lints those itself.
    pub fn about_the_input(&self) -> Vec<Diagnostic> {
        self.remarks_and(|content| content.kernel().map(lint::of_file).unwrap_or_default())
    }

    fn remarks_and(&self, findings: impl Fn(&Content) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let mut all = self.remarks.clone();
        for (index, content) in (0..).zip(&self.contents) {
            let program = (self.contents.len() > 1).then_some(index);
            all.extend(findings(content).into_iter().map(|found| Diagnostic { program, ..found }));
        }
        all
    }
}

impl From<Diagnostic> for Reading {
    fn from(error: Diagnostic) -> Reading {
        Reading::refused(None, error)
    }
}
