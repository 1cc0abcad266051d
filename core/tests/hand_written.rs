//! Assembly as people write it by hand: included files, unknown conditions and damaged lines.

mod common;

use serde_json::Value;

const BLOCK: &str = "next_free_vgpr 8, next_free_sgpr 8, group_segment_fixed_size n";

fn lds_or_error(prelude: &str) -> Result<u32, String> {
    let reading = common::assemble("gfx900", &format!("{prelude}\n{}", common::block(BLOCK)));
    match reading.documents().next() {
        Some(kernel) => Ok(u32::from_le_bytes(kernel.bytes()[..4].try_into().unwrap())),
        None => Err(reading.diagnostics()[0].to_string()),
    }
}

fn codes(report: &Value) -> Vec<&str> {
    let diagnostics = report["diagnostics"].as_array().unwrap();
    diagnostics.iter().map(|found| found["code"].as_str().unwrap()).collect()
}

#[test]
fn an_unknown_condition_matters_only_if_a_descriptor_depends_on_it() {
    let harmless = [
        "n = 5\n.if x\ns_nop 0\n.else\nother = 1\n.endif",
        "n = 5\n.if x\n.error \"no\"\n.end\n.endif",
        ".if x\nn = 1\n.endif\nn = 5",
        "n = 5\n.rept x\ns_nop 0\n.endr",
        ".macro m\n.if x\n.exitm\n.endif\n.endm\nm\nn = 5",
        ".if x\nv_nop v1\n.endif\nv_nop v4\nn = .amdgcn.next_free_vgpr",
    ];
    for prelude in harmless {
        assert_eq!(lds_or_error(prelude), Ok(5), "{prelude}");
    }
    let decisive = [
        "n = 5\n.if x\nn = 6\n.endif",
        "n = 5\n.if 0\n.elseif x\n.else\nn = 6\n.endif",
        "n = 5\n.macro put name\n\\name = 6\n.endm\n.if x\nput n\n.endif",
        "n = 5\n.if x\ny = 1\n.endif\n.ifdef y\nn = 6\n.endif",
        "n = 5\n.macro m\n.if x\n.exitm\n.endif\nn = 6\n.endm\nm",
        "n = 5\ni = 0\n.rept x\n.if i == 3\nn = 6\n.endif\ni = i + 1\n.endr",
        "v_nop v4\n.if x\nv_nop v9\n.endif\nn = .amdgcn.next_free_vgpr",
        "v_nop v[x]\nv_nop v9\nn = .amdgcn.next_free_vgpr",
        "n = 5\n.if x",
    ];
    for prelude in decisive {
        let error = lds_or_error(prelude).unwrap_err();
        assert!(error.contains("`x` is not defined"), "{prelude}: {error}");
    }
}

#[test]
fn included_files_are_followed_and_a_missing_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    std::fs::create_dir(path("lib")).unwrap();
    let source = format!(".include \"near.inc\"\n{}", common::block(BLOCK));
    std::fs::write(path("k.s"), source).unwrap();
    std::fs::write(path("near.inc"), ".include \"far.inc\"\r\nn = 2 * half\r\n").unwrap();
    std::fs::write(path("lib/far.inc"), "half = 8\n").unwrap();
    let encode = |flags: &[&str]| {
        let args = [&["kd", "encode", "-t", "gfx900"], flags].concat();
        common::wavebits_json(&args, "").1
    };

    let report = encode(&["-I", &path("lib"), &path("k.s")]);
    assert!(report["programs"][0]["bytes"].as_str().unwrap().starts_with("10000000"));

    let report = encode(&[&path("k.s")]);
    assert_eq!(codes(&report), ["undefined-symbol", "include-missing"]);
    assert!(report["diagnostics"][0]["message"].as_str().unwrap().contains("`far.inc`"));

    std::fs::write(path("far.inc"), "\n\n.error \"stop\"\n").unwrap();
    let error = &encode(&[&path("k.s")])["diagnostics"][0];
    assert!(error["message"].as_str().unwrap().starts_with("in `far.inc`, line 3:"), "{error}");
    assert_eq!(error["line"], 1);

    std::fs::write(path("far.inc"), ".include \"near.inc\"").unwrap();
    assert_eq!(codes(&encode(&[&path("k.s")])), ["limit-exceeded"]);
}

#[test]
fn a_skipped_line_that_could_change_a_value_gets_a_warning() {
    let warns = |line: &str| {
        let source = format!("n = 5\n{line}\n{}", common::block(BLOCK));
        let said = common::assemble("gfx900", &source).diagnostics();
        said.iter().any(|found| found.code == "skipped-line" && found.line == Some(2))
    };
    for line in ["* .set n, 6", "set n, 6", ".sett n, 6", "n := 6", "n += 1", "#if 0", "? .if 1"] {
        assert!(warns(line), "{line}");
    }
    for line in ["* .set other, 6", "# if so", ".size n, 4", "Here is my kernel", "; n = 6"] {
        assert!(!warns(line), "{line}");
    }
}

#[test]
fn the_registers_of_an_export_are_counted() {
    let block = "next_free_vgpr .amdgcn.next_free_vgpr, next_free_sgpr 8, wavefront_size32 1";
    let source = format!("export mrt0 v1, v2, v3, v40 done\n{}", common::block(block));
    let kernel = common::kernel("gfx1200", &source);
    assert_eq!(kernel.bytes()[48] & 63, 5);
}

#[test]
fn llvm_23s_functions_give_its_values() {
    let cases = [
        ("min(3, 5, 4)", 3),
        ("occupancy(10, 8, 512, 10, 800, 16, 16, 65, 1)", 8),
        ("occupancy(10, 8, 512, 10, 800, 16, 16, 81, 1)", 7),
        ("occupancy(10, 8, 512, 10, 800, 16, 0, 81, 1)", 8),
        ("occupancy(10, 8, 512, 10, 800, 16, 16, 900, 1)", 1),
    ];
    for (expression, value) in cases {
        assert_eq!(lds_or_error(&format!("n = {expression}")), Ok(value), "{expression}");
    }
    for (gpu, size, lines) in
        [("gfx1100", 1000, 8), ("gfx1100", 99999, 63), ("gfx1310", 99999, 255)]
    {
        let source = format!("n = instprefsize({size})\n{}", common::block(BLOCK));
        assert_eq!(common::kernel(gpu, &source).bytes()[0], lines);
    }
}

/// The vectors hold clang 23's assembly and object for each processor.
#[test]
fn llvm_23s_output_is_read_for_every_processor() {
    for case in common::vectors("compiled") {
        let source = case["source"].as_str().unwrap();
        let mut expected = hex::decode(case["bytes"].as_str().unwrap()).unwrap();
        let object = hex::decode(case["object"].as_str().unwrap()).unwrap();
        let row = common::wavebits_json(&["inspect", "-"], object).1;
        assert_eq!((&row["target"], &row["bytes"]), (&case["target"], &case["bytes"]));

        let report = wavebits::explain(None, source);
        assert!(!report.has_errors() && !report.has_warnings(), "{:?}", report.diagnostics);
        let is_admitted = report.diagnostics.iter().any(|note| note.code == "code-size-unknown");
        // The size of the code is known wherever LLVM 22 has the GPU's instructions.
        let gpu = case["target"].as_str().unwrap().parse::<wavebits::target::Target>().unwrap().gpu;
        let is_new =
            gpu.has(wavebits::target::cap::NEW_IN_LLVM_23.or(wavebits::target::cap::GFX125));
        assert!(!is_admitted || (is_new && source.contains("instprefsize")), "{}", gpu.name);
        if is_admitted {
            // INST_PREF_SIZE lies within bits 11:4 of RSRC3.
            expected[44] &= 0x0f;
            expected[45] &= 0xf0;
        }
        let program = serde_json::to_value(&report.programs[0]).unwrap();
        assert_eq!(program["bytes"], hex::encode(expected), "{}", case["target"]);
    }
}
