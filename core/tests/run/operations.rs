//! One instruction at a time, against tinygrad's emulator.

use wavebits::kernel::Code;
use wavebits::number::Type;
use wavebits::run::Job;
use wavebits::target::Gpu;

use crate::{common, rig};

const WORDS_IN_LANE: usize = 16;
/// The GPU only estimates these, and so does tinygrad.
const ESTIMATES: [&str; 7] = ["_rcp", "_rsq", "_sqrt", "_exp_f", "_log", "_sin", "_cos"];
/// The manuals do not say how these round.
const LOOSE: [&str; 1] = ["_dot"];

/// NaNs differ between machines, and an estimate may be off in its last bits.
fn are_alike(text: &str, got: &[u8], wanted: &[u8]) -> bool {
    let name = text.split(' ').next().unwrap();
    let mut types = name.split('_').filter_map(Type::element);
    let Some(of) = types.next().filter(|of| of.is_float() && !name.contains("cmp")) else {
        return got == wanted;
    };
    let is_loose = ESTIMATES.iter().chain(&LOOSE).any(|part| name.contains(part));
    let tolerance = match of.bits() {
        _ if !is_loose => 0.0,
        16 => 2e-2,
        _ => 2e-5,
    };
    of.elements(got).zip(of.elements(wanted)).all(|(got, wanted)| {
        let (a, b) = (of.value(got), of.value(wanted));
        // Whether `clamp` keeps the sign of -0 is not published.
        got == wanted
            || (a == b && text.ends_with("clamp"))
            || (a.is_nan() && b.is_nan())
            || (a - b).abs() < tolerance * b.abs().max(1.0)
    })
}

#[test]
fn each_opcode_gives_what_tinygrads_emulator_gives() {
    let mut failures = Vec::new();
    for case in common::vectors("operations") {
        let field = |key: &str| case[key].as_str().unwrap();
        let [code, before, wanted] =
            ["code", "in", "out"].map(|key| hex::decode(field(key)).unwrap());
        let gpu = Gpu::find(field("target")).unwrap();
        let wave32 = if gpu.default_wave_size() == 32 { ", wavefront_size32 1" } else { "" };
        let kernel = rig::descriptor(gpu.name, &format!("group_segment_fixed_size 4096{wave32}"));
        let lanes = before.len() / (4 * WORDS_IN_LANE);
        let mut job = Job::new(kernel, Code::bare(code), rig::setup(lanes as u32, &[]));
        job.pass_bytes(None, before).unwrap();
        let run = rig::finished(&job);
        let got = run.buffers().next().unwrap().1;
        let mut lanes = got.chunks(4 * WORDS_IN_LANE).zip(wanted.chunks(4 * WORDS_IN_LANE));
        let about = format!("{} {}", gpu.name, field("text"));
        if let Some(error) =
            run.findings().iter().find(|it| it.fault.severity() == wavebits::Severity::Error)
        {
            failures.push(format!("{about}: {}", error.message));
        } else if let Some((got, wanted)) = lanes.find(|(a, b)| !are_alike(field("text"), a, b)) {
            let [got, wanted] =
                [got, wanted].map(|bytes| Type::U32.elements(bytes).collect::<Vec<_>>());
            failures.push(format!("{about}:\n  got {got:x?}\n  not {wanted:x?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
