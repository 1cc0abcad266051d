//! A GPU, as programs name it.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::Diagnostic;
use crate::target::{self, GPUS};

/// A processor, with its `xnack` and `sramecc` settings.
///
/// It parses from a target id, a code name or a product, and prints as a target id.
///
/// ```
/// let target: wavebits::Target = "MI300X".parse()?;
/// assert_eq!(target.to_string(), "gfx942");
/// assert_eq!(target.architecture(), "CDNA 3");
/// assert!("gfx1100:xnack+".parse::<wavebits::Target>().is_err());
/// # Ok::<(), wavebits::Diagnostic>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Target(pub(super) target::Target);

impl Target {
    /// Every processor, oldest family first, with no setting made.
    pub fn all() -> impl Iterator<Item = Target> {
        GPUS.iter().map(|gpu| Target(target::Target::new(gpu)))
    }

    /// LLVM's name, such as `gfx90a`.
    pub fn processor(self) -> &'static str {
        self.0.gpu.name
    }

    /// Such as `RDNA 3`.
    pub fn architecture(self) -> &'static str {
        self.0.gpu.family.architecture
    }

    /// Products that have this processor, such as `Radeon RX 7900 XTX`.
    pub fn products(self) -> impl Iterator<Item = &'static str> {
        self.0.gpu.products()
    }

    /// The lanes of a wave, unless a program asks for another number.
    pub fn wave_size(self) -> u32 {
        self.0.gpu.default_wave_size()
    }
}

impl FromStr for Target {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Target, Diagnostic> {
        name.parse().map(Target)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Target({self})")
    }
}
