//! The program as the page lays it out, whole or as it stands after one of the finalizer's steps.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::step::Replay;
use crate::r600::assemble::Assembly;
use crate::r600::control::{Branch, Control, Operation};
use crate::r600::listing::{Content, Listing, Row};

/// Arrows beyond this many abreast share the outermost lane.
const LANES: u32 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub row: Row,
    /// The source lines that it came from.
    pub lines: Option<RangeInclusive<u32>>,
    /// The control-flow slot that runs it: its own, if it is not in a clause.
    pub owner: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub title: String,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    /// From 0, nearest the listing. Arrows that overlap get different lanes.
    pub lane: u32,
    pub is_loop: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    pub controls: Vec<Entry>,
    pub arrows: Vec<Arrow>,
    pub clauses: Vec<Section>,
}

impl Entry {
    pub fn comes_from(&self, line: u32) -> bool {
        self.lines.as_ref().is_some_and(|lines| lines.contains(&line))
    }

    pub fn is_literals(&self) -> bool {
        self.row.content == Content::Literals
    }
}

impl Assembly {
    /// The program after step `until`, or finished.
    pub fn picture(&self, until: Option<usize>) -> Picture {
        let mut replay = Replay::default();
        for events in
            self.tasks().iter().take(until.map_or(usize::MAX, |step| step.saturating_add(1)))
        {
            replay.apply(events);
        }
        let lines = self.slot_lines();
        let entry =
            |row: Row, owner| Entry { lines: lines.get(row.slot).cloned().flatten(), row, owner };
        let control = |(slot, &control)| entry(Row::of_control(self.gpu, slot, control), slot);
        let is_placed = |owner: usize| {
            replay.controls.get(owner).is_some_and(|control| control.address.is_some())
        };
        let clauses = Listing::read(self.gpu, &self.words).unwrap_or_default().clauses;
        let sections =
            clauses.into_iter().filter(|clause| is_placed(clause.owner)).map(|clause| Section {
                title: clause.title(),
                entries: clause.rows.into_iter().map(|row| entry(row, clause.owner)).collect(),
            });
        Picture {
            controls: replay.controls.iter().enumerate().map(control).collect(),
            arrows: arrows(&replay.controls),
            clauses: sections.collect(),
        }
    }
}

impl Picture {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.controls.iter().chain(self.clauses.iter().flat_map(|section| &section.entries))
    }

    /// The slots whose words `earlier` does not have for the same source lines.
    pub fn changed_since(&self, earlier: &Picture) -> BTreeSet<usize> {
        let key = |entry: &Entry| {
            (entry.lines.as_ref().map(|lines| *lines.start()), entry.row.words.clone())
        };
        let known: BTreeSet<_> = earlier.entries().map(key).collect();
        self.entries()
            .filter(|entry| !known.contains(&key(entry)))
            .map(|entry| entry.row.slot)
            .collect()
    }
}

fn arrows(controls: &[Control]) -> Vec<Arrow> {
    let arrow = |(from, control): (usize, &Control)| match control.operation {
        // These two only ever name the next slot.
        Operation::Branch { branch: Branch::Push | Branch::Pop, .. } => None,
        Operation::Branch { branch, .. } => Some(Arrow {
            from,
            to: control.address? as usize,
            lane: 0,
            is_loop: branch.belongs_to_loop(),
        }),
        _ => None,
    };
    let mut arrows: Vec<Arrow> = controls.iter().enumerate().filter_map(arrow).collect();
    arrows.sort_by_key(|arrow| arrow.from.abs_diff(arrow.to));
    // For each slot, a bit for each lane that is taken beside it.
    let mut taken = vec![0_u32; controls.len() + 1];
    for arrow in &mut arrows {
        let beside = &mut taken[arrow.from.min(arrow.to)..=arrow.from.max(arrow.to)];
        arrow.lane = beside.iter().fold(0, |all, lanes| all | lanes).trailing_ones().min(LANES - 1);
        for lanes in beside {
            *lanes |= 1 << arrow.lane;
        }
    }
    arrows
}
