//! Two builds compared, and the gates that a CI job sets on one.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::common;
use crate::workshop::Workshop;

/// A kernel's name, VGPRs, spilled VGPRs and bytes of scratch.
type Spec<'a> = (&'a str, u32, u32, u32);

fn source(kernels: &[Spec]) -> String {
    let mut text = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\n".to_owned();
    let mut metadata = ".amdgpu_metadata\namdhsa.version: [1, 2]\namdhsa.kernels:\n".to_owned();
    for &(name, vgprs, spills, scratch) in kernels {
        let block = common::block(&format!(
            "next_free_vgpr {vgprs}, next_free_sgpr 10, accum_offset 4, \
             private_segment_fixed_size {scratch}, enable_private_segment 1"
        ));
        text += &format!(
            ".text\n.globl {name}\n.p2align 8\n.type {name},@function\n{name}:\ns_endpgm\n"
        );
        text += &format!(
            ".rodata\n.p2align 6\n{}",
            block.replace("kernel k", &format!("kernel {name}"))
        );
        metadata += &format!(
            "  - .name: {name}
    .symbol: {name}.kd
    .vgpr_count: {vgprs}
    .vgpr_spill_count: {spills}
    .sgpr_count: 16
    .sgpr_spill_count: 0
    .private_segment_fixed_size: {scratch}
    .group_segment_fixed_size: 0
    .kernarg_segment_size: 0
    .kernarg_segment_align: 8
    .wavefront_size: 64
    .max_flat_workgroup_size: 256\n"
        );
    }
    text + &metadata + ".end_amdgpu_metadata\n"
}

/// Writes `NAME.s`, and links it as `NAME.co`.
fn build(shop: &Workshop, name: &str, kernels: &[Spec]) {
    shop.write(&format!("{name}.s"), source(kernels));
    shop.run(&format!(
        "clang-22 -target amdgcn-amd-amdhsa -mcpu=gfx942 -nogpulib {name}.s -o {name}.co"
    ));
}

fn two_builds() -> Option<Workshop> {
    let shop = Workshop::open()?;
    let old = [
        ("same", 32, 0, 0),
        ("gone", 32, 0, 0),
        ("faster", 128, 0, 0),
        ("spilling", 32, 0, 0),
        ("slower", 64, 0, 0),
        ("halved", 256, 0, 0),
        ("grown", 32, 0, 0),
    ];
    let new = [
        ("fresh", 32, 0, 0),
        ("grown", 40, 0, 0),
        ("halved", 264, 0, 0),
        ("slower", 72, 0, 0),
        ("spilling", 32, 3, 16),
        ("faster", 64, 0, 0),
        ("same", 32, 0, 0),
    ];
    build(&shop, "old", &old);
    build(&shop, "new", &new);
    Some(shop)
}

fn run(shop: &Workshop, args: &str) -> (i32, String) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_wavebits"));
    let output = command.args(args.split(' ')).current_dir(shop.path()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn diff(shop: &Workshop, args: &str) -> (i32, Value) {
    let (status, text) = run(shop, &format!("diff --json {args}"));
    (status, serde_json::from_str(&text).unwrap())
}

fn fates(report: &Value) -> Vec<String> {
    let kernels = report["kernels"].as_array().unwrap().iter();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    kernels.map(|kernel| text(&kernel["change"]) + " " + &text(&kernel["name"])).collect()
}

#[test]
fn kernels_are_matched_by_name_and_listed_worst_first() {
    let Some(shop) = two_builds() else { return };
    let expected = [
        "changed halved",
        "changed slower",
        "changed spilling",
        "removed gone",
        "added fresh",
        "changed grown",
        "changed faster",
    ];
    for files in ["old.co new.co", "old.s new.s", "old.s new.co"] {
        let (status, report) = diff(&shop, files);
        assert_eq!((status, fates(&report)), (0, expected.map(String::from).to_vec()), "{files}");
        assert_eq!(report["same_kernels"], 1);
        let waves = |side: &str| report["kernels"][1][side]["occupancy"]["waves_per_simd"].clone();
        assert_eq!((waves("before"), waves("after")), (json!(8), json!(7)));
    }
    let (_, text) = run(&shop, "diff old.co new.co");
    assert!(text.contains("spills 0 -> 3, scratch 0 -> 16"), "{text}");
    assert!(
        text.ends_with("3 worse, 1 removed, 1 added, 1 changed, 1 better, 1 the same\n"),
        "{text}"
    );
}

#[test]
fn a_gate_fails_only_on_its_own_loss() {
    let Some(shop) = two_builds() else { return };
    let status = |args: &str| diff(&shop, args).0;
    for (kernel, loss) in [("slower", "waves"), ("spilling", "spills"), ("spilling", "scratch")] {
        assert_eq!(status(&format!("old.co new.co -k {kernel} --fail-on {loss}")), 1);
        assert_eq!(status(&format!("new.co old.co -k {kernel} --fail-on {loss}")), 0);
    }
    assert_eq!(status("old.co new.co -k slower --fail-on spills,scratch"), 0);
    assert_eq!(status("old.co new.co -k misspelt --fail-on waves"), 1);
    assert_eq!(status("old.co old.co --fail-on waves,spills,scratch"), 0);
}

#[test]
fn repeated_names_pair_off_with_their_equals_first() {
    let Some(shop) = Workshop::open() else { return };
    for (name, vgprs) in [("a", 32), ("b", 128), ("c", 256)] {
        build(&shop, name, &[("k", vgprs, 0, 0)]);
    }
    shop.run("ar rc ab.a a.co b.co && ar rc ba.a b.co a.co && ar rc ca.a c.co a.co");
    assert_eq!(diff(&shop, "ab.a ba.a").1["kernels"], json!([]));
    let (_, report) = diff(&shop, "ab.a ca.a");
    assert_eq!(fates(&report), ["changed k"]);
    let kernel = &report["kernels"][0];
    assert_eq!((&kernel["before"]["vgprs"], &kernel["after"]["vgprs"]), (&json!(128), &json!(256)));
}

#[test]
fn inspect_sorts_sums_up_and_holds_kernels_to_limits() {
    let Some(shop) = two_builds() else { return };
    let (_, sorted) = run(&shop, "inspect --json --sort waves old.co new.co");
    let line = |line| serde_json::from_str::<Value>(line).unwrap();
    let waves =
        sorted.lines().map(|text| line(text)["occupancy"]["waves_per_simd"].as_u64().unwrap());
    assert_eq!(waves.take(5).collect::<Vec<_>>(), [1, 2, 4, 7, 8]);

    let (_, summary) = run(&shop, "inspect --json --summary new.co");
    let expected = json!({
        "target": "gfx942", "kernels": 7, "waves": {"1": 1, "7": 1, "8": 5},
        "with_spills": 1, "with_scratch": 1, "warnings": {},
    });
    assert_eq!(line(&summary), expected);

    let status = |args: &str| run(&shop, &format!("inspect {args}")).0;
    assert_eq!([status("--min-waves 2 old.co"), status("--min-waves 2 new.co")], [0, 1]);
    assert_eq!([status("--max-spills 3 new.co"), status("--max-spills 2 new.co")], [0, 1]);
    assert_eq!(status("--min-waves 2 -k slower new.co"), 0);
    assert_eq!(status("--min-waves 2 -k misspelt new.co"), 1);
}

#[test]
fn vgprs_mean_the_same_to_inspect_and_to_occupancy() {
    let Some(shop) = two_builds() else { return };
    let (_, table) = run(&shop, "inspect -k halved new.co");
    let cells: Vec<&str> = table.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(cells[..2], ["4", "260"]);
    let (_, table) = run(&shop, "inspect -k faster old.co");
    let cells: Vec<&str> = table.lines().nth(1).unwrap().split_whitespace().collect();
    let (_, answer) =
        run(&shop, &format!("occupancy -t gfx942 --vgprs {} --agprs {}", cells[0], cells[1]));
    assert!(answer.starts_with(&format!("{} of 8 waves", cells[6])), "{table}{answer}");
    // The JSON key holds the total, which the flag takes when it stands alone.
    assert!(run(&shop, "occupancy -t gfx942 --vgprs 264").1.starts_with("1 of 8 waves"));
    assert!(run(&shop, "occupancy new.co -k halved").1.starts_with("1 of 8 waves"));
    assert_eq!(run(&shop, "occupancy new.co").0, 1);
}

#[test]
fn a_closed_pipe_leaves_the_exit_status_alone() {
    let Some(shop) = two_builds() else { return };
    shop.write("warns.s", common::block("next_free_vgpr 8, next_free_sgpr 8"));
    let cases = [
        ("inspect --min-waves 2 new.co", 1),
        ("inspect --min-waves 1 new.co", 0),
        ("diff --fail-on waves old.co new.co", 1),
        ("kd encode -t gfx1100 --deny-warnings warns.s", 1),
        ("kd encode -t gfx1100 --only text --deny-warnings warns.s", 1),
    ];
    for (args, expected) in cases {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_wavebits"));
        command.args(args.split(' ')).current_dir(shop.path()).stdin(Stdio::null());
        let status = command.stderr(writer.try_clone().unwrap()).stdout(writer).status().unwrap();
        assert_eq!(status.code(), Some(expected), "{args}");
    }
}
