//! What is showing as a link, and a link as what to show.

use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::content::Content;
use wavebits::lesson;
use wavebits::limits::text::LINK_BYTES;
use wavebits::link::Link;
use wavebits::listing::Listing;
use wavebits::target::{Target, cap};

use crate::store::sheet::{Serial, Work, Worth};
use crate::store::{Coding, Cursor, Editing, Place, Program, Teaching, View, Workspace};

impl Workspace {
    /// What is showing, without any lesson.
    pub fn state_link(&self) -> Link {
        let mut link = match self.sheet().filter(|sheet| sheet.work.can_be_saved()) {
            Some(sheet) => sheet.work.link(self.view),
            None => Link::new().with("view", self.view.name()),
        };
        if self.view == View::Code {
            self.cursor().add_to(&mut link);
        }
        if let Some(pin) = self.pinned().filter(|pin| Link::can_hold(pin)) {
            link.push("pin", Link::of(pin).to_string());
        }
        link
    }

    pub fn link(&self) -> Link {
        let mut link = self.state_link();
        if let Some(teaching) = self.teaching() {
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
        if given.is_empty() || given == self.link() {
            return Ok(());
        }
        let link = lesson::completed(given);
        notices.extend(lesson::Lesson::cut_short(&link));
        self.is_in_lesson = false;
        if Teaching::is_in(&link) {
            match Teaching::of(self.take_serial(), &link) {
                Ok(teaching) => teaching.into_iter().for_each(|it| self.open_lesson(it)),
                Err(error) => notices.push(error),
            }
        }
        let state = lesson::state_of(&link);
        if !self.is_in_lesson {
            if !self.show_unless_shown(&state, Worth::Brought, notices)? && notices.is_empty() {
                let message =
                    "this link holds no descriptor, stream or program; it may have been cut short";
                notices.push(Diagnostic::warning("damaged-link", message));
            }
        } else if link.get("view") == Some("lessons") {
            // A link that only names a lesson opens at its step's start.
            self.show_step(notices)?;
        } else {
            self.show_state(&state, Worth::Given, notices)?;
            self.note_attempt();
        }
        self.read_presentation(&link);
        Ok(())
    }

    pub(super) fn return_to(
        &mut self,
        address: &str,
        place: Place,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let link = lesson::completed(Link::parse(address)?);
        self.is_in_lesson = false;
        if let Some((serial, step, is_writing)) = place.lesson {
            if self.reopen_lesson(serial).is_none()
                && let Some(teaching) = Teaching::of(serial, &link)?
            {
                self.open_lesson(teaching);
            }
            if let Some(teaching) = self.teaching_mut() {
                teaching.go_to(step);
                teaching.is_writing = is_writing;
                teaching.is_own |= is_writing;
            }
        }
        if let Some(sheet) = place.sheet {
            self.revisit(sheet, &lesson::state_of(&link), notices)?;
        }
        self.view = place.view;
        self.embedded = place.embedded;
        Ok(())
    }

    /// Shows a sheet as it was left. One that has gone is made again from its link.
    pub(super) fn revisit(
        &mut self,
        serial: Serial,
        link: &Link,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if self.raise(serial) {
            self.view = View::of_link(link).unwrap_or(self.view);
        } else if let Some(work) = work_in(link, notices)? {
            self.open(work, Worth::Given);
            self.view = View::of_link(link).unwrap_or(self.view);
            if let Some(sheet) = self.sheet_mut() {
                sheet.serial = serial;
            }
        }
        Ok(())
    }

    pub(super) fn load(
        &mut self,
        link: &Link,
        worth: Worth,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if Teaching::is_in(link) {
            // Only the page's own address says whether it is in a frame.
            let embedded = self.embedded;
            self.open_address(&link.to_string(), notices)?;
            self.embedded = embedded;
            return Ok(());
        }
        self.show_unless_shown(link, worth, notices).map(drop)
    }

    /// If the link's view has all that it says already, the sheet there stays, with its drafts.
    fn show_unless_shown(
        &mut self,
        link: &Link,
        worth: Worth,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<bool, Diagnostic> {
        let mut kept = self.clone();
        let had_state = self.show_state(link, worth, notices)?;
        kept.view = self.view;
        let is_whole = self.sheet().is_some_and(|sheet| sheet.work.can_be_saved());
        if is_whole && kept.state_link() == self.state_link() {
            *self = kept;
        }
        Ok(had_state)
    }

    /// Shows a link's state on a new sheet. Gives whether it had any.
    pub(super) fn show_state(
        &mut self,
        link: &Link,
        worth: Worth,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<bool, Diagnostic> {
        let Some(work) = work_in(link, notices)? else {
            return self.show_named(link);
        };
        self.view = View::of_link(link).unwrap_or(work.home());
        self.open(work, worth);
        self.set_cursor(Cursor::of(link));
        Ok(true)
    }

    /// For a link that names only a view or a GPU. Gives whether it named either.
    fn show_named(&mut self, link: &Link) -> Result<bool, Diagnostic> {
        let view = link.get("view").and_then(View::named);
        let target = link.target().transpose()?;
        if let Some(view) = view.or(target.map(first_view_for)) {
            self.show(view);
        }
        // The move is made on a copy, as the link is other work.
        let shown = self.sheet().filter(|sheet| target.is_some_and(|it| it != sheet.work.target()));
        if let Some((work, target)) = shown.map(|sheet| sheet.work.clone()).zip(target) {
            self.open(work, Worth::Given);
            self.retarget(target, &mut Vec::new())?;
        }
        Ok(view.is_some() || target.is_some())
    }
}

fn work_in(link: &Link, notices: &mut Vec<Diagnostic>) -> Result<Option<Work>, Diagnostic> {
    let content = link.content(notices);
    let code = content.as_ref().and_then(Content::code);
    let code = code.map(|(code, _)| Coding::new(code.bytes(), link.source()));
    let mut work = match content {
        Some(Content::Launch(kernel, setup)) => Work::launch(kernel.bits, *setup),
        Some(Content::Kernel(kernel)) => Work::Bits(Editing::new(kernel.bits)),
        Some(Content::Bits(document)) => Work::Bits(Editing::new(document)),
        Some(Content::R600 { gpu, source }) => Work::R600(Program::new(gpu, &source)),
        Some(Content::Code { target, wave_size, .. }) => {
            let mut editing = Editing::new(Listing::blank_kernel(target, wave_size)?);
            editing.is_bare = true;
            Work::Bits(editing)
        }
        None => return Ok(None),
    };
    if let Work::Bits(editing) = &mut work {
        editing.code = code;
    }
    if let (Work::Bits(editing), Some(pin)) = (&mut work, link.get("pin")) {
        editing.pin = Link::parse(pin)?.document(notices).map(Rc::new);
    }
    Ok(Some(work))
}

/// For a link that names a GPU and nothing else.
fn first_view_for(target: Target) -> View {
    if target.gpu.has(cap::TERASCALE) { View::Config } else { View::Descriptor }
}
