//! The rules for programs, applied to each one that a command stream dispatches.

use std::collections::BTreeSet;

use crate::diagnostic::Severity;
use crate::document::rule::{self, Finding};
use crate::document::{Document, Rule};
use crate::kinds::pm4;
use crate::limits::text::OPERANDS;

/// Each warning once, for the first dispatch that earns it.
pub fn check(stream: &Document, rules: &[&'static [Rule]]) -> Vec<Finding> {
    let words = stream.dwords();
    let mut seen = BTreeSet::new();
    let is_new = |(_, dispatch): &(u32, pm4::Dispatch)| seen.insert(dispatch.program(stream.gpu()));
    let distinct = (1..).zip(pm4::each_dispatch(stream.gpu(), &words)).filter(is_new);
    let mut found: Vec<Finding> = Vec::new();
    for (number, dispatch) in distinct.take(OPERANDS) {
        let rules = rules.iter().copied().flatten();
        for mut finding in rule::apply(rules, &dispatch.state(stream.target)) {
            let said = &mut finding.diagnostic;
            if said.severity == Severity::Note
                || found.iter().any(|it| it.diagnostic.code == said.code)
            {
                continue;
            }
            said.message = format!("at dispatch {number}, {}", said.message);
            found.push(Finding { field: None, fixable: false, ..finding });
        }
    }
    found
}
