//! Config streams: the register/value pairs of an `.AMDGPU.config` section.

mod program;
mod r600;

pub use program::{Denormals, Program, Stage};

/// A register's byte address and its value.
pub type Pair = (u32, u32);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    pub pairs: Vec<Pair>,
    /// The stream does not record it, yet counts depend on it. `None` is the GPU's default.
    pub wave_size: Option<u32>,
}

impl Config {
    /// As a link writes it: `b848:00ac00c9,b84c:00000090`.
    pub fn compact(&self) -> String {
        let pairs = self.pairs.iter().map(|(address, value)| format!("{address:x}:{value:08x}"));
        pairs.collect::<Vec<_>>().join(",")
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.pairs
            .iter()
            .flat_map(|&(address, value)| [address, value])
            .flat_map(u32::to_le_bytes)
            .collect()
    }
}
