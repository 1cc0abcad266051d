//! What each register holds when a wave starts.

use serde::Serialize;

use crate::document::Document;
use crate::register::{Register, compute, graphics, kernel};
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

/// Hands out the registers of one file in order.
struct Cursor<'a> {
    values: &'a mut Vec<LaunchValue>,
    file: &'static str,
    next: u32,
}

impl Cursor<'_> {
    fn put(
        &mut self,
        count: u32,
        holds: &'static str,
        register: &'static Register,
        field: &'static str,
    ) -> &mut LaunchValue {
        let (file, first) = (self.file, self.next);
        self.next += count;
        let registers = if count == 1 {
            format!("{file}{first}")
        } else {
            format!("{file}[{first}:{}]", self.next - 1)
        };
        let place = Place { file, first, count, register, field };
        self.values.push(LaunchValue { registers, holds, bits: None, note: None, place });
        let last = self.values.len() - 1;
        &mut self.values[last]
    }
}

pub fn of(document: &Document) -> Vec<LaunchValue> {
    let mut values = Vec::new();
    if document.index_of(&compute::RSRC2).is_some() {
        let mut sgprs = Cursor { values: &mut values, file: "s", next: 0 };
        user_sgprs(document, &mut sgprs);
        system_sgprs(document, &mut sgprs);
        if document.gpu().has(cap::ARCHITECTED_SGPRS) {
            trap_registers(document, &mut values);
        }
        workitem_ids(document, &mut values);
        agprs(document, &mut values);
    }
    pixel_inputs(document, &mut values);
    values
}

fn user_sgprs(document: &Document, sgprs: &mut Cursor) {
    let count = document.get(&compute::RSRC2, "USER_SGPR");
    for field in kernel::USER_SGPRS
        .iter()
        .filter(|field| document.is_set(&kernel::CODE_PROPERTIES, field.name))
    {
        let holds =
            field.directive.map_or("", |directive| directive.name.trim_start_matches("user_sgpr_"));
        sgprs.put(field.steps(), holds, &kernel::CODE_PROPERTIES, field.name);
    }
    let length = "KERNARG_PRELOAD_SPEC_LENGTH";
    let preloaded = document.get(&kernel::KERNARG_PRELOAD, length);
    if preloaded > 0 {
        let start = 4 * document.get(&kernel::KERNARG_PRELOAD, "KERNARG_PRELOAD_SPEC_OFFSET");
        let note = format!("bytes {start} to {} of the arguments", start + 4 * preloaded - 1);
        sgprs.put(preloaded, "kernarg_preload", &kernel::KERNARG_PRELOAD, length).note = Some(note);
    }
    for value in
        sgprs.values.iter_mut().filter(|value| value.place.first + value.place.count > count)
    {
        value.note = Some(format!("not loaded whole: the user SGPR count is {count}"));
    }
    if count > sgprs.next {
        let holds = if document.descriptor().is_some() { PADDING } else { "user_data" };
        sgprs.put(count - sgprs.next, holds, &compute::RSRC2, "USER_SGPR");
    }
    sgprs.next = count;
}

const WORKGROUP_IDS: [(&str, &str); 3] = [
    ("TGID_X_EN", "workgroup_id_x"),
    ("TGID_Y_EN", "workgroup_id_y"),
    ("TGID_Z_EN", "workgroup_id_z"),
];

fn system_sgprs(document: &Document, sgprs: &mut Cursor) {
    let gpu = document.gpu();
    let ids = WORKGROUP_IDS.into_iter().filter(|_| !gpu.has(cap::ARCHITECTED_SGPRS));
    let offset =
        gpu.has(cap::MANUAL_SCRATCH).then_some(("SCRATCH_EN", "private_segment_wavefront_offset"));
    for (field, holds) in ids.chain([("TG_SIZE_EN", "workgroup_info")]).chain(offset) {
        if document.is_set(&compute::RSRC2, field) {
            sgprs.put(1, holds, &compute::RSRC2, field);
        }
    }
}

fn trap_registers(document: &Document, values: &mut Vec<LaunchValue>) {
    let places = [(9, None), (7, Some([15, 0])), (7, Some([31, 16]))];
    let cluster_notes = [
        "with clusters on, the cluster's id; X is then ttmp9 * (ttmp6[15:12] + 1) + ttmp6[3:0]",
        "with clusters on, the cluster's id",
        "with clusters on, the cluster's id",
    ];
    for (((field, holds), (next, bits)), note) in
        WORKGROUP_IDS.into_iter().zip(places).zip(cluster_notes)
    {
        if document.is_set(&compute::RSRC2, field) {
            let mut cursor = Cursor { values, file: "ttmp", next };
            let value = cursor.put(1, holds, &compute::RSRC2, field);
            value.bits = bits;
            value.note = document.gpu().has(cap::CLUSTERS).then(|| note.to_owned());
        }
    }
}

fn workitem_ids(document: &Document, values: &mut Vec<LaunchValue>) {
    let field = "TIDIG_COMP_CNT";
    let packed = document.gpu().has(cap::PACKED_WORKITEM_IDS);
    let names = ["workitem_id_x", "workitem_id_y", "workitem_id_z"];
    for (axis, holds) in (0..=document.get(&compute::RSRC2, field) as u8).zip(names) {
        let mut cursor = Cursor { values, file: "v", next: if packed { 0 } else { axis.into() } };
        cursor.put(1, holds, &compute::RSRC2, field).bits =
            packed.then_some([10 * axis + 9, 10 * axis]);
    }
}

fn agprs(document: &Document, values: &mut Vec<LaunchValue>) {
    let offset = document.quantity_of(&compute::RSRC3, "ACCUM_OFFSET");
    let count = document.quantity_of(&compute::RSRC1, "VGPRS").saturating_sub(offset);
    if offset > 0 && count > 0 {
        let mut cursor = Cursor { values, file: "v", next: offset };
        cursor.put(count, "agprs", &compute::RSRC3, "ACCUM_OFFSET").note =
            Some(format!("named a0 to a{}, and not initialized", count - 1));
    }
}

fn pixel_inputs(document: &Document, values: &mut Vec<LaunchValue>) {
    let (enabled, placed) =
        (document.value(&graphics::PS_INPUT_ENA), document.value(&graphics::PS_INPUT_ADDR));
    // Streams of 2013 have no INPUT_ADDR: drivers wrote INPUT_ENA to both.
    let Some((enabled, placed)) = enabled.or(placed).zip(placed.or(enabled)) else { return };
    let mut vgprs = Cursor { values, file: "v", next: 0 };
    for field in graphics::PS_INPUTS.iter().filter(|field| field.get(placed) != 0) {
        let name = field.name.trim_end_matches("_ENA");
        if field.get(enabled) != 0 {
            vgprs.put(field.steps(), name, &graphics::PS_INPUT_ENA, field.name);
        } else {
            vgprs.put(field.steps(), PADDING, &graphics::PS_INPUT_ADDR, field.name).note =
                Some(format!("kept for {name}, which INPUT_ENA leaves off"));
        }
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
