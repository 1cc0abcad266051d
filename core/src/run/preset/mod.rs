//! Small kernels to start from. Each is written once, for GFX9, and respelled for the others.

mod dialect;

use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::launch::arguments::{self, Signature};
use crate::launch::values::{self, WORKGROUP_IDS};
use crate::launch::{Call, Request, Setup};
use crate::register::fields;
use crate::target::{Gpu, Target, cap};

use super::job::require_modelled;

pub struct Preset {
    /// As the command takes it.
    pub name: &'static str,
    pub title: &'static str,
    parameters: &'static str,
    values: &'static [&'static str],
    workgroups: u32,
    items: u32,
    lds_bytes: u32,
    template: &'static str,
    /// What stands for `CHOICE` in the template.
    choice: fn(&Gpu) -> u32,
}

const OUT_AND_IN: Preset = Preset {
    name: "",
    title: "",
    parameters: "unsigned* out, const unsigned* in",
    values: &[],
    workgroups: 1,
    items: 64,
    lds_bytes: 0,
    template: "",
    choice: |_| 0,
};

const TRANSPOSE: Preset = Preset {
    name: "transpose",
    title: "A transpose, with bank conflicts",
    values: &["u32x1024", "u32x1024:ramp"],
    items: 1024,
    // Enough for padded rows.
    lds_bytes: 32 * 36 * 4,
    template: include_str!("transpose.s"),
    choice: |_| 32,
    ..OUT_AND_IN
};

const COALESCED: Preset = Preset {
    name: "coalesced",
    title: "Coalesced loads",
    values: &["u32x64", "u32x4096:ramp"],
    template: include_str!("gather.s"),
    choice: |_| 1,
    ..OUT_AND_IN
};

pub static PRESETS: &[Preset] = &[
    Preset {
        name: "vector-add",
        title: "Vector add",
        parameters: "unsigned n, float* out, const float* a, const float* b",
        values: &["100", "f32x100", "f32x100:ramp", "f32x100:ramp:0:100"],
        workgroups: 2,
        template: include_str!("vector-add.s"),
        ..OUT_AND_IN
    },
    Preset {
        name: "divergent-loop",
        title: "A divergent loop",
        values: &["u32x64", "u32x64:ramp:1"],
        template: include_str!("divergent-loop.s"),
        ..OUT_AND_IN
    },
    Preset {
        name: "reduction",
        title: "A reduction in LDS",
        values: &["u32x2", "u32x256:ramp"],
        workgroups: 2,
        items: 128,
        lds_bytes: 128 * 4,
        template: include_str!("reduction.s"),
        ..OUT_AND_IN
    },
    TRANSPOSE,
    Preset {
        name: "transpose-padded",
        title: "A transpose, with padded rows",
        // gfx950 reads two columns at once, from 64 banks.
        choice: |gpu| if gpu.has(cap::CDNA4) { 34 } else { 33 },
        ..TRANSPOSE
    },
    COALESCED,
    Preset { name: "strided", title: "Strided loads", choice: |_| 64, ..COALESCED },
];

impl Preset {
    pub fn find(name: &str) -> Option<&'static Preset> {
        PRESETS.iter().find(|preset| preset.name == name)
    }

    pub fn descriptor(&self, target: Target, wave_size: u32) -> Result<Document, Diagnostic> {
        const REGISTERS: u32 = 16;
        require_modelled(target.gpu)?;
        target.gpu.require_wave_size(wave_size)?;
        let layout = Signature::parse(self.parameters)?.layout(target.gpu, false);
        let mut kernel = arguments::new_kernel(target, layout)?;
        kernel.name = self.name.replace('-', "_").into();
        kernel.context.workgroup_size = Some(self.items);
        kernel.mend(fields::WAVE32, (wave_size == 32).into());
        kernel.mend(fields::VGPRS, REGISTERS);
        kernel.mend(fields::ACCUM_OFFSET, REGISTERS);
        kernel.mend(fields::GROUP_SEGMENT, self.lds_bytes);
        if target.gpu.has(cap::SGPR_POOL) {
            kernel.mend(fields::SGPRS, REGISTERS);
        } else {
            kernel.typed.sgprs = Some(REGISTERS);
        }
        Ok(kernel)
    }

    /// Its commented instructions, for a descriptor that [`Preset::descriptor`] gave.
    pub fn code(&self, kernel: &Document) -> String {
        let values = values::of(kernel);
        let id = values.iter().find(|value| value.holds == WORKGROUP_IDS[0]);
        let text = self.template.replace("WORKGROUP", id.map_or("0", |id| &id.registers));
        let text = text.replace("CHOICE", &(self.choice)(kernel.gpu()).to_string());
        dialect::respelled(&text, kernel.gpu(), kernel.wave_size())
    }

    /// What `wavebits run` needs beside its file.
    pub fn options(&self) -> String {
        let (grid, values) = (self.workgroups * self.items, self.values.join(" --arg "));
        format!("--grid {grid} --workgroup {} --arg {values}", self.items)
    }

    /// Its grid and its arguments.
    pub fn setup(&self) -> Setup {
        let call =
            Call { blocks: [self.workgroups, 1, 1], threads: [self.items, 1, 1], lds_bytes: 0 };
        Setup {
            request: Request::Call(call),
            signature: self.parameters.to_owned(),
            values: self.values.iter().map(|&value| value.to_owned()).collect(),
            ..Setup::default()
        }
    }
}
