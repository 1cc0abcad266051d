//! Kernels that clang compiled, against what the same source computes on a CPU.

use serde_json::Value;
use wavebits::build::Filter;
use wavebits::launch::{self, Request, Setup};
use wavebits::read::object::{Depth, Reader};
use wavebits::run::Job;

use crate::{common, rig};

pub fn job(case: &Value) -> Job {
    let object = hex::decode(case["object"].as_str().unwrap()).unwrap();
    let reading = Reader::new(Depth::Code, Filter::default()).read_all(&object);
    let kernel = reading.contents[0].kernel().unwrap().clone();
    let sizes = |key: &str| serde_json::from_value(case[key].clone()).unwrap();
    let packet = launch::packet_for(&kernel.bits, sizes("grid"), sizes("workgroup"), 0).unwrap();
    let seed = case["seed"].as_u64().unwrap();
    let mut values = [seed, seed + 1].map(|seed| format!("u32x1024:random:{seed}")).to_vec();
    values.push(case["n"].to_string());
    let setup = Setup { request: Request::of(&packet).unwrap(), values, ..Setup::default() };
    Job::new(kernel.bits, kernel.code.unwrap(), setup)
}

fn check(suite: &str) {
    let mut failures = Vec::new();
    for case in common::vectors(suite) {
        let run = rig::finished(&job(&case));
        let wanted = hex::decode(case["out"].as_str().unwrap()).unwrap();
        let mut pairs = run.buffers().next().unwrap().1.chunks(4).zip(wanted.chunks(4));
        let wrong = pairs.position(|(got, wanted)| got != wanted);
        if wrong.is_some() || !run.findings().is_empty() {
            let (target, about) = (&case["target"], &case["about"]);
            failures.push(format!("{target} {about}: word {wrong:?}, {:?}", run.findings()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn kernels_give_what_the_cpu_gives_with_no_findings() {
    check("runs");
}

#[test]
fn builtins_and_matrix_products_give_what_plain_c_gives() {
    check("intrinsics");
}
