//! What a source says around its blocks, which decides whether a loader would take its kernels.

use std::collections::{HashMap, HashSet};

use super::metadata::Entry;
use crate::diagnostic::Diagnostic;
use crate::document::{Context, Document};
use crate::kernel::lint::loader::{self, Standing, Stated};
use crate::text::Cursor;

/// One kernel's metadata.
#[derive(Default)]
pub struct Listing {
    pub context: Context,
    /// Without the arguments, which are in the context.
    pub stated: Stated<'static>,
}

#[derive(Default)]
pub struct File {
    pub names_target: bool,
    listings: HashMap<String, Listing>,
    has_metadata: bool,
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
    pub fn list(&mut self, entries: &[Entry]) {
        for entry in entries {
            let Some(name) = entry.name() else { continue };
            let stated = Stated {
                lds_bytes: entry.number(".group_segment_fixed_size"),
                scratch_bytes: entry.number(".private_segment_fixed_size"),
                kernarg_bytes: entry.number(".kernarg_segment_size"),
                wave_size: entry.number(".wavefront_size"),
                arguments: &[],
            };
            self.has_metadata = true;
            self.listings.insert(name.to_owned(), Listing { context: entry.context(), stated });
        }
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

    pub fn take_listing(&mut self, name: &str) -> Option<Listing> {
        self.listings.remove(name)
    }

    /// Only a file that shows itself to be whole can be said to lack something.
    pub fn check(
        &self,
        kernel: &Document,
        stated: Option<Stated>,
        place: &Place,
    ) -> Vec<Diagnostic> {
        let name = &kernel.name;
        // The descriptor copies the kernel's binding when its block is read.
        let was_global = self.globals.get(name).is_some_and(|&before| before <= place.index);
        let is_global = was_global || self.globals.contains_key(&format!("{name}.kd"));
        let has_its_head = place.has_code && (self.names_target || !place.may_be_partial);
        let is_for_loading = self.names_target || self.has_metadata;
        let standing = Standing {
            is_local: has_its_head && is_for_loading && (!is_global || self.hidden.contains(name)),
            lacks_metadata: place.has_code
                && is_for_loading
                && !place.may_be_partial
                && stated.is_none(),
        };
        let stated = Stated { arguments: &kernel.context.arguments, ..stated.unwrap_or_default() };
        let mut found = Vec::new();
        loader::check(kernel, &stated, standing, &mut found);
        found
    }
}
