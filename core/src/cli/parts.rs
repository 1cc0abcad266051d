//! `kd --only`: one part of each descriptor.

use std::io::{self, BufWriter, Write};

use crate::Diagnostic;
use crate::cli::pipe;
use crate::document::Document;
use crate::kinds::descriptor::block::Block;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Part {
    /// A line of 128 hex digits for each descriptor
    Hex,
    /// The 64 bytes of each descriptor
    Raw,
    /// An `.amdhsa_kernel` block for each descriptor
    Text,
}

/// Returns what there is to say about the text that it printed.
pub fn print<'a>(
    part: Part,
    descriptors: impl Iterator<Item = &'a Document>,
) -> io::Result<Vec<Diagnostic>> {
    let mut out = BufWriter::new(pipe::stdout());
    let mut notes = Vec::new();
    for descriptor in descriptors {
        match part {
            Part::Hex => writeln!(out, "{}", hex::encode(descriptor.bytes()))?,
            Part::Raw => out.write_all(descriptor.bytes())?,
            Part::Text => {
                let block = Block::of(descriptor);
                notes.extend(block.inexpressible(descriptor));
                out.write_all(block.text(&descriptor.name).as_bytes())?;
            }
        }
    }
    out.flush()?;
    Ok(notes)
}
