//! Behaviour that neither clang's kernels nor tinygrad's emulator reach, as AMD's manuals give it.

use wavebits::launch::{Call, Request, Setup};
use wavebits::run::{Register, Run, Stepper, Wave, WaveId, register};

use crate::rig;

fn ended(target: &str, directives: &str, lines: &str) -> Wave {
    let job = rig::job(target, directives, &format!("{lines} | s_endpgm"), 64, &["u32x256:ramp"]);
    let run = rig::finished(&job);
    assert_eq!(run.findings(), [], "{lines}");
    run.wave(WaveId::default()).unwrap().clone()
}

/// `v1` in the first lane, after `v2` is given this value.
fn result(target: &str, directives: &str, value: u32, line: &str) -> u32 {
    let lines = format!("v_mov_b32 v1, -1 | v_mov_b32 v2, {value:#x} | {line}");
    ended(target, directives, &lines).vector(1).bits[0]
}

#[test]
fn the_descriptor_sets_rounding_and_denormals() {
    let sum = |mode| {
        result(
            "gfx900",
            &format!("float_round_mode_32 {mode}"),
            0x3080_0000,
            "v_add_f32 v1, 1.0, v2",
        )
    };
    assert_eq!([0, 1, 2, 3].map(sum), [0x3f80_0000, 0x3f80_0001, 0x3f80_0000, 0x3f80_0000]);
    let with =
        |mode, value, line| result("gfx900", &format!("float_denorm_mode_32 {mode}"), value, line);
    let doubled = |mode| with(mode, 0x0040_0000, "v_mul_f32 v1, 2.0, v2");
    assert_eq!([0, 1, 2, 3].map(doubled), [0, 0x0080_0000, 0, 0x0080_0000]);
    let halved = |mode| with(mode, 0x0080_0000, "v_mul_f32 v1, 0.5, v2");
    assert_eq!([0, 1, 2, 3].map(halved), [0, 0, 0x0040_0000, 0x0040_0000]);
    assert_eq!(with(3, 0x0080_0000, "v_mad_f32 v1, 0.5, v2, 0"), 0);
}

#[test]
fn the_descriptor_sets_what_nans_and_overflows_become() {
    const SIGNALLING: u32 = 0x7f80_0001;
    let least =
        |mode| result("gfx900", &format!("ieee_mode {mode}"), SIGNALLING, "v_min_f32 v1, 1.0, v2");
    assert_eq!([0, 1].map(least), [0x3f80_0000, 0x7fc0_0001]);
    let clamped = |mode| {
        result("gfx900", &format!("dx10_clamp {mode}"), SIGNALLING, "v_add_f32 v1, 0, v2 clamp")
    };
    assert_eq!([0, 1].map(clamped), [0x7fc0_0001, 0]);
    let half = |mode| {
        result("gfx900", &format!("fp16_overflow {mode}"), 0x4800_0000, "v_cvt_f16_f32 v1, v2")
    };
    assert_eq!([0, 1].map(half), [0x7c00, 0x7bff]);
    let scaled = |mode| {
        result("gfx900", &format!("ieee_mode {mode}"), 0x3f80_0000, "v_add_f32 v1, 0, v2 mul:4")
    };
    assert_eq!([0, 1].map(scaled), [0x4080_0000, 0x3f80_0000]);
}

#[test]
fn a_16_bit_result_keeps_the_other_half_from_gfx10() {
    let sum = |target| result(target, "", 0, "v_add_f16 v1, 1.0, v2");
    assert_eq!(["gfx803", "gfx900", "gfx1030"].map(sum), [0x3c00, 0x3c00, 0xffff_3c00]);
    let fused = |target| result(target, "", 0, "v_fma_f16 v1, v2, v2, 1.0");
    assert_eq!(["gfx803", "gfx900"].map(fused), [0x3c00, 0xffff_3c00]);
}

#[test]
fn dpp_reads_before_it_writes_and_knows_lanes_that_are_off() {
    let shifted = |before, tail| {
        let lines = format!("v_add_u32 v1, 100, v0 | {before} | v_mov_b32 v1, v1 row_shr:1 {tail}");
        ended("gfx900", "", &lines).vector(1).bits[..4].to_vec()
    };
    assert_eq!(shifted("s_nop 0", ""), [100, 100, 101, 102]);
    assert_eq!(shifted("s_nop 0", "bound_ctrl:1"), [0, 100, 101, 102]);
    assert_eq!(shifted("s_mov_b64 exec, 13", ""), [100, 101, 102, 102]);
    assert_eq!(shifted("s_mov_b64 exec, 13", "bound_ctrl:1"), [0, 101, 0, 102]);
    assert_eq!(shifted("s_nop 0", "bank_mask:0xe bound_ctrl:1"), [100, 101, 102, 103]);
    let reversed = ended("gfx1030", "", "v_mov_b32 v1, v0 dpp8:[7,6,5,4,3,2,1,0]");
    assert_eq!(reversed.vector(1).bits[6..10], [1, 0, 15, 14]);
}

#[test]
fn both_halves_of_a_pair_read_before_either_writes() {
    let lines = "v_mov_b32 v1, 5 | v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0";
    let wave = ended("gfx1100", "wavefront_size32 1", lines);
    assert_eq!((wave.vector(0).bits[9], wave.vector(1).bits[9]), (5, 9));
}

#[test]
fn an_exchange_of_two_addresses_sends_a_value_to_each() {
    let lines = "v_lshlrev_b32 v1, 3, v0 | v_mov_b32 v2, 7 | ds_write2_b32 v1, v0, v2 offset1:1 | v_mov_b32 v3, 8 | \
        ds_wrxchg2_rtn_b32 v[2:3], v1, v3, v2 offset1:1 | ds_read_b64 v[4:5], v1 | s_waitcnt 0";
    let wave = ended("gfx900", "group_segment_fixed_size 512", lines);
    assert_eq!([2, 3, 4, 5].map(|number| wave.vector(number).bits[3]), [3, 7, 8, 7]);
}

/// tinygrad's emulator differs on these, so their results are worked out from the pseudocode.
#[test]
fn edges_of_conversions_fields_and_modifiers() {
    for (value, line, wanted) in [
        (0xff00_0003, "v_mul_u32_u24 v1, 5, v2", 15),
        (0x00ff_fffe, "v_mul_hi_i32_i24 v1, 5, v2", u32::MAX),
        (0x3f80_1fff, "v_cvt_pkrtz_f16_f32 v1, v2, -v2", 0xbc00_3c00),
        (0x4000_0000, "v_cvt_pknorm_i16_f32 v1, v2, -0.5", 0xc000_7fff),
        (0x0001_0000, "v_cvt_pk_u16_u32 v1, v2, 3", 0x0003_ffff),
        (0x0000_000f, "v_cvt_off_f32_i4 v1, v2", 0xbd80_0000),
        (0xbe80_0000, "v_rndne_f32 v1, v2", 0x8000_0000),
        (0x40c0_0000, "v_frexp_mant_f32 v1, v2", 0x3f40_0000),
        (0x40c0_0000, "v_frexp_exp_i32_f32 v1, v2", 3),
        (0x0000_0000, "v_frexp_exp_i32_f32 v1, v2", 0),
        (0x7fff_fffe, "v_add_i32 v1, v2, 5 clamp", 0x7fff_ffff),
        (0x0002_0009, "v_pk_sub_u16 v1, v2, 5 op_sel_hi:[1,0] clamp", 4),
        (0x0000_0080, "v_mov_b32_sdwa v1, v2 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT", 0xffff_8000),
        (
            0x0000_0000,
            "s_mov_b32 s9, 0xf0 | s_bfe_i32 s9, s9, 0x40004 | v_mov_b32 v1, s9",
            u32::MAX,
        ),
        (0x0000_0000, "s_absdiff_i32 s9, 0x80000000, 1 | v_mov_b32 v1, s9", 0x7fff_ffff),
        (0x0000_0000, "s_wqm_b64 s[8:9], 18 | v_mov_b32 v1, s8", 0xff),
        (
            0x0000_0080,
            "v_mov_b32 v3, 0 | ds_write_b32 v3, v2 | ds_read_i8_d16_hi v1, v3 | s_waitcnt 0",
            0xff80_ffff,
        ),
    ] {
        assert_eq!(result("gfx900", "group_segment_fixed_size 4", value, line), wanted, "{line}");
    }
}

#[test]
fn a_transposing_load_gives_each_lane_a_column() {
    // Element number N holds N, and a row has 16.
    let lines = "v_lshlrev_b32 v1, 1, v0 | ds_write_b16 v1, v0 | v_lshlrev_b32 v1, 3, v0 | ds_read_b64_tr_b16 v[2:3], v1 | s_waitcnt 0";
    let wave = ended("gfx950", "group_segment_fixed_size 512", lines);
    assert_eq!([2, 3].map(|number| wave.vector(number).bits[5]), [21 << 16 | 5, 53 << 16 | 37]);
}

#[test]
fn a_load_can_go_straight_to_lds() {
    let lines = "s_load_dwordx2 s[4:5], s[0:1], 0 | v_lshlrev_b32 v1, 3, v0 | s_mov_b32 m0, 256 | s_waitcnt 0 | \
        global_load_lds_dword v1, s[4:5] | s_waitcnt 0 | v_lshlrev_b32 v1, 2, v0 | ds_read_b32 v2, v1 offset:256 | s_waitcnt 0";
    assert_eq!(
        ended("gfx942", "group_segment_fixed_size 512", lines).vector(2).bits[..3],
        [0, 2, 4]
    );
}

#[test]
fn matrix_modifiers_broadcast_blocks_and_lanes() {
    // Each lane is a row of A and a column of B in one of 16 blocks, so D is an outer product.
    let product = |tail| {
        let lines =
            format!("v_cvt_f32_u32 v1, v0 | v_mfma_f32_4x4x1_16b_f32 v[4:7], v1, v1, 0 {tail}");
        f32::from_bits(ended("gfx942", "", &lines).vector(5).bits[38])
    };
    assert_eq!(product(""), 37.0 * 38.0);
    assert_eq!(product("cbsz:4 abid:2"), 9.0 * 38.0);
    assert_eq!(product("blgp:1"), 37.0 * 6.0);
}

#[test]
fn every_wave_starts_as_launch_says() {
    let directives =
        "system_sgpr_workgroup_id_y 1, system_sgpr_workgroup_id_z 1, system_vgpr_workitem_id 2";
    for target in ["gfx803", "gfx90a", "gfx1030", "gfx1201"] {
        let mut job = rig::job(target, directives, "s_endpgm", 1, &[]);
        job.setup.request =
            Request::Call(Call { blocks: [3, 2, 2], threads: [10, 5, 3], lds_bytes: 0 });
        let id = WaveId { group: [2, 1, 1], wave: 2 };
        let setup = Setup { group: id.group, wave: id.wave, ..job.setup.clone() };
        let told = setup.launch(&job.descriptor).unwrap().wave;
        let mut stepper = Stepper::new(Run::start(&job).unwrap(), id);
        assert!(stepper.work(u64::MAX));
        let wave = stepper.wave().unwrap();
        assert_eq!(format!("{:#x}", wave.exec()), told.exec);
        for (name, value) in
            told.registers.iter().filter(|(name, _)| !["s0", "s1"].contains(&name.as_str()))
        {
            let number = (0..register::M0).find(|&it| wave.name(Register::Scalar(it)) == *name);
            assert_eq!(wave.scalar(number.unwrap()).bits, u64::from(*value), "{target} {name}");
        }
        for (number, lanes) in (0..).zip(told.lanes.values()) {
            assert_eq!(wave.vector(number).bits[..lanes.len()], lanes[..], "{target} v{number}");
        }
    }
}

#[test]
fn a_preloading_wave_skips_the_first_256_bytes() {
    let directives = "user_sgpr_kernarg_preload_length 2";
    let wave = ended(
        "gfx942",
        directives,
        "s_trap 2 | .p2align 8 | s_load_dword s9, s[2:3], 12 | s_waitcnt 0",
    );
    assert_eq!(wave.scalar(9).bits, 3);
}
