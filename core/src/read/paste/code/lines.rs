//! Lines of assembly with no descriptor.

use super::{marked, reading};
use crate::read::paste::input::{Found, Input};
use crate::read::paste::{decoration, snippet};
use crate::read::{Reading, asm};
use crate::target::Target;
use crate::text;

const STARTS: [&str; 12] = [
    "v_", "s_", "ds_", "buffer_", "tbuffer_", "global_", "flat_", "scratch_", "image_", "lds_",
    "tensor_", "exp ",
];

/// Our own listings say it after their target.
fn stated_wave_size(source: &str) -> Option<u32> {
    let line =
        source.trim_start().lines().next().filter(|line| line.starts_with(".amdgcn_target"))?;
    text::number(line.rsplit_once("; wave")?.1)
}

/// Assembles a text's code. Only one that does not go well is searched for decoration.
pub fn assemble(source: &str, options: &asm::Options) -> Reading {
    let options = &asm::Options {
        wave_size: options.wave_size.or(stated_wave_size(source)),
        ..options.clone()
    };
    if let Some(Err(error)) =
        options.wave_size.map(|lanes| options.target.gpu.require_wave_size(lanes))
    {
        return error.into();
    }
    let reading = asm::code(source, options);
    let clean =
        reading.error().map(|_| decoration::remove(source)).filter(|clean| clean.is_changed());
    let Some(clean) = clean else { return reading };
    let mut reading = asm::code(&clean.text, options);
    clean.restore_reading(&mut reading);
    reading
}

/// How many lines start as instructions do, and how many do not and are no label or directive.
fn census(source: &str) -> (usize, usize) {
    let (mut instructions, mut others) = (0, 0);
    for line in source.lines().map(text::without_comment).map(str::trim) {
        let first = line.split_whitespace().next().unwrap_or(".");
        let statement = if first.ends_with(':') { line[first.len()..].trim_start() } else { line };
        let starts = |start: &&str| {
            statement.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
        };
        let is_setting = statement.contains('=');
        instructions += usize::from(STARTS.iter().any(starts) && !is_setting);
        others += usize::from(
            !STARTS.iter().any(starts) && !statement.is_empty() && !statement.starts_with('.'),
        );
    }
    (instructions, others)
}

fn code(input: &Input) -> Found {
    let marked = marked::read(input)?;
    let (instructions, others) = census(input.text);
    if !marked.is_empty() || instructions == 0 || input.options.want.is_some() {
        return Ok(marked);
    }
    let on = |target, wave_size| {
        assemble(input.text, &asm::Options { target, wave_size, ..input.for_assembler() })
    };
    let first = on(input.target, input.options.wave_size);
    let Some(error) = first.error().cloned() else {
        return Ok(vec![first.named("lines of assembly")]);
    };
    // Neither the GPU nor the wave size need be the one that was assumed.
    let gpus = [input.target]
        .into_iter()
        .chain(reading::families().filter(|_| input.target_is_assumed).map(Target::new));
    let sizes = [32, 64]
        .into_iter()
        .filter(|&lanes| input.options.wave_size.is_none_or(|told| told == lanes));
    let attempts = gpus.flat_map(|target| sizes.clone().map(move |lanes| on(target, Some(lanes))));
    match attempts
        .take(if others == 0 { usize::MAX } else { 0 })
        .find(|reading| reading.error().is_none())
    {
        Some(found) => Ok(vec![input.admitting_target(found.named("lines of assembly"))]),
        None if others == 0 => Err(error),
        None => Ok(Vec::new()),
    }
}

/// The code, with the waits and other operands that it holds. Those come first for one instruction,
/// and alone where the text does not assemble.
pub fn read(input: &Input) -> Found {
    let (operands, mut code) = match (snippet::read(input), code(input)) {
        (Ok(operands), Ok(code)) if !operands.is_empty() => (operands, code),
        (Ok(operands), Err(_)) if !operands.is_empty() => return Ok(operands),
        (Err(error), Err(_)) => return Err(error),
        (Err(error), Ok(code)) if code.is_empty() => return Err(error),
        (_, code) => return code,
    };
    if code.is_empty() || census(input.text).0 <= 1 {
        return Ok(operands.into_iter().chain(code).collect());
    }
    if operands[0].target == code[0].target {
        code[0].contents.extend(operands[0].contents.iter().cloned());
    }
    Ok(code.into_iter().chain(operands).collect())
}
