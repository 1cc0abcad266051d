//! What the table and its worker say to each other.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use wavebits::read::object::table::Query;
use web_sys::{Blob, File};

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
    /// A worker reads one file in its life.
    Open(#[serde(with = "serde_wasm_bindgen::preserve")] File),
    Stop,
    Show(Viewport),
    /// Asks for the details of a row, by its [`Line::id`].
    Describe(usize),
    /// Asks for all the rows that the viewport's query selects.
    Export(Format),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ready { build: u32 },
    Snapshot(Snapshot),
    Details(Details),
    Exported(Format, #[serde(with = "serde_wasm_bindgen::preserve")] Blob),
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
    pub lines: Vec<Line>,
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
