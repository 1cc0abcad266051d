//! The Code view's changes.

use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::document::Document;
use wavebits::launch::arguments::{self, GLOBAL_BUFFER};
use wavebits::launch::{Call, Request, Setup};
use wavebits::listing::Listing;
use wavebits::run::{MODELLED, PRESETS, Preset};

use crate::store::{CodeAction, Coding, Editing, Launching, View, Workspace};

const FIRST_CODE: &str = "; The Launch view shows what a wave starts with.\n  s_endpgm\n";
const FIRST_ITEMS: u32 = 64;

impl Workspace {
    pub(super) fn change_code(
        &mut self,
        action: CodeAction,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut cursor = self.cursor();
        let is_shown = self.view == View::Code;
        let Some(editing) = self.editing_mut().filter(|_| is_shown) else {
            return Ok(());
        };
        let kernel = editing.document.clone();
        match (action, &mut editing.code) {
            (CodeAction::Preset(index), _) => {
                return PRESETS.get(index).map_or(Ok(()), |it| self.open_kernel(it, notices));
            }
            (CodeAction::Complete, _) => complete(editing),
            (CodeAction::Launch, _) => launch(editing),
            (CodeAction::WaveSize(lanes), _) if editing.is_bare => {
                editing.take_document(Listing::blank_kernel(kernel.target, lanes)?);
            }
            (CodeAction::Type(source, line), Some(code)) => {
                code.type_source(&kernel, source);
                let listed = code.listed(&kernel);
                let listing = listed.listing.filter(|_| listed.errors.is_empty());
                let row =
                    listing.and_then(|it| it.rows.iter().find(|row| row.line == line).copied());
                cursor.pc = row.map(|row| row.offset).or(cursor.pc);
            }
            (CodeAction::TypeBytes(text), Some(code)) => code.type_bytes(&kernel, text),
            (CodeAction::DiscardBytes, Some(code)) => code.discard_bytes(),
            (CodeAction::ToggleBit { offset, bit }, Some(code)) => {
                code.toggle(&kernel, offset, bit)?;
                cursor.pc = Some(offset);
            }
            _ => {}
        }
        self.set_cursor(cursor);
        Ok(())
    }

    fn open_kernel(
        &mut self,
        preset: &Preset,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let target = Some(self.target()).filter(|it| it.gpu.has(MODELLED)).unwrap_or_default();
        let kernel = preset.descriptor(target, target.gpu.default_wave_size())?;
        let code = Coding::new(&[], Some(&preset.code(&kernel)));
        let mut editing = Editing::new(kernel);
        (editing.code, editing.launch) = (Some(code), Some(Launching::new(preset.setup())));
        self.open_preset(editing, notices);
        Ok(())
    }
}

fn complete(editing: &mut Editing) {
    let code = editing.code.get_or_insert_with(|| Coding::new(&[], Some(FIRST_CODE)));
    if std::mem::take(&mut editing.is_bare)
        && let Some(listing) = code.listed(&editing.document).listing
    {
        let mut kernel = Document::clone(&editing.document);
        listing.allocate(&mut kernel);
        editing.take_document(kernel);
    }
}

fn launch(editing: &mut Editing) {
    complete(editing);
    let threads = editing.document.context.required_shape.unwrap_or([FIRST_ITEMS, 1, 1]);
    let request = Request::Call(Call { blocks: [1; 3], threads, lds_bytes: 0 });
    let first = || Launching::new(Setup { request, ..Setup::default() });
    let values = &mut Rc::make_mut(&mut editing.launch.get_or_insert_with(first).setup).values;
    for (number, argument) in arguments::explicit(&editing.document.context.arguments).enumerate() {
        values.resize(values.len().max(number + 1), String::new());
        if values[number].trim().is_empty() && argument.kind == GLOBAL_BUFFER {
            values[number] = "u32x1024:ramp".to_owned();
        }
    }
}
