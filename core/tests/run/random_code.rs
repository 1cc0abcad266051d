//! No code panics or hangs a run. Each opcode is run with random bits in its other fields.

use wavebits::isa::InstructionSet;
use wavebits::kernel::Code;
use wavebits::run::{Fault, Job, State, is_modelled};
use wavebits::target::Gpu;

use crate::{common, compiled, rig};

const TARGETS: [&str; 8] =
    ["gfx803", "gfx906", "gfx908", "gfx950", "gfx1010", "gfx1030", "gfx1151", "gfx1201"];

/// Random words that are an instruction, with many bits clear so that registers are in range.
fn instruction(rng: &mut fastrand::Rng, set: &'static InstructionSet) -> Vec<u8> {
    loop {
        let words =
            [rng.u32(..) & (rng.u32(..) | 0xffff_0000), rng.u32(..) & rng.u32(..), rng.u32(..)];
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        match set.decode(&bytes) {
            // Short encodings would crowd out the rest.
            Ok(found) if found.size() == 4 && rng.u8(..) > 16 => {}
            Ok(found) if is_modelled(found.opcode, set.gpu, set.wave_size) => {
                return found.bytes().collect();
            }
            _ => {}
        }
    }
}

#[test]
fn random_instructions_end_in_a_result_or_an_error() {
    let mut rng = fastrand::Rng::with_seed(24);
    let rounds = std::env::var("WAVEBITS_ROUNDS").map_or(100, |rounds| rounds.parse().unwrap());
    let mut steps = 0;
    for target in TARGETS {
        let gpu = Gpu::find(target).unwrap();
        for wave_size in [32, 64].into_iter().filter(|&size| gpu.has_wave_size(size)) {
            let set = InstructionSet::of(gpu, wave_size).unwrap();
            let wave32 = if wave_size == 32 { ", wavefront_size32 1" } else { "" };
            let kernel = rig::descriptor(
                target,
                &format!("next_free_vgpr 256, group_segment_fixed_size 256{wave32}"),
            );
            for _ in 0..rounds {
                let code = (0..8).flat_map(|_| instruction(&mut rng, set)).collect();
                let mut job = Job::new(
                    kernel.clone(),
                    Code::bare(code),
                    rig::setup(rng.u32(1..70), &["u8x99"]),
                );
                job.step_limit = 200;
                steps += rig::finished(&job).steps();
            }
        }
    }
    assert!(steps > 20 * rounds, "only {steps} instructions ran");
}

#[test]
fn a_flipped_bit_in_a_real_kernel_ends_in_a_result_or_an_error() {
    let mut rng = fastrand::Rng::with_seed(25);
    let mut stopped = 0;
    for case in common::vectors("intrinsics") {
        let mut job = compiled::job(&case);
        let mut code = job.code.bytes().to_vec();
        let at = rng.usize(..code.len());
        code[at] ^= 1 << rng.u8(..8);
        job.descriptor.toggle_bit(rng.usize(..job.descriptor.words().count()), rng.u8(..8));
        (job.code, job.step_limit) = (Code::bare(code), 2000);
        let Ok(mut run) = wavebits::run::Run::start(&job) else { continue };
        assert_ne!(run.advance(u64::MAX), State::Running);
        stopped += usize::from(rig::faults(&run).iter().any(|&fault| fault != Fault::StepLimit));
    }
    assert!(stopped > 0);
}
