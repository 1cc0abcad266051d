//! Any bytes are listed and explained, and the listing assembles back to them.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wavebits::isa::{InstructionSet, Lister};
use wavebits::read::asm;
use wavebits::target::{GPUS, Target};

fuzz_target!(|data: &[u8]| {
    let [choice, code @ ..] = data else { return };
    let gpu = &GPUS[usize::from(choice / 2) % GPUS.len()];
    let Ok(set) = InstructionSet::of(gpu, 32 << (choice % 2)) else { return };
    for (at, decoded) in set.walk(code) {
        match decoded {
            Ok(instruction) => drop((instruction.fields(), instruction.operands().count())),
            Err(undecoded) => drop(set.why_not(&undecoded, &code[at..])),
        }
    }
    let mut listing = String::new();
    Lister::new(set, code.len()).write(code, 0, true, &mut listing);
    let (target, wave_size) = (Target::new(gpu), Some(set.wave_size));
    let again = asm::code(&listing, &asm::Options { target, wave_size, ..Default::default() });
    let bytes = again.contents.first().and_then(|it| it.code()).map(|(code, _)| code.bytes());
    assert_eq!(bytes.unwrap_or_default(), code);
});
