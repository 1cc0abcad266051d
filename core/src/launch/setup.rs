//! How a launch is asked for: a call or a packet, and the arguments' values.

use super::arguments::{self, Signature};
use super::grid::{Axes, Grid};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::aql::{self, words};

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
}
