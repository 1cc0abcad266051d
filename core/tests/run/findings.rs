//! What a run tells, each beside a near twin that it is quiet about.

use wavebits::run::{Fault, Run, State, WaveId};

use crate::rig::{self, faults, only_finding};

/// Leaves the buffer's address in `s[4:5]`, and each lane's offset in `v1`. It takes 16 bytes.
const START: &str =
    "s_load_dwordx2 s[4:5], s[0:1], 0 | v_lshlrev_b32 v1, 2, v0 | s_waitcnt lgkmcnt(0)";
const STORE: &str = "global_store_dword v1, v2, s[4:5]";
const LDS: &str = "group_segment_fixed_size 512";

fn run(directives: &str, lines: &str, items: u32) -> Run {
    let lines = format!("{START} | {lines} | s_endpgm");
    rig::finished(&rig::job("gfx942", directives, &lines, items, &["u32x128:ramp"]))
}

fn is_quiet(directives: &str, lines: &str, items: u32) -> bool {
    run(directives, lines, items).findings().is_empty()
}

#[test]
fn an_access_outside_the_buffers_names_the_nearest() {
    let past = run("", "global_store_dword v1, v0, s[4:5] offset:264", 64);
    let finding = only_finding(&past);
    assert_eq!(
        (finding.fault, finding.offset, finding.lanes),
        (Fault::OutsideBuffers, 16, 3 << 62)
    );
    assert!(
        finding.message.ends_with("at byte 512 of the buffer `arg0`, which has only 512 bytes")
    );
    assert_eq!(past.state(), State::Stopped);
    assert!(is_quiet("", "global_store_dword v1, v0, s[4:5] offset:256", 64));

    let message = |lines| only_finding(&run("", lines, 64)).message.clone();
    assert!(
        message("global_load_dword v2, v1, s[4:5] offset:-8").contains("8 bytes before the start")
    );
    assert!(
        message("v_mov_b64 v[2:3], 8 | global_load_dword v2, v[2:3], off")
            .contains("near 0 and far from any buffer; the nearest is the buffer `arg0`")
    );
    assert!(
        message("global_store_dword v1, v0, s[0:1]")
            .contains("the arguments, which cannot be written")
    );
}

#[test]
fn lds_and_scratch_end_where_the_descriptor_says() {
    let past = run(LDS, "ds_write_b32 v1, v0 offset:260", 64);
    assert_eq!(
        (only_finding(&past).fault, only_finding(&past).lanes),
        (Fault::OutsideLds, 1 << 63)
    );
    assert_eq!(past.state(), State::Finished);
    assert!(is_quiet(LDS, "ds_write_b32 v1, v0 offset:256", 64));

    let scratch = "private_segment_fixed_size 16, enable_private_segment 1";
    let store = |offset| format!("s_mov_b32 s6, {offset} | scratch_store_dword off, v0, s6");
    assert_eq!(faults(&run(scratch, &store(16), 128)), [Fault::OutsideScratch]);
    assert_eq!(
        faults(&run("private_segment_fixed_size 16", &store(0), 64)),
        [Fault::OutsideScratch]
    );
    assert!(is_quiet(scratch, &store(12), 128));
}

#[test]
fn an_unset_value_is_told_where_it_matters_with_where_it_came_from() {
    for (lines, words) in [
        ("v_add_u32 v2, v9, v0 | global_store_dword v1, v2, s[4:5]", "stored depends on v9"),
        (
            "v_mov_b32 v8, 1 | v_mad_u64_u32 v[2:3], vcc, v0, 3, v[8:9] | global_store_dword v1, v3, s[4:5]",
            "on v9",
        ),
        ("v_and_b32 v2, 4, v9 | global_load_dword v2, v2, s[4:5]", "address depends on v9"),
        ("s_cmp_eq_u32 s9, 7 | s_cbranch_scc1 0", "branch depends on s9"),
        ("v_cmp_eq_u32 vcc, v9, v0 | s_and_saveexec_b64 s[6:7], vcc", "lanes run depends on v9"),
        ("ds_read_b32 v2, v1 | s_waitcnt lgkmcnt(0) | global_store_dword v1, v2, s[4:5]", "of LDS"),
        (
            "s_load_dword s6, s[0:1], 8 | s_waitcnt 0 | s_cmp_eq_u32 s6, 0 | s_cbranch_scc1 0",
            "byte 8 of the arguments",
        ),
    ] {
        let run = run(LDS, lines, 64);
        assert_eq!(only_finding(&run).fault, Fault::UnsetValue, "{lines}");
        assert!(only_finding(&run).message.contains(words), "{}", only_finding(&run).message);
    }
    let half = format!("s_mov_b32 exec_hi, 0 | v_mov_b32 v2, 1 | s_mov_b32 exec_hi, -1 | {STORE}");
    assert_eq!(only_finding(&run("", &half, 64)).lanes, u64::MAX << 32);
}

#[test]
fn an_unset_value_that_cannot_matter_is_not() {
    for lines in [
        "v_add_u32 v3, v9, v0 | v_mov_b32 v2, 0",
        "v_xor_b32 v2, v9, v9",
        "v_mov_b32 v8, 1 | v_mad_u64_u32 v[2:3], vcc, v0, 3, v[8:9]",
        "v_and_b32 v2, 0, v9",
        "v_lshlrev_b32 v2, 16, v9 | v_and_b32 v2, 0xffff, v2",
        "s_mov_b64 vcc, 0 | v_cndmask_b32 v2, v0, v9, vcc",
        "v_writelane_b32 v9, 5, 3 | v_readlane_b32 s6, v9, 3 | v_mov_b32 v2, s6",
        "s_andn2_b64 s[6:7], s[6:7], exec | s_and_b64 vcc, exec, s[6:7] | s_cbranch_vccnz 0 | v_mov_b32 v2, 0",
    ] {
        assert!(is_quiet("", &format!("{lines} | {STORE}"), 64), "{lines}");
    }
    let scratch = "private_segment_fixed_size 16, enable_private_segment 1";
    let saved = "s_mov_b32 s6, 0 | scratch_store_dword off, v9, s6 | scratch_load_dword v2, off, s6 | s_waitcnt 0";
    assert!(is_quiet(scratch, saved, 64));
    assert_eq!(faults(&run(scratch, &format!("{saved} | {STORE}"), 64)), [Fault::UnsetValue]);
}

#[test]
fn a_load_must_be_waited_for() {
    let loads =
        "global_load_dword v2, v1, s[4:5] | global_load_dword v3, v1, s[4:5] | s_waitcnt vmcnt(1)";
    let early = run("", &format!("{loads} | v_mov_b32 v4, v3"), 64);
    let finding = only_finding(&early);
    assert_eq!((finding.fault, finding.offset, finding.other), (Fault::MissingWait, 36, Some(24)));
    assert_eq!(finding.help.as_deref(), Some("put `s_waitcnt vmcnt(0)` before it"));
    assert_eq!(faults(&run("", &format!("{loads} | v_mov_b32 v3, 0"), 64)), [Fault::MissingWait]);
    assert!(is_quiet("", &format!("{loads} | v_mov_b32 v4, v2"), 64));

    let twice = format!("{loads} | v_add_u32 v3, v3, v3 | v_mov_b32 v4, v3");
    assert_eq!(faults(&run("", &twice, 64)), [Fault::MissingWait]);

    let scalars = "s_load_dword s6, s[4:5], 0 | s_load_dword s7, s[4:5], 4";
    let waited =
        |count| run("", &format!("{scalars} | s_waitcnt lgkmcnt({count}) | s_mov_b32 s8, s6"), 64);
    assert_eq!((faults(&waited(1)), faults(&waited(0))), (vec![Fault::MissingWait], vec![]));
}

#[test]
fn a_store_counts_on_vmcnt_only_before_gfx10() {
    let lines = format!(
        "{START} | global_load_dword v2, v1, s[4:5] | global_store_dword v1, v0, s[4:5] | s_waitcnt vmcnt(1) | {STORE} | s_endpgm"
    );
    let found = |target| faults(&rig::finished(&rig::job(target, "", &lines, 64, &["u32x64"])));
    assert_eq!((found("gfx900"), found("gfx1030")), (vec![], vec![Fault::MissingWait]));
}

#[test]
fn waves_that_share_lds_need_a_barrier() {
    let swap = |between| {
        format!(
            "ds_write_b32 v1, v0 | s_waitcnt 0 | {between} | v_xor_b32 v2, 256, v1 | ds_read_b32 v2, v2"
        )
    };
    let raced = run(LDS, &swap("s_nop 0"), 128);
    let race = raced.findings().iter().find(|finding| finding.offset == 16).unwrap();
    assert_eq!(
        (race.fault, race.wave, race.other),
        (Fault::LdsRace, WaveId { group: [0; 3], wave: 1 }, Some(40))
    );
    assert!(is_quiet(LDS, &swap("s_barrier"), 128));

    let one_word = |access| format!("v_mov_b32 v2, 0 | {access}");
    assert_eq!(faults(&run(LDS, &one_word("ds_write_b32 v2, v0"), 128)), [Fault::LdsRace]);
    assert!(is_quiet(LDS, &one_word("ds_write_b32 v2, v2"), 128));
    assert!(is_quiet(
        LDS,
        &one_word("ds_write_b32 v2, v2 | s_waitcnt 0 | s_barrier | ds_add_u32 v2, v0"),
        128
    ));
    assert!(is_quiet(LDS, "ds_write_b8 v0, v0", 128));
}

#[test]
fn a_barrier_that_a_wave_skips_is_told() {
    let lines = "v_cmp_gt_u32 vcc, 64, v0 | s_cbranch_vccz 1 | s_barrier";
    let skipped = run("", lines, 128);
    assert_eq!(
        (only_finding(&skipped).fault, only_finding(&skipped).offset),
        (Fault::BarrierNotReached, 24)
    );
    assert!(only_finding(&skipped).message.starts_with("wave 1 ended"));
    assert!(is_quiet("", lines, 64));

    let split = |lines| faults(&rig::finished(&rig::job("gfx1201", "", lines, 128, &[])));
    assert_eq!(split("s_barrier_wait -1 | s_endpgm"), [Fault::Deadlock]);
    assert_eq!(split("s_barrier_signal -1 | s_nop 0 | s_barrier_wait -1 | s_endpgm"), []);
}

#[test]
fn a_wave_may_spin_on_what_another_writes() {
    let lines = "v_cmp_gt_u32 vcc, 64, v0 | v_mov_b32 v3, 0 | s_cbranch_vccz .Lset | .Lspin: | \
        global_load_dword v2, v3, s[4:5] | s_waitcnt 0 | v_cmp_eq_u32 vcc, 0, v2 | s_cbranch_vccnz .Lspin | s_endpgm | \
        .Lset: | global_store_dword v3, v0, s[4:5]";
    assert!(is_quiet("", lines, 128));
}

#[test]
fn a_loop_of_slow_instructions_ends_early() {
    let lines = ".Lagain: | v_mfma_f32_4x4x1_16b_f32 v[4:7], v0, v0, 0 | s_branch .Lagain";
    let mut job = rig::job("gfx942", "", lines, 64, &[]);
    job.step_limit = 1000;
    let run = rig::finished(&job);
    assert_eq!((only_finding(&run).fault, run.steps()), (Fault::StepLimit, 39));
}

#[test]
fn what_cannot_go_on_stops_the_run_and_says_why() {
    for (lines, fault, words) in [
        ("exp null off, off, off, off", Fault::NotModelled, "does not model `exp null"),
        ("ds_add_u32 v0, v0 gds", Fault::NotModelled, "gds` with these operands"),
        ("image_load v0, v0, s[0:7] dmask:1", Fault::NotModelled, "`image_load"),
        ("s_memtime s[0:1]", Fault::NotModelled, "`s_memtime"),
        (".long 0xffffffff", Fault::NotModelled, "0xffffffff starts no instruction"),
        ("v_mov_b32 v32, 0", Fault::NotAllocated, "32 VGPRs"),
        ("s_trap 2", Fault::Trap, "s_trap 2"),
        ("s_nop 0", Fault::OutsideCode, "past the end"),
        ("s_mov_b64 s[0:1], 64 | s_setpc_b64 s[0:1]", Fault::OutsideCode, "jumped to 0x40"),
        ("s_branch -1", Fault::StepLimit, "limit of 1000 instructions"),
    ] {
        let mut job = rig::job("gfx900", "", lines, 64, &[]);
        job.step_limit = 1000;
        let run = rig::finished(&job);
        assert_eq!((only_finding(&run).fault, run.state()), (fault, State::Stopped), "{lines}");
        assert!(only_finding(&run).message.contains(words), "{}", only_finding(&run).message);
    }
}
