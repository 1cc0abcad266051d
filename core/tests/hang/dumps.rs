//! Wave dumps, alone and with the stream or the binary that they came from.

use crate::{common, explain, said, sentences};

pub const AGENT: &str = include_str!("inputs/agent.txt");
pub const ROCGDB: &str = include_str!("inputs/rocgdb.txt");
pub const RADV: &str = include_str!("inputs/radv.txt");
const UMR: &str = include_str!("../../../docs/examples/relay-waves.txt");
const SOURCE: &str = include_str!("../../../docs/examples/relay.s");

#[test]
fn debuggers_give_the_stop_reason_the_place_and_the_lanes() {
    for text in [AGENT, ROCGDB] {
        let wave = sentences(&explain(&["-t", "gfx90a"], text), 0);
        let lead = "The wave stopped on a memory violation, at `s_waitcnt vmcnt(0)` (PC 0x7f3a4c205324, relay(int*)+0x24).";
        assert!(wave.starts_with(lead) && wave.contains("8 active lanes"), "{wave}");
    }
}

#[test]
fn rocgdbs_frame_names_the_function_with_or_without_an_address() {
    let stop = "Thread 3 \"a.out\" received signal SIGBUS, Bus error.\
        [Switching to thread 3, lane 0 (AMDGPU Lane 1:2:1:1/0 (0,0,0)[0,0,0])]";
    for (frame, place) in [("0x0000000000001094 in ", "PC 0x1094, in scale"), ("", "in scale")] {
        let wave = sentences(&explain(&[], &format!("{stop}\n{frame}scale (n=4) at k.hip:5")), 0);
        assert!(wave.contains(place) && !wave.contains("a.out"), "{wave}");
    }
    let on_the_host = stop.replace("lane 0 (AMDGPU Lane", "(Thread");
    assert_eq!(common::wavebits_json(&["explain"], on_the_host).0, 1);
}

#[test]
fn radv_marks_waves_in_its_listing() {
    let report = explain(&["-t", "gfx1030"], RADV);
    assert!(
        sentences(&report, 0).contains("`s_waitcnt vmcnt(0)` (PC 0x800000205324, offset 0x24)")
    );
    assert!(sentences(&report, 1).contains("waits at a barrier"));
    assert!(sentences(&report, 2).contains("`s_sleep 1`"));
}

#[test]
fn the_odd_wave_comes_first_and_says_what_it_waits_for() {
    let report = explain(&["-t", "gfx1030"], UMR);
    assert!(said(&report, "wave-summary").starts_with("1 wave at `s_waitcnt vmcnt(0)`"));
    assert!(sentences(&report, 0).contains("It waits for 1 vector memory operation to finish"));
}

#[test]
fn a_stream_beside_a_dump_is_kept_and_matched() {
    let stream =
        "0xc0027600 0x20c 0x3a4c2053 0x7f\n0xc0031502 1 1 1 0x8001\n".replace(" 1", " 0x1");
    for text in [format!("{stream}{UMR}"), format!("{UMR}{stream}")] {
        let report = explain(&["-t", "gfx1030"], &text);
        assert_eq!(report["programs"][0]["dispatches"][0]["code_address"], "0x7f3a4c205300");
        assert!(sentences(&report, 1).contains("dispatch 1+0x24"), "{report}");
    }
}

#[test]
fn the_binary_names_the_kernel_and_gives_the_instruction() {
    if !common::have(&["llvm-mc-22", "ld.lld-22"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let [object, linked] =
        ["k.o", "k.hsaco"].map(|name| folder.path().join(name).display().to_string());
    let flags =
        ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-filetype=obj", "-g", "-o", &object];
    common::run("llvm-mc-22", &flags, SOURCE);
    common::run("ld.lld-22", &["-shared", &object, "-o", &linked], "");
    let without_words = UMR.replace("ixSQ_WAVE_INST_DW0", "other");
    for (binary, dump) in [(&object, UMR), (&linked, UMR), (&linked, &without_words)] {
        let report = explain(&["--binary", binary], dump);
        assert_eq!(report["target"], "gfx1030");
        assert!(
            sentences(&report, 0).contains("vmcnt(0)` (PC 0x7f3a4c205324, relay+0x24)"),
            "{report}"
        );
    }
    let placed = explain(&["--binary", &linked], UMR);
    assert!(said(&placed, "wave-in-binary").ends_with(":16)"), "{placed}");
    let other_build = explain(&["--binary", &linked], &UMR.replace("bf8c3f70", "bf8c3f71"));
    assert!(said(&other_build, "wave-not-in-binary").contains("0x7f3a4c205324"));
}

#[test]
fn a_dispatchs_state_is_linted() {
    // The second has more user SGPRs than there are.
    let stream =
        |rsrc2: u32| format!("0xc0027600 0x212 0xac0007 {rsrc2:#x} 0xc0031502 0x1 0x1 0x1 0x1");
    let warnings = |rsrc2| {
        let report = explain(&["-t", "gfx900"], &stream(rsrc2));
        let all = report["diagnostics"].as_array().unwrap().iter();
        all.filter(|it| it["message"].as_str().unwrap().starts_with("at dispatch 1, ")).count()
    };
    assert_eq!((warnings(0x84), warnings(0xbe)), (0, 1));
}
