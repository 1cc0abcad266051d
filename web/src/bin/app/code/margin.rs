//! What stands beside and behind each line in sight: its number, branches, counts and findings.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use wavebits::listing::{Listing, Row};
use wavebits::run::Tally;
use wavebits::{Severity, text};
use wavebits_web::store::Listed;
use yew::prelude::*;

use super::live::Pressure;
use crate::components::use_visible_rows;

/// Branches that would need more tracks share the outermost.
const TRACKS: usize = 4;

/// Where a listing's rows are in the text on show, which may have moved on from it.
#[derive(PartialEq)]
pub struct Lines {
    pub listing: Option<Rc<Listing>>,
    text: Rc<str>,
    pub count: usize,
    /// The lines that differ, in the listing's text and in this one.
    changed: [Range<usize>; 2],
    branches: Vec<Branch>,
}

#[derive(PartialEq)]
struct Branch {
    from: usize,
    to: usize,
    track: usize,
}

impl Lines {
    pub fn of(Listed { text, listing, .. }: &Listed) -> Lines {
        let old: Vec<&str> = listing.as_ref().map_or("", |it| &it.source).split('\n').collect();
        let new: Vec<&str> = text.split('\n').collect();
        let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let rests = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = rests.take_while(|(old, new)| old == new).count();
        let changed = [head..old.len() - tail, head..new.len() - tail];
        let (listing, text) = (listing.clone(), text.clone());
        let lines = Lines { listing, text, count: new.len(), changed, branches: Vec::new() };
        Lines { branches: lines.branches(), ..lines }
    }

    /// The line on show for one of the listing's.
    pub fn shown(&self, line: usize) -> usize {
        let [old, new] = &self.changed;
        match line {
            line if line < old.start => line,
            line if line >= old.end => line + new.end - old.end,
            line => line.min(new.end.max(new.start + 1) - 1),
        }
    }

    pub fn of_offset(&self, offset: u32) -> Option<usize> {
        Some(self.shown(self.listing.as_ref()?.row_at(offset)?.line))
    }

    pub fn row_on(&self, line: usize) -> Option<&Row> {
        let rows = &self.listing.as_ref()?.rows;
        let first = rows.get(rows.partition_point(|row| self.shown(row.line) < line));
        first.filter(|row| self.shown(row.line) == line)
    }

    /// The shortest lie nearest to the text.
    fn branches(&self) -> Vec<Branch> {
        let Some(listing) = &self.listing else { return Vec::new() };
        let branch = |row: &Row| {
            let target = u32::try_from(row.target?).ok()?;
            let to = listing.row_at(target).filter(|to| to.offset == target)?;
            Some(Branch { from: self.shown(row.line), to: self.shown(to.line), track: 0 })
        };
        let mut branches: Vec<Branch> = listing.rows.iter().filter_map(branch).collect();
        branches.sort_by_key(|branch| branch.from.abs_diff(branch.to));
        let mut taken = vec![[false; TRACKS - 1]; self.count + 1];
        for branch in &mut branches {
            let Some(lines) = taken.get_mut(branch.lines()) else { continue };
            let free = (0..TRACKS - 1).find(|&track| lines.iter().all(|line| !line[track]));
            free.into_iter().for_each(|track| lines.iter_mut().for_each(|line| line[track] = true));
            branch.track = free.unwrap_or(TRACKS - 1);
        }
        branches
    }
}

impl Branch {
    fn lines(&self) -> Range<usize> {
        self.from.min(self.to)..self.from.max(self.to) + 1
    }
}

/// A finding, for the line that it is about.
#[derive(Clone, PartialEq)]
pub struct Remark {
    pub place: Place,
    pub severity: Severity,
    pub message: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Of the text on show.
    Line(usize),
    Offset(u32),
}

#[derive(Clone, PartialEq)]
pub struct Margin {
    pub chosen: Option<Row>,
    /// The offsets of the instruction that the wave runs next, and of the one that it ran last.
    pub next: Option<u32>,
    pub last: Option<u32>,
    pub tallies: BTreeMap<u32, Tally>,
    pub wave_size: u32,
    pub pressure: Option<Rc<Pressure>>,
    /// The worst first.
    pub remarks: Vec<Remark>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lines: Rc<Lines>,
    pub margin: Margin,
}

#[component]
pub fn Margins(Props { lines, margin }: &Props) -> Html {
    let node = use_node_ref();
    let in_sight = use_visible_rows(&node, ".listing", lines.count);
    let line_of = |offset: Option<u32>| lines.of_offset(offset?);
    let (next, last) = (line_of(margin.next), line_of(margin.last));
    let chosen = margin.chosen.map(|row| lines.shown(row.line));
    let is_on = |remark: &Remark, line: usize| match remark.place {
        Place::Line(own) => own == line,
        Place::Offset(offset) => lines.of_offset(offset) == Some(line),
    };
    let row = |(line, source): (usize, &str)| {
        let remark = margin.remarks.iter().find(|remark| is_on(remark, line));
        let states = [(chosen, "chosen"), (next, "next"), (last, "last")];
        let states = states.into_iter().filter(|(at, _)| *at == Some(line)).map(|(_, class)| class);
        let class = classes!("margin", Vec::from_iter(states), remark.map(|it| it.severity.name()));
        let offset = lines.row_on(line).map(|row| row.offset);
        let tally = offset.and_then(|offset| margin.tallies.get(&offset));
        let width = text::without_comment(source).trim_end().replace('\t', "    ").chars().count();
        html! {
            <div
                key={line}
                {class}
                data-line={line.to_string()}
                style={format!("--at:{line};--width:{width}")}
            >
                <span class="line-number" title={offset.map(|it| format!("offset {it:#x}"))}>
                    { line + 1 }
                </span>
                { margin.pressure.as_ref().map(|pressure| live(pressure, offset)) }
                { tally.map(|tally| counts(tally, margin.wave_size)) }
                if let Some(remark) = remark {
                    <span class="lens">{ remark.message.replace('`', "") }</span>
                }
            </div>
        }
    };
    let rows = lines.text.split('\n').enumerate().take(in_sight.end).skip(in_sight.start).map(row);
    let is_in_sight =
        |it: &&Branch| it.lines().start < in_sight.end && it.lines().end > in_sight.start;
    let arrow = |branch: &Branch| {
        let Range { start, end } = branch.lines();
        let way = if branch.to > branch.from { "down" } else { "up" };
        let class = classes!("branch", way, (chosen == Some(branch.from)).then_some("chosen"));
        let style = format!("--at:{start};--span:{};--track:{}", end - start - 1, branch.track);
        html! { <div {class} {style} /> }
    };
    html! {
        <div
            class="margins"
            ref={node}
            style={format!("--lines:{}", lines.count)}
            aria-hidden="true"
        >
            <div>{ for rows }</div>
            <div>{ for lines.branches.iter().filter(is_in_sight).take(100).map(arrow) }</div>
        </div>
    }
}

fn live(pressure: &Pressure, offset: Option<u32>) -> Html {
    let count = offset.and_then(|offset| pressure.at(offset));
    let style = format!("--share:{}%", 100 * count.unwrap_or(0) / pressure.most);
    html! {
        <span class="live" {style} title="Vector registers that are live after this line">
            { count }
        </span>
    }
}

/// How often it ran, over a bar of the lanes that were on, and what it cost in memory.
fn counts(tally: &Tally, wave_size: u32) -> Html {
    let runs = tally.runs.max(1);
    let share = 100 * tally.lanes / (runs * u64::from(wave_size));
    let times = match tally.runs {
        ..10_000 => format!("{}×", tally.runs),
        10_000..10_000_000 => format!("{}k", tally.runs / 1000),
        _ => format!("{}M", tally.runs / 1_000_000),
    };
    html! {
        <>
            <span
                class="runs"
                style={format!("--share:{share}%")}
                title={format!("{share}% of lanes on")}
            >
                { times }
            </span>
            if tally.bank_ways > 1 {
                <span class="cost conflict">{ format!("{}-way", tally.bank_ways) }</span>
            } else if tally.cache_lines > 0 {
                <span class="cost">
                    { text::count(tally.cache_lines.div_ceil(runs) as u32, "line") }
                </span>
            }
        </>
    }
}
