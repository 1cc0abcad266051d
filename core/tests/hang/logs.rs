//! Kernel logs and the runtime's messages.

use serde_json::{Value, json};

use crate::{explain, said, sentences};

const FAULT: &str = include_str!("inputs/gfx1030-dmesg.txt");

#[test]
fn a_page_fault_says_who_did_what_and_finds_a_gpu_that_fits() {
    let report = explain(&[], FAULT);
    let lead =
        "A shader's vector load, of a page that is not mapped, at an address near 0 (0x1000).";
    assert_eq!(report["programs"][0]["in_words"][0], lead);
    assert_eq!(report["programs"][0]["registers"][0]["name"], "GCVM_L2_PROTECTION_FAULT_STATUS");
    assert!(said(&report, "target-assumed").contains("does not fit gfx942"));
    assert!(said(&report, "log-summary").contains("`blur`"));
}

#[test]
fn repeats_are_summed_up_in_either_order() {
    let at = |page: u32| FAULT.replace("0000000000001000", &format!("00007f0000{page:03x}000"));
    let store = FAULT.replace("0x00801031", "0x00841051");
    let log = (0..300).map(at).collect::<String>() + &store;
    let reversed: Vec<&str> = log.lines().rev().collect();
    for text in [&log, &reversed.join("\n")] {
        let report = explain(&["-t", "gfx1030"], text);
        assert_eq!(report["read_as"], "a log with 301 page faults");
        assert_eq!(report["programs"].as_array().unwrap().len(), 2);
        assert!(sentences(&report, 0).contains("0x7f0000000000"), "{report}");
        assert!(sentences(&report, 1).contains("vector store"), "{report}");
    }
}

#[test]
fn the_lines_of_two_gpus_may_alternate() {
    let other = FAULT
        .replace("2d:00", "30:00")
        .replace("0x00801031", "0x00841051")
        .replace("0001000", "9000000");
    let pairs = FAULT.lines().zip(other.lines());
    let report = explain(&[], &pairs.map(|(a, b)| format!("{a}\n{b}\n")).collect::<String>());
    let addresses: Value =
        (0..2).map(|at| report["programs"][at]["values"]["address"].clone()).collect();
    assert_eq!(addresses, json!(["0x1000", "0x9000000"]));
}

#[test]
fn the_runtimes_messages_are_read() {
    let cases = [
        (
            "Memory access fault by GPU node-2 (Agent handle: 0x55d0) on address (nil). Reason: Page not present or supervisor privilege.",
            "near 0",
        ),
        (
            ":0:rocdevice.cpp :2690: 77 us: Callback: Queue 0x7f00 aborting with error : HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION: The agent attempted to execute an illegal shader instruction. code: 0x2a",
            "instruction",
        ),
        (
            "amdgpu: sq_intr: error, se 1, data 0x0, sh 0, priv 0, wave_id 3, simd_id 2, cu_id 5, err_type 2",
            "memory",
        ),
        ("GRBM_STATUS=0xA0403028", "busy"),
        ("VM_L2_PROTECTION_FAULT_STATUS:0xFFFFFFFF", "does not answer"),
    ];
    for (line, wanted) in cases {
        let report = explain(&["-t", "gfx90a"], line);
        assert!(sentences(&report, 0).to_lowercase().contains(wanted), "{report}");
    }
}

#[test]
fn fields_without_their_status_are_refused() {
    let fields: Vec<&str> = FAULT.lines().skip(5).collect();
    let (status, report) = crate::common::wavebits_json(&["explain"], fields.join("\n"));
    assert_eq!(status, 1);
    assert!(said(&report, "unreadable-paste").contains("but not the status"));
}

#[test]
fn a_text_cut_anywhere_is_read_or_refused() {
    let all = [FAULT, crate::dumps::AGENT, crate::dumps::ROCGDB, crate::dumps::RADV].concat();
    for at in (0..all.len()).step_by(7) {
        for part in [&all[..at], &all[at..]] {
            let reading = &wavebits::read::paste::read(part, &Default::default())[0];
            assert!(!reading.contents.is_empty() || reading.error().is_some(), "{part}");
            wavebits::report::of(reading);
        }
    }
}

#[test]
fn a_crash_on_the_cpu_is_called_that() {
    let line =
        "app[71]: segfault at 0 ip 00007f3a4c205324 sp 00007ffd5e1c2a10 error 4 in libc.so.6";
    let (status, report) = crate::common::wavebits_json(&["explain"], line);
    assert_eq!(status, 1);
    assert!(said(&report, "unreadable-paste").contains("on the CPU"), "{report}");
}
