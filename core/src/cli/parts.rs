//! `kd --only`: one part of each descriptor, for inputs of any size.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::mpsc::sync_channel;
use std::thread;

use wavebits::Diagnostic;
use wavebits::document::Document;
use wavebits::kinds::descriptor::block::Block;

const DOCUMENTS_IN_BATCH: usize = 128;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Part {
    /// A line of 128 hex digits for each descriptor
    Hex,
    /// The 64 bytes of each descriptor
    Raw,
    /// An `.amdhsa_kernel` block for each descriptor
    Text,
}

#[derive(Default)]
struct Batch {
    printed: Vec<u8>,
    notes: Vec<Diagnostic>,
}

impl Batch {
    fn add(&mut self, part: Part, document: &Document) {
        match part {
            Part::Hex => self.printed.extend(hex::encode(document.bytes()).bytes().chain([b'\n'])),
            Part::Raw => self.printed.extend_from_slice(document.bytes()),
            Part::Text => {
                let block = Block::of(document);
                self.notes.extend(block.inexpressible(document));
                block.print(&document.name, &mut self.printed);
            }
        }
    }

    fn deliver(&mut self, out: &mut impl Write, notes: &mut Vec<Diagnostic>) -> io::Result<()> {
        out.write_all(&self.printed)?;
        self.printed.clear();
        notes.append(&mut self.notes);
        Ok(())
    }
}

/// Prints documents `0..count` in order, and gives what there is to say about their text.
/// A second thread prepares every other batch.
pub fn print<D: std::borrow::Borrow<Document>>(
    part: Part,
    count: usize,
    document: impl Fn(usize) -> D + Sync,
) -> io::Result<Vec<Diagnostic>> {
    let fill = |batch: &mut Batch, indexes: Range<usize>| {
        indexes.for_each(|index| batch.add(part, document(index).borrow()))
    };
    let every_other = |first: usize| {
        let starts = (first..count).step_by(2 * DOCUMENTS_IN_BATCH);
        starts.map(move |start| start..count.min(start + DOCUMENTS_IN_BATCH))
    };
    thread::scope(|scope| {
        // Batches go round, since fresh memory costs more than filling it.
        let ((give_empty, empty), (give_full, full)) = (sync_channel(2), sync_channel(2));
        thread::Builder::new().spawn_scoped(scope, move || {
            let batches = [Batch::default(), Batch::default()].into_iter().chain(empty);
            every_other(DOCUMENTS_IN_BATCH).zip(batches).try_for_each(|(indexes, mut batch)| {
                fill(&mut batch, indexes);
                give_full.send(batch).ok()
            })
        })?;
        let (mut out, mut own, mut notes) = (crate::pipe::stdout(), Batch::default(), Vec::new());
        for indexes in every_other(0) {
            fill(&mut own, indexes);
            own.deliver(&mut out, &mut notes)?;
            if let Ok(mut other) = full.recv() {
                other.deliver(&mut out, &mut notes)?;
                drop(give_empty.send(other));
            }
        }
        out.flush().map(|()| notes)
    })
}
