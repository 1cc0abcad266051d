//! The argument buffer, with the bytes that can be known.

use super::fill::Typed;
use super::{Call, Grid, Setup};
use crate::diagnostic::Diagnostic;
use crate::document::{Argument, Document};
use crate::kinds::aql::words;
use crate::launch::arguments::hidden::{self, Fill};
use crate::launch::arguments::{self, Class, Signature};
use crate::register::fields;
use crate::text;

/// Where a pointer that the call leaves open points. The next is this much further on.
const EXAMPLE_POINTER: u64 = 0x7f10_0000_0000;
const EXAMPLE_STEP: u64 = 0x0100_0000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Buffer {
    pub size: u32,
    /// In the kernel's order, with the gaps between arguments as entries of their own.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub offset: u32,
    pub size: u32,
    /// Its name, or else its kind or number.
    pub label: String,
    pub origin: Origin,
    /// Its bytes as a little-endian number, when they are known.
    pub value: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The call's argument of this number.
    Call(usize),
    /// The runtime, with what it writes and what that means.
    Hidden(Fill, &'static str),
    Padding,
}

impl Buffer {
    /// A value that does not fit its argument is unknown, and comes with an error.
    pub(super) fn new(
        kernel: &Document,
        setup: &Setup,
        packet: Option<&Document>,
        grid: &Grid,
    ) -> (Buffer, Vec<Diagnostic>) {
        let all = &*kernel.context.arguments;
        let signature = setup.signature_of(kernel);
        let size = kernel.bits(fields::KERNARG_SIZE).unwrap_or(0).max(arguments::end(all));
        let mut buffer = Buffer { size, entries: Vec::new() };
        let mut passed = 0;
        let mut errors = Vec::new();
        for argument in all {
            buffer.pad_to(argument.offset);
            let Argument { offset, size, .. } = *argument;
            let entry = if hidden::is_hidden(argument) {
                let row = hidden::find(argument);
                let value = row
                    .zip(packet)
                    .and_then(|(row, packet)| filled(row.fill, kernel, packet, grid));
                let unlisted = Origin::Hidden(Fill::Runtime, "The runtime fills it in.");
                let origin = row.map_or(unlisted, |row| Origin::Hidden(row.fill, row.meaning));
                Entry { offset, size, label: argument.kind.clone(), origin, value }
            } else {
                let value = setup.passed(signature.as_ref(), argument, passed);
                let value = value.map_err(|error| errors.push(error)).ok().flatten();
                let label = label(argument, passed);
                let entry = Entry { offset, size, label, origin: Origin::Call(passed), value };
                passed += 1;
                entry
            };
            buffer.entries.push(entry);
        }
        if !all.is_empty() {
            buffer.pad_to(size);
        }
        (buffer, errors)
    }

    fn pad_to(&mut self, end: u32) {
        let offset = self.entries.last().map_or(0, |last| last.offset.saturating_add(last.size));
        if end > offset {
            let label = "padding".to_owned();
            let gap =
                Entry { offset, size: end - offset, label, origin: Origin::Padding, value: None };
            self.entries.push(gap);
        }
    }

    /// The places among the entries of the arguments that have bytes in a dword.
    pub fn in_dword(&self, dword: u32) -> impl Iterator<Item = usize> {
        let (start, end) = (4 * dword, 4 * dword + 4);
        (0..self.entries.len()).filter(move |&index| {
            let entry = &self.entries[index];
            let overlaps = entry.offset < end && entry.offset.saturating_add(entry.size) > start;
            overlaps && entry.origin != Origin::Padding
        })
    }

    /// `None` unless all four bytes are known. Padding is not.
    pub fn dword(&self, index: u32) -> Option<u32> {
        let mut bytes = [0; 4];
        for (at, byte) in (4 * index..).zip(&mut bytes) {
            let holds = |entry: &&Entry| {
                at.checked_sub(entry.offset).is_some_and(|inner| inner < entry.size)
            };
            let entry = self.entries.iter().find(holds)?;
            *byte = *entry.value?.to_le_bytes().get((at - entry.offset) as usize)?;
        }
        Some(u32::from_le_bytes(bytes))
    }
}

fn filled(fill: Fill, kernel: &Document, packet: &Document, grid: &Grid) -> Option<u64> {
    Some(match fill {
        Fill::WholeGroups(axis) => grid.size(axis) / u64::from(grid.workgroup[axis]),
        Fill::GroupSize(axis) => grid.workgroup[axis].into(),
        Fill::Remainder(axis) => grid.size(axis) % u64::from(grid.workgroup[axis]),
        Fill::Dimensions => packet.bits(words::DIMENSIONS)?.into(),
        Fill::DynamicLds => Call::of(packet, kernel).ok()?.lds_bytes.into(),
        Fill::Zero => 0,
        Fill::Runtime => return None,
    })
}

fn label(argument: &Argument, number: usize) -> String {
    if argument.name.is_empty() { format!("arg{number}") } else { argument.name.clone() }
}

impl Setup {
    /// The bits of the call's argument of this number, if they are known.
    fn passed(
        &self,
        signature: Option<&Signature>,
        argument: &Argument,
        number: usize,
    ) -> Result<Option<u64>, Diagnostic> {
        let typed = self.values.get(number).map_or("", |typed| typed.trim());
        if typed.is_empty() {
            let is_pointer = argument.kind == arguments::GLOBAL_BUFFER;
            return Ok(is_pointer.then(|| self.pointer(number)));
        }
        let class = signature.map(|known| known.parameters[number].of.class);
        let size = u64::from(argument.size);
        let bits = match Typed::parse(typed) {
            None => bits_of(typed, argument.size, class).map(Some),
            Some(Ok(Typed::Number(of, bits))) if of.bytes() as u64 == size => Ok(Some(bits)),
            Some(Ok(Typed::Buffer(_))) if size == 8 => Ok(Some(self.pointer(number))),
            // These are the bytes of a structure.
            Some(Ok(Typed::Buffer(contents))) if size > 8 && contents.size() == size => Ok(None),
            Some(Ok(_)) => Err(format!("it is a value of {}", text::count(argument.size, "byte"))),
            Some(Err(help)) => Err(help),
        };
        bits.map_err(|help| {
            let name = text::quote(&label(argument, number));
            let message = format!("{name} cannot be {}", text::quote(typed));
            Diagnostic::error("out-of-range", message).help(help)
        })
    }

    /// Buffers lie far enough apart that an access past the end of one misses the next.
    fn pointer(&self, number: usize) -> u64 {
        let buffers = self.values.iter().filter_map(|typed| Typed::contents(typed));
        let room = buffers.map(|contents| (4 * contents.size()).next_power_of_two());
        EXAMPLE_POINTER + room.fold(EXAMPLE_STEP, u64::max) * number as u64
    }

    pub(super) fn require_value(&self, kernel: &Document, number: usize) -> Result<(), Diagnostic> {
        match arguments::explicit(&kernel.context.arguments).nth(number) {
            Some(argument) => {
                self.passed(self.signature_of(kernel).as_ref(), argument, number).map(drop)
            }
            None => Err(Diagnostic::error("out-of-range", "the kernel has no such argument")),
        }
    }
}

/// Where the type is not known, a number with a point is a float. The error is advice.
fn bits_of(typed: &str, size: u32, class: Option<Class>) -> Result<u64, String> {
    if !(1..=8).contains(&size) {
        return Err(format!("give its {size} bytes as a list, such as `u8x{size}:1,2,3`"));
    }
    let is_hex = typed.to_ascii_lowercase().starts_with("0x");
    let is_float = match class {
        Some(Class::Float) => !is_hex,
        Some(Class::Other) | None => typed.contains('.') && matches!(size, 4 | 8),
        Some(_) => false,
    };
    if is_float {
        let digits = typed.strip_suffix('f').filter(|_| !typed.ends_with("inf")).unwrap_or(typed);
        let bits = match size {
            4 => digits.parse::<f32>().map(|number| number.to_bits().into()),
            _ => digits.parse::<f64>().map(f64::to_bits),
        };
        return bits.map_err(|_| "write a number such as 1.5, or its bits in hex".to_owned());
    }
    let range: i128 = 1 << (8 * size);
    let number = match typed {
        "true" => Some(1),
        "false" | "nullptr" | "NULL" => Some(0),
        _ => text::wide_amount(typed),
    };
    let fitting = number.filter(|number| (-range / 2..range).contains(number));
    let advice = || format!("write a whole number that fits {}", text::count(size, "byte"));
    fitting.map(|number| number.rem_euclid(range) as u64).ok_or_else(advice)
}
