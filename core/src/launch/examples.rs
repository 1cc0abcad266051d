//! Launches to start from, each of a preset kernel.

use super::{Axes, Call, Request, Setup, packet_for};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Preset};
use crate::kinds::descriptor;
use crate::launch::arguments::Signature;
use crate::target::{Cap, cap};

pub struct Example {
    pub title: &'static str,
    /// The name of the preset kernel.
    pub kernel: &'static str,
    /// The GPUs on which it shows what its title says.
    pub on: Cap,
    signature: &'static str,
    has_hidden: bool,
    values: &'static [&'static str],
    size: Size,
    group: Axes,
    wave: u32,
}

enum Size {
    Call {
        blocks: Axes,
        threads: Axes,
    },
    /// In work-items, so that the grid can cut a workgroup.
    Packet {
        grid: Axes,
        workgroup: Axes,
    },
}

pub static EXAMPLES: &[Example] = &[
    Example {
        title: "Tiles of an image",
        kernel: "stencil",
        on: cap::AMDGCN,
        signature: "const float* in, float* out, int width, int height, double weight",
        has_hidden: false,
        values: &["", "", "128", "40", "0.25"],
        size: Size::Call { blocks: [8, 4, 1], threads: [16, 10, 1] },
        group: [2, 1, 0],
        wave: 1,
    },
    Example {
        title: "A grid that cuts its last workgroup",
        kernel: "vector_add",
        on: cap::AMDGCN,
        signature: "const float* a, const float* b, float* c, int n",
        has_hidden: false,
        values: &["", "", "", "1000"],
        size: Size::Packet { grid: [1000, 1, 1], workgroup: [256, 1, 1] },
        group: [3, 0, 0],
        wave: 3,
    },
    Example {
        title: "Preloaded arguments",
        kernel: "scale",
        on: cap::KERNARG_PRELOAD,
        signature: "float* out, const float* in, float by, size_t n, size_t stride, long first, long last",
        has_hidden: false,
        values: &["", "", "1.5", "4096", "1", "0", "4095"],
        size: Size::Call { blocks: [16, 1, 1], threads: [256, 1, 1] },
        group: [5, 0, 0],
        wave: 0,
    },
    Example {
        title: "Billions of workgroups, on GFX12",
        kernel: "trace",
        on: cap::ARCHITECTED_SGPRS,
        signature: "float4* image, const void* scene, uint2 size, uint64_t seed, float4 eye",
        has_hidden: true,
        values: &["", "", "", "7"],
        size: Size::Call { blocks: [100_000, 50_000, 1], threads: [8, 8, 1] },
        group: [70_000, 300, 0],
        wave: 1,
    },
];

impl Example {
    pub fn preset(&self) -> &'static Preset {
        let mut presets = descriptor::KIND.presets.iter();
        presets.find(|preset| *preset.document().name == *self.kernel).expect("a test builds it")
    }

    /// The example that a launch began as, and whether its call has changed since.
    pub fn behind(kernel: &Document, setup: &Setup) -> Option<(&'static Example, bool)> {
        let is_origin = |example: &&Example| {
            *example.kernel == *kernel.name && example.signature == setup.signature
        };
        let example = EXAMPLES.iter().find(is_origin)?;
        Some((example, example.apply(&mut kernel.clone()).ok()? != *setup))
    }

    /// Gives its kernel, on any GPU, its arguments.
    pub fn apply(&self, kernel: &mut Document) -> Result<Setup, Diagnostic> {
        Signature::parse(self.signature)?.layout(kernel.gpu(), self.has_hidden).apply(kernel);
        let request = match self.size {
            Size::Call { blocks, threads } => Request::Call(Call { blocks, threads, lds_bytes: 0 }),
            Size::Packet { grid, workgroup } => {
                Request::of(&packet_for(kernel, grid, workgroup, 0)?)?
            }
        };
        Ok(Setup {
            request,
            signature: self.signature.to_owned(),
            values: self.values.iter().map(|&value| value.to_owned()).collect(),
            group: self.group,
            wave: self.wave,
        })
    }
}
