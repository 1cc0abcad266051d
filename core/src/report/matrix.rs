//! Where a matrix instruction keeps its elements.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::matrix::{Cell, Layout, Matrix};

/// A matrix instruction's layouts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MatrixReport {
    /// The lanes of a wave.
    pub wave_size: u32,
    /// Whose account of the layout this follows.
    pub layout_source: &'static str,
    /// The shape and the rule of `A`, `B` and `D`.
    pub shapes: BTreeMap<&'static str, MatrixShape>,
    /// Every place of `A`, `B` and `D`.
    pub matrices: BTreeMap<&'static str, Vec<Cell>>,
}

/// One operand of a matrix instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MatrixShape {
    /// The rows of one block.
    pub rows: u32,
    /// The columns of one block.
    pub columns: u32,
    /// How many independent products there are.
    pub blocks: u32,
    /// The elements' type, such as `f16`.
    pub element: &'static str,
    /// How many registers it takes.
    pub registers: u32,
    /// Lines of C that take `lane`, `reg` and `lsb` to `row`, `column` and `block`.
    pub formula: Vec<String>,
}

fn shape(layout: &Layout) -> MatrixShape {
    MatrixShape {
        rows: layout.rows(),
        columns: layout.columns(),
        blocks: layout.blocks(),
        element: layout.element.name(),
        registers: layout.registers(),
        formula: layout.formula(),
    }
}

impl MatrixReport {
    pub(super) fn of(matrix: &Matrix) -> MatrixReport {
        MatrixReport {
            wave_size: matrix.wave_size,
            layout_source: matrix.source,
            shapes: matrix.layouts().map(|(name, layout)| (name, shape(layout))).into(),
            matrices: matrix.layouts().map(|(name, it)| (name, it.cells().collect())).into(),
        }
    }
}
