//! What the user says beside a paste.

use crate::document::Kind;
use crate::read::asm;
use crate::target::Target;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The GPU that the user named.
    pub target: Option<Target>,
    /// The GPU to fall back on.
    pub assumed: Target,
    /// The kind that the user named. Numbers then need no evidence of what they are.
    pub want: Option<&'static Kind>,
    /// Applied to each descriptor or stream that does not state its own.
    pub cov: Option<u8>,
    pub wave_size: Option<u32>,
    /// Assemble the code of kernels in source too.
    pub with_code: bool,
    pub symbols: Vec<(String, i64)>,
    pub includes: asm::Includes,
    /// The file that the input came from, for a refusal to name.
    pub file: Option<String>,
}

impl Options {
    pub fn for_assembler(&self) -> asm::Options {
        asm::Options {
            target: self.target.unwrap_or(self.assumed),
            cov: self.cov,
            with_code: self.with_code,
            wave_size: self.wave_size,
            symbols: self.symbols.clone(),
            includes: self.includes.clone(),
            ..asm::Options::default()
        }
    }
}
