//! The state that each wave starts with: what `launch` computes, with what it leaves to the
//! runtime filled in.

use super::binder::Model;
use super::memory::map::{ARGUMENTS, PACKET, QUEUE, SCRATCH};
use super::memory::{Region, Scratch};
use super::state::register::{EXEC, FLAT_SCRATCH, TTMP};
use super::state::{Held, Mode, Origin, Register, Wave, WaveId, lanes};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::aql::words;
use crate::launch::values::{self, WAVE_ID, WORKITEM_IDS};
use crate::launch::{self, Grid, Launch, Source, grid};
use crate::limits::run::{SCRATCH_BYTES, STACK_BYTES};
use crate::limits::text::exceeded;
use crate::number::little_endian;
use crate::register::fields;
use crate::target::cap::{self, GFX8};

/// What some bits of a scalar register start with.
#[derive(Clone, Copy, Debug)]
enum First {
    Fixed(Held),
    Group(usize),
    WaveNumber,
    WorkgroupInfo,
    ScratchOffset,
}

#[derive(Clone, Copy, Debug)]
struct Scalar {
    number: u8,
    lsb: u32,
    field: u64,
    first: First,
}

#[derive(Clone, Debug)]
pub struct Start {
    pub model: Model,
    pub grid: Grid,
    mode: Mode,
    offset: i64,
    scalars: Vec<Scalar>,
    /// For each axis that has one: the register of the work-item's id, and its lowest bit.
    ids: Vec<(u16, u32)>,
    lane_scratch: u32,
    /// Scratch is given to waves in steps of this many bytes.
    scratch_step: u64,
}

impl Start {
    pub fn new(
        kernel: &Document,
        model: Model,
        launch: &Launch,
        arguments: &Region,
    ) -> Result<Start, Diagnostic> {
        const PRELOAD_PROLOGUE_BYTES: i64 = 256;
        let asked = launch.packet.as_ref().and_then(|packet| packet.bits(words::PRIVATE_SEGMENT));
        let stack = if kernel.is_set(fields::DYNAMIC_STACK) { STACK_BYTES } else { 0 };
        let lane_scratch = match asked.unwrap_or(0) {
            _ if !kernel.is_set(fields::SCRATCH_EN) => 0,
            own @ ..=SCRATCH_BYTES => own.next_multiple_of(4) + stack,
            _ => {
                return Err(exceeded(
                    "bytes of scratch for a work-item in a run",
                    SCRATCH_BYTES as usize,
                ));
            }
        };
        let is_id = |value: &values::LaunchValue| WORKITEM_IDS.contains(&value.holds);
        let id = |value: values::LaunchValue| {
            (value.place.first as u16, value.bits.map_or(0, |[_, lsb]| lsb.into()))
        };
        let mut start = Start {
            model,
            grid: launch.grid,
            mode: Mode::at_launch(kernel),
            offset: if kernel.is_set(fields::PRELOAD_LENGTH) { PRELOAD_PROLOGUE_BYTES } else { 0 },
            scalars: Vec::new(),
            ids: values::of(kernel).into_iter().filter(is_id).map(id).collect(),
            lane_scratch,
            scratch_step: u64::from(lane_scratch * model.wave_size).next_multiple_of(1024),
        };
        for held in &launch.wave.scalars {
            start.scalars.extend(start.scalar(held, launch, arguments));
        }
        // LLVM counts on 0 in the half of ttmp7 whose id is off.
        if let Some(shared) = start.scalars.iter().find(|scalar| scalar.number == TTMP + 7) {
            let zeros = Scalar {
                lsb: 0,
                field: u32::MAX.into(),
                first: First::Fixed(Held::set(0)),
                ..*shared
            };
            start.scalars.insert(0, zeros);
        }
        Ok(start)
    }

    fn scalar(&self, held: &launch::Held, launch: &Launch, arguments: &Region) -> Option<Scalar> {
        let place = held.part_of.place;
        let earlier = launch.wave.scalars.iter().take_while(|other| !std::ptr::eq(*other, held));
        let part = earlier.filter(|other| other.part_of == held.part_of).count() as u32;
        let word = |value: u64| First::Fixed(Held::set(value >> (32 * (part % 2))));
        let first = match (held.source, held.part_of.holds) {
            (Source::Group(axis), _) => First::Group(axis),
            (Source::Arguments(dword), _) => {
                let at = 4 * dword as usize;
                let [bits, unset] = [&arguments.bytes, &arguments.unset]
                    .map(|it| it.get(at..at + 4).map(little_endian));
                First::Fixed(Held {
                    bits: bits?,
                    unset: unset?,
                    origin: Origin::Arguments(at as u32),
                })
            }
            (_, WAVE_ID) => First::WaveNumber,
            (_, "workgroup_info") => First::WorkgroupInfo,
            (_, "private_segment_wavefront_offset") => First::ScratchOffset,
            (_, "private_segment_buffer") => word(self.scratch_resource()[part as usize / 2]),
            (_, "flat_scratch_init") if self.model.target.gpu.has(GFX8) => {
                word(u64::from(self.lane_scratch) << 32)
            }
            (_, "flat_scratch_init") => word(SCRATCH),
            (_, "dispatch_ptr") => word(PACKET),
            (_, "queue_ptr") => word(QUEUE),
            (_, "kernarg_segment_ptr") => word(ARGUMENTS),
            (_, "dispatch_id") => word(0),
            _ => First::Fixed(Held::set(held.value?.into())),
        };
        let [msb, lsb] = held.part_of.bits.unwrap_or([31, 0]).map(u32::from);
        let number = (place.first + part) as u8 + if place.file == "ttmp" { TTMP } else { 0 };
        Some(Scalar { number, lsb, field: (2 << msb) - (1 << lsb), first })
    }

    /// As LLVM builds it: swizzled by words, with a record for each lane.
    fn scratch_resource(&self) -> [u64; 2] {
        const SWIZZLED: u64 = 1 << 63;
        let last_word: u64 = match (self.model.target.gpu, self.model.wave_size) {
            (gpu, _) if gpu.has(GFX8) => 0x00e8_0000,
            (gpu, _) if gpu.has(cap::GCN) => 0x00e0_0000,
            (_, 32) => 0x31c1_6000,
            _ => 0x31e1_6000,
        };
        [SWIZZLED | SCRATCH, last_word << 32 | u64::from(u32::MAX)]
    }

    fn items(&self, id: WaveId) -> u32 {
        self.grid.group_size(id.group).iter().product()
    }

    /// How many waves the workgroup of this one has.
    pub fn waves_beside(&self, id: WaveId) -> u32 {
        self.items(id).div_ceil(self.model.wave_size)
    }

    pub fn wave(&self, id: WaveId) -> (Wave, Scratch) {
        let Model { wave_size, vectors, first_agpr, target, .. } = self.model;
        let mut wave = Wave::new(id, wave_size, vectors, first_agpr, self.mode);
        wave.offset = self.offset;
        let first_item = id.wave * wave_size;
        let exec = lanes::first((self.items(id) - first_item).min(wave_size));
        wave.set_scalars(EXEC, true, Held::set(exec));
        let scratch_offset = u64::from(id.wave) * self.scratch_step;
        if target.gpu.has(cap::ARCHITECTED_SCRATCH) {
            wave.set_scalars(FLAT_SCRATCH, true, Held::set(SCRATCH + scratch_offset));
        }
        for &Scalar { number, lsb, field, first } in &self.scalars {
            let old = wave.scalar(number);
            let new = match first {
                First::Fixed(held) => held,
                First::Group(axis) => Held::set(id.group[axis].into()),
                First::WaveNumber => Held::set(id.wave.into()),
                First::ScratchOffset => Held::set(scratch_offset),
                First::WorkgroupInfo => {
                    let bits = u64::from(id.wave == 0) << 31 | u64::from(self.waves_beside(id));
                    Held {
                        bits,
                        unset: 0x7fff_ffc0,
                        origin: Origin::Register(Register::Scalar(number)),
                    }
                }
            };
            wave.set_scalar(number, old.with_field(new.map(|bits| bits << lsb), field));
        }
        let size = self.grid.group_size(id.group);
        let items: [_; 64] =
            std::array::from_fn(|lane| grid::work_item(size, first_item + lane as u32));
        for (axis, &(register, lsb)) in self.ids.iter().enumerate() {
            let vector = wave.changing(register, exec);
            let bits = std::array::from_fn(|lane| vector.bits[lane] | items[lane][axis] << lsb);
            vector.write(&bits, None, exec, u32::MAX);
        }
        (wave, Scratch::new(SCRATCH + scratch_offset, self.lane_scratch, wave_size))
    }
}
