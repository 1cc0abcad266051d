//! A whole launch: from a call and its arguments to the values in one wave's registers.
//! `docs/launch.md` gives the model, and where its sources disagree.

mod buffer;
mod check;
mod examples;
pub mod grid;
mod trace;
mod typing;
mod wave;

pub use buffer::{Buffer, Entry, Origin};
pub use examples::{EXAMPLES, Example};
pub use grid::{Axes, Grid};
pub use trace::Point;
pub use typing::{Part, has_hidden};
pub use wave::{Held, Source, Wave};

use super::arguments::{self, Signature};
use crate::bits::Field;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Role, Word};
use crate::kinds::aql::{self, words};
use crate::register::{dispatch, fields};

/// `k<<<blocks, threads, lds>>>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub blocks: Axes,
    pub threads: Axes,
    /// Bytes of LDS on top of the kernel's own.
    pub lds_bytes: u32,
}

/// How the launch is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// The packet follows the call and the kernel.
    Call(Call),
    /// The packet is as it was given.
    Packet([u8; aql::SIZE]),
}

/// All that a launch is, beside its program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub request: Request,
    /// The parameter list as it was typed. It counts while it gives the kernel's arguments.
    pub signature: String,
    /// What the call passes, as typed. An empty one is not known.
    pub values: Vec<String>,
    /// Counted from the grid's first workgroup.
    pub group: Axes,
    pub wave: u32,
}

impl Default for Call {
    fn default() -> Call {
        Call { blocks: [8, 4, 1], threads: [16, 10, 1], lds_bytes: 0 }
    }
}

impl Default for Request {
    fn default() -> Request {
        Request::Call(Call::default())
    }
}

/// What follows from a program and a [`Setup`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    /// `None` when the program is the registers of a PM4 dispatch.
    pub packet: Option<Document>,
    pub grid: Grid,
    pub buffer: Buffer,
    pub wave: Wave,
    pub diagnostics: Vec<Diagnostic>,
}

/// Whether a program is the registers of a PM4 dispatch, which state their own grid.
pub fn has_own_grid(program: &Document) -> bool {
    program.value(&dispatch::INITIATOR).is_some()
}

/// The program's fields that most decide what a wave is given. Rarer ones count once they are set.
pub fn deciding_fields(program: &Document) -> Vec<(Word, &'static Field)> {
    let mut handles = Vec::new();
    for &(switch, holds) in fields::USER_SGPR_SWITCHES {
        if program.is_set(switch) || ["dispatch_ptr", "kernarg_segment_ptr"].contains(&holds) {
            handles.push(switch);
        }
    }
    handles.extend([fields::TGID_X_EN, fields::TGID_Y_EN, fields::TGID_Z_EN, fields::WAVE32]);
    handles.extend(
        [fields::TG_SIZE_EN, fields::SCRATCH_EN].into_iter().filter(|&it| program.is_set(it)),
    );
    handles.extend([fields::TIDIG_COMP_CNT, fields::PRELOAD_LENGTH]);
    handles.push(if program.is_kernel() { fields::GROUP_SEGMENT } else { fields::USER_SGPR });
    handles.into_iter().filter_map(|handle| program.find(handle)).collect()
}

impl Call {
    /// The packet that HIP would write.
    pub fn packet(&self, kernel: &Document) -> Result<Document, Diagnostic> {
        let mut size = [0; 3];
        for (axis, items) in size.iter_mut().enumerate() {
            let (blocks, threads) = (self.blocks[axis], self.threads[axis]);
            *items = blocks.checked_mul(threads).ok_or_else(|| {
                let message = format!("{blocks} blocks of {threads} threads do not fit in 32 bits");
                Diagnostic::error("bad-launch", message).help("spread the grid over another axis")
            })?;
        }
        packet_for(kernel, size, self.threads, self.lds_bytes)
    }

    /// The nearest call to a packet: its grid is rounded up to whole blocks.
    pub fn of(packet: &Document, kernel: &Document) -> Result<Call, Diagnostic> {
        let grid = Grid::of_packet(packet)?;
        let given = packet.bits(words::GROUP_SEGMENT).unwrap_or(0);
        let lds_bytes = given.saturating_sub(kernel.lds_bytes().unwrap_or(0));
        Ok(Call { blocks: grid.groups, threads: grid.workgroup, lds_bytes })
    }
}

/// A packet with the kernel's own sizes. `size` counts work-items.
pub fn packet_for(
    kernel: &Document,
    size: Axes,
    workgroup: Axes,
    more_lds: u32,
) -> Result<Document, Diagnostic> {
    let mut packet = aql::dispatch(kernel.target, size, workgroup)?;
    packet.put(words::GROUP_SEGMENT, kernel.lds_bytes().unwrap_or(0).saturating_add(more_lds));
    packet.put(words::PRIVATE_SEGMENT, kernel.scratch_bytes().unwrap_or(0));
    Ok(packet)
}

impl Request {
    pub fn of(packet: &Document) -> Result<Request, Diagnostic> {
        Grid::of_packet(packet)?;
        let bytes = packet.bytes().try_into().expect("it has a grid, so it is a packet");
        Ok(Request::Packet(bytes))
    }

    pub fn packet(&self, kernel: &Document) -> Result<Document, Diagnostic> {
        match self {
            Request::Call(call) => call.packet(kernel),
            Request::Packet(bytes) => Document::new(&aql::KIND, kernel.target, bytes.to_vec()),
        }
    }
}

impl Setup {
    /// The typed signature, if it still gives the kernel's arguments.
    pub fn signature_of(&self, kernel: &Document) -> Option<Signature> {
        let signature = Signature::parse(&self.signature).ok()?;
        let laid_out = signature.layout(kernel.gpu(), false).arguments;
        let is_current = laid_out.iter().eq(arguments::explicit(&kernel.context.arguments));
        is_current.then_some(signature)
    }

    /// The same, with the workgroup and the wave moved to the nearest that exist.
    pub fn fitted(&self, program: &Document) -> Setup {
        let mut fitted = self.clone();
        if let Ok((_, grid)) = self.start(program) {
            fitted.group = grid.nearest(self.group);
            let items: u32 = grid.group_size(fitted.group).iter().product();
            fitted.wave = self.wave.min(items.div_ceil(program.wave_size()) - 1);
        }
        fitted
    }

    fn start(&self, program: &Document) -> Result<(Option<Document>, Grid), Diagnostic> {
        if program.kind.role == Role::Other || program.find(fields::USER_SGPR).is_none() {
            let message = format!("this {} is no compute program", program.kind.title);
            let help = "a launch needs a kernel descriptor, or registers with COMPUTE_PGM_RSRC2";
            return Err(Diagnostic::error("bad-launch", message).help(help));
        }
        let (packet, grid) = if has_own_grid(program) {
            (None, Grid::of_registers(program)?)
        } else {
            let packet = self.request.packet(program)?;
            let grid = Grid::of_packet(&packet)?;
            (Some(packet), grid)
        };
        grid.require_waves()?;
        Ok((packet, grid))
    }

    pub fn launch(&self, program: &Document) -> Result<Launch, Diagnostic> {
        let (packet, grid) = self.start(program)?;
        let (buffer, bad_values) = Buffer::new(program, self, packet.as_ref(), &grid);
        let start = wave::Start { program, packet: packet.as_ref(), grid: &grid, buffer: &buffer };
        let wave = start.wave(self.group, self.wave)?;
        let mut diagnostics = bad_values;
        diagnostics.extend(check::all(program, packet.as_ref(), &grid, &wave));
        Ok(Launch { packet, grid, buffer, wave, diagnostics })
    }
}
