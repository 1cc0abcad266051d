//! Where each value of a launch comes from: in words, and as keys that the page lights together.

use super::{Launch, Origin, Source};
use crate::document::Document;
use crate::kinds::aql;
use crate::launch::arguments::hidden::Fill;
use crate::target::cap;
use crate::view;

/// Something to point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    Blocks,
    Threads,
    DynamicLds,
    /// By its place among the buffer's entries.
    Argument(usize),
    /// The packet's value of this name.
    Packet(&'static str),
    Group,
    Wave,
    Exec,
    /// By its place among the wave's scalars.
    Scalar(usize),
    Lane(usize),
    UserData(u32),
}

impl Point {
    pub fn key(self) -> String {
        match self {
            Point::Blocks => "launch-blocks".to_owned(),
            Point::Threads => "launch-threads".to_owned(),
            Point::DynamicLds => "launch-lds".to_owned(),
            Point::Argument(index) => format!("launch-argument-{index}"),
            Point::Packet(name) => format!("launch-packet-{name}"),
            Point::Group => "launch-group".to_owned(),
            Point::Wave => "launch-wave".to_owned(),
            Point::Exec => "launch-exec".to_owned(),
            Point::Scalar(index) => format!("launch-scalar-{index}"),
            Point::Lane(lane) => format!("launch-lane-{lane}"),
            Point::UserData(number) => format!("launch-user-data-{number}"),
        }
    }

    /// Its own key, then those of the call's part that sets it, between spaces.
    pub fn call_keys(self) -> String {
        let result = match self {
            Point::Blocks => "grid_size",
            Point::Threads => "workgroup_size",
            Point::DynamicLds => "group_segment_size",
            _ => return self.key(),
        };
        format!("{} {}", self.key(), Point::Packet(result).key())
    }
}

impl Launch {
    /// The point's own key, then those of what it comes from, between spaces.
    pub fn keys(&self, point: Point) -> String {
        let mut keys = vec![point.call_keys()];
        keys.extend(self.sources(point).into_iter().map(Point::key));
        // One field loads a whole run of these, which would all light as one.
        let is_one_of_many = |index: usize| {
            matches!(self.wave.scalars[index].source, Source::Arguments(_) | Source::UserData(_))
        };
        if let Point::Scalar(index) = point
            && !is_one_of_many(index)
        {
            let place = self.wave.scalars[index].part_of.place;
            keys.push(view::key(place.register, place.field));
        }
        keys.join(" ")
    }

    fn sources(&self, point: Point) -> Vec<Point> {
        match point {
            Point::Exec => vec![Point::Wave],
            Point::Argument(index) => match self.buffer.entries[index].origin {
                Origin::Hidden(Fill::WholeGroups(_) | Fill::Remainder(_), _) => {
                    vec![Point::Packet("grid_size")]
                }
                Origin::Hidden(Fill::GroupSize(_), _) => vec![Point::Packet("workgroup_size")],
                Origin::Hidden(Fill::Dimensions, _) => vec![Point::Packet("dimensions")],
                Origin::Hidden(Fill::DynamicLds, _) => vec![Point::DynamicLds],
                _ => Vec::new(),
            },
            Point::Scalar(index) => match self.wave.scalars[index].source {
                Source::Packet(name) => vec![Point::Packet(name)],
                Source::Arguments(dword) => {
                    self.buffer.in_dword(dword).map(Point::Argument).collect()
                }
                Source::Group(_) => vec![Point::Group],
                Source::Wave => vec![Point::Wave],
                Source::UserData(number) => vec![Point::UserData(number)],
                Source::Elsewhere => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    fn points(&self) -> Vec<Point> {
        let mut all = vec![Point::Blocks, Point::Threads, Point::DynamicLds];
        all.extend([Point::Group, Point::Wave, Point::Exec]);
        all.extend(aql::KIND.values.iter().map(|value| Point::Packet(value.name)));
        all.extend((0..self.buffer.entries.len()).map(Point::Argument));
        all.extend((0..self.wave.scalars.len()).map(Point::Scalar));
        all.extend((0..self.wave.work_items.len()).map(Point::Lane));
        all.extend((0..16).map(Point::UserData));
        all
    }

    /// A heading and a few sentences for a point's key, or for the key of one of the program's fields.
    pub fn story(&self, program: &Document, key: &str) -> Option<(String, String)> {
        match self.points().into_iter().find(|point| point.key() == key) {
            Some(point) => self.story_of(program, point),
            None => {
                let (_, field) = program.field_named(key).ok()?;
                Some((field.label.to_owned(), field.meaning.to_owned()))
            }
        }
    }

    fn story_of(&self, program: &Document, point: Point) -> Option<(String, String)> {
        let wave = &self.wave;
        let (heading, story) = match point {
            Point::Blocks => (
                "Blocks".into(),
                format!(
                    "How many workgroups run. The packet counts work-items instead: {} × {} along X.",
                    self.grid.groups[0], self.grid.workgroup[0]
                ),
            ),
            Point::Threads => (
                "Threads".into(),
                format!(
                    "A workgroup's size. Its {} work-items are cut into waves of {}.",
                    self.grid.workgroup_items(),
                    program.wave_size()
                ),
            ),
            Point::DynamicLds => (
                "Dynamic LDS".into(),
                format!(
                    "The packet's LDS is this plus the descriptor's {} bytes.",
                    program.lds_bytes()?
                ),
            ),
            Point::Argument(index) => self.argument_story(index),
            Point::Packet(name) => {
                let value = aql::KIND.values.iter().find(|value| value.name == name)?;
                (name.into(), value.meaning.into())
            }
            Point::Group => (
                "Workgroup".into(),
                format!(
                    "One of {}. All run the same code, and their ids tell them apart.",
                    self.grid.total_groups()
                ),
            ),
            Point::Wave => (
                format!("Wave {}", wave.index),
                format!(
                    "Work-items are counted with X running fastest, and each wave takes the next {}.",
                    program.wave_size()
                ),
            ),
            Point::Exec => (
                "EXEC".into(),
                format!(
                    "A bit for each lane that has a work-item: {} of this wave's {}.",
                    wave.work_items.len(),
                    program.wave_size()
                ),
            ),
            Point::Scalar(index) => {
                let held = &wave.scalars[index];
                (held.location(), held.story.clone())
            }
            Point::Lane(lane) => (format!("Lane {lane}"), self.lane_story(program, lane)),
            Point::UserData(number) => (
                format!("COMPUTE_USER_DATA_{number}"),
                format!(
                    "Each wave finds it in s{number}, if the user SGPR count reaches that far."
                ),
            ),
        };
        Some((heading, story))
    }

    fn argument_story(&self, index: usize) -> (String, String) {
        let entry = &self.buffer.entries[index];
        let last = entry.offset.saturating_add(entry.size).saturating_sub(1);
        let source = match entry.origin {
            Origin::Call(_) => "The runtime copies it from the call.",
            Origin::Hidden(_, meaning) => meaning,
            Origin::Padding => "They hold nothing, and keep what follows aligned or in its place.",
        };
        (entry.label.clone(), format!("Bytes {} to {last} of the buffer. {source}", entry.offset))
    }

    fn lane_story(&self, program: &Document, lane: usize) -> String {
        let wave = &self.wave;
        let [x, y, z] = wave.work_items[lane];
        let number = wave.index * program.wave_size() + lane as u32;
        let first = u64::from(self.grid.first_group[0]) + u64::from(wave.group[0]);
        let in_grid = first * u64::from(self.grid.workgroup[0]) + u64::from(x);
        let mut story = format!(
            "Work-item {number} of the workgroup has the ids X = {x}, Y = {y}, Z = {z}. \
             In the grid its X is {first} × {} + {x} = {in_grid}.",
            self.grid.workgroup[0]
        );
        if program.gpu().has(cap::PACKED_WORKITEM_IDS) {
            story += " v0 packs the ids that are on as Z << 20 | Y << 10 | X.";
        }
        story
    }
}
