//! The three ways in which GPUs spread matrices over lanes. B always lies as A does, transposed.

use super::element::Element;
use super::layout::Axis::{Block, Column, Copy, Row};
use super::layout::{Axis, Digit, Layout};
use super::table::Shape;

fn digit(axis: Axis, values: u32, weight: u32) -> Digit {
    Digit { axis, values, weight }
}

fn packed(element: Element, lane: Vec<Digit>, item: Vec<Digit>) -> Layout {
    Layout { element, pitch: element.bits(), lane, item }
}

/// A lane has a run of one row. Lanes count rows, then blocks, then runs.
pub fn mfma_input(shape: &Shape, element: Element) -> Layout {
    let runs = 64 / (shape.side * shape.blocks);
    let run = shape.depth / runs;
    let lane =
        vec![digit(Row, shape.side, 1), digit(Block, shape.blocks, 1), digit(Column, runs, run)];
    packed(element, lane, vec![digit(Column, run, 1)])
}

/// A lane has runs of four rows of one column, or single rows of doubles.
pub fn mfma_output(shape: &Shape) -> Layout {
    let side = shape.side;
    let run = if shape.output == Element::F64 { 1 } else { 4 };
    let blocks_across = 64_u32.div_ceil(side * side / run);
    let runs_across = 64 / (side * blocks_across);
    let lane =
        vec![digit(Column, side, 1), digit(Block, blocks_across, 1), digit(Row, runs_across, run)];
    let item = vec![
        digit(Row, run, 1),
        digit(Row, side / (run * runs_across), run * runs_across),
        digit(Block, shape.blocks / blocks_across, blocks_across),
    ];
    packed(shape.output, lane, item)
}

/// A lane has a whole row, and every 16 lanes repeat the matrix.
pub fn gfx11_input(element: Element, wave_size: u32) -> Layout {
    let lane = vec![digit(Row, 16, 1), digit(Copy, wave_size / 16, 1)];
    packed(element, lane, vec![digit(Column, 16, 1)])
}

/// Rows are dealt out to the groups of 16 lanes in turn. Even a 16-bit element has a register.
pub fn gfx11_output(element: Element, wave_size: u32) -> Layout {
    let groups = wave_size / 16;
    let lane = vec![digit(Column, 16, 1), digit(Row, groups, 1)];
    Layout { element, pitch: 32, lane, item: vec![digit(Row, 16 / groups, groups)] }
}

/// The halves of a wave32 take turns along a row, in runs of up to 64 bits.
pub fn gfx12_input(shape: &Shape, element: Element, wave_size: u32) -> Layout {
    let items = shape.depth / 2;
    let run = items.min(64 / element.bits());
    let lane = vec![digit(Row, 16, 1), digit(Column, 2, run)];
    let item = if run < items {
        vec![digit(Column, run, 1), digit(Column, 2, 2 * run)]
    } else {
        vec![digit(Column, run / 2, 1), digit(Column, 2, run / 2)]
    };
    widened(packed(element, lane, item), wave_size)
}

/// Each half of a wave32 has eight rows.
pub fn gfx12_output(element: Element, wave_size: u32) -> Layout {
    let lane = vec![digit(Column, 16, 1), digit(Row, 2, 8)];
    widened(packed(element, lane, vec![digit(Row, 4, 1), digit(Row, 2, 4)]), wave_size)
}

/// A wave64 keeps the upper half of a wave32's registers in its upper lanes.
fn widened(mut layout: Layout, wave_size: u32) -> Layout {
    if wave_size == 64 && layout.registers() > 1 {
        layout.lane.extend(layout.item.pop());
    }
    layout
}
