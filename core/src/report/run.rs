//! What a run did.

use serde::Serialize;

use crate::run::{Finding, Run, State, Tally, line_bytes};
use crate::target::Gpu;
use crate::text;

/// A run of one kernel.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RunReport {
    /// Whether every wave ended. If not, the last finding says why.
    pub finished: bool,
    /// The instructions that ran, summed over all waves.
    pub steps: u64,
    /// The size of the lines that the profile counts.
    pub cache_line_bytes: u64,
    /// Each buffer argument, in order.
    pub buffers: Vec<BufferReport>,
    /// The report's diagnostics have these too, in words.
    pub findings: Vec<Finding>,
    /// Each instruction that ran, by offset.
    pub profile: Vec<ProfileRow>,
}

/// A buffer after a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BufferReport {
    /// Its argument's name, or else such as `arg0`.
    pub name: String,
    /// Its argument's number in the call, from 0.
    pub argument: usize,
    /// Its elements' type, such as `f32`.
    #[serde(rename = "type")]
    pub element: &'static str,
    /// In lower-case hex.
    pub address: String,
    /// Whether the run changed it.
    pub changed: bool,
    /// In JSON they are hex.
    #[serde(serialize_with = "as_hex")]
    pub bytes: Vec<u8>,
}

/// One instruction of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ProfileRow {
    /// In bytes from the kernel's entry. A function that it calls may lie before that.
    pub offset: i64,
    /// As llvm-mc prints it.
    pub text: String,
    /// What it did.
    #[serde(flatten)]
    pub tally: Tally,
}

fn as_hex<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&text::hex_digits(bytes))
}

impl RunReport {
    pub(super) fn of(run: &Run, gpu: &Gpu) -> RunReport {
        let buffers = run.buffers().map(|(buffer, after)| BufferReport {
            name: buffer.name.clone(),
            argument: buffer.argument,
            element: buffer.of.name(),
            address: format!("{:#x}", buffer.address),
            changed: buffer.before != after,
            bytes: after.to_vec(),
        });
        let profile = run.tallies().map(|(offset, instruction, tally)| ProfileRow {
            offset,
            text: instruction.to_string(),
            tally,
        });
        RunReport {
            finished: run.state() == State::Finished,
            steps: run.steps(),
            cache_line_bytes: line_bytes(gpu),
            buffers: buffers.collect(),
            findings: run.findings().to_vec(),
            profile: profile.collect(),
        }
    }
}
