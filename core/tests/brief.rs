//! A block without its default directives.

use wavebits::document::Document;
use wavebits::kinds::descriptor::{self, brief};
use wavebits::read::asm;
use wavebits::target::{GPUS, Target};

fn assembled(target: Target, source: &str) -> Document {
    let reading = asm::assemble(source, &asm::Options { target, ..asm::Options::default() });
    reading
        .documents()
        .last()
        .cloned()
        .unwrap_or_else(|| panic!("{target}: {:?}", reading.diagnostics()))
}

#[test]
fn it_assembles_to_the_same_bytes_on_every_gpu() {
    let preset = descriptor::KIND.presets[0].document();
    for gpu in GPUS.iter().filter(|gpu| gpu.has(descriptor::KIND.on)) {
        let (moved, _) = preset.retargeted(Target::new(gpu)).unwrap();
        let whole = descriptor::text(&moved).unwrap();
        let short = brief::without_defaults(moved.gpu(), &whole);
        assert!(2 * short.len() < whole.len());
        assert_eq!(assembled(moved.target, &short), assembled(moved.target, &whole));
    }
}

#[test]
fn an_edit_of_it_keeps_bits_that_no_directive_expresses() {
    let mut document = descriptor::KIND.presets[0].document();
    document.assign("COMPUTE_PGM_RSRC1.PRIV", "1").unwrap();
    let short = brief::without_defaults(document.gpu(), &descriptor::text(&document).unwrap());
    let edited = short.replace("kernarg_size 32", "kernarg_size 40");
    assert_ne!(edited, short);
    let mut expected = document.clone();
    expected.assign("kernarg_size", "40").unwrap();
    descriptor::adopt_text(&mut document, assembled(expected.target, &edited), &edited);
    assert_eq!(document.bytes(), expected.bytes());
}
