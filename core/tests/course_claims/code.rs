//! The same for the lessons on instructions.

use wavebits::isa::Field;
use wavebits::lesson::Lesson;
use wavebits::lesson::goal::Goal;
use wavebits::lesson::{Scene, Step};
use wavebits::link::Link;
use wavebits::listing::Listing;
use wavebits::matrix::Matrix;

fn listed(source: &str) -> Listing {
    Listing::of_source("gfx942".parse().unwrap(), 64, source).unwrap()
}

fn field(source: &str, name: &str) -> Field {
    let listing = listed(source);
    let fields = listing.decode(&listing.rows[0]).unwrap().fields();
    fields.into_iter().find(|field| field.name == name).unwrap()
}

/// Gives the answer back, once it is seen to meet the step's goal.
fn solving<'a>(step: &Step, answer: &'a str) -> &'a str {
    let goal = Goal::parse(&step.goal, Scene::of(&step.start).as_ref()).unwrap();
    let solved = Link::new().with("gpu", step.start.get("gpu").unwrap()).with_source(answer);
    assert!(goal.is_met(Scene::of(&solved).as_ref()), "{answer}");
    assert!(!goal.is_met(Scene::of(&step.start).as_ref()), "{answer}");
    answer
}

pub fn instruction(Lesson { steps, .. }: &Lesson) -> Vec<String> {
    let add = steps[0].start.source().unwrap();
    let [first, second, result, op] = ["SRC0", "VSRC1", "VDST", "OP"].map(|name| field(add, name));
    let moved = field(solving(&steps[1], "v_add_f32 v5, v1, v2"), "VDST");
    let product = field(solving(&steps[2], "v_mul_f32 v0, v1, v2"), "OP");
    let (lsb, flipped) = (result.runs[0].lsb, (op.value ^ product.value).ilog2());
    vec![
        format!("adds `{}` to `{}`", first.reading, second.reading),
        format!("one word of {} bits", 8 * listed(add).bytes().len()),
        format!("has {} bits", first.bits().count()),
        format!("`{}` is `{} + 1`", first.reading, first.value - 1),
        format!("to `{}` by", moved.reading),
        format!(
            "at bit {lsb}, and {0} is `{0:b}` in binary. Set bits {lsb} and {1}.",
            moved.value,
            lsb + 2
        ),
        format!(
            "opcode {}, and `v_mul_f32` is {}. Set bit {}.",
            op.value,
            product.value,
            u32::from(op.runs[0].lsb) + flipped
        ),
        format!("before `{}`", second.reading),
        format!("`{}`", solving(&steps[3], "v_add_f32 v0, v1, -v2")),
    ]
}

pub fn constants(Lesson { steps, .. }: &Lesson) -> Vec<String> {
    let moving = |number: &dyn ToString| format!("v_mov_b32 v0, {}", number.to_string());
    let is_inline = |number: &dyn ToString| listed(&moving(number)).bytes().len() == 4;
    let inline: Vec<i32> = (-99..99).filter(|number| is_inline(number)).collect();
    let (least, most) = (inline[0], inline[inline.len() - 1]);
    let code = |number: i32| field(&moving(&number), "SRC0").value;
    let floats = ["0.5", "1.0", "2.0", "4.0"];
    assert!(floats.iter().all(|it| is_inline(it) && is_inline(&format!("-{it}"))));
    assert!(is_inline(&(0.5 * std::f32::consts::FRAC_1_PI)));
    solving(&steps[0], &moving(&(most + 1)));
    let (slow, shift) =
        (steps[2].start.source().unwrap(), solving(&steps[2], "v_lshlrev_b32 v0, 8, v1"));
    vec![
        format!("from {least} to {most}: code {} is 0, so {} is {most}.", code(0), code(most)),
        format!("one more than {most}."),
        format!("Type `{}`. `SRC0` becomes {},", most + 1, code(most + 1)),
        format!("{} and {} with either sign, and 1/(2π)", floats[..3].join(", "), floats[3]),
        format!("0.25 as a float, `{:#x}`", field("v_mul_f32 v0, 0.25, v1", "LITERAL").value),
        format!(
            "by {}, in {} bytes. Get the same result in {},",
            1 << 8,
            listed(slow).bytes().len(),
            listed(shift).bytes().len()
        ),
        format!("`{shift}`"),
    ]
}

pub fn matrix(Lesson { steps, .. }: &Lesson) -> Vec<String> {
    let find = |step: &Step, source: Option<&str>| {
        let kernel = Scene::of(&step.start).unwrap().document;
        Matrix::find(kernel.gpu(), kernel.wave_size(), source.or(step.start.source()).unwrap())
            .unwrap()
    };
    let d = find(&steps[0], None).d;
    assert_eq!(find(&steps[1], None).a.copies(), 2);
    assert!((0..d.items()).all(|item| d.cell(5, item).column == d.cell(5, 0).column));
    let answer = solving(&steps[2], "v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[0:15]");
    let large = find(&steps[2], Some(answer));
    let (side, registers) = (large.d.rows(), large.d.registers());
    vec![
        format!("of {} × {}.", d.rows(), d.columns()),
        format!(
            "the {} elements of D lie in {} lanes, {} registers each",
            d.cells().count(),
            d.lanes(),
            d.registers()
        ),
        format!("holds {} rows", d.items()),
        format!("to `{side}x{side}x{}`", large.a.columns()),
        format!("`{side} * {side} / {} = {registers}`", large.wave_size),
        format!("`a[0:{}]`", registers - 1),
    ]
}
