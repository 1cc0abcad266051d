//! Labelled numbers and named registers: each record is a program, and what is left out is said.

mod common;

use serde_json::Value;
use wavebits::document::Document;
use wavebits::read::Reading;
use wavebits::read::paste::{self, Options};
use wavebits::register::{Handle, compute, fields};

fn read(gpu: &str, text: &str) -> Reading {
    let options = Options { target: Some(gpu.parse().unwrap()), ..Options::default() };
    paste::read(text, &options).remove(0)
}

fn vgprs(reading: &Reading) -> Vec<(&str, u32)> {
    let documents = reading.documents();
    documents.map(|document| (&*document.name, document.amount(fields::VGPRS).unwrap())).collect()
}

fn said(reading: &Reading) -> String {
    reading.diagnostics().iter().map(|said| format!("{said}\n")).collect()
}

#[test]
fn a_kernel_info_block_gives_the_bits_of_its_descriptor() {
    let mut compared = 0;
    for case in common::vectors("compiled") {
        let gpu = case["target"].as_str().unwrap();
        let (_, rest) = case["source"].as_str().unwrap().split_once("; Kernel info:").unwrap();
        let lines: Vec<&str> =
            rest.lines().skip(1).take_while(|line| line.starts_with(';')).collect();
        let block = format!("; Kernel info:\n{}", lines.join("\n"));
        let Some(ours) = read(gpu, &block).documents().last().cloned() else {
            assert!(block.contains("; NumVgprs: max("), "{gpu}: {block}");
            continue;
        };
        let bytes = hex::decode(case["bytes"].as_str().unwrap()).unwrap();
        let real = Document::new(&wavebits::kinds::descriptor::KIND, ours.target, bytes).unwrap();
        let stated = [fields::VGPRS, fields::SGPRS, fields::IEEE_MODE, fields::ACCUM_OFFSET];
        // On GFX6 LLVM 23's assembler reserves SGPRs for flat scratch, and its compiler does not.
        let is_in_dispute = |handle: &&Handle| **handle == fields::SGPRS && gpu.starts_with("gfx6");
        for &handle in
            stated.iter().chain(fields::FLOAT_MODE).filter(|handle| !is_in_dispute(handle))
        {
            assert_eq!(ours.bits(handle), real.bits(handle), "{} on {gpu}", handle.name);
        }
        // A descriptor leaves the LDS field to the dispatch.
        let lds = fields::LDS_SIZE.field(ours.gpu()).unwrap().mask();
        assert_eq!(
            ours.value(&compute::RSRC2).map(|word| word & !lds),
            real.value(&compute::RSRC2)
        );
        assert_eq!(ours.wave_size(), real.wave_size(), "{gpu}");
        let blocks = |it: &Document| it.lds_bytes().unwrap().div_ceil(it.gpu().family.lds_granule);
        assert_eq!(blocks(&ours), blocks(&real), "{gpu}");
        compared += 1;
    }
    assert!(compared >= 100, "{compared}");
}

#[test]
fn each_record_becomes_a_program_with_its_name() {
    let forms = [
        "Function Name: a [-Rpass-analysis=x]\n VGPRs: 24\nFunction Name: b\n VGPRs: 130",
        "KernelName,arch_vgpr,accum_vgpr,sgpr\na,20,4,112\na,20,4,112\n\"b\",128,2,16",
        "Kernel Name;VGPR Count;Accum VGPR Count\na;20;4\nb;128;2",
        "@@ -1 +1 @@\n - .name: a\n+  .vgpr_count: 24\n - .name: b\n   .vgpr_count: 130",
        "| Kernel | VGPRs |\n|---|---|\n| a | 24 |\n| b | 130 |",
        "teamsXthrds:(1X64) vgpr_count:24 n:a\nteamsXthrds:(1X64) vgpr_count:130 agpr_count:2 n:b",
        "- .args:\n    - .name: p\n  .name: a\n  .vgpr_count: 24\n- .name: b\n  .vgpr_count: 130",
        "; -- Begin function f\n; Function info:\n; NumVgprs: 3\n; -- Begin function a\n\
         ; Kernel info:\n; NumVgprs: 24\n; -- Begin function b\n; Kernel info:\n; NumVgprs: 130",
    ];
    for form in forms {
        assert_eq!(vgprs(&read("gfx90a", form)), [("a", 24), ("b", 130)], "{form}");
    }
    let log = read("gfx900", "1: RSRC1=0xac0089 RSRC2=0x84\n2: RSRC1=0xac0041 RSRC2=0x90");
    let table = read("gfx900", "RSRC1,RSRC2\n0xac0089,0x84\n0xac0041,0x90\n");
    for reading in [log, table] {
        assert_eq!(vgprs(&reading), [("", 40), ("", 8)]);
    }
}

#[test]
fn a_spreadsheets_total_is_no_kernel() {
    let reading = read("gfx900", "Kernel,VGPRs\nsum,24\ntotal,130\nTotal,154");
    assert_eq!(vgprs(&reading), [("sum", 24), ("total", 130)]);
    assert!(said(&reading).contains("the row `Total` sums up the others"));
}

#[test]
fn an_uneven_excerpt_of_metadata_loses_nothing() {
    let first = ".group_segment_fixed_size: 512\n    .vgpr_count: 24";
    let reading = read("gfx900", &format!("{first}\n--\n    {}", first.replace("24", "130")));
    assert_eq!(vgprs(&reading), [("", 24), ("", 130)]);
    assert!(reading.documents().all(|kernel| kernel.lds_bytes() == Some(512)));
}

#[test]
fn words_beside_a_block_are_offered_and_r600_pairs_find_their_family() {
    let text = common::block("next_free_vgpr 8, next_free_sgpr 8") + "It gives RSRC1=0xac0089.";
    let readings =
        paste::read(&text, &Options { assumed: "gfx900".parse().unwrap(), ..Options::default() });
    assert_eq!(readings[1].documents().next().unwrap().pairs(), [(0xb848, 0xac0089)]);

    let report = wavebits::explain(None, ".section .AMDGPU.config\n.long 166100\n.long 2");
    assert_eq!(report.programs[0].registers[0].name, "SQ_PGM_RESOURCES_LS");
    assert_eq!(report.diagnostics[0].code, "target-assumed");
}

#[test]
fn pal_text_gives_the_stages_that_its_object_does() {
    if !common::have(&["llc-22"]) {
        return;
    }
    let shaders =
        "define amdgpu_ps void @p() { ret void }\ndefine amdgpu_cs void @c() { ret void }";
    let version_3 =
        "!amdgpu.pal.metadata.msgpack = !{!0}\n!0 = !{!\"\\81\\AEamdpal.version\\92\\03\\00\"}";
    for (gpu, source) in
        [("gfx1030", shaders.to_owned()), ("gfx1100", format!("{shaders}\n{version_3}"))]
    {
        let llc = |kind: &str| {
            common::run(
                "llc-22",
                &["-mtriple=amdgcn--amdpal", &format!("-mcpu={gpu}"), kind],
                &source,
            )
            .stdout
        };
        let rows = common::wavebits(&["inspect", "--json", "-"], llc("-filetype=obj")).stdout;
        let rows = serde_json::Deserializer::from_slice(&rows).into_iter::<Value>();
        let essence = |program: &Value| (program["name"].clone(), program["pairs"].clone());
        let expected: Vec<_> = rows.map(|row| essence(&row.unwrap())).collect();
        let (_, report) = common::wavebits_json(&["explain"], llc("-filetype=asm"));
        let got: Vec<_> = report["programs"].as_array().unwrap().iter().map(essence).collect();
        assert_eq!((got.len(), &got), (2, &expected));
    }
}

#[test]
fn objdumps_text_and_old_headers_give_the_bytes_of_the_object() {
    if !common::have(&["llc-22", "llvm-objdump-22", "llc-14"]) {
        return;
    }
    let source = "define amdgpu_kernel void @k() { call void asm sideeffect \"\", \"~{v40},~{s95},~{vcc}\"()\nret void }";
    let bytes = |args: &[&str], input: &[u8]| {
        let (_, report) = common::wavebits_json(args, input);
        report.get("programs").map_or(&report, |programs| &programs[0])["bytes"].clone()
    };
    for gpu in ["gfx900", "gfx942", "gfx1030"] {
        let args = ["-mtriple=amdgcn-amd-amdhsa", &format!("-mcpu={gpu}"), "-filetype=obj"];
        let object = common::run("llc-22", &args, source).stdout;
        let text = common::run("llvm-objdump-22", &["-D", "-j", ".rodata", "-"], &object).stdout;
        assert_eq!(
            bytes(&["explain", "-t", gpu], &text),
            bytes(&["inspect", "-"], &object),
            "{gpu}"
        );
    }
    let old = |kind: &str| {
        let args =
            ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx803", "--amdhsa-code-object-version=2", kind];
        common::run("llc-14", &args, source).stdout
    };
    let expected = bytes(&["inspect", "-"], &old("-filetype=obj"));
    assert_eq!(expected.as_str().map(str::len), Some(512));
    assert_eq!(bytes(&["explain"], &old("-filetype=asm")), expected);
}

#[test]
fn a_value_is_told_from_what_stands_around_it() {
    let forms = [
        "002c0083  COMPUTE_PGM_RSRC1 <- VGPRS = 3\n00000084  COMPUTE_PGM_RSRC2 <- SCRATCH_EN = 0",
        "COMPUTE_PGM_RSRC1 <- VGPRS = 3\n SGPRS = 2\n FLOAT_MODE = 192 (0xc0)\n DX10_CLAMP = 1\nRSRC2=0x84",
        "COMPUTE_PGM_RSRC1 [0xb848]: 0x2c0083\nCOMPUTE_PGM_RSRC2 0x2e13 = 0x84",
        "(RSRC1, RSRC2) = (0x2c0083, 0x84)",
        "7 RSRC1=0x2c0083\n9 RSRC2=0x84",
        "rsrc1 rsrc2\n0x2c0083 0x84",
        "0x002c0083, // RSRC1\n0x00000084, // RSRC2",
        "RSRC1:\n  0x2c0083u\nRSRC2: 84h",
    ];
    for form in forms {
        let pairs = read("gfx900", form).documents().next().map(Document::pairs);
        assert_eq!(pairs, Some(vec![(0xb848, 0x2c0083), (0xb84c, 0x84)]), "{form}");
    }
}

#[test]
fn what_is_not_used_is_named() {
    let cases = [
        ("RSRC1=0x1 SPI_SHADER_PGM_RSRC9_GS=0x8", "`SPI_SHADER_PGM_RSRC9_GS`"),
        ("VGPRs: 24\nCode Size: 412", "`Code Size`"),
        ("VGPRs: 24\nScratchSize: 16+max(f.size)", "`ScratchSize`"),
        ("Function Name: a\nVGPRs: 24\nFunction Name: b\nSGPRs: 8", "`b`"),
        ("int a[] = {47176, 9};\nint b[] = {1, 2, 3};", "1 other run of numbers"),
        ("-RSRC1=0x2\n+RSRC1=0x1", "without the 1 line that it removes"),
    ];
    for (text, named) in cases {
        let reading = read("gfx900", text);
        assert!(
            reading.contents.len() == 1 && said(&reading).contains(named),
            "{text}: {}",
            said(&reading)
        );
    }
}

#[test]
fn a_refusal_says_what_was_seen() {
    let cases = [
        ("CP_STALLED_STAT1:0x00000b32", "`0x00000b32` for `CP_STALLED_STAT1"),
        ("#define mmCOMPUTE_PGM_RSRC1 0x2e12", "nothing says what that is"),
        ("rsrc1 = 0x3 | (5 << 6)", "more than one number"),
        ("RSRC1 is 32 bits wide", "which starts `RSRC1 is"),
        ("RSRC1/RSRC2: 0x84", "2 registers are named"),
        ("VGPRS: 1000 -> 1200 (20.00 %)", "not given as one number"),
        ("VGPRS = 3\nFLOAT_MODE = 192", "fields of a register"),
        (&"00".repeat(64), "`wavebits decode` takes `descriptor`"),
    ];
    for (text, seen) in cases {
        let reading = read("gfx900", text);
        assert!(
            reading.contents.is_empty() && said(&reading).contains(seen),
            "{text}: {}",
            said(&reading)
        );
    }
    let mut tar = vec![0; 1024];
    tar[257..262].copy_from_slice(b"ustar");
    let options = Options { file: Some("k.tar".to_owned()), ..Options::default() };
    assert!(
        said(&paste::read_bytes(&tar, &options)[0]).starts_with("`k.tar` is a tar archive; unpack")
    );
}

#[test]
fn an_r600_object_comes_back_whole() {
    if !common::have(&["llc-22", "llvm-objdump-22"]) {
        return;
    }
    let source = "@table = addrspace(4) constant [2 x i32] [i32 17, i32 34]
        @shared = addrspace(3) global [8 x i32] poison
        define amdgpu_kernel void @a(ptr addrspace(1) %p) {
          store volatile i32 1, ptr addrspace(3) @shared
          store i32 1, ptr addrspace(1) %p
          ret void }
        define amdgpu_kernel void @b(ptr addrspace(1) %p) {
          store i32 2, ptr addrspace(1) %p
          ret void }";
    let object =
        common::run("llc-22", &["-mtriple=r600--", "-mcpu=cedar", "-filetype=obj"], source).stdout;
    let dump = common::run("llvm-readelf-22", &["-x", ".text", "-"], &object).stdout;
    let disasm = ["r600", "disasm", "-t", "cedar"];
    for (args, input) in [(&disasm[..], &object), (&disasm, &dump), (&["explain"], &dump)] {
        let (status, report) = common::wavebits_json(args, input);
        assert_eq!((status, report["programs"].as_array().unwrap().len()), (0, 2), "{report}");
        assert!(report["diagnostics"].to_string().contains("1100000022000000"), "{report}");
        let has_lds = report["programs"][0]["source"].as_str().unwrap().contains(".lds 32");
        assert_eq!(has_lds, input == &object);
    }
}

#[test]
fn names_cannot_steer_a_terminal_and_an_unknown_gpu_is_a_report() {
    let source =
        common::block("next_free_vgpr 8, next_free_sgpr 8").replace(" k\n", " \"a\u{9b}b\"\n");
    let printed = common::wavebits(&["kd", "encode", "-t", "gfx900"], source).stdout;
    assert!(!String::from_utf8(printed).unwrap().contains('\u{9b}'));
    assert_eq!(wavebits::text::printable("a\u{202e}b\u{9b}é"), "a\\u{202e}b\\u{9b}é");

    let (status, report) = common::wavebits_json(&["explain", "-t", "gfx999"], "");
    assert_eq!((status, report["diagnostics"][0]["code"].as_str()), (1, Some("unknown-target")));
}
