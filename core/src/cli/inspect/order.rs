//! `inspect --sort`: kernels are held until all are read.

use std::cmp::Reverse;
use std::rc::Rc;

use wavebits::Diagnostic;
use wavebits::build::Row;
use wavebits::build::gates::Limits;
use wavebits::build::table::Column;
use wavebits::kernel::Kernel;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Order {
    Name,
    Vgprs,
    Agprs,
    Sgprs,
    Lds,
    Scratch,
    Spills,

    Waves,
    Warnings,
}

impl Order {
    /// Higher is worse. A row with no figure has none, and comes last.
    fn badness(self, row: &Row) -> Option<u32> {
        let column = match self {
            Order::Name => return None,
            Order::Waves => return row.waves().map(|waves| u32::MAX - waves),
            Order::Vgprs => Column::Vgprs,
            Order::Agprs => Column::Agprs,
            Order::Sgprs => Column::Sgprs,
            Order::Lds => Column::Lds,
            Order::Scratch => Column::Scratch,
            Order::Spills => Column::Spills,
            Order::Warnings => Column::Warnings,
        };
        column.number(row)
    }
}

/// Kernels without their rows, whose messages would take several times the memory.
#[derive(Default)]
pub struct Held {
    file: Rc<str>,
    entries: Vec<Entry>,
}

struct Entry {
    badness: Option<u32>,
    file: Rc<str>,
    kernel: Kernel,
    diagnostics: Option<Vec<Diagnostic>>,
}

impl Held {
    pub fn start_file(&mut self, name: &str) {
        self.file = name.into();
    }

    pub fn push(&mut self, order: Order, row: Row) {
        let badness = order.badness(&row);
        let Row { mut kernel, diagnostics, .. } = row;
        // What was found in the code has to be kept, since the code is not.
        let diagnostics = kernel.code.take().map(|_| diagnostics);
        self.entries.push(Entry { badness, file: self.file.clone(), kernel, diagnostics });
    }

    /// Each kernel with its file's name. Ties keep the files' order.
    pub fn sorted(mut self, order: Order, limits: Limits) -> impl Iterator<Item = (Rc<str>, Row)> {
        if order == Order::Name {
            self.entries.sort_by(|a, b| a.kernel.readable_name().cmp(b.kernel.readable_name()));
        } else {
            self.entries.sort_by_key(|entry| Reverse(entry.badness));
        }
        self.entries.into_iter().map(move |entry| {
            let mut row = Row::new(entry.kernel);
            limits.mark(&mut row);
            row.diagnostics = entry.diagnostics.unwrap_or(row.diagnostics);
            (entry.file, row)
        })
    }
}
