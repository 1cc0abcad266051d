//! `inspect --sort`: kernels are held until all are read.

use std::cmp::Reverse;
use std::rc::Rc;

use wavebits::build::Row;
use wavebits::build::table::Column;
use wavebits::read::object::Kernel;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Order {
    Name,
    Vgprs,
    Agprs,
    Sgprs,
    Lds,
    Scratch,
    Spills,
    #[value(alias = "occupancy")]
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
}

impl Held {
    pub fn start_file(&mut self, name: &str) {
        self.file = name.into();
    }

    pub fn push(&mut self, order: Order, row: Row) {
        let badness = order.badness(&row);
        self.entries.push(Entry { badness, file: self.file.clone(), kernel: row.kernel });
    }

    /// Each kernel with its file's name. Ties keep the files' order.
    pub fn sorted(mut self, order: Order) -> impl Iterator<Item = (Rc<str>, Kernel)> {
        if order == Order::Name {
            self.entries.sort_by(|a, b| a.kernel.name.readable().cmp(b.kernel.name.readable()));
        } else {
            self.entries.sort_by_key(|entry| Reverse(entry.badness));
        }
        self.entries.into_iter().map(|entry| (entry.file, entry.kernel))
    }
}
