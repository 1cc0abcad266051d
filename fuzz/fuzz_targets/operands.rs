//! Operands and values as they are typed, and any bits of the small kinds on any GPU.
#![no_main]

use wavebits::compare::elsewhere;
use wavebits::document::{Access, Document, Role, Size};
use wavebits::target::{GPUS, Target};
use wavebits::{kinds, report, view};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [kind, gpu, rest @ ..] = data else { return };
    let kind = kinds::ALL[usize::from(*kind) % kinds::ALL.len()];
    let target = Target::new(&GPUS[usize::from(*gpu) % GPUS.len()]);
    if kind.role != Role::Other {
        return;
    }
    let text = String::from_utf8_lossy(rest);
    let parsed = kind.operand.as_ref().and_then(|operand| (operand.parse)(target, &text).ok());
    let assigned = Document::assigned(kind, target, &text).ok();
    let decoded = Document::new(kind, target, rest.to_vec()).ok();
    for mut document in parsed.into_iter().chain(assigned).chain(decoded) {
        let large = document.dwords().first().copied().unwrap_or(0);
        document.access =
            Some(Access { index: Some(large), offset: large, soffset: large, lane: 63 });
        drop((
            report::program(&document),
            view::mark_words(&document, &view::words(&document), 0, &text),
        ));
        for form in kind.texts {
            drop((form.write)(&document));
        }
        if matches!(kind.size, Size::Bytes(_)) {
            assert!(elsewhere::rows(&document).iter().any(|row| row.is_here));
        }
    }
});
