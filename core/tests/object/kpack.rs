//! ROCm's kpack archives, and the libraries that point to them.

use rmp::encode::{write_array_len, write_map_len, write_str, write_uint};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use crate::workshop::{KERNELS, Workshop};

fn pack(value: &Value, out: &mut Vec<u8>) {
    match value {
        Value::String(text) => write_str(out, text).unwrap(),
        Value::Array(items) => {
            write_array_len(out, items.len() as u32).unwrap();
            items.iter().for_each(|item| pack(item, out));
        }
        Value::Object(entries) => {
            write_map_len(out, entries.len() as u32).unwrap();
            for (key, value) in entries {
                write_str(out, key).unwrap();
                pack(value, out);
            }
        }
        number => drop(write_uint(out, number.as_u64().unwrap())),
    }
}

/// An archive of two code objects. `table` says where they are in `data`.
fn archive(data: &[u8], mut table: Value) -> Vec<u8> {
    table["toc"] = json!({"lib/libk.so#0": {
        "gfx1100": {"type": "hsaco", "ordinal": 0},
        "gfx90a": {"type": "hsaco", "ordinal": 1},
    }});
    let mut file = [&b"KPAK\x01\0\0\0"[..], &(64 + data.len() as u64).to_le_bytes()].concat();
    file.resize(64, 0);
    file.extend(data);
    pack(&table, &mut file);
    file
}

#[test]
fn archives_give_the_kernels_of_their_code_objects() {
    let Some(shop) = Workshop::open() else { return };
    let a = shop.code_object("a.co", "--offload-arch=gfx1100");
    let b = shop.code_object("b.co", "--offload-arch=gfx90a");
    let blobs = json!([{"offset": 64, "size": a.len()}, {"offset": 64 + a.len(), "size": b.len()}]);
    let table = json!({"compression_scheme": "none", "blobs": blobs});
    shop.write("plain.kpack", archive(&[&a[..], &b].concat(), table));

    let mut frames = 2_u32.to_le_bytes().to_vec();
    for object in [&a, &b] {
        let frame = compress_to_vec(&object[..], CompressionLevel::Fastest);
        frames.extend((frame.len() as u32).to_le_bytes());
        frames.extend(frame);
    }
    let table = json!({
        "compression_scheme": "zstd-per-kernel", "zstd_offset": 64, "zstd_size": frames.len(),
    });
    let mut packed = archive(&frames, table);
    shop.write("zstd.kpack", &packed);

    let bytes = |kernels: &[Value]| kernels.iter().map(|row| row["bytes"].clone()).collect();
    let expected: Vec<Value> = bytes(&[shop.kernels("a.co"), shop.kernels("b.co")].concat());
    for file in ["plain.kpack", "zstd.kpack"] {
        let kernels = shop.kernels(file);
        assert_eq!(bytes(&kernels), expected, "{file}");
        assert_eq!(kernels[KERNELS]["place"], "lib/libk.so#0 > gfx90a");
    }

    packed[200] ^= 1;
    shop.write("damaged.kpack", &packed);
    let inspection = shop.inspect(&["--json", "damaged.kpack"]);
    assert_eq!((inspection.status, inspection.lines().len()), (1, KERNELS));
    assert!(inspection.err.contains("libk.so#0 > gfx1100"), "{}", inspection.err);
}

#[test]
fn a_split_library_names_its_archive() {
    let Some(shop) = Workshop::open() else { return };
    let mut marker = Vec::new();
    let path = "../.kpack/blas_@GFXARCH@.kpack";
    pack(&json!({"kpack_search_paths": [path], "kernel_name": "lib/libk.so"}), &mut marker);
    shop.write("marker", marker);
    for (triple, section) in [("linux-gnu", ".rocm_kpack_ref"), ("windows-msvc", ".kpackrf")] {
        shop.write("split.s", format!(".section {section}\n.incbin \"marker\"\n"));
        shop.make("split.o", &format!("clang-22 --target=x86_64-{triple} -c split.s"));
        let inspection = shop.inspect(&["split.o"]);
        assert_eq!(inspection.status, 1);
        assert!(inspection.err.contains(path), "{}", inspection.err);
    }
}
