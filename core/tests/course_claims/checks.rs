//! The same for the lessons on faults in code. Each hint's answer is seen to meet the goal.

use wavebits::flow::Analysis;
use wavebits::kernel::occupancy;
use wavebits::lesson::goal::Goal;
use wavebits::lesson::{Lesson, Scene};

fn analysis(lesson: &Lesson) -> (Scene, Analysis) {
    let scene = Scene::of(&lesson.steps[0].start).unwrap();
    let analysis = Analysis::of(&scene.document, &scene.listing.as_ref().unwrap().code).unwrap();
    (scene, analysis)
}

fn assert_solved_by(lesson: &Lesson, edits: &[(&str, &str)]) {
    let step = &lesson.steps[0];
    let goal = Goal::parse(&step.goal, Scene::of(&step.start).as_ref()).unwrap();
    let source = step.start.source().unwrap().to_owned();
    let answer = edits.iter().fold(source, |source, (from, to)| source.replace(from, to));
    let mut solved = step.start.clone();
    solved.take(&["asm"]);
    assert!(goal.is_met(Scene::of(&solved.with_source(&answer)).as_ref()), "{answer}");
}

fn help(lesson: &Lesson) -> String {
    analysis(lesson).1.findings[0].diagnostic.help.clone().unwrap().into()
}

pub fn sgpr(lesson: &Lesson) -> Vec<String> {
    assert!(help(lesson).contains("is in s15 here"));
    assert_solved_by(lesson, &[("s2,", "s15,")]);
    vec!["`s15` in place of `s2`".to_owned()]
}

pub fn wait(lesson: &Lesson) -> Vec<String> {
    assert_solved_by(lesson, &[("v_add_u32", "s_waitcnt vmcnt(0)\nv_add_u32")]);
    vec![help(lesson).replacen("put", "Put", 1)]
}

pub fn wave(lesson: &Lesson) -> Vec<String> {
    let load = "global_load_dwordx4 v[21:24], v0, s[6:7] offset:80";
    let (wait, first_wait) = ("s_waitcnt vmcnt(0)", "vmcnt(3)");
    let moved = format!("{load}\n{wait}");
    assert_solved_by(lesson, &[(load, ""), (wait, &moved), ("vmcnt(4)", first_wait)]);
    let (scene, analysis) = analysis(lesson);
    let summary = analysis.summary(Some(&scene.document));
    let (live, next) = (summary.live_vgprs.unwrap(), summary.next_wave.unwrap());
    let now = occupancy::of(&scene.document).unwrap().waves_per_simd;
    vec![
        format!(
            "is {live}, and {} would allow {} waves in place of {now}",
            next.vgprs, next.waves_per_simd
        ),
        format!("before `{wait}`"),
        format!("becomes `{first_wait}`"),
    ]
}
