//! What the table and its worker say to each other.

use std::ops::Range;

use crate::store::paste::{Answer, Job};
use crate::store::{Build, OpenBuild};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use wavebits::build::comparison::Verdict;
use wavebits::build::table::Query;
use web_sys::Blob;

/// The worker's files have no hash in their names, so a cache can pair it with a newer page.
/// Both sides compare this hash of the messages' definitions.
pub const BUILD: u32 = {
    let (mut rest, mut hash) = (include_bytes!("protocol.rs").as_slice(), 0_u32);
    while let [byte, later @ ..] = rest {
        (rest, hash) = (later, hash.wrapping_mul(31).wrapping_add(*byte as u32));
    }
    hash
};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// A worker lists one build in its life.
    Open(Build),
    /// Compares it with an older build, in place of any before.
    Baseline(OpenBuild),
    NoBaseline,
    /// In place of a listing: text, or raw bytes.
    ReadText(Job),
    Stop,
    Show(Viewport),
    /// Asks for the details of a row, by its [`Line::id`].
    Describe(usize),
    /// Asks for a link to a row's kernel with its code.
    Code(usize),
    /// Asks for all the rows that the viewport's query selects.
    Export(Format),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ready {
        build: u32,
    },
    Snapshot(Snapshot),
    Details(Details),
    /// The link, or why there is none.
    Code(Result<String, String>),
    Exported {
        format: Format,
        #[serde(with = "serde_wasm_bindgen::preserve")]
        blob: Blob,
        /// Whether all of the file was read.
        is_whole: bool,
        is_differences: bool,
    },
    Text(Answer),
    Failed(String),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Csv,
    Json,
}

/// The rows that the page has room for.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Viewport {
    pub query: Query,
    pub rows: Range<usize>,
    /// Asks for the kernels even where there are differences to show.
    pub all_kernels: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Reading,
    Stopped,
    Done,
}

/// All that the page draws, sent whenever some of it changes.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub phase: Phase,
    /// Whether the file or its baseline is still being read.
    pub is_busy: bool,
    /// From 0 to 1.
    pub progress: f64,
    pub kernels: usize,
    pub with_warnings: usize,
    /// Each target's id and number of kernels.
    pub targets: Vec<(String, usize)>,
    /// Some of the problems, and the number of all.
    pub problems: Vec<Message>,
    pub problem_count: usize,
    /// How many rows the query selects, and the place among them of the first of `lines`.
    pub selected: usize,
    pub first: usize,
    pub lines: Lines,
    pub baseline: Option<BaselineSnapshot>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Lines {
    Kernels(Vec<Line>),
    Differences(Vec<DifferenceLine>),
}

impl Default for Lines {
    fn default() -> Lines {
        Lines::Kernels(Vec::new())
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct BaselineSnapshot {
    pub serial: u32,
    pub phase: Phase,
    pub progress: f64,
    pub kernels: usize,
    pub problems: Vec<Message>,
    /// Once the two are compared: how many kernels have each verdict, and how many are the same.
    pub tally: Option<(Vec<(Verdict, usize)>, usize)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct DifferenceLine {
    pub name: String,
    pub target: String,
    /// Opens the kernel with the baseline's pinned.
    pub link: String,
    pub verdict: Verdict,
    pub words: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// The kernel's place in the file's order.
    pub id: usize,
    pub name: String,
    pub target: String,
    pub link: String,
    /// VGPRs, AGPRs, SGPRs, LDS, scratch and spills.
    pub counts: [Option<u32>; 6],
    /// Whether the register counts are upper bounds.
    pub rounded: bool,
    /// Waves per SIMD, and the most that the GPU holds.
    pub waves: Option<(u32, u32)>,
    /// The launch adds LDS of a size that nothing gives, so fewer waves may fit.
    pub is_at_most: bool,
    pub warnings: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub severity: String,
    pub text: String,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Details {
    pub name: String,
    pub link: String,
    pub facts: Vec<(String, String)>,
    pub diagnostics: Vec<Message>,
    /// Offset, size, kind and name.
    pub arguments: Vec<[String; 4]>,
    /// The fields of a v2 header: name, value and meaning.
    pub header: Vec<[String; 3]>,
}

/// Sends messages as structured clones, which can hold a `File` without copying it.
pub struct Structured;

impl gloo_worker::Codec for Structured {
    fn encode<I: Serialize>(input: I) -> JsValue {
        serde_wasm_bindgen::to_value(&input).expect("messages hold only what JavaScript can")
    }

    fn decode<O: DeserializeOwned>(input: JsValue) -> O {
        serde_wasm_bindgen::from_value(input).expect("both sides are of one build")
    }
}
