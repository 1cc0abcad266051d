//! `wavebits run`.

use serde_json::json;

use crate::common::{wavebits, wavebits_json};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn printed(line: &str, stdin: &str) -> String {
    let output = wavebits(&words(line), stdin);
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn vector_add() -> String {
    printed("run -t gfx942 --preset vector-add --source", "")
}

#[test]
fn a_presets_source_runs_with_the_options_that_it_names() {
    let source = vector_add();
    let line = source.lines().find_map(|line| line.strip_prefix(";   wavebits ")).unwrap();
    let text = printed(&line.replace("FILE", "-"), &source);
    assert_eq!(text, printed("run -t gfx942 --preset vector-add", ""));
    assert!(text.contains("out: f32x100, 99 changed\n     [0]     0.0   101.0   202.0"), "{text}");
    assert!(text.contains("and 36 more"), "{text}");
    assert!(
        printed("run -t gfx942 --preset vector-add --print 2", "").contains("[96]  96.0  97.0")
    );
}

#[test]
fn a_file_is_read_but_not_written_and_results_are_saved_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let [given, saved] =
        ["a.bin", "out.bin"].map(|name| folder.path().join(name).display().to_string());
    let floats = |values: [f32; 2]| values.map(f32::to_le_bytes).concat();
    std::fs::write(&given, floats([1.5, 2.0])).unwrap();
    let line = format!(
        "run --grid 2 --workgroup 64 --arg 2 --arg @{given} --arg f32@{given} --arg f32x2:10 --save out={saved}"
    );
    let (status, report) = wavebits_json(&words(&line), vector_add());
    let run = &report["programs"][0]["run"];
    assert_eq!((status, &run["finished"], &run["steps"]), (0, &json!(true), &json!(15)));
    assert_eq!(run["buffers"][0]["bytes"], hex::encode(floats([11.5, 12.0])));
    assert_eq!(std::fs::read(saved).unwrap(), floats([11.5, 12.0]));
    assert_eq!(std::fs::read(given).unwrap(), floats([1.5, 2.0]));
}

#[test]
fn a_fault_names_its_instruction_wave_and_lanes() {
    let line = "run --grid 128 --workgroup 64 --arg 102 --arg f32x100 --arg f32x128 --arg f32x128";
    let source = vector_add();
    let (status, report) = wavebits_json(&words(line), &source);
    let (finding, said) = (&report["programs"][0]["run"]["findings"][0], &report["diagnostics"][0]);
    assert_eq!(
        (status, &said["code"], &said["offset"]),
        (1, &json!("memory-fault"), &finding["offset"])
    );
    assert_eq!((&finding["group"], &finding["lanes"]), (&json!([1, 0, 0]), &json!([36, 37])));
    assert_eq!(
        said["line"],
        source.lines().position(|line| line.contains("global_store")).unwrap() + 1
    );
    assert!(printed(line, &source).contains("|   global_store_dword"));
}

#[test]
fn a_trace_follows_one_wave_and_a_profile_counts_all() {
    let trace = printed("run -t gfx1100 --preset vector-add --trace --group 1 --wave 1", "");
    assert!(trace.starts_with("wave 1 of workgroup 1\n"), "{trace}");
    assert!(trace.contains("s_and_saveexec_b32 s12, vcc_lo\n            s12 = ffffffff\n            exec_lo = 0000000f"), "{trace}");
    let profile = printed("run -t gfx1100 --preset transpose --profile", "");
    assert!(profile.contains("up to 32-way bank conflicts, 992 cycles added"), "{profile}");
}

#[test]
fn a_new_kernel_runs_as_it_is() {
    for target in ["gfx803", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1201"] {
        let source = wavebits(&["kd", "new", "-t", target, "void k(float* p, int n)"], "").stdout;
        for line in
            ["run --grid 64 --workgroup 64", "run --grid 64 --workgroup 64 --arg f32x4 --arg 4"]
        {
            let (status, report) = wavebits_json(&words(line), &source);
            assert_eq!((status, &report["diagnostics"]), (0, &json!([])), "{target}");
        }
    }
}

#[test]
fn the_tables_say_which_opcodes_run() {
    let (_, tables) = wavebits_json(&words("tables -t gfx1100"), "");
    let rows = tables["opcodes"].as_array().unwrap();
    let runs = |name: &str| rows.iter().find(|row| row["name"] == name).unwrap()["runs"] == true;
    assert!(runs("v_wmma_f32_16x16x16_f16") && runs("v_add_f32"));
    assert!(!runs("image_sample") && !runs("exp"));
}

#[test]
fn what_cannot_start_is_refused_with_its_cause() {
    let source = vector_add();
    for (options, code, cause) in [
        ("--arg 1", "bad-launch", "how large the launch is"),
        (
            "--grid 1 --workgroup 1 --arg 1 --arg 2 --arg 3 --arg 4 --arg 5",
            "bad-launch",
            "takes 4 arguments, not 5",
        ),
        ("--grid 1 --workgroup 1 --arg 1 --arg f32x4:oops", "out-of-range", "`out` cannot be"),
        ("--grid 1 --workgroup 1 --arg @/no/such/file", "unreadable-file", "/no/such/file"),
        (
            "--grid 1 --workgroup 1 --arg 1 --arg f32x4 --save b=x",
            "out-of-range",
            "no buffer is named `b`",
        ),
        ("--grid 4000000000 --workgroup 64", "limit-exceeded", "waves"),
        (
            "--grid 1 --workgroup 1 --arg 1 --arg f64x134217728 --arg u8x1",
            "limit-exceeded",
            "buffers",
        ),
        ("--grid 1 --workgroup 1 --dynamic-lds 99999", "", "LDS"),
    ] {
        let (status, report) = wavebits_json(&words(&format!("run {options}")), &source);
        let error = &report["diagnostics"][0];
        assert!(
            status == 1 && error["code"].as_str().unwrap().starts_with(code),
            "{options}: {error}"
        );
        assert!(error["message"].as_str().unwrap().contains(cause), "{options}: {error}");
    }
    let small = "run -t gfx942 --grid 64 --workgroup 64";
    assert!(printed(&format!("{small} --trace --wave 1"), &source).contains("there is no wave 1"));
    assert!(printed(small, "v_mov_b32 v0, 1\ns_endpgm\n").contains("no descriptor"));
    assert!(printed(small, &source.replace("v_add_f32", "v_ad_f32")).contains("v_ad_f32"));
    let (status, report) = wavebits_json(&words("run -t gfx700 --preset strided"), "");
    assert_eq!((status, &report["diagnostics"][0]["code"]), (1, &json!("not-modelled")));
}
