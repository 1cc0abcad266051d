//! The stable interface, used as another program would use it.

mod common;

use std::collections::BTreeSet;
use std::io::Cursor;

use serde_json::Value;
use wavebits::{Amount, Binary, Document, Target, Verdict};

fn list<'a>(row: &'a Value, key: &str) -> &'a [Value] {
    row[key].as_array().map_or(&[], Vec::as_slice)
}

fn tables(target: Option<Target>) -> Value {
    serde_json::to_value(wavebits::tables(target)).unwrap()
}

/// Decodes bytes from the tables alone, as an emulator would, and compares with the library.
#[test]
fn the_tables_decode_every_fixed_kind_as_the_library_does() {
    let mut random = fastrand::Rng::with_seed(16);
    let mut compared = 0;
    for name in ["gfx600", "gfx90a", "gfx1030", "gfx1201"] {
        let target: Target = name.parse().unwrap();
        let tables = tables(Some(target));
        for kind in list(&tables, "kinds") {
            let Some(size) = kind["bytes"].as_u64() else { continue };
            let mut bytes: Vec<u8> = (0..size).map(|_| random.u8(..)).collect();
            if kind["name"] == "aql" {
                bytes[0] = 2;
            }
            let document =
                Document::decode(kind["name"].as_str().unwrap(), target, &bytes).unwrap();
            bytes.extend([0; 4]);
            for word in list(kind, "words") {
                let types = list(word, "types");
                if !types.is_empty() && !types.contains(&"KERNEL_DISPATCH".into()) {
                    continue;
                }
                assert!(kind["name"] != "aql" || word["offset"].is_u64(), "{word}");
                let Some(offset) = word["offset"].as_u64() else { continue };
                let value = u32::from_le_bytes(*bytes[offset as usize..].first_chunk().unwrap());
                let mut registers = list(&tables, "registers").iter();
                let register = registers.find(|it| it["name"] == word["register"]).unwrap();
                for field in list(register, "fields") {
                    let [msb, lsb] = ["msb", "lsb"].map(|end| field[end].as_u64().unwrap());
                    let bits = (u64::from(value) & ((2 << msb) - 1)) >> lsb;
                    let name = format!("{}.{}", register["name"], field["name"]).replace('"', "");
                    assert_eq!(
                        document.field(&name).map(u64::from),
                        Ok(bits),
                        "{name} on {target}"
                    );
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 900, "{compared}");
}

#[test]
fn the_tables_give_each_gpus_sizes() {
    let sizes = |gpu: &str| tables(gpu.parse().ok())["gpus"][0].take();
    let wave32 = serde_json::json!({
        "wave_size": 32, "file": 1536, "addressable": 256,
        "allocation_granule": 24, "encoding_granule": 8, "agprs": "none",
    });
    assert_eq!(sizes("gfx1100")["vgprs"][0], wave32);
    assert_eq!(sizes("gfx900")["sgprs"]["file"], 800);
    assert_eq!(sizes("gfx950")["lds"]["encoding_granule"], 1280);
    let lds = &sizes("gfx1310")["lds"];
    assert_eq!([&lds["per_workgroup"], &lds["per_compute_unit"]], [192 << 10, 96 << 10]);
    assert!(sizes("cedar")["vgprs"].is_null());
}

#[test]
fn the_tables_of_all_gpus_hold_those_of_each() {
    let fields_on = |tables: &Value, gpu: &str| {
        let holds =
            |row: &&Value| row.get("gpus").is_none() || list(row, "gpus").contains(&gpu.into());
        let mut fields = BTreeSet::new();
        for register in list(tables, "registers").iter().filter(holds) {
            for field in list(register, "fields").iter().filter(holds) {
                fields.insert(format!("{} {} {}", register["name"], field["name"], field["lsb"]));
            }
        }
        fields
    };
    let all = tables(None);
    assert_eq!(list(&all, "kinds").len(), Document::kinds().count());
    for gpu in ["cedar", "gfx803", "gfx950", "gfx1250"] {
        assert_eq!(fields_on(&all, gpu), fields_on(&tables(gpu.parse().ok()), gpu), "{gpu}");
    }
}

#[test]
fn get_gives_what_set_was_given_and_a_refusal_changes_nothing() {
    let mut kernel = Document::encode("descriptor", "gfx1100".parse().unwrap(), "").unwrap();
    kernel.set("next_free_vgpr", 37).unwrap();
    assert_eq!(kernel.get("next_free_vgpr"), Ok(Amount::Number(37)));
    assert_eq!(kernel.get("VGPRS"), Ok(Amount::Number(4)));
    assert_eq!(Document::from_link(&kernel.link()), Ok(kernel.clone()));

    let before = kernel.clone();
    assert_eq!(kernel.set("next_free_vgpr", 9000).unwrap_err().code, "out-of-range");
    assert_eq!(kernel.set_field("VGPRS", 64).unwrap_err().code, "out-of-range");
    assert_eq!(kernel.set("accum_offset", 4).unwrap_err().code, "unknown-field");
    assert_eq!(kernel, before);
}

#[test]
fn binaries_are_listed_and_compared() {
    if !common::have(&["llvm-mc-22"]) {
        return;
    }
    let build = |vgprs: u32| {
        let source = common::block(&format!("next_free_vgpr {vgprs}, next_free_sgpr 8"));
        let args = ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=obj"];
        let object = common::run("llvm-mc-22", &args, format!("k:\n{source}")).stdout;
        Binary::read(Cursor::new(object)).unwrap()
    };
    let old = build(32);
    let new = build(64);
    let kernel = &new.kernels[0];
    assert_eq!((kernel.name(), kernel.counts().vgprs), ("k", Some(64)));
    assert_eq!(kernel.occupancy().unwrap().waves_per_simd, 4);
    assert_eq!(kernel.document().field("VGPRS"), Ok(15));
    assert!(old.compare(&old).is_empty());
    assert_eq!(old.compare(&new)[0].verdict, Verdict::Worse);
    assert_eq!(new.compare(&old)[0].verdict, Verdict::Better);
}

#[test]
fn the_documented_python_runs() {
    if !common::have(&["python3"]) {
        return;
    }
    let docs = include_str!("../../docs/cli.md");
    let (_, rest) = docs.split_once("```python\n").unwrap();
    let (example, _) = rest.split_once("```").unwrap();
    let program = format!("[{:?}", env!("CARGO_BIN_EXE_wavebits"));
    let output = common::run("python3", &["-"], example.replace("[\"wavebits\"", &program));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
