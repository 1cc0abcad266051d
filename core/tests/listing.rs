//! Text that follows a change to its bytes.

use wavebits::listing::{self, Listing};
use wavebits::run::PRESETS;
use wavebits::target::Target;

fn target() -> Target {
    "gfx942".parse().unwrap()
}

fn listed(source: &str) -> Listing {
    Listing::of_source(target(), 64, source).unwrap()
}

#[test]
fn only_the_lines_that_must_change_do() {
    let old = listed(".set N, 3\ntop: s_nop N ; one\n  s_nop 1 ; two\n  s_branch top ; three\n");
    let after = |new: &str| listing::with_bytes(&old, target(), listed(new).bytes()).unwrap();
    assert_eq!(after("s_nop 3\ns_nop 2\ns_branch -3"), old.source.replace("s_nop 1", "s_nop 2"));
    assert_eq!(after("s_nop 4\ns_nop 1\ns_branch -3"), old.source.replace("s_nop N", "s_nop 4"));
    assert_eq!(
        after("s_nop 3\ns_branch -2\n"),
        old.source.replace("s_nop 1 ; two\n  s_branch top", "s_branch 65534 ; two\n  ")
    );
    // The branch's bits stay, so it no longer reaches its label.
    assert_eq!(
        after("s_nop 3\ns_nop 1\ns_nop 7\ns_branch -3"),
        old.source.replace("two\n", "two\n  s_nop 7\n").replace("s_branch top", "s_branch 65533")
    );
}

#[test]
fn any_flipped_bit_gives_text_for_those_bytes_with_every_comment() {
    let mut rng = fastrand::Rng::with_seed(22);
    let comments = |text: &str| {
        Vec::from_iter(text.lines().filter_map(|it| Some(it.split_once(';')?.1.to_owned())))
    };
    for preset in PRESETS {
        let old = listed(&preset.code(&preset.descriptor(target(), 64).unwrap()));
        for _ in 0..40 {
            let (mut bytes, bit) = (old.bytes().to_vec(), rng.usize(..8 * old.bytes().len()));
            bytes[bit / 8] ^= 1 << (bit % 8);
            let text = listing::with_bytes(&old, target(), &bytes);
            let text = text.unwrap_or_else(|| panic!("bit {bit} of {}", preset.name));
            assert_eq!(listed(&text).bytes(), bytes, "{text}");
            assert_eq!(comments(&text), comments(&old.source));
        }
    }
}

#[test]
fn printed_bytes_have_the_lines_that_their_text_assembles_to() {
    let mut rng = fastrand::Rng::with_seed(24);
    let bytes: Vec<u8> = (0..2001).map(|_| rng.u8(..)).collect();
    let printed = Listing::of_bytes(target(), 64, &bytes).unwrap();
    assert_eq!(listed(&printed.source).rows, printed.rows);
}

#[test]
fn every_mnemonic_has_an_example() {
    for name in ["gfx942", "gfx1100", "gfx1201"] {
        let gpu = name.parse::<Target>().unwrap().gpu;
        let set = wavebits::isa::InstructionSet::of(gpu, gpu.default_wave_size()).unwrap();
        let names = set.opcodes().iter().map(|opcode| opcode.name);
        let lacking: Vec<&str> = names.filter(|name| set.example(name).is_none()).collect();
        assert_eq!(lacking, [""; 0], "{name}");
    }
}
