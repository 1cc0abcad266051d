//! Lessons, search and the table of generations know every kind.

use wavebits::compare::elsewhere;
use wavebits::document::Document;
use wavebits::lesson::goal::Goal;
use wavebits::lesson::stage::Spot;
use wavebits::lesson::{Scene, search};
use wavebits::link::Link;

fn scene(keys: &str) -> Scene {
    Scene::of(&Link::parse(&format!("#v=1&{keys}")).unwrap()).unwrap()
}

fn document(keys: &str) -> Document {
    scene(keys).document
}

#[test]
fn a_goal_can_be_about_any_kinds_own_terms() {
    #[rustfmt::skip]
    let cases = [
        ("gpu=gfx1100&kind=waitcnt&words=", "c07f", "fc07", "operand = lgkmcnt(0)"),
        ("gpu=gfx1100&kind=waitcnt&words=", "c07f", "0c07", "vmcnt <= 3 and WAITCNT.LGKM_CNT = 0"),
        ("gpu=gfx942&kind=dpp&words=", "101", "111", "lane(5) = 4"),
        ("gpu=gfx942&kind=buffer&words=", "0,0,100,20000", "0,0,10000,20000", "size >= 64k"),
        ("gpu=gfx942&kind=buffer&words=", "0,0,1,20000", "0,0,1,27000", "format = 32_float"),
        ("gpu=gfx942&kind=buffer&words=", "900,0,1,20000", "1000,0,1,20000", "base_address > 0xa00"),
        ("gpu=gfx1100&kind=buffer&offset=8&words=", "10,0,40,20000", "10,0,40,31004000", "in_range = 1 and address = 24"),
        ("gpu=gfx1100&kind=sampler&words=", "0,0,0,0", "0,0,3f80,0", "lod_bias = -0.5"),
        ("gpu=gfx942&kind=wave&words=", "1,0", "1,f0", "MODE.FP_DENORM = 15"),
    ];
    for (keys, start, solved, goal) in cases {
        let [start, solved] = [start, solved].map(|words| scene(&format!("{keys}{words}")));
        let parsed =
            Goal::parse(goal, Some(&start)).unwrap_or_else(|error| panic!("{goal}: {error}"));
        assert!(!parsed.is_met(Some(&start)) && parsed.is_met(Some(&solved)), "{goal}");
    }
    let start = scene("gpu=gfx803&kind=waitcnt&words=0");
    assert!(Goal::parse("operand = vmcnt(16)", Some(&start)).is_err());
    assert_eq!(Spot::parse(&start, "waitcnt.vm_cnt").unwrap().key(), "WAITCNT.VM_CNT");
}

#[test]
fn search_finds_the_fields_of_every_kind() {
    let index = search::index(None);
    for (query, context) in
        [("oob_select", "SQ_BUF_RSRC_WORD3"), ("depctr_va_vdst", "DEPCTR"), ("glc", "LOAD_POLICY")]
    {
        assert!(search::find(&index, query)[0].context.contains(context), "{query}");
    }
}

#[test]
fn a_wait_is_shown_on_each_generation_with_the_number_that_was_meant() {
    let rows = elsewhere::rows(&document("gpu=gfx1100&kind=waitcnt&words=c07f"));
    let here = rows.iter().find(|row| row.is_here).unwrap();
    assert_eq!(here.same_bits.operand().unwrap(), "vmcnt(48) lgkmcnt(7)");
    assert!(here.warns);
    let numbers: Vec<u32> =
        rows.iter().map(|row| row.same_intent.as_ref().unwrap().dwords()[0]).collect();
    assert_eq!(numbers, [0x007f, 0xc07f, 0xfc07, 0xfc07]);
}

#[test]
fn word_3_is_shown_on_each_generation_with_the_right_word_there() {
    let rows = elsewhere::rows(&document("gpu=gfx942&kind=buffer&words=20000"));
    let on = |gpu: &str| {
        let gpu = wavebits::target::Gpu::find(gpu).unwrap();
        rows.iter().find(|row| gpu.has(row.on)).unwrap()
    };
    assert!(on("gfx942").is_here && !on("gfx942").warns);
    assert!(on("gfx1100").says.contains("every access is out of range"));
    let right = |gpu| on(gpu).same_intent.as_ref().map(Document::dwords);
    assert_eq!(
        [right("gfx1030"), right("gfx1100"), right("gfx1310")],
        [Some(vec![0x3101_4000]), Some(vec![0x3100_4000]), None]
    );
}
