//! Status words give the fields that Linux prints for them, and a sentence.

use wavebits::document::Document;
use wavebits::kinds::{self, fault};
use wavebits::target::Target;

use crate::common;

fn status(gpu: &str, name: &str, value: u32) -> Document {
    let target: Target = gpu.parse().unwrap();
    kinds::alone(target, kinds::find_word(target.gpu, name).unwrap(), value).unwrap()
}

/// Each row is a status with the client and the five fields that the driver prints beneath it.
#[test]
fn a_status_has_the_fields_that_the_driver_prints() {
    let names = ["MORE_FAULTS", "WALKER_ERROR", "PERMISSION_FAULTS", "MAPPING_ERROR", "RW"];
    let cases = [
        ("gfx90a", "VM_L2", 0x0030_1031, "TCP", [1, 0, 3, 0, 0]),
        ("gfx906", "VM_L2", 0x0084_1051, "TCP", [1, 0, 5, 0, 1]),
        ("gfx90a", "VM_L2", 0, "CB", [0; 5]),
        ("gfx1030", "GCVM_L2", 0, "CB/DB", [0; 5]),
        ("gfx1103", "GCVM_L2", 0x0000_0b32, "CPC", [0, 1, 3, 1, 0]),
        ("gfx1201", "GCVM_L2", 0x0080_1431, "SQC (data)", [1, 0, 3, 0, 0]),
        ("gfx1035", "MMVM_L2", 0x0020_3811, "VCN", [1, 0, 1, 0, 0]),
    ];
    for (gpu, hub, value, client, printed) in cases {
        let name = format!("{hub}_PROTECTION_FAULT_STATUS");
        let (_, report) = common::wavebits_json(&["reg", "-t", gpu, &name, &value.to_string()], "");
        let register = &report["programs"][0]["registers"][0];
        let fields = register["fields"].as_array().unwrap();
        let bits = |name| fields.iter().find(|it| it["name"] == name).unwrap()["value"].clone();
        assert_eq!(
            (&register["name"], names.map(bits)),
            (&name[..].into(), printed.map(Into::into))
        );
        assert_eq!(fault::client_name(&status(gpu, &name, value)).as_deref(), Some(client));
    }
}

#[test]
fn the_first_sentence_says_who_did_what() {
    let hub = "GCVM_L2_PROTECTION_FAULT_STATUS";
    #[rustfmt::skip]
    let cases = [
        ("gfx1100", hub, 0x0084_1040, "A shader's vector store, to a read-only page."),
        ("gfx1100", hub, 0x008c_1050, "A shader's vector atomic, to a page that is not mapped."),
        ("gfx1100", hub, 0x0080_1280, "A shader's instruction fetch, of a page that may not be executed."),
        ("gfx1100", hub, 0x0080_0b02, "The command processor's read (CPC) faulted."),
        ("gfx1100", hub, 0, "A page fault, whose status is 0."),
        ("gfx1152", "MMVM_L2_PROTECTION_FAULT_STATUS", 0x0020_3811, "A read by client 0x1c of the multimedia hub, of a page that is not mapped."),
        ("gfx803", "VM_CONTEXT1_PROTECTION_FAULT_STATUS", 0x1104_8010, "A write by client 0x48, to a read-only page."),
        ("gfx1100", "GRBM_STATUS", 0x3828, "The graphics engine is idle."),
        ("gfx900", "GRBM_STATUS", 0xa040_3028, "Busy: wave launcher (SPI) and command processor (CP)."),
        ("gfx942", "HSA_STATUS", 0x2a, "HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION (0x2a): A wave ran into an illegal instruction."),
    ];
    for (gpu, name, value, sentence) in cases {
        assert_eq!(status(gpu, name, value).in_words()[0], sentence);
    }
    let null = fault::KIND.presets[0].document().in_words();
    assert_eq!(
        null[0],
        "A shader's vector load, of a page that is not mapped, at an address near 0 (0x1000)."
    );
    assert!(null[1].contains("null pointer"));
    assert!(status("gfx1100", hub, 0x0b32).in_words()[1].contains("kernel driver's"));
}
