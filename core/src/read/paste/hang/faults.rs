//! A log's events as documents, on a GPU that they fit.

use super::log::{Event, Log, PageFault};
use super::messages::StatusName;
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::fault;
use crate::register::Register;
use crate::register::fault::*;
use crate::target::{Gpu, Target};
use crate::text;

/// The registers that a status may be, the likeliest first.
fn candidates(name: StatusName, is_media: bool) -> Vec<&'static Register> {
    let (gfx9, later) = if is_media { (&VM_L2_MEDIA, &MMVM_L2) } else { (&VM_L2, &GCVM_L2) };
    match name {
        StatusName::Context1 => vec![&VM_CONTEXT1],
        StatusName::Gfx9 => vec![gfx9],
        StatusName::Graphics => vec![&GCVM_L2],
        StatusName::Media => vec![&MMVM_L2],
        StatusName::Unsure => vec![&VM_CONTEXT1, gfx9, later],
    }
}

/// The error is the name of a register that the GPU lacks.
fn words(event: &Event, gpu: &Gpu) -> Result<Vec<(&'static Register, u32)>, &'static str> {
    let mut words = Vec::new();
    let address = match *event {
        Event::Other { word, .. } if !gpu.has(word.on) => return Err(word.name),
        Event::Other { word, value, address } => {
            words.push((word, value));
            address
        }
        Event::Page(PageFault { is_media, address, status, old_client, .. }) => {
            if let Some((name, value)) = status {
                let all = candidates(name, is_media);
                words.push((*all.iter().find(|it| gpu.has(it.on)).ok_or(all[0].name)?, value));
            }
            words.extend(old_client.map(|letters| (&MCCLIENT, letters)));
            address
        }
    };
    if let Some(address) = address {
        words.extend([(&ADDRESS_LO, address as u32), (&ADDRESS_HI, (address >> 32) as u32)]);
    }
    Ok(words)
}

/// The name of a register in the log that the GPU lacks.
pub fn lacking(log: &Log, gpu: &Gpu) -> Option<&'static str> {
    log.events.iter().find_map(|(event, _)| words(event, gpu).err())
}

pub fn documents(log: &Log, target: Target) -> Result<Vec<Document>, Diagnostic> {
    let mut documents = Vec::new();
    for (event, times) in &log.events {
        let Ok(mut words) = words(event, target.gpu) else { continue };
        words.extend((*times > 1).then_some((&REPEATS, *times)));
        documents.push(fault::document(target, &words)?);
    }
    Ok(documents)
}

/// The name that Linux printed for a client, if this GPU has another for it.
pub fn other_client<'a>(log: &Log<'a>, target: Target) -> Option<&'a str> {
    log.events.iter().find_map(|(event, _)| {
        let Event::Page(PageFault { client: Some(printed), status: Some(_), .. }) = *event else {
            return None;
        };
        let document = fault::document(target, &words(event, target.gpu).ok()?).ok()?;
        let is_named = !["", "unknown", "Reserved"].contains(&printed);
        let ours = fault::client_name(&document);
        (is_named && ours.as_deref() != Some(printed)).then_some(printed)
    })
}

/// "312 page faults".
pub fn headline(log: &Log) -> String {
    let others = log.events.iter().filter(|(event, _)| !matches!(event, Event::Page(_)));
    let others: u32 = others.map(|&(_, times)| times).sum();
    match (log.page_faults, others) {
        (0, others) => text::count(others, "report") + " of a fault or a hang",
        (faults, 0) => text::count(faults, "page fault"),
        (faults, others) => {
            format!(
                "{} and {}",
                text::count(faults, "page fault"),
                text::count(others, "other report")
            )
        }
    }
}

pub fn remarks(log: &Log) -> Vec<Diagnostic> {
    let mut facts = Vec::new();
    if let (2.., Some(lowest), Some(highest)) =
        (log.pages.len(), log.pages.first(), log.pages.last())
    {
        let pages = text::count(log.pages.len() as u32, "page");
        facts.push(format!("the faults are in {pages}, from {lowest:#x} to {highest:#x}"));
    }
    if !log.processes.is_empty() {
        let names: Vec<String> = log.processes.iter().map(|name| text::quote(name)).collect();
        facts.push(format!("the log blames {}", text::list(&names, "and")));
    }
    let mut remarks = Vec::new();
    if !facts.is_empty() {
        remarks.push(Diagnostic::note("log-summary", facts.join("; ")));
    }
    if log.left_out > 0 {
        let message =
            format!("not used: {} of still other sorts", text::count(log.left_out, "report"));
        remarks.push(Diagnostic::note("not-used", message));
    }
    remarks
}
