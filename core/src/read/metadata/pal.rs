//! PAL pipelines: one register map for all stages, which is shared out here by address.

use std::ops::Range;

use super::msgpack::Cursor;
use super::pal_named::NamedValues;
use crate::kernel::{Kernel, Metadata, Packing};
use crate::kinds::config;
use crate::limits::files::{PAIRS, PAL_STAGES};
use crate::read::damage::{Result, damaged, text};
use crate::register::{Register, compute, graphics};
use crate::target::Target;

/// PAL's name for each hardware stage, the dword addresses of its registers, and its RSRC1.
static STAGES: [(&str, Range<u32>, &Register); 7] = [
    ("ps", 0x2c00..0x2c40, &graphics::RSRC1_PS),
    ("vs", 0x2c40..0x2c80, &graphics::RSRC1_VS),
    ("gs", 0x2c80..0x2cc0, &graphics::RSRC1_GS),
    ("es", 0x2cc0..0x2d00, &graphics::RSRC1_ES),
    ("hs", 0x2d00..0x2d40, &graphics::RSRC1_HS),
    ("ls", 0x2d40..0x2d80, &graphics::RSRC1_LS),
    ("cs", 0x2e00..0x2e80, &compute::RSRC1),
];

/// Keys from here up are PAL's own values, not registers.
const FIRST_PSEUDO_REGISTER: u32 = 0x1000_0000;

/// For each stage, the dword address and the bit that select wave32. ES and LS are merged by then.
const WAVE32_BITS: [(&str, u32, u32); 5] = [
    ("ps", 0xa1b6, 15), // SPI_PS_IN_CONTROL
    ("hs", 0xa2d5, 21), // VGT_SHADER_STAGES_EN
    ("gs", 0xa2d5, 22),
    ("vs", 0xa2d5, 23),
    ("cs", 0x2e00, 15), // COMPUTE_DISPATCH_INITIATOR
];

/// One hardware stage of a pipeline.
#[derive(Default)]
struct Stage {
    name: String,
    metadata: Metadata,
    /// Byte addresses and values.
    pairs: Vec<(u32, u32)>,
    named: NamedValues,
}

#[derive(Default)]
struct Pipeline {
    stages: [Option<Stage>; STAGES.len()],
    /// Dword addresses and values.
    registers: Vec<(u32, u32)>,
    for_compute: NamedValues,
}

/// Gathers the stages of a note, or of excerpts that start at any depth.
pub struct Reader {
    target: Target,
    current: Pipeline,
    kernels: Vec<Kernel>,
    /// Keys with a value other than 0 that no register here holds.
    pub unused: Vec<String>,
}

/// The stage that a key such as `.cs` names.
pub fn stage_index(key: &[u8]) -> Option<usize> {
    STAGES.iter().position(|(name, ..)| key.strip_prefix(b".") == Some(name.as_bytes()))
}

impl Reader {
    pub fn new(target: Target) -> Reader {
        Reader { target, current: Pipeline::default(), kernels: Vec::new(), unused: Vec::new() }
    }

    /// A list of pipelines, or a map of some of the keys of one.
    pub fn read(&mut self, value: &mut Cursor) -> Result<()> {
        if !value.is_array() {
            return self.keys(value);
        }
        value.array(|entry| self.end_pipeline().and_then(|()| self.keys(entry)))
    }

    /// The older note, which is a bare list of addresses and values.
    #[cfg(feature = "files")]
    pub fn read_legacy(&mut self, note: &[u8]) -> Result<()> {
        let word = |pair: &[u8], at: usize| crate::read::damage::number_at(pair, at, 4) as u32;
        note.chunks_exact(8).try_for_each(|pair| self.add_register(word(pair, 0), word(pair, 4)))
    }

    pub fn finish(&mut self) -> Result<Vec<Kernel>> {
        self.end_pipeline()?;
        Ok(std::mem::take(&mut self.kernels))
    }

    fn keys(&mut self, map: &mut Cursor) -> Result<()> {
        map.map(|key, value| match key {
            b"amdpal.pipelines" => {
                value.array(|entry| self.end_pipeline().and_then(|()| self.parts(entry)))
            }
            _ => self.part(key, value),
        })
    }

    fn parts(&mut self, pipeline: &mut Cursor) -> Result<()> {
        pipeline.map(|key, value| self.part(key, value))
    }

    fn part(&mut self, key: &[u8], value: &mut Cursor) -> Result<()> {
        match key {
            b".registers" => value.entries(|pair| match (pair.number()?, pair.number()?) {
                (Some(address), Some(value)) => self.add_register(address, value),
                _ => damaged!("the metadata is damaged: expected a register's number and value"),
            }),
            b".compute_registers" => value.map(|key, value| {
                let number = value.number()?;
                let is_used = self.current.for_compute.offer(key, number);
                self.remember(key, number.filter(|_| !is_used));
                Ok(())
            }),
            b".hardware_stages" => value.map(|key, value| self.stage(key, value)),
            b".graphics_registers" => value.skip().map(|_| self.remember(key, Some(1))),
            _ => self.stage(key, value),
        }
    }

    fn stage(&mut self, key: &[u8], entry: &mut Cursor) -> Result<()> {
        let Some(index) = stage_index(key) else { return entry.skip().map(drop) };
        // In an excerpt, a stage that comes again is the next pipeline's.
        if self.current.stages[index].is_some() {
            self.end_pipeline()?;
        }
        let mut stage = Stage::default();
        entry.map(|key, value| {
            let metadata = &mut stage.metadata;
            match key {
                b".entry_point_symbol" => stage.name = text(value.text()?),
                b".entry_point" if stage.name.is_empty() => stage.name = text(value.text()?),
                b".threadgroup_dimensions" => metadata.required_shape = Some(value.shape()?),
                b".vgpr_count" => metadata.vgprs = value.number()?,
                b".agpr_count" => metadata.agprs = value.number()?,
                b".sgpr_count" => metadata.sgprs = value.number()?,
                b".lds_size" => metadata.claims.lds_bytes = value.number()?,
                b".scratch_memory_size" => metadata.claims.scratch_bytes = value.number()?,
                b".wavefront_size" => metadata.claims.wave_size = value.number()?,
                _ => {
                    let number = value.number()?;
                    let is_used = stage.named.offer(key, number);
                    self.remember(key, number.filter(|_| !is_used));
                }
            }
            Ok(())
        })?;
        self.current.stages[index] = Some(stage);
        Ok(())
    }

    fn remember(&mut self, key: &[u8], number: Option<u32>) {
        const ENOUGH_FOR_A_NOTE: usize = 256;
        if number > Some(0) && self.unused.len() < ENOUGH_FOR_A_NOTE {
            self.unused.push(text(key));
        }
    }

    fn add_register(&mut self, address: u32, value: u32) -> Result<()> {
        if self.current.registers.len() == PAIRS {
            damaged!("a pipeline has more than {PAIRS} registers");
        }
        if address < FIRST_PSEUDO_REGISTER {
            self.current.registers.push((address, value));
        }
        Ok(())
    }

    fn end_pipeline(&mut self) -> Result<()> {
        let mut pipeline = std::mem::take(&mut self.current);
        pipeline.share_out_registers();
        for (index, stage) in std::mem::take(&mut pipeline.stages).into_iter().enumerate() {
            self.kernels.extend(stage.map(|stage| pipeline.kernel(self.target, index, stage)));
        }
        if self.kernels.len() > PAL_STAGES {
            damaged!("the pipelines have more than {PAL_STAGES} stages, which is the limit");
        }
        Ok(())
    }
}

impl Pipeline {
    fn share_out_registers(&mut self) {
        let owner = |address| STAGES.iter().position(|(_, block, _)| block.contains(&address));
        if self.stages.iter().all(Option::is_none) {
            for index in self.registers.iter().filter_map(|&(address, _)| owner(address)) {
                self.stages[index].get_or_insert_default();
            }
        }
        // Registers of no one stage go to the last in the pipeline, which the pixel ones belong to.
        let last = self.stages.iter().position(Option::is_some);
        for &(address, value) in &self.registers {
            let index = owner(address).filter(|&index| self.stages[index].is_some()).or(last);
            if let Some(stage) = index.and_then(|index| self.stages[index].as_mut()) {
                stage.pairs.push((address * 4, value));
            }
        }
    }

    fn kernel(&self, target: Target, index: usize, mut stage: Stage) -> Kernel {
        let (name, _, rsrc1) = STAGES[index];
        let selects_wave32 = |&(address, value): &(u32, u32)| {
            let is_set = |&(of, at, bit): &(&str, u32, u32)| {
                (of, at) == (name, address) && value >> bit & 1 == 1
            };
            WAVE32_BITS.iter().any(is_set)
        };
        let mut packing = Packing::Pal;
        if stage.pairs.iter().any(|&(address, _)| rsrc1.is_at(target.gpu, address)) {
            let lanes = if self.registers.iter().any(selects_wave32) { 32 } else { 64 };
            stage.metadata.claims.wave_size.get_or_insert(lanes);
        } else if stage.metadata.vgprs.is_some() {
            let words = stage.named.or(self.for_compute).pack(target.gpu, rsrc1, &stage.metadata);
            packing = if words.is_empty() { Packing::Pal } else { Packing::PalNamed };
            stage.pairs.splice(..0, words);
        }
        let mut stream = config::stream(target, &stage.pairs);
        let is_named = !stage.name.is_empty();
        stream.name = if is_named { stage.name } else { format!("_amdgpu_{name}_main") }.into();
        Kernel { packing, ..Kernel::described(stream, &stage.metadata) }
    }
}
