//! The values of an `.amdhsa_kernel` block, and the bytes that they make.

use super::directive::{self, *};
use super::sgprs::Sgprs;
use super::{Descriptor, SIZE, WORDS};
use crate::bits::Unit;
use crate::document::{Document, Typed};
use crate::register::kernel::{CODE_PROPERTIES, USER_SGPRS};
use crate::scale::Scale;
use crate::target::{Target, cap};

#[derive(Clone, Debug)]
pub struct Block {
    pub target: Target,
    pub specs: &'static [Spec],
    /// One for each of `specs`; `None` where the directive is not written.
    pub values: Vec<Option<u32>>,
}

impl Block {
    pub fn new(target: Target) -> Block {
        let specs = directive::of(target.gpu);
        Block { target, specs, values: vec![None; specs.len()] }
    }

    /// The block that the compiler would print for a descriptor.
    pub fn of(document: &Document, descriptor: &Descriptor) -> Block {
        let mut block = Block::new(document.target);
        let (sgprs, target) = (Sgprs::of(document), document.target);
        let states_xnack = descriptor.cov < 6 && target.gpu.has(cap::XNACK);
        for (spec, value) in block.specs.iter().zip(&mut block.values) {
            *value = match (spec.directive.name, spec.place) {
                (SGPRS, _) => Some(sgprs.count),
                (name, Some((index, field))) => document
                    .word(index)
                    .map(|word| document.quantity(word, field))
                    .filter(|&value| name != DYNAMIC_STACK || descriptor.cov > 4 || value > 0),
                (RESERVE_VCC, _) => Some(sgprs.vcc.into()),
                (RESERVE_FLAT_SCRATCH, _) => Some(sgprs.flat_scratch.into()),
                _ => states_xnack.then_some(target.xnack_possible().into()),
            };
        }
        block
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.specs.iter().position(|spec| spec.directive.name == name)
    }

    pub fn written(&self, name: &str) -> Option<u32> {
        self.values[self.index_of(name)?]
    }

    /// What is written, or the default; 0 for a directive that the GPU lacks.
    pub fn value(&self, name: &str) -> u32 {
        self.index_of(name)
            .map_or(0, |at| self.values[at].unwrap_or(self.specs[at].directive.default))
    }

    pub fn wave_size(&self) -> u32 {
        if self.value(WAVE32) == 1 { 32 } else { 64 }
    }

    pub fn vgpr_bits(&self) -> u32 {
        self.value(VGPRS).max(1).div_ceil(self.target.gpu.vgpr_granule(self.wave_size())) - 1
    }

    pub fn enabled_user_sgprs(&self) -> u32 {
        let switches = self.specs.iter().zip(&self.values).map(|(spec, value)| match spec.place {
            Some((word, field))
                if std::ptr::eq(WORDS[word].0, &CODE_PROPERTIES)
                    && usize::from(field.lsb) < USER_SGPRS.len() =>
            {
                field.steps() * value.unwrap_or(0)
            }
            _ => 0,
        });
        switches.sum::<u32>() + self.value(PRELOAD_LENGTH)
    }

    pub fn user_sgprs(&self) -> u32 {
        self.written(USER_SGPR_COUNT).unwrap_or_else(|| self.enabled_user_sgprs())
    }

    pub fn sgprs(&self) -> Sgprs {
        Sgprs {
            count: self.value(SGPRS),
            vcc: self.value(RESERVE_VCC) != 0,
            flat_scratch: self.written(RESERVE_FLAT_SCRATCH) != Some(0),
            floor: if self.value(PRELOAD_LENGTH) > 0 { self.user_sgprs() } else { 0 },
        }
    }

    /// What the bytes forget.
    pub fn typed(&self) -> Typed {
        let switched_off = |name: &str| (self.written(name) == Some(0)).then_some(false);
        Typed {
            vgprs: self.written(VGPRS),
            sgprs: self.written(SGPRS),
            reserve_vcc: switched_off(RESERVE_VCC),
            reserve_flat_scratch: switched_off(RESERVE_FLAT_SCRATCH),
            ..Typed::default()
        }
    }

    /// Encodes without judging; see [`Block::check`].
    pub fn bytes(&self) -> [u8; SIZE] {
        let mut words = [0; WORDS.len()];
        for (spec, value) in self.specs.iter().zip(&self.values) {
            let Some((word, field)) = spec.place else { continue };
            let value = value.unwrap_or(spec.directive.default);
            let bits = match field.unit {
                Unit::Vgprs => self.vgpr_bits(),
                Unit::Sgprs => self.sgprs().bits(self.target),
                Unit::Plain if spec.directive.name == USER_SGPR_COUNT => self.user_sgprs(),
                unit => {
                    Scale::of(unit, self.target.gpu, 64).map_or(value, |scale| scale.encode(value))
                }
            };
            words[word] = field.set(words[word], bits);
        }
        let mut descriptor = Descriptor { name: String::new(), bytes: [0; SIZE], cov: 0 };
        for (index, word) in words.into_iter().enumerate() {
            descriptor.set_word(index, word);
        }
        descriptor.bytes
    }
}
