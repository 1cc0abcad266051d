//! The byte that permutes each four lanes, in a swizzle or a DPP control.

use crate::bits::{Field, field};
use crate::diagnostic::Diagnostic;
use crate::text::Cursor;

pub const SELECTORS: &[Field] = &[
    field("LANE_0", 1, 0, "Lane 0 reads", "Which lane of its four the first lane reads."),
    field("LANE_1", 3, 2, "Lane 1 reads", "Which lane of its four the second lane reads."),
    field("LANE_2", 5, 4, "Lane 2 reads", "Which lane of its four the third lane reads."),
    field("LANE_3", 7, 6, "Lane 3 reads", "Which lane of its four the fourth lane reads."),
];

pub fn source(selectors: u32, lane: u32) -> u32 {
    lane / 4 * 4 + SELECTORS[lane as usize % 4].get(selectors)
}

fn listed(selectors: u32) -> Vec<String> {
    SELECTORS.iter().map(|selector| selector.get(selectors).to_string()).collect()
}

pub fn print(selectors: u32) -> String {
    listed(selectors).join(",")
}

pub fn parse(cursor: &mut Cursor) -> Result<u32, Diagnostic> {
    let mut selectors = 0;
    for selector in SELECTORS {
        if selector.lsb > 0 {
            cursor.expect(",")?;
        }
        selectors = selector.set(selectors, cursor.number("a lane of the quad", 0..=3)?);
    }
    Ok(selectors)
}

pub fn in_words(selectors: u32) -> String {
    let lanes = crate::text::list(&listed(selectors), "and");
    format!("In each group of 4, lanes 0, 1, 2 and 3 read lanes {lanes}.")
}
