//! An access to a buffer, worked out step by step.

use serde::Serialize;

use super::access::{Located, Resource, Test};
use super::shape::{Check, Swizzle};
use crate::document::{Access, Document};
use crate::register::rows::{ALL_GFX10, TO_GFX8};
use crate::target::cap::{GFX9, GFX10, GFX103};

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
    /// The tests that decide `in_range`, and any doubt about them.
    pub checks: Vec<String>,
}

/// `None` unless the document is a whole buffer resource with a public layout.
pub fn reach(document: &Document, access: Access) -> Option<Reach> {
    let resource = Resource::of(document)?;
    let located = resource.locate(access);
    let mut arithmetic = Vec::new();
    if located.adds_lane {
        let (own, lane) = (access.index.unwrap_or(0), access.lane);
        arithmetic.push(format!("index = {own} + lane {lane} = {}", located.index));
    }
    match located.swizzle {
        None => arithmetic.push(linear(&located)),
        Some(swizzle) => arithmetic.extend(swizzled(&located, swizzle)),
    }
    let address = format!("{:#x}", located.address());
    let (base, distance) = (resource.base, located.distance());
    arithmetic.push(format!("address = base + distance = {base:#x} + {distance:#x} = {address}"));
    let mut checks: Vec<String> = located.tests().into_iter().flatten().map(in_words).collect();
    checks.extend(doubt(&located).map(str::to_owned));
    Some(Reach { address, in_range: located.is_in_range(WORD_BYTES), arithmetic, checks })
}

fn linear(located: &Located) -> String {
    let Located { index, stride, offset, soffset, .. } = *located;
    format!(
        "distance = soffset + index × stride + offset = \
         {soffset} + {index} × {stride} + {offset} = {}",
        located.distance()
    )
}

fn swizzled(located: &Located, swizzle: Swizzle) -> Vec<String> {
    let Located { index, stride, .. } = *located;
    let Swizzle { element, records } = swizzle;
    let (offset, soffset) = located.offsets_around_swizzle();
    let (row, column) = (located.row(swizzle), located.column(swizzle));
    let mut steps = Vec::new();
    if offset != located.offset {
        steps.push(format!("offset = {} + soffset {} = {offset}", located.offset, located.soffset));
    }
    steps.push(format!(
        "row = (index / {records} × stride + offset / {element} × {element}) × {records} = \
         ({} × {stride} + {} × {element}) × {records} = {row}",
        index / records,
        offset / element
    ));
    steps.push(format!(
        "column = index % {records} × {element} + offset % {element} = {} × {element} + {} = {column}",
        index % records,
        offset % element
    ));
    steps.push(format!(
        "distance = soffset + row + column = {soffset} + {row} + {column} = {}",
        located.distance()
    ));
    steps
}

fn in_words(test: Test) -> String {
    let passes = test.passes(WORD_BYTES);
    match test {
        Test::Below((what, value), (bound, limit)) => {
            let verb = if passes { "is" } else { "is not" };
            format!("The {what}, {value}, {verb} below {bound}, {limit}.")
        }
        Test::Fits((what, first), (bound, limit)) => {
            let verb = if passes { "fit" } else { "do not fit" };
            format!("{WORD_BYTES} bytes at the {what}, {first}, {verb} in {bound}, {limit}.")
        }
        Test::Settled { because, .. } => because.to_owned(),
    }
}

/// Where sources disagree about this very access, and none cites hardware.
fn doubt(located: &Located) -> Option<&'static str> {
    let Resource { gpu, shape, is_raw, .. } = *located.resource;
    let first_byte_alone = Located { soffset: 0, ..*located }.is_in_range(1);
    let is_marginal = first_byte_alone != located.is_in_range(WORD_BYTES);
    let checks_stride = shape.check == Check::IndexAndStride && !is_raw;
    if gpu.has(TO_GFX8) {
        Some("Before GFX9, only the unit of the count was checked against a driver.")
    } else if gpu.has(GFX9) && is_marginal {
        Some("That is what a gfx950 does. GFX9's ISA guide checks only the offset's first byte.")
    } else if gpu.has(ALL_GFX10) && is_raw && (is_marginal || located.swizzle.is_some()) {
        Some(
            "That is the ISA guide's rule. By Mesa, only the first byte is checked, without soffset.",
        )
    } else if gpu.has(GFX10) && checks_stride && located.offset == located.stride {
        Some("That is Mesa's rule. The RDNA 1 guide lets an offset equal the stride.")
    } else if gpu.has(GFX103) && checks_stride && located.stride == 0 {
        Some("That is Mesa's and the ISA guide's rule. rocjitsu checks against the count instead.")
    } else {
        None
    }
}
