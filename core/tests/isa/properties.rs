//! What holds for any bytes, any text and every row.

use wavebits::isa::{self, Assembler, Catalog, InstructionSet, Lister};
use wavebits::read::asm;
use wavebits::target::{Gpu, Target};

use crate::common;

fn sets() -> impl Iterator<Item = &'static InstructionSet> {
    let sizes =
        |gpu| [32, 64].into_iter().filter_map(move |lanes| InstructionSet::of(gpu, lanes).ok());
    Gpu::one_per_family().flat_map(sizes)
}

/// Real instructions, of any GPU, with a few bits flipped; and plain noise.
fn noise(samples: &[Vec<u8>], rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut code = Vec::new();
    for _ in 0..1000 {
        let mut bytes = if rng.bool() {
            samples[rng.usize(..samples.len())].clone()
        } else {
            rng.u32(..).to_le_bytes().to_vec()
        };
        let bit = rng.usize(..8 * bytes.len());
        bytes[bit / 8] ^= rng.u8(..4) << (bit % 8);
        code.extend(bytes);
    }
    code.extend(std::iter::repeat_with(|| rng.u8(..)).take(3));
    code
}

fn samples() -> Vec<Vec<u8>> {
    let cases = common::vectors("instructions");
    let rows = cases.iter().step_by(5).flat_map(|case| case["instructions"].as_array().unwrap());
    rows.map(|row| hex::decode(row[0].as_str().unwrap()).unwrap()).collect()
}

#[test]
fn any_bytes_come_back_whole() {
    let samples = samples();
    let mut rng = fastrand::Rng::with_seed(22);
    for set in sets() {
        let (code, mut listing) = (noise(&samples, &mut rng), String::new());
        Lister::new(set, code.len()).write(&code, 0, true, &mut listing);
        let options = asm::Options {
            target: Target::new(set.gpu),
            wave_size: Some(set.wave_size),
            ..Default::default()
        };
        let reading = asm::code(&listing, &options);
        assert_eq!(reading.remarks, [], "{}", set.gpu.name);
        assert_eq!(reading.contents[0].code().unwrap().0.bytes(), code, "{}", set.gpu.name);

        for (at, decoded) in set.walk(&code).step_by(4) {
            let Ok(instruction) = decoded else { continue };
            let fields = instruction.fields();
            let bits: usize = fields.iter().map(|field| field.bits().count()).sum();
            assert_eq!(bits, 8 * instruction.size(), "{instruction} at {at}");
            for field in fields {
                assert!(
                    !field.meaning.is_empty(),
                    "{} of {instruction} has no meaning",
                    field.name
                );
                assert!(
                    field.name != "UNUSED" || !field.is_used,
                    "{instruction} uses bits of no field"
                );
            }
        }
    }
}

#[test]
fn damaged_lines_are_read_or_refused() {
    let mut rng = fastrand::Rng::with_seed(22);
    for case in common::vectors("instructions").iter().step_by(10) {
        let gpu = Gpu::find(case["target"].as_str().unwrap()).unwrap();
        let set = InstructionSet::of(gpu, case["wave_size"].as_u64().unwrap() as u32).unwrap();
        let mut assembler = Assembler::new(set);
        for row in case["instructions"].as_array().unwrap() {
            let mut line = row[1].as_str().unwrap().to_owned() + " ";
            // A damaged mnemonic would only be looked up, and slowly.
            let at = rng.usize(line.find(' ').unwrap()..line.len()) + 1;
            let stray = ["", "é", "[", "-", "|", "::", "99999999999", ","][rng.usize(..8)];
            line.replace_range(at..line.len().min(at + rng.usize(..4)), stray);
            match assembler.line(&line) {
                Ok(instruction) => {
                    assert!(set.decode(&Vec::from_iter(instruction.bytes())).is_ok(), "{line}")
                }
                Err(error) => assert!(error.span.is_some(), "{line}: {error}"),
            }
        }
    }
}

#[test]
fn every_mnemonic_says_what_it_does() {
    let silent = Vec::from_iter(
        Catalog::get().unwrap().mnemonics().filter(|name| isa::about(name).is_none()),
    );
    assert_eq!(silent, [""; 0]);
}

#[test]
fn every_gpu_of_llvm_22_has_rows() {
    use wavebits::target::cap::NEW_IN_LLVM_23;
    for gpu in common::gfx_processors() {
        assert_eq!(
            InstructionSet::of(gpu, gpu.default_wave_size()).is_ok(),
            !gpu.has(NEW_IN_LLVM_23),
            "{}",
            gpu.name
        );
    }
}
