//! The lanes of a wave, which several scales depend on and most kinds do not record.

use super::Document;
use crate::register::fields;
use crate::target::cap;

impl Document {
    pub fn wave_size(&self) -> u32 {
        if !self.is_kernel() {
            self.told_wave_size.unwrap_or(self.gpu().default_wave_size())
        } else if self.is_set(fields::WAVE32) {
            32
        } else {
            64
        }
    }

    /// What [`Document::set_wave_size`] was given.
    pub fn told_wave_size(&self) -> Option<u32> {
        self.told_wave_size
    }

    /// Tells a stream its wave size. A kernel holds its own.
    pub fn set_wave_size(&mut self, lanes: Option<u32>) {
        let has_choice = !self.is_kernel() && self.gpu().has(cap::WAVE32);
        self.told_wave_size = lanes.filter(|&lanes| has_choice && self.gpu().has_wave_size(lanes));
    }

    /// The wave sizes that a stream or a lane pattern can be read with, when there is a choice.
    pub fn wave_size_choices(&self) -> Option<[u32; 2]> {
        let has_both = self.gpu().has(cap::WAVE32) && self.gpu().has(cap::WAVE64);
        let matters = self.kind.role == super::Role::Stream || self.kind.source_lane.is_some();
        (has_both && matters).then_some([32, 64])
    }
}
