//! The same for the lessons on running a kernel.

use wavebits::lesson::goal::Goal;
use wavebits::lesson::{Lesson, Scene, Step};
use wavebits::link::Link;
use wavebits::run::{Fault, Job, Run, Stepper, Tally, Wave, WaveId, line_bytes};

fn started(link: &Link) -> (Run, WaveId) {
    let (scene, setup) = (Scene::of(link).unwrap(), link.launch(&mut Vec::new()));
    let id = WaveId { group: setup.group, wave: setup.wave };
    let job = Job::new(scene.document, scene.listing.unwrap().code, setup);
    (Run::start(&job).unwrap(), id)
}

fn whole(step: &Step) -> Run {
    let (mut run, _) = started(&step.start);
    run.advance(u64::MAX);
    run
}

/// The wave as the step shows it, which has just run an instruction of this name.
fn shown(step: &Step, last: &str) -> Wave {
    let (run, id) = started(&step.start);
    let mut stepper = Stepper::new(run, id);
    stepper.go_to(step.start.get("ran").unwrap().parse().unwrap());
    stepper.work(u64::MAX);
    let wave = stepper.wave().unwrap();
    assert_eq!(stepper.run().instruction(wave.last_offset.unwrap()).unwrap().name(), last);
    wave.clone()
}

fn tally(step: &Step, name: &str) -> Tally {
    whole(step).tallies().find(|(_, instruction, _)| instruction.name() == name).unwrap().2
}

fn has(step: &Step, fault: Fault) -> bool {
    whole(step).findings().iter().any(|finding| finding.fault == fault)
}

/// These replacements meet the step's goal, which it does not meet as it starts.
fn solve(step: &Step, edits: &[(&str, &str)]) {
    let start = Scene::of(&step.start);
    let goal = Goal::parse(&step.goal, start.as_ref()).unwrap();
    let source = step.start.source().unwrap().to_owned();
    let source = edits.iter().fold(source, |text, (old, new)| text.replacen(old, new, 1));
    let mut solved = step.start.clone();
    solved.take(&["asm"]);
    assert!(goal.is_met(Scene::of(&solved.with_source(&source)).as_ref()), "{source}");
    assert!(!goal.is_met(start.as_ref()));
}

pub fn first(Lesson { steps, .. }: &Lesson) -> Vec<String> {
    assert_eq!(shown(&steps[1], "v_add_u32").vector(0).bits[..3], [0, 1, 2]);
    let answer = "v_sub_f32 v2, v3, v2";
    solve(&steps[2], &[("v_add_f32 v2, v2, v3", answer)]);
    vec!["So `v0` holds".into(), format!("is in `v2`, and `b[i]` in `v3`. Put `{answer}`")]
}

pub fn exec(Lesson { steps, .. }: &Lesson) -> Vec<String> {
    let (stored, compared) =
        (tally(&steps[0], "global_store_dword"), tally(&steps[0], "v_cmp_gt_u32"));
    let body = tally(&steps[1], "v_cndmask_b32");
    assert!(shown(&steps[1], "v_add_u32").exec().count_ones() < 64);
    assert!(has(&steps[2], Fault::OutsideBuffers));
    solve(&steps[2], &[("v_lshlrev_b32", "s_and_b64 exec, exec, vcc\nv_lshlrev_b32")]);
    vec![
        format!("are {} elements, but whole workgroups make {}", stored.lanes, compared.lanes),
        format!("left {} of", shown(&steps[0], "s_and_saveexec_b64").exec().count_ones()),
        format!("needs {} rounds, and on average only {} lanes", body.runs, body.lanes / body.runs),
    ]
}

pub fn waits(Lesson { steps, .. }: &Lesson) -> Vec<String> {
    assert_eq!(shown(&steps[0], "global_load_dword").flight.loads().len(), 2);
    assert!(whole(&steps[1]).findings()[0].message.starts_with("v3 is read"));
    solve(&steps[1], &[("vmcnt(1)", "vmcnt(0)")]);
    solve(&steps[2], &[("v_cmp_gt_u32", "s_waitcnt lgkmcnt(0)\nv_cmp_gt_u32")]);
    let said = ["`vmcnt(1)`", "covers `v2`, but not `v3`", "`vmcnt(0)`", "`s_waitcnt lgkmcnt(0)`"];
    said.map(String::from).to_vec()
}

pub fn lds(Lesson { steps, .. }: &Lesson) -> Vec<String> {
    let (wave, items) =
        (shown(&steps[0], "ds_write_b32"), whole(&steps[0]).launch().grid.workgroup_items());
    shown(&steps[1], "ds_read_b32");
    assert!(has(&steps[2], Fault::LdsRace));
    solve(&steps[2], &[("v_add_u32 v2, s10", "s_barrier\nv_add_u32 v2, s10")]);
    vec![format!("sums {items} numbers with {} waves", items / u64::from(wave.size))]
}

pub fn banks(Lesson { steps, .. }: &Lesson) -> Vec<String> {
    shown(&steps[0], "ds_write_b32");
    assert_eq!(tally(&steps[0], "ds_write_b32").bank_conflicts, 0);
    let read = shown(&steps[1], "ds_read_b32").last_offset.unwrap();
    let (banks, ways) =
        (whole(&steps[1]).banks(read).unwrap().count, tally(&steps[1], "ds_read_b32").bank_ways);
    solve(&steps[2], &[(&format!("PITCH, {banks}"), &format!("PITCH, {}", banks + 1))]);
    vec![
        format!("has {banks} banks"),
        format!("has {banks} words, so a whole column lies in one bank, and its {ways} lanes"),
        format!("`PITCH` to {}", banks + 1),
    ]
}

pub fn lines(Lesson { steps, .. }: &Lesson) -> Vec<String> {
    let [near, far] = [0, 1].map(|step| tally(&steps[step], "global_load_dword"));
    let line = line_bytes(Scene::of(&steps[0].start).unwrap().document.gpu());
    shown(&steps[0], "global_load_dword");
    let round = near.global_bytes;
    solve(
        &steps[2],
        &[("LANE_STEP, 128", "LANE_STEP, 4"), ("ROUND_STEP, 4", &format!("ROUND_STEP, {round}"))],
    );
    vec![
        format!("lines of {line} bytes"),
        format!("so {} lines", near.cache_lines),
        format!("touches {} lines for the same {} bytes", far.cache_lines, far.global_bytes),
        format!("`LANE_STEP` 4 and `ROUND_STEP` {round}"),
    ]
}
