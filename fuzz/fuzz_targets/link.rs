//! Links, and all that the page does with the lesson and document in one.
#![no_main]

use wavebits::compare;
use wavebits::kernel::lint;
use wavebits::kernel::occupancy::Demand;
use wavebits::lesson::goal::Goal;
use wavebits::lesson::stage::Spot;
use wavebits::lesson::{Lesson, Scene, note};
use wavebits::link::Link;
use wavebits::target::{GPUS, Target};
use wavebits::{Limiter, view};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(link) = Link::parse(&String::from_utf8_lossy(data)) else { return };
    for step in Lesson::read(&link).iter().flat_map(|lesson| &lesson.steps).take(3) {
        let scene = Scene::of(&step.start);
        drop(Goal::parse(&step.goal, scene.as_ref()).map(|goal| goal.check(scene.as_ref())));
        note::pieces(&step.note, &mut Vec::new());
        for (scene, name) in scene.iter().cycle().zip(&step.spots) {
            drop(Spot::parse(scene, name));
        }
    }
    let Some(document) = link.document(&mut Vec::new()) else { return };
    let again = Link::parse(&Link::of(&document).to_string()).unwrap().document(&mut Vec::new());
    assert_eq!(again.as_ref(), Some(&document));

    wavebits::report::of_document(&document);
    for word in view::words(&document).iter().take(12) {
        for each in &word.fields {
            document.arithmetic(word.word, &each.field);
        }
        let last = &word.fields[data.len() % word.fields.len()];
        drop(document.clone().set_quantity(word.word.index, &last.field, last.most));
    }
    for finding in lint::check(&document) {
        lint::apply_fix(&mut document.clone(), finding.diagnostic.code);
    }
    if let Some(demand) = Demand::of(&document) {
        drop(Limiter::ALL.map(|resource| resource.steps(document.gpu(), &demand)));
    }
    if let Ok((moved, _)) = document.retargeted(Target::new(&GPUS[data.len() % GPUS.len()])) {
        compare::compare(&document, &moved);
    }
});
