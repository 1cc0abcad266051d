//! What a log says besides a page fault's status, in words.

use super::page::{self, Lack};
use super::words::{ACTIVE, RING, UNFINISHED, WAVE_LAUNCHER_BUSY};
use crate::document::Document;
use crate::register::fault::GRBM_STATUS;
use crate::text;

const HANG_CAUSES: &str = "Usual causes: a loop that never ends, a barrier that some waves never \
    reach, a wait for a value that nothing writes, or an earlier page fault. A wave dump shows which.";
const MEMORY_ERROR: &str = "The hardware found a memory error that it could not correct";

fn owned(sentences: &[&str]) -> Vec<String> {
    sentences.iter().map(|&sentence| sentence.to_owned()).collect()
}

pub fn runtime_fault(fault: &Document, reason: u32) -> Vec<String> {
    let place = page::place(fault);
    let lack = match reason {
        1 => Some(Lack::Mapping),
        2 => Some(Lack::Writing),
        3 => Some(Lack::Executing),
        4 => return vec![format!("The GPU accessed a page that only the host may use{place}.")],
        5 => return vec![format!("{MEMORY_ERROR}{place}.")],
        6 => return owned(&["The GPU hung, and was reset.", HANG_CAUSES]),
        _ => None,
    };
    let mut sentences = vec![match lack {
        Some(Lack::Writing) => format!("The GPU wrote to a page that it may not write{place}."),
        Some(lack) => format!("The GPU accessed {}{place}.", lack.page()),
        None => format!("The GPU had a page fault{place}, for a reason that the runtime lacks."),
    }];
    // Linux calls a write to a page that is not mapped read-only too.
    sentences.extend(page::general_causes(fault, lack.filter(|&lack| lack != Lack::Writing)));
    sentences.push("The kernel's log (dmesg) says which block did it, and how.".to_owned());
    sentences
}

#[rustfmt::skip]
pub fn wave_error(error: u32) -> Vec<String> {
    match error {
        1 => owned(&["A wave ran into an illegal instruction.", "Usual causes: code built for another GPU, a bad jump, or an instruction fetch that faulted."]),
        2 => owned(&["A wave had a memory violation.", "Usual causes: an address outside the range that any page can have, or a page fault, which the log then has too."]),
        0 | 3 => vec![format!("{MEMORY_ERROR}, in data that a wave used.")],
        _ => vec![format!("A wave had an error of type {error}, which Linux does not name.")],
    }
}

pub fn timeout(fault: &Document) -> Vec<String> {
    let ring = fault.bits(RING).unwrap_or(0) as usize;
    let queue = ["", "graphics ", "compute ", "copy ", "video "].get(ring).unwrap_or(&"");
    let unfinished = match fault.bits(UNFINISHED) {
        Some(jobs @ 1..) => format!(", with {} unfinished", text::count(jobs, "job")),
        _ => String::new(),
    };
    let mut sentences = vec![format!("A {queue}queue did not finish in time{unfinished}.")];
    sentences.extend(matches!(ring, 1 | 2).then(|| HANG_CAUSES.to_owned()));
    sentences
}

pub fn command_error(illegal: u32) -> Vec<String> {
    let what = ["register access", "instruction", "opcode"].get(illegal as usize);
    vec![
        format!("The command processor met an illegal {} in a stream.", what.unwrap_or(&"packet")),
        "Usual causes: a packet whose count is wrong, or a command buffer that was overwritten \
         while in use."
            .to_owned(),
    ]
}

pub fn busy_blocks(fault: &Document, status: u32) -> Vec<String> {
    if status == u32::MAX {
        return owned(&["GRBM_STATUS is all ones, as any read is when the GPU does not answer."]);
    }
    let busy = GRBM_STATUS.fields(fault.gpu()).filter(|field| field.get(status) != 0);
    let blocks: Vec<String> = busy
        .filter_map(|field| Some((field.name.strip_suffix("_BUSY")?, field.label.to_lowercase())))
        .map(|(name, label)| format!("{label} ({name})"))
        .collect();
    if blocks.is_empty() {
        let state = if fault.is_set(ACTIVE) { "active, with no block busy" } else { "idle" };
        return vec![format!("The graphics engine is {state}.")];
    }
    let hint = match fault.is_set(WAVE_LAUNCHER_BUSY) {
        true => "Waves are in flight. If it stays so, dump them to see where they are.",
        false => "No waves seem to be in flight. If it stays so, look at the last packet that ran.",
    };
    vec![format!("Busy: {}.", text::list(&blocks, "and")), hint.to_owned()]
}
