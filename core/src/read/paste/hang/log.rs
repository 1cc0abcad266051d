//! A log's lines put together into events, with repeats counted.

use std::collections::{BTreeMap, BTreeSet};

use super::messages::{self, Message, StatusName};
use super::scan;
use crate::limits::text::FAULTS;
use crate::register::Register;
use crate::register::fault::REASON;

const MORE_FAULTS: u32 = 1;

/// What the lines of one page fault say.
#[derive(Clone, Default)]
pub struct PageFault<'a> {
    pub is_media: bool,
    pub address: Option<u64>,
    pub status: Option<(StatusName, u32)>,
    pub client: Option<&'a str>,
    pub old_client: Option<u32>,
}

#[derive(Clone)]
pub enum Event<'a> {
    Page(PageFault<'a>),
    Other { word: &'static Register, value: u32, address: Option<u64> },
}

impl Event<'_> {
    /// Events with the same key are repeats, whatever their addresses.
    fn key(&self) -> (&'static str, Option<StatusName>, u32) {
        match *self {
            Event::Other { word, value, .. } => (word.name, None, value),
            Event::Page(PageFault { is_media, status, .. }) => {
                let (name, value) = status.filter(|_| !self.is_silent()).unzip();
                (if is_media { "media" } else { "" }, name, value.unwrap_or(0) & !MORE_FAULTS)
            }
        }
    }

    /// A page fault that does not say who or why.
    pub fn is_silent(&self) -> bool {
        matches!(self, Event::Page(fault) if fault.status.is_none_or(|(_, value)| value == 0))
    }
}

#[derive(Default)]
pub struct Log<'a> {
    /// The first of each sort, and how many there are of it.
    pub events: Vec<(Event<'a>, u32)>,
    pub left_out: u32,
    pub page_faults: u32,
    pub pages: BTreeSet<u64>,
    pub processes: BTreeSet<&'a str>,
    /// It spells out the fields of a status.
    pub has_fields: bool,
    /// The fault whose lines are still coming, and its first line, for each GPU.
    open: BTreeMap<&'a str, (usize, PageFault<'a>)>,
    first_lines: Vec<usize>,
}

/// The PCI address that a line has, since the lines of two GPUs can alternate.
fn device(line: &str) -> &str {
    let address = scan::after(line, "amdgpu ").and_then(|rest| rest.split_once(": "));
    address.map_or("", |(address, _)| address)
}

/// `journalctl -r` prints the newest line first.
fn is_reversed(text: &str) -> bool {
    let mut fields = text.lines().filter_map(|line| match messages::read(line)? {
        Message::Field(name) => Some(name),
        _ => None,
    });
    let mut last = fields.next();
    let next_but_same = fields.find(|&name| {
        let follows_permissions = last.replace(name) == Some("PERMISSION_FAULTS:");
        follows_permissions && name != "PERMISSION_FAULTS:"
    });
    next_but_same == Some("WALKER_ERROR:")
}

impl<'a> Log<'a> {
    /// `original` has the same lines as `text`, with their decoration.
    pub fn read(text: &'a str, original: &'a str) -> Log<'a> {
        let mut log = Log::default();
        let mut lines: Vec<(&str, &str)> = text.lines().zip(original.lines()).collect();
        if text.contains("WALKER_ERROR:") && is_reversed(text) {
            lines.reverse();
        }
        for (number, (line, whole)) in lines.into_iter().enumerate() {
            log.processes.extend(messages::process(line).filter(|_| log.processes.len() < FAULTS));
            match (messages::read(line), scan::hex_after(line, "Faulting page:")) {
                (Some(message), _) => log.take(number, device(whole), message),
                (None, Some(page)) => log.complete_runtime_fault(page),
                (None, None) => {}
            }
        }
        for (number, fault) in std::mem::take(&mut log.open).into_values() {
            log.close(number, fault);
        }
        let mut numbered: Vec<_> = log.first_lines.drain(..).zip(log.events.drain(..)).collect();
        // The runtime only passes on what the kernel saw.
        let is_runtimes =
            |event: &Event| matches!(event, Event::Other { word, .. } if *word == &REASON);
        numbered
            .sort_by_key(|(number, (event, _))| (event.is_silent(), is_runtimes(event), *number));
        log.events = numbered.into_iter().map(|(_, event)| event).collect();
        log
    }

    fn take(&mut self, number: usize, device: &'a str, message: Message<'a>) {
        let open = self.open.get(device).map(|(_, fault)| fault);
        let starts_another = match message {
            Message::Event(word, value, address) => {
                return self.count(number, Event::Other { word, value, address });
            }
            Message::Field(_) => return self.has_fields = true,
            Message::PageFault { .. } => true,
            Message::Address(_) => {
                open.is_some_and(|it| it.address.is_some() || it.status.is_some())
            }
            Message::Status(..) => open.is_some_and(|fault| fault.status.is_some()),
            Message::Client(_) | Message::OldClient(_) if open.is_none() => return,
            Message::Client(_) | Message::OldClient(_) => false,
        };
        if starts_another && let Some((number, fault)) = self.open.remove(device) {
            self.close(number, fault);
        }
        let (_, fault) = self.open.entry(device).or_insert((number, PageFault::default()));
        match message {
            Message::PageFault { is_media } => fault.is_media = is_media,
            Message::Address(address) => fault.address = Some(address),
            Message::Status(name, value) => fault.status = Some((name, value)),
            Message::Client(name) => fault.client = fault.client.or(Some(name)),
            Message::OldClient(letters) => fault.old_client = fault.old_client.or(Some(letters)),
            Message::Event(..) | Message::Field(_) => {}
        }
    }

    fn close(&mut self, number: usize, fault: PageFault<'a>) {
        // A core dump has these lines, with zeros, even when nothing faulted.
        let is_none = fault.status == Some((StatusName::Unsure, 0)) && fault.address == Some(0);
        if is_none || fault.address.is_none() && fault.status.is_none() {
            return;
        }
        self.page_faults += 1;
        self.pages.extend(fault.address);
        self.count(number, Event::Page(fault));
    }

    fn count(&mut self, number: usize, event: Event<'a>) {
        match self.events.iter().position(|(known, _)| known.key() == event.key()) {
            Some(index) => {
                self.events[index].1 += 1;
                if number < self.first_lines[index] {
                    self.events[index].0 = event;
                    self.first_lines[index] = number;
                }
            }
            None if self.events.len() == FAULTS => self.left_out += 1,
            None => {
                self.events.push((event, 1));
                self.first_lines.push(number);
            }
        }
    }

    /// The debug agent gives the address on a line of its own.
    fn complete_runtime_fault(&mut self, page: u64) {
        if let Some((Event::Other { word, address, .. }, _)) = self.events.last_mut()
            && *word == &REASON
        {
            address.get_or_insert(page);
        }
    }
}
