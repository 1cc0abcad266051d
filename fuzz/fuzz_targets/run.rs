//! Any bytes as a descriptor and its code, which a run finishes or stops at.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wavebits::kernel::Code;
use wavebits::kinds::descriptor;
use wavebits::launch::{Call, Request, Setup};
use wavebits::report;
use wavebits::run::{Job, MODELLED, Run, State};
use wavebits::target::{GPUS, Target};

fuzz_target!(|data: &[u8]| {
    let Some((&[choice, items], data)) = data.split_first_chunk() else { return };
    let Some((&kernel, code)) = data.split_first_chunk() else { return };
    let gpus: Vec<_> = GPUS.iter().filter(|gpu| gpu.has(MODELLED)).collect();
    let kernel = descriptor::document(Target::new(gpus[usize::from(choice) % gpus.len()]), kernel);
    let call = Call { blocks: [2, 1, 1], threads: [items.into(), 1, 1], lds_bytes: 256 };
    let values = ["u32x256:ramp", "f32x99:random", "7"].map(str::to_owned).to_vec();
    let setup = Setup { request: Request::Call(call), values, ..Setup::default() };
    let job = Job { step_limit: 500, ..Job::new(kernel, Code::bare(code.to_vec()), setup) };
    let Ok(mut run) = Run::start(&job) else { return };
    assert_ne!(run.advance(u64::MAX), State::Running);
    report::of_run(&job, &run);
});
