//! What one line from Linux, ROCm's runtime or Mesa says of a fault.

use super::scan::{after, decimal_after, first_word, hex, hex_after};
use crate::kinds::fault::hsa;
use crate::register::Register;
use crate::register::fault::*;

/// A status register as a log names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StatusName {
    Context1,
    Gfx9,
    Graphics,
    Media,
    /// A core dump names none, and RADV names GFX8's on GFX9 too.
    Unsure,
}

pub enum Message<'a> {
    /// The first line of a page fault.
    PageFault {
        is_media: bool,
    },
    Address(u64),
    Status(StatusName, u32),
    Client(&'a str),
    /// The letters that name a client before GFX9.
    OldClient(u32),
    /// One of the lines that spell out the status.
    Field(&'a str),
    /// An event of one line, with the address that it gives.
    Event(&'static Register, u32, Option<u64>),
}

pub fn read(line: &str) -> Option<Message<'_>> {
    // A header defines these names.
    if line.trim_start().starts_with("#define") {
        return None;
    }
    let event = || {
        let readers = [wave_error, timeout, command_error, busy_blocks, runtime_error];
        let (word, value) = readers.iter().find_map(|reader| reader(line))?;
        Some(Message::Event(word, value, None))
    };
    runtime_fault(line).or_else(|| of_page_fault(line)).or_else(event)
}

/// The program that a line blames.
pub fn process(line: &str) -> Option<&str> {
    let rest = after(line, "process ").or(after(line, "Process "))?;
    let rest = after(rest, "process ").unwrap_or(rest);
    let (name, _) = rest.split_once(" pid ").filter(|_| line.contains(" thread "))?;
    Some(name).filter(|name| !name.starts_with("pid "))
}

fn of_page_fault(line: &str) -> Option<Message<'_>> {
    const HEADS: [&str; 3] = ["page fault (src_id", "Page fault observed", "GPU fault detected:"];
    const ADDRESSES: [&str; 4] =
        ["page starting at address:", "page starting at address", "at page 0x", "Failing VM page:"];
    const FIELDS: [&str; 4] =
        ["MORE_FAULTS:", "WALKER_ERROR:", "PERMISSION_FAULTS:", "MAPPING_ERROR:"];
    if HEADS.iter().any(|head| line.contains(head)) {
        return Some(Message::PageFault { is_media: line.contains("[mmhub") });
    }
    if let Some(address) = ADDRESSES.iter().find_map(|phrase| hex_after(line, phrase)) {
        return Some(Message::Address(address));
    }
    if let Some(page) = hex_after(line, "VM_CONTEXT1_PROTECTION_FAULT_ADDR") {
        return Some(Message::Address(page << 12));
    }
    if let Some(rest) = after(line, "Faulty UTCL2 client ID:") {
        return Some(Message::Client(rest.rsplit_once(" (0x").map_or("", |(name, _)| name)));
    }
    if let Some(letters) = after(line, "VM fault (").and_then(|rest| hex_after(rest, "' (")) {
        return Some(Message::OldClient(letters as u32));
    }
    let field = FIELDS.into_iter().find(|field| line.contains(field));
    field.map(Message::Field).or_else(|| status(line))
}

fn status(line: &str) -> Option<Message<'_>> {
    if let Some(value) = hex_after(line, "Protection fault status register:") {
        return Some(Message::Status(StatusName::Unsure, value as u32));
    }
    let upper = line.to_ascii_uppercase();
    let (before, rest) = upper.split_once("_PROTECTION_FAULT_STATUS")?;
    let rest = rest.trim_start_matches("_LO32");
    let name = match () {
        _ if before.ends_with("GCVM_L2") => StatusName::Graphics,
        _ if before.ends_with("MMVM_L2") => StatusName::Media,
        _ if before.ends_with("VM_L2") => StatusName::Gfx9,
        _ if !before.ends_with("VM_CONTEXT1") => return None,
        _ if rest.starts_with(':') => StatusName::Unsure,
        _ => StatusName::Context1,
    };
    Some(Message::Status(name, value_after_name(rest)?))
}

/// In hex, as every tool prints a register.
fn value_after_name(rest: &str) -> Option<u32> {
    let value = rest.trim_start_matches([' ', '\t', ':', '=', '>', '<', '-']);
    let is_marked = value.to_ascii_lowercase().starts_with("0x") || first_word(value).len() == 8;
    u32::try_from(hex(value).filter(|_| is_marked && value.len() < rest.len())?).ok()
}

fn runtime_fault(line: &str) -> Option<Message<'_>> {
    // In the order in which the runtime tests them. Their numbers are those of the word REASON.
    const REASONS: [(&str, u32); 6] = [
        ("not present", 1),
        ("read-only", 2),
        ("marked nx", 3),
        ("host access only", 4),
        ("ecc", 5),
        ("hang", 6),
    ];
    let lower = line.to_ascii_lowercase();
    let heads = ["memory access fault by gpu", "hw exception by gpu", "gpu_memory_fault_event"];
    let rest = heads.iter().find_map(|head| after(&lower, head))?;
    // An address may well have `ecc` among its digits.
    let reasons = after(rest, "reason").or(rest.strip_prefix(':')).unwrap_or_default();
    let reason = REASONS.iter().find(|(phrase, _)| reasons.contains(phrase));
    let address = after(rest, "address ").and_then(|address| match address.starts_with("(nil)") {
        true => Some(0),
        false => hex(address),
    });
    Some(Message::Event(&REASON, reason.map_or(0, |&(_, number)| number), address))
}

type Event = Option<(&'static Register, u32)>;

fn runtime_error(line: &str) -> Event {
    let name = line.find(hsa::PREFIX).map(|at| first_word(&line[at..]));
    let number = || hex_after(after(line, "aborting with error")?, "code:");
    Some((&HSA_STATUS, name.and_then(hsa::code).or_else(|| u32::try_from(number()?).ok())?))
}

fn wave_error(line: &str) -> Event {
    let error = decimal_after(after(line, "sq_intr: error")?, "type ")?;
    Some((&SQ_INTERRUPT, error as u32 & 0xf))
}

fn timeout(line: &str) -> Event {
    const RINGS: [(&str, u32); 8] = [
        ("gfx", 1),
        ("comp", 2),
        ("sdma", 3),
        ("page", 3),
        ("vcn", 4),
        ("uvd", 4),
        ("vce", 4),
        ("jpeg", 4),
    ];
    let (before, rest) = line.split_once(" timeout, ")?;
    let (_, name) = before.rsplit_once("ring ").filter(|(_, name)| !name.contains(' '))?;
    if !rest.contains("signaled seq") && !rest.contains("soft recovered") {
        return None;
    }
    let ring = RINGS.iter().find(|(start, _)| name.starts_with(start)).map_or(0, |&(_, ring)| ring);
    let numbers = decimal_after(rest, "emitted seq=").zip(decimal_after(rest, "signaled seq="));
    let unfinished = numbers.and_then(|(emitted, signalled)| emitted.checked_sub(signalled));
    Some((
        &RING_TIMEOUT,
        ring | (unfinished.filter(|&jobs| jobs < 1 << 24).unwrap_or(0) as u32) << 8,
    ))
}

fn command_error(line: &str) -> Event {
    let (what, _) = after(line, "Illegal ")?.split_once(" in command stream")?;
    let known = ["register access", "instruction", "opcode"].iter().position(|&it| it == what)?;
    Some((&COMMAND_ERROR, known as u32))
}

fn busy_blocks(line: &str) -> Event {
    Some((&GRBM_STATUS, value_after_name(line.split_once("GRBM_STATUS")?.1)?))
}
