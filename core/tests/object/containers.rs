//! Every container gives the kernels of the code objects in it.

use serde_json::Value;

use crate::workshop::{HIP, KERNELS, TWO_GPUS, Workshop, read, zlib_bundle};

/// The kernels without where they were found, or their entry offsets, which differ between links.
fn essence(mut kernels: Vec<Value>) -> Vec<Value> {
    for kernel in &mut kernels {
        let bytes = kernel["bytes"].as_str().unwrap();
        kernel["bytes"] = [&bytes[..32], &bytes[48..]].concat().into();
        kernel
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !["file", "place", "link"].contains(&key.as_str()));
    }
    // Windows builds emit the template's instance last.
    kernels
        .chunks_mut(KERNELS)
        .for_each(|object| object.sort_by_key(|kernel| kernel["name"].to_string()));
    kernels
}

/// Makes `a.co` and `b.co`, and returns their kernels.
fn bare(shop: &Workshop) -> Vec<Value> {
    shop.code_object("a.co", "--offload-arch=gfx1100");
    shop.code_object("b.co", "--offload-arch=gfx90a:xnack+");
    let kernels = essence([shop.kernels("a.co"), shop.kernels("b.co")].concat());
    assert_eq!(kernels.len(), 2 * KERNELS);
    kernels
}

#[test]
fn bundles() {
    let Some(shop) = Workshop::open() else { return };
    let (expected, bundler) = (bare(&shop), format!("{HIP} {TWO_GPUS} --offload-device-only"));
    let plain = shop.make("plain", &bundler);
    assert!(
        shop.make("zstd3", &format!("{bundler} --offload-compress")).starts_with(b"CCOB\x03\0\x01")
    );
    let older = format!("COMPRESSED_BUNDLE_FORMAT_VERSION=2 {bundler} --offload-compress");
    assert!(shop.make("zstd2", &older).starts_with(b"CCOB\x02\0\x01"));
    for version in 1..=3 {
        shop.write(&format!("zlib{version}"), zlib_bundle(&plain, version));
    }
    let files = ["zlib1", "plain", "zstd3", "zstd2", "zlib2", "zlib3"];
    for file in files {
        assert_eq!(essence(shop.kernels(file)), expected, "{file}");
    }
    shop.write("all", files.map(|file| [shop.read(file), vec![0; 20_000]].concat()).concat());
    assert_eq!(essence(shop.kernels("all")), vec![expected; files.len()].concat());

    // LLVM's reading of our zlib bundle shows that the test builds it rightly.
    let listed = shop.run("clang-offload-bundler-22 --list --type=o --input=zlib3");
    assert!(listed.contains("gfx90a:xnack+"));
}

#[test]
fn no_flipped_byte_of_a_compressed_bundle_gives_other_kernels() {
    let Some(shop) = Workshop::open() else { return };
    let command = format!("{HIP} --offload-arch=gfx1100 --offload-device-only --offload-compress");
    let sound = shop.make("packed", &command);
    let kernels = |file: Vec<u8>| read(file).into_iter().flatten().collect::<Vec<_>>();
    let expected = kernels(sound.clone());
    assert_eq!(expected.len(), KERNELS);
    let mut caught_by_hash = 0;
    for at in (24..sound.len()).step_by(17) {
        let mut file = sound.clone();
        file[at] ^= 4;
        let problems = read(file.clone()).into_iter().filter_map(Result::err);
        caught_by_hash += problems.filter(|found| found.to_string().contains("its hash")).count();
        let listed = kernels(file);
        assert!(listed.is_empty() || listed == expected, "byte {at}");
    }
    assert!(caught_by_hash > 0);
}

#[test]
fn host_files() {
    let Some(shop) = Workshop::open() else { return };
    let (expected, host) = (bare(&shop), format!("{HIP} {TWO_GPUS} -c"));
    shop.make("plain.o", &format!("{host} --target=x86_64-linux-gnu -fPIC -cuid=1"));
    shop.make(
        "packed.o",
        &format!("{host} --target=x86_64-linux-gnu -fPIC -cuid=2 --offload-compress"),
    );
    shop.make("host.obj", &format!("{host} --target=x86_64-pc-windows-msvc"));
    shop.run("lld-link-22 -dll -noentry -nodefaultlib -force:unresolved host.obj -out:host.dll");
    for file in ["plain.o", "packed.o", "host.obj", "host.dll"] {
        assert_eq!(essence(shop.kernels(file)), expected, "{file}");
    }
    shop.make("both.so", "ld.lld-22 -shared --allow-multiple-definition packed.o plain.o");
    shop.run("llvm-ar-22 rc both.a packed.o kernels.ll host.obj");
    for file in ["both.so", "both.a"] {
        assert_eq!(essence(shop.kernels(file)), [&expected[..], &expected].concat(), "{file}");
    }
    let place = shop.kernels("both.a")[0]["place"].as_str().unwrap().to_owned();
    assert!(
        place.starts_with("packed.o > .hip_fatbin > bundle at 0x") && place.ends_with("gfx1100"),
        "{place}"
    );
}

#[test]
fn packager_images_and_a_section_for_each_target() {
    let Some(shop) = Workshop::open() else { return };
    let expected = bare(&shop);
    let image =
        |file, gpu| format!("--image=file={file},arch={gpu},triple=amdgcn-amd-amdhsa,kind=hip");
    shop.make(
        "images",
        &format!(
            "clang-offload-packager-22 {} {}",
            image("a.co", "gfx1100"),
            image("b.co", "gfx90a")
        ),
    );
    let empty = "clang-22 --target=x86_64-linux-gnu -x c -c /dev/null";
    shop.make("embedded.o", &format!("{empty} -Xclang -fembed-offload-object=images"));
    shop.make("empty.o", empty);
    shop.run(
        "clang-offload-bundler-22 --type=o --input=empty.o --input=a.co --input=b.co --output=sections.o \
         --targets=host-x86_64-unknown-linux-gnu,hip-amdgcn-amd-amdhsa--gfx1100,hip-amdgcn-amd-amdhsa--gfx90a:xnack+",
    );
    for file in ["images", "embedded.o", "sections.o"] {
        assert_eq!(essence(shop.kernels(file)), expected, "{file}");
    }
    assert!(shop.kernels("images")[0]["place"] == "gfx1100");
    assert!(shop.inspect(&["empty.o"]).err.contains("no AMD GPU kernels"));
}

#[test]
fn bitcode_is_said_to_have_no_descriptors() {
    let Some(shop) = Workshop::open() else { return };
    for driver in ["--offload-new-driver", "--no-offload-new-driver"] {
        shop.make(
            "k.o",
            &format!("{HIP} {TWO_GPUS} --target=x86_64-linux-gnu -c -fgpu-rdc {driver}"),
        );
        let inspection = shop.inspect(&["k.o"]);
        assert_eq!((inspection.status, inspection.err.matches("LLVM bitcode").count()), (0, 2));
    }
}
