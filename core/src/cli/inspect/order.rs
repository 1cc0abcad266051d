//! `inspect --sort`: kernels are held until all are read.

use std::cmp::Reverse;
use std::rc::Rc;

use crate::build::Row;
use crate::build::gates::Limits;
use crate::build::table::Column;
use crate::kernel::Kernel;

/// Higher is worse. A row with no figure has none, and comes last.
fn badness(column: Column, row: &Row) -> Option<u32> {
    let number = column.number(row)?;
    Some(if column == Column::Waves { u32::MAX - number } else { number })
}

/// Kernels without their rows, whose messages would take several times the memory.
#[derive(Default)]
pub struct Held {
    file: Rc<str>,
    entries: Vec<Entry>,
    /// What was found in the code cannot be worked out again.
    pub keeps_rows: bool,
}

struct Entry {
    badness: Option<u32>,
    file: Rc<str>,
    kept: Kept,
}

enum Kept {
    Kernel(Box<Kernel>),
    Row(Box<Row>),
}

impl Entry {
    fn name(&self) -> &str {
        match &self.kept {
            Kept::Kernel(kernel) => kernel.readable_name(),
            Kept::Row(row) => row.kernel.readable_name(),
        }
    }
}

impl Held {
    pub fn start_file(&mut self, name: &str) {
        self.file = name.into();
    }

    pub fn push(&mut self, column: Column, row: Row) {
        let badness = badness(column, &row);
        let kept = if self.keeps_rows {
            Kept::Row(Box::new(row))
        } else {
            Kept::Kernel(Box::new(row.kernel))
        };
        self.entries.push(Entry { badness, file: self.file.clone(), kept });
    }

    /// Each kernel with its file's name. Ties keep the files' order.
    pub fn sorted(
        mut self,
        column: Column,
        limits: Limits,
    ) -> impl Iterator<Item = (Rc<str>, Row)> {
        if column == Column::Name {
            self.entries.sort_by(|a, b| a.name().cmp(b.name()));
        } else {
            self.entries.sort_by_key(|entry| Reverse(entry.badness));
        }
        self.entries.into_iter().map(move |entry| match entry.kept {
            Kept::Row(row) => (entry.file, *row),
            Kept::Kernel(kernel) => {
                let mut row = Row::new(*kernel);
                limits.mark(&mut row);
                (entry.file, row)
            }
        })
    }
}
