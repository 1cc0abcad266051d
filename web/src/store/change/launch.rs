//! The Launch view's changes, and the ways into it.

use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::document::{Document, Notation};
use wavebits::kinds::pm4;
use wavebits::launch::{EXAMPLES, Example, Part, Request, Setup};

use crate::store::sheet::{Work, Worth};
use crate::store::work::preset;
use crate::store::{Editing, LaunchAction, Launching, View, Workspace};

impl Workspace {
    pub(super) fn change_launch(
        &mut self,
        action: LaunchAction,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        match action {
            LaunchAction::Type(part, text) => self.edit_launch(|launch, program| {
                *program = launch.type_text(program, part, text);
                Ok(())
            }),
            LaunchAction::Discard(part) => self.edit_launch(|launch, _| {
                launch.discard(part);
                Ok(())
            }),
            LaunchAction::Hidden(has_hidden) => self.edit_launch(|launch, kernel| {
                let signature = launch.setup.text(kernel, Part::Signature);
                Rc::make_mut(&mut launch.setup).take_signature(kernel, &signature, has_hidden)
            }),
            LaunchAction::Group(group) => self.edit_launch(|launch, program| {
                launch.discard(Part::Group);
                launch.setup =
                    Setup { group, ..launch.setup.fitted(program) }.fitted(program).into();
                Ok(())
            }),
            LaunchAction::Wave(wave) => self.edit_launch(|launch, program| {
                launch.setup =
                    Setup { wave, ..launch.setup.fitted(program) }.fitted(program).into();
                Ok(())
            }),
            LaunchAction::Example(index) => {
                EXAMPLES.get(index).map_or(Ok(()), |it| self.open_example(it, notices))
            }
            LaunchAction::ShownPacket => self.launch_shown_packet(notices),
            LaunchAction::ShownDispatch(index) => {
                self.launch_shown_dispatch(index);
                Ok(())
            }
            LaunchAction::UseDescriptor => {
                self.launch_descriptor();
                Ok(())
            }
        }
    }

    fn edit_launch(
        &mut self,
        edit: impl FnOnce(&mut Launching, &mut Document) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let is_launched = matches!(self.view, View::Launch | View::Code);
        let Some(editing) = self.editing_mut().filter(|it| is_launched && !it.is_bare) else {
            return Ok(());
        };
        *editing = editing.launched().into_owned();
        let mut program = Document::clone(&editing.document);
        edit(editing.launch.get_or_insert_default(), &mut program)?;
        editing.take_document(program);
        Ok(())
    }

    fn open_example(
        &mut self,
        example: &Example,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (preset, target) = (example.preset(), self.target());
        let mut kernel = match target.gpu.has(example.on) {
            true => preset::document_on(preset, target),
            false => preset.document(),
        };
        let setup = example.apply(&mut kernel)?;
        let mut editing = Editing::of_preset(preset, kernel);
        editing.launch = Some(Launching::new(setup));
        self.open_preset(editing, notices);
        self.view = View::Launch;
        Ok(())
    }

    fn launch_descriptor(&mut self) {
        self.view = View::Descriptor;
        self.sheet_mut();
        self.view = View::Launch;
    }

    /// The packet says which GPU it was sent to, so a copy of the descriptor goes there.
    fn launch_shown_packet(&mut self, notices: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
        let Some(packet) = self.document().cloned() else {
            return Ok(());
        };
        let request = Request::of(&packet)?;
        self.launch_descriptor();
        if let Some(own) = self.editing().filter(|own| own.document.gpu() != packet.gpu()) {
            let (from, to) = (own.document.gpu().name, packet.gpu().name);
            let message = format!(
                "the packet is for {to}, so this is a copy of your {from} descriptor, moved there"
            );
            notices.push(Diagnostic::note("other-gpu", message));
            let moved = own.launched().retargeted(packet.target, notices)?;
            self.open(Work::Bits(moved), Worth::Given);
        }
        self.edit_launch(|launch, _| {
            let setup = Setup::clone(&launch.setup);
            *launch = Launching::new(Setup { request, group: [0; 3], wave: 0, ..setup });
            Ok(())
        })
    }

    fn launch_shown_dispatch(&mut self, index: usize) {
        let stream = self.document().filter(|shown| shown.kind.notation == Notation::Packets);
        let state = stream
            .and_then(|stream| Some(pm4::dispatches(stream).get(index)?.state(stream.target)));
        if let Some(state) = state {
            self.open(Work::launch(state, Setup::default()), Worth::Given);
        }
    }
}
