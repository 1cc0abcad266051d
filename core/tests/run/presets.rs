//! Each preset on each family: the right result, no findings, and the costs that it teaches.

use wavebits::run::{Fault, Job, MODELLED, PRESETS, Preset, Run, Tally};
use wavebits::target::{Gpu, Target};

use crate::{common, rig};

fn machines() -> Vec<(&'static Gpu, u32)> {
    let mut gpus: Vec<&Gpu> = common::gfx_processors().filter(|gpu| gpu.has(MODELLED)).collect();
    gpus.dedup_by_key(|gpu| gpu.family.name);
    let sizes = gpus.into_iter().flat_map(|gpu| [(gpu, 32), (gpu, 64)]);
    sizes.filter(|(gpu, size)| gpu.has_wave_size(*size)).collect()
}

pub fn job(name: &str, gpu: &'static Gpu, wave_size: u32) -> Job {
    let preset = Preset::find(name).unwrap();
    let kernel = preset.descriptor(Target::new(gpu), wave_size).unwrap();
    let code = rig::assembled(&kernel, &preset.code(&kernel));
    Job::new(kernel, code, preset.setup())
}

fn collatz(start: u32) -> u32 {
    let next = |&x: &u32| (x > 1).then(|| if x % 2 == 0 { x / 2 } else { 3 * x + 1 });
    std::iter::successors(Some(start), next).count() as u32 - 1
}

fn wanted(name: &str) -> Vec<u32> {
    match name {
        "vector-add" => (0..100).map(|i| (101.0 * i as f32).to_bits()).collect(),
        "divergent-loop" => (1..=64).map(collatz).collect(),
        "reduction" => vec![(0..128).sum(), (128..256).sum()],
        "transpose" | "transpose-padded" => (0..1024).map(|at| at % 32 * 32 + at / 32).collect(),
        "coalesced" => (0..64).collect(),
        "strided" => (0..64).map(|i| 64 * i).collect(),
        _ => panic!("{name} has no result to compare with"),
    }
}

#[test]
fn each_gives_its_result_with_nothing_to_tell() {
    for (gpu, wave_size) in machines() {
        for preset in PRESETS {
            let about = format!("{} on {} wave{wave_size}", preset.name, gpu.name);
            let job = job(preset.name, gpu, wave_size);
            let run = rig::finished(&job);
            assert_eq!(run.findings(), [], "{about}");
            assert_eq!(run.launch().diagnostics, [], "{about}");
            assert_eq!(rig::words(&run), wanted(preset.name), "{about}");
            let mut kernel = wavebits::kernel::Kernel::new(job.descriptor);
            kernel.set_code(job.code);
            let said = wavebits::content::Content::Kernel(kernel).findings();
            let warned = said.iter().find(|it| it.severity != wavebits::Severity::Note);
            assert_eq!(warned, None, "{about}");
        }
    }
}

#[test]
fn llvm_assembles_each() {
    if !common::have(&["llvm-mc-22"]) {
        return;
    }
    for (gpu, wave_size) in machines() {
        let code = |preset: &Preset| {
            let text = preset.code(&preset.descriptor(Target::new(gpu), wave_size).unwrap());
            text.replace(".L", &format!(".L{}", preset.name.replace('-', "")))
        };
        let (cpu, size) =
            (format!("-mcpu={}", gpu.name), format!("-mattr=+wavefrontsize{wave_size}"));
        let source: String = PRESETS.iter().map(code).collect();
        let output = common::run("llvm-mc-22", &["-triple=amdgcn-amd-amdhsa", &cpu, &size], source);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

fn tally(run: &Run, mnemonics: &[&str]) -> Tally {
    let is_it = |name: &str| mnemonics.iter().any(|start| name.starts_with(start));
    run.tallies().find(|(_, instruction, _)| is_it(instruction.name())).unwrap().2
}

#[test]
fn padding_ends_the_bank_conflicts() {
    for (gpu, wave_size) in machines() {
        let read =
            |name| tally(&rig::finished(&job(name, gpu, wave_size)), &["ds_read", "ds_load"]);
        // 32 columns of 32 words, each in one bank; or in two of gfx950's 64, two columns at once.
        let wanted = if gpu.name == "gfx950" { (16, 16 * 15) } else { (32, 32 * 31) };
        let (plain, padded) =
            (read("transpose"), rig::finished(&job("transpose-padded", gpu, wave_size)));
        assert_eq!((plain.bank_ways, plain.bank_conflicts), wanted, "{}", gpu.name);
        assert!(padded.tallies().all(|(.., tally)| tally.bank_conflicts == 0), "{}", gpu.name);
    }
}

#[test]
fn strided_loads_take_a_line_for_each_lane() {
    for (name, wave_size, lines) in
        [("gfx900", 64, 4), ("gfx942", 64, 2), ("gfx1100", 32, 2), ("gfx1201", 64, 1)]
    {
        let gpu = Gpu::find(name).unwrap();
        let load = |name| tally(&rig::finished(&job(name, gpu, wave_size)), &["global_load"]);
        assert_eq!(
            (load("coalesced").cache_lines, load("strided").cache_lines),
            (lines, 64),
            "{name}"
        );
        assert_eq!(load("strided").global_bytes, 256);
    }
}

#[test]
fn a_divergent_loop_runs_as_long_as_its_slowest_lane() {
    let run = rig::finished(&job("divergent-loop", Gpu::find("gfx942").unwrap(), 64));
    let body = tally(&run, &["v_cndmask"]);
    assert_eq!(body.runs, u64::from((1..=64).map(collatz).max().unwrap()));
    assert_eq!(body.lanes, u64::from((1..=64).map(collatz).sum::<u32>()));
}

#[test]
fn the_dispatch_pointer_moves_the_arguments_and_the_kernel_faults() {
    let mut job = job("vector-add", Gpu::find("gfx942").unwrap(), 64);
    for (field, value, place) in [
        ("ENABLE_SGPR_DISPATCH_PTR", "1", "not among its user SGPRs"),
        ("USER_SGPR", "4", "in s[2:3]"),
    ] {
        job.descriptor.assign(field, value).unwrap();
        let run = rig::finished(&job);
        let fault = run.findings().last().unwrap();
        let help = format!(
            "the kernel read the dispatch packet, but never its arguments, whose address is {place}"
        );
        assert_eq!((fault.fault, &fault.help), (Fault::OutsideBuffers, &Some(help)));
    }
}
