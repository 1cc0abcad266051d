//! What profilers, drivers, runtimes and debuggers print, in each one's own format.

mod common;

use serde_json::{Value, json};

fn explain(gpu: &str, text: &str) -> Value {
    let (status, report) = common::wavebits_json(&["explain", "-t", gpu], text);
    assert_eq!(status, 0, "{text}: {report}");
    report
}

fn each(report: &Value, pointer: &str) -> Value {
    let programs = report["programs"].as_array().unwrap().iter();
    programs.map(|program| program.pointer(pointer).cloned().unwrap_or_default()).collect()
}

fn waves(gpu: &str, text: &str) -> Value {
    each(&explain(gpu, text), "/occupancy/waves_per_simd")
}

fn said<'a>(report: &'a Value, code: &str) -> Option<&'a str> {
    let found = report["diagnostics"].as_array().unwrap().iter().find(|it| it["code"] == code)?;
    found["message"].as_str()
}

fn pairs(gpu: &str, text: &str) -> Value {
    each(&explain(gpu, text), "/pairs")
}

#[test]
fn a_table_of_sixteen_counts_is_not_bytes_however_it_is_drawn() {
    let rows = [
        "warps VGPRs SGPRs LDS",
        "2 168 40 4096",
        "3 120 42 8192",
        "4 96 44 8192",
        "16 64 46 4096",
    ];
    for parting in [" ", "   ", ",", "\t", ";", " | ", " │ "] {
        let table = rows.join("\n").replace(' ', parting);
        assert_eq!(waves("gfx942", &table), json!([3, 4, 5, 8]), "{table}");
        let timings = table.replace("VGPRs", "ms").replace("SGPRs", "runs");
        assert_eq!(common::wavebits_json(&["explain", "-t", "gfx942"], &timings).0, 1, "{timings}");
    }
}

#[test]
fn thousands_may_be_parted() {
    let plain = pairs("gfx942", "VGPRs: 24\nLDS Size: 32768");
    for amount in [
        "32 768",
        "32,768",
        "32'768",
        "32\u{a0}768",
        "32\u{202f}768",
        "32 768 bytes",
        "32768B",
        "32 KB",
    ] {
        assert_eq!(pairs("gfx942", &format!("VGPRs: 24\nLDS Size: {amount}")), plain, "{amount}");
        assert_eq!(pairs("gfx942", &format!("VGPRs|LDS Size\n24|{amount}")), plain, "{amount}");
    }
}

#[test]
fn scratch_is_for_a_lane_unless_mesa_printed_it() {
    let plain = pairs("gfx942", "VGPRs,Scratch_Size\n24,256");
    for same in [
        "VGPRs,Scratch Size\n24,256",
        "VGPRs,Scratch\n24,256",
        "VGPRs: 24\nScratch Size: 256",
        "VGPRs: 24\nScratch: 16384 bytes per wave",
        "VGPRs: 24\nScratch size: 16384",
        "VGPRs: 24\nScratch size: 256 bytes/lane",
    ] {
        assert_eq!(pairs("gfx942", same), plain, "{same}");
    }
}

#[test]
fn radvs_subgroups_tell_the_wave_size() {
    let stats = |vgprs: u32, lds: u32, subgroups: u32| {
        let text = format!("VGPRs: {vgprs}\nLDS size: {lds}\nSubgroups per SIMD: {subgroups}");
        let report = explain("gfx1100", &text);
        (
            json!(if report["link"].to_string().contains("wave_size=64") { 64 } else { 32 }),
            said(&report, "wave-size-assumed").is_some(),
        )
    };
    assert_eq!(stats(24, 0, 32), (json!(64), false));
    assert_eq!(stats(24, 0, 16), (json!(32), false));
    assert_eq!(stats(168, 0, 9), (json!(32), false));
    assert_eq!(stats(24, 4096, 20), (json!(64), false));
    assert_eq!(stats(24, 32768, 3), (json!(32), false));
    assert_eq!(stats(96, 0, 16), (json!(64), true));
}

#[test]
fn radeon_gpu_analyzer_gives_lds_scratch_and_the_workgroup() {
    let csv = "SCRATCH_MEM,THREADS_PER_WORKGROUP,USED_LDS_BYTES,USED_VGPRs,CL_WORKGROUP_X_DIMENSION,\
        CL_WORKGROUP_Y_DIMENSION,CL_WORKGROUP_Z_DIMENSION\n48,0,16384,24,16,8,1";
    let vulkan = "- resourceUsage.numUsedVgprs = 24\n- resourceUsage.ldsUsageSizeInBytes = 16384\n\
        - resourceUsage.scratchMemUsageInBytes = 48\n- computeWorkGroupSize0 = 16\n- computeWorkGroupSize1 = 8";
    for text in [csv, vulkan] {
        assert_eq!(pairs("gfx906", text), pairs("gfx906", "VGPRs: 24 LDS: 16384 ScratchSize: 48"));
        assert_eq!(each(&explain("gfx906", text), "/occupancy/workgroup_size"), json!([128]));
    }
}

#[test]
fn an_openmp_trace_gives_each_kernel_once() {
    let launch = |name: &str, vgprs: u32| {
        format!(
            "\"PluginInterface\" device 0 info: Launching kernel {name} with [8,1,1] blocks and [128,1,1] threads in SPMD mode\n\
            AMDGPU device 0 info: #Args: 2 Teams x Thrds:    8x 128 (MaxFlatWorkGroupSize: 1024) LDS Usage: 0B \
            #SGPRs/VGPRs: 30/{vgprs} #SGPR/VGPR Spills: 3/0 Tripcount: 1024\n"
        )
    };
    let report =
        explain("gfx90a", &[launch("a", 120), launch("b", 250), launch("a", 120)].concat());
    assert_eq!(each(&report, "/name"), json!(["a", "b"]));
    assert_eq!(each(&report, "/occupancy/waves_per_simd"), json!([4, 2]));
    assert_eq!(each(&report, "/occupancy/workgroup_size"), json!([128, 128]));
    assert_eq!(
        pairs("gfx90a", &launch("a", 120)),
        pairs("gfx90a", "SGPRs: 30 VGPRs: 120 SGPRs Spill: 3 VGPRs Spill: 0")
    );
}

#[test]
fn a_table_may_have_a_row_for_each_count() {
    let compared = "| | before | after | change |\n|---|---|---|---|\n| VGPRs | 128 | 96 | 32 |\n| LDS | 0 | 0 | 0 |";
    assert_eq!(each(&explain("gfx942", compared), "/name"), json!(["before", "after"]));
    assert_eq!(waves("gfx942", compared), json!([4, 5]));
    let mixed =
        "│ Metric │ Avg │ Min │ Max │ Unit │\n│ VGPRs │ 77.33 │ 40.00 │ 128.00 │ Registers │";
    assert_eq!(waves("gfx942", mixed), json!([8, 4]));
    assert!(said(&explain("gfx942", mixed), "count-ambiguous").is_some());
}

#[test]
fn rocprofv3s_counts_for_gfx950_may_be_halved() {
    let read = |gpu: &str, rows: &str| {
        let report = explain(gpu, &format!("Kernel_Name,VGPR_Count,Accum_VGPR_Count\n{rows}"));
        (each(&report, "/occupancy/waves_per_simd"), said(&report, "count-ambiguous").is_some())
    };
    assert_eq!(read("gfx950", "a,128,0"), (json!([4]), true));
    assert_eq!(read("gfx950", "a,128,0\nb,84,0"), (json!([2, 3]), true));
    assert_eq!(read("gfx950", "a,128,0\nb,84,4"), (json!([4, 5]), false));
    assert_eq!(read("gfx942", "a,128,0"), (json!([4]), false));
}

#[test]
fn gdb_prints_a_descriptor_in_many_ways() {
    let decimal = "(gdb) x/16dw &k.kd\n0x2c0 <k.kd>:\t1024\t0\t16\t0\n0x2d0 <k.kd+16>:\t-4096\t-1\t0\t0\n\
        0x2e0 <k.kd+32>:\t0\t0\t0\t0\n0x2f0 <k.kd+48>:\t11468865\t132\t8\t0";
    let wide = "0x2c0:\t1024\t16\n0x2d0:\t-4096\t0\n0x2e0:\t0\t0\n0x2f0:\t566947151937\t8";
    let array = "$1 = {0x0, 0x4, 0x0, 0x0, 0x0, 0x0, 0x0, 0x0, 0x10, 0x0 <repeats 8 times>, 0xf0, \
        0xff <repeats 6 times>, 0x0 <repeats 24 times>, 0x41, 0x0, 0xaf, 0x0, 0x84, 0x0, 0x0, 0x0, 0x8, 0x0 <repeats 7 times>}";
    let string = r#"$2 = "\000\004\000\000\000\000\000\000\020\000\000\000\000\000\000\000\000\360\377\377\377\377\377\377", '\000' <repeats 24 times>, "A\000\257\000\204\000\000\000\b\000\000\000\000\000\000""#;
    let words = json!([[
        1024,
        0,
        16,
        0,
        0xffff_f000_u32,
        u32::MAX,
        0,
        0,
        0,
        0,
        0,
        0,
        0xaf_0041,
        132,
        8,
        0
    ]]);
    for text in [decimal, wide, array, string] {
        assert_eq!(each(&explain("gfx900", text), "/words"), words, "{text}");
    }
    for text in [&decimal.replace("0x2e0", "0x2e4"), "{1, 0 <repeats 4000000000 times>}"] {
        assert_eq!(common::wavebits_json(&["explain"], text).0, 1, "{text}");
    }
}

#[test]
fn words_may_follow_a_label() {
    for label in ["V#:", "s[4:7] =", "rsrc", "[12] b=", "0x40 desc:"] {
        let text = format!("{label} 00010000 00000000 00001000 00027fac");
        let (_, report) = common::wavebits_json(&["decode", "buffer", "-t", "gfx942"], &text);
        assert_eq!(each(&report, "/words"), json!([[0x10000, 0, 4096, 0x27fac]]), "{text}");
    }
}

#[test]
fn pals_old_directive_is_a_register_map() {
    let directive = "\t.amd_amdgpu_pal_metadata 0x2c0a,0xaf0001,0x2c0b,0x4,0x2e12,0xaf0082,0x2e13,0x84,0x10000027,0xc";
    let wanted = json!([[[0xb028, 0xaf_0001], [0xb02c, 4], [0xb848, 0xaf_0082], [0xb84c, 0x84]]]);
    assert_eq!(pairs("gfx900", directive), wanted);
}

#[test]
fn machine_ir_gives_its_dpp_control_and_masks() {
    let line = "%5:vgpr_32 = V_ADD_F32_dpp %1:vgpr_32(tied-def 0), 0, %2:vgpr_32, 0, %3:vgpr_32, 273, 15, 14, 1, implicit $mode, implicit $exec";
    let report = explain("gfx906", line);
    assert_eq!(each(&report, "/operand"), json!(["row_shr:1"]));
    assert!(said(&report, "not-used").unwrap().contains("`bank_mask:0xe`"));
}

#[test]
fn a_wait_with_a_plain_count_is_put_in_words() {
    let report = explain("gfx1201", "then\ns_wait_loadcnt_dscnt 0x201\ns_wait_alu 0xfffe");
    assert!(said(&report, "not-used").unwrap().contains("at most 2 loads and 1 LDS operation"));
}

#[test]
fn a_lone_header_or_opcode_gets_its_name() {
    for text in ["0xc0065800", "C0065800", "opcode 0x58", "PM4 opcode: 88", "PKT3_ACQUIRE_MEM"] {
        let report = explain("gfx1100", text);
        assert_eq!(each(&report, "/packets/0/name"), json!(["ACQUIRE_MEM"]), "{text}");
        assert_eq!(said(&report, "packet-cut"), None);
    }
    assert_eq!(each(&explain("gfx1100", "0xe0af0003"), "/kind"), json!(["config"]));
}
