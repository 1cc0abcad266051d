//! The parts of a report that describe a launch: arguments, PM4 packets and dispatches.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::document::{Argument, Document};
use crate::kinds::pm4;
use crate::launch::Grid;
use crate::register::fields;
use crate::target::Target;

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
    /// What its body does, for the packets whose bodies are decoded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<String>,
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
    /// Where its shader starts, in hex. Without COMPUTE_PGM_HI, only the low 40 bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code_address: Option<String>,
    /// The compute registers that the stream has written by then, with their values.
    pub pairs: Vec<(u32, u32)>,
}

pub(super) fn argument(argument: &Argument) -> ArgumentReport {
    let Argument { offset, size, kind, name } = argument.clone();
    ArgumentReport { name, offset, size, kind }
}

/// The lists of a PM4 stream, worked out an item at a time, since they are many times its size.
pub struct StreamLists {
    target: Target,
    pub words: Vec<u32>,
}

impl StreamLists {
    pub(super) fn of(document: &Document) -> Option<StreamLists> {
        let is_stream = document.kind == &pm4::KIND;
        is_stream.then(|| StreamLists { target: document.target, words: document.dwords() })
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        pm4::packets(&self.words).flat_map(|packet| packet.writes().collect::<Vec<_>>())
    }

    pub fn packets(&self) -> impl Iterator<Item = PacketReport> {
        let gpu = self.target.gpu;
        pm4::packets(&self.words).map(|packet| PacketReport {
            name: packet.name(gpu),
            offset: 4 * packet.at,
            effect: packet.effect(gpu),
        })
    }

    pub fn dispatches(&self) -> impl Iterator<Item = DispatchReport> {
        pm4::each_dispatch(self.target.gpu, &self.words).map(|each| dispatch(&each, self.target))
    }
}

/// A list that is made as it is written.
pub(super) struct List<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

impl Serialize for StreamLists {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("words", &self.words)?;
        map.serialize_entry("pairs", &List(|| self.pairs()))?;
        map.serialize_entry("packets", &List(|| self.packets()))?;
        map.serialize_entry("dispatches", &List(|| self.dispatches()))?;
        map.end()
    }
}

fn dispatch(dispatch: &pm4::Dispatch, target: Target) -> DispatchReport {
    let state = dispatch.state(target);
    let workgroup_size = match fields::NUM_THREAD_FULL.map(|axis| state.bits(axis)) {
        [Some(x), Some(y), Some(z)] => Some([x, y, z]),
        _ => None,
    };
    DispatchReport {
        offset: 4 * dispatch.at,
        groups: Grid::groups_of_registers(&state),
        workgroup_size,
        wave_size: state.wave_size(),
        code_address: dispatch.code_address(target.gpu).map(|it| format!("{:#x}", it.known)),
        pairs: state.pairs(),
    }
}
