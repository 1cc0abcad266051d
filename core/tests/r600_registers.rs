//! The register file against the sizes and selects in LLVM 22's tables.

mod common;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde_json::json;
use wavebits::r600::registers::{CLASSES, Class, Register};

type Row = (&'static str, usize, u32, bool, &'static [RangeInclusive<u16>]);

#[rustfmt::skip]
const EXPECTED: &[Row] = &[
    ("Reg32", 942, 32, true, &[0..=191, 221..=221, 248..=250, 252..=254, 448..=480]),
    ("TReg32", 513, 32, true, &[0..=127]),
    ("TReg32_X", 129, 32, true, &[0..=127]), ("TReg32_Y", 128, 32, true, &[0..=127]),
    ("TReg32_Z", 128, 32, true, &[0..=127]), ("TReg32_W", 128, 32, true, &[0..=127]),
    ("Reg64", 64, 64, true, &[0..=63]), ("Reg128", 128, 128, true, &[0..=127]),
    ("Reg64Vertical", 8, 64, true, &[0..=0, 2..=2]), ("Reg128Vertical", 4, 128, true, &[0..=0]),
    ("Addr", 128, 32, false, &[0..=127]), ("Addr_Y", 1, 32, false, &[0..=0]),
    ("Addr_Z", 1, 32, false, &[0..=0]), ("Addr_W", 1, 32, false, &[0..=0]),
    ("KC0", 128, 32, false, &[128..=159]),
    ("KC0_X", 32, 32, false, &[128..=159]), ("KC0_Y", 32, 32, false, &[128..=159]),
    ("KC0_Z", 32, 32, false, &[128..=159]), ("KC0_W", 32, 32, false, &[128..=159]),
    ("KC1", 128, 32, false, &[160..=191]),
    ("KC1_X", 32, 32, false, &[160..=191]), ("KC1_Y", 32, 32, false, &[160..=191]),
    ("KC1_Z", 32, 32, false, &[160..=191]), ("KC1_W", 32, 32, false, &[160..=191]),
    ("ArrayBase", 33, 32, true, &[448..=480]),
    ("LDS_SRC_REG", 6, 32, false, &[219..=224]),
    ("Predicate", 3, 32, true, &[0..=0, 2..=3]), ("Predicate_Bit", 1, 32, true, &[0..=0]),
];

#[test]
fn every_class_has_llvms_size_width_and_selects() {
    assert_eq!(CLASSES.len(), EXPECTED.len());
    for &(name, size, bits, allocatable, selects) in EXPECTED {
        let class = Class::find(name).unwrap();
        assert_eq!(
            (class.members().count(), class.bits, class.allocatable),
            (size, bits, allocatable),
            "{name}"
        );
        let found: BTreeSet<u16> = class.members().map(Register::select).collect();
        assert_eq!(found, selects.iter().cloned().flatten().collect(), "{name}");
        let channel = name.strip_suffix(['X', 'Y', 'Z', 'W']).filter(|stem| stem.ends_with('_'));
        for member in class.members() {
            assert_eq!(member.bits(), bits);
            assert!(channel.is_none() || name.ends_with(member.channel().letter()), "{member}");
        }
    }
}

#[test]
fn every_register_is_found_by_its_name() {
    for register in Register::all() {
        assert_eq!(Register::find(&register.to_string().to_lowercase()), Some(register));
    }
    assert_eq!(Register::find("$kc1_161_y").unwrap().to_string(), "KC1[1].Y");
}

#[test]
fn encodings_hold_the_channel_above_the_select() {
    for (name, encoding) in [("T5.W", 0x605), ("V23_Y", 0x202), ("PV.Z", 0x4fe), ("T9.XYZW", 9)] {
        assert_eq!(Register::find(name).unwrap().encoding(), encoding);
    }
}

#[test]
fn the_command_line_gives_classes_and_overlaps() {
    let (_, report) = common::wavebits_json(&["r600", "regs", "t2.y"], "");
    assert_eq!(report["register"]["overlaps"], json!(["T2.XY", "T2.XYZW", "V23_Y", "V0123_Y"]));
    assert_eq!(
        report["register"]["classes"],
        json!(["R600_Reg32", "R600_TReg32", "R600_TReg32_Y"])
    );
    let (status, report) = common::wavebits_json(&["r600", "regs", "Reg64Vertcal"], "");
    assert_eq!(
        (status, &report["diagnostics"][0]["help"]),
        (1, &json!("did you mean `Reg64Vertical`?"))
    );
}
