//! The parts of a report that describe a launch: arguments, PM4 packets and dispatches.

use serde::Serialize;

use super::{ProgramReport, Report};
use crate::document::{Argument, Document};
use crate::kinds::pm4;
use crate::launch::{Grid, Setup};
use crate::link::Link;
use crate::read::outcome::Outcome;
use crate::register::fields;

/// One of a kernel's arguments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ArgumentReport {
    /// Empty when it has none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Where it starts in the argument buffer, in bytes.
    pub offset: u32,
    /// Its size in bytes.
    pub size: u32,
    /// The metadata's value kind, such as `global_buffer`.
    pub kind: String,
}

/// One packet of a PM4 stream.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PacketReport {
    /// Mesa's name for it.
    pub name: String,
    /// Where it starts, in bytes.
    pub offset: usize,
}

/// One dispatch of a PM4 stream.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DispatchReport {
    /// Where its packet starts, in bytes.
    pub offset: usize,
    /// Workgroups along X, Y and Z. `None` when the stream does not say.
    pub groups: Option<[u32; 3]>,
    /// Work-items in a workgroup. `None` when the stream does not say.
    pub workgroup_size: Option<[u32; 3]>,
    /// Lanes in a wave.
    pub wave_size: u32,
    /// The compute registers that the stream has written by then, with their values.
    pub pairs: Vec<(u32, u32)>,
}

pub(super) fn argument(argument: &Argument) -> ArgumentReport {
    let Argument { offset, size, kind, name } = argument.clone();
    ArgumentReport { name, offset, size, kind }
}

/// Its registers, launch state and occupancy are those that hold at its end.
pub(super) fn stream(stream: &Document) -> ProgramReport {
    let words = stream.dwords();
    let packet = |packet: pm4::Packet| PacketReport {
        name: packet.name(stream.gpu()),
        offset: 4 * packet.at,
    };
    let dispatch = |each: &pm4::Dispatch| dispatch(each.at, &each.state(stream.target));
    ProgramReport {
        kind: Some(stream.kind.key),
        packets: Some(pm4::packets(&words).map(packet).collect()),
        dispatches: Some(pm4::dispatches(stream).iter().map(dispatch).collect()),
        pairs: Some(stream.pairs()),
        words: Some(words),
        in_words: stream.in_words(),
        ..super::program(&pm4::final_state(stream))
    }
}

fn dispatch(at: usize, state: &Document) -> DispatchReport {
    let workgroup_size = match fields::NUM_THREAD_FULL.map(|axis| state.bits(axis)) {
        [Some(x), Some(y), Some(z)] => Some([x, y, z]),
        _ => None,
    };
    DispatchReport {
        offset: 4 * at,
        groups: Grid::groups_of_registers(state),
        workgroup_size,
        wave_size: state.wave_size(),
        pairs: state.pairs(),
    }
}

/// The program with one of its waves, and then the packet that launches it.
pub fn of_launch(program: Document, setup: &Setup) -> Report {
    let launched = setup.launch(&program);
    let link = Link::of(&program).with_launch(setup).to_string();
    let mut report = if program.is_kernel() {
        super::of(&Outcome::linted(vec![program]))
    } else {
        // A stream leaves registers set that this program does not use, so lint would mislead.
        let target = Some(program.target);
        super::of(&Outcome { target, documents: vec![program], ..Outcome::default() })
    };
    match launched {
        Ok(launch) => {
            report.link = Some(link);
            report.programs[0].wave = Some(launch.wave);
            report.programs.extend(launch.packet.as_ref().map(super::program));
            report.diagnostics.extend(launch.diagnostics);
            report.diagnostics.sort_by_key(|found| found.severity);
        }
        Err(error) => report = Report { target: report.target, ..error.into() },
    }
    report
}
