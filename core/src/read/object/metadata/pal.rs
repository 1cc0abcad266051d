//! PAL pipelines: one register map for all stages, which is shared out here by address.

use std::ops::Range;

use super::Metadata;
use super::msgpack::Cursor;
use super::pal_named::NamedValues;
use crate::limits::files::{PAIRS, PAL_STAGES};
use crate::read::object::source::{Result, damaged, number_at, text};
use crate::register::{Register, compute, graphics};
use crate::target::Gpu;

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
pub struct Stage {
    pub name: String,
    pub metadata: Metadata,
    /// Byte addresses and values.
    pub pairs: Vec<(u32, u32)>,
    /// Whether the RSRC words among `pairs` were packed here from named values.
    pub rebuilt: bool,
    named: NamedValues,
}

#[derive(Default)]
pub struct Pipeline {
    stages: [Option<Stage>; STAGES.len()],
    /// Dword addresses and values.
    registers: Vec<(u32, u32)>,
    for_compute: NamedValues,
}

/// The stages in a MessagePack note. It has none if it is not PAL's.
pub fn read(note: &[u8], gpu: &Gpu) -> Result<Vec<Stage>> {
    let mut stages = Vec::new();
    Cursor(note).map(|key, value| match key {
        b"amdpal.pipelines" => value.array(|entry| {
            stages.extend(pipeline(entry)?.into_stages(gpu));
            if stages.len() > PAL_STAGES {
                damaged!("the pipelines have more than {PAL_STAGES} stages, which is the limit");
            }
            Ok(())
        }),
        _ => value.skip().map(drop),
    })?;
    Ok(stages)
}

/// The stages in the older note, which is a bare list of addresses and values.
pub fn read_legacy(note: &[u8], gpu: &Gpu) -> Result<Vec<Stage>> {
    let mut pipeline = Pipeline::default();
    for pair in note.chunks_exact(8) {
        add_register(&mut pipeline, number_at(pair, 0, 4) as u32, number_at(pair, 4, 4) as u32)?;
    }
    Ok(pipeline.into_stages(gpu).collect())
}

fn pipeline(entry: &mut Cursor) -> Result<Pipeline> {
    let mut pipeline = Pipeline::default();
    entry.map(|key, value| match key {
        b".registers" => value.entries(|pair| match (pair.number()?, pair.number()?) {
            (Some(address), Some(value)) => add_register(&mut pipeline, address, value),
            _ => damaged!("the metadata is damaged: expected a register's number and value"),
        }),
        b".compute_registers" => value.map(|key, value| {
            value.number().map(|number| _ = pipeline.offer_for_compute(key, number))
        }),
        b".hardware_stages" => value.map(|key, value| {
            match str::from_utf8(key).ok().and_then(stage_index) {
                Some(index) => pipeline.stages[index] = Some(stage(value)?),
                None => _ = value.skip()?,
            }
            Ok(())
        }),
        _ => value.skip().map(drop),
    })?;
    Ok(pipeline)
}

fn stage(entry: &mut Cursor) -> Result<Stage> {
    let mut stage = Stage::default();
    entry.map(|key, value| {
        match key {
            b".entry_point_symbol" | b".entry_point" => stage.offer_name(key, &text(value.text()?)),
            b".threadgroup_dimensions" => {
                value.array(|size| size.number().map(|size| stage.require_dimension(size)))?
            }
            _ => _ = stage.offer(key, value.number()?),
        }
        Ok(())
    })?;
    Ok(stage)
}

fn add_register(pipeline: &mut Pipeline, address: u32, value: u32) -> Result<()> {
    match pipeline.add_register(address, value) {
        Some(()) => Ok(()),
        None => damaged!("a pipeline has more than {PAIRS} registers"),
    }
}

/// The stage that a key such as `.cs` names.
pub fn stage_index(key: &str) -> Option<usize> {
    STAGES.iter().position(|(name, ..)| key.strip_prefix('.') == Some(name))
}

impl Stage {
    /// The symbol outranks PAL's own name for the entry point.
    pub fn offer_name(&mut self, key: &[u8], name: &str) {
        if key == b".entry_point_symbol" || self.name.is_empty() {
            name.clone_into(&mut self.name);
        }
    }

    /// Keeps a value, and says whether its key is one that we use.
    pub fn offer(&mut self, key: &[u8], value: Option<u32>) -> bool {
        let place = match key {
            b".vgpr_count" => &mut self.metadata.vgprs,
            b".agpr_count" => &mut self.metadata.agprs,
            b".sgpr_count" => &mut self.metadata.sgprs,
            b".lds_size" => &mut self.metadata.lds_bytes,
            b".scratch_memory_size" => &mut self.metadata.scratch_bytes,
            b".wavefront_size" => &mut self.metadata.wave_size,
            _ => return self.named.offer(key, value),
        };
        *place = value;
        true
    }

    pub fn require_dimension(&mut self, size: Option<u32>) {
        self.metadata.require_dimension(size);
    }
}

impl Pipeline {
    /// Adds the stage if it is not there.
    pub fn stage(&mut self, index: usize) -> &mut Stage {
        self.stages[index].get_or_insert_default()
    }

    pub fn has_stage(&self, index: usize) -> bool {
        self.stages[index].is_some()
    }

    pub fn has_stages(&self) -> bool {
        self.stages.iter().any(Option::is_some)
    }

    pub fn offer_for_compute(&mut self, key: &[u8], value: Option<u32>) -> bool {
        self.for_compute.offer(key, value)
    }

    /// `None` when it is full.
    pub fn add_register(&mut self, address: u32, value: u32) -> Option<()> {
        if self.registers.len() == PAIRS {
            return None;
        }
        if address < FIRST_PSEUDO_REGISTER {
            self.registers.push((address, value));
        }
        Some(())
    }

    pub fn into_stages(mut self, gpu: &Gpu) -> impl Iterator<Item = Stage> {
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
        self.stages.into_iter().zip(&STAGES).filter_map(move |(stage, &(name, _, rsrc1))| {
            let mut stage = stage?;
            if stage.name.is_empty() {
                stage.name = format!("_amdgpu_{name}_main");
            }
            let selects_wave32 = |&(address, value): &(u32, u32)| {
                WAVE32_BITS
                    .iter()
                    .any(|&(of, at, bit)| (of, at) == (name, address) && value >> bit & 1 == 1)
            };
            if stage.pairs.iter().any(|&(address, _)| rsrc1.is_at(gpu, address)) {
                let lanes = if self.registers.iter().any(selects_wave32) { 32 } else { 64 };
                stage.metadata.wave_size.get_or_insert(lanes);
            } else if stage.metadata.vgprs.is_some() {
                let words = stage.named.or(self.for_compute).pack(gpu, rsrc1, &stage.metadata);
                stage.rebuilt = !words.is_empty();
                stage.pairs.splice(..0, words);
            }
            Some(stage)
        })
    }
}
