//! R600 programs against llc 22's recorded answers, and the round trip on random programs.

mod common;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use wavebits::kinds::config::{self, Stage};
use wavebits::r600::explain::{PRESETS, differences, variants};
use wavebits::r600::{self, Assembly, Hints};
use wavebits::target::{GPUS, Gpu, Target, cap};

fn gpu(name: &str) -> &'static Gpu {
    Gpu::find(name).unwrap()
}

fn processors() -> Vec<&'static Gpu> {
    GPUS.iter().filter(|gpu| gpu.has(cap::TERASCALE)).collect()
}

fn parts(case: &Value) -> (&'static Gpu, &str) {
    (gpu(case["target"].as_str().unwrap()), case["source"].as_str().unwrap())
}

fn source_of(assembly: &Assembly, lds_bytes: u32) -> String {
    let hints = Hints { stage: Some(assembly.stage()), lds_bytes };
    let decoded = r600::disassemble(assembly.gpu, &assembly.bytes(), hints).unwrap();
    assert!(decoded.diagnostics.iter().all(|d| d.code != "inexpressible-bits"));
    decoded.assembly.unwrap_or_else(|| panic!("{:?}", decoded.diagnostics)).canonical_source()
}

#[test]
fn every_vector_assembles_as_llc_does_and_decodes_to_its_source() {
    for case in common::vectors("r600") {
        let (gpu, source) = parts(&case);
        let assembly = r600::assemble(gpu, source).unwrap();
        assert_eq!(json!(assembly.cf()), case["cf"], "{source}");
        assert_eq!(json!(hex::encode(assembly.bytes())), case["text"], "{source}");
        assert_eq!(json!(assembly.pairs), case["pairs"], "{source}");
        let lds = source.lines().find_map(|line| line.strip_prefix(".lds "));
        assert_eq!(source_of(&assembly, lds.map_or(0, |bytes| bytes.parse().unwrap())), source);
    }
}

#[test]
fn the_vectors_use_all_190_opcodes() {
    let mut unseen = r600::opcodes();
    assert_eq!(unseen.len(), 190);
    for case in common::vectors("r600") {
        for line in parts(&case).1.lines() {
            let words: Vec<&str> = line.split_whitespace().take(2).collect();
            unseen.remove(words[0]);
            unseen.remove(words.join(" ").as_str());
        }
    }
    assert_eq!(unseen, BTreeSet::new());
}

#[test]
fn named_fields_account_for_every_bit_that_llc_sets() {
    for case in common::vectors("r600").iter().step_by(3) {
        let (gpu, source) = parts(case);
        let picture = r600::assemble(gpu, source).unwrap().picture(None);
        let words: Vec<u8> =
            picture.entries().flat_map(|e| &e.row.words).flat_map(|w| w.to_le_bytes()).collect();
        assert_eq!(json!(hex::encode(words)), case["text"]);
        for entry in picture.entries() {
            for word in entry.row.fields(gpu) {
                let named = word.fields.iter().filter(|field| field.name != "RESERVED");
                assert_eq!(
                    named.map(|field| field.value << field.lsb).sum::<u32>(),
                    word.value,
                    "{}",
                    entry.row
                );
            }
        }
    }
}

/// Straight-line statements that llc has taken on this processor, in runs that end a group.
fn material(cases: &[Value], gpu: &Gpu) -> Vec<String> {
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    let lines = cases
        .iter()
        .map(parts)
        .filter(|(other, _)| *other == gpu)
        .flat_map(|(_, source)| source.lines());
    for line in lines
        .map(str::trim)
        .filter(|line| line.contains(' ') && !line.starts_with('.') && !line.starts_with("ALU"))
    {
        piece += &format!("{line}\n");
        let is_transfer =
            ["TEX_", "VTX_", "EXPORT", "MEM_"].iter().any(|start| line.starts_with(start));
        if is_transfer || line.split(' ').nth(1) == Some("*") {
            pieces.push(std::mem::take(&mut piece));
        }
    }
    pieces
}

fn random_block(rng: &mut fastrand::Rng, pieces: &[String], depth: u32, in_loop: bool) -> String {
    const TEST: &str = "PRED_SETE * ExecMask,PredicateBit (MASKED), T0.X, 0.0\n";
    let mut out = String::new();
    for _ in 0..rng.u32(0..4) {
        out += &match rng.u32(0..if depth == 0 { 4 } else { 7 }) {
            0 if in_loop => ["BREAK\n", "CONTINUE\n"][rng.usize(0..2)].into(),
            0..4 => pieces[rng.usize(..pieces.len())].clone(),
            4 => format!("LOOP\n{}ENDLOOP\n", random_block(rng, pieces, depth - 1, true)),
            arms => {
                let bodies: Vec<String> =
                    (4..arms).map(|_| random_block(rng, pieces, depth - 1, in_loop)).collect();
                format!("{TEST}IF\n{}ENDIF\n", bodies.join("ELSE\n"))
            }
        };
    }
    out
}

#[test]
fn source_to_code_to_source_is_stable() {
    let (cases, mut rng) = (common::vectors("r600"), fastrand::Rng::with_seed(600));
    for gpu in processors() {
        let pieces = material(&cases, gpu);
        for _ in 0..40 {
            let stage = r600::STAGES[rng.usize(..4)].name();
            let source = format!(".stage {stage}\n{}", random_block(&mut rng, &pieces, 7, false));
            let first = r600::assemble(gpu, &source).unwrap();
            let decoded = source_of(&first, 0);
            assert_eq!(
                decoded.lines().map(str::trim).collect::<Vec<_>>(),
                source.lines().collect::<Vec<_>>()
            );
            let second = r600::assemble(gpu, &decoded).unwrap();
            assert_eq!((first.words, first.pairs), (second.words, second.pairs));
        }
    }
}

#[test]
fn damaged_code_is_recovered_exactly_or_says_that_it_is_not() {
    let mut rng = fastrand::Rng::with_seed(700);
    for case in common::vectors("r600") {
        let mut code = hex::decode(case["text"].as_str().unwrap()).unwrap();
        let bit = rng.usize(..8 * code.len());
        code[bit / 8] ^= 1 << (bit % 8);
        let decoded = r600::disassemble(parts(&case).0, &code, Hints::default()).unwrap();
        let admitted = decoded
            .diagnostics
            .iter()
            .any(|d| ["inexpressible-bits", "not-in-language"].contains(&d.code));
        assert_ne!(decoded.assembly.is_some_and(|assembly| assembly.bytes() == code), admitted);
        assert!(!decoded.listing.to_string().is_empty());
    }
}

#[test]
fn presets_are_clean_on_every_processor() {
    for preset in PRESETS {
        for gpu in processors() {
            assert_eq!(r600::assemble(gpu, preset.source).unwrap().remarks, [], "{}", preset.title);
        }
    }
}

#[test]
fn steps_patch_addresses_and_end_in_the_finished_program() {
    let assembly = r600::assemble(gpu("cedar"), PRESETS[0].source).unwrap();
    let jump_after = |step| assembly.picture(Some(step)).controls[1].row.to_string();
    assert_eq!([jump_after(1), jump_after(3)], ["JUMP @? POP:0", "JUMP @3 POP:0"]);
    assert_eq!(assembly.steps()[3].patched, [1]);

    for case in common::vectors("r600").iter().step_by(7) {
        let (gpu, source) = parts(case);
        let assembly = r600::assemble(gpu, source).unwrap();
        let steps = assembly.steps();
        assert_eq!(assembly.picture(Some(steps.len() - 1)), assembly.picture(None));
        let peak = steps.iter().map(|step| step.entries()).max().unwrap();
        let floor = u32::from(assembly.stage() == Stage::Vertex);
        assert_eq!(u64::from(peak.max(floor)), case["pairs"][0][1].as_u64().unwrap() >> 8);
    }
}

#[test]
fn a_change_of_processor_is_explained() {
    let on = |name| r600::assemble(gpu(name), PRESETS[2].source).unwrap();
    assert_eq!(
        differences(&on("juniper"), &on("redwood")),
        [
            "Separate PUSH instructions: 0 → 1. redwood needs them once IFs hold more than 3 sub-entries."
        ]
    );
    assert!(differences(&on("juniper"), &on("cypress"))[0].starts_with("Nothing"));
    let with_push =
        variants(PRESETS[2].source).into_iter().find(|variant| variant.summary.contains("PUSH"));
    let names: Vec<&str> = with_push.unwrap().gpus.iter().map(|gpu| gpu.name).collect();
    assert_eq!(names, ["redwood", "sumo", "barts", "caicos", "turks"]);
}

#[test]
fn plain_resources_give_the_pairs_of_llc() {
    if !common::have(&["llc-22"]) {
        return;
    }
    let conventions = ["kernel", "ps", "vs", "gs", "es", "hs", "ls"];
    let functions =
        conventions.map(|name| format!("define amdgpu_{name} void @{name}() {{ ret void }}\n"));
    for name in ["r600", "rv770", "cedar", "barts", "cayman"] {
        let listing =
            common::run("llc-22", &["-mtriple=r600", &format!("-mcpu={name}")], functions.concat())
                .stdout;
        let listing = String::from_utf8(listing).unwrap();
        let words = listing
            .lines()
            .filter_map(|line| line.trim().strip_prefix(".long")?.trim().parse().ok());
        let ours = Stage::ALL.into_iter().flat_map(|stage| {
            let program = config::Program {
                stage,
                stack_size: (stage == Stage::Vertex).into(),
                ..Default::default()
            };
            config::encode(Target::new(gpu(name)), &program).unwrap().pairs()
        });
        assert_eq!(
            ours.flat_map(<[u32; 2]>::from).collect::<Vec<_>>(),
            words.collect::<Vec<u32>>()
        );
    }
}

#[test]
fn the_command_line_goes_both_ways() {
    let (status, report) =
        common::wavebits_json(&["r600", "asm", "-t", "Cedar"], PRESETS[3].source);
    let program = &report["programs"][0];
    assert_eq!((status, &program["pairs"]), (0, &json!([[0x28844, 2], [0x2880c, 0x40]])));
    let link = wavebits::link::Link::parse(report["link"].as_str().unwrap()).unwrap();
    assert_eq!(link.get(r600::LINK_KEY), Some(PRESETS[3].source));

    let hex = program["text"].as_str().unwrap();
    let raw = hex::decode(hex).unwrap();
    let words =
        raw.as_chunks().0.iter().map(|&word| format!("0x{:08X},\r\n", u32::from_le_bytes(word)));
    let spaced = raw.iter().map(|byte| format!("{byte:02x} ")).collect::<String>();
    for input in
        [hex.into(), raw.clone(), words.collect::<String>().into_bytes(), spaced.into_bytes()]
    {
        let (status, report) = common::wavebits_json(&["r600", "disasm", "-t", "cedar"], input);
        assert_eq!((status, &report["programs"][0]["source"]), (0, &program["source"]));
    }

    let (status, report) = common::wavebits_json(&["r600", "asm", "-t", "gfx900"], "");
    assert_eq!((status, &report["diagnostics"][0]["code"]), (1, &json!("wrong-target")));
    let resources =
        r#"{"stage": "compute", "gprs": 9, "stack_size": 2, "kill": true, "lds_bytes": 5}"#;
    let (_, report) = common::wavebits_json(&["config", "encode", "-t", "cayman"], resources);
    assert_eq!(
        report["programs"][0]["pairs"],
        json!([[0x288d4, 0x209], [0x2880c, 0x40], [0x288e8, 2]])
    );
}
