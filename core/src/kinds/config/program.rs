//! A program's resources: what a config stream is made from.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    #[default]
    Compute,
    Pixel,
    Vertex,
    Geometry,
    Export,
    Hull,
    Local,
}

impl Stage {
    pub const ALL: [Stage; 7] = [
        Stage::Compute,
        Stage::Pixel,
        Stage::Vertex,
        Stage::Geometry,
        Stage::Export,
        Stage::Hull,
        Stage::Local,
    ];

    pub fn name(self) -> &'static str {
        ["compute", "pixel", "vertex", "geometry", "export", "hull", "local"][self as usize]
    }

    pub fn named(name: &str) -> Option<Stage> {
        Stage::ALL.into_iter().find(|stage| stage.name().eq_ignore_ascii_case(name))
    }
}

/// In the order of the hardware's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Denormals {
    FlushBoth,
    FlushOutput,
    FlushInput,
    #[default]
    Preserve,
}

/// The keys are documented in `docs/cli.md`. Defaults are LLVM's for a kernel.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Program {
    pub stage: Stage,
    pub vgprs: u32,
    pub agprs: u32,
    /// With VCC and the other special registers.
    pub sgprs: u32,
    pub wave_size: Option<u32>,
    pub scratch_bytes: u32,
    pub spilled_sgprs: u32,
    pub spilled_vgprs: u32,
    pub lds_bytes: u32,
    pub denorm_f32: Denormals,
    pub denorm_f16_f64: Denormals,
    pub ieee_mode: bool,
    pub dx10_clamp: bool,
    pub cu_mode: bool,
    pub trap_handler: bool,
    pub user_sgprs: u32,
    pub workgroup_id_x: bool,
    pub workgroup_id_y: bool,
    pub workgroup_id_z: bool,
    pub workitem_id_dims: u32,
    pub workgroup_size: Option<u32>,
    pub ps_input_ena: u32,
    pub ps_input_addr: u32,
    /// R600 to Cayman only, as are the next two.
    pub gprs: u32,
    pub stack_size: u32,
    pub kill: bool,
}

impl Default for Program {
    fn default() -> Program {
        Program {
            stage: Stage::Compute,
            vgprs: 0,
            agprs: 0,
            sgprs: 0,
            wave_size: None,
            scratch_bytes: 0,
            spilled_sgprs: 0,
            spilled_vgprs: 0,
            lds_bytes: 0,
            denorm_f32: Denormals::Preserve,
            denorm_f16_f64: Denormals::Preserve,
            ieee_mode: true,
            dx10_clamp: true,
            cu_mode: false,
            trap_handler: false,
            user_sgprs: 0,
            workgroup_id_x: true,
            workgroup_id_y: true,
            workgroup_id_z: true,
            workitem_id_dims: 3,
            workgroup_size: None,
            ps_input_ena: 0,
            ps_input_addr: 0,
            gprs: 0,
            stack_size: 0,
            kill: false,
        }
    }
}
