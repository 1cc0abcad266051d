//! Edits keep what was meant, and comparison says what they changed.

mod common;

use wavebits::Limiter;
use wavebits::compare::{self, Kind};
use wavebits::document::Document;
use wavebits::kernel::lint;
use wavebits::kernel::occupancy::Demand;
use wavebits::kinds::descriptor;
use wavebits::register::{compute, fields};
use wavebits::target::Target;

fn made(gpu: &str, directives: &str) -> Document {
    common::kernel(gpu, &common::block(directives))
}

fn assert_prints(document: &Document, lines: &[&str]) {
    let text = descriptor::text(document).unwrap();
    assert!(
        lines.iter().all(|line| text.contains(&format!(".amdhsa_{line}\n"))),
        "{lines:?} in {text}"
    );
}

#[test]
fn a_typed_count_shows_for_as_long_as_it_gives_the_bits() {
    let mut document = made("gfx900", "next_free_vgpr 37, next_free_sgpr 13, reserve_vcc 0");
    document.toggle_bit(0, 23);
    assert_prints(
        &document,
        &["next_free_vgpr 37", "next_free_sgpr 13", "reserve_vcc 0", "ieee_mode 0"],
    );
    document.toggle_bit(0, 1);
    document.toggle_bit(0, 9);
    assert_prints(&document, &["next_free_vgpr 48", "next_free_sgpr 82"]);
    document.toggle_bit(0, 1);
    assert_prints(&document, &["next_free_vgpr 37"]);
}

#[test]
fn controls_bring_derived_fields_along() {
    let mut document = made("gfx1030", "next_free_vgpr 37, next_free_sgpr 13, wavefront_size32 1");
    document.set_amount(fields::WAVE32, 0).unwrap();
    document.assign("user_sgpr_queue_ptr", "1").unwrap();
    assert_eq!(
        document,
        made(
            "gfx1030",
            "next_free_vgpr 37, next_free_sgpr 13, wavefront_size32 0, user_sgpr_queue_ptr 1"
        )
    );
    assert!(document.set_amount(fields::VGPRS, 257).is_err());

    let mut document = made("gfx942", "next_free_vgpr 37, next_free_sgpr 1, accum_offset 40");
    document.set_amount(fields::VGPRS, 10).unwrap();
    document.set_amount(fields::PRELOAD_LENGTH, 14).unwrap();
    assert_eq!(
        document,
        made(
            "gfx942",
            "next_free_vgpr 10, next_free_sgpr 1, accum_offset 12, user_sgpr_kernarg_preload_length 14"
        )
    );
}

#[test]
fn bits_without_a_directive_survive_a_text_edit() {
    let mut document = made("gfx900", "next_free_vgpr 8, next_free_sgpr 8");
    let mut bytes = document.bytes().to_vec();
    // A reserved byte, the entry offset, PRIORITY, and an SGPR field that no count gives.
    (bytes[13], bytes[17], bytes[48], bytes[49]) = (0xaa, 0x10, 0xc1, 0x0f);
    document.set_bytes(&bytes).unwrap();
    let edited = descriptor::text(&document).unwrap().replace("kernarg_size 0", "kernarg_size 24");
    descriptor::adopt_text(&mut document, common::kernel("gfx900", &edited), &edited);
    bytes[8] = 24;
    assert_eq!(document.bytes(), bytes);
}

#[test]
fn a_change_of_gpu_keeps_the_intent_and_names_the_losses() {
    let before = made(
        "gfx900",
        "next_free_vgpr 37, next_free_sgpr 20, user_sgpr_private_segment_buffer 1, user_sgpr_kernarg_segment_ptr 1",
    );
    let (after, notes) = before.retargeted("gfx1200".parse().unwrap()).unwrap();
    assert_eq!(
        after,
        made("gfx1200", "next_free_vgpr 37, next_free_sgpr 20, user_sgpr_kernarg_segment_ptr 1")
    );
    for lost in ["PRIVATE_SEGMENT_BUFFER", "32 lanes"] {
        assert!(notes.iter().any(|note| note.contains(lost)), "{lost} in {notes:?}");
    }
    let changes = compare::compare(&before, &after);
    let kind =
        |field: &str| changes.iter().find(|change| change.field == field).map(|change| change.kind);
    assert_eq!(
        ["VGPRS", "IEEE_MODE", "WGP_MODE", "GLG_EN", "TGID_X_EN"].map(kind),
        [Some(Kind::Changed), Some(Kind::Removed), Some(Kind::Default), Some(Kind::Added), None]
    );
    let id = changes.iter().find(|change| change.field == "workgroup_id_x").unwrap();
    assert_eq!((id.before.as_deref(), id.after.as_deref()), (Some("s6"), Some("ttmp9")));

    let wide = after.retargeted("gfx1250".parse().unwrap()).unwrap().0;
    assert!(
        compare::compare(&after, &wide)
            .iter()
            .any(|change| (change.field, change.kind) == ("USER_SGPR", Kind::Moved))
    );
    assert_eq!(compare::compare(&before, &before), []);
}

#[test]
fn every_preset_moves_to_every_gpu_and_still_assembles() {
    for gpu in wavebits::target::GPUS {
        for preset in descriptor::KIND
            .presets
            .iter()
            .filter(|_| Target::new(gpu).require_descriptors().is_ok())
        {
            let moved = preset.document().retargeted(Target::new(gpu)).unwrap().0;
            assert_eq!(
                common::kernel(gpu.name, &descriptor::text(&moved).unwrap()).bytes(),
                moved.bytes(),
                "{} on {}",
                preset.title,
                gpu.name
            );
        }
        for preset in wavebits::kinds::config::KIND.presets {
            let moved = preset.document().retargeted(Target::new(gpu)).unwrap().0;
            let stray = lint::check(&moved).into_iter().find(|found| {
                ["unknown-register", "reserved-bits"].contains(&found.diagnostic.code)
            });
            assert_eq!(stray, None, "{} on {}", preset.title, gpu.name);
        }
    }
}

#[test]
fn each_step_of_a_chart_gives_the_waves_that_it_shows() {
    for preset in descriptor::KIND.presets.iter().chain(&wavebits::kinds::config::KIND.presets[..1])
    {
        let (start, gpu) = (preset.document(), preset.document().gpu());
        for resource in Limiter::ALL {
            for step in resource.steps(gpu, &Demand::of(&start).unwrap()) {
                let mut document = start.clone();
                wavebits::kernel::occupancy::set_demand(&mut document, resource, step.last)
                    .unwrap();
                assert_eq!(
                    Demand::of(&document).unwrap().waves(gpu),
                    step.waves,
                    "{}: {resource:?} {step:?}",
                    preset.title
                );
            }
        }
    }
}

#[test]
fn generations_with_one_layout_share_a_row() {
    let names: Vec<_> =
        compare::eras(&compute::TMPRING_SIZE).iter().map(compare::Era::name).collect();
    assert_eq!(names, ["GFX6 to GFX10.3", "GFX11, GFX11.5 and GFX11.7", "GFX12 and later"]);
}

#[test]
fn a_new_block_inherits_nothing_from_the_one_it_replaces() {
    let mut old = made("gfx900", "next_free_vgpr 100, next_free_sgpr 8");
    old.assign("PRIORITY", "3").unwrap();
    old.context.usage = Some(wavebits::document::Usage { vgprs: 100, ..Default::default() });
    let printed = descriptor::text(&old).unwrap();
    let after = |source: &str| {
        let mut document = old.clone();
        descriptor::adopt_text(&mut document, common::kernel("gfx900", source), source);
        document
    };
    let renamed = printed.replace("_kernel k", "_kernel other");
    assert_eq!(
        (after(&renamed).bytes(), after(&renamed).context),
        (old.bytes(), old.context.clone())
    );
    let short = common::block("next_free_vgpr 4, next_free_sgpr 8");
    for new in [short, renamed.replace("vgpr 100", "vgpr 4")] {
        assert_eq!(after(&new), common::kernel("gfx900", &new));
    }
}

#[test]
fn the_first_agpr_comes_down_with_the_vgprs_and_does_not_go_up() {
    let mut document = made("gfx942", "next_free_vgpr 128, next_free_sgpr 1, accum_offset 64");
    document.set_amount(fields::VGPRS, 144).unwrap();
    assert_eq!(document.amount(fields::ACCUM_OFFSET), Some(64));
    document.set_amount(fields::VGPRS, 30).unwrap();
    assert_eq!(document, made("gfx942", "next_free_vgpr 30, next_free_sgpr 1, accum_offset 32"));
}

#[test]
fn quantities_are_read_as_people_type_them() {
    let good = [
        ("64k", 65536),
        ("32,768", 32768),
        ("24576-8192", 16384),
        (" 2 * 16 KiB ", 32768),
        ("0x1b + 1", 28),
    ];
    for (typed, amount) in good {
        assert_eq!(wavebits::text::amount(typed), Some(amount), "{typed}");
    }
    for typed in ["", "1,5", "1.5k", "8-16", "4g", "k", "12 apples", "1-", "1--1"] {
        assert_eq!(wavebits::text::amount(typed), None, "{typed}");
    }
}
