//! Where each lane's access lands.

use super::meaning::{Meaning, Space};
use crate::document::{Access, Document};
use crate::isa::{Modifier, Role};
use crate::kinds::buffer::{self, Resource};
use crate::run::binder::{Binder, Place, Refusal};
use crate::run::finding::{Account, Fault};
use crate::run::machine::{Machine, Stopped};
use crate::run::memory::map::{PRIVATE_APERTURE, SCRATCH, SCRATCH_REACH, SHARED_APERTURE};
use crate::run::state::register::{FLAT_SCRATCH, M0};
use crate::run::state::{Spot, Touch, lanes};
use crate::target::Target;
use crate::target::cap::GFX8;

pub const SUBJECT: &str = "the address";

/// A lane's address is the sum of its own part, a part that all share, and a constant.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    meaning: Meaning,
    own: Option<u16>,
    is_own_pair: bool,
    shared: Place,
    /// The second is for a two-address instruction.
    offsets: [i64; 2],
    /// A buffer's, and the register of each lane's index into it.
    resource: u8,
    index: Option<u16>,
    /// M0 limits LDS, and FLAT_SCRATCH holds an offset in place of an address.
    is_gfx8: bool,
}

/// The buffer resource that was last used, as reading one is slow.
#[derive(Clone, Debug)]
pub struct Resources {
    target: Target,
    last: Option<([u32; 4], Resource)>,
}

impl Resources {
    pub fn new(target: Target) -> Resources {
        Resources { target, last: None }
    }

    pub fn read(&mut self, machine: &mut Machine, first: u8) -> Result<Resource, Stopped> {
        let word =
            |step| machine.relied_on_scalars("the buffer resource", first + step, false) as u32;
        let words = [0, 1, 2, 3].map(word);
        if self.last.is_none_or(|(known, _)| known != words) {
            let document = Document::from_dwords(&buffer::KIND, self.target, &words).ok();
            self.last = document.as_ref().and_then(Resource::of).map(|found| (words, found));
        }
        let unknown = |_: &_| Account::new("this GPU's buffer resources are not modelled");
        self.last
            .map(|(_, found)| found)
            .ok_or_else(|| machine.stop(Fault::NotModelled, 0, &unknown))
    }
}

/// The first of the four registers of a buffer resource.
pub fn resource(binder: Binder, role: Role) -> Result<u8, Refusal> {
    match binder.source(role, 4)? {
        Place::Scalar(first) => Ok(first),
        _ => Err(Refusal::Form),
    }
}

impl Address {
    pub fn bind(binder: Binder, meaning: Meaning) -> Result<Address, Refusal> {
        let instruction = binder.instruction;
        let has_base = instruction.operand(Role::Saddr).is_some();
        let is_own_pair = matches!(meaning.space, Space::Global | Space::Flat) && !has_base;
        let mut address = Address {
            meaning,
            own: binder.optional_vector(Role::Vaddr, 1 + u8::from(is_own_pair))?,
            is_own_pair,
            shared: binder.uniform(Role::Saddr, 1 + u8::from(meaning.space == Space::Global))?,
            offsets: [instruction.offset(); 2],
            resource: 0,
            index: None,
            is_gfx8: binder.gpu().has(GFX8),
        };
        if let Some(stride) = meaning.pair_stride {
            let unit = meaning.of.bytes() as u32 * u32::from(meaning.pieces) * stride;
            address.offsets = [Modifier::Offset0, Modifier::Offset1]
                .map(|it| (binder.modifier(it) * unit).into());
        }
        if meaning.space == Space::Buffer {
            let [has_index, has_offset] =
                [Modifier::Idxen, Modifier::Offen].map(|it| instruction.flag(it));
            let first =
                binder.optional_vector(Role::Vaddr, u8::from(has_index) + u8::from(has_offset))?;
            address.index = first.filter(|_| has_index);
            address.own = first.filter(|_| has_offset).map(|first| first + u16::from(has_index));
            address.shared = binder.uniform(Role::Soffset, 1)?;
            address.resource = resource(binder, Role::Resource)?;
        }
        Ok(address)
    }

    pub fn offset(&self) -> i64 {
        self.offsets[0]
    }

    /// Fills the wave's touches, piece by piece.
    pub fn locate(&self, machine: &mut Machine, resources: &mut Resources) -> Result<(), Stopped> {
        let exec = machine.wave.exec();
        if exec == 0 {
            return Ok(());
        }
        let Meaning { space, pieces, pair_stride, adds_lane, .. } = self.meaning;
        let mut own = lane_values(machine, self.own, self.is_own_pair);
        let mut shared =
            machine.relied_on(SUBJECT, self.shared.read(machine.wave, space == Space::Global, 0));
        if space == Space::Buffer {
            return self.locate_in_buffer(machine, resources, &own, shared as u32);
        }
        if adds_lane {
            own = std::array::from_fn(|lane| 4 * lane as u64);
            if space == Space::Lds {
                shared =
                    machine.relied_on(SUBJECT, machine.wave.scalar(M0).map(|bits| bits & 0xffff));
            }
        }
        let is_private = |lane: usize| own[lane] >> 32 == PRIVATE_APERTURE >> 32;
        let needs_scratch =
            space == Space::Scratch || (space == Space::Flat && lanes::each(exec).any(is_private));
        let scratch_start = if needs_scratch { self.scratch_start(machine) } else { 0 };
        let lds_limit = match space == Space::Lds && self.is_gfx8 {
            true => machine.relied_on_scalars("the limit of LDS on GFX8", M0, false),
            false => u64::MAX,
        };
        let Machine { wave, scratch, .. } = machine;
        let in_scratch = |lane, own: u64| {
            Spot::Scratch(scratch_start + scratch.interleaved(lane, (own as i32).into()))
        };
        for piece in 0..pieces * (1 + u8::from(pair_stride.is_some())) {
            let constant =
                self.offsets[usize::from(piece / pieces)] + 4 * i64::from(piece % pieces);
            let start = shared.wrapping_add_signed(constant);
            wave.touches.extend(lanes::each(exec).map(|lane| {
                let address = start.wrapping_add(own[lane]);
                let spot = match space {
                    Space::Lds if u64::from(address as u32) >= lds_limit => Spot::Lds(u32::MAX),
                    Space::Lds => Spot::Lds(address as u32),
                    Space::Scratch => in_scratch(lane, address),
                    Space::Flat if is_private(lane) => in_scratch(lane, address),
                    Space::Flat if own[lane] >> 32 == SHARED_APERTURE >> 32 => {
                        Spot::Lds(address as u32)
                    }
                    _ => Spot::Global(address),
                };
                Touch { lane: lane as u8, piece, spot }
            }));
        }
        Ok(())
    }

    /// Where FLAT_SCRATCH says that the wave's scratch starts, from where it does.
    fn scratch_start(&self, machine: &mut Machine) -> i64 {
        let address = match self.is_gfx8 {
            true => SCRATCH + 256 * machine.relied_on_scalars(SUBJECT, FLAT_SCRATCH + 1, false),
            false => machine.relied_on_scalars(SUBJECT, FLAT_SCRATCH, true),
        };
        (address.wrapping_sub(machine.scratch.address) as i64).clamp(-(1 << 48), 1 << 48)
    }

    fn locate_in_buffer(
        &self,
        machine: &mut Machine,
        resources: &mut Resources,
        offsets: &[u64; 64],
        soffset: u32,
    ) -> Result<(), Stopped> {
        let resource = resources.read(machine, self.resource)?;
        let indices = lane_values(machine, self.index, false);
        let bytes = self.meaning.of.bytes() as u64;
        for piece in 0..self.meaning.pieces {
            let constant = self.offsets[0] as u32 + 4 * u32::from(piece);
            for lane in lanes::each(machine.wave.exec()) {
                let index = self.index.map(|_| indices[lane] as u32);
                let offset = (offsets[lane] as u32).wrapping_add(constant);
                let located = resource.locate(Access { index, offset, soffset, lane: lane as u32 });
                let spot = match located.address() {
                    _ if !located.is_in_range(bytes) => Spot::OutOfRange,
                    address if address.abs_diff(SCRATCH) < SCRATCH_REACH => {
                        Spot::Scratch(address.wrapping_sub(machine.scratch.address) as i64)
                    }
                    address => Spot::Global(address),
                };
                machine.wave.touches.push(Touch { lane: lane as u8, piece, spot });
            }
        }
        Ok(())
    }
}

/// One or two registers, which must be set in every lane that runs.
fn lane_values(machine: &mut Machine, first: Option<u16>, is_pair: bool) -> [u64; 64] {
    let mut values = [0; 64];
    let Some(first) = first else { return values };
    for word in 0..=u16::from(is_pair) {
        let vector = machine.wave.vector(first + word);
        values
            .iter_mut()
            .zip(vector.bits)
            .for_each(|(value, bits)| *value |= u64::from(bits) << (32 * word));
        let unset = vector.unset_lanes & machine.wave.exec();
        if unset != 0 {
            machine.warn_unset(SUBJECT, vector.origin, unset);
        }
    }
    values
}
