//! The Launch view: a call, and which of its waves is on show.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::Diagnostic;
use wavebits::document::Document;
use wavebits::kinds::{aql, descriptor, pm4};
use wavebits::launch::{Axes, EXAMPLES, Part, Request, Setup};

use super::{Bench, View, Workspace, saved};

#[derive(Clone, Debug)]
pub enum LaunchAction {
    Type(Part, Rc<str>),
    /// Drops a box's typed text, for the one that the launch prints as.
    Discard(Part),
    Hidden(bool),
    Group(Axes),
    Wave(u32),
    /// By its place in [`EXAMPLES`].
    Example(usize),
    /// Launches the descriptor with the AQL packet that is on show.
    ShownPacket,
    /// Opens this dispatch of the PM4 stream that is on show.
    ShownDispatch(usize),
    /// Leaves a dispatch's registers for the descriptor.
    UseDescriptor,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Launching {
    #[serde(with = "saved::required")]
    pub setup: Rc<Setup>,
    /// A program that is no descriptor, such as the registers at a PM4 dispatch.
    pub own_program: Option<Bench>,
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
    pub(super) fn new(setup: Setup, own_program: Option<Bench>) -> Launching {
        Launching { setup: Rc::new(setup), own_program, drafts: Vec::new() }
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

    fn discard(&mut self, part: Part) {
        self.drafts.retain(|draft| draft.place != place_of(part));
    }
}

impl Workspace {
    /// The bench of the program that is launched.
    pub(super) fn launched(&self) -> &Bench {
        self.launch.own_program.as_ref().unwrap_or(&self.descriptor)
    }

    pub(super) fn launched_mut(&mut self) -> &mut Bench {
        self.launch.own_program.as_mut().unwrap_or(&mut self.descriptor)
    }

    /// A preset that nobody has touched opens with its example's arguments.
    pub(super) fn prepare_launch(&mut self) {
        let bench = &self.descriptor;
        let is_fresh = bench.preset.is_some() && bench.document.context.arguments.is_empty();
        if !is_fresh || self.launch.own_program.is_some() {
            return;
        }
        let mut kernel = Document::clone(&bench.document);
        let example = EXAMPLES.iter().find(|example| example.kernel == kernel.name);
        let Some(Ok(setup)) = example.map(|example| example.apply(&mut kernel)) else { return };
        if kernel.bytes() != bench.document.bytes() {
            return;
        }
        let was_edited = bench.is_edited;
        self.descriptor.take_document(kernel);
        self.descriptor.is_edited = was_edited;
        let Setup { request, group, wave, .. } = *self.launch.setup;
        let is_unused = self.launch == Launching::default();
        self.launch.setup =
            Rc::new(if is_unused { setup } else { Setup { request, group, wave, ..setup } });
    }

    /// Shows a program in the Launch view. If the view has all that already, the drafts stay.
    pub(super) fn put_launch(&mut self, program: Document, setup: Setup) -> Result<(), Diagnostic> {
        let own_program = if program.kind == &descriptor::KIND {
            self.put(program)?;
            None
        } else {
            Some(Bench::new(program))
        };
        let launch = Launching::new(setup, own_program);
        if (&launch.setup, &launch.own_program) != (&self.launch.setup, &self.launch.own_program) {
            self.launch = launch;
        }
        self.view = View::Launch;
        Ok(())
    }

    pub(super) fn change_launch(&mut self, action: LaunchAction) -> Result<(), Diagnostic> {
        let program = self.launched().document.clone();
        let mut setup = self.launch.setup.fitted(&program);
        match action {
            LaunchAction::Type(part, text) => {
                self.type_in_launch(&setup, part, text);
                return Ok(());
            }
            LaunchAction::Discard(part) => self.launch.discard(part),
            LaunchAction::Hidden(has_hidden) => {
                let mut kernel = Document::clone(&program);
                let signature = setup.text(&kernel, Part::Signature);
                setup.take_signature(&mut kernel, &signature, has_hidden)?;
                self.launched_mut().take_document(kernel);
            }
            LaunchAction::Group(group) => {
                self.launch.discard(Part::Group);
                setup.group = group;
            }
            LaunchAction::Wave(wave) => setup.wave = wave,
            LaunchAction::Example(index) => {
                let Some(example) = EXAMPLES.get(index) else { return Ok(()) };
                let (kernel, setup) = example.build()?;
                self.launch = Launching::default();
                return self.put_launch(kernel, setup);
            }
            LaunchAction::ShownPacket => return self.launch_shown_packet(setup),
            LaunchAction::ShownDispatch(index) => return self.launch_shown_dispatch(index),
            LaunchAction::UseDescriptor => {
                self.launch.own_program = None;
                self.show(View::Launch);
                return Ok(());
            }
        }
        self.launch.setup = Rc::new(setup.fitted(&program));
        Ok(())
    }

    /// Text that is refused changes nothing but its own box.
    fn type_in_launch(&mut self, setup: &Setup, part: Part, text: Rc<str>) {
        let typed = setup.with_text(&self.launched().document, part, &text);
        let was_refused = typed.is_err();
        if let Ok((setup, program)) = typed {
            self.launch.setup = Rc::new(setup);
            self.launched_mut().take_document(program);
        }
        let printed = self.launch.setup.text(&self.launched().document, part);
        self.launch.discard(part);
        if was_refused || printed != *text {
            self.launch.drafts.push(Draft { place: place_of(part), text, printed, was_refused });
        }
    }

    fn launch_shown_packet(&mut self, setup: Setup) -> Result<(), Diagnostic> {
        let Some(packet) = self.document().filter(|shown| shown.kind == &aql::KIND) else {
            return Ok(());
        };
        let request = Request::of(packet)?;
        self.launch = Launching::new(Setup { request, group: [0; 3], wave: 0, ..setup }, None);
        self.show(View::Launch);
        Ok(())
    }

    fn launch_shown_dispatch(&mut self, index: usize) -> Result<(), Diagnostic> {
        let Some(stream) = self.document().filter(|shown| shown.kind == &pm4::KIND) else {
            return Ok(());
        };
        let Some(state) = pm4::dispatches(stream).get(index).map(|it| it.state(stream.target))
        else {
            return Ok(());
        };
        let setup = Setup { group: [0; 3], wave: 0, ..Setup::clone(&self.launch.setup) };
        self.put_launch(state, setup)
    }
}
