//! The built-in course: each file reads, and each number in it is worked out again here.

mod common;
mod course_claims;

use std::fs;
use std::path::PathBuf;

use wavebits::bits::Field;
use wavebits::document::Document;
use wavebits::kernel::occupancy;
use wavebits::kernel::occupancy::Limiter;
use wavebits::kinds::config::{self, Program, Stage};
use wavebits::kinds::descriptor;
use wavebits::kinds::descriptor::WORDS;
use wavebits::launch::values;
use wavebits::lesson::goal::Goal;
use wavebits::lesson::stage::{self, Spot};
use wavebits::lesson::{Lesson, Scene};
use wavebits::r600;
use wavebits::r600::registers::{Channel, Register as R600Register, TEMPORARIES};
use wavebits::register::compute::{RSRC1, RSRC2, RSRC3};
use wavebits::register::{Register, fields, graphics, kernel, pseudo};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../web/lessons");

fn course() -> Vec<Lesson> {
    let read = |path: PathBuf| {
        let name = path.file_stem().unwrap().to_str().unwrap();
        Lesson::from_file(name, &fs::read_to_string(&path).unwrap()).unwrap()
    };
    fs::read_dir(FOLDER).unwrap().map(|entry| read(entry.unwrap().path())).collect()
}

fn start(lesson: &Lesson, step: usize) -> Document {
    Scene::of(&lesson.steps[step].start).unwrap().document
}

#[test]
fn every_lesson_ends_in_an_unsolved_exercise() {
    for lesson in course() {
        for step in &lesson.steps {
            let mut damage = Vec::new();
            step.start.document(&mut damage);
            assert_eq!(damage, []);
            let scene = Scene::of(&step.start).unwrap();
            step.spots.iter().for_each(|name| _ = Spot::parse(&scene, name).unwrap());
            step.panes.iter().for_each(|name| _ = stage::pane(&step.start, name).unwrap());
        }
        let last = lesson.steps.last().unwrap();
        let scene = Scene::of(&last.start);
        let goal = Goal::parse(&last.goal, scene.as_ref()).unwrap();
        assert!(!goal.is_met(scene.as_ref()) && !last.hint.is_empty(), "{}", lesson.title);
    }
}

#[test]
fn llvm_assembles_each_descriptor_to_the_same_bytes() {
    if !common::have(&["llvm-mc-22"]) {
        return;
    }
    for lesson in course() {
        let document = start(&lesson, lesson.steps.len() - 1);
        if let Some(text) = wavebits::kinds::descriptor::text(&document) {
            assert_eq!(
                common::llvm::assemble(document.target, 6, &text),
                Ok(document.bytes().to_vec())
            );
        }
    }
}

/// Numbers, and registers such as `s2`. A name that only has digits in it is neither.
fn numbers(text: &str) -> Vec<&str> {
    let is_number = |word: &&str| {
        let digits = word.strip_prefix(['s', 'v', 'a']).unwrap_or(word);
        digits.starts_with(|first: char| first.is_ascii_digit())
    };
    let prose = text.split_whitespace().filter(|word| !word.contains("](https://"));
    let words = prose.flat_map(|word| word.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(is_number).collect()
}

#[test]
fn every_number_in_the_course_is_accounted_for() {
    for lesson in course() {
        let steps = lesson.steps.iter().flat_map(|step| [&step.note, &step.hint]);
        let texts: Vec<&str> =
            [&lesson.title, &lesson.summary].into_iter().chain(steps).map(String::as_str).collect();
        let mut text = texts.join("\n");
        for claim in course_claims::of(&lesson).unwrap_or_else(|| claims(&lesson)) {
            assert!(text.contains(&claim), "{} does not say: {claim}", lesson.title);
            text = text.replace(&claim, " ");
        }
        // These name versions of LLVM.
        let text = text.replace("2013", "").replace("2016", "").replace("LLVM 22", "");
        assert_eq!(numbers(&text), [""; 0], "unchecked in {}", lesson.title);
    }
}

fn field(document: &Document, register: &Register, name: &str) -> &'static Field {
    register.field(document.gpu(), name).unwrap()
}

fn vgprs(document: &Document) -> u32 {
    document.amount(fields::VGPRS).unwrap()
}

fn with(document: &Document, register: &Register, name: &str, amount: u32) -> Document {
    let mut changed = document.clone();
    changed
        .set_quantity(document.index_of(register).unwrap(), field(document, register, name), amount)
        .unwrap();
    changed
}

fn place(document: &Document, holds: &str) -> String {
    values::of(document).into_iter().find(|value| value.holds == holds).unwrap().registers
}

fn spaced(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

/// Phrases that the lesson must contain, with core's numbers in them.
#[rustfmt::skip]
fn claims(lesson: &Lesson) -> Vec<String> {
    let (first, second) = (&start(lesson, 0), &start(lesson, 1));
    let gpu = first.gpu();
    let bits = |document: &Document| document.bits(fields::VGPRS).unwrap();
    let granule = |document: &Document| document.gpu().vgpr_granule(document.wave_size());
    let most = |document: &Document| vgprs(&Document::new(document.kind, document.target, document.bytes().to_vec()).unwrap());
    let waves = |document: &Document| occupancy::of(document).unwrap().waves_per_simd;
    match lesson.name.as_deref().unwrap() {
        "pairs" => vec![
            format!("write `{:#010x}` at `{:#x}`", first.value(&RSRC1).unwrap(), first.pairs()[0].0),
            format!("is `{:#x}` now: {} asks", first.value(&RSRC2).unwrap(), field(first, &RSRC2, "TGID_X_EN").position()),
            format!("`USER_SGPR` is {}.", first.bits(fields::USER_SGPR).unwrap()),
            format!("`TGID_Y_EN` is {},", field(first, &RSRC2, "TGID_Y_EN").position()),
        ],
        "history" => {
            let today = config::encode(first.target, &Program { stage: Stage::Pixel, ..Program::default() }).unwrap();
            assert!(today.word(1).unwrap().register.name.contains("TMPRING"));
            let address = |register: &Register| register.address(gpu).unwrap();
            let input_addr = address(&graphics::PS_INPUT_ADDR);
            vec![
                format!("shader in {} pairs", first.pairs().len()),
                format!("{}, `MIMG`", field(first, &pseudo::SI_INSTR_FLAGS, "MIMG").position()),
                format!("there were {} pairs", second.pairs().len()),
                format!("`{:#x}` and `{:#x}`", address(&pseudo::SPILLED_SGPRS), address(&pseudo::SPILLED_VGPRS)),
                format!("makes {} pairs", today.pairs().len()),
                format!("at `{input_addr:#x}`"),
                format!("`{input_addr:08x} {:08x}`", first.value(&graphics::PS_INPUT_ENA).unwrap()),
            ]
        }
        "granules" => {
            let (count, step) = (vgprs(first), granule(first));
            let least = (1..).find(|&count| bits(&with(first, &RSRC1, "VGPRS", count)) == bits(first)).unwrap();
            let grown = bits(&with(first, &RSRC1, "VGPRS", 50));
            assert_eq!(first.value(&RSRC1), second.value(&RSRC1));
            vec![
                format!("uses {count} VGPRs, yet its `VGPRS` field holds {}.", bits(first)),
                format!("here of {step},"),
                format!("`ceil({count} / {step}) - 1 = {}`", bits(first)),
                format!("from {least} to {} gives", most(first)),
                format!("granule is {}, so the field now stands for up to {} VGPRs", granule(second), most(second)),
                "needs 50 VGPRs".into(),
                format!("`ceil(50 / {step}) - 1 = {grown}`, which is `{grown:#b}`"),
            ]
        }
        "descriptor" => {
            let at = |register: &Register| WORDS.iter().find(|word| word.0 == register).unwrap().1;
            let with_lds = with(first, &kernel::GROUP_SEGMENT, "GROUP_SEGMENT_FIXED_SIZE", 4096);
            vec![
                format!("of {} bytes,", descriptor::SIZE),
                format!("LDS at `{:#04x}`, scratch at `{:#04x}` and the arguments at `{:#04x}`", at(&kernel::GROUP_SEGMENT), at(&kernel::PRIVATE_SEGMENT), at(&kernel::KERNARG_SIZE)),
                format!("code is at `{:#04x}`", at(&kernel::ENTRY_OFFSET_LO)),
                format!("RSRC3 at `{:#x}`, RSRC1 at `{:#x}` and RSRC2 at `{:#x}`", at(&RSRC3), at(&RSRC1), at(&RSRC2)),
                format!("`{:#010x}`, and it is stored as `{}`", first.value(&RSRC1).unwrap(), spaced(&first.bytes()[at(&RSRC1)..][..4])),
                "gets 4096 bytes".into(),
                format!("4096 is `{:#x}`, so the first word must read `{}`", 4096, spaced(&with_lds.bytes()[..4])),
            ]
        }
        "user-sgprs" => {
            let names = ["ENABLE_SGPR_DISPATCH_PTR", "ENABLE_SGPR_QUEUE_PTR"];
            let solved = names.iter().fold(first.clone(), |so_far, name| with(&so_far, &kernel::CODE_PROPERTIES, name, 1));
            let [dispatch, queue] = names.map(|name| field(first, &kernel::CODE_PROPERTIES, name).steps());
            assert_eq!(dispatch, queue);
            vec![
                format!("in `{}`, so the workgroup's X id lands in `{}`", place(first, "kernarg_segment_ptr"), place(first, "workgroup_id_x")),
                format!("through `{}` and its workgroup id from `{}`", place(&solved, "kernarg_segment_ptr"), place(&solved, "workgroup_id_x")),
                format!("take {} SGPRs", dispatch + queue),
                format!("take {queue} each"),
            ]
        }
        "wave-size" => {
            let switch = field(first, &kernel::CODE_PROPERTIES, "ENABLE_WAVEFRONT_SIZE32");
            let mut flipped = first.clone();
            flipped.set_bits(first.index_of(&kernel::CODE_PROPERTIES).unwrap(), switch, 1);
            let count = vgprs(first);
            vec![
                format!("{} lanes or {},", flipped.wave_size(), first.wave_size()),
                format!("granules of {}, so {count} VGPRs make the field {}, and {} waves fit", granule(first), bits(first), waves(first)),
                format!("the granule is {}.", granule(&flipped)),
                format!("asks for {}.", vgprs(&flipped)),
                "needs 56 VGPRs".to_owned(),
                format!("Set {} of", switch.position()),
                format!("`56 / {} - 1 = {}`", granule(&flipped), bits(&with(&flipped, &RSRC1, "VGPRS", 56))),
            ]
        }
        "agprs" => {
            let offset = first.amount(fields::ACCUM_OFFSET).unwrap();
            let agprs = values::of(first).into_iter().find(|value| value.holds == "agprs").unwrap().place;
            let step = offset / (first.bits(fields::ACCUM_OFFSET).unwrap() + 1);
            vec![
                format!("size, here {},", vgprs(first)),
                format!("here at {offset}. That leaves {} AGPRs", agprs.count),
                format!("steps of {step}, less one: `{offset} / {step} - 1 = {}`", first.bits(fields::ACCUM_OFFSET).unwrap()),
                format!("`v0` to `v{}`", agprs.first - 1),
                format!("names `v{}`", agprs.first),
                "48 ordinary VGPRs and 64 AGPRs".into(),
                format!("`48 + 64 = {}`", gpu.total_vgprs(48, 64)),
            ]
        }
        "memory" => {
            
            let (lds, blocks) = (first.lds_bytes().unwrap(), first.bits(fields::LDS_SIZE).unwrap());
            let (scratch, lanes) = (first.amount(fields::WAVESIZE).unwrap(), first.wave_size());
            vec![
                format!("`{lds} / {} = {blocks}`", lds / blocks),
                format!("so {scratch} bytes for each of {lanes} lanes"),
                format!("`{scratch} * {lanes} / {} = {}`", gpu.family.scratch_granule, first.bits(fields::WAVESIZE).unwrap()),
                format!("`LDS_SIZE` at {},", second.bits(fields::LDS_SIZE).unwrap()),
                format!("asks for {} bytes of scratch", second.value(&kernel::PRIVATE_SEGMENT).unwrap()),
                format!("`SCRATCH_EN`, {} of", field(second, &RSRC2, "SCRATCH_EN").position()),
            ]
        }
        "occupancy" => {
            let (slots, (file, _)) = (gpu.family.wave_slots, gpu.vgpr_file(first.wave_size()));
            let fullest = Limiter::Vgprs.steps(gpu, &occupancy::Demand::of(first).unwrap())[0];
            vec![
                format!("room for {slots} waves and has {file} VGPRs"),
                format!("{} VGPRs are rounded up to {1}, and `{file} / {1}` leaves room for {2} whole", vgprs(first), most(first), waves(first)),
                format!("Reach {} waves", fullest.waves),
                format!("`{file} / {slots} = {}`", fullest.last),
            ]
        }
        "pixel-inputs" => {
            let solved = with(first, &graphics::PS_INPUT_ADDR, "PERSP_CENTROID_ENA", 1);
            vec![
                format!("in `{}`, then the pixel's X in `{}` and its Y in `{}`", place(first, "PERSP_CENTER"), place(first, "POS_X_FLOAT"), place(first, "POS_Y_FLOAT")),
                format!("X in `{}`. Move", place(&solved, "POS_X_FLOAT")),
                format!("takes {} VGPRs", field(first, &graphics::PS_INPUT_ADDR, "PERSP_CENTROID_ENA").steps()),
            ]
        }
        "r600-flow" => {
            let entries = |source: &str| r600::assemble(gpu, source).unwrap().stack_size();
            let ifs = |depth: usize| {
                let open = "PRED_SETGT * ExecMask,PredicateBit (MASKED), T0.X, 1.0\nIF\n".repeat(depth);
                entries(&format!(".stage pixel\n{open}MOV * T0.X, 0.5\n{}EXPORT_DONE T0.XYZW PIXEL:0", "ENDIF\n".repeat(depth)))
            };
            // Sub-entries show in how many more IFs fit in the second entry than in the first.
            let fitting = |entries: u32| (1..16).filter(|&depth| ifs(depth) == entries).count();
            let source = lesson.steps[1].start.get("r600").unwrap();
            let nested = source.replace("\nLOOP", "\nLOOP\nLOOP").replace("ENDLOOP", "ENDLOOP\nENDLOOP");
            vec![
                format!("which is {} sub-entries", fitting(2)),
                format!("`IF` {} sub-entries, and each one inside it 1.", fitting(2) - fitting(1) + 1),
                format!("Mesa counts 8 sub-entries to an entry on cedar, whose waves have only {} lanes", gpu.default_wave_size()),
                format!("declares {} entries", entries(source)),
                format!("exactly {} entries", entries(&nested)),
            ]
        }
        "r600-registers" => {
            let source = lesson.steps[1].start.get("r600").unwrap();
            let gprs = |source: &str| r600::assemble(gpu, source).unwrap().gprs;
            let encoding = |name: &str| R600Register::find(name).unwrap().encoding();
            vec![
                format!("{TEMPORARIES} temporaries, each with {} channels", Channel::ALL.len()),
                format!("from bit {} up: `T9.Y` is {}.", encoding("T0.Y").trailing_zeros(), encoding("T9.Y")),
                format!("declares {} GPRs", gprs(source)),
                format!("at most {} GPRs", gprs(&source.replace("T9", "T1"))),
            ]
        }
        _ => Vec::new(),
    }
}
