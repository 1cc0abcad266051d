//! `.include`. The library does no I/O, so the caller supplies the files.

use std::rc::Rc;

use super::state::{Assembler, Flow};
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, INCLUDED_BYTES, INCLUDED_FILES};
use crate::text::{self, Cursor};

impl Assembler<'_> {
    pub(super) fn include(
        &mut self,
        cursor: &mut Cursor,
        start: usize,
    ) -> Result<Flow, Diagnostic> {
        let name = cursor.name();
        let site = cursor.span_from(start);
        let Some(included) = self.included_text(name)? else {
            self.note_missing(name, site);
            return Ok(Flow::Next);
        };
        // Even an empty file costs something, or files that include each other twice would spin.
        self.included_bytes += included.len() + 64;
        if self.included_bytes > INCLUDED_BYTES {
            return Err(limits::exceeded("bytes of included text", INCLUDED_BYTES));
        }
        let mut inner = Cursor::made_at(&included, site);
        self.run_nested(&mut inner).map_err(|mut error| {
            if !std::mem::replace(&mut self.error_names_file, true) {
                let line = included[..inner.at].trim_end().lines().count();
                error.message = format!("in {}, line {line}: {}", text::quote(name), error.message);
            }
            error
        })
    }

    fn included_text(&mut self, name: &str) -> Result<Option<Rc<str>>, Diagnostic> {
        if let Some(known) = self.included.get(name) {
            return Ok(known.clone());
        }
        if self.included.len() == INCLUDED_FILES {
            return Err(limits::exceeded("included files", INCLUDED_FILES));
        }
        let found = self.options.includes.find(name);
        let found = found.map(|included| Rc::from(&*text::with_line_feeds(&included)));
        self.included.insert(name.to_owned(), found.clone());
        Ok(found)
    }

    fn note_missing(&mut self, name: &str, site: std::ops::Range<usize>) {
        if self.lacks.files.iter().any(|known| known == name) {
            return;
        }
        self.lacks.files.push(name.to_owned());
        let name = text::quote(name);
        self.gap.get_or_insert_with(|| format!("the `.include` of {name} was not found"));
        let note = Diagnostic::note("include-missing", format!("{name} was not found")).help(
            "name its folder with -I, or give the page that file or its folder with this one",
        );
        self.missing_files.push(note.spanning(site));
    }
}
