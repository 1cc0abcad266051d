//! The machine code of an R600 object, and what its config stream adds to it.

use super::elf::Elf;
use super::source::{Region, string_at};
use super::{programs, target};
use crate::diagnostic::Diagnostic;
use crate::kinds::config::{self, Pair, Stage};
use crate::limits::files::LABEL_BYTES;
use crate::r600::Hints;
use crate::read::damage::{Result, damaged};
use crate::target::{Gpu, Target, cap};

/// The `.text` section, and the hints for each of its programs in order.
pub fn r600_code(
    gpu: &'static Gpu,
    file: &[u8],
) -> std::result::Result<(Vec<u8>, Vec<Hints>), Diagnostic> {
    read(gpu, &file.to_vec()).map_err(|damage| Diagnostic::error("bad-code", damage.0))
}

fn read(gpu: &'static Gpu, file: &Vec<u8>) -> Result<(Vec<u8>, Vec<Hints>)> {
    let elf = Elf::read(Region::whole(file))?;
    let target = target::from_flags(&elf)?;
    if target.gpu != gpu {
        damaged!("this ELF file is for {target}, not {}", gpu.name);
    }
    let names = elf.section_names()?;
    let section = |wanted: &str| {
        let mut all =
            elf.sections.iter().map(|section| string_at(&names, section.name, LABEL_BYTES));
        let index = all.position(|name| name == wanted.as_bytes());
        index.map_or(Ok(Vec::new()), |index| elf.load(index, wanted))
    };
    let streams = programs::split(gpu, &section(".AMDGPU.config")?)?;
    Ok((section(".text")?, streams.iter().map(|pairs| hints(target, pairs)).collect()))
}

fn hints(target: Target, pairs: &[Pair]) -> Hints {
    let stream = config::stream(target, pairs);
    // Before Evergreen, every stage but the pixel one writes the same register.
    let is_telling =
        |stage: &Stage| *stage == Stage::Pixel || !target.gpu.has(cap::R600.to(cap::R700));
    Hints {
        stage: config::stage_of(&stream).filter(is_telling),
        lds_bytes: stream.lds_bytes().unwrap_or(0),
    }
}
