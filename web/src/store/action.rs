//! Everything that a component can ask of the store.

use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::document::Kind;
use wavebits::kinds::config::Stage;
use wavebits::launch::{Axes, Part};
use wavebits::link::Link;
use wavebits::r600::explain::Preset;
use wavebits::target::Target;

use super::paste::Dropped;
use super::sheet::Serial;
use super::{Cursor, Edit, FilesAction, Form, Input, Place, View};

#[derive(Clone, Debug)]
pub enum Action {
    Look(Look),
    Change(Change),
    /// A key in a box that holds one value. `change` is what its whole text now asks for, or
    /// `None` while that makes no sense. It replaces what the box's earlier keys did.
    Retype {
        place: Rc<str>,
        change: Option<Change>,
    },
    /// Typing paused, or the caret moved, so the next key starts a new step to undo.
    EndBurst,
    /// The focus left a box.
    EndTyping,
    Undo,
    Redo,
    /// The browser went to a new address.
    Open(String),
    Paste(Rc<Input>),
    /// Shows the paste box with this in it.
    FillPasteBox(Rc<Input>),
    /// Offers the files that came together, or stops.
    ListFiles(Option<Dropped>),
    Files(FilesAction),
    Ask(Dialog),
    CloseDialog,
    /// Moves the focus to the control of the field with this key.
    Reveal(String),
    /// Says what is being read in the background, or that nothing is.
    Busy(Option<Rc<str>>),
    Notify(Diagnostic),
    Dismiss,
}

/// Changes what is showing, and no work. Undo and Redo pass over it.
#[derive(Clone, Debug)]
pub enum Look {
    View(View),
    /// Shows a kind in its view, as the user left it.
    Kind(&'static Kind),
    /// Back, Forward or a reload reached an entry that the page wrote. Its link is read only if
    /// the work that it names has gone.
    Return {
        link: String,
        place: Place,
    },
    Present(bool),
    /// Presents these panes of the view on show.
    PresentPanes(Vec<&'static str>),
    /// Sets aside the choice of panes that a lesson's step makes.
    AllPanes(bool),
    HideDefaults(bool),
    /// Moves in the code on show, or in its run.
    Cursor(Cursor),
}

/// A change to the work. It is one step to undo, and changes nothing if it fails.
#[derive(Clone, Debug)]
pub enum Change {
    /// Takes all that a link says, its lesson or the lack of one too.
    Address(String),
    /// Brings in a link's state from within the page. A lesson goes on.
    Load(Link),
    /// Moves what is showing to another GPU.
    Retarget(Target),
    /// Whether that keeps the Numbers view's bits, or else their intent.
    KeepBits(bool),
    Pin(bool),
    Document(DocumentAction),
    Launch(LaunchAction),
    Code(CodeAction),
    Program(ProgramAction),
    Paste(PasteAction),
    Lesson(LessonAction),
}

/// Acts on the document that is showing.
#[derive(Clone, Debug)]
pub enum DocumentAction {
    Edit(Edit),
    Type(Form, Rc<str>),
    /// Drops the typed text, for the one that the bits print as.
    Discard(Form),
    ChooseKernel(usize),
    /// By its place among its kind's.
    Preset(usize),
    Stage(Stage),
}

#[derive(Clone, Debug)]
pub enum LaunchAction {
    Type(Part, Rc<str>),
    /// Drops a box's typed text, for the one that the launch prints as.
    Discard(Part),
    Hidden(bool),
    Group(Axes),
    Wave(u32),
    /// By its place in [`wavebits::launch::EXAMPLES`].
    Example(usize),
    /// Launches the descriptor with the AQL packet that is on show.
    ShownPacket,
    /// Opens this dispatch of the PM4 stream that is on show.
    ShownDispatch(usize),
    /// Leaves a dispatch's registers for the descriptor.
    UseDescriptor,
}

/// Acts on the code of the kernel that is showing.
#[derive(Clone, Debug)]
pub enum CodeAction {
    /// The whole text, and the line that the caret is on.
    Type(Rc<str>, usize),
    TypeBytes(Rc<str>),
    /// Drops the typed bytes, for those that the code prints as.
    DiscardBytes,
    /// A bit of the instruction at this offset.
    ToggleBit {
        offset: u32,
        bit: u8,
    },
    /// By its place in [`wavebits::run::PRESETS`].
    Preset(usize),
    /// Gives a kernel its first instruction, or bare code a descriptor.
    Complete,
    /// Gives it a grid, and a buffer for each pointer that has no value.
    Launch,
    /// For bare code.
    WaveSize(u32),
}

#[derive(Clone, Debug)]
pub enum ProgramAction {
    Type(Rc<str>),
    TypeCode(Rc<str>),
    DiscardCode,
    Preset(&'static Preset),
}

#[derive(Clone, Debug)]
pub enum PasteAction {
    /// Opens its likeliest reading. [`Action::Paste`] sends this for input that has one.
    Open(Rc<Input>),
    Choose {
        reading: usize,
        program: usize,
    },
    /// The paste on show, as it reads now that the GPU that it was made for is named.
    Reread(Rc<Input>),
    CloseBanner,
}

#[derive(Clone, Debug)]
pub enum LessonAction {
    /// Starts the built-in lesson of this name.
    Start(&'static str),
    /// Goes to a step: as the reader left it, or in the editor to its start.
    Go(usize),
    Reset,
    /// Closes the lesson, and keeps the state.
    Leave,
    /// Opens the editor: on the user's lesson, on a copy of another's, or on one empty step.
    Write,
    /// Opens the editor on a lesson that was written before.
    Resume(Serial),
    /// Closes the editor, and shows this step as a reader gets it.
    Try(usize),
    Author(Authoring),
}

/// Acts on the step in the editor.
#[derive(Clone, Debug)]
pub enum Authoring {
    Type(Words, String),
    ToggleSpot(String),
    TogglePane(&'static str),
    /// Makes what is showing its start.
    StartHere,
    AddStep,
    RemoveStep,
    MoveEarlier,
}

/// The texts that an author types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Words {
    Title,
    Note,
    Goal,
    Hint,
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
    /// The text area that it was typed in. A burst of keys in one is one step to undo.
    pub(super) fn typed_in(&self) -> Option<Rc<str>> {
        Some(match self {
            Change::Document(DocumentAction::Type(form, _)) => form.id().into(),
            Change::Code(CodeAction::Type(..)) => "code".into(),
            Change::Code(CodeAction::TypeBytes(_)) => "code-bytes".into(),
            Change::Program(ProgramAction::Type(_)) => "r600-source".into(),
            Change::Program(ProgramAction::TypeCode(_)) => "r600-code".into(),
            Change::Lesson(LessonAction::Author(Authoring::Type(words, _))) => {
                format!("{words:?}").into()
            }
            _ => return None,
        })
    }
}

/// Lets a component send a part of an action as it is.
macro_rules! parts {
    ($($part:ty => $whole:ty: $wrap:expr;)*) => {
        $(impl From<$part> for $whole {
            fn from(part: $part) -> $whole {
                $wrap(part)
            }
        })*
    };
}

parts! {
    Edit => Change: |edit| Change::Document(DocumentAction::Edit(edit));
    Authoring => Change: |action| Change::Lesson(LessonAction::Author(action));
    DocumentAction => Change: Change::Document;
    LaunchAction => Change: Change::Launch;
    CodeAction => Change: Change::Code;
    ProgramAction => Change: Change::Program;
    PasteAction => Change: Change::Paste;
    LessonAction => Change: Change::Lesson;
    Look => Action: Action::Look;
    FilesAction => Action: Action::Files;
    Dialog => Action: Action::Ask;
}

impl<T: Into<Change>> From<T> for Action {
    fn from(change: T) -> Action {
        Action::Change(change.into())
    }
}
