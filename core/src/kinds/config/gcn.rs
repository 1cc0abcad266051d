//! The config stream of GCN, CDNA and RDNA, as LLVM's EmitProgramInfoSI writes it.

use super::{Pair, Program, Stage};
use crate::diagnostic::Diagnostic;
use crate::document::rule::{Hit, Rule};
use crate::residency::{ASSUMED_WORKGROUP_SIZE, Demand, MAX_SGPRS, MAX_WORKGROUP_SIZE, SizeBasis};

use crate::register::shader::TRAP_PRESENT;
use crate::register::{Handle, Register, compute, fields, graphics, pseudo};
use crate::scale::Scale;
use crate::target::{self, Gpu, cap};

/// The inputs that start interpolation; the hardware hangs without one.
pub const INTERPOLATION_INPUTS: u32 = 0x7f;
const PERSPECTIVE_INPUTS: u32 = 0xf;
const POS_W_INPUT: u32 = 1 << 11;

/// Whether a mask of pixel inputs lacks an interpolation input that the hardware needs.
pub fn lacks_interpolation(inputs: u32) -> bool {
    inputs & INTERPOLATION_INPUTS == 0
        || (inputs & POS_W_INPUT != 0 && inputs & PERSPECTIVE_INPUTS == 0)
}

/// What the program asks for before any padding. Refuses what llc would.
pub fn demand(gpu: &Gpu, program: &Program) -> Result<Demand, Diagnostic> {
    let wave_size = program.wave_size.unwrap_or(gpu.default_wave_size());
    check(gpu, program, wave_size)?;
    let is_given = program.workgroup_size.is_some();
    Ok(Demand {
        vgprs: gpu.total_vgprs(program.vgprs, program.agprs),
        agprs: program.agprs,
        sgprs: program.sgprs,
        lds_bytes: program.lds_bytes,
        workgroup_size: program.workgroup_size.unwrap_or(ASSUMED_WORKGROUP_SIZE),
        workgroup_size_is: if is_given { SizeBasis::Given } else { SizeBasis::Assumed },
        cu_mode: program.cu_mode,
        trap_handler: program.trap_handler,
        ..Demand::idle(wave_size)
    })
}

pub fn encode(gpu: &Gpu, program: &Program) -> Result<Vec<Pair>, Diagnostic> {
    let mut demand = demand(gpu, program)?;
    let wave_size = demand.wave_size;
    if program.workgroup_size.is_some() {
        demand = demand.padded(gpu);
    }
    if gpu.has(cap::SGPR_INIT_BUG) {
        demand.sgprs = gpu.sgpr_ceiling();
    }

    let pair = |register: &Register, amounts: &[(Handle, u32)]| {
        let mut values = amounts.to_vec();
        for (handle, amount) in &mut values {
            let scale = handle.field(gpu).and_then(|field| Scale::of(field.unit, gpu, wave_size));
            *amount = scale.map_or(*amount, |scale| scale.encode(*amount));
        }
        (register.address(gpu).unwrap_or_default(), register.pack(gpu, &values))
    };
    let whole =
        |register: &Register, value: u32| (register.address(gpu).unwrap_or_default(), value);
    let counts = [
        (fields::VGPRS, demand.vgprs),
        (fields::SGPRS, if gpu.has(cap::SGPR_POOL) { demand.sgprs } else { 0 }),
    ];
    let scratch = [(fields::WAVESIZE, program.scratch_bytes)];

    let mut pairs = match graphics_rsrc1(program.stage) {
        Some(rsrc1) => vec![pair(rsrc1, &counts), pair(&graphics::TMPRING_SIZE, &scratch)],
        None => vec![
            pair(&compute::RSRC1, &[&counts[..], &modes(program)].concat()),
            pair(&compute::RSRC2, &launch_state(program)),
            pair(&compute::TMPRING_SIZE, &scratch),
        ],
    };
    if program.stage == Stage::Compute && program.trap_handler {
        pairs[1].1 |= TRAP_PRESENT.mask();
    }
    if program.stage == Stage::Pixel {
        let forced = u32::from(lacks_interpolation(program.ps_input_addr));
        pairs.extend([
            pair(&graphics::RSRC2_PS, &[(fields::EXTRA_LDS_SIZE, program.lds_bytes)]),
            whole(&graphics::PS_INPUT_ENA, program.ps_input_ena | forced),
            whole(&graphics::PS_INPUT_ADDR, program.ps_input_addr | forced),
        ]);
    }
    pairs.push(whole(&pseudo::SPILLED_SGPRS, program.spilled_sgprs));
    pairs.push(whole(&pseudo::SPILLED_VGPRS, program.spilled_vgprs));
    Ok(pairs)
}

/// Where LLVM 22 writes RSRC2 as if every GPU had five bits of user SGPRs and a trap bit above.
pub static LLVM_FAULTS: &[Rule<(&Gpu, Program)>] = &[
    Rule::warning("llvm-trap-bit", |(gpu, program)| {
        let field = over_trap_bit(gpu, program).filter(|_| program.trap_handler)?;
        let message = format!(
            "LLVM 22 sets bit 6 of RSRC2 for a trap handler, but on {} that bit belongs to {field}",
            gpu.name
        );
        Some(Hit::new(message).help("the documented value has it clear"))
    }),
    Rule::warning("llvm-user-sgpr-wrap", |(gpu, program)| {
        over_trap_bit(gpu, program).filter(|_| program.user_sgprs >= 32)?;
        let message = "LLVM 22 wraps 32 user SGPRs to 0, so none would be loaded";
        Some(Hit::new(message).help("the documented value is 32, in bits 6:1"))
    }),
];

/// The other field that this GPU has at the trap bit.
fn over_trap_bit(gpu: &Gpu, program: &Program) -> Option<&'static str> {
    let field = compute::RSRC2.fields(gpu).find(|field| field.mask() & TRAP_PRESENT.mask() != 0)?;
    (field.name != TRAP_PRESENT.name && program.stage == Stage::Compute).then_some(field.name)
}

fn graphics_rsrc1(stage: Stage) -> Option<&'static Register> {
    Some(match stage {
        Stage::Compute => return None,
        Stage::Pixel => &graphics::RSRC1_PS,
        Stage::Vertex => &graphics::RSRC1_VS,
        Stage::Geometry => &graphics::RSRC1_GS,
        Stage::Export => &graphics::RSRC1_ES,
        Stage::Hull => &graphics::RSRC1_HS,
        Stage::Local => &graphics::RSRC1_LS,
    })
}

fn modes(program: &Program) -> [(Handle, u32); 7] {
    [
        (fields::DENORM_MODE_32, program.denorm_f32 as u32),
        (fields::DENORM_MODE_16_64, program.denorm_f16_f64 as u32),
        (fields::DX10_CLAMP, program.dx10_clamp.into()),
        (fields::IEEE_MODE, program.ieee_mode.into()),
        (fields::WGP_MODE, (!program.cu_mode).into()),
        (fields::MEM_ORDERED, 1),
        (fields::FWD_PROGRESS, 1),
    ]
}

fn launch_state(program: &Program) -> [(Handle, u32); 7] {
    [
        (fields::SCRATCH_EN, (program.scratch_bytes > 0).into()),
        (fields::USER_SGPR, program.user_sgprs % 32),
        (fields::TGID_X_EN, program.workgroup_id_x.into()),
        (fields::TGID_Y_EN, program.workgroup_id_y.into()),
        (fields::TGID_Z_EN, program.workgroup_id_z.into()),
        (fields::TIDIG_COMP_CNT, program.workitem_id_dims - 1),
        (fields::LDS_SIZE, program.lds_bytes),
    ]
}

fn check(gpu: &Gpu, program: &Program, wave_size: u32) -> Result<(), Diagnostic> {
    let refuse = |message: String| Diagnostic::error("bad-program", message);
    gpu.require_wave_size(wave_size)?;
    if program.agprs > 0 && !gpu.has(cap::AGPRS) {
        let help = format!("they exist on {}", target::describe(cap::AGPRS));
        return Err(refuse(format!("{} has no AGPRs", gpu.name)).help(help));
    }
    if program.gprs > 0 || program.stack_size > 0 || program.kill {
        let message =
            format!("`gprs`, `stack_size` and `kill` are for R600 to Cayman, not {}", gpu.name);
        return Err(refuse(message).help("use `vgprs` and `sgprs`"));
    }
    let family = gpu.family;
    let scratch_blocks = fields::WAVESIZE.field(gpu).map_or(0, |field| field.max());
    let vgprs = if gpu.has(cap::UNIFIED_VGPRS) { 256 } else { family.addressable_vgprs };
    let sgprs = if gpu.has(cap::SGPR_INIT_BUG) { gpu.sgpr_ceiling() } else { MAX_SGPRS };
    let ranges = [
        ("vgprs", program.vgprs, 0, vgprs),
        ("agprs", program.agprs, 0, 256),
        ("sgprs", program.sgprs, 0, sgprs),
        ("lds_bytes", program.lds_bytes, 0, family.lds_limit),
        (
            "scratch_bytes",
            program.scratch_bytes,
            0,
            scratch_blocks * (family.scratch_granule / wave_size),
        ),
        ("user_sgprs", program.user_sgprs, 0, family.max_user_sgprs),
        ("workitem_id_dims", program.workitem_id_dims, 1, 3),
        ("workgroup_size", program.workgroup_size.unwrap_or(1), 1, MAX_WORKGROUP_SIZE),
        ("ps_input_ena", program.ps_input_ena, 0, 0xffff),
        ("ps_input_addr", program.ps_input_addr, 0, 0xffff),
    ];
    match ranges.into_iter().find(|&(_, value, least, most)| !(least..=most).contains(&value)) {
        Some((key, value, least, most)) => {
            Err(refuse(format!("`{key}` is {value}, but {} takes {least} to {most}", gpu.name)))
        }
        None => Ok(()),
    }
}
