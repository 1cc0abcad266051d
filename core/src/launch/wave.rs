//! The values that one wave starts with.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Buffer;
use super::grid::{self, Axes, Grid};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::aql::words;
use crate::launch::values::{self, LaunchValue, WORKGROUP_IDS, WORKITEM_IDS};
use crate::register::{dispatch, fields};
use crate::text;

/// One wave of a dispatch, as it starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Wave {
    /// How many workgroups the grid has along X, Y and Z.
    pub groups: [u32; 3],
    /// Its workgroup, counted from the first.
    pub group: [u32; 3],
    /// That workgroup's size, which the edge of the grid may cut.
    pub group_size: [u32; 3],
    /// How many waves that workgroup has.
    pub waves_in_group: u32,
    /// Which of them it is, from 0.
    pub index: u32,
    /// A bit for each lane that runs, in hex.
    pub exec: String,
    /// The scalar registers whose whole value is known, such as `s4` and `ttmp9`.
    pub registers: BTreeMap<String, u32>,
    /// The VGPRs that are set, each with its value in every lane that runs.
    pub lanes: BTreeMap<String, Vec<u32>>,
    #[doc(hidden)]
    #[serde(skip)]
    pub scalars: Vec<Held>,
    /// The ids of the work-item in each lane that runs.
    #[doc(hidden)]
    #[serde(skip)]
    pub work_items: Vec<Axes>,
}

/// What a scalar register, or some bits of one, starts with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Held {
    /// Such as `s4`.
    pub register: String,
    /// The run of registers that it is part of.
    pub part_of: LaunchValue,
    /// Of its own bits alone. `None` when it cannot be known here.
    pub value: Option<u32>,
    pub source: Source,
    /// Where the value comes from, in words.
    pub story: String,
}

impl Held {
    /// Such as `s4` or `ttmp7[15:0]`.
    pub fn location(&self) -> String {
        match self.part_of.bits {
            Some(_) => self.part_of.location(),
            None => self.register.clone(),
        }
    }
}

/// The step of a launch that a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The packet's value of this name.
    Packet(&'static str),
    /// This dword of the argument buffer.
    Arguments(u32),
    /// The workgroup's place along this axis.
    Group(usize),
    Wave,
    /// The stream's COMPUTE_USER_DATA of this number.
    UserData(u32),
    /// The runtime or the hardware chooses it, or nothing does.
    Elsewhere,
}

pub(super) struct Start<'a> {
    pub program: &'a Document,
    pub packet: Option<&'a Document>,
    pub grid: &'a Grid,
    pub buffer: &'a Buffer,
}

type Found = (Option<u32>, Source, String);

fn elsewhere(story: &str) -> Found {
    (None, Source::Elsewhere, story.to_owned())
}

fn out_of_range(message: String) -> Diagnostic {
    Diagnostic::error("out-of-range", message)
}

impl Start<'_> {
    pub fn wave(&self, group: Axes, index: u32) -> Result<Wave, Diagnostic> {
        let last_group = self.grid.nearest([u32::MAX; 3]);
        if self.grid.nearest(group) != group {
            let message = format!("the grid has no workgroup {group:?}");
            return Err(out_of_range(message).help(format!("the last is {last_group:?}")));
        }
        let group_size = self.grid.group_size(group);
        let items: u32 = group_size.iter().product();
        let lanes = self.program.wave_size();
        let waves_in_group = items.div_ceil(lanes);
        if index >= waves_in_group {
            let message = format!("this workgroup has {}", text::count(waves_in_group, "wave"));
            return Err(out_of_range(message).help("they are numbered from 0"));
        }
        let numbers = index * lanes..items.min((index + 1) * lanes);
        let mut wave = Wave {
            groups: self.grid.groups,
            group,
            group_size,
            waves_in_group,
            index,
            exec: format!("{:#x}", u64::MAX >> (64 - numbers.len())),
            registers: BTreeMap::new(),
            lanes: BTreeMap::new(),
            scalars: Vec::new(),
            work_items: numbers.map(|number| grid::work_item(group_size, number)).collect(),
        };
        for value in values::of(self.program) {
            match WORKITEM_IDS.iter().position(|&name| name == value.holds) {
                Some(axis) => fill_lanes(&mut wave, &value, axis),
                None if value.place.file == "v" => {}
                None => self.fill_scalars(&mut wave, &value),
            }
        }
        wave.registers = self.whole_registers(&wave);
        Ok(wave)
    }

    fn fill_scalars(&self, wave: &mut Wave, value: &LaunchValue) {
        let place = value.place;
        let loaded = self.program.bits(fields::USER_SGPR).unwrap_or(0);
        let is_switched = fields::USER_SGPR_SWITCHES.iter().any(|&(_, holds)| holds == value.holds);
        let is_user_sgpr = is_switched || value.holds == "kernarg_preload";
        for part in 0..place.count {
            let number = place.first + part;
            if is_user_sgpr && number >= loaded {
                break;
            }
            let (bits, source, story) = self.scalar(wave, value, part);
            let register = format!("{}{number}", place.file);
            wave.scalars.push(Held {
                register,
                part_of: value.clone(),
                value: bits,
                source,
                story,
            });
        }
    }

    /// The value of one of the registers that `value` takes.
    fn scalar(&self, wave: &Wave, value: &LaunchValue, part: u32) -> Found {
        let axis_name = |axis: usize| ["X", "Y", "Z"][axis];
        if let Some(axis) = WORKGROUP_IDS.iter().position(|&name| name == value.holds) {
            let id = self.grid.first_group[axis] + wave.group[axis];
            let story = format!("The workgroup's place along {} in the grid.", axis_name(axis));
            return (Some(id), Source::Group(axis), story);
        }
        if let Some(letter) = value.holds.strip_prefix("grid_workgroup_count_") {
            let axis = "xyz".find(letter).unwrap_or(0);
            let story = format!("How many workgroups the grid has along {}.", axis_name(axis));
            return (Some(self.grid.groups[axis]), Source::Packet("grid_size"), story);
        }
        match value.holds {
            "kernarg_segment_ptr" => {
                let half = ["low", "high"][part as usize];
                let bits =
                    self.packet.and_then(|packet| packet.bits(words::KERNARG[part as usize]));
                let story = format!("The {half} half of the packet's kernarg_address.");
                (bits, Source::Packet("kernarg_address"), story)
            }
            "private_segment_size" => {
                let bytes = self.packet.and_then(|packet| packet.bits(words::PRIVATE_SEGMENT));
                let rounded = bytes.and_then(|bytes| bytes.checked_next_multiple_of(4));
                let story = "The packet's private_segment_size, rounded up to whole dwords.";
                (rounded, Source::Packet("private_segment_size"), story.to_owned())
            }
            "kernarg_preload" => self.preloaded(part),
            "user_data" => self.user_data(value.place.first + part),
            values::WAVE_ID => {
                (Some(wave.index), Source::Wave, "The wave's number in its workgroup.".to_owned())
            }
            "workgroup_info" => {
                let first = u32::from(wave.index == 0);
                let story = format!(
                    "Bit 31 is {first}, as it marks the first wave, and bits 5:0 are {}, the \
                     workgroup's waves. The hardware chooses the rest.",
                    wave.waves_in_group
                );
                (None, Source::Wave, story)
            }
            "dispatch_ptr" => {
                elsewhere("Where the packet lies in the queue, which the runtime chooses.")
            }
            "queue_ptr" => elsewhere("Where the queue lies, which the runtime chooses."),
            "dispatch_id" => elsewhere("How many packets the queue had before this one."),
            values::PADDING => elsewhere("Counted as a user SGPR, but nothing is loaded into it."),
            _ => elsewhere("It depends on where the runtime put scratch memory."),
        }
    }

    fn preloaded(&self, part: u32) -> Found {
        let dword = self.program.bits(fields::PRELOAD_OFFSET).unwrap_or(0) + part;
        let names: Vec<&str> = self
            .buffer
            .in_dword(dword)
            .map(|index| self.buffer.entries[index].label.as_str())
            .collect();
        let mut story = format!("Bytes {} to {} of the arguments", 4 * dword, 4 * dword + 3);
        if !names.is_empty() {
            story += &format!(": {}", text::list(&names, "and"));
        }
        (self.buffer.dword(dword), Source::Arguments(dword), story + ".")
    }

    fn user_data(&self, number: u32) -> Found {
        let register = dispatch::USER_DATA.get(number as usize);
        let bits = register.and_then(|register| self.program.value(register));
        let story = match bits {
            Some(_) => format!("What was last written to COMPUTE_USER_DATA_{number}."),
            None => format!("COMPUTE_USER_DATA_{number}, which nothing here writes."),
        };
        (bits, Source::UserData(number), story)
    }

    /// Puts the parts of each register together. One with a part in doubt is left out.
    fn whole_registers(&self, wave: &Wave) -> BTreeMap<String, u32> {
        let mut registers = BTreeMap::new();
        for held in &wave.scalars {
            let Some(value) = held.value else { continue };
            if held.part_of.bits.is_none() {
                registers.insert(held.register.clone(), value);
            } else if matches!(held.source, Source::Group(_)) {
                registers.extend(self.ids_y_and_z(wave).map(|both| (held.register.clone(), both)));
            }
        }
        registers
    }

    /// The register that holds both. Sources differ on a half whose id is off, unless that id is 0.
    fn ids_y_and_z(&self, wave: &Wave) -> Option<u32> {
        let half = |axis: usize, is_on: bool| {
            let id = self.grid.first_group[axis] + wave.group[axis];
            ((is_on || id == 0) && id <= 0xffff).then_some(id)
        };
        let y = half(1, self.program.is_set(fields::TGID_Y_EN))?;
        let z = half(2, self.program.is_set(fields::TGID_Z_EN))?;
        Some(z << 16 | y)
    }
}

fn fill_lanes(wave: &mut Wave, value: &LaunchValue, axis: usize) {
    let shift = value.bits.map_or(0, |[_, lsb]| lsb);
    let empty = || vec![0; wave.work_items.len()];
    let lanes = wave.lanes.entry(value.registers.clone()).or_insert_with(empty);
    for (lane, ids) in lanes.iter_mut().zip(&wave.work_items) {
        *lane |= ids[axis] << shift;
    }
}
