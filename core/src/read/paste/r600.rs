//! The source of an R600 to Cayman program.

use std::borrow::Cow;

use super::decoration;
use super::input::{Found, Input};
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::r600::{self, Assembly};
use crate::read::Reading;
use crate::target::{Gpu, cap};

pub fn read_source(input: &Input) -> Found {
    let states_stage = |line: &str| line.trim_start().starts_with(".stage ");
    if input.options.want.is_some() || !input.lower().lines().any(states_stage) {
        return Ok(Vec::new());
    }
    let own = input.target.gpu;
    let gpu = if own.has(cap::TERASCALE) { own } else { r600::default_target().gpu };
    let how = format!("R600 source, for {}", gpu.name);
    let program = Content::R600 { gpu, source: input.text.to_owned() };
    let reading = Reading { remarks: findings(gpu, input.text), ..Reading::of([program]) };
    Ok(vec![input.admitting_target(reading.named(how))])
}

/// The assembler's errors, or its remarks.
pub fn findings(gpu: &'static Gpu, source: &str) -> Vec<Diagnostic> {
    r600::assemble(gpu, source).map_or_else(|errors| errors, |assembly| assembly.remarks)
}

/// Assembles a program, if need be without its decoration. Gives the source that it took.
pub fn assemble<'a>(
    gpu: &'static Gpu,
    source: &'a str,
) -> Result<(Assembly, Cow<'a, str>), Vec<Diagnostic>> {
    let errors = match r600::assemble(gpu, source) {
        Ok(assembly) => return Ok((assembly, source.into())),
        Err(errors) => errors,
    };
    let clean = decoration::remove(source);
    if !clean.is_changed() {
        return Err(errors);
    }
    let mut result = r600::assemble(gpu, &clean.text);
    match &mut result {
        Ok(assembly) => clean.restore(&mut assembly.remarks),
        Err(errors) => clean.restore(errors),
    }
    Ok((result?, clean.text))
}
