//! The registers that a file names after each label.

use std::collections::{HashMap, HashSet};

use crate::document::Usage;

/// The code of a file, as the registers used after each label.
#[derive(Default)]
pub struct Stretches {
    pub stretches: Vec<(String, Option<Usage>)>,
    /// Labels that start another function, and so end a kernel's code.
    pub functions: HashSet<String>,
    /// While the count of VGPRs or SGPRs is unknown: the most that it can be.
    pub most_in_doubt: [i64; 2],
}

pub fn merged(a: Option<Usage>, b: Usage) -> Usage {
    let a = a.unwrap_or_default();
    Usage {
        vgprs: a.vgprs.max(b.vgprs),
        agprs: a.agprs.max(b.agprs),
        sgprs: a.sgprs.max(b.sgprs),
        vcc: a.vcc || b.vcc,
        ..a
    }
}

impl Stretches {
    pub fn label(&mut self, name: &str) {
        self.stretches.push((name.to_owned(), None));
    }

    pub fn is_empty(&self) -> bool {
        self.stretches.is_empty()
    }

    /// What each function uses, from its label to the next function's.
    pub fn by_function(&self) -> HashMap<&str, Usage> {
        let mut found = HashMap::new();
        let mut current = None;
        for (label, usage) in &self.stretches {
            if self.functions.contains(label) {
                current = Some(label.as_str());
            } else if label.starts_with(".Lfunc_end") {
                current = None;
            }
            if let Some((function, usage)) = current.zip(*usage) {
                found.insert(function, merged(found.get(function).copied(), usage));
            }
        }
        found
    }
}
