//! Phrases that the lessons on launches and packed values must contain, with core's numbers.

mod checks;
mod code;
mod run;

use wavebits::document::{Access, Document};
use wavebits::kernel::occupancy::{self, Demand};
use wavebits::kinds::{buffer, pm4, wave};
use wavebits::launch::values;
use wavebits::lesson::{Lesson, Scene};
use wavebits::register::fields;
use wavebits::target::Target;

/// `None` for a lesson on another subject.
pub fn of(lesson: &Lesson) -> Option<Vec<String>> {
    let scenes: Vec<Scene> = lesson.steps.iter().flat_map(|step| Scene::of(&step.start)).collect();
    let last = &scenes.last()?.document;
    Some(match lesson.name.as_deref()? {
        "launch" => a_launch(&scenes[1]),
        "arguments" => arguments(last),
        "workgroups" => workgroups(last),
        "buffers" => buffers(last),
        "waits" => waits(&scenes[0].document, last),
        "lanes" => lanes(&scenes[0].document, last),
        "bug-zeros" => zeros(last),
        "bug-barrier" => barrier(last),
        "bug-hang" => hang(last),
        "bug-dump" => dump(&scenes),
        "bug-sgpr" => checks::sgpr(lesson),
        "bug-wait" => checks::wait(lesson),
        "bug-wave" => checks::wave(lesson),
        "instruction" => code::instruction(lesson),
        "constants" => code::constants(lesson),
        "run-first" => run::first(lesson),
        "run-exec" => run::exec(lesson),
        "run-waits" => run::waits(lesson),
        "run-lds" => run::lds(lesson),
        "run-banks" => run::banks(lesson),
        "run-lines" => run::lines(lesson),
        "matrix" => code::matrix(lesson),
        _ => return None,
    })
}

fn place(document: &Document, holds: &str) -> String {
    values::of(document).into_iter().find(|value| value.holds == holds).unwrap().registers
}

fn with(document: &Document, name: &str, value: &str) -> Document {
    let mut changed = document.clone();
    changed.assign(name, value).unwrap();
    changed
}

fn on_gfx942(document: &Document) -> Document {
    document.reread_on("gfx942".parse::<Target>().unwrap()).unwrap()
}

fn parsed(like: &Document, operand: &str) -> Document {
    (like.kind.operand.as_ref().unwrap().parse)(like.target, operand).unwrap()
}

fn is_in_range(document: &Document, offset: u32) -> bool {
    buffer::reach(document, Access { offset, ..Access::default() }).unwrap().in_range
}

fn a_launch(scene: &Scene) -> Vec<String> {
    let launch = scene.launch.as_ref().unwrap();
    let blocks = launch.grid.groups[0];
    let threads = launch.grid.workgroup[0];
    let lanes = scene.document.wave_size();
    let waves = launch.wave.waves_in_group;
    assert_eq!(launch.wave.index + 1, waves);
    assert!(place(&scene.document, "workitem_id_x").starts_with("v0"));
    vec![
        format!("<<<{blocks}, {threads}>>>` asks for {blocks} blocks of {threads} threads"),
        format!("waves of {lanes} lanes. So a workgroup of {threads} takes {waves} waves"),
        format!("only {} lanes", launch.wave.work_items.len()),
        format!("`{}` is `blockIdx.x`, and `v0`", place(&scene.document, "workgroup_id_x")),
        "exactly 1024 work-items, in workgroups of 4 waves".into(),
        format!("`4 * {lanes} = {0}` threads, and `1024 / {0} = {1}`", 4 * lanes, 256 / lanes),
    ]
}

fn arguments(kernel: &Document) -> Vec<String> {
    let all = &kernel.context.arguments;
    let used: u32 = all.iter().map(|argument| argument.size).sum();
    let end = all.last().map(|last| last.offset + last.size).unwrap();
    vec![
        format!("address in `{}`", place(kernel, "kernarg_segment_ptr")),
        format!("ends at byte {} but `out` must start at {}", all[0].size, all[1].offset),
        format!("So {used} bytes of arguments take {end}."),
    ]
}

fn workgroups(kernel: &Document) -> Vec<String> {
    let demand = Demand::of(kernel).unwrap();
    let simds = demand.simds(kernel.gpu());
    let waves = demand.waves_per_workgroup();
    let allowed = demand.by_vgprs(kernel.gpu());
    assert_eq!(occupancy::of(kernel).unwrap().waves_per_simd, waves / simds);
    vec![
        format!("{} work-items, which is {waves} waves", demand.workgroup_size),
        format!("or {} on each of the {simds} SIMDs", waves / simds),
        format!("allow {allowed} waves"),
        format!("would make {},", 2 * waves / simds),
        format!("Reach {allowed} waves"),
        format!("A workgroup of {} puts", simds * kernel.wave_size()),
    ]
}

fn buffers(descriptor: &Document) -> Vec<String> {
    let size: u32 = descriptor.natural("size").unwrap().to_string().parse().unwrap();
    assert!(is_in_range(descriptor, size - 4) && !is_in_range(descriptor, size));
    vec![
        format!("in {} SGPRs", descriptor.dwords().len()),
        format!("has {size} bytes, so a float at offset {} is", size - 4),
        format!("`{size} + 4 = {}`", size + 4),
    ]
}

fn waits(first: &Document, second: &Document) -> Vec<String> {
    vec![
        format!("`{}` waits until", first.operand().unwrap()),
        format!("started 3 of them and needs only the first, but `{}`", second.operand().unwrap()),
        format!("`3 - 1 = {}`", parsed(second, "vmcnt(3 - 1)").natural("vmcnt").unwrap()),
    ]
}

fn lanes(shift: &Document, identity: &Document) -> Vec<String> {
    let sources = shift.source_lanes().unwrap();
    let row = 1 + sources[1..].iter().position(Option::is_none).unwrap();
    let swap = parsed(identity, "quad_perm:[1,0,3,2]");
    assert!((0..).zip(swap.source_lanes().unwrap()).all(|(lane, from)| from == Some(lane ^ 1)));
    vec![
        format!("`{}` makes", shift.operand().unwrap()),
        format!("rows of {row}."),
        format!("`{}` changes nothing", identity.operand().unwrap()),
        format!("Type `{}`", swap.operand().unwrap()),
    ]
}

fn zeros(descriptor: &Document) -> Vec<String> {
    assert!(is_in_range(&on_gfx942(descriptor), 16) && !is_in_range(descriptor, 0));
    assert!(is_in_range(&with(descriptor, "OOB_SELECT", "3"), 16));
    let (word, field) = descriptor.field_named("OOB_SELECT").unwrap();
    vec![
        format!("`{:#010x}`, is right", word.value),
        format!("At {} it", field.get(word.value)),
        format!("which is {} too. A raw buffer needs 3.", descriptor.natural("stride").unwrap()),
    ]
}

fn barrier(wait: &Document) -> Vec<String> {
    let meant = on_gfx942(wait).operand().unwrap();
    assert_eq!(meant, "lgkmcnt(0)");
    vec![
        format!("`s_waitcnt({:#x})`", wait.dwords()[0]),
        format!("must be `{:#x}`", parsed(wait, &meant).dwords()[0]),
    ]
}

fn hang(kernel: &Document) -> Vec<String> {
    let used = kernel.context.usage.unwrap().vgprs;
    let [narrow, wide] = [32, 64].map(|lanes| kernel.gpu().vgpr_granule(lanes));
    let bits = kernel.bits(fields::VGPRS).unwrap();
    assert_eq!(used / narrow - 1, bits);
    vec![
        format!("uses {used} VGPRs"),
        format!("`{used} / {narrow} - 1 = {bits}`"),
        format!("granule is {wide}, so that is only {} VGPRs", kernel.allocated_vgprs().unwrap()),
    ]
}

/// Its waves are those of the example in `docs/guide.md`.
fn dump(scenes: &[Scene]) -> Vec<String> {
    let text = include_str!("../../../docs/examples/relay-waves.txt");
    let reading = &wavebits::read::paste::read(text, &Default::default())[0];
    let [waiting, odd, stream] = [1, 2, 3].map(|step| &scenes[step].document);
    let alike = reading.documents().filter(|it| wave::pc(it) == wave::pc(waiting)).count();
    let words = stream.dwords();
    let written = pm4::packets(&words).find_map(|packet| Some(packet.stored()?.1[0])).unwrap();
    let wait = pm4::packets(&words).find_map(|packet| packet.wait()).unwrap();
    let awaited = (0..).find(|&value| wait.is_met_by(value)).unwrap();
    vec![
        format!("of {} waves", reading.contents.len()),
        format!("{alike} of the waves"),
        format!("here at offset `{:#x}`", wave::offset(waiting).unwrap()),
        format!("is at offset `{:#x}`", wave::offset(odd).unwrap()),
        format!("waits for {} load", odd.value(&wavebits::register::wave::IB_STS).unwrap()),
        format!("given {written}, but the wait is for {awaited}"),
    ]
}
