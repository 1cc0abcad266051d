//! Each rule fires, stays quiet on a near twin, is mended by its fix, and is documented.

mod common;

use std::collections::{BTreeMap, BTreeSet};

use wavebits::document::Document;
use wavebits::kernel::lint;

/// A rule, a GPU, an input that breaks it, and a twin that does not.
///
/// An input is directives, then `|` and code or `^` and a bit to flip; or another kind, as link keys.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str, &str)] = &[
    ("too-many-vgprs", "gfx1100", "next_free_vgpr 257", "next_free_vgpr 256"),
    ("vgprs-not-allocated", "gfx900", "next_free_vgpr 6 | v_mov_b32 v[4+4], 0", "next_free_vgpr 6 | v_mov_b32 v7, 0"),
    ("vgprs-overlap-agprs", "gfx90a", "next_free_vgpr 32, accum_offset 8 | v_accvgpr_read v8, a0", "next_free_vgpr 32, accum_offset 8 | v_accvgpr_read v7, a0"),
    ("vgprs-overlap-agprs", "gfx90a", "next_free_vgpr 32, accum_offset 8 | v_accvgpr_read v8, a0", "next_free_vgpr 32, accum_offset 8 | v_mov_b32 v8, 0"),
    ("agprs-not-allocated", "gfx90a", "next_free_vgpr 16, accum_offset 8 | v_mfma a[5:8], v0", "next_free_vgpr 16, accum_offset 8 | v_mfma a[4:7], v0"),
    ("agprs-not-allocated", "gfx908", "next_free_vgpr 8 | v_accvgpr_write a8, 0", "next_free_vgpr 8 | v_accvgpr_write a7, 0"),
    ("accum-offset-past-allocation", "gfx90a", "accum_offset 4 ^353", "accum_offset 4 ^352"),
    ("sgprs-not-allocated", "gfx900", "next_free_sgpr 16 | s_load_dwordx2 s[25:26], s[0:1]", "next_free_sgpr 16 | s_mov_b32 s25, 0"),
    ("sgprs-not-allocated", "gfx700", "next_free_sgpr 16 | s_mov_b32 s20, 0", "next_free_sgpr 16 | s_mov_b32 s19, 0"),
    ("vcc-not-reserved", "gfx900", "reserve_vcc 0 | s_mov_b64 vcc, 0", "reserve_vcc 0 | s_mov_b64 exec, 0 ; vcc"),
    ("shared-vgprs-in-wave32", "gfx1030", "shared_vgpr_count 2", "shared_vgpr_count 2, wavefront_size32 0"),
    ("wave64-unsupported", "gfx1250", "wavefront_size32 0", "wavefront_size32 1"),
    ("workgroup-does-not-fit", "gfx906", "cfg=b848:1f&workgroup_size=1024", "cfg=b848:1f&workgroup_size=512"),
    ("unused-sgpr-field", "gfx1030", "kernarg_size 0 ^390", "kernarg_size 0 ^389"),
    ("scratch-not-enabled", "gfx942", "private_segment_fixed_size 64", "private_segment_fixed_size 64, enable_private_segment 1"),
    ("scratch-not-enabled", "gfx1100", "uses_dynamic_stack 1", "uses_dynamic_stack 1, enable_private_segment 1"),
    ("scratch-unreachable", "gfx900", "private_segment_fixed_size 4, system_sgpr_private_segment_wavefront_offset 1", "private_segment_fixed_size 4, system_sgpr_private_segment_wavefront_offset 1, user_sgpr_flat_scratch_init 1"),
    ("scratch-unreachable", "gfx900", "uses_dynamic_stack 1, system_sgpr_private_segment_wavefront_offset 1", "system_sgpr_private_segment_wavefront_offset 1"),
    ("scratch-sgprs-on-architected", "gfx942", "user_sgpr_count 2 ^453", "user_sgpr_count 2 ^452"),
    ("too-much-lds", "gfx600", "group_segment_fixed_size 32769", "group_segment_fixed_size 32768"),
    ("too-much-lds", "gfx900", "cfg=b84c:8000&launch_lds_bytes=65025", "cfg=b84c:8000&launch_lds_bytes=65024"),
    ("tg-split-with-lds", "gfx90a", "tg_split 1, group_segment_fixed_size 1", "tg_split 1"),
    ("too-many-user-sgprs", "gfx900", "user_sgpr_count 17", "user_sgpr_count 16"),
    ("user-sgpr-count-too-low", "gfx900", "user_sgpr_count 1 ^449", "user_sgpr_count 2 ^449"),
    ("workitem-id-undefined", "gfx900", "system_vgpr_workitem_id 3", "system_vgpr_workitem_id 2"),
    ("preload-without-kernarg-ptr", "gfx942", "user_sgpr_kernarg_preload_length 4", "user_sgpr_kernarg_preload_length 4, user_sgpr_kernarg_segment_ptr 1"),
    ("preload-past-kernargs", "gfx942", "user_sgpr_kernarg_preload_length 4, kernarg_size 16 ^471", "user_sgpr_kernarg_preload_length 4, kernarg_size 20 ^471"),
    ("preload-skips-prologue", "gfx942", "user_sgpr_kernarg_preload_length 1", "user_sgpr_kernarg_preload_length 0"),
    ("too-few-initial-sgprs", "gfx1100", "user_sgpr_count 14", "user_sgpr_count 15"),
    ("too-few-initial-sgprs", "gfx1102", "wavefront_size32 1", "wavefront_size32 0"),
    ("user-sgpr-padding", "gfx900", "user_sgpr_count 3, user_sgpr_queue_ptr 1", "user_sgpr_count 2, user_sgpr_queue_ptr 1"),
    ("kernarg-size-zero", "gfx900", "kernarg_size 0", "kernarg_size 8"),
    ("kernargs-without-pointer", "gfx900", "kernarg_size 8", "kernarg_size 8, user_sgpr_kernarg_segment_ptr 1"),
    ("f32-denormals-flushed", "gfx900", "float_denorm_mode_32 0", "float_denorm_mode_32 3"),
    ("no-interpolation-input", "gfx900", "cfg=286cc:100,286d0:100", "cfg=286cc:120,286d0:120"),
    ("no-interpolation-input", "gfx900", "cfg=286cc:820,286d0:820", "cfg=286cc:802,286d0:802"),
    ("no-interpolation-input", "gfx900", "cfg=286cc:880,286d0:880", "cfg=286cc:80,286d0:80"),
    ("inputs-past-vgprs", "gfx900", "cfg=b028:0,286cc:202,286d0:303", "cfg=b028:0,286cc:2,286d0:303"),
    ("interpolation-left-to-driver", "gfx900", "cfg=286cc:100,286d0:102", "cfg=286cc:102,286d0:102"),
    ("input-without-vgprs", "gfx900", "cfg=286cc:102,286d0:2", "cfg=286cc:2,286d0:102"),
    ("llvm-lds-granule", "gfx950", "cfg=b84c:8000&lds_bytes=1281", "cfg=b84c:8000&lds_bytes=1280"),
    ("llvm-old-address", "gfx1200", "cfg=286cc:2", "cfg=2865c:2"),
    ("unknown-register", "gfx900", "cfg=2e12:0", "cfg=b848:0"),
    ("repeated-register", "gfx900", "cfg=b848:0,b848:1", "cfg=b848:0,b84c:0"),
    ("reserved-bits", "gfx900", "kernarg_size 0 ^413", "kernarg_size 0 ^410"),
    ("reserved-bits", "gfx900", "kernarg_size 0 ^96", "kernarg_size 0 ^136"),
    ("filled-at-launch", "gfx900", "kernarg_size 0 ^394", "kernarg_size 0 ^396"),
    ("inexpressible-bits", "gfx1100", "kernarg_size 0 ^383", "kernarg_size 0 ^356"),
    ("wait-from-another-gpu", "gfx1100", "kind=waitcnt&words=c07f", "kind=waitcnt&words=fc07"),
    ("no-such-lane-pattern", "gfx803", "kind=swizzle&words=c020", "kind=swizzle&words=8020"),
    ("no-such-lane-pattern", "gfx1100", "kind=dpp&words=138", "kind=dpp&words=111"),
    ("swizzle-without-pattern", "gfx900", "kind=swizzle&words=0", "kind=swizzle&words=1f"),
    ("reserved-hint", "gfx1201", "kind=load_policy&words=7", "kind=load_policy&words=6"),
    ("word3-from-another-gpu", "gfx1100", "kind=buffer&words=20000", "kind=buffer&words=31004000"),
    ("not-a-buffer", "gfx900", "kind=buffer&words=1,0,4,90020000", "kind=buffer&words=1,0,4,20000"),
    ("unbound-buffer", "gfx900", "kind=buffer&words=1,0,4,fac", "kind=buffer&words=1,0,4,800fac"),
    ("always-out-of-range", "gfx1100", "kind=buffer&words=1,0,4,16fac", "kind=buffer&words=1,40000,4,16fac"),
    ("resource-level", "gfx1030", "kind=buffer&words=1,0,4,30014000", "kind=buffer&words=1,0,4,31014000"),
    ("resource-level", "gfx1030", "kind=image&words=1,3800000,0,90000fac,0,0,0,0", "kind=image&words=1,3800000,80000000,90000fac,0,0,0,0"),
    ("format-extends-stride", "gfx900", "kind=buffer&words=1,0,4,820000", "kind=buffer&words=1,0,4,800000"),
    ("unmasked-pointer", "gfx900", "kind=buffer&words=1,ffff8000,4,20000", "kind=buffer&words=1,3fff8000,4,20000"),
    ("bad-swizzle", "gfx1100", "kind=buffer&words=1,80000000,4,30016000", "kind=buffer&words=1,40000000,4,30016000"),
    ("bad-swizzle", "gfx900", "kind=buffer&words=1,80060000,4,20000", "kind=buffer&words=1,80080000,4,20000"),
    ("not-an-image", "gfx900", "kind=image&words=1,a00000,0,70000fac,0,0,0,0", "kind=image&words=1,a00000,0,80000fac,0,0,0,0"),
    ("empty-view", "gfx900", "kind=image&words=1,a00000,0,90012fac,0,0,0,0", "kind=image&words=1,a00000,0,90022fac,0,0,0,0"),
    ("empty-view", "gfx900", "kind=image&words=1,a00000,0,d0000fac,1,2,0,0", "kind=image&words=1,a00000,0,d0000fac,2,2,0,0"),
    ("reserved-channel", "gfx900", "kind=image&words=1,a00000,0,90000faa,0,0,0,0", "kind=image&words=1,a00000,0,90000fa9,0,0,0,0"),
    ("unnamed-format", "gfx803", "kind=image&words=1,1800000,0,90000fac,0,0,0,0", "kind=image&words=1,1400000,0,90000fac,0,0,0,0"),
    ("empty-lod-range", "gfx900", "kind=sampler&words=0,1002,0,0", "kind=sampler&words=0,2002,0,0"),
    ("anisotropy-over-16", "gfx900", "kind=sampler&words=a00,0,0,0", "kind=sampler&words=800,0,0,0"),
    ("null-resource", "gfx900", "kind=buffer&words=0,0,0,0", "kind=buffer&words=1,0,0,0"),
    ("empty-buffer", "gfx900", "kind=buffer&words=1,0,0,20000", "kind=buffer&words=1,0,1,20000"),
    ("hwreg-past-the-end", "gfx900", "kind=hwreg&words=f841", "kind=hwreg&words=f041"),
    ("packet-header-undefined", "gfx900", "kind=aql&words=30f02,10040,1,80,1,1,0,0,1000,0,2000,0,0,0,0,0", "kind=aql&words=30b02,10040,1,80,1,1,0,0,1000,0,2000,0,0,0,0,0"),
    ("packet-dimensions", "gfx900", "kind=aql&words=10b02,10040,1,80,2,1,0,0,1000,0,2000,0,0,0,0,0", "kind=aql&words=20b02,10040,1,80,2,1,0,0,1000,0,2000,0,0,0,0,0"),
    ("packet-size-zero", "gfx900", "kind=aql&words=30b02,10040,1,80,0,1,0,0,1000,0,2000,0,0,0,0,0", "kind=aql&words=30b02,10040,1,80,1,1,0,0,1000,0,2000,0,0,0,0,0"),
    ("packet-workgroup-too-large", "gfx900", "kind=aql&words=30b02,10401,1,80,1,1,0,0,1000,0,2000,0,0,0,0,0", "kind=aql&words=30b02,10400,1,80,1,1,0,0,1000,0,2000,0,0,0,0,0"),
    ("packet-too-much-lds", "gfx900", "kind=aql&words=30b02,10040,1,80,1,1,0,10001,1000,0,2000,0,0,0,0,0", "kind=aql&words=30b02,10040,1,80,1,1,0,10000,1000,0,2000,0,0,0,0,0"),
    ("kernarg-misaligned", "gfx900", "kind=aql&words=30b02,10040,1,80,1,1,0,0,1000,0,2008,0,0,0,0,0", "kind=aql&words=30b02,10040,1,80,1,1,0,0,1000,0,2010,0,0,0,0,0"),
    ("grid-below-workgroup", "gfx900", "kind=aql&words=30b02,10040,1,3f,1,1,0,0,1000,0,2000,0,0,0,0,0", "kind=aql&words=30b02,10040,1,40,1,1,0,0,1000,0,2000,0,0,0,0,0"),
    ("partial-workgroups", "gfx900", "kind=aql&words=30b02,10040,1,41,1,1,0,0,1000,0,2000,0,0,0,0,0", "kind=aql&words=30b02,10040,1,80,1,1,0,0,1000,0,2000,0,0,0,0,0"),
    ("packet-cut", "gfx900", "kind=pm4&words=c0017600,212", "kind=pm4&words=c0017600,212,0"),
    ("not-a-packet", "gfx900", "kind=pm4&words=80000000,1", "kind=pm4&words=80000000,80000000"),
    ("packet-unsupported", "gfx900", "kind=pm4&words=c001ba00,213,0", "kind=pm4&words=c0017600,213,0"),
    ("packet-malformed", "gfx900", "kind=pm4&words=c0021502,1,1,1", "kind=pm4&words=c0031502,1,1,1,1"),
    ("dispatch-cannot-run", "gfx900", "kind=pm4&words=c0017600,207,401,c0031502,1,1,1,1", "kind=pm4&words=c0017600,207,400,c0031502,1,1,1,1"),
    ("wait-not-met", "gfx900", "kind=pm4&words=c0033700,500,40,0,1,c0053c00,13,40,0,2,ffffffff,4", "kind=pm4&words=c0033700,500,40,0,2,c0053c00,13,40,0,2,ffffffff,4"),
    ("packet-unknown", "gfx900", "kind=pm4&words=c000f300,0", "kind=pm4&words=c0001000,0"),
    ("state-elsewhere", "gfx900", "kind=pm4&words=c0023f00,0,0,8", "kind=pm4&words=c0021000,0,0,8"),
];

fn document(gpu: &str, input: &str) -> Document {
    if input.starts_with("cfg=") || input.starts_with("kind=") {
        return wavebits::link::Link::parse(&format!("gpu={gpu}&{input}"))
            .unwrap()
            .document(&mut Vec::new())
            .unwrap();
    }
    let (input, flipped) = input
        .split_once(" ^")
        .map_or((input, None), |(input, bit)| (input, Some(bit.parse::<usize>().unwrap())));
    let (directives, code) = input.split_once(" | ").unwrap_or((input, ""));
    let mut directives = directives.to_owned();
    let accum = ["gfx90a", "gfx942"].contains(&gpu).then_some("accum_offset");
    for required in ["next_free_vgpr", "next_free_sgpr"].into_iter().chain(accum) {
        if !directives.contains(required) {
            directives += &format!(", {required} 8");
        }
    }
    let mut document = common::kernel(gpu, &format!("k:\n{code}\n{}", common::block(&directives)));
    let mut bytes = document.bytes().to_vec();
    flipped.into_iter().for_each(|bit| bytes[bit / 8] ^= 1 << (bit % 8));
    document.set_bytes(&bytes).unwrap();
    document
}

fn finding(document: &Document, code: &str) -> Option<lint::Finding> {
    lint::check(document).into_iter().find(|found| found.diagnostic.code == code)
}

#[test]
fn each_rule_fires_spares_its_twin_and_is_mended_by_its_fix() {
    for &(code, gpu, faulty, twin) in CASES {
        let mut faulty = document(gpu, faulty);
        let found =
            finding(&faulty, code).unwrap_or_else(|| panic!("{code} did not fire on {gpu}"));
        assert_eq!(finding(&document(gpu, twin), code), None);
        if found.fixable {
            assert!(
                found.diagnostic.help.is_some(),
                "{code} has a fix but does not say what it is"
            );
            lint::apply_fix(&mut faulty, code);
            assert_eq!(finding(&faulty, code), None);
        }
    }
    let tested: BTreeSet<_> = CASES.iter().map(|case| case.0).collect();
    assert_eq!(tested, lint::rules().map(|rule| rule.code).collect());
}

#[test]
fn an_unstated_wave_size_warns_only_where_there_is_a_choice() {
    let warns = |gpu: &str, more: &str| {
        let reading = common::assemble(
            gpu,
            &common::block(&format!("next_free_vgpr 8, next_free_sgpr 8{more}")),
        );
        reading.diagnostics().iter().any(|found| found.code == "wave-size-unstated")
    };
    assert!(warns("gfx1030", ""));
    assert!(
        !warns("gfx1030", ", wavefront_size32 1") && !warns("gfx900", "") && !warns("gfx1250", "")
    );
}

#[test]
fn metadata_in_a_source_file_is_held_against_the_descriptor() {
    let codes = |vgprs: u32, size: u32| -> Vec<_> {
        let metadata = format!(
            "  - .args:\n      - {{ .name: p, .size: 4, .offset: 0, .value_kind: by_value }}\n    .name: k\n    .vgpr_count: {vgprs}\n    .max_flat_workgroup_size: {size}"
        );
        let source = common::block("next_free_vgpr 128, next_free_sgpr 8")
            + &format!(".amdgpu_metadata\namdhsa.kernels:\n{metadata}\n.end_amdgpu_metadata");
        let warnings = common::assemble("gfx906", &source)
            .diagnostics()
            .into_iter()
            .filter(|found| found.severity == wavebits::Severity::Warning);
        warnings.map(|found| found.code).collect()
    };
    assert_eq!(codes(129, 1024), ["vgprs-not-allocated", "workgroup-does-not-fit"]);
    assert!(codes(128, 512).is_empty());
}

#[test]
fn the_documented_table_is_the_rules() {
    let docs =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/checks.md")).unwrap();
    let table = docs.split("\n## ").find(|section| section.starts_with("Rules on bits")).unwrap();
    let documented: BTreeMap<_, _> = table
        .lines()
        .filter_map(|line| line.strip_prefix("| `"))
        .map(|row| row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect::<Vec<_>>())
        .map(|cells| (cells[0], (cells[1], !cells[3].is_empty())))
        .collect();
    assert_eq!(
        documented,
        lint::rules().map(|rule| (rule.code, (rule.severity.name(), rule.fix.is_some()))).collect()
    );
    let of_files = lint::loader::RULES.iter().map(|rule| (rule.code, rule.severity));
    let of_launches = wavebits::launch::check::RULES.iter().map(|rule| (rule.code, rule.severity));
    let of_llvm =
        wavebits::kinds::config::gcn::LLVM_FAULTS.iter().map(|rule| (rule.code, rule.severity));
    for (code, severity) in of_files.chain(of_launches).chain(of_llvm) {
        assert!(docs.contains(&format!("| `{code}` | {} |", severity.name())), "{code}");
    }
}

#[test]
fn a_size_that_is_only_the_largest_allowed_says_so() {
    let message = |basis: &str| {
        let stream = document(
            "gfx906",
            &format!("cfg=b848:1f&workgroup_size=1024&workgroup_size_is={basis}"),
        );
        finding(&stream, "workgroup-does-not-fit").unwrap().diagnostic.message
    };
    assert!(message("largest").contains("at this size"));
    assert!(!message("required").contains("at this size"));
}

#[test]
fn an_error_names_the_target_that_would_mend_it() {
    let block = common::block("next_free_vgpr 8, next_free_sgpr 8, reserve_xnack_mask 0");
    let error = common::assemble("gfx906", &block).diagnostics().remove(0);
    assert!(error.help.unwrap().contains("gfx906:xnack-"));
    assert_eq!(common::assemble("gfx906:xnack-", &block).contents.len(), 1);
}

#[test]
fn a_change_of_gpu_names_lost_agprs_and_no_defaults() {
    let notes = |directives: &str, gpu: &str| {
        let kernel =
            common::kernel("gfx942", &common::block(&format!("next_free_sgpr 8, {directives}")));
        kernel.retargeted(gpu.parse().unwrap()).unwrap().1.join(" ")
    };
    let with_agprs = notes("next_free_vgpr 96, accum_offset 64", "gfx1201");
    assert!(with_agprs.contains("lost 32 AGPRs"), "{with_agprs}");
    assert!(
        !with_agprs.contains("IEEE_MODE") && !with_agprs.contains("ACCUM_OFFSET"),
        "{with_agprs}"
    );
    assert_eq!(notes("next_free_vgpr 64, accum_offset 64", "gfx900"), "");
    assert!(notes("next_free_vgpr 64, accum_offset 64, tg_split 1", "gfx900").contains("TG_SPLIT"));
}
