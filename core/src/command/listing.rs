//! Every row of `inspect` at once, for a caller that is no terminal.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::inspect::{Inspector, Options, Step};
use super::{Given, Request, unreadable};
use crate::build::{Row, lines};
use crate::diagnostic::Diagnostic;

#[derive(Default)]
pub struct Listing {
    /// Each with its file's name.
    pub rows: Vec<(String, Row)>,
    pub diagnostics: Vec<Diagnostic>,
    details: bool,
}

impl Listing {
    pub fn refused(error: Diagnostic) -> Listing {
        Listing { diagnostics: vec![error], ..Listing::default() }
    }
    pub fn new(options: Options, request: Request, given: Given) -> Listing {
        let inspector = Inspector::new(options, request);
        let mut listing = Listing { details: options.details, ..Listing::default() };
        let tally = inspector.list(given, &|_, rows| rows, &mut |step| {
            match step {
                Step::Rows(file, _, rows) => {
                    listing.rows.extend(rows.into_iter().map(|row| (file.to_owned(), row)))
                }
                Step::Remark(remark) => listing.diagnostics.push(remark),
            }
            Ok(())
        });
        listing.diagnostics.extend(match tally {
            Ok(tally) => tally.failure(inspector.is_gate),
            Err(error) => Some(unreadable("the input", &error)),
        });
        listing
    }
}

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lines: Vec<_> =
            self.rows.iter().map(|(file, row)| lines::Line::new(file, row, self.details)).collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kernels", &lines)?;
        map.serialize_entry("diagnostics", &self.diagnostics)?;
        map.end()
    }
}
