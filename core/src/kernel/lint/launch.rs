//! Rules on user SGPRs, arguments and ids.

use crate::document::{Document, Hit, Rule};
use crate::register::fields::{
    DENORM_MODE_32, KERNARG_PTR, KERNARG_SIZE, PRELOAD_LENGTH, PRELOAD_OFFSET, TG_SIZE_EN,
    TGID_X_EN, TGID_Y_EN, TGID_Z_EN, TIDIG_COMP_CNT, USER_SGPR,
};
use crate::target::cap;

/// Firmware that preloads arguments starts a wave this far past the entry.
pub const PRELOAD_SKIP_BYTES: u64 = 256;

/// The user and system SGPRs that a wave32 needs on the GPUs with that bug.
const LEAST_INITIAL_SGPRS: u32 = 16;

pub static RULES: &[Rule] = &[
    Rule::warning("too-many-user-sgprs", too_many_user_sgprs).fix(fit_user_sgprs),
    Rule::warning("user-sgpr-count-too-low", count_too_low).fix(fit_user_sgprs),
    Rule::warning("workitem-id-undefined", workitem_id_undefined)
        .fix(|document| document.mend(TIDIG_COMP_CNT, 2)),
    Rule::warning("preload-without-kernarg-ptr", preload_without_pointer)
        .fix(|document| document.mend(KERNARG_PTR, 1)),
    Rule::warning("preload-past-kernargs", preload_past_kernargs).fix(|document| {
        if let Some(end) = preload_end(document) {
            document.mend(KERNARG_SIZE, end);
        }
    }),
    Rule::note("preload-skips-prologue", preload_skips_prologue),
    Rule::note("too-few-initial-sgprs", too_few_initial_sgprs),
    Rule::note("user-sgpr-padding", padding),
    Rule::note("kernarg-size-zero", kernarg_size_zero),
    Rule::note("kernargs-without-pointer", kernargs_without_pointer)
        .fix(|document| document.mend(KERNARG_PTR, 1)),
    Rule::note("f32-denormals-flushed", denormals_flushed)
        .fix(|document| document.mend(DENORM_MODE_32, 3)),
];

/// Brings the count between what is enabled and what the GPU loads, preloading less if it must.
fn fit_user_sgprs(document: &mut Document) {
    let most = document.gpu().family.max_user_sgprs;
    let surplus = document.enabled_user_sgprs().saturating_sub(most);
    if let Some(length) = document.bits(PRELOAD_LENGTH) {
        document.mend(PRELOAD_LENGTH, length.saturating_sub(surplus));
    }
    if let Some(count) = document.bits(USER_SGPR) {
        document.mend(USER_SGPR, count.max(document.enabled_user_sgprs()).min(most));
    }
}

fn too_many_user_sgprs(document: &Document) -> Option<Hit> {
    let most = document.gpu().family.max_user_sgprs;
    let count = document.bits(USER_SGPR).filter(|&count| count > most)?;
    let message = format!(
        "{count} user SGPRs are asked for, but {} loads at most {most}; the rest hold garbage",
        document.gpu().name
    );
    Some(Hit::at(document, USER_SGPR, message).help(format!("use {most} user SGPRs")))
}

fn count_too_low(document: &Document) -> Option<Hit> {
    let enabled = document.enabled_user_sgprs();
    let count = document.bits(USER_SGPR).filter(|&count| count < enabled)?;
    let message = format!(
        "{enabled} user SGPRs are enabled, but the count is {count}, so the last ones are never \
         loaded"
    );
    let enough = enabled.min(document.gpu().family.max_user_sgprs);
    Some(Hit::at(document, USER_SGPR, message).help(format!("raise the count to {enough}")))
}

fn workitem_id_undefined(document: &Document) -> Option<Hit> {
    if document.bits(TIDIG_COMP_CNT)? != 3 {
        return None;
    }
    let message = "work-item id mode 3 is undefined; the mode is the number of dimensions less one";
    Some(Hit::at(document, TIDIG_COMP_CNT, message).help("use 2, for X, Y and Z"))
}

fn preload_without_pointer(document: &Document) -> Option<Hit> {
    if !document.is_set(PRELOAD_LENGTH) || document.is_set(KERNARG_PTR) {
        return None;
    }
    let message = "arguments are preloaded with no kernarg pointer; firmware that cannot preload \
        leaves the kernel no way to load them";
    Some(Hit::at(document, KERNARG_PTR, message).help("add the kernarg pointer"))
}

/// The byte of the arguments at which preloading stops, if there is any.
fn preload_end(document: &Document) -> Option<u32> {
    let length = document.bits(PRELOAD_LENGTH).filter(|&length| length > 0)?;
    Some(4 * (document.bits(PRELOAD_OFFSET)? + length))
}

fn preload_past_kernargs(document: &Document) -> Option<Hit> {
    let end = preload_end(document)?;
    let size = document.bits(KERNARG_SIZE).filter(|&size| size > 0 && size < end)?;
    let message = format!(
        "preloading reads up to byte {end} of {size} bytes of arguments, and gets whatever \
         follows them"
    );
    let help = format!("raise the argument size to {end}");
    Some(Hit::at(document, PRELOAD_LENGTH, message).help(help))
}

fn preload_skips_prologue(document: &Document) -> Option<Hit> {
    preload_end(document)?;
    let message = format!(
        "with preloading a wave starts {PRELOAD_SKIP_BYTES} bytes after the entry; those bytes \
         run only on firmware that cannot preload"
    );
    Some(Hit::at(document, PRELOAD_LENGTH, message))
}

/// The user SGPR count that brings the initial SGPRs up to what the hardware needs.
fn least_user_sgprs(document: &Document) -> Option<u32> {
    let has_bug = document.gpu().has(cap::USER_SGPR_INIT_BUG) && document.wave_size() == 32;
    if !has_bug || !document.is_kernel() {
        return None;
    }
    let system = [TGID_X_EN, TGID_Y_EN, TGID_Z_EN, TG_SIZE_EN];
    let system = system.into_iter().filter(|&switch| document.is_set(switch)).count();
    Some(LEAST_INITIAL_SGPRS - system as u32)
}

fn too_few_initial_sgprs(document: &Document) -> Option<Hit> {
    let least = least_user_sgprs(document)?;
    document.bits(USER_SGPR).filter(|&count| count < least)?;
    let message = format!(
        "for a hardware bug, LLVM gives a wave32 on {} at least {LEAST_INITIAL_SGPRS} user and \
         system SGPRs",
        document.gpu().name
    );
    let help = format!("raise the user SGPR count to {least}; the workgroup ids move up with it");
    Some(Hit::at(document, USER_SGPR, message).help(help))
}

fn padding(document: &Document) -> Option<Hit> {
    let count = document.bits(USER_SGPR)?;
    let enabled = document.enabled_user_sgprs();
    if !document.is_kernel() || count <= enabled {
        return None;
    }
    let message = format!(
        "the user SGPR count is {count} with {enabled} enabled; system SGPRs start at s{count} \
         all the same"
    );
    Some(Hit::at(document, USER_SGPR, message))
}

fn kernarg_size_zero(document: &Document) -> Option<Hit> {
    let message = "the argument size is 0: either there are none, or the runtime takes the size \
        from metadata";
    (document.bits(KERNARG_SIZE)? == 0).then(|| Hit::at(document, KERNARG_SIZE, message))
}

fn kernargs_without_pointer(document: &Document) -> Option<Hit> {
    let can_reach_them = document.is_set(KERNARG_PTR) || document.is_set(PRELOAD_LENGTH);
    if !document.is_set(KERNARG_SIZE) || can_reach_them {
        return None;
    }
    let message =
        "there are arguments but no kernarg pointer, which is right only if the code reads none";
    Some(Hit::at(document, KERNARG_PTR, message).help("add the kernarg pointer"))
}

fn denormals_flushed(document: &Document) -> Option<Hit> {
    if !document.is_kernel() || document.bits(DENORM_MODE_32)? != 0 {
        return None;
    }
    let message = "f32 denormals are flushed to zero: the assembler's default, and clang's for \
        OpenCL on most GPUs before GFX9";
    Some(Hit::at(document, DENORM_MODE_32, message).help("preserve them"))
}
