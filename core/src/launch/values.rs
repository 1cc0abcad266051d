//! What each register holds when a wave starts.

use serde::Serialize;

use crate::document::{Document, FieldRef, Role};
use crate::register::{Handle, Register, fields, graphics};
use crate::target::cap;

/// A value that a wave finds in its registers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LaunchValue {
    /// As assembly writes them: `s4`, `s[2:15]`, `v0`, `ttmp9`.
    pub registers: String,
    /// Such as `kernarg_segment_ptr`, `workgroup_id_x`, `POS_X_FLOAT` or `padding`.
    pub holds: &'static str,
    /// The highest and lowest bit, when the value shares its register.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bits: Option<[u8; 2]>,
    /// What else a reader of that register has to know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[doc(hidden)]
    #[serde(skip)]
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// `s`, `v` or `ttmp`.
    pub file: &'static str,
    pub first: u32,
    pub count: u32,
    /// The field that puts the value there.
    pub register: &'static Register,
    pub field: &'static str,
}

#[doc(hidden)]
impl LaunchValue {
    /// Such as `s[0:1]` or `v0[19:10]`.
    pub fn location(&self) -> String {
        let bits = self.bits.map(|[msb, lsb]| format!("[{msb}:{lsb}]"));
        format!("{}{}", self.registers, bits.unwrap_or_default())
    }
}

pub const PADDING: &str = "padding";
pub const AGPRS: &str = "agprs";

pub const KERNARG_POINTER: &str = "kernarg_segment_ptr";
pub const WAVE_ID: &str = "wave_id_in_group";
pub const WORKGROUP_IDS: [&str; 3] = ["workgroup_id_x", "workgroup_id_y", "workgroup_id_z"];
pub const WORKITEM_IDS: [&str; 3] = ["workitem_id_x", "workitem_id_y", "workitem_id_z"];
const WORKGROUP_ID_SWITCHES: [Handle; 3] =
    [fields::TGID_X_EN, fields::TGID_Y_EN, fields::TGID_Z_EN];

/// As assembly writes `count` registers: `s4`, `s[4:7]`.
pub fn register_run(file: &str, first: u32, count: u32) -> String {
    match count {
        1 => format!("{file}{first}"),
        _ => format!("{file}[{first}:{}]", first + count - 1),
    }
}

/// `count` registers of a file from `first`, which hold a value because of a field.
fn held(
    file: &'static str,
    first: u32,
    count: u32,
    holds: &'static str,
    (register, field): FieldRef,
) -> LaunchValue {
    let registers = register_run(file, first, count);
    let place = Place { file, first, count, register, field };
    LaunchValue { registers, holds, bits: None, note: None, place }
}

/// For a field that only one register has.
fn cause(handle: Handle) -> FieldRef {
    (handle.registers()[0], handle.name)
}

pub fn of(document: &Document) -> Vec<LaunchValue> {
    let mut values = Vec::new();
    if document.kind.role == Role::Other {
        return values;
    }
    if let Some(count) = document.bits(fields::USER_SGPR) {
        user_sgprs(document, count, &mut values);
        system_sgprs(document, count, &mut values);
        if document.gpu().has(cap::ARCHITECTED_SGPRS) {
            trap_registers(document, &mut values);
        }
        workitem_ids(document, &mut values);
        values.extend(agprs(document));
    }
    pixel_inputs(document, &mut values);
    values
}

fn user_sgprs(document: &Document, count: u32, values: &mut Vec<LaunchValue>) {
    let mut next = 0;
    for &(switch, holds) in fields::USER_SGPR_SWITCHES {
        if let Some((word, field)) = document.find(switch)
            && field.get(word.value) != 0
        {
            values.push(held("s", next, field.steps(), holds, (word.register, field.name)));
            next += field.steps();
        }
    }
    if let Some(length @ 1..) = document.bits(fields::PRELOAD_LENGTH)
        && let Some(offset) = document.bits(fields::PRELOAD_OFFSET)
    {
        let (first, last) = (4 * offset, 4 * (offset + length) - 1);
        let note = Some(format!("bytes {first} to {last} of the arguments"));
        let preloaded = held("s", next, length, "kernarg_preload", cause(fields::PRELOAD_LENGTH));
        values.push(LaunchValue { note, ..preloaded });
        next += length;
    }
    for value in values.iter_mut() {
        if value.place.first + value.place.count > count {
            value.note = Some(format!("not loaded whole: the user SGPR count is {count}"));
        }
    }
    if count > next {
        let holds = if document.is_kernel() { PADDING } else { "user_data" };
        values.push(held("s", next, count - next, holds, cause(fields::USER_SGPR)));
    }
}

fn system_sgprs(document: &Document, first: u32, values: &mut Vec<LaunchValue>) {
    let mut switches: Vec<(Handle, &str)> = Vec::new();
    if !document.gpu().has(cap::ARCHITECTED_SGPRS) {
        switches.extend(WORKGROUP_ID_SWITCHES.into_iter().zip(WORKGROUP_IDS));
    }
    switches.push((fields::TG_SIZE_EN, "workgroup_info"));
    if document.gpu().has(cap::MANUAL_SCRATCH) {
        switches.push((fields::SCRATCH_EN, "private_segment_wavefront_offset"));
    }
    switches.retain(|&(switch, _)| document.is_set(switch));
    for (number, (switch, holds)) in (first..).zip(switches) {
        values.push(held("s", number, 1, holds, cause(switch)));
    }
}

fn trap_registers(document: &Document, values: &mut Vec<LaunchValue>) {
    let places = [(9, None), (7, Some([15, 0])), (7, Some([31, 16]))];
    let cluster_notes = [
        "with clusters on, the cluster's id; X is then ttmp9 * (ttmp6[15:12] + 1) + ttmp6[3:0]",
        "with clusters on, the cluster's id",
        "with clusters on, the cluster's id",
    ];
    for (axis, switch) in WORKGROUP_ID_SWITCHES.into_iter().enumerate() {
        if document.is_set(switch) {
            let (number, bits) = places[axis];
            let note = document.gpu().has(cap::CLUSTERS).then(|| cluster_notes[axis].to_owned());
            let id = held("ttmp", number, 1, WORKGROUP_IDS[axis], cause(switch));
            values.push(LaunchValue { bits, note, ..id });
        }
    }
    // No field asks for it. It takes the place of the workgroup info of earlier GPUs.
    let wave_id = held("ttmp", 8, 1, WAVE_ID, cause(fields::TG_SIZE_EN));
    values.push(LaunchValue { bits: Some([29, 25]), ..wave_id });
}

fn workitem_ids(document: &Document, values: &mut Vec<LaunchValue>) {
    let Some(last_axis) = document.bits(fields::TIDIG_COMP_CNT) else { return };
    let is_packed = document.gpu().has(cap::PACKED_WORKITEM_IDS);
    for (axis, holds) in (0..=last_axis as u8).zip(WORKITEM_IDS) {
        let number = if is_packed { 0 } else { axis.into() };
        let bits = is_packed.then_some([10 * axis + 9, 10 * axis]);
        values.push(LaunchValue {
            bits,
            ..held("v", number, 1, holds, cause(fields::TIDIG_COMP_CNT))
        });
    }
}

fn agprs(document: &Document) -> Option<LaunchValue> {
    let first = document.amount(fields::ACCUM_OFFSET)?;
    let count = document.amount(fields::VGPRS)?.checked_sub(first).filter(|&count| count > 0)?;
    let note = Some(format!("named a0 to a{}, and not initialized", count - 1));
    Some(LaunchValue { note, ..held("v", first, count, AGPRS, cause(fields::ACCUM_OFFSET)) })
}

fn pixel_inputs(document: &Document, values: &mut Vec<LaunchValue>) {
    let enabled = document.value(&graphics::PS_INPUT_ENA);
    let placed = document.value(&graphics::PS_INPUT_ADDR);
    // Streams of 2013 have no INPUT_ADDR: drivers wrote INPUT_ENA to both.
    let Some((enabled, placed)) = enabled.or(placed).zip(placed.or(enabled)) else { return };
    let mut next = 0;
    for field in graphics::PS_INPUTS.iter().filter(|field| field.get(placed) != 0) {
        let name = field.name.trim_end_matches("_ENA");
        let count = field.steps();
        if field.get(enabled) != 0 {
            values.push(held("v", next, count, name, (&graphics::PS_INPUT_ENA, field.name)));
        } else {
            let note = Some(format!("kept for {name}, which INPUT_ENA leaves off"));
            let gap = held("v", next, count, PADDING, (&graphics::PS_INPUT_ADDR, field.name));
            values.push(LaunchValue { note, ..gap });
        }
        next += count;
    }
}

/// Symbols for the values, to paste above a kernel.
pub fn set_lines(values: &[LaunchValue]) -> String {
    let line = |value: &LaunchValue| {
        let Place { file, first, .. } = value.place;
        format!(
            ".set {file}_{}, {first} ; {}\n",
            value.holds.to_ascii_lowercase(),
            value.location()
        )
    };
    values.iter().filter(|value| value.holds != PADDING).map(line).collect()
}
