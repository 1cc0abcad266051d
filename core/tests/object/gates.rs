//! A gate passes only what it checked, and `diff` compares all that it is given.

use serde_json::{Value, json};

use crate::common;
use crate::routes::{Spec, link, source};
use crate::workshop::Workshop;

const USES_LDS: &str = "v_mov_b32 v0, 0\nds_write_b32 v0, v0\n";

/// The status, and all that was printed.
fn run(shop: &Workshop, command: &str) -> (i32, String) {
    let mut process = std::process::Command::new(env!("CARGO_BIN_EXE_wavebits"));
    let output = process.args(command.split(' ')).current_dir(shop.path()).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn json_of(shop: &Workshop, command: &str) -> Value {
    serde_json::from_str(run(shop, &format!("{command} --json")).1.lines().next().unwrap()).unwrap()
}

fn triton_cache(shop: &Workshop, folder: &str, shared: u32) {
    shop.run(&format!("mkdir -p {folder}/A1"));
    let specs = [Spec::plain("gfx942", "mm")];
    link(shop, &format!("{folder}/A1/mm.hsaco"), &specs, USES_LDS);
    shop.write(&format!("{folder}/A1/mm.amdgcn"), source(&specs, USES_LDS));
    shop.write(&format!("{folder}/A1/mm.ttir"), "module {}");
    shop.write(
        &format!("{folder}/A1/mm.json"),
        json!({"name": "mm", "shared": shared, "num_warps": 2}).to_string(),
    );
}

#[test]
fn tritons_json_gives_the_lds_and_the_workgroup_in_every_command() {
    let Some(shop) = Workshop::open() else { return };
    triton_cache(&shop, "old", 16384);
    triton_cache(&shop, "new", 131072);
    for input in ["old/A1/mm.hsaco", "old/A1/mm.amdgcn", "old"] {
        for command in ["occupancy", "explain", "inspect", "launch --grid 128 --workgroup 128"] {
            let answer = json_of(&shop, &format!("{command} {input}"));
            let found = &answer.get("programs").map_or(&answer, |all| &all[0])["occupancy"];
            let figures = json!([
                found["waves_per_simd"],
                found["workgroup_size"],
                found["limiters"],
                found["at_most"]
            ]);
            assert_eq!(figures, json!([2, 128, ["lds"], null]), "{command} {input}");
        }
    }
    assert_eq!(run(&shop, "inspect --min-waves 2 old").0, 0);
    assert!(run(&shop, "inspect --min-waves 2 new").1.contains("too-much-lds"));
    assert_eq!(run(&shop, "inspect --min-waves 1 new").0, 1);
    let (status, text) = run(&shop, "diff --fail-on waves old new");
    assert!(
        status == 1 && text.contains("waves 2 -> 0") && text.contains("limited by LDS"),
        "{text}"
    );
    shop.write("old/A1/mm.json", "{\"shared\": 163");
    assert_eq!(run(&shop, "inspect old").0, 1);
}

#[test]
fn lds_of_unknown_size_makes_the_figure_a_bound_that_no_gate_passes() {
    let Some(shop) = Workshop::open() else { return };
    link(&shop, "one.hsaco", &[Spec::plain("gfx942", "k")], USES_LDS);
    link(&shop, "two.hsaco", &[Spec::plain("gfx942", "a"), Spec::plain("gfx942", "b")], USES_LDS);
    link(&shop, "permutes.hsaco", &[Spec::plain("gfx942", "k")], "ds_bpermute_b32 v0, v0, v0\n");
    shop.write("one.s", source(&[Spec::plain("gfx942", "k")], USES_LDS));
    assert!(run(&shop, "inspect one.hsaco").1.contains("≤8"));
    for file in ["one.hsaco", "one.s"] {
        assert!(run(&shop, &format!("occupancy {file}")).1.starts_with("at most 8 of 8"), "{file}");
    }
    for gate in ["inspect --min-waves 1 two.hsaco", "diff --fail-on waves two.hsaco two.hsaco"] {
        assert!(run(&shop, gate).1.contains("not-checked"), "{gate}");
        assert_eq!(
            [run(&shop, gate).0, run(&shop, &format!("{gate} --launch-lds-bytes 64")).0],
            [1, 0]
        );
    }
    assert_eq!(run(&shop, "inspect --min-waves 8 permutes.hsaco").0, 0);
}

#[test]
fn a_gate_fails_on_what_it_could_not_check() {
    let Some(shop) = Workshop::open() else { return };
    for target in ["gfx942", "gfx90a"] {
        link(&shop, target, &[Spec::plain(target, "a"), Spec::plain(target, "b")], "");
    }
    shop.write("bare.s", common::block("next_free_vgpr 8, next_free_sgpr 8"));
    shop.make("host.o", "echo 'int x;' | clang-22 -c -x c -");
    for gate in [
        "inspect -t gfx900 --max-spills 0 bare.s",
        "inspect --min-waves 1 bare.s",
        "inspect --deny-warnings host.o",
        "inspect --deny-warnings -k misspelt gfx942",
        "diff --fail-on waves gfx942 gfx90a",
        "diff -t gfx900 --fail-on spills bare.s bare.s",
    ] {
        assert_eq!(run(&shop, gate).0, 1, "{gate}");
    }
    assert_eq!(run(&shop, "inspect --max-spills 0 --deny-warnings gfx942").0, 0);
}

#[test]
fn waves_are_judged_as_resident_ones() {
    let Some(shop) = Workshop::open() else { return };
    for (name, lds) in [("old", 16384), ("new", 65536)] {
        link(&shop, name, &[Spec { lds, workgroup: 64, ..Spec::plain("gfx942", "k") }], "");
    }
    let (status, text) = run(&shop, "diff --fail-on waves old new");
    assert!(status == 1 && text.contains("waves on four SIMDs 4 -> 1"), "{text}");
    assert_eq!(run(&shop, "diff --fail-on waves new old").0, 0);
}

#[test]
fn a_library_is_the_same_as_its_own_table() {
    let Some(shop) = Workshop::open() else { return };
    shop.make(
        "lib.o",
        &format!("{} --offload-arch=gfx950 {} -c", crate::workshop::HIP, crate::workshop::TWO_GPUS),
    );
    shop.write("lib.csv", shop.inspect(&["--csv", "lib.o"]).out);
    for order in ["lib.o lib.csv", "lib.csv lib.o"] {
        let (status, text) = run(&shop, &format!("diff --fail-on waves,spills,scratch {order}"));
        assert!(status == 0 && text.starts_with("no difference in 12 kernels"), "{text}");
    }
}

#[test]
fn every_record_is_compared_and_every_kernel_is_moved() {
    let shop = Workshop::empty();
    shop.write("old", "s_waitcnt vmcnt(0)\ns_waitcnt lgkmcnt(0)\n");
    shop.write("new", "s_waitcnt vmcnt(0)\ns_waitcnt lgkmcnt(1)\n");
    let changes = json_of(&shop, "diff -t gfx900 old new")["changes"].clone();
    assert!(changes.as_array().is_some_and(|all| !all.is_empty()), "{changes}");

    let large = Spec { lds: 100_000, ..Spec::plain("gfx950", "b") };
    shop.write("two.s", source(&[Spec::plain("gfx950", "a"), large], ""));
    let moved = json_of(&shop, "diff two.s --to gfx942");
    assert_eq!(moved["kernels"].as_array().unwrap().len(), 2);
    assert!(moved["diagnostics"].to_string().contains("b: "), "{moved}");
}

#[test]
fn the_dispatches_of_a_stream_are_judged_at_their_own_size() {
    let shop = Workshop::empty();
    for (name, rsrc1) in [("old", 0x600f_0001), ("new", 0x600f_000f)] {
        let packets = format!(
            "0xc0027600 0x212 {rsrc1:#x} 0x988 0xc0037600 0x207 1024 1 1 0xc0031502 4 4 1 0x8045"
        );
        let word = |word| format!("{:#010x}\n", wavebits::text::number(word).unwrap());
        shop.write(name, packets.split(' ').map(word).collect::<String>());
    }
    let occupancy = &json_of(&shop, "explain -t gfx1100 new")["programs"][0]["occupancy"];
    assert_eq!(
        (&occupancy["workgroup_size"], &occupancy["waves_per_simd"]),
        (&json!(1024), &json!(8))
    );
    assert!(run(&shop, "diff -t gfx1100 --fail-on waves old new").1.contains("kernel-got-worse"));
    assert_eq!(run(&shop, "diff -t gfx1100 --fail-on waves new old").0, 0);
}
