//! A value for each lane, and masks with a bit for each. Loops run over blocks of a fixed size,
//! which the compiler turns into SIMD with no remainder.

use std::ops::Range;

pub const BLOCK: usize = 32;

pub type Block<T = u32> = [T; BLOCK];
/// A wave32 leaves the upper half alone.
pub type Row = [u32; 2 * BLOCK];

pub const ZEROS: Row = [0; 2 * BLOCK];

/// Each lane's bit of a mask. SSE2 and wasm SIMD cannot shift lanes by different amounts.
const BITS: Block = {
    let mut bits = [0; BLOCK];
    let mut lane = 0;
    while lane < BLOCK {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

#[inline]
pub fn block(row: &Row, half: usize) -> &Block {
    &row.as_chunks().0[half]
}

#[inline]
pub fn block_mut(row: &mut Row, half: usize) -> &mut Block {
    &mut row.as_chunks_mut().0[half]
}

/// The blocks that have any of these lanes.
#[inline]
pub fn halves(lanes: u64) -> Range<usize> {
    usize::from(lanes as u32 == 0)..1 + usize::from(lanes >> BLOCK != 0)
}

/// The mask of the first `count` lanes, of which there is at least one.
#[inline]
pub fn first(count: u32) -> u64 {
    u64::MAX >> (64 - count)
}

/// The numbers of the lanes of a mask, from the lowest.
pub fn each(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

/// Copies the bits `field` of some lanes.
#[inline]
pub fn merge(to: &mut Row, from: &Row, lanes: u64, field: u32) {
    for half in halves(lanes) {
        let (to, from) = (block_mut(to, half), block(from, half));
        let lanes = (lanes >> (BLOCK * half)) as u32;
        if lanes & field == u32::MAX {
            *to = *from;
            continue;
        }
        for lane in 0..BLOCK {
            let taken = if lanes & BITS[lane] != 0 { field } else { 0 };
            to[lane] = to[lane] & !taken | from[lane] & taken;
        }
    }
}

/// Those of `lanes` that do not hold 0.
#[inline]
pub fn nonzero(row: &Row, lanes: u64) -> u64 {
    let mut found = 0;
    for half in halves(lanes) {
        let values = block(row, half);
        let mut bits = 0;
        for lane in 0..BLOCK {
            bits |= if values[lane] != 0 { BITS[lane] } else { 0 };
        }
        found |= u64::from(bits) << (BLOCK * half);
    }
    found & lanes
}

/// Gives each lane of a block its bit of `mask`, as 0 or 1.
#[inline]
pub fn spread(to: &mut Block, mask: u32) {
    for lane in 0..BLOCK {
        to[lane] = u32::from(mask & BITS[lane] != 0);
    }
}

/// Such as `lane 3` or `lanes 0-15, 32`.
pub fn in_words(lanes: u64) -> String {
    const MOST_RUNS: usize = 6;
    let starts = each(lanes & !(lanes << 1));
    let ends = each(lanes & !(lanes >> 1));
    let spell =
        |(start, end)| if start == end { format!("{start}") } else { format!("{start}-{end}") };
    let runs: Vec<String> = starts.zip(ends).map(spell).collect();
    match lanes.count_ones() {
        0 => "no lane".to_owned(),
        1 => format!("lane {}", runs[0]),
        count if runs.len() > MOST_RUNS => format!("{count} lanes ({lanes:#x})"),
        _ => format!("lanes {}", runs.join(", ")),
    }
}
