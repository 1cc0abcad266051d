//! Rules on scratch and LDS.

use super::{FieldRef, Hit, Rule};
use crate::document::Document;
use crate::register::compute::{RSRC2, RSRC3, TMPRING_SIZE};
use crate::register::kernel::{CODE_PROPERTIES, PRIVATE_SEGMENT};
use crate::target::cap;

static SCRATCH_EN: FieldRef = (&RSRC2, "SCRATCH_EN");
static SCRATCH_SIZE: FieldRef = (&PRIVATE_SEGMENT, "PRIVATE_SEGMENT_FIXED_SIZE");
static DYNAMIC_STACK: FieldRef = (&CODE_PROPERTIES, "USES_DYNAMIC_STACK");
static SCRATCH_BUFFER: FieldRef = (&CODE_PROPERTIES, "ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER");
static FLAT_INIT: FieldRef = (&CODE_PROPERTIES, "ENABLE_SGPR_FLAT_SCRATCH_INIT");
static TG_SPLIT: FieldRef = (&RSRC3, "TG_SPLIT");

pub static RULES: &[Rule] = &[
    Rule::warning("scratch-not-enabled", scratch_not_enabled)
        .fix(|document| document.mend(SCRATCH_EN, 1)),
    Rule::warning("scratch-unreachable", scratch_unreachable)
        .fix(|document| document.mend(SCRATCH_BUFFER, 1)),
    Rule::warning("scratch-sgprs-on-architected", scratch_sgprs_on_architected).fix(|document| {
        document.mend(SCRATCH_BUFFER, 0);
        document.mend(FLAT_INIT, 0);
    }),
    Rule::warning("too-much-lds", too_much_lds).fix(|document| {
        if let Some(field) = document.lds_field() {
            document.mend(field, document.gpu().family.lds_limit);
        }
    }),
    Rule::warning("tg-split-with-lds", tg_split_with_lds)
        .fix(|document| document.mend(TG_SPLIT, 0)),
];

fn scratch_not_enabled(document: &Document) -> Option<Hit> {
    if document.index_of(&RSRC2).is_none() || document.at(SCRATCH_EN) != 0 {
        return None;
    }
    let need = match document.at(SCRATCH_SIZE).max(document.at((&TMPRING_SIZE, "WAVESIZE"))) {
        0 if document.at(DYNAMIC_STACK) == 0 => return None,
        0 => "a dynamic stack is used".to_owned(),
        bytes => format!("{bytes} bytes of scratch are asked for"),
    };
    let message =
        format!("{need}, but scratch is not enabled; the first spill or stack access faults");
    Some(Hit::new(SCRATCH_EN, message).help("enable scratch"))
}

fn scratch_unreachable(document: &Document) -> Option<Hit> {
    let applies = document.descriptor().is_some() && document.gpu().has(cap::MANUAL_SCRATCH);
    (applies && document.at(SCRATCH_EN) != 0 && document.at(SCRATCH_BUFFER) + document.at(FLAT_INIT) == 0).then(|| {
        Hit::new(SCRATCH_BUFFER, "scratch is enabled, but no user SGPR says where it is, so the code cannot reach it")
            .help("add the scratch buffer's user SGPRs")
    })
}

fn scratch_sgprs_on_architected(document: &Document) -> Option<Hit> {
    let gpu = document.gpu();
    let field = [FLAT_INIT, SCRATCH_BUFFER]
        .into_iter()
        .find(|&field| gpu.has(cap::ARCHITECTED_SCRATCH) && document.at(field) != 0)?;
    let message = format!(
        "{} sets up scratch itself, so {} must be 0; the later user SGPRs may not be where the code expects",
        gpu.name, field.1
    );
    Some(Hit::new(field, message).help("remove the scratch user SGPRs"))
}

fn too_much_lds(document: &Document) -> Option<Hit> {
    let (gpu, field, bytes) = (document.gpu(), document.lds_field()?, document.lds_bytes());
    let limit = gpu.family.lds_limit;
    (bytes > limit).then(|| {
        let message = format!("{bytes} bytes of LDS are asked for, but {} gives a workgroup {limit}; the launch fails", gpu.name);
        Hit::new(field, message).help(format!("lower LDS to {limit} bytes"))
    })
}

fn tg_split_with_lds(document: &Document) -> Option<Hit> {
    (document.at(TG_SPLIT) != 0 && document.lds_bytes() > 0).then(|| {
        Hit::new(TG_SPLIT, "split workgroups are given no LDS, but this kernel asks for some")
            .help("keep workgroups on one compute unit")
    })
}
