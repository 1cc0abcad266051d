//! Occupancy as the hardware has it: whole workgroups, advice that works, and rebuilds.

mod common;

use fastrand::Rng;
use serde_json::{Value, json};
use wavebits::kernel::occupancy::{self, Demand, SizeBasis};
use wavebits::target::{GPUS, Gpu, cap};

/// A program in the terms that advice is given in.
#[derive(Clone, Copy, Debug)]
struct Program {
    vgprs: u32,
    agprs: u32,
    rest: Demand,
}

impl Program {
    fn random(gpu: &Gpu, random: &mut Rng) -> Program {
        let wave_size =
            if gpu.has_wave_size(64) && random.bool() { 64 } else { gpu.default_wave_size() };
        let bases = [SizeBasis::Given, SizeBasis::Required, SizeBasis::Largest, SizeBasis::Assumed];
        let mut sometimes = |most: u32| if random.bool() { random.u32(..=most) } else { 0 };
        let rest = Demand {
            sgprs: sometimes(gpu.sgpr_ceiling()),
            lds_bytes: sometimes(gpu.family.lds_limit / 2),
            launch_lds_bytes: sometimes(4096),
            shared_vgprs: if gpu.has(cap::SHARED_VGPRS) && wave_size == 64 {
                8 * sometimes(4)
            } else {
                0
            },
            ..Demand::idle(wave_size)
        };
        let agprs = if gpu.has(cap::AGPRS) { sometimes(256) } else { 0 };
        let rest = Demand {
            workgroup_size: random.u32(1..=1024),
            workgroup_size_is: bases[random.usize(..bases.len())],
            cu_mode: random.bool(),
            trap_handler: random.bool(),
            ..rest
        };
        Program { vgprs: random.u32(1..=256), agprs, rest }
    }

    fn demand(&self, gpu: &Gpu) -> Demand {
        Demand { vgprs: gpu.total_vgprs(self.vgprs, self.agprs), agprs: self.agprs, ..self.rest }
    }

    /// Does as one clause of advice says, as a reader would.
    fn follow(&mut self, clause: &str) {
        let number: u32 = clause.split(' ').find_map(|word| word.parse().ok()).unwrap();
        if clause.starts_with("workgroups of") {
            self.rest.workgroup_size = number;
            self.rest.workgroup_size_is = SizeBasis::Given;
        } else if clause.starts_with("at most") {
            self.vgprs = self.vgprs.min(number);
            self.agprs = self.agprs.min(number);
        } else if clause.contains("VGPR") {
            let from_vgprs = if number <= self.vgprs { number } else { self.vgprs / 4 * 4 };
            self.vgprs -= from_vgprs;
            self.agprs = self.agprs.saturating_sub(number - from_vgprs);
        } else if clause.contains("SGPR") {
            self.rest.sgprs -= number;
        } else {
            let from_own = number.min(self.rest.lds_bytes);
            self.rest.lds_bytes -= from_own;
            self.rest.launch_lds_bytes -= number - from_own;
        }
    }
}

fn random_programs(count: usize) -> impl Iterator<Item = (&'static Gpu, Program)> {
    let gpus: Vec<&Gpu> = GPUS.iter().filter(|gpu| gpu.has(cap::AMDGCN)).collect();
    let mut random = Rng::with_seed(12);
    (0..count).map(move |_| {
        let gpu = gpus[random.usize(..gpus.len())];
        (gpu, Program::random(gpu, &mut random))
    })
}

#[test]
fn following_the_advice_always_gains_a_wave() {
    let mut advised = 0;
    for (gpu, start) in random_programs(20_000) {
        let found = occupancy::of_demand(gpu, &start.demand(gpu));
        let Some(advice) = found.to_gain_a_wave else {
            // Only a fixed SGPR count stands in the way of a full SIMD.
            let is_full = found.waves_per_simd == found.max_waves_per_simd;
            assert!(is_full || gpu.has(cap::SGPR_INIT_BUG), "{} {start:?}", gpu.name);
            continue;
        };
        let mut program = start;
        let clauses = advice.replace(" and as many AGPRs", "").replace(" and ", ", ");
        clauses.split(", ").for_each(|clause| program.follow(clause));
        let waves = program.demand(gpu).waves(gpu);
        assert!(waves > found.waves_per_simd, "{} {start:?}: {advice} gives {waves}", gpu.name);
        advised += 1;
    }
    assert!(advised > 15_000, "{advised}");
}

#[test]
fn a_known_size_leaves_only_whole_workgroups_and_every_figure_is_explained() {
    for (gpu, program) in random_programs(20_000) {
        let demand = program.demand(gpu);
        let found = occupancy::of_demand(gpu, &demand);
        let context = format!("{} {program:?}: {found:?}", gpu.name);
        if demand.workgroup_size_is != SizeBasis::Assumed {
            let resident = found.workgroups * demand.waves_per_workgroup();
            assert_eq!(found.waves_per_simd, resident.div_ceil(demand.simds(gpu)), "{context}");
        }
        let is_full = found.waves_per_simd == found.max_waves_per_simd;
        assert_eq!(found.limiters.is_empty(), is_full, "{context}");
        assert_ne!(found.llvm_differs_because.as_deref(), Some(""), "{context}");
    }
}

fn ask(args: &str, stdin: impl AsRef<[u8]>) -> Value {
    let args: Vec<&str> = ["occupancy"].into_iter().chain(args.split(' ')).collect();
    let (status, report) = common::wavebits_json(&args, stdin);
    assert_eq!(status, 0, "{report}");
    report["programs"][0]["occupancy"].clone()
}

#[test]
fn an_assumed_size_is_cut_to_whole_workgroups_as_a_given_one_is() {
    let assumed = ask("-t gfx1100 --vgprs 168", "");
    let given = ask("-t gfx1100 --vgprs 168 --workgroup-size 256", "");
    assert_eq!(
        (&assumed["waves_per_simd"], &assumed["workgroup_size_is"]),
        (&json!(8), &json!("assumed"))
    );
    assert_eq!(
        (&given["waves_per_simd"], &given["workgroup_size_is"]),
        (&json!(8), &json!("given"))
    );
    // No workgroup of 256 fits here, so a smaller one is assumed.
    let largest = ask("-t gfx1250 --vgprs 1024", "");
    assert_eq!((&largest["waves_per_simd"], &largest["workgroup_size"]), (&json!(1), &json!(128)));
}

#[test]
fn a_kernel_that_spills_is_told_what_caps_its_vgprs() {
    let metadata = |size: u32, vgprs: u32| {
        format!(
            ".max_flat_workgroup_size: {size}\n.sgpr_count: 46\n.vgpr_count: {vgprs}\n.vgpr_spill_count: 401"
        )
    };
    for (size, vgprs, cause) in [
        (1024, 64, "workgroups of 1024 leave a wave only 64"),
        (256, 256, "a wave can address only 256"),
        (256, 64, "the compiler kept to 64"),
    ] {
        let found = ask("-t gfx908", metadata(size, vgprs));
        assert!(found["spills_because"].as_str().unwrap().contains(cause), "{found}");
        assert!(!found["to_gain_a_wave"].to_string().contains("VGPR"), "{found}");
    }
}

#[test]
fn llvm_differs_for_its_real_reason_when_no_workgroup_fits() {
    let found = ask("-t gfx1100 --vgprs 256 --workgroup-size 1024", "");
    assert_eq!((&found["waves_per_simd"], &found["llvm_waves_per_simd"]), (&json!(0), &json!(5)));
    assert_eq!(found["llvm_differs_because"], "it counts waves that make up no whole workgroup");
}

#[test]
fn the_trap_handler_and_lds_added_at_launch_are_counted() {
    let waves = |args: &str| ask(args, "")["waves_per_simd"].clone();
    assert_eq!(waves("-t gfx942 --sgprs 92"), 7);
    assert_eq!(waves("-t gfx942 --sgprs 92 --no-trap-handler"), 8);
    assert_eq!(waves("-t gfx942 --lds-bytes 8192 --launch-lds-bytes 8192"), 4);
    assert_eq!(waves("-t gfx942 --lds-bytes 65536 --launch-lds-bytes 1"), 0);
}

/// OpenCL for a kernel that uses `vgprs` and `lds_bytes`.
fn source(attribute: &str, vgprs: u32, lds_bytes: u32) -> String {
    format!(
        "__attribute__(({attribute})) kernel void k(global char *out) {{
            local volatile char shared[{lds_bytes}];
            shared[__builtin_amdgcn_workitem_id_x()] = 1;
            __asm volatile(\"v_mov_b32 v{0}, 0\" ::: \"v{0}\");
            *out = shared[3];
        }}",
        vgprs - 1
    )
}

fn compiled(gpu: &str, form: &str, source: &str) -> Vec<u8> {
    let command = format!(
        "-x cl -cl-no-stdinc -nogpulib -target amdgcn-amd-amdhsa -O2 -mcpu={gpu} {form} -o - -"
    );
    let output = common::run("clang-22", &command.split(' ').collect::<Vec<_>>(), source);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn a_rebuild_with_clang_gives_the_predicted_figure() {
    if !common::have(&["clang-22"]) {
        return;
    }
    let sizes = ["reqd_work_group_size(256, 1, 1)", "amdgpu_flat_work_group_size(1, 512)"];
    for gpu in ["gfx803", "gfx900", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201"] {
        for (attribute, form) in sizes.into_iter().zip(["-c", "-S"]) {
            let before = compiled(gpu, form, &source(attribute, 50, 24 * 1024));
            for lds_bytes in [2048, 16 * 1024, 40 * 1024] {
                let predicted = ask(&format!("- --lds-bytes {lds_bytes}"), &before);
                let rebuilt = ask("-", compiled(gpu, form, &source(attribute, 50, lds_bytes)));
                for key in ["waves_per_simd", "workgroups", "limiters", "rebuilt"] {
                    let case = format!("{key} on {gpu}, {attribute}, {lds_bytes} bytes");
                    assert_eq!(predicted[key], rebuilt[key], "{case}");
                }
            }
        }
    }
}

#[test]
fn cutting_lds_in_the_bits_shows_the_padding_and_the_figure_after_a_rebuild() {
    if !common::have(&["clang-22"]) {
        return;
    }
    let text = compiled("gfx942", "-S", &source("reqd_work_group_size(256, 1, 1)", 50, 24 * 1024));
    let mut kernel = common::kernel("gfx942", &String::from_utf8(text).unwrap());
    occupancy::set_demand(&mut kernel, occupancy::Limiter::Lds, 16 * 1024).unwrap();
    let found = occupancy::of(&kernel).unwrap();
    assert_eq!((found.waves_per_simd, found.workgroup_size_is), (2, SizeBasis::Required));
    let rebuilt = found.rebuilt.unwrap();
    assert_eq!((rebuilt.vgprs_used, rebuilt.vgpr_padding, rebuilt.waves_per_simd), (50, 126, 4));

    let link = wavebits::link::Link::of(&kernel).to_string();
    assert_eq!(ask(&link, "")["rebuilt"]["waves_per_simd"], 4);
    assert_eq!(ask(&link, "")["workgroup_size_is"], "required");
}
