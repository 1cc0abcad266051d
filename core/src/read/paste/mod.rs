//! Reading whatever was pasted, and saying how it was read. `docs/paste.md` lists the forms.
//!
//! `bytes → text → decoration removed → readers → what was left over`

mod assembly;
mod bytes;
mod code;
pub mod decoration;
mod disassembly;
mod dispatch_log;
mod hang;
mod input;
mod kernel_code;
mod known_code;
mod labelled;
mod link;
mod named;
mod named_value;
mod numbers;
mod opcode;
mod options;
mod own;
mod pal;
mod pm4_dump;
mod r600;
mod r600_code;
mod readers;
mod refusal;
mod register_map;
mod resource;
mod snippet;
mod target;

pub use assembly::assemble;
pub use code::assemble as assemble_code;
pub use input::text_of;
pub use known_code::read as read_code;
pub use options::Options;
pub use r600::assemble as assemble_r600;
pub use r600_code::{code_in_text, machine_code};

use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, INPUT_BYTES};
use crate::read::Reading;
use crate::target::Target;
use input::Input;

/// The first GPU that a text names.
pub fn named_target(source: &str) -> Option<Target> {
    // Nearly every file of assembly states it, and is then spared the search for decoration.
    let mentioned = || target::mentioned(&decoration::remove(source).text).first().copied();
    target::in_directive(source).or_else(mentioned)
}

/// Text, or the raw bytes of any kind.
pub fn read_bytes(input: &[u8], options: &Options) -> Vec<Reading> {
    let text = text_of(input);
    if !text.contains('\0') && refusal::other_format(input).is_none() {
        return read(&text, options);
    }
    let choice = target::choose("", options);
    let found = numbers::read_raw(input, &Input::new("", &choice, options));
    conclude(found, &choice)
}

/// The readings, likeliest first. There is always one, though it may hold only an error.
pub fn read(source: &str, options: &Options) -> Vec<Reading> {
    if source.len() > INPUT_BYTES {
        return vec![limits::exceeded("bytes of text", INPUT_BYTES).into()];
    }
    let clean = decoration::remove(source);
    let linked = link::read(&clean.text);
    if let Some(reading) = linked.as_ref().filter(|_| !link::is_only_a_comment(&clean.text)) {
        return vec![reading.clone()];
    }
    let text = link::without_comment(&clean.text);
    let choice = target::choose(&text, options);
    let input = Input::new(&text, &choice, options).decorated_as(source);
    let mut readings = conclude(readers::read(&input), &choice);
    for reading in &mut readings {
        clean.restore_reading(reading);
    }
    if let Some(linked) = linked {
        link::complete(&mut readings[0], linked, &text);
    }
    readings
}

/// Adds what there is to say about the target to each reading that took it.
fn conclude(found: Result<Vec<Reading>, Diagnostic>, choice: &target::Choice) -> Vec<Reading> {
    let mut readings =
        found.unwrap_or_else(|error| vec![Reading::refused(Some(choice.target), error)]);
    for reading in &mut readings {
        // One that tells several GPUs apart has not had to choose.
        let took_it = |target: Target| target.gpu == choice.target.gpu;
        if reading.target.is_some_and(took_it)
            && reading.contents.iter().all(|it| took_it(it.target()))
        {
            let place = reading.remarks.iter().take_while(|said| said.is_error()).count();
            reading.remarks.splice(place..place, choice.remark.clone());
        }
        // A reader that finds another GPU likelier says so itself.
        reading.lacks.target |= choice.is_assumed && reading.target == Some(choice.target);
    }
    readings
}
