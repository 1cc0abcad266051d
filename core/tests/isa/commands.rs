//! `disasm`, `asm`, `explain` and `tables`, as a user runs them.

use serde_json::{Value, json};

use crate::common::{wavebits, wavebits_json};

fn texts(report: &Value) -> Vec<&str> {
    let instructions =
        report["programs"][0]["instructions"].as_array().unwrap_or_else(|| panic!("{report}"));
    instructions.iter().map(|instruction| instruction["text"].as_str().unwrap()).collect()
}

#[test]
fn each_form_of_bytes_is_read() {
    let objdump =
        "\ts_waitcnt vmcnt(0)  // 000000001600: BF8903F7\n\ts_endpgm  // 000000001604: BFB00000\n";
    let encodings = "s_waitcnt vmcnt(0) ; encoding: [0xf7,0x03,0x89,0xbf]\ns_endpgm ; encoding: [0x00,0x00,0xb0,0xbf]";
    let list = "[0xf7,0x03,0x89,0xbf,0x00,0x00,0xb0,0xbf]";
    for given in [
        "f70389bf0000b0bf",
        "0xbf8903f7 0xbfb00000",
        "raw=[0xbf8903f7 0xbfb00000]",
        list,
        objdump,
        encodings,
    ] {
        for command in ["disasm", "explain"] {
            let (status, report) = wavebits_json(&[command, "-t", "gfx1100"], given);
            assert_eq!(
                (status, texts(&report)),
                (0, vec!["s_waitcnt vmcnt(0)", "s_endpgm"]),
                "{command} {given}"
            );
        }
    }
}

#[test]
fn a_bare_word_is_no_register_with_warnings() {
    let (_, report) = wavebits_json(&["explain", "-t", "gfx1100"], "0xbf8903f7");
    assert_eq!(texts(&report), ["s_waitcnt vmcnt(0)"]);
    assert!(!report["diagnostics"].to_string().contains("\"warning\""), "{report}");
    let (_, report) = wavebits_json(&["explain"], "0xbf8903f7");
    assert!(report["diagnostics"].to_string().contains("this is `s_waitcnt vmcnt(0)`"), "{report}");
    let (_, report) = wavebits_json(&["explain", "-t", "gfx900"], "0x00af0084");
    assert_eq!(report["programs"][0]["kind"], "config");
    assert!(report["diagnostics"].to_string().contains("an instruction"), "{report}");
}

#[test]
fn lines_find_a_gpu_that_has_them() {
    let (status, report) =
        wavebits_json(&["explain"], "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v2");
    assert_eq!((status, &report["target"]), (0, &json!("gfx1100")));
    assert_eq!(report["programs"][0]["instructions"][0]["format"], "VOPD");
}

#[test]
fn a_listing_assembles_back_with_its_target_and_wave_size() {
    let code = "0105947cfeffa2bfffffffff";
    let listing = wavebits(&["disasm", "-t", "gfx1100", "--wave-size", "64"], code).stdout;
    let text = String::from_utf8_lossy(&listing);
    assert!(
        text.contains("s_cbranch_scc1 .L0")
            && text.contains(".long 0xffffffff")
            && text.contains("ENCODING"),
        "{text}"
    );
    let (_, report) = wavebits_json(&["asm"], &listing);
    let rows = report["programs"][0]["instructions"].as_array().unwrap();
    assert_eq!(String::from_iter(rows.iter().map(|row| row["bytes"].as_str().unwrap())), code);
}

#[test]
fn refusals_are_reports() {
    for (args, given, code) in [
        (&["disasm"][..], "000081bf", "no-target"),
        (&["disasm", "-t", "gfx942"], "", "no-code"),
        (&["disasm", "-t", "gfx942"], "hello", "bad-code"),
        (&["disasm", "-t", "gfx1310"], "000081bf", "unsupported-target"),
        (&["asm", "-t", "gfx942"], "; nothing", "no-code"),
        (&["asm", "-t", "gfx942", "--wave-size", "32"], "s_nop 0", "out-of-range"),
    ] {
        let (status, report) = wavebits_json(args, given);
        assert_eq!((status, &report["diagnostics"][0]["code"]), (1, &json!(code)), "{args:?}");
    }
}

#[test]
fn tables_have_a_gpus_opcodes() {
    let tables: Value =
        serde_json::from_slice(&wavebits(&["tables", "-t", "gfx942"], "").stdout).unwrap();
    let row = tables["opcodes"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["name"] == "s_add_i32")
        .unwrap();
    assert_eq!(
        (&row["words"], &row["mask"]),
        (&json!([0x8100_0000_u32]), &json!([0xff80_0000_u32]))
    );
    assert_eq!(
        (&row["writes"], &row["operands"][0]["bits"]),
        (&json!(["SCC"]), &json!([[22, 16]]))
    );
}

#[test]
fn code_gives_a_link_that_opens_it() {
    let (_, report) = wavebits_json(&["asm", "-t", "gfx1100"], "s_endpgm");
    let link = report["link"].as_str().unwrap();
    assert_eq!(texts(&wavebits_json(&["explain", link], "").1), ["s_endpgm"]);
    let printed = wavebits(&["disasm", "-t", "gfx1100", "--link"], "0000b0bf").stdout;
    assert!(String::from_utf8(printed).unwrap().ends_with(&format!("; link: {link}\n")));
}

#[test]
fn a_links_text_counts_where_it_assembles() {
    for (keys, text, warnings) in [
        ("#v=1&gpu=gfx1100&asm=s_nop+3", "s_nop 3", 0),
        ("#V=1&GPU=gfx1100&CODE=0000b0bf&ASM=s_nop+3", "s_nop 3", 0),
        ("#v=1&gpu=gfx1100&code=0000b0bf&asm=s_nope", "s_endpgm", 1),
    ] {
        let (status, report) = wavebits_json(&["explain", "--deny-warnings"], keys);
        assert_eq!((status, texts(&report)), (warnings, vec![text]), "{keys}");
    }
}

#[test]
fn instructions_with_no_descriptor_have_their_waits_checked() {
    let source =
        |wait| format!("global_load_dword v2, v[0:1], off\n{wait}\nv_add_f32 v3, v2, v2\n");
    let explain = |wait| wavebits_json(&["explain", "-t", "gfx900"], source(wait)).1;
    let early = &explain("")["diagnostics"][0];
    assert_eq!((&early["code"], &early["line"]), (&json!("missing-wait"), &json!(3)));
    assert!(!explain("s_waitcnt vmcnt(0)")["diagnostics"].to_string().contains("\"warning\""));
}

#[test]
fn a_run_says_that_a_gpus_instructions_are_unknown() {
    let (status, report) = wavebits_json(&["run", "-t", "gfx1170", "--preset", "vector-add"], "");
    assert_eq!((status, &report["diagnostics"][0]["code"]), (1, &json!("unsupported-target")));
}
