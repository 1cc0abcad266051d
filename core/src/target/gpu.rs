//! One processor, and the sizes that follow from its family and traits.

use super::{Cap, Family, cap};
use crate::diagnostic::Diagnostic;
use crate::text;

pub const FIXED_SGPRS_WITH_INIT_BUG: u32 = 96;

#[derive(Debug)]
pub struct Gpu {
    pub name: &'static str,
    pub family: &'static Family,
    /// The `EF_AMDGPU_MACH` byte of an ELF header's flags.
    pub elf_machine: u8,
    pub(super) tags: Cap,
    pub(super) aliases: &'static str,
    pub(super) products: &'static str,
}

impl PartialEq for Gpu {
    fn eq(&self, other: &Gpu) -> bool {
        self.elf_machine == other.elf_machine
    }
}

impl Eq for Gpu {}

impl Gpu {
    pub fn has(&self, capability: Cap) -> bool {
        self.tags.meets(capability)
    }

    pub fn aliases(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.aliases.split_terminator(", ")
    }

    pub fn products(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.products.split_terminator(", ")
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.aliases()).chain(self.products())
    }

    /// Whether a search box holding `query` should list this processor.
    pub fn matches(&self, query: &str) -> bool {
        let query = search_key(query);
        let family = [self.family.name, self.family.architecture];
        self.names().chain(family).any(|name| search_key(name).contains(&query))
    }

    pub fn default_wave_size(&self) -> u32 {
        if self.has(cap::QUARTER_WAVES) {
            16
        } else if self.has(cap::WAVE32.or(cap::NARROW_WAVES)) {
            32
        } else {
            64
        }
    }

    pub fn has_wave_size(&self, lanes: u32) -> bool {
        lanes == self.default_wave_size() || (lanes == 64 && self.has(cap::WAVE64))
    }

    pub fn require_wave_size(&self, lanes: u32) -> Result<(), Diagnostic> {
        if self.has_wave_size(lanes) {
            return Ok(());
        }
        let error =
            Diagnostic::error("out-of-range", format!("{} has no wave size {lanes}", self.name));
        Err(error.help(format!("its default is {}", self.default_wave_size())))
    }

    /// The step of the VGPRS field.
    pub fn vgpr_granule(&self, wave_size: u32) -> u32 {
        self.family.vgpr_granule * narrowness(wave_size)
    }

    /// A SIMD's VGPR count, and the step in which the hardware hands them out.
    pub fn vgpr_file(&self, wave_size: u32) -> (u32, u32) {
        let halves = if self.has(cap::LARGE_VGPR_FILE) { 3 } else { 2 };
        let scale = |n: u32| n * narrowness(wave_size) * halves / 2;
        (scale(self.family.vgpr_file), scale(self.family.vgpr_step))
    }

    /// The registers that `vgprs` and `agprs` take together.
    pub fn total_vgprs(&self, vgprs: u32, agprs: u32) -> u32 {
        if self.has(cap::UNIFIED_VGPRS) && agprs > 0 {
            vgprs.div_ceil(4).saturating_mul(4).saturating_add(agprs)
        } else {
            vgprs.max(agprs)
        }
    }

    /// The most SGPRs that a count may reach. Only some GPUs count the special ones against it.
    pub fn sgpr_ceiling(&self) -> u32 {
        if self.has(cap::SGPR_INIT_BUG) {
            FIXED_SGPRS_WITH_INIT_BUG
        } else {
            self.family.addressable_sgprs
        }
    }

    /// The major, minor and stepping numbers that a name such as gfx90a spells. A generic target
    /// has no stepping, and maybe no minor number.
    pub fn version(&self) -> Vec<u32> {
        let digits = self.name.trim_start_matches("gfx");
        if let Some(numbers) = digits.strip_suffix("-generic") {
            return numbers.split('-').filter_map(text::number).collect();
        }
        let (major, rest) = digits.split_at(digits.len().saturating_sub(2));
        text::number(major).into_iter().chain(rest.chars().filter_map(|c| c.to_digit(16))).collect()
    }

    /// SGPRs set aside for VCC, the XNACK mask and flat scratch. They stack in a fixed order, so
    /// the highest one in use decides.
    pub fn extra_sgprs(&self, vcc: bool, flat_scratch: bool, xnack: bool) -> u32 {
        let for_vcc = if vcc { 2 } else { 0 };
        if !self.has(cap::SGPR_POOL) {
            for_vcc
        } else if !self.has(cap::XNACK_MASK) {
            if flat_scratch { 4 } else { for_vcc }
        } else if flat_scratch || self.has(cap::ARCHITECTED_SCRATCH) {
            6
        } else if xnack {
            4
        } else {
            for_vcc
        }
    }
}

fn narrowness(wave_size: u32) -> u32 {
    if wave_size == 32 { 2 } else { 1 }
}

pub(super) fn search_key(name: &str) -> String {
    let mut key = name.to_ascii_lowercase();
    key.retain(|c| c.is_ascii_alphanumeric() || !c.is_ascii());
    let mut model = key.strip_suffix("graphics").unwrap_or(&key);
    for brand in ["amd", "ati", "radeon", "instinct", "firepro", "ai", "pro", "rx"] {
        model = model.strip_prefix(brand).unwrap_or(model);
    }
    model.to_owned()
}
