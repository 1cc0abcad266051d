//! From a record's counts to the stream that they give.

use super::record::Record;
use super::spellings::Quantity::{self, *};
use super::wave_size;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Runtime};
use crate::kernel::occupancy;
use crate::kinds::config::{self, Program, Stage};
use crate::read::paste::input::Input;
use crate::register::{compute, fields, graphics, pseudo};
use crate::residency::SizeBasis;
use crate::target::{Gpu, cap};
use crate::text;

/// Drivers and profilers print what is allocated, which can be more than code may address.
const MOST_ALLOCATED_SGPRS: u32 = 128;
const MOST_COUNTED_SGPRS: u32 = 108;
const ARCH_VGPRS: u32 = 256;

pub struct Builder<'a> {
    input: &'a Input<'a>,
    gpu: &'static Gpu,
    common_wave_size: Option<u32>,
    /// How ambiguous amounts were taken.
    pub units: Vec<&'static str>,
    pub notes: Vec<Diagnostic>,
}

impl<'a> Builder<'a> {
    pub fn new(input: &'a Input<'a>, records: &[Record]) -> Builder<'a> {
        let gpu = input.target.gpu;
        let common_wave_size = wave_size::common(records, gpu);
        Builder { input, gpu, common_wave_size, units: Vec::new(), notes: Vec::new() }
    }

    fn took(&mut self, unit: &'static str) {
        if !self.units.contains(&unit) {
            self.units.push(unit);
        }
    }

    /// Each code is said once, however many records there are.
    fn note(&mut self, note: Diagnostic) {
        if self.notes.iter().all(|said| said.code != note.code) {
            self.notes.push(note);
        }
    }

    pub fn build(&mut self, record: &Record) -> Result<Document, Diagnostic> {
        let target = record.target.unwrap_or(self.input.target);
        self.gpu = target.gpu;
        let program = self.program(record);
        let mut document = config::of_counts(target, &program).map_err(|mut error| {
            if let Some(name) = &record.name {
                error.message = format!("for {}, {}", text::quote(name), error.message);
            }
            error
        })?;
        document.name = record.name.as_deref().unwrap_or_default().into();
        let context = &mut document.context;
        if let Some((size, basis)) = workgroup_size(record) {
            context.workgroup_size = Some(size);
            context.workgroup_size_is = basis;
        }
        if !record.is_from_driver && record.stage.is_none() && program.stage == Stage::Compute {
            context.runtime = Runtime::Hsa;
        }
        context.expects_launch_lds =
            record.expects_launch_lds || record.get(LaunchLdsUnknown) == Some(1);
        if let Some(usage) = &mut context.usage {
            usage.vgprs = record.used_vgprs(self.gpu).unwrap_or(usage.vgprs);
            usage.agprs = record.get(Agprs).or(record.get(AccumVgprs)).unwrap_or(usage.agprs);
            usage.sgprs = record.get(Sgprs).unwrap_or(usage.sgprs);
        }
        forget_unstated(record, &mut document)?;
        self.put_stated_bits(record, &mut document)?;
        self.compare_occupancy(record, &document);
        Ok(document)
    }

    fn program(&mut self, record: &Record) -> Program {
        let count = |quantity: Quantity| record.get(quantity).unwrap_or(0);
        let total = record.allocated_vgprs(self.gpu);
        let wave_size = self.wave_size(record);
        let lanes = wave_size.unwrap_or(self.gpu.default_wave_size()).max(1);
        let is_split = self.gpu.has(cap::UNIFIED_VGPRS) && total > ARCH_VGPRS;
        let is_pixel = record.get(PixelInputs).is_some();
        let stage = record.stage.and_then(Stage::named).or(is_pixel.then_some(Stage::Pixel));
        let defaults = Program::default();
        let mut program = Program {
            stage: stage.unwrap_or_default(),
            vgprs: if is_split { ARCH_VGPRS } else { self.addressable(total, lanes) },
            agprs: if is_split { total - ARCH_VGPRS } else { 0 },
            sgprs: self.sgprs(record),
            wave_size,
            spilled_vgprs: count(SpilledVgprs),
            spilled_sgprs: count(SpilledSgprs),
            lds_bytes: count(Lds),
            scratch_bytes: count(ScratchPerLane),
            user_sgprs: count(UserSgprs),
            cu_mode: record.get(WgpMode) == Some(0),
            ieee_mode: record.get(IeeeMode).map_or(defaults.ieee_mode, |mode| mode != 0),
            ps_input_ena: count(PixelInputs),
            ps_input_addr: count(PixelAddresses),
            ..defaults
        };
        if !self.gpu.has(cap::AGPRS) {
            // The encoder then says that this GPU has none.
            program.agprs = count(Agprs);
        }
        if let blocks @ 1.. = count(LdsBlocks) {
            let is_wide = program.stage == Stage::Pixel && self.gpu.has(cap::WIDE_PIXEL_LDS);
            let block = self.gpu.family.lds_granule * if is_wide { 2 } else { 1 };
            program.lds_bytes = blocks.saturating_mul(block);
            self.took("LDS in blocks");
        } else if program.lds_bytes > 0 {
            self.took("LDS in bytes");
        }
        if let per_wave @ 1.. = count(ScratchPerWave) {
            program.scratch_bytes = per_wave.div_ceil(lanes);
            self.took("scratch in bytes per wave");
        }
        // Only these two stages have a field for it.
        if program.lds_bytes > 0 && program.stage != Stage::Pixel {
            program.stage = Stage::Compute;
        }
        program
    }

    fn addressable(&self, vgprs: u32, lanes: u32) -> u32 {
        let most = self.gpu.family.addressable_vgprs;
        let (_, step) = self.gpu.vgpr_file(lanes);
        if vgprs == most.next_multiple_of(step) { most } else { vgprs }
    }

    fn sgprs(&self, record: &Record) -> u32 {
        let stated = record.get(PaddedSgprs).or(record.get(Sgprs)).unwrap_or(0);
        let has_bug = self.gpu.has(cap::SGPR_INIT_BUG);
        let most = if has_bug { self.gpu.sgpr_ceiling() } else { MOST_COUNTED_SGPRS };
        if stated <= MOST_ALLOCATED_SGPRS { stated.min(most) } else { stated }
    }

    /// As stated, or else as the other figures imply, its own or those of the records around it.
    fn wave_size(&mut self, record: &Record) -> Option<u32> {
        let from_log2 = record.get(WaveSizeLog2).and_then(|log2| 1_u32.checked_shl(log2));
        let stated = record.get(WaveSize).or(from_log2).or(self.input.options.wave_size);
        if stated.is_some() || !(self.gpu.has_wave_size(32) && self.gpu.has_wave_size(64)) {
            return stated;
        }
        let implied = wave_size::implied(record, self.gpu).or(self.common_wave_size);
        if implied == Some(64) {
            self.took("wave64 as the figures imply");
        }
        if implied.is_some() {
            return implied;
        }
        let is_radvs = record.get(Subgroups).is_some();
        let assumed = if is_radvs { "RADV's default of wave64" } else { "wave32" };
        let message = format!("the text gives no wave size, so {assumed} is assumed");
        let note = Diagnostic::note("wave-size-assumed", message);
        self.note(note.help("the same VGPRs allow about half as many waves in wave64"));
        is_radvs.then_some(64)
    }

    /// Bits that the text gives outrank those that its counts imply.
    fn put_stated_bits(
        &mut self,
        record: &Record,
        document: &mut Document,
    ) -> Result<(), Diagnostic> {
        for (quantity, handle) in [(VgprBlocks, fields::VGPRS), (SgprBlocks, fields::SGPRS)] {
            if let Some(bits) = record.get(quantity) {
                document.put(handle, bits);
            }
        }
        if let Some(mode) = record.get(FloatMode) {
            for (index, &handle) in fields::FLOAT_MODE.iter().enumerate() {
                document.put(handle, mode >> (2 * index) & 3);
            }
        }
        let rsrc3 = compute::RSRC3.address(self.gpu);
        if let Some(address) = rsrc3.filter(|_| record.fields.iter().any(|(word, ..)| *word == 3)) {
            let mut pairs = document.pairs();
            pairs.insert(2, (address, 0));
            config::adopt_pairs(document, &pairs)?;
        }
        for (word, name, bits) in &record.fields {
            let name = if name == "TRAP_HANDLER" { "TRAP_PRESENT" } else { name };
            match document.field_named(&format!("COMPUTE_PGM_RSRC{word}.{name}")) {
                Ok((word, field)) if *bits <= field.max() => {
                    document.set_bits(word.index, field, *bits)
                }
                _ if *bits == 0 => {}
                _ => {
                    let name = text::quote(name);
                    let message =
                        format!("RSRC{word} of {} cannot hold {name} = {bits}", self.gpu.name);
                    self.note(Diagnostic::warning("not-used", message).help("check the GPU"));
                }
            }
        }
        Ok(())
    }

    fn compare_occupancy(&mut self, record: &Record, document: &Document) {
        let Some((stated, ours)) = record.get(Occupancy).zip(occupancy::of(document)) else {
            return;
        };
        if stated != ours.llvm_waves_per_simd && stated != ours.waves_per_simd {
            let name = record.name.as_deref().map_or("the program".to_owned(), text::quote);
            let message = format!(
                "the text gives {name} an occupancy of {stated}, which these counts alone do not"
            );
            let help = "it also depends on the GPU and the workgroup size; set those";
            self.note(Diagnostic::note("occupancy-differs", message).help(help));
        }
    }
}

/// A count that the text does not give is unknown, so no register may say that it is 0.
fn forget_unstated(record: &Record, stream: &mut Document) -> Result<(), Diagnostic> {
    let scratch = record.get(ScratchPerLane).or(record.get(ScratchPerWave));
    let registers = [
        (&pseudo::SPILLED_VGPRS, record.get(SpilledVgprs)),
        (&pseudo::SPILLED_SGPRS, record.get(SpilledSgprs)),
        (&compute::TMPRING_SIZE, scratch),
        (&graphics::TMPRING_SIZE, scratch),
    ];
    let mut pairs = stream.pairs();
    for (register, _) in registers.iter().filter(|(_, stated)| stated.is_none()) {
        pairs.retain(|&(address, _)| !register.is_at(stream.gpu(), address));
    }
    config::adopt_pairs(stream, &pairs)
}

fn workgroup_size(record: &Record) -> Option<(u32, SizeBasis)> {
    let dimension = |quantity| record.get(quantity).unwrap_or(1);
    let product = record
        .get(WorkgroupX)
        .map(|x| x.saturating_mul(dimension(WorkgroupY)).saturating_mul(dimension(WorkgroupZ)));
    let sizes = [
        (record.get(WorkgroupSize).or(record.get(Launch)).or(product), SizeBasis::Given),
        (record.get(RequiredWorkgroup), SizeBasis::Required),
        (record.get(LargestWorkgroup), SizeBasis::Largest),
    ];
    sizes.into_iter().find_map(|(size, basis)| Some((size.filter(|&size| size > 0)?, basis)))
}
