//! From a stream back to the resources that it states.

use super::{Program, Stage, encode};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::register::{compute, graphics};
use crate::target::{Target, cap};

impl Document {
    /// The stage whose first register this stream sets. Where two stages share one, as some do on
    /// R600, it is the earlier of [`Stage::ALL`].
    pub fn stage(&self) -> Option<Stage> {
        let pairs = self.pairs();
        Stage::ALL.into_iter().find(|&stage| {
            let model = encode(self.target, &Program { stage, ..Program::default() });
            let first = model.ok().and_then(|model| model.word(0)?.address);
            pairs.iter().any(|&(address, _)| Some(address) == first)
        })
    }

    /// The stream that LLVM would write for these resources as another stage, or for another
    /// back end. Modes return to their defaults.
    pub fn restaged(&self, target: Target, stage: Stage) -> Result<Document, Diagnostic> {
        let gpu = target.gpu;
        let registers = self.words().find_map(|word| {
            let count =
                |name: &str| Some(self.quantity(word, word.register.field(self.gpu(), name)?));
            count("VGPRS").or_else(|| count("NUM_GPRS"))
        });
        let registers = registers.unwrap_or(0);
        let mut program = Program { stage, ..Program::default() };
        if gpu.has(cap::TERASCALE) {
            program.gprs = registers.min(128);
        } else {
            let scratch = |register| self.quantity_of(register, "WAVESIZE");
            program.vgprs = registers.min(256);
            program.sgprs = self.total_sgprs().min(gpu.sgpr_ceiling());
            program.wave_size = Some(self.wave_size()).filter(|&lanes| gpu.has_wave_size(lanes));
            program.lds_bytes = self.lds_bytes().min(gpu.family.lds_limit);
            program.scratch_bytes =
                scratch(&compute::TMPRING_SIZE).max(scratch(&graphics::TMPRING_SIZE));
        }
        encode(target, &program)
    }
}
