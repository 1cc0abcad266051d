//! The config stream of R600 to Cayman, as LLVM's EmitProgramInfoR600 writes it.

use super::{Pair, Program, Stage};
use crate::diagnostic::Diagnostic;
use crate::register::r600::{
    DB_SHADER_CONTROL, LATE, LDS_ALLOC, RESOURCES_GS, RESOURCES_LS, RESOURCES_PS, RESOURCES_VS,
};
use crate::register::{Handle, Register, fields};
use crate::target::Gpu;

/// T0 to T127.
const MOST_GPRS: u32 = 128;

pub fn encode(gpu: &Gpu, program: &Program) -> Result<Vec<Pair>, Diagnostic> {
    let resources = resources_register(gpu, program.stage);
    let most = |handle: Handle| handle.field(gpu).map_or(0, |field| field.max());
    within("GPRs", program.gprs, MOST_GPRS)?;
    within("stack entries", program.stack_size, most(fields::STACK_SIZE))?;

    // LLVM counts from the highest register named, and takes T0 when there is none.
    let counts =
        [(fields::NUM_GPRS, program.gprs.max(1)), (fields::STACK_SIZE, program.stack_size)];
    let pair = |register: &Register, values: &[(Handle, u32)]| {
        register.address(gpu).map(|address| (address, register.pack(gpu, values)))
    };
    let mut pairs = vec![
        pair(resources, &counts),
        pair(&DB_SHADER_CONTROL, &[(fields::KILL_ENABLE, program.kill.into())]),
    ];
    if program.stage == Stage::Compute {
        within("bytes of LDS", program.lds_bytes, 4 * most(fields::LDS_DWORDS))?;
        pairs.push(pair(&LDS_ALLOC, &[(fields::LDS_DWORDS, program.lds_bytes.div_ceil(4))]));
    }
    Ok(pairs.into_iter().flatten().collect())
}

/// The hardware stage that LLVM runs a program on, which is not always its namesake.
fn resources_register(gpu: &Gpu, stage: Stage) -> &'static Register {
    match stage {
        Stage::Pixel => &RESOURCES_PS,
        _ if !gpu.has(LATE) => &RESOURCES_VS,
        Stage::Vertex => &RESOURCES_VS,
        Stage::Geometry => &RESOURCES_GS,
        _ => &RESOURCES_LS,
    }
}

fn within(what: &str, value: u32, most: u32) -> Result<(), Diagnostic> {
    if value <= most {
        return Ok(());
    }
    Err(Diagnostic::error("bad-program", format!("the stream cannot hold {value} {what}"))
        .help(format!("the most is {most}")))
}
