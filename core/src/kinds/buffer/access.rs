//! Where one lane's plain load or store goes, and whether it is in range.

use serde::Serialize;

use super::shape::{self, CHECKS_FIRST_BYTE, Check, Shape, Swizzle};
use super::words::{BASE, RECORDS, TYPE};
use crate::document::{Access, Document};
use crate::register::rows::TO_GFX8;
use crate::target::cap::{Cap, GFX12};

/// The scalar offset is swizzled with the rest, instead of being added afterwards.
const SWIZZLES_SCALAR_OFFSET: Cap = GFX12.onward();
/// Plain accesses are judged a word at a time.
const WORD_BYTES: u64 = 4;

/// What one access to a buffer does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reach {
    /// In lower-case hex.
    pub address: String,
    /// Whether memory is touched. If not, a load gives 0 and a store is dropped.
    pub in_range: bool,
    /// How the address comes about, a step to a line.
    pub arithmetic: Vec<String>,
    /// The tests that decide `in_range`.
    pub checks: Vec<String>,
}

/// One access, in the terms of the ISA guides.
struct Sum<'a> {
    document: &'a Document,
    shape: Shape,
    has_index: bool,
    index: u64,
    offset: u64,
    soffset: u64,
    records: u64,
}

/// `None` unless the document is a whole buffer resource with a public layout.
pub fn reach(document: &Document, access: Access) -> Option<Reach> {
    let base = document.joined(BASE)?;
    let shape = Shape::of(document)?;
    let own_index = u64::from(access.index.unwrap_or(0));
    let lane = if shape.adds_lane { u64::from(access.lane) } else { 0 };
    let sum = Sum {
        document,
        shape,
        has_index: access.index.is_some(),
        index: own_index + lane,
        offset: access.offset.into(),
        soffset: access.soffset.into(),
        records: document.joined(RECORDS)?,
    };
    let mut arithmetic = Vec::new();
    if shape.adds_lane {
        arithmetic.push(format!("index = {own_index} + lane {lane} = {}", sum.index));
    }
    let distance = match shape.swizzle {
        None => sum.linear(&mut arithmetic),
        Some(swizzle) => sum.swizzled(swizzle, &mut arithmetic),
    };
    let address = format!("{:#x}", base + distance);
    arithmetic.push(format!("address = base + distance = {base:#x} + {distance:#x} = {address}"));
    let tests = sum.tests(distance);
    let in_range = tests.iter().all(|&(passes, _)| passes);
    let mut checks: Vec<String> = tests.into_iter().map(|(_, wording)| wording).collect();
    if document.gpu().has(TO_GFX8) {
        checks.push("Before GFX9, only the unit of the count was checked against a driver.".into());
    }
    Some(Reach { address, in_range, arithmetic, checks })
}

fn below(what: &str, value: u64, limit_name: &str, limit: u64) -> (bool, String) {
    let verb = if value < limit { "is" } else { "is not" };
    (value < limit, format!("The {what}, {value}, {verb} below {limit_name}, {limit}."))
}

impl Sum<'_> {
    fn linear(&self, steps: &mut Vec<String>) -> u64 {
        let Sum { index, offset, soffset, .. } = *self;
        let stride = self.shape.stride;
        let distance = soffset + index * stride + offset;
        steps.push(format!(
            "distance = soffset + index × stride + offset = \
             {soffset} + {index} × {stride} + {offset} = {distance}"
        ));
        distance
    }

    fn swizzled(&self, Swizzle { element, records }: Swizzle, steps: &mut Vec<String>) -> u64 {
        let Sum { index, mut offset, mut soffset, .. } = *self;
        let stride = self.shape.stride;
        if self.document.gpu().has(SWIZZLES_SCALAR_OFFSET) && soffset > 0 {
            steps.push(format!("offset = {offset} + soffset {soffset} = {}", offset + soffset));
            offset += soffset;
            soffset = 0;
        }
        let row = (index / records * stride + offset / element * element) * records;
        steps.push(format!(
            "row = (index / {records} × stride + offset / {element} × {element}) × {records} = \
             ({} × {stride} + {} × {element}) × {records} = {row}",
            index / records,
            offset / element
        ));
        let column = index % records * element + offset % element;
        steps.push(format!(
            "column = index % {records} × {element} + offset % {element} = {} × {element} + {} = {column}",
            index % records,
            offset % element
        ));
        let distance = soffset + row + column;
        steps.push(format!(
            "distance = soffset + row + column = {soffset} + {row} + {column} = {distance}"
        ));
        distance
    }

    /// Each test, with whether the access passes it.
    fn tests(&self, distance: u64) -> Vec<(bool, String)> {
        if self.document.is_set(TYPE) {
            return vec![(false, "TYPE is not 0, so the instruction does nothing.".to_owned())];
        }
        if shape::is_unbound(self.document) {
            return vec![(false, "The format is 0, so the buffer counts as unbound.".to_owned())];
        }
        let by_index = || below("index", self.index, "the count of records", self.records);
        let by_stride = || self.bytes_below("offset", self.offset, "the stride", self.shape.stride);
        let by_size = |what, value| self.bytes_below(what, value, "the size", self.records);
        let unchecked = || vec![(true, "This access is not checked.".to_owned())];
        match self.shape.check {
            Check::Index => vec![by_index()],
            Check::IndexAndStride => vec![by_index(), by_stride()],
            Check::Distance { .. } if self.document.gpu().has(CHECKS_FIRST_BYTE) => {
                vec![by_size("distance without soffset", distance - self.soffset)]
            }
            Check::Distance { and_stride: false } => vec![by_size("distance", distance)],
            Check::Distance { and_stride: true } => {
                vec![by_size("distance", distance), by_stride()]
            }
            Check::ByInstruction if self.has_index => vec![by_index()],
            Check::ByInstruction if self.shape.adds_lane => unchecked(),
            Check::Offset if !self.document.gpu().has(CHECKS_FIRST_BYTE) => {
                vec![by_size("offset plus soffset", self.offset + self.soffset)]
            }
            Check::Offset if self.shape.swizzle.is_some() => {
                vec![by_size("swizzled offset", distance - self.soffset)]
            }
            Check::Offset | Check::ByInstruction => vec![by_size("offset", self.offset)],
            Check::Emptiness if self.records == 0 => {
                vec![(false, "There are no records, which is all that is checked.".to_owned())]
            }
            Check::Emptiness | Check::Nothing => unchecked(),
        }
    }

    /// Later GPUs want the word's last byte to fit too.
    fn bytes_below(&self, what: &str, first: u64, limit_name: &str, limit: u64) -> (bool, String) {
        if self.document.gpu().has(CHECKS_FIRST_BYTE) {
            return below(what, first, limit_name, limit);
        }
        let fits = first + WORD_BYTES <= limit;
        let verb = if fits { "fit" } else { "do not fit" };
        (
            fits,
            format!("{WORD_BYTES} bytes at the {what}, {first}, {verb} in {limit_name}, {limit}."),
        )
    }
}
