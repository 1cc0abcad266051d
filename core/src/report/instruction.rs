//! The shape of an instruction in a report.

use serde::Serialize;

/// One instruction, or a few bytes that are none.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct InstructionReport {
    /// In bytes, from the entry.
    pub offset: usize,
    /// In hex, in memory order.
    pub bytes: String,
    /// As llvm-mc prints it, with a branch's operand as a number. Other bytes are a `.long`.
    pub text: String,
    /// The line of source that it came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// Why it is a `.long`, or why its text does not assemble back to its bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
    /// Its format, such as `VOP2`. This and the rest are given for just a few instructions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
    /// What it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// Each name that it has, with the GPUs that call it so.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// All of its bits.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<InstructionFieldReport>,
}

/// One field of an instruction.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct InstructionFieldReport {
    /// Its name in the format.
    pub name: String,
    /// The highest and lowest bit of each of its runs, counted through all the words.
    pub bits: Vec<[u8; 2]>,
    /// Its bits as a number.
    pub value: u32,
    /// What that says here, such as `v[4:5]`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reading: String,
    /// What the field is for.
    pub meaning: &'static str,
}
