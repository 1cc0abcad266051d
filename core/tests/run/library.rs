//! How much of a real library a run models.

use std::collections::{BTreeMap, HashMap};

use wavebits::build::Filter;
use wavebits::isa::InstructionSet;
use wavebits::kernel::Kernel;
use wavebits::launch::Setup;
use wavebits::read::object::{Depth, Reader};
use wavebits::run::{Job, would_run};

/// Whether each instruction would run, by its GPU and words.
type Verdicts = HashMap<(&'static str, Vec<u32>), bool>;

/// The first mnemonic that would stop it.
fn obstacle(kernel: Kernel, verdicts: &mut Verdicts) -> Option<&'static str> {
    let job = Job::new(kernel.bits, kernel.code.unwrap(), Setup::default());
    let (model, gpu) = (job.model().unwrap(), job.descriptor.gpu());
    let set = InstructionSet::of(gpu, model.wave_size).unwrap();
    set.walk(job.code.bytes()).find_map(|(_, decoded)| {
        let Ok(instruction) = decoded else { return Some("no instruction") };
        let known = verdicts.entry((gpu.name, instruction.words().to_vec()));
        (!*known.or_insert_with(|| would_run(&instruction, &model))).then(|| instruction.name())
    })
}

#[test]
#[ignore = "it reads all the code of the library that WAVEBITS_LIBRARY names"]
fn every_instruction_runs_in_nearly_all_kernels() {
    let library = std::fs::read(std::env::var("WAVEBITS_LIBRARY").unwrap()).unwrap();
    let (mut verdicts, mut obstacles, mut total) = (Verdicts::new(), BTreeMap::new(), 0);
    let reading = Reader::new(Depth::Code, Filter::default()).read_all(&library);
    for kernel in reading.contents.into_iter().flat_map(|content| content.into_kernels()) {
        total += 1;
        if let Some(name) = obstacle(kernel, &mut verdicts) {
            *obstacles.entry(name).or_insert(0) += 1;
        }
    }
    let stopped: u32 = obstacles.values().sum();
    println!("{} of {total} kernels; the others have {obstacles:?}", total - stopped);
    assert!(total > 0 && 20 * stopped <= total);
}
