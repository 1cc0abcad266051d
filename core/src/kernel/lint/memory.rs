//! Rules on scratch and LDS.

use crate::document::{Document, Hit, Rule};
use crate::register::fields::{
    DYNAMIC_STACK, FLAT_SCRATCH_INIT, SCRATCH_BUFFER, SCRATCH_EN, TG_SPLIT,
};
use crate::target::cap;

pub static RULES: &[Rule] = &[
    Rule::warning("scratch-not-enabled", scratch_not_enabled)
        .fix(|document| document.mend(SCRATCH_EN, 1)),
    Rule::warning("scratch-unreachable", scratch_unreachable)
        .fix(|document| document.mend(SCRATCH_BUFFER, 1)),
    Rule::warning("scratch-sgprs-on-architected", scratch_sgprs_on_architected).fix(|document| {
        document.mend(SCRATCH_BUFFER, 0);
        document.mend(FLAT_SCRATCH_INIT, 0);
    }),
    Rule::warning("too-much-lds", too_much_lds).fix(|document| {
        let limit = document.gpu().family.lds_limit;
        let own = document.lds_bytes().unwrap_or(0);
        if let Some(field) = document.lds_field().filter(|_| own > limit) {
            document.mend(field, limit);
        }
        let at_launch = &mut document.context.launch_lds_bytes;
        *at_launch = limit.saturating_sub(own).min(*at_launch);
    }),
    Rule::warning("tg-split-with-lds", tg_split_with_lds)
        .fix(|document| document.mend(TG_SPLIT, 0)),
];

fn scratch_not_enabled(document: &Document) -> Option<Hit> {
    if document.bits(SCRATCH_EN)? != 0 {
        return None;
    }
    let need = match document.scratch_bytes() {
        Some(bytes @ 1..) => format!("{bytes} bytes of scratch are asked for"),
        _ if document.is_set(DYNAMIC_STACK) => "a dynamic stack is used".to_owned(),
        _ => return None,
    };
    let message =
        format!("{need}, but scratch is not enabled; the first spill or stack access faults");
    Some(Hit::at(document, SCRATCH_EN, message).help("enable scratch"))
}

fn scratch_unreachable(document: &Document) -> Option<Hit> {
    let needs_sgprs = document.is_kernel() && document.gpu().has(cap::MANUAL_SCRATCH);
    let has_sgprs = document.is_set(SCRATCH_BUFFER) || document.is_set(FLAT_SCRATCH_INIT);
    let has_use = document.scratch_bytes() > Some(0) || document.is_set(DYNAMIC_STACK);
    if !needs_sgprs || has_sgprs || !has_use || !document.is_set(SCRATCH_EN) {
        return None;
    }
    let message =
        "scratch is enabled, but no user SGPR says where it is, so the code cannot reach it";
    Some(Hit::at(document, SCRATCH_BUFFER, message).help("add the scratch buffer's user SGPRs"))
}

fn scratch_sgprs_on_architected(document: &Document) -> Option<Hit> {
    let gpu = document.gpu();
    if !gpu.has(cap::ARCHITECTED_SCRATCH) {
        return None;
    }
    let field =
        [FLAT_SCRATCH_INIT, SCRATCH_BUFFER].into_iter().find(|&each| document.is_set(each))?;
    let message = format!(
        "{} sets up scratch itself, so {} must be 0; the later user SGPRs may not be where the \
         code expects",
        gpu.name, field.name
    );
    Some(Hit::at(document, field, message).help("remove the scratch user SGPRs"))
}

fn too_much_lds(document: &Document) -> Option<Hit> {
    let field = document.lds_field()?;
    let limit = document.gpu().family.lds_limit;
    let bytes = document.lds_bytes()?.saturating_add(document.context.launch_lds_bytes);
    if bytes <= limit {
        return None;
    }
    let message = format!(
        "{bytes} bytes of LDS are asked for, but {} gives a workgroup {limit}; the launch fails",
        document.gpu().name
    );
    Some(Hit::at(document, field, message).help(format!("lower LDS to {limit} bytes")))
}

fn tg_split_with_lds(document: &Document) -> Option<Hit> {
    if !document.is_set(TG_SPLIT) || document.lds_bytes()? == 0 {
        return None;
    }
    let message = "split workgroups are given no LDS, but this kernel asks for some";
    Some(Hit::at(document, TG_SPLIT, message).help("keep workgroups on one compute unit"))
}
