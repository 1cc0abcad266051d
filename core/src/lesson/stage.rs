//! What a step puts forward: its spotlights and its panes. Only known names get through.

use super::Scene;
use crate::diagnostic::Diagnostic;
use crate::document::{Access, Notation, Role};
use crate::kinds::{buffer, hwreg};
use crate::link::Link;
use crate::register::Register;
use crate::{kinds, text, view};

/// A pane's name in links, and its title.
pub type Pane = (&'static str, &'static str);

#[rustfmt::skip]
const PROGRAM_PANES: &[Pane] = &[
    ("fields", "Fields"), ("text", "Text"), ("bytes", "Bytes"), ("pairs", "Pairs"),
    ("meaning", "Meaning"), ("problems", "Problems"), ("launch", "At launch"),
    ("occupancy", "Occupancy"), ("compare", "Compare"),
];

#[rustfmt::skip]
const NUMBER_PANES: &[Pane] = &[
    ("operand", "Operand"), ("words", "Words"), ("values", "Values"), ("fields", "Fields"),
    ("bytes", "Bytes"), ("copy", "For your code"), ("effect", "What it does"),
    ("problems", "Problems"), ("lanes", "Lanes"), ("access", "Access"),
    ("reached", "Bits that it reaches"), ("meaning", "Meaning"), ("elsewhere", "Other generations"),
    ("dispatches", "Dispatches"), ("packets", "Packets"), ("launch", "At launch"),
    ("occupancy", "Occupancy"), ("compare", "Compare"),
];

#[rustfmt::skip]
const R600_PANES: &[Pane] = &[
    ("r600-source", "Source"), ("r600-processors", "Processors"), ("r600-stepper", "Finalizer"),
    ("r600-cf", "Control flow"), ("r600-clauses", "Clauses"), ("r600-code", "Machine code"),
    ("r600-stack", "Stack"), ("r600-bits", "Bit fields"), ("r600-pairs", "Pairs"),
    ("r600-registers", "Register file"), ("r600-classes", "Classes"), ("r600-choice", "Selection"),
];

#[rustfmt::skip]
const LAUNCH_PANES: &[Pane] = &[
    ("call", "The call"), ("arguments", "Argument buffer"), ("packet", "AQL packet"),
    ("user-data", "User data"), ("program", "Descriptor"), ("grid", "Grid"),
    ("waves", "Workgroup"), ("wave", "Wave"), ("problems", "Notes"),
];

#[rustfmt::skip]
const CODE_PANES: &[Pane] = &[
    ("code", "Code"), ("instruction", "Instruction"), ("matrix", "Matrix layout"), ("run", "Run"),
    ("call", "The call"), ("problems", "Problems"), ("wave", "Wave"), ("lds", "LDS"),
    ("buffers", "Buffers"), ("live", "Live registers"),
];

/// The panes of the view that shows `state`.
pub fn panes(state: &Link) -> &'static [Pane] {
    if state.is_r600() {
        R600_PANES
    } else if state.is_code() {
        CODE_PANES
    } else if state.is_launch() {
        LAUNCH_PANES
    } else if state.get("kind").is_some() || state.get("view") == Some("numbers") {
        NUMBER_PANES
    } else {
        PROGRAM_PANES
    }
}

pub fn pane(state: &Link, name: &str) -> Result<&'static str, Diagnostic> {
    let names: Vec<&str> = panes(state).iter().map(|pane| pane.0).collect();
    names.iter().copied().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        Diagnostic::warning("damaged-link", format!("this view has no pane {}", text::quote(name)))
            .help(format!("it has {}", text::list(&names, "and")))
    })
}

/// A field, or a whole register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub register: &'static Register,
    pub field: Option<&'static str>,
}

impl Spot {
    /// Reads `REGISTER` or `REGISTER.FIELD`.
    pub fn parse(scene: &Scene, name: &str) -> Result<Spot, Diagnostic> {
        let (register, field) = name.split_once('.').map_or((name, None), |(a, b)| (a, Some(b)));
        let register = kinds::find_word(scene.gpu(), register)?;
        let field = field.map(|field| register.find_field(scene.gpu(), field)).transpose()?;
        Ok(Spot { register, field: field.map(|field| field.name) })
    }

    pub fn key(self) -> String {
        self.field.map_or(self.register.name.to_owned(), |field| view::key(self.register, field))
    }
}

/// Whether a pane of the view has anything to draw for this state. Only numbers differ in that.
pub fn has_content(state: &Link, name: &str) -> bool {
    let number = state.document(&mut Vec::new()).filter(|_| panes(state) == NUMBER_PANES);
    let Some(number) = number else { return true };
    let is_stream = number.kind.notation == Notation::Packets;
    match name {
        "dispatches" | "packets" => is_stream,
        "operand" => number.kind.operand.is_some(),
        "values" => number.values().next().is_some(),
        "effect" => !is_stream && !number.in_words().is_empty(),
        "lanes" => number.kind.source_lane.is_some(),
        "access" => {
            buffer::reach(&number, Access::default()).is_some()
                || buffer::completed(&number).is_some()
        }
        "reached" => hwreg::Selection::of(&number).is_some(),
        "launch" | "occupancy" => number.kind.role != Role::Other,
        "copy" | "elsewhere" => !is_stream,
        _ => true,
    }
}
