//! Everything that a component can ask of the store.

use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::document::Kind;
use wavebits::link::Link;
use wavebits::target::Target;

use super::{
    BenchAction, Edit, FilesAction, Input, LaunchAction, LessonAction, PasteAction, ProgramAction,
    View,
};

#[derive(Clone, Debug)]
pub enum Action {
    Change(Change),
    /// A key in a box that holds one value. `change` is what its whole text now asks for, or
    /// `None` while that makes no sense. It replaces what the box's earlier keys did.
    Retype {
        place: Rc<str>,
        change: Option<Change>,
    },
    /// The focus left a box, so the next key starts a new step to undo.
    EndTyping,
    Undo,
    Redo,
    /// The browser went to a new address.
    Open(String),
    /// Back, Forward or a reload reached an entry that the page wrote during `visit`. If nothing
    /// has been opened since, the workspace has later edits than the link, and those are kept.
    Return {
        link: String,
        visit: u64,
    },
    Paste(Rc<Input>),
    /// Shows the paste box with this in it.
    FillPasteBox(Rc<Input>),
    /// Offers the files that came together, or stops.
    ListFiles(Option<super::paste::Dropped>),
    Files(FilesAction),
    Ask(Dialog),
    CloseDialog,
    /// Moves the focus to the control of the field with this key.
    Reveal(String),
    Notify(Diagnostic),
    Dismiss,
}

/// A change to the workspace. It is one step to undo, and changes nothing if it fails.
#[derive(Clone, Debug)]
pub enum Change {
    Show(View),
    /// Shows a kind in its view, as the user left it.
    ShowKind(&'static Kind),
    /// Shows the view that a link is for, and leaves its work as it is.
    ShowAs(String),
    /// Takes all that a link says, its lesson or the lack of one too.
    Address(String),
    /// Brings in a link's state from within the page. A lesson goes on, and the pin stays.
    Load(Link),
    Retarget(Target),
    /// Whether a change of GPU in the Numbers view keeps the bits, or else their intent.
    KeepBits(bool),
    Pin(bool),
    Present(bool),
    /// Presents these panes of the view on show.
    PresentPanes(Vec<&'static str>),
    HideDefaults(bool),
    Bench(BenchAction),
    Launch(LaunchAction),
    Program(ProgramAction),
    Paste(PasteAction),
    Lesson(LessonAction),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    Gpu,
    Paste,
    Share,
    Search,
    /// A page of the manual, or its first for an empty name.
    Help(String),
    /// A term, or all of them for an empty name.
    Glossary(String),
    /// `REGISTER` or `REGISTER.FIELD`.
    Generations(String),
}

impl Change {
    /// The text area that it was typed in. A run of keys in one is one step to undo.
    pub(super) fn typed_in(&self) -> Option<Rc<str>> {
        let place = match self {
            Change::Bench(BenchAction::Type(form, _)) => form.id(),
            Change::Program(ProgramAction::Type(_)) => "r600-source",
            Change::Program(ProgramAction::TypeCode(_)) => "r600-code",
            Change::Lesson(LessonAction::Type(words, _)) => words.name(),
            _ => return None,
        };
        Some(place.into())
    }

    /// Whether Back should bring back what was there before.
    pub(super) fn opens_other_work(&self) -> bool {
        match self {
            Change::Address(_) | Change::Load(_) | Change::Paste(PasteAction::Open(_)) => true,
            Change::Lesson(action) => action.goes_somewhere(),
            _ => false,
        }
    }
}

impl From<Edit> for Change {
    fn from(edit: Edit) -> Change {
        Change::Bench(BenchAction::Edit(edit))
    }
}

impl From<BenchAction> for Change {
    fn from(action: BenchAction) -> Change {
        Change::Bench(action)
    }
}

impl From<LaunchAction> for Change {
    fn from(action: LaunchAction) -> Change {
        Change::Launch(action)
    }
}

impl From<ProgramAction> for Change {
    fn from(action: ProgramAction) -> Change {
        Change::Program(action)
    }
}

impl From<PasteAction> for Change {
    fn from(action: PasteAction) -> Change {
        Change::Paste(action)
    }
}

impl From<LessonAction> for Change {
    fn from(action: LessonAction) -> Change {
        Change::Lesson(action)
    }
}

impl<T: Into<Change>> From<T> for Action {
    fn from(change: T) -> Action {
        Action::Change(change.into())
    }
}

impl From<FilesAction> for Action {
    fn from(action: FilesAction) -> Action {
        Action::Files(action)
    }
}

impl From<Dialog> for Action {
    fn from(dialog: Dialog) -> Action {
        Action::Ask(dialog)
    }
}
