//! The parts of a report that describe a launch: arguments, PM4 packets and dispatches.

use serde::Serialize;

use crate::document::{Argument, Document};
use crate::launch::Grid;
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

pub(super) fn dispatch(at: usize, state: &Document) -> DispatchReport {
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
