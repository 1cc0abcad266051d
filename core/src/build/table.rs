//! The kernel table: rows that can be searched, filtered and sorted while more arrive.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Row;
use super::filter::{Search, searchable};
use crate::target::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Column {
    Name,
    #[cfg_attr(feature = "cli", value(skip))]
    Target,
    Vgprs,
    Agprs,
    Sgprs,
    Lds,
    Scratch,
    Spills,
    Waves,
    Warnings,
}

impl Column {
    /// The row's value, for a column of numbers.
    pub fn number(self, row: &Row) -> Option<u32> {
        match self {
            Column::Name | Column::Target => None,
            Column::Vgprs => row.counts.vgprs_proper(),
            Column::Agprs => row.counts.agprs_in_use(),
            Column::Sgprs => row.counts.sgprs,
            Column::Lds => row.counts.lds_bytes,
            Column::Scratch => row.counts.scratch_bytes,
            Column::Spills => row.counts.spills(),
            Column::Waves => row.waves(),
            Column::Warnings => Some(row.warnings().count() as u32),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sort {
    pub column: Column,
    pub descending: bool,
}

/// Which rows to show, and in what order. The default is all of them, as in the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    /// Words that must all be in the symbol or the demangled name, in any letter case.
    pub search: String,
    /// An index into [`Table::targets`].
    pub target: Option<usize>,
    /// A column that must be above zero.
    pub having: Option<Column>,
    pub sort: Option<Sort>,
}

/// A name that one or more rows have. Searching and sorting look at each only once.
struct DistinctName {
    /// The first row that has it.
    row: usize,
    searchable: String,
    /// Whether the current search finds it.
    found: bool,
}

#[derive(Default)]
pub struct Table {
    rows: Vec<Row>,
    /// For each row, its index in `names` and in `targets`.
    keys: Vec<(usize, usize)>,
    names: Vec<DistinctName>,
    name_indexes: HashMap<Arc<str>, usize, foldhash::fast::RandomState>,
    /// Indexes of `names` in alphabetical order. It lags until a sort needs it.
    alphabetical: Vec<usize>,
    targets: Vec<(Target, usize)>,
    query: Query,
    /// How many of `names` have been tried against the search.
    names_searched: usize,
    /// The rows that the query selects, in its order, out of the first `rows_selected_from`.
    selection: Vec<usize>,
    rows_selected_from: usize,
}

impl Table {
    pub fn push(&mut self, row: Row) {
        let name_index =
            *self.name_indexes.entry(row.kernel.bits.name.clone()).or_insert_with(|| {
                let searchable = searchable(&row.kernel);
                self.names.push(DistinctName { row: self.rows.len(), searchable, found: false });
                self.names.len() - 1
            });
        let known = self.targets.iter().position(|&(target, _)| target == row.kernel.target());
        let target_index = known.unwrap_or_else(|| {
            self.targets.push((row.kernel.target(), 0));
            self.targets.len() - 1
        });
        self.targets[target_index].1 += 1;
        self.keys.push((name_index, target_index));
        self.rows.push(row);
    }

    /// Every row, in the file's order.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Each target in order of first appearance, with its number of rows.
    pub fn targets(&self) -> &[(Target, usize)] {
        &self.targets
    }

    /// The indexes in [`Table::rows`] that `query` selects. Asking again costs only the new rows.
    pub fn select(&mut self, query: &Query) -> &[usize] {
        if *query != self.query {
            if query.search != self.query.search {
                self.names_searched = 0;
            }
            self.query = query.clone();
            self.selection.clear();
            self.rows_selected_from = 0;
        }
        if self.rows_selected_from < self.rows.len() {
            self.select_new_rows();
            if let Some(sort) = query.sort {
                self.sort(sort);
            }
        }
        &self.selection
    }

    fn select_new_rows(&mut self) {
        let Query { search, target, having, .. } = &self.query;
        let search = Search::new(search);
        for name in &mut self.names[self.names_searched..] {
            name.found = search.finds_in(&name.searchable);
        }
        self.selection.extend((self.rows_selected_from..self.rows.len()).filter(|&index| {
            let (name, row_target) = self.keys[index];
            self.names[name].found
                && target.is_none_or(|target| target == row_target)
                && having.is_none_or(|column| column.number(&self.rows[index]) > Some(0))
        }));
        (self.names_searched, self.rows_selected_from) = (self.names.len(), self.rows.len());
    }

    /// Ties keep the file's order, and rows with no value come last, whichever way it runs.
    fn sort(&mut self, Sort { column, descending }: Sort) {
        let ranks = match column {
            Column::Name => {
                self.alphabetical.extend(self.alphabetical.len()..self.names.len());
                self.alphabetical
                    .sort_by_key(|&index| self.rows[self.names[index].row].kernel.readable_name());
                ranks(&self.alphabetical)
            }
            Column::Target => {
                let mut order: Vec<usize> = (0..self.targets.len()).collect();
                // Shorter first puts gfx900 before gfx1030.
                order.sort_by_key(|&index| {
                    let Target { gpu, xnack, sramecc } = self.targets[index].0;
                    (gpu.name.len(), gpu.name, sramecc, xnack)
                });
                ranks(&order)
            }
            _ => Vec::new(),
        };
        self.selection.sort_by_cached_key(|&index| {
            let value = match column {
                Column::Name => Some(ranks[self.keys[index].0]),
                Column::Target => Some(ranks[self.keys[index].1]),
                _ => column.number(&self.rows[index]),
            };
            (value.is_none(), value.map(|value| if descending { !value } else { value }), index)
        });
    }
}

/// Where each index stands in `order`.
fn ranks(order: &[usize]) -> Vec<u32> {
    let mut ranks = vec![0; order.len()];
    for (rank, &index) in order.iter().enumerate() {
        ranks[index] = rank as u32;
    }
    ranks
}
