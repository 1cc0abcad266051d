//! One kernel gets one answer, by whichever way it comes in and whichever command asks.

use fastrand::Rng;
use serde_json::{Value, json};
use wavebits::target::{Target, cap};
use wavebits::{Changes, kinds};

use crate::common::{self, wavebits, wavebits_json};
use crate::workshop::Workshop;

const TARGETS: [&str; 8] =
    ["gfx803", "gfx906", "gfx908", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201"];

pub struct Spec {
    pub target: Target,
    pub name: String,
    pub vgprs: u32,
    pub agprs: u32,
    pub sgprs: u32,
    pub lds: u32,
    pub workgroup: u32,
    pub lanes: u32,
}

impl Spec {
    pub fn plain(target: &str, name: &str) -> Spec {
        let target: Target = target.parse().unwrap();
        let lanes = target.gpu.default_wave_size();
        Spec {
            target,
            name: name.into(),
            vgprs: 21,
            agprs: 0,
            sgprs: 24,
            lds: 0,
            workgroup: 256,
            lanes,
        }
    }

    fn random(target: &str, number: usize, random: &mut Rng) -> Spec {
        let mut spec = Spec::plain(target, &format!("k{number}"));
        let gpu = spec.target.gpu;
        spec.vgprs = random.u32(1..=256) >> random.u32(..3) | 1;
        spec.vgprs = spec.vgprs.min(256);
        spec.agprs = if gpu.has(cap::AGPRS) && random.bool() { random.u32(1..128) } else { 0 };
        spec.sgprs = random.u32(8..100);
        spec.lds = if random.bool() { random.u32(..=65536) >> random.u32(..4) } else { 0 };
        spec.workgroup = random.choice([64, 128, 192, 256, 512, 1024]).unwrap();
        spec.lanes = if gpu.has(cap::WAVE32) && random.bool() { 32 } else { 64 };
        spec
    }

    fn total(&self) -> u32 {
        self.target.gpu.total_vgprs(self.vgprs, self.agprs)
    }

    fn block(&self, code: &str) -> String {
        let Spec { name, vgprs, sgprs, lds, .. } = self;
        let gpu = self.target.gpu;
        let special = gpu.extra_sgprs(
            true,
            gpu.has(cap::MANUAL_SCRATCH),
            self.target.xnack != Some(false) && gpu.has(cap::XNACK),
        );
        let mut directives = format!(
            "next_free_vgpr {}, next_free_sgpr {}, group_segment_fixed_size {lds}",
            self.total(),
            sgprs
                - special.max(if gpu.has(cap::ARCHITECTED_SCRATCH) && gpu.has(cap::SGPR_POOL) {
                    6
                } else {
                    0
                })
        );
        if gpu.has(cap::UNIFIED_VGPRS) {
            directives += &format!(", accum_offset {}", vgprs.next_multiple_of(4));
        }
        if gpu.has(cap::WAVE32) {
            directives += &format!(", wavefront_size32 {}", u32::from(self.lanes == 32));
        }
        let block = common::block(&directives).replace("kernel k", &format!("kernel {name}"));
        format!(
            ".text\n.globl {name}\n.p2align 8\n.type {name},@function\n{name}:\n{code}s_endpgm\n\
             .rodata\n.p2align 6\n{block}"
        )
    }

    fn metadata(&self) -> String {
        let Spec { name, agprs, sgprs, lds, workgroup, lanes, .. } = self;
        let keys = format!(
            "name: {name}, symbol: {name}.kd, vgpr_count: {}, agpr_count: {agprs}, \
             sgpr_count: {sgprs}, vgpr_spill_count: 0, sgpr_spill_count: 0, \
             group_segment_fixed_size: {lds}, private_segment_fixed_size: 0, \
             kernarg_segment_size: 0, kernarg_segment_align: 8, wavefront_size: {lanes}, \
             max_flat_workgroup_size: {workgroup}",
            self.total()
        );
        format!("  - .{}\n", keys.replace(", ", "\n    ."))
    }

    fn remarks(&self) -> String {
        let Spec { name, vgprs, agprs, sgprs, lds, workgroup, lanes, .. } = self;
        let lines = format!(
            "Function Name: {name}, TotalSGPRs: {sgprs}, VGPRs: {vgprs}, AGPRs: {agprs}, \
             LDS Size [bytes/block]: {lds}, Workgroup size: {workgroup}, Wave size: {lanes}"
        );
        let remark =
            |line| format!("k.hip:3:1: remark: {line} [-Rpass-analysis=kernel-resource-usage]\n");
        lines.split(", ").map(remark).collect()
    }

    fn of_flags(&self) -> Value {
        let mut counts = Changes::default();
        (counts.vgprs, counts.agprs, counts.sgprs) =
            (Some(self.vgprs), Some(self.agprs), Some(self.sgprs));
        (counts.lds_bytes, counts.wave_size) = (Some(self.lds), Some(self.lanes));
        counts.workgroup_size = Some(self.workgroup);
        let stream = wavebits::kernel::occupancy::of_counts(self.target, &counts).unwrap();
        essence(&json!(wavebits::report::program(&stream)))
    }
}

/// A whole file, each of whose kernels has this code.
pub fn source(specs: &[Spec], code: &str) -> String {
    let blocks: String = specs.iter().map(|spec| spec.block(code)).collect();
    let metadata: String = specs.iter().map(Spec::metadata).collect();
    format!(
        ".amdgcn_target \"amdgcn-amd-amdhsa--{}\"\n{blocks}.amdgpu_metadata\n\
         amdhsa.version: [1, 2]\namdhsa.kernels:\n{metadata}.end_amdgpu_metadata\n",
        specs[0].target
    )
}

pub fn link(shop: &Workshop, name: &str, specs: &[Spec], code: &str) {
    shop.write("linked.s", source(specs, code));
    let gpu = specs[0].target.gpu.name;
    shop.make(name, &format!("clang-22 -target amdgcn-amd-amdhsa -mcpu={gpu} linked.s"));
}

fn essence(program: &Value) -> Value {
    let keys = ["waves_per_simd", "llvm_waves_per_simd", "workgroups", "limiters"];
    json!(keys.map(|key| &program["occupancy"][key]))
}

fn explained(target: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    let (status, report) = wavebits_json(&["explain", "-t", target], input);
    assert_eq!(status, 0, "{}", report["diagnostics"]);
    report["programs"].as_array().unwrap().iter().map(essence).collect()
}

#[test]
fn random_kernels_get_one_occupancy_by_every_route() {
    let Some(shop) = Workshop::open() else { return };
    let mut random = Rng::with_seed(19);
    for target in TARGETS {
        let specs: Vec<Spec> =
            (0..30).map(|number| Spec::random(target, number, &mut random)).collect();
        link(&shop, "all.co", &specs, "");
        let rows = shop.inspect(&["--json", "--details", "all.co"]).lines();
        let of_link = |row: &Value| {
            essence(&json!(wavebits::explain(None, row["link"].as_str().unwrap()))["programs"][0])
        };
        let routes = [
            ("source", explained(target, source(&specs, ""))),
            ("object", explained(target, shop.read("all.co"))),
            ("rows", rows.iter().map(essence).collect()),
            ("links", rows.iter().map(of_link).collect()),
            ("metadata", explained(target, specs.iter().map(Spec::metadata).collect::<String>())),
            ("remarks", explained(target, specs.iter().map(Spec::remarks).collect::<String>())),
            ("CSV", explained(target, shop.inspect(&["--csv", "all.co"]).out)),
        ];
        for (route, answers) in routes {
            assert_eq!(answers.len(), specs.len(), "{route}");
            for (spec, answer) in specs.iter().zip(answers) {
                assert_eq!(answer, spec.of_flags(), "{target}, by {route}:\n{}", spec.metadata());
            }
        }
    }
}

#[test]
fn what_a_command_prints_reads_back_as_the_same_program() {
    let mut random = Rng::with_seed(20);
    for mut document in kinds::ALL.iter().flat_map(|kind| kind.presets).map(|it| it.document()) {
        if document.is_kernel() {
            document.mend(wavebits::register::fields::VGPRS, random.u32(8..64));
        }
        let (target, kind) = (document.target.to_string(), document.kind.key);
        let words: Vec<String> =
            document.dwords().iter().map(|word| format!("{word:#x}")).collect();
        let link = wavebits::link::Link::of(&document).to_string();
        let decode =
            ["decode", kind, "-t", &target].into_iter().chain(words.iter().map(String::as_str));
        for command in [decode.collect(), vec!["explain", &link]] {
            let plain = wavebits(&command, "").stdout;
            let with_link = wavebits(&[&command[..], &["--link"]].concat(), "").stdout;
            let link_alone = with_link[plain.len()..].to_vec();
            for printed in [plain, with_link, link_alone] {
                let text = String::from_utf8(printed).unwrap();
                let again = json!(wavebits::explain(None, &text));
                let found = (
                    &again["target"],
                    &again["programs"][0]["kind"],
                    &again["programs"][0]["words"],
                );
                assert_eq!(
                    found,
                    (&json!(target), &json!(kind), &json!(document.dwords())),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn an_edit_of_the_output_wins_over_its_link() {
    let printed =
        wavebits(&["explain", "--link"], source(&[Spec::plain("gfx906", "k")], "")).stdout;
    let edited =
        String::from_utf8(printed).unwrap().replace("next_free_vgpr 21", "next_free_vgpr 128");
    let occupancy = wavebits::explain(None, &edited).programs.remove(0).occupancy.unwrap();
    assert_eq!(
        (occupancy.waves_per_simd, occupancy.workgroup_size_is),
        (2, wavebits::SizeBasis::Largest)
    );
    assert!(wavebits::explain(None, &edited.replace("vgpr 128", "vgpr 999")).has_errors());
}

#[test]
fn a_link_is_printed_only_on_request_and_only_if_it_can_be_read() {
    let text =
        |args: &[&str], input: &str| String::from_utf8(wavebits(args, input).stdout).unwrap();
    let wait = ["decode", "waitcnt", "-t", "gfx900", "0xc07f"];
    assert!(!text(&wait, "").contains("#v="));
    let whole =
        text(&[&wait[..], &["--link", "--site", "https://example.org/wavebits/"]].concat(), "");
    assert!(whole.ends_with(
        "; link: https://example.org/wavebits/#v=1&gpu=gfx900&kind=waitcnt&words=c07f\n"
    ));
    let stream = "0xc0017600 0x00000207 0x12345678\n".repeat(50_000);
    let (status, report) = wavebits_json(&["decode", "pm4", "-t", "gfx1100"], stream);
    assert_eq!((status, &report["link"]), (0, &Value::Null));
}

#[test]
fn every_command_takes_a_binary() {
    let Some(shop) = Workshop::open() else { return };
    link(&shop, "k.hsaco", &[Spec::plain("gfx942", "k")], "");
    let bytes = &shop.kernels("k.hsaco")[0]["bytes"];
    let launch = ["launch", "--grid", "256", "--workgroup", "256"];
    for command in [&["explain"][..], &["kd", "decode"], &["decode", "descriptor"], &launch] {
        let (status, report) = wavebits_json(command, shop.read("k.hsaco"));
        assert_eq!((status, &report["programs"][0]["bytes"]), (0, bytes), "{command:?}");
    }
}

#[test]
fn every_command_reports_an_incomplete_block() {
    for command in [&["explain"][..], &["occupancy"], &["launch", "--grid=64", "--workgroup=64"]] {
        let (_, report) = wavebits_json(
            &[command, &["-t", "gfx900"]].concat(),
            common::block("next_free_sgpr 8"),
        );
        assert!(report["diagnostics"].to_string().contains("incomplete-block"), "{command:?}");
    }
}

#[test]
fn the_names_for_one_path_agree() {
    let block = format!("$ cat k.s\n{}", common::block("next_free_vgpr 37, next_free_sgpr 8"));
    let cases = [
        (["kd", "encode"], ["encode", "descriptor"], block.as_str()),
        (["config", "encode"], ["encode", "config"], r#"{"vgprs": 24}"#),
        (["config", "decode"], ["decode", "config"], ".long 47176, 9"),
    ];
    for (first, second, input) in cases {
        let [first, second] =
            [first, second].map(|it| wavebits_json(&[it[0], it[1], "-t", "gfx900"], input));
        assert_eq!((first.0, &first.1), (0, &second.1));
    }
}

#[test]
fn each_gpu_of_one_text_keeps_its_own_metadata() {
    let small = Spec::plain("gfx1100", "k");
    let large = Spec { vgprs: 200, lds: 4096, ..Spec::plain("gfx942", "k") };
    let text = source(&[small], "") + &source(&[large], "");
    let report = wavebits::explain(None, &text);
    let waves = report
        .programs
        .iter()
        .map(|it| (it.target.as_deref(), it.occupancy.as_ref().unwrap().waves_per_simd));
    assert_eq!(waves.collect::<Vec<_>>(), [(None, 16), (Some("gfx942"), 2)]);
    assert!(!report.has_warnings(), "{:?}", report.diagnostics);
    assert_eq!(explained("gfx942", &text).len(), 1);
}

#[test]
fn metadata_past_a_limit_is_reported() {
    let argument = "      - { .size: 1, .offset: 0, .value_kind: by_value }\n";
    let arguments = argument.repeat(wavebits::limits::files::ARGUMENTS + 1);
    let text = source(&[Spec::plain("gfx906", "k")], "")
        .replace(".end_amdgpu", &format!("    .args:\n{arguments}.end_amdgpu"));
    let report = wavebits::explain(None, &text);
    assert!(
        report.diagnostics[0].message.contains("more than 4096 arguments"),
        "{:?}",
        report.diagnostics
    );
    let padding: String = (0..100).map(|key| format!("    .x{key}: 1\n")).collect();
    let text = source(&[Spec::plain("gfx906", "k")], "")
        .replace("    .max_flat", &(padding + "    .max_flat"));
    let occupancy = wavebits::explain(None, &text).programs.remove(0).occupancy.unwrap();
    assert_eq!(occupancy.workgroup_size_is, wavebits::SizeBasis::Largest);
}

#[test]
fn a_launch_unlike_the_required_workgroup_is_warned_of() {
    let text = source(&[Spec::plain("gfx906", "k")], "")
        .replace(".end_amdgpu", "    .reqd_workgroup_size: [16, 16, 1]\n.end_amdgpu");
    for (shape, warns) in [("16,16", false), ("256", true), ("8,8", true)] {
        let (_, report) = wavebits_json(&["launch", "--grid", shape, "--workgroup", shape], &text);
        assert_eq!(
            report["diagnostics"].to_string().contains("workgroup-not-as-required"),
            warns,
            "{shape}"
        );
    }
}
