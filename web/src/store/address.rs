//! What is showing as a link, and a link as what to show.

use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::content::Content;
use wavebits::lesson;
use wavebits::limits::text::LINK_BYTES;
use wavebits::link::Link;
use wavebits::target::{Target, cap};

use super::{Program, Teaching, View, Workspace};

impl Workspace {
    /// What is showing, without any lesson.
    pub fn state_link(&self) -> Link {
        let document = self.document().filter(|document| Link::can_hold(document));
        let mut link = match (document, self.view) {
            (Some(program), View::Launch) => Link::of(program).with_launch(&self.launch.setup),
            (Some(document), _) => Link::of(document),
            (None, View::R600) => Link::for_r600(self.r600.gpu, &self.r600.source),
            (None, view) => Link::new().with("view", view.name()),
        };
        if let Some(pin) = self.pinned().filter(|pin| Link::can_hold(pin)) {
            link.push("pin", Link::of(pin).to_string());
        }
        link
    }

    pub fn link(&self) -> Link {
        let mut link = self.state_link();
        if let Some(teaching) = &self.teaching {
            link.append(&teaching.keys());
        }
        self.write_presentation(&mut link);
        if self.embedded {
            link.push("embed", "1".to_owned());
        }
        link
    }

    /// The link, or only the view's name where the link would be too long to read back.
    pub fn address(&self) -> String {
        let whole = self.link().to_string();
        if whole.len() <= LINK_BYTES {
            return whole;
        }
        Link::new().with("view", self.view.name()).to_string()
    }

    pub(super) fn open_address(
        &mut self,
        address: &str,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let given = Link::parse(address)?;
        self.embedded = given.get("embed").is_some_and(|value| value != "0");
        if given.is_empty() {
            return Ok(());
        }
        let link = lesson::completed(given);
        let teaching = Teaching::of(&link).unwrap_or_else(|error| {
            notices.push(error);
            None
        });
        // A link that only names a lesson opens at its step's start.
        let state = match &teaching {
            Some(teaching) if link.get("view") == Some("lessons") => teaching.step().start.clone(),
            _ => lesson::state_of(&link),
        };
        let is_bare = !self.load_exactly(&state, notices)?;
        if is_bare && teaching.is_none() && notices.is_empty() {
            let message =
                "this link holds no descriptor, stream or program; it may have been cut short";
            notices.push(Diagnostic::warning("damaged-link", message));
        }
        self.read_presentation(&link);
        self.teaching = teaching.map(|opened| opened.resuming(self.teaching.as_ref()));
        Ok(())
    }

    /// Shows a link's state, with its pin or with none. Gives whether it had any state.
    pub(super) fn load_exactly(
        &mut self,
        link: &Link,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<bool, Diagnostic> {
        let had_state = self.show_content(link, notices)?;
        if link.document(&mut Vec::new()).is_some() && !link.is_launch() {
            self.pin = None;
        }
        self.take_pin(link, notices)?;
        Ok(had_state)
    }

    pub(super) fn load(
        &mut self,
        link: &Link,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if Teaching::is_in(link) {
            // Only the page's own address says whether it is in a frame.
            let embedded = self.embedded;
            self.open_address(&link.to_string(), notices)?;
            self.embedded = embedded;
            return Ok(());
        }
        self.show_content(link, notices)?;
        self.take_pin(link, notices)
    }

    fn take_pin(&mut self, link: &Link, notices: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
        if let Some(pin) = link.get("pin") {
            self.pin = Link::parse(pin)?.document(notices).map(Rc::new);
        }
        Ok(())
    }

    fn show_content(
        &mut self,
        link: &Link,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<bool, Diagnostic> {
        match link.content(notices) {
            Some(Content::Bits(program)) if link.is_launch() => {
                self.put_launch(program, link.launch(notices))?
            }
            Some(Content::Bits(document)) => self.put(document)?,
            Some(Content::R600 { gpu, source }) => self.put_program(Program::new(gpu, &source)),
            None => return self.show_named(link),
        }
        Ok(true)
    }

    /// For a link that names only a view or a GPU. Gives whether it named either.
    fn show_named(&mut self, link: &Link) -> Result<bool, Diagnostic> {
        let view = link.get("view").and_then(View::named);
        let target = link.target().transpose()?;
        if let Some(view) = view.or(target.map(first_view_for)) {
            self.show(view);
        }
        if let Some(target) = target.filter(|_| self.view.has_state()) {
            self.retarget(target, &mut Vec::new())?;
        }
        Ok(view.is_some() || target.is_some())
    }

    pub(super) fn show_as(&mut self, address: &str) -> Result<(), Diagnostic> {
        let link = Link::parse(address)?;
        match link.content(&mut Vec::new()) {
            _ if link.is_launch() => self.show(View::Launch),
            Some(Content::Bits(document)) => self.show_kind(document.kind)?,
            Some(Content::R600 { .. }) => self.show(View::R600),
            None => self.show(link.get("view").and_then(View::named).unwrap_or(self.view)),
        }
        Ok(())
    }
}

/// For a link that names a GPU and nothing else.
fn first_view_for(target: Target) -> View {
    if target.gpu.has(cap::TERASCALE) { View::Config } else { View::Descriptor }
}
