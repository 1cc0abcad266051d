//! The command line as people and scripts meet it.

mod common;

use std::process::{Command, Stdio};

use common::{block, wavebits, wavebits_json};

fn said(args: &[&str], stdin: &str) -> (i32, String, String) {
    let output = wavebits(args, stdin);
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn an_error_is_drawn_under_its_line() {
    let (status, out, err) =
        said(&["kd", "encode", "-t", "gfx1100"], &block("next_free_vgpr 8, accum_offset 4"));
    assert_eq!((status, &*out), (1, ""));
    assert!(err.contains("3 |   .amdhsa_accum_offset 4\n  |   ^^^^^^^^^^^^^^^^^^^^\n"), "{err}");
}

#[test]
fn exit_status_tells_errors_warnings_and_usage_apart() {
    let source = block("next_free_vgpr 8, next_free_sgpr 8, system_vgpr_workitem_id 3");
    assert_eq!(said(&["kd", "encode", "-t", "gfx900"], &source).0, 0);
    assert_eq!(said(&["kd", "encode", "-t", "gfx900", "--deny-warnings"], &source).0, 1);
    assert_eq!(said(&["kd", "encode"], &source).0, 2);
    assert_eq!(said(&["kd", "encode", "-t", "gfx9000"], &source).0, 2);
    let (status, report) = wavebits_json(&["kd", "decode", "-t", "gfx900", "no-such-file"], "");
    assert_eq!((status, report["diagnostics"][0]["code"].as_str()), (1, Some("unreadable-file")));
}

#[test]
fn decoded_output_assembles_as_it_is_printed() {
    let raw = wavebits(
        &["kd", "encode", "-t", "gfx900", "--only", "raw"],
        block("next_free_vgpr 37, next_free_sgpr 16"),
    )
    .stdout;
    let explained = wavebits(&["kd", "decode", "-t", "gfx900"], &raw).stdout;
    let again = wavebits(&["kd", "encode", "-t", "gfx900", "--only", "hex"], explained).stdout;
    assert_eq!((raw.len(), String::from_utf8(again).unwrap()), (64, hex::encode(&raw) + "\n"));
}

#[test]
fn many_descriptors_keep_their_order_and_their_notes() {
    for count in [128_u32, 129, 256, 1000] {
        let mut descriptors = vec![[0_u8; 64]; count as usize];
        for (lds_bytes, descriptor) in (0..count).zip(&mut descriptors) {
            descriptor[..4].copy_from_slice(&lds_bytes.to_le_bytes());
        }
        let decode = ["kd", "decode", "-t", "gfx900", "--only", "text"];
        let text = wavebits(&decode, descriptors.as_flattened());
        let again = wavebits(&["kd", "encode", "-t", "gfx900", "--only", "raw"], &text.stdout);
        assert!(again.stdout == descriptors.as_flattened() && text.stderr.is_empty(), "{count}");

        descriptors.last_mut().unwrap()[63] = 1;
        let notes =
            String::from_utf8(wavebits(&decode, descriptors.as_flattened()).stderr).unwrap();
        assert_eq!(notes.matches("inexpressible-bits").count(), 1, "{count}");
    }
}

#[test]
fn reg_goes_both_ways_by_any_name() {
    for name in ["COMPUTE_PGM_RSRC1", "rsrc1", "0xb848", "0x2e12", "0x212"] {
        let (_, report) = wavebits_json(
            &["reg", "-t", "tahiti", name, "0x89", "ieee_mode=1", "FLOAT_DENORM_MODE_32=preserve"],
            "",
        );
        assert_eq!(report["programs"][0]["registers"][0]["value"], 0x830089, "{name}");
    }
    let (status, out, _) = said(&["reg", "SIInstrFlags", "8"], "");
    assert!(
        status == 0 && out.lines().any(|line| line.split_whitespace().eq(["3", "MIMG", "1"])),
        "{out}"
    );
    assert!(
        said(&["reg", "-t", "gfx900", "rsrc1", "WGP_MODE=1"], "")
            .2
            .contains("it exists on GFX10.1 to GFX12")
    );
    assert!(said(&["reg", "-t", "gfx900", "rsrc1", "VGPRS=64"], "").2.contains("0 to 63"));
    assert!(
        said(&["reg", "rsrc3", "--generations"], "")
            .1
            .contains("gfx90a\n  ACCUM_OFFSET[5:0] TG_SPLIT[16:16]")
    );
}

#[test]
fn diff_compares_two_inputs_or_two_gpus() {
    let (status, out, _) = said(
        &["diff", "--link", "#v=1&gpu=gfx900&cfg=b848:1", "#v=1&gpu=gfx900&cfg=b848:800001"],
        "",
    );
    assert!(
        status == 0
            && out.starts_with("changed COMPUTE_PGM_RSRC1.IEEE_MODE: 0 -> 1\n\n; link: #v=1&"),
        "{out}"
    );
    let (_, diff) = wavebits_json(
        &["diff", "-t", "gfx900", "-", "--to", "gfx1200"],
        block("next_free_vgpr 8, next_free_sgpr 8"),
    );
    assert!(
        diff["changes"]
            .as_array()
            .unwrap()
            .iter()
            .any(|change| change["field"] == "IEEE_MODE" && change["kind"] == "removed")
    );
    assert!(diff["link"].as_str().unwrap().contains("&pin=%23v%3D1%26gpu%3Dgfx900"));
}

#[test]
fn targets_and_completions_list_what_there_is() {
    assert_eq!(wavebits_json(&["targets"], "").1.as_array().unwrap().len(), 16 + 53 + 2 + 8);
    assert!(said(&["targets", "7900"], "").1.starts_with("gfx1100 "));
    assert!(said(&["completions", "bash"], "").1.contains("--deny-warnings"));
}

#[test]
fn users_text_cannot_steer_the_terminal() {
    let source = block("next_free_vgpr 8, next_free_sgpr 8").replace(" k\n", " \"\x1b[2J\"\n");
    for input in [source.clone(), source.replace("_sgpr 8", "_sgpr \x1b]0;x\x07")] {
        let (_, out, err) = said(&["kd", "encode", "-t", "gfx900"], &input);
        assert!(!err.is_empty() && !(out + &err).contains(['\x1b', '\x07']));
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for args in
        [&["targets"][..], &["completions", "zsh"], &["reg", "-t", "gfx900", "rsrc1", "--json"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(env!("CARGO_BIN_EXE_wavebits"))
            .args(args)
            .stdin(Stdio::null())
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{args:?}");
    }
}

#[test]
fn a_streamed_report_equals_the_librarys() {
    let block = |index: u32| {
        let block = common::block(&format!("next_free_vgpr {}, next_free_sgpr 8", index % 256));
        block.replace("kernel k", &format!("kernel k{index}"))
    };
    let source: String = (0..700).map(block).collect();
    let printed = common::wavebits(&["kd", "encode", "-t", "gfx900", "--json"], &source).stdout;
    let whole = serde_json::to_string(&wavebits::assemble("gfx900", &source)).unwrap();
    assert!(printed == format!("{whole}\n").into_bytes());
}
