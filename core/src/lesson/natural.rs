//! Goals on a kind's own terms: `width = 1920`, `operand = lgkmcnt(0)`, `lane(5) = 4`.

use std::cmp::Ordering;

use crate::diagnostic::Diagnostic;
use crate::document::{Access, Amount, Document, Role, Value};
use crate::kinds::buffer;
use crate::target::{Gpu, Target};
use crate::text;

pub enum Natural {
    Value(&'static Value),
    Operand,
    /// The lane that this one reads.
    Lane(usize),
    /// Of the access that a buffer is tried with.
    Address,
    InRange,
}

impl Natural {
    /// `None` when the step's kind has no such thing.
    pub fn parse(name: &str, start: &Document) -> Option<Natural> {
        let kind = Some(start.kind).filter(|kind| kind.role == Role::Other)?;
        let name = name.to_ascii_lowercase();
        if let Some(lane) = name.strip_prefix("lane(").and_then(|rest| rest.strip_suffix(')')) {
            return kind.source_lane.and(lane.trim().parse().ok()).map(Natural::Lane);
        }
        let is_buffer = || {
            buffer::reach(start, Access::default()).is_some() || buffer::completed(start).is_some()
        };
        match name.as_str() {
            "operand" if kind.operand.is_some() => Some(Natural::Operand),
            "address" if is_buffer() => Some(Natural::Address),
            "in_range" if is_buffer() => Some(Natural::InRange),
            _ => kind.values.iter().find(|value| value.name == name).map(Natural::Value),
        }
    }

    pub fn label(&self) -> String {
        match self {
            Natural::Value(value) => value.label.to_owned(),
            Natural::Operand => "The operand".to_owned(),
            Natural::Lane(lane) => format!("The lane that lane {lane} reads"),
            Natural::Address => "The access's address".to_owned(),
            Natural::InRange => "In range (1 for yes)".to_owned(),
        }
    }

    pub fn read(&self, document: &Document) -> Option<Amount> {
        let reach = || buffer::reach(document, document.access.unwrap_or_default());
        match self {
            Natural::Value(value) => document.natural(value.name),
            Natural::Operand => document.operand().map(Amount::Text),
            Natural::Lane(lane) => {
                Some(Amount::Number((*document.source_lanes()?.get(*lane)?)?.into()))
            }
            Natural::Address => Some(Amount::Text(reach()?.address)),
            Natural::InRange => Some(Amount::Number(reach()?.in_range.into())),
        }
    }

    /// `typed` as it will read once it holds, so that `64k` and `65536` are one goal.
    pub fn wanted(
        &self,
        typed: &str,
        start: &Document,
        gpu: &'static Gpu,
    ) -> Result<Amount, Diagnostic> {
        let unreadable =
            || Diagnostic::error("bad-goal", format!("{} cannot be met", text::quote(typed)));
        let mut reached = start.reread_on(Target::new(gpu))?;
        match (self, &start.kind.operand) {
            _ if typed.eq_ignore_ascii_case("start") => {
                return self.read(start).ok_or_else(unreadable);
            }
            (Natural::Value(value), _) => value.write(&mut reached, typed)?,
            (Natural::Operand, Some(operand)) => reached = (operand.parse)(reached.target, typed)?,
            (Natural::Address, _) => {
                let address = text::wide_amount(typed).ok_or_else(unreadable)?;
                return Ok(Amount::Text(format!("{address:#x}")));
            }
            _ => return text::wide_amount(typed).map(Amount::Number).ok_or_else(unreadable),
        }
        self.read(&reached).ok_or_else(unreadable)
    }
}

/// Numbers and addresses are ordered by size. Names are only equal or not, so their order is
/// merely alphabetical.
pub fn compare(now: &Amount, wanted: &Amount) -> Ordering {
    let address = |text: &str| u64::from_str_radix(text.strip_prefix("0x")?, 16).ok();
    match (now, wanted) {
        (Amount::Number(now), Amount::Number(wanted)) => now.cmp(wanted),
        (Amount::Fraction(now), Amount::Fraction(wanted)) => now.total_cmp(wanted),
        _ => {
            let [now, wanted] = [now, wanted].map(Amount::to_string);
            (address(&now), &now).cmp(&(address(&wanted), &wanted))
        }
    }
}
