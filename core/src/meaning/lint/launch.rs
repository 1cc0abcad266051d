//! Rules on user SGPRs, arguments and ids.

use super::{FieldRef, Hit, Rule};
use crate::document::Document;
use crate::register::compute::{RSRC1, RSRC2};
use crate::register::kernel::{CODE_PROPERTIES, KERNARG_PRELOAD, KERNARG_SIZE};

static COUNT: FieldRef = (&RSRC2, "USER_SGPR");
static WORKITEM_IDS: FieldRef = (&RSRC2, "TIDIG_COMP_CNT");
static KERNARG_PTR: FieldRef = (&CODE_PROPERTIES, "ENABLE_SGPR_KERNARG_SEGMENT_PTR");
static PRELOAD: FieldRef = (&KERNARG_PRELOAD, "KERNARG_PRELOAD_SPEC_LENGTH");
static SIZE: FieldRef = (&KERNARG_SIZE, "KERNARG_SIZE");
static DENORMALS: FieldRef = (&RSRC1, "FLOAT_DENORM_MODE_32");

pub static RULES: &[Rule] = &[
    Rule::warning("too-many-user-sgprs", too_many_user_sgprs).fix(fit_user_sgprs),
    Rule::warning("user-sgpr-count-too-low", count_too_low).fix(fit_user_sgprs),
    Rule::warning("workitem-id-undefined", workitem_id_undefined)
        .fix(|document| document.mend(WORKITEM_IDS, 2)),
    Rule::warning("preload-without-kernarg-ptr", preload_without_pointer)
        .fix(|document| document.mend(KERNARG_PTR, 1)),
    Rule::warning("preload-past-kernargs", preload_past_kernargs)
        .fix(|document| document.mend(SIZE, preload_end(document))),
    Rule::note("user-sgpr-padding", padding),
    Rule::note("kernarg-size-zero", kernarg_size_zero),
    Rule::note("kernargs-without-pointer", kernargs_without_pointer)
        .fix(|document| document.mend(KERNARG_PTR, 1)),
    Rule::note("f32-denormals-flushed", denormals_flushed)
        .fix(|document| document.mend(DENORMALS, 3)),
];

/// Brings the count between what is enabled and what the GPU loads, preloading less if it must.
fn fit_user_sgprs(document: &mut Document) {
    let most = document.gpu().family.max_user_sgprs;
    let surplus = document.enabled_user_sgprs().saturating_sub(most);
    document.mend(PRELOAD, document.at(PRELOAD).saturating_sub(surplus));
    document.mend(COUNT, document.at(COUNT).max(document.enabled_user_sgprs()).min(most));
}

fn too_many_user_sgprs(document: &Document) -> Option<Hit> {
    let (count, most) = (document.at(COUNT), document.gpu().family.max_user_sgprs);
    (count > most).then(|| {
        let message = format!(
            "{count} user SGPRs are asked for, but {} loads at most {most}; the rest hold garbage",
            document.gpu().name
        );
        Hit::new(COUNT, message).help(format!("use {most} user SGPRs"))
    })
}

fn count_too_low(document: &Document) -> Option<Hit> {
    let (count, enabled) = (document.at(COUNT), document.enabled_user_sgprs());
    (count < enabled).then(|| {
        let message = format!("{enabled} user SGPRs are enabled, but the count is {count}, so the last ones are never loaded");
        Hit::new(COUNT, message).help(format!("raise the count to {}", enabled.min(document.gpu().family.max_user_sgprs)))
    })
}

fn workitem_id_undefined(document: &Document) -> Option<Hit> {
    (document.at(WORKITEM_IDS) == 3).then(|| {
        Hit::new(
            WORKITEM_IDS,
            "work-item id mode 3 is undefined; the mode is the number of dimensions less one",
        )
        .help("use 2, for X, Y and Z")
    })
}

fn preload_without_pointer(document: &Document) -> Option<Hit> {
    (document.at(PRELOAD) > 0 && document.at(KERNARG_PTR) == 0).then(|| {
        Hit::new(KERNARG_PTR, "arguments are preloaded with no kernarg pointer; firmware that cannot preload leaves the kernel no way to load them")
            .help("add the kernarg pointer")
    })
}

fn preload_end(document: &Document) -> u32 {
    4 * (document.at(PRELOAD) + document.at((&KERNARG_PRELOAD, "KERNARG_PRELOAD_SPEC_OFFSET")))
}

fn preload_past_kernargs(document: &Document) -> Option<Hit> {
    let (end, size) = (preload_end(document), document.at(SIZE));
    (document.at(PRELOAD) > 0 && size > 0 && end > size).then(|| {
        let message = format!("preloading reads up to byte {end} of {size} bytes of arguments, and gets whatever follows them");
        Hit::new(PRELOAD, message).help(format!("raise the argument size to {end}"))
    })
}

fn padding(document: &Document) -> Option<Hit> {
    document.descriptor()?;
    let (count, enabled) = (document.at(COUNT), document.enabled_user_sgprs());
    (count > enabled).then(|| {
        Hit::new(COUNT, format!("the user SGPR count is {count} with {enabled} enabled; system SGPRs start at s{count} all the same"))
    })
}

fn kernarg_size_zero(document: &Document) -> Option<Hit> {
    (document.descriptor().is_some() && document.at(SIZE) == 0).then(|| {
        Hit::new(SIZE, "the argument size is 0: either there are none, or the runtime takes the size from metadata")
    })
}

fn kernargs_without_pointer(document: &Document) -> Option<Hit> {
    (document.at(SIZE) > 0 && document.at(KERNARG_PTR) == 0 && document.at(PRELOAD) == 0).then(|| {
        Hit::new(KERNARG_PTR, "there are arguments but no kernarg pointer, which is right only if the code reads none").help("add the kernarg pointer")
    })
}

fn denormals_flushed(document: &Document) -> Option<Hit> {
    (document.descriptor().is_some() && document.at(DENORMALS) == 0).then(|| {
        Hit::new(
            DENORMALS,
            "f32 denormals are flushed to zero: the assembler's default, though compilers mostly keep them",
        )
        .help("preserve them")
    })
}
