//! Damaged and oversized files: what is sound is still listed, and the rest is named.

use wavebits::build::{Row, lines};
use wavebits::limits::files as limits;

use crate::workshop::{HIP, KERNELS, TWO_GPUS, Workshop, bundle, read, zlib_bundle};

/// The number of kernels, and the problems.
fn outcome(file: Vec<u8>) -> (usize, Vec<String>) {
    let found = read(file);
    let problems: Vec<String> =
        found.iter().filter_map(|found| Some(found.as_ref().err()?.to_string())).collect();
    (found.len() - problems.len(), problems)
}

#[track_caller]
fn assert_outcome(file: Vec<u8>, kernels: usize, problem: &str) {
    let (found, problems) = outcome(file);
    assert!(
        found == kernels && problems.len() == 1 && problems[0].contains(problem),
        "{found} {problems:?}"
    );
}

fn patched(file: &[u8], offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    file[offset..offset + bytes.len()].copy_from_slice(bytes);
    file
}

fn position(file: &[u8], text: &[u8]) -> usize {
    file.windows(text.len()).position(|window| window == text).unwrap()
}

#[test]
fn one_damaged_part_leaves_the_rest() {
    let Some(shop) = Workshop::open() else { return };
    let good = shop.code_object("k.co", "--offload-arch=gfx900");
    let between = |bad: &[u8]| bundle(&[("a", &good), ("bad", bad), ("c", &good)]);
    assert_outcome(between(&good[..good.len() - 9]), 2 * KERNELS, "bad: the section table");
    assert_outcome(between(b"junk"), 2 * KERNELS, "bad: this is not an AMDGPU code object");
    assert_outcome(between(&patched(&good, 48, &[0xfe])), 2 * KERNELS, "GPU number 0xfe");
    assert_outcome(zlib_bundle(&between(b"junk"), 3), 2 * KERNELS, "bad: this is not");

    // Without its metadata, a kernel still has its descriptor.
    let metadata = position(&good, b"amdhsa.kernels") + "amdhsa.kernels".len();
    assert_outcome(between(&patched(&good, metadata, &[0xc1])), 3 * KERNELS, "metadata is damaged");

    let whole = bundle(&[("a", &good)]);
    let run = |bad: &[u8]| [&whole, bad, &[0; 100], &whole].concat();
    assert_outcome(run(&patched(&whole, 0, b"X")), 2 * KERNELS, "are not a bundle");
    assert_outcome(run(&patched(&whole, 24, &[0xff; 8])), 2 * KERNELS, "entries; the limit");
    assert_outcome(run(&patched(&whole, 32, &[0x7f; 8])), 2 * KERNELS, "runs past the end");
    assert_outcome(
        run(&patched(&zlib_bundle(&whole, 3), 32, &[0; 8])),
        2 * KERNELS,
        "cannot be unpacked",
    );
    assert_outcome(
        run(&patched(&zlib_bundle(&whole, 3), 4, &[9])),
        2 * KERNELS,
        "version 9 is unknown",
    );

    shop.write("bad", between(b"junk"));
    let inspection = shop.inspect(&["--json", "bad", "missing", "k.co"]);
    assert_eq!((inspection.status, inspection.lines().len()), (1, 3 * KERNELS));
    assert!(inspection.err.contains("cannot read missing"));
}

#[test]
fn entries_cannot_share_bytes() {
    let Some(shop) = Workshop::open() else { return };
    let good = shop.code_object("k.co", "--offload-arch=gfx900");
    let mut file = bundle(&[("a", &good), ("b", b"")]);
    file.copy_within(32..48, 57);
    assert_outcome(file, KERNELS, "another entry claims its bytes");
}

#[test]
fn limits_are_stated() {
    assert_outcome(Vec::new(), 0, "the file is empty");
    assert_outcome(b".amdhsa_kernel k".to_vec(), 0, "this is not a code object");

    let nested = (0..100).fold(b"core".to_vec(), |inner, _| bundle(&[("x", &inner)]));
    assert_outcome(nested, 0, "nested more than");

    let small = bundle(&[("x", b"core")]);
    let claiming =
        |plain: &[u8], size: u64| patched(&zlib_bundle(plain, 3), 16, &size.to_le_bytes());
    assert_outcome(claiming(&small, 1 << 40), 0, "would unpack to");
    let huge_entry = patched(&small, 40, &(limits::UNPACKED_OBJECT_BYTES + 1).to_le_bytes());
    assert_outcome(
        claiming(&huge_entry, limits::UNPACK_ALLOWANCE_BYTES),
        0,
        "the limit is 256 MiB",
    );
    assert_outcome(bundle(&[("x", &zlib_bundle(&small, 3))]), 0, "inside another bundle");

    let shop = Workshop::empty();
    shop.write("hopeless", b"CCOB\x09\0\0\0".repeat(5000));
    let complaints = shop.inspect(&["hopeless"]).err;
    assert_eq!(complaints.lines().count(), limits::PROBLEMS);
    assert!(complaints.ends_with("the rest were not tried\n"));
}

#[test]
fn a_name_that_demangles_without_end_stays_mangled() {
    let Some(shop) = Workshop::open() else { return };
    // Each parameter is a pair of the one before.
    let doublings =
        "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".chars().map(|id| format!("S_IS{id}_S{id}_E"));
    let names = [
        format!("_Z1f1pIiiE{}", doublings.collect::<String>()),
        format!("_Z1f{}i", "P".repeat(50_000)),
        format!("_ZN1a{}", "cvT_I".repeat(29)),
    ];
    let kernels = names.map(|name| format!("define amdgpu_kernel void @{name}() {{ ret void }}\n"));
    shop.write("k.ll", kernels.concat());
    shop.make("k.o", "llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj k.ll");
    assert_eq!(
        shop.kernels("k.o").iter().map(|kernel| kernel.get("demangled")).collect::<Vec<_>>(),
        [None; 3]
    );
}

#[test]
fn random_damage_never_panics() {
    let Some(shop) = Workshop::open() else { return };
    let object = shop.code_object("k.co", "--offload-arch=gfx90a");
    let llc = "llc-14 -filetype=obj -mcpu=gfx900";
    let seeds = [
        bundle(&[("a", &object)]),
        shop.make("zstd", &format!("{HIP} {TWO_GPUS} --offload-device-only --offload-compress")),
        shop.make(
            "k.obj",
            &format!(
                "{HIP} --offload-arch=gfx900 --offload-compress -c --target=x86_64-pc-windows-msvc"
            ),
        ),
        shop.make(
            "image",
            "clang-offload-packager-22 --image=file=k.co,arch=gfx90a,triple=amdgcn-amd-amdhsa",
        ),
        shop.make(
            "v2",
            &format!("{llc} -mtriple=amdgcn-amd-amdhsa --amdhsa-code-object-version=2 kernels.ll"),
        ),
        shop.make("pal", &format!("{llc} -mtriple=amdgcn--amdpal shaders.ll")),
        shop.make("mesa", &format!("{llc} -mtriple=amdgcn-- shaders.ll")),
        shop.make("r600", "llc-22 -filetype=obj -mtriple=r600-- -mcpu=cedar kernels.ll"),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for seed in seeds {
        let (mut kernels, mut problems) = (0, 0);
        for _ in 0..300 {
            let mut file = seed.clone();
            for _ in 0..random.usize(1..12) {
                let (at, byte) =
                    (random.usize(..file.len()), [0, 0x7f, 0xff, random.u8(..)][random.usize(..4)]);
                file.iter_mut().skip(at).take(1 << random.usize(..4)).for_each(|old| *old = byte);
            }
            if random.u8(..10) == 0 {
                file.truncate(random.usize(..file.len()));
            }
            for found in read(file) {
                *(if found.is_ok() { &mut kernels } else { &mut problems }) += 1;
                if let Ok(kernel) = found {
                    lines::json_line(&mut Vec::new(), "", &Row::new(kernel), true).unwrap();
                }
            }
        }
        // Its hash leaves a compressed bundle no kernels after nearly any damage.
        let is_compressed = seed.windows(4).any(|magic| magic == b"CCOB");
        assert!((kernels > 0 || is_compressed) && problems > 0);
    }
}
