//! What a source says around its blocks, which decides whether a loader would take its kernels.

use std::collections::{HashMap, HashSet};

use crate::kernel::{Kernel, Metadata};
use crate::read::damage::{Result, text};
use crate::read::metadata::{hsa, yaml};
use crate::text::Cursor;

#[derive(Default)]
pub struct File {
    pub names_target: bool,
    listings: HashMap<String, Metadata>,
    has_damaged_metadata: bool,
    /// Each global symbol, with how many blocks came before it was made so.
    globals: HashMap<String, usize>,
    hidden: HashSet<String>,
}

/// What the assembler knows of one kernel's place in the file.
pub struct Place {
    pub index: usize,
    /// The file has its label, so it is more than a bare block.
    pub has_code: bool,
    /// Part of the source was not read, or may have been cut off.
    pub may_be_partial: bool,
}

impl File {
    /// Keeps the kernels that come before any damage.
    pub fn list(&mut self, metadata: &str) -> Result<()> {
        let (packed, outcome) = yaml::packed(metadata);
        let mut listed = Vec::new();
        let outcome = outcome.and(hsa::read(&packed, &mut Default::default(), &mut listed));
        for (symbol, metadata) in listed {
            self.listings.insert(text(symbol.strip_suffix(b".kd").unwrap_or(symbol)), metadata);
        }
        self.has_damaged_metadata |= outcome.is_err();
        outcome
    }

    pub fn is_global(&self, name: &str) -> bool {
        self.globals.contains_key(name)
    }

    /// Reads the names after `.globl`, `.weak` or `.hidden`.
    pub fn bind(&mut self, cursor: &mut Cursor, directive: &str, blocks_so_far: usize) {
        loop {
            let name = cursor.name().to_owned();
            if directive == ".hidden" {
                self.hidden.insert(name);
            } else {
                self.globals.entry(name).or_insert(blocks_so_far);
            }
            if !cursor.eat(",") {
                break;
            }
        }
    }

    /// Only a file that shows itself to be whole can be said to lack something.
    pub fn describe(&self, kernel: &mut Kernel, place: &Place) {
        let name = &*kernel.bits.name;
        let listing = self.listings.get(name);
        // The descriptor copies the kernel's binding when its block is read.
        let was_global = self.globals.get(name).is_some_and(|&before| before <= place.index);
        let is_global = was_global || self.globals.contains_key(&format!("{name}.kd"));
        let is_for_loading = place.has_code && (self.names_target || !self.listings.is_empty());
        let has_its_head = self.names_target || !place.may_be_partial;
        let has_its_tail = !place.may_be_partial && !self.has_damaged_metadata;
        kernel.standing.is_local =
            is_for_loading && has_its_head && (!is_global || self.hidden.contains(name));
        kernel.standing.lacks_metadata = is_for_loading && has_its_tail && listing.is_none();
        if let Some(metadata) = listing {
            metadata.apply(&mut kernel.bits);
            kernel.claims = metadata.claims;
        }
    }
}
