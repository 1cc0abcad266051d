//! The `.json` that Triton writes beside a kernel. The kernel's own file lacks its LDS.

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::residency::SizeBasis;

const KERNEL_EXTENSIONS: [&str; 2] = ["hsaco", "amdgcn"];

/// How Triton launches a kernel.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sidecar {
    /// Bytes of LDS.
    pub shared: Option<u32>,
    pub num_warps: Option<u32>,
}

impl Sidecar {
    /// The path of the one that a kernel's file may have.
    pub fn path_for(kernel: &str) -> Option<String> {
        let (stem, extension) = kernel.rsplit_once('.')?;
        let is_kernel = KERNEL_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
        is_kernel.then(|| format!("{stem}.json"))
    }

    pub fn parse(path: &str, json: &str) -> Result<Sidecar, Diagnostic> {
        serde_json::from_str(json).map_err(|error| {
            let message = format!("{path} should say how its kernel is launched, but: {error}");
            Diagnostic::error("unreadable-file", message)
        })
    }

    pub fn apply(&self, kernel: &mut Document) {
        let lanes = kernel.wave_size();
        let context = &mut kernel.context;
        if let Some(bytes) = self.shared {
            context.set_launch_lds(bytes);
        }
        if let Some(waves @ 1..) = self.num_warps {
            context.workgroup_size = Some(waves.saturating_mul(lanes));
            context.workgroup_size_is = SizeBasis::Required;
        }
    }
}
