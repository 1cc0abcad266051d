//! Config streams and occupancy against LLVM 22's recorded answers.

mod common;

use serde_json::json;

use wavebits::kernel::occupancy;
use wavebits::kinds::config::{self, Program, Stage};
use wavebits::target::Target;

#[test]
fn programs_encode_to_llvms_pairs_and_decode_again() {
    for case in common::vectors("config") {
        let (target, program) = (case["target"].as_str().unwrap(), &case["program"]);
        let report = wavebits::encode_config(target, &program.to_string());
        assert_eq!(json!(report.programs[0].pairs), case["pairs"], "{case}");

        let pairs = report.programs[0].pairs.clone().unwrap();
        let listing = wavebits::kinds::config::stream(target.parse().unwrap(), &pairs.clone());
        assert_eq!(
            wavebits::kinds::config::stage_of(&listing).map(Stage::name),
            program["stage"].as_str()
        );
        assert_eq!(
            config::text::parse(&wavebits::kinds::config::text::long_lines(&listing)).as_ref(),
            Ok(&pairs)
        );
        assert_eq!(
            config::text::parse(&wavebits::kinds::config::text::hex_pairs(&listing)).as_ref(),
            Ok(&pairs)
        );
        for register in &report.programs[0].registers {
            assert_ne!(register.name, "UNKNOWN");
            assert_eq!(
                register.fields.iter().map(|field| field.value << field.lsb).sum::<u32>(),
                register.value
            );
        }
    }
}

#[test]
fn llvms_occupancy_is_reproduced_and_every_difference_has_a_reason() {
    for mut case in common::vectors("occupancy") {
        let keys = case.as_object_mut().unwrap();
        let target: Target = keys.remove("target").unwrap().as_str().unwrap().parse().unwrap();
        let expected = keys.remove("waves_per_simd").unwrap();
        let program = Program::from_json(&case.to_string()).unwrap();
        let found =
            occupancy::of_demand(target.gpu, &config::gcn::demand(target.gpu, &program).unwrap());
        assert_eq!(found.llvm_waves_per_simd, expected, "{target} {case}");
        let reason = found.llvm_differs_because.unwrap_or_default();
        assert_eq!(
            reason.is_empty(),
            found.waves_per_simd == found.llvm_waves_per_simd,
            "{target} {case}"
        );
        assert_eq!(found.limiters.is_empty(), found.waves_per_simd == found.max_waves_per_simd);
    }
}

#[test]
fn advice_names_the_smallest_change() {
    let advice = |target: &str, program: &str| {
        let gpu = target.parse::<Target>().unwrap().gpu;
        let demand = config::gcn::demand(gpu, &Program::from_json(program).unwrap()).unwrap();
        occupancy::of_demand(gpu, &demand).to_gain_a_wave
    };
    assert_eq!(advice("gfx900", r#"{"vgprs": 68}"#).unwrap(), "4 fewer VGPRs");
    assert_eq!(advice("gfx942", r#"{"lds_bytes": 13000}"#).unwrap(), "200 fewer bytes of LDS");
    assert_eq!(
        advice("gfx900", r#"{"vgprs": 29, "sgprs": 81}"#).unwrap(),
        "1 fewer VGPR and 1 fewer SGPR"
    );
    assert_eq!(advice("gfx900", r#"{"workgroup_size": 128}"#).unwrap(), "workgroups of 64");
    assert_eq!(advice("gfx900", "{}"), None);
}

#[test]
fn streams_of_2013_and_2016_decode_by_address() {
    let names = |text: &str| -> Vec<_> {
        wavebits::explain(Some("tahiti"), text).programs[0]
            .registers
            .iter()
            .map(|register| register.name)
            .collect()
    };
    assert_eq!(
        names(".long 45096, 65, 45100, 0, 165580, 2"),
        ["SPI_SHADER_PGM_RSRC1_PS", "SPI_SHADER_PGM_RSRC2_PS", "SPI_PS_INPUT_ENA"]
    );
    assert_eq!(
        names(".long 45352, 3, 4, 0, 8, 0"),
        ["SPI_SHADER_PGM_RSRC1_VS", "SPILLED_SGPRS", "SPILLED_VGPRS"]
    );
}

#[test]
fn llvms_known_faults_are_reproduced_and_flagged() {
    let codes = |target: &str, program: &str| -> Vec<_> {
        wavebits::encode_config(target, program)
            .diagnostics
            .iter()
            .map(|found| found.code)
            .collect()
    };
    assert_eq!(codes("gfx1250", r#"{"user_sgprs": 32}"#), ["llvm-user-sgpr-wrap"]);
    assert_eq!(codes("gfx1200", r#"{"trap_handler": true}"#), ["llvm-trap-bit"]);
    assert!(codes("gfx1250", r#"{"user_sgprs": 31}"#).is_empty());
    assert!(codes("gfx1100", r#"{"trap_handler": true}"#).is_empty());
}
