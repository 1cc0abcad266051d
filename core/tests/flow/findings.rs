//! Each finding on a kernel written by hand, and the near misses that must get none.

use wavebits::flow::RULES;
use wavebits::kernel::Kernel;

use crate::common;
use crate::rig::{USUAL, analysis, kernel, source, warnings};

/// A GPU, more directives, the code before `s_endpgm`, and the one warning: its code, its line, some
/// of its words, and whether it has a fix.
type Fault = (&'static str, &'static str, &'static str, &'static str, u32, &'static str, bool);

const NO_ID: &str = ", system_sgpr_workgroup_id_x 0";
const WAVE32: &str = ", wavefront_size32 1";

#[rustfmt::skip]
const FAULTS: &[Fault] = &[
    ("gfx900", NO_ID, "v_add_u32 v1, s2, v0|ds_write_b32 v1, v0", "register-not-set", 2, "workgroup id is off", true),
    ("gfx1100", ", user_sgpr_count 15", "v_mov_b32 v1, s2|ds_store_b32 v1, v0", "register-not-set", 2, "in s15 here", false),
    ("gfx900", "", "ds_write_b32 v0, v1", "register-not-set", 2, "work-item id Y", true),
    ("gfx900", "", "top: s_add_u32 s9, s9, 1|s_cmp_lt_u32 s9, 4|s_cbranch_scc1 top", "register-not-set", 2, "branch at line 4", false),
    ("gfx803", "", "ds_write_b32 v0, v0", "register-not-set", 2, "s_mov_b32 m0, -1", false),
    ("gfx900", ", user_sgpr_private_segment_buffer 1", "s_load_dword s8, s[0:1], 0", "not-a-pointer", 2, "in s[4:5] here", false),
    ("gfx900", "", "global_load_dword v1, v0, s[0:1]|global_load_dword v2, v0, s[0:1]|s_waitcnt vmcnt(1)|v_add_f32 v1, v1, v2", "missing-wait", 5, "line 3 has arrived; put `s_waitcnt vmcnt(0)`", false),
    ("gfx900", "", "s_load_dword s4, s[0:1], 0|s_load_dword s5, s[0:1], 4|s_waitcnt lgkmcnt(1)|s_mov_b32 s6, s4", "missing-wait", 5, "any order", false),
    ("gfx900", "", "v_mov_b32 v1, 0|top: v_mov_b32 v2, v1|ds_read_b32 v1, v0|s_cbranch_execnz top", "missing-wait", 3, "line 4", false),
    ("gfx1030", "", "global_load_dword v1, v0, s[0:1]|global_store_dword v0, v0, s[0:1]|s_waitcnt vmcnt(1)|v_mov_b32 v2, v1", "missing-wait", 5, "vmcnt(0)", false),
    ("gfx1100", "", "ds_load_b32 v1, v0|s_waitcnt 0xc07f|v_mov_b32 v2, v1", "missing-wait", 4, "; at line 3, ", false),
    ("gfx1201", "", "ds_load_b32 v1, v0|s_wait_kmcnt 0|v_mov_b32 v2, v1", "missing-wait", 4, "s_wait_dscnt 0", false),
    ("gfx900", "", "ds_read_b32 v1, v0|s_getpc_b64 s[4:5]|s_add_u32 s4, s4, 16|s_addc_u32 s5, s5, 0|s_setpc_b64 s[4:5]|s_waitcnt 0|v_mov_b32 v2, v1", "missing-wait", 8, "line 2", false),
    ("gfx900", "", "v_mov_b32 v1, 0|s_branch on|s_nop 7|on: v_mov_b32_dpp v2, v1 row_shr:1", "missing-wait-states", 5, "`s_nop 0`", false),
    ("gfx900", ", kernarg_size 8", "s_load_dwordx2 s[4:5], s[0:1], 8", "load-past-kernargs", 2, "bytes 8 to 15", true),
    ("gfx1100", "", "scratch_store_b32 off, v0, off", "scratch-used-but-off", 2, "scratch is off", true),
    ("gfx1100", WAVE32, "s_and_saveexec_b64 s[4:5], -1", "code-for-other-wave-size", 2, "as 64 lanes", true),
    ("gfx942", "", "v_accvgpr_write_b32 a8, 0", "agprs-not-allocated", 2, "9 AGPRs", true),
    ("gfx900", ", reserve_vcc 0", "s_cbranch_execz end|v_cmp_eq_u32_e32 v0, v0|end:", "vcc-not-reserved", 3, "VCC", true),
    ("gfx1250", "", "s_set_vgpr_msb 0x40|v_mov_b32 v3, 0", "vgprs-not-allocated", 3, "260 VGPRs", true),
];

#[rustfmt::skip]
const SOUND: &[(&str, &str)] = &[
    ("gfx900", "v_add_u32 v1, v5, v6"),
    ("gfx900", "s_mov_b32 s3, 0|buffer_load_short_d16 v5, v0, s[0:3], 0 offen"),
    ("gfx900", "s_cbranch_execz on|v_mov_b32 v5, 0|on: ds_write_b32 v0, v5"),
    ("gfx900", "v_xor_b32 v5, v5, v5|s_mul_i32 s8, 0, s9|v_add_u32 v5, s8, v5|ds_write_b32 v0, v5"),
    ("gfx900", "v_writelane_b32 v5, s2, 0|ds_write_b32 v0, v5"),
    ("gfx900", "global_load_dword v1, v0, s[0:1]|global_store_dword v0, v0, s[0:1]|s_waitcnt vmcnt(1)|v_mov_b32 v2, v1"),
    ("gfx900", "ds_read_b32 v1, v0|s_call_b64 s[4:5], on|on: ds_write_b32 v9, v1"),
    ("gfx942", "v_mov_b32 v2, 0|ds_read_b32 v3, v0|v_pk_mul_f32 v[4:5], v[2:3], v[2:3] op_sel_hi:[0,0]"),
    ("gfx942", "v_cmp_eq_u32 vcc, 0, v0|v_cndmask_b32 v1, 0, v0, vcc"),
    ("gfx942", "v_readfirstlane_b32 s4, v0|s_and_b32 s4, s4, 7|v_mov_b32 v1, s4"),
    ("gfx1100", "ds_load_u16_d16 v1, v0|ds_load_u16_d16_hi v1, v0|s_waitcnt lgkmcnt(1)|ds_store_b16 v0, v1"),
    ("gfx1100", "v_mov_b32 v1, 0|v_mov_b32_dpp v2, v1 row_shr:1"),
];

fn ended(target: &str, more: &str, code: &str) -> Kernel {
    kernel(target, &format!("{USUAL}{more}"), &format!("{code}|s_endpgm"))
}

#[test]
fn each_fault_is_told_once_at_its_line_and_its_fix_mends_it() {
    for &(target, more, code, rule, line, words, has_fix) in FAULTS {
        let mut kernel = ended(target, more, code);
        let [found] = &warnings(&kernel)[..] else { panic!("{code}: {:#?}", warnings(&kernel)) };
        let diagnostic = &found.diagnostic;
        assert_eq!((diagnostic.code, diagnostic.line), (rule, Some(line)), "{code}");
        assert!(diagnostic.to_string().contains(words), "{code}: {diagnostic}");
        assert_eq!(found.mended.is_some(), has_fix, "{code}");
        if let Some(mended) = &found.mended {
            kernel.bits = (**mended).clone();
            assert_eq!(warnings(&kernel), [], "{code}");
        }
    }
}

#[test]
fn what_does_no_harm_gets_no_warning() {
    for (target, code) in SOUND {
        assert_eq!(warnings(&ended(target, "", code)), [], "{code}");
    }
}

#[test]
fn a_kernel_with_no_end_runs_off_it() {
    let found = warnings(&kernel("gfx900", USUAL, "v_mov_b32 v1, 0"));
    assert_eq!(found.iter().map(|it| it.diagnostic.code).collect::<Vec<_>>(), ["runs-off-end"]);
}

#[test]
fn where_the_flow_is_lost_it_says_so_and_counts_nothing() {
    for lost in ["s_setpc_b64 s[0:1]", "s_swappc_b64 s[4:5], s[0:1]", "s_movreld_b32 s4, 0"] {
        let analysis = analysis(&ended(
            "gfx900",
            "",
            &format!("{lost}|v_mov_b32 v1, s9|global_store_dword v0, v1, s[0:1]"),
        ));
        let codes: Vec<&str> = analysis.findings.iter().map(|it| it.diagnostic.code).collect();
        assert_eq!(codes, ["code-not-followed"], "{lost}");
        assert_eq!(analysis.summary(None).live_vgprs, None);
    }
}

#[test]
fn the_command_shows_the_line() {
    let source = source(USUAL, "ds_read_b32 v1, v0|  v_mov_b32 v2, v1|s_endpgm");
    let said =
        String::from_utf8(common::wavebits(&["explain", "-t", "gfx900"], source).stderr).unwrap();
    assert!(said.contains("warning[missing-wait]") && said.contains("<stdin>:3:3"), "{said}");
}

#[test]
fn every_rule_is_in_the_manual() {
    let docs = include_str!("../../../docs/checks.md");
    for rule in RULES {
        let row = format!("| `{}` | {} |", rule.code, rule.severity.name());
        assert!(docs.contains(&row), "{row}");
    }
}
