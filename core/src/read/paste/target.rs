//! Finding the GPU that a text is about.

use super::Options;
use crate::diagnostic::Diagnostic;
use crate::target::{GPUS, Gpu, Target};
use crate::text;

/// The target to read with, and what the user should know about that choice.
pub struct Choice {
    pub target: Target,
    pub is_assumed: bool,
    pub remark: Option<Diagnostic>,
}

/// The targets that a text mentions, each GPU once, in order.
pub fn mentioned(source: &str) -> Vec<Target> {
    /// A log can repeat a name on every line.
    const MOST_LOOKUPS: usize = 2000;
    if let Some(target) = stated(source) {
        return vec![target];
    }
    let identifiers = source.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    // LLVM names RSRC3's layouts after the first GPU that had them.
    let identifiers = identifiers.filter(|identifier| !identifier.contains("RSRC3_"));
    let words = identifiers.flat_map(|identifier| identifier.split('_'));
    let mut found: Vec<Target> = Vec::new();
    for name in words.filter(|word| may_name_gpu(word)).take(MOST_LOOKUPS) {
        let rest = &source[text::span_in(source, name).start..];
        let target = with_features(rest).or_else(|| Gpu::find(name).map(Target::new));
        found.extend(target.filter(|target| found.iter().all(|known| known.gpu != target.gpu)));
    }
    found
}

fn may_name_gpu(word: &str) -> bool {
    let starts = |family: &&str| {
        word.get(..family.len()).is_some_and(|start| start.eq_ignore_ascii_case(family))
    };
    ["gfx", "mi", "navi", "vega", "polaris"].iter().any(starts)
        && word.contains(|c: char| c.is_ascii_digit())
}

/// The target id at the start of `rest`.
fn with_features(rest: &str) -> Option<Target> {
    const LONGEST: usize = 64;
    let is_in_id = |byte: &u8| byte.is_ascii_alphanumeric() || b"-+:".contains(byte);
    let length = rest.bytes().take(LONGEST).take_while(is_in_id).count();
    rest[..length].trim_end_matches(':').parse().ok()
}

pub fn in_directive(source: &str) -> Option<Target> {
    let (_, rest) = source.split_once(".amdgcn_target")?;
    rest.lines().next()?.split('"').nth(1)?.parse().ok()
}

/// The target of a directive or a flag, which outranks any mention.
fn stated(source: &str) -> Option<Target> {
    let line_after = |mark: &str| source.split_once(mark)?.1.lines().next();
    let old_directive = || {
        let numbers = line_after(".hsa_code_object_isa")?.split(',').take(3);
        with_version(&numbers.map(text::number).collect::<Option<Vec<_>>>()?)
    };
    let header = || {
        let part = |name: &str| {
            let line = line_after(&format!("amd_machine_version_{name}"))?;
            text::number(line.trim_start().strip_prefix(['=', ':'])?)
        };
        with_version(&[part("major")?, part("minor")?, part("stepping")?])
    };
    // Names such as `cedar` and `turks` are ordinary words anywhere else.
    let old_gpu = || with_features(line_after("-mcpu=").filter(|rest| !rest.starts_with("gfx"))?);
    // Our own output starts with it, and its comments can name others.
    let heading = || {
        let line = source.trim_start().lines().next()?.strip_prefix("; ")?;
        let id = line.split(", ").next()?.rsplit(" for ").next()?.trim();
        id.parse().ok().filter(|target: &Target| target.to_string() == id)
    };
    heading()
        .or_else(|| in_directive(source))
        .or_else(old_directive)
        .or_else(header)
        .or_else(old_gpu)
}

/// By its major, minor and stepping numbers.
pub fn with_version(version: &[u32]) -> Option<Target> {
    let mut numbered = GPUS.iter().filter(|gpu| gpu.name.starts_with("gfx"));
    numbered.find(|gpu| gpu.version() == version).map(Target::new)
}

pub fn assumption(target: Target) -> Diagnostic {
    Diagnostic::note("target-assumed", format!("the input names no GPU, so {target} is assumed"))
        .help("name the right one, since fields differ between GPUs")
}

pub fn choose(source: &str, options: &Options) -> Choice {
    let named = mentioned(source);
    let sure = |target| Choice { target, is_assumed: false, remark: None };
    let with_warning = |target, message: String| Choice {
        remark: Some(Diagnostic::warning("target-mismatch", message)),
        ..sure(target)
    };
    match (options.target, &named[..]) {
        (None, []) => {
            let target = options.assumed;
            Choice { target, is_assumed: true, remark: Some(assumption(target)) }
        }
        (None, &[only]) | (Some(only), []) => sure(only),
        (None, &[first, second, ..]) => {
            with_warning(first, format!("the text names {first} and {second}; the first is used"))
        }
        (Some(given), &[first, ..]) => match named.iter().find(|target| target.gpu == given.gpu) {
            Some(&same) if same != Target::new(same.gpu) => sure(same),
            Some(_) => sure(given),
            None => {
                let message = format!("the text names {first}, which is used instead of {given}");
                with_warning(first, message)
            }
        },
    }
}
