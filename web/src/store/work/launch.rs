//! A call, and which of its waves is on show.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::Diagnostic;
use wavebits::document::Document;
use wavebits::launch::{Part, Setup};

use crate::store::as_text;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Launching {
    #[serde(with = "as_text::required")]
    pub setup: Rc<Setup>,
    drafts: Vec<Draft>,
}

/// What was typed in a box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Draft {
    place: String,
    text: Rc<str>,
    /// What the part printed as after it. Good text gives way when that changes.
    printed: String,
    was_refused: bool,
}

/// A box as it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Typing {
    pub text: Rc<str>,
    pub error: Option<Diagnostic>,
}

/// Tells one box from another, for Undo and in storage.
pub fn place_of(part: Part) -> String {
    match part {
        Part::Signature => "signature".to_owned(),
        Part::Blocks => "blocks".to_owned(),
        Part::Threads => "threads".to_owned(),
        Part::DynamicLds => "dynamic-lds".to_owned(),
        Part::Value(number) => format!("value-{number}"),
        Part::Packet(name) => format!("packet-{name}"),
        Part::Group => "group".to_owned(),
    }
}

impl Launching {
    pub(in crate::store) fn new(setup: Setup) -> Launching {
        Launching { setup: Rc::new(setup), drafts: Vec::new() }
    }

    /// Refused text stays, and is judged again each time, since the rest may have changed.
    pub fn typing(&self, program: &Document, part: Part) -> Typing {
        // Fitting is costly, and of the parts it moves only the workgroup.
        let printed = match part {
            Part::Group => self.setup.fitted(program).text(program, part),
            _ => self.setup.text(program, part),
        };
        let place = place_of(part);
        match self.drafts.iter().find(|draft| draft.place == place) {
            Some(draft) if draft.was_refused => {
                let not_taken = || Diagnostic::note("not-taken", "press Enter to use this text");
                let refusal =
                    self.setup.fitted(program).with_text(program, part, &draft.text).err();
                Typing { text: draft.text.clone(), error: Some(refusal.unwrap_or_else(not_taken)) }
            }
            Some(draft) if draft.printed == printed => {
                Typing { text: draft.text.clone(), error: None }
            }
            _ => Typing { text: printed.into(), error: None },
        }
    }

    pub(in crate::store) fn discard(&mut self, part: Part) {
        self.drafts.retain(|draft| draft.place != place_of(part));
    }

    /// Gives the program as the text leaves it. Text that is refused changes only its own box.
    pub(in crate::store) fn type_text(
        &mut self,
        program: &Document,
        part: Part,
        text: Rc<str>,
    ) -> Document {
        let typed = self.setup.fitted(program).with_text(program, part, &text);
        let was_refused = typed.is_err();
        let (setup, program) =
            typed.unwrap_or_else(|_| (Setup::clone(&self.setup), program.clone()));
        let printed = setup.text(&program, part);
        self.setup = Rc::new(setup);
        self.discard(part);
        if was_refused || printed != *text {
            self.drafts.push(Draft { place: place_of(part), text, printed, was_refused });
        }
        program
    }

    /// For a kernel that has other arguments now.
    pub(super) fn forget_values(&mut self) {
        for number in 0..self.setup.values.len() {
            self.discard(Part::Value(number));
        }
        Rc::make_mut(&mut self.setup).values.clear();
    }
}
