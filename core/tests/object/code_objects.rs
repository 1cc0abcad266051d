//! Each kind of code object, against llvm-objdump, llvm-readelf and llc's own text.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use wavebits::link::Link;
use yaml_rust2::{Yaml, YamlLoader};

use crate::workshop::{HIP, KERNELS, Workshop};

fn named<'a>(kernels: &'a [Value], name: &str) -> &'a Value {
    kernels.iter().find(|kernel| kernel["name"] == name).unwrap_or_else(|| panic!("no {name}"))
}

fn metadata(shop: &Workshop, file: &str) -> Yaml {
    let notes = shop.run(&format!("llvm-readelf-22 --notes {file}"));
    let yaml = notes.split_once("---").unwrap().1.split_once("\n...").unwrap().0;
    YamlLoader::load_from_str(yaml).unwrap().remove(0)
}

/// The hex of each `.kd` symbol, from llvm-objdump's symbol table and section dump.
fn descriptors(shop: &Workshop, file: &str) -> BTreeMap<String, String> {
    let address =
        |line: &str| usize::from_str_radix(line.split_whitespace().next().unwrap(), 16).unwrap();
    let dump = shop.run(&format!("llvm-objdump-22 -s -j .rodata {file}"));
    let lines: Vec<&str> = dump.lines().filter(|line| line.starts_with(' ')).collect();
    let digits: String =
        lines.iter().flat_map(|line| line.split_whitespace().skip(1).take(4)).collect();
    let symbols = shop.run(&format!("llvm-objdump-22 -t {file}"));
    let descriptor = |line: &str| {
        let name = line.split_whitespace().last()?.strip_suffix(".kd")?;
        Some((name.to_owned(), digits[2 * (address(line) - address(lines[0]))..][..128].to_owned()))
    };
    symbols.lines().filter_map(descriptor).collect()
}

fn assert_agrees_with_llvm(shop: &Workshop, file: &str, target: &str, cov: u8) -> Vec<Value> {
    let (kernels, descriptors) = (shop.kernels(file), descriptors(shop, file));
    let listed = metadata(shop, file)["amdhsa.kernels"].as_vec().unwrap().clone();
    assert_eq!((kernels.len(), descriptors.len()), (listed.len(), listed.len()));
    for stated in &listed {
        let name = stated[".name"].as_str().unwrap();
        let kernel = named(&kernels, name);
        assert_eq!((&kernel["target"], &kernel["cov"]), (&json!(target), &json!(cov)));
        assert_eq!(kernel["bytes"], descriptors[name]);
        for (ours, theirs) in [
            ("vgprs", ".vgpr_count"),
            ("agprs", ".agpr_count"),
            ("sgprs", ".sgpr_count"),
            ("vgpr_spills", ".vgpr_spill_count"),
            ("sgpr_spills", ".sgpr_spill_count"),
            ("lds_bytes", ".group_segment_fixed_size"),
            ("scratch_bytes", ".private_segment_fixed_size"),
            ("wave_size", ".wavefront_size"),
            ("workgroup_size", ".max_flat_workgroup_size"),
        ] {
            let expected = if (name, ours) == ("share", "workgroup_size") {
                Some(128)
            } else {
                stated[theirs].as_i64()
            };
            assert_eq!(kernel[ours].as_i64(), expected, "{target} {name} {ours}");
        }
        let argument = |it: &Yaml| {
            let mut argument = json!({"offset": it[".offset"].as_i64(), "size": it[".size"].as_i64(), "kind": it[".value_kind"].as_str()});
            it[".name"].as_str().inspect(|name| argument["name"] = json!(name));
            argument
        };
        assert_eq!(
            kernel["arguments"],
            Value::from_iter(stated[".args"].as_vec().unwrap().iter().map(argument))
        );
        assert_eq!(codes(kernel, "warning"), [""; 0], "{target} {name}");
    }
    kernels
}

fn codes<'a>(kernel: &'a Value, severity: &str) -> Vec<&'a str> {
    let diagnostics = kernel["diagnostics"].as_array().unwrap().iter();
    diagnostics
        .filter(|it| it["severity"] == severity)
        .map(|it| it["code"].as_str().unwrap())
        .collect()
}

#[test]
fn versions_4_to_6_agree_with_llvm() {
    let Some(shop) = Workshop::open() else { return };
    for (target, cov) in [
        ("gfx803", 4),
        ("gfx906:sramecc+:xnack-", 4),
        ("gfx908:sramecc-", 5),
        ("gfx90a:xnack+", 5),
        ("gfx942", 6),
        ("gfx1030", 5),
        ("gfx11-generic", 6),
        ("gfx1201", 6),
        ("gfx1250", 6),
    ] {
        shop.code_object("k.co", &format!("--offload-arch={target} -mcode-object-version={cov}"));
        let kernels = assert_agrees_with_llvm(&shop, "k.co", target, cov);
        assert_eq!(kernels.len(), KERNELS);
        assert_eq!(named(&kernels, "_Z4fillIfEvPT_S0_")["demangled"], "fill<float>(float*, float)");
        assert_eq!(named(&kernels, "reverse")["lds_bytes"], 1024);
        assert_ne!(named(&kernels, "gather")["scratch_bytes"], 0);
        assert!(target != "gfx803" || named(&kernels, "spill")["vgpr_spills"] != 0);
    }
}

#[test]
fn occupancy_agrees_with_the_compiler() {
    let Some(shop) = Workshop::open() else { return };
    for gpu in ["gfx900", "gfx942", "gfx1100"] {
        // LLVM gives the best of all workgroup sizes and we the largest's, which agree up to here.
        let flags = format!("--offload-arch={gpu} --gpu-max-threads-per-block=256");
        let listing = shop.run(&format!("{HIP} --offload-device-only {flags} -S -o -"));
        let expected = listing.lines().filter_map(|line| line.strip_prefix("; Occupancy: "));
        shop.code_object("k.co", &flags);
        let waves = shop
            .kernels("k.co")
            .into_iter()
            .map(|it| it["occupancy"]["llvm_waves_per_simd"].to_string());
        assert_eq!(waves.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{gpu}");
    }
}

#[test]
fn versions_3_and_4_from_llvm_14_agree_relocatable_linked_and_stripped() {
    let Some(shop) = Workshop::open() else { return };
    for cov in [3, 4] {
        let llc =
            "llc-14 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -mattr=-xnack -filetype=obj kernels.ll";
        shop.make("k.o", &format!("{llc} --amdhsa-code-object-version={cov}"));
        let unlinked = assert_agrees_with_llvm(&shop, "k.o", "gfx900:xnack-", cov);
        assert!(codes(&unlinked[0], "note").contains(&"entry-unlinked"));
        shop.make("k.co", "ld.lld-22 -shared k.o");
        let linked = assert_agrees_with_llvm(&shop, "k.co", "gfx900:xnack-", cov);
        assert!(!codes(&linked[0], "note").contains(&"entry-unlinked"));
        shop.run("llvm-strip-22 k.co");
        assert_eq!(shop.kernels("k.co"), linked);
    }
}

#[test]
fn version_2_agrees_with_llc_14() {
    let Some(shop) = Workshop::open() else { return };
    for (flags, target) in [("gfx701", "gfx701"), ("gfx803", "gfx803"), ("gfx900", "gfx900:xnack+")]
    {
        let llc = format!(
            "llc-14 -mtriple=amdgcn-amd-amdhsa --amdhsa-code-object-version=2 -mcpu={flags} kernels.ll"
        );
        let listing = shop.run(&format!("{llc} -o -"));
        let blocks: Vec<&str> = listing.split("\t.amd_kernel_code_t\n").skip(1).collect();
        shop.make("k.o", &format!("{llc} -filetype=obj"));
        let mut linked = shop.make("k.co", "ld.lld-22 -shared k.o");
        // Old finalizers wrote flags that now read as an R600 part.
        linked[48..52].copy_from_slice(&2_u32.to_le_bytes());
        shop.write("k.co", linked);
        for file in ["k.o", "k.co"] {
            let kernels = shop.kernels(file);
            assert_eq!((kernels.len(), blocks.len()), (2, 2));
            for (kernel, block) in kernels.iter().zip(&blocks) {
                let fields = kernel["amd_kernel_code_t"].as_array().unwrap();
                let printed: Vec<_> =
                    block.lines().map_while(|line| line.trim().split_once(" = ")).collect();
                assert!(printed.len() > 60);
                for (name, value) in printed {
                    assert_eq!(named(fields, name)["value"].to_string(), value, "{name}");
                }
                assert_eq!((&kernel["target"], &kernel["cov"]), (&json!(target), &json!(2)));
                assert_eq!(codes(kernel, "warning"), [""; 0]);
            }
            let arguments = json!([
                {"offset": 0, "size": 1, "kind": "by_value", "name": "tag"},
                {"offset": 8, "size": 8, "kind": "global_buffer", "name": "out"},
                {"offset": 16, "size": 4, "kind": "by_value", "name": "value"},
            ]);
            assert_eq!(kernels[0]["arguments"], arguments);
            assert_eq!(
                (&kernels[1]["lds_bytes"], &kernels[1]["workgroup_size"]),
                (&json!(512), &json!(128))
            );
        }
    }
}

#[test]
fn a_version_2_header_launches_as_the_descriptor_that_version_4_has() {
    let Some(shop) = Workshop::open() else { return };
    let opened = |cov: u8| {
        let llc = "llc-14 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -filetype=obj kernels.ll";
        shop.make("k.o", &format!("{llc} --amdhsa-code-object-version={cov}"));
        let link = Link::parse(shop.kernels("k.o")[1]["link"].as_str().unwrap()).unwrap();
        let mut document = link.document(&mut Vec::new()).unwrap();
        let launch = wavebits::launch::values::of(&document);
        let launch: Vec<_> =
            launch.into_iter().map(|value| (value.holds, value.registers)).collect();
        let sizes = (document.lds_bytes(), document.scratch_bytes(), document.wave_size());
        assert_eq!(document.kind.key, if cov == 2 { "kernel_code" } else { "descriptor" });
        let rsrc = document.pairs()[..2].to_vec();
        (rsrc, launch, sizes, std::mem::take(&mut document.context))
    };
    let (old, new) = (opened(2), opened(4));
    assert_eq!(old, new);
    assert_eq!(old.3.arguments[1].name, "index");
}

#[test]
fn config_sections_agree_with_llc() {
    let Some(shop) = Workshop::open() else { return };
    for (triple, gpu, source, names) in [
        ("amdgcn--", "gfx600", "shaders.ll", &["pixel", "vertex", "compute"][..]),
        ("amdgcn-mesa-mesa3d", "gfx1030", "shaders.ll", &["pixel", "vertex", "compute"]),
        ("amdgcn-mesa-mesa3d", "gfx900", "kernels.ll", &["store", "share"]),
        ("r600--", "cedar", "kernels.ll", &["store", "share"]),
        ("r600--", "cayman", "kernels.ll", &["store", "share"]),
    ] {
        let llc = format!("llc-22 -mtriple={triple} -mcpu={gpu} {source}");
        let listing = shop.run(&format!("{llc} -o -"));
        let pairs = |section: &str| {
            let longs = section.lines().skip(1).map_while(|line| line.trim().strip_prefix(".long"));
            let longs: Vec<u32> = longs.map(|long| long.trim().parse().unwrap()).collect();
            json!(longs.chunks(2).collect::<Vec<_>>())
        };
        let expected = listing.split(".AMDGPU.config").skip(1).map(pairs).zip(names);
        let expected: Vec<Value> =
            expected.map(|(pairs, name)| json!([name, gpu, pairs])).collect();
        shop.make("k.o", &format!("{llc} -filetype=obj"));
        let found = shop
            .kernels("k.o")
            .into_iter()
            .map(|it| json!([it["name"], it["target"], it["pairs"]]));
        assert_eq!(found.collect::<Vec<_>>(), expected);
        assert_eq!(expected.len(), names.len());
        if source == "kernels.ll" {
            assert_eq!(shop.kernels("k.o")[1]["lds_bytes"], 512, "{gpu}");
        }
    }
}

#[test]
fn pal_register_maps_agree_with_llvm_readelf() {
    let Some(shop) = Workshop::open() else { return };
    for (llc, lanes) in [("llc-14 -mcpu=gfx900", 64), ("llc-22 -mcpu=gfx1030", 32)] {
        shop.make("k.o", &format!("{llc} -mtriple=amdgcn--amdpal -filetype=obj shaders.ll"));
        let (stages, metadata) = (shop.kernels("k.o"), metadata(&shop, "k.o"));
        let pipeline = &metadata["amdpal.pipelines"][0];
        let mut registers = BTreeMap::new();
        for (name, key, rsrc1) in
            [("pixel", ".ps", 0xb028), ("vertex", ".vs", 0xb128), ("compute", ".cs", 0xb848)]
        {
            let (stage, stated) = (named(&stages, name), &pipeline[".hardware_stages"][key]);
            let pairs: Vec<(i64, i64)> = serde_json::from_value(stage["pairs"].clone()).unwrap();
            assert!(pairs.iter().any(|&(address, _)| address == rsrc1));
            assert_eq!(stage["vgprs"].as_i64(), stated[".vgpr_count"].as_i64());
            assert_eq!(stage["sgprs"].as_i64(), stated[".sgpr_count"].as_i64());
            assert_eq!(stage["wave_size"], lanes);
            registers.extend(pairs);
        }
        let stated = pipeline[".registers"].as_hash().unwrap().iter();
        assert_eq!(
            registers,
            stated
                .map(|(key, value)| (key.as_i64().unwrap() * 4, value.as_i64().unwrap()))
                .collect()
        );
    }
}

#[test]
fn pal_named_values_pack_to_the_words_of_a_register_map() {
    let Some(shop) = Workshop::open() else { return };
    let version_3 = r#"!amdgpu.pal.metadata.msgpack = !{!1}
        !1 = !{!"\81\AEamdpal.version\92\03\00"}"#;
    let source =
        String::from_utf8(shop.read("kernels.ll")).unwrap().replace("amdgpu_kernel", "amdgpu_cs");
    let only_share = source[..source.find("define").unwrap()].to_owned()
        + &source[source.rfind("define").unwrap()..];
    let [mapped, named] = ["", version_3].map(|version| {
        shop.write("k.ll", only_share.clone() + version);
        shop.make("k.o", "llc-22 -mcpu=gfx1100 -mtriple=amdgcn--amdpal -filetype=obj k.ll");
        shop.kernels("k.o").remove(0)
    });
    assert!(codes(&named, "note").contains(&"registers-rebuilt"));
    assert!(!codes(&mapped, "note").contains(&"registers-rebuilt"));
    let word = |stage: &Value, address: u32| {
        stage["pairs"].as_array().unwrap().iter().find(|pair| pair[0] == address).unwrap()[1]
            .as_u64()
            .unwrap()
    };
    // LLVM leaves the float mode and DX10_CLAMP for the front end to name.
    assert_eq!(word(&named, 0xb848), word(&mapped, 0xb848) & !0x2f_f000);
    assert_eq!(word(&named, 0xb84c), word(&mapped, 0xb84c));
    assert_ne!(word(&named, 0xb84c), 0);
}

#[test]
fn pal_wave64_is_not_taken_for_the_default() {
    let Some(shop) = Workshop::open() else { return };
    shop.make("k.o", "llc-14 -mcpu=gfx1030 -mattr=+wavefrontsize64 -mtriple=amdgcn--amdpal -filetype=obj shaders.ll");
    assert_eq!(
        shop.kernels("k.o").iter().map(|stage| &stage["wave_size"]).collect::<Vec<_>>(),
        [64; 3]
    );
}

#[test]
fn faults_that_need_the_file_are_warned_of() {
    let Some(shop) = Workshop::open() else { return };
    shop.make("k.o", "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx1030 -filetype=obj faulty.s");
    shop.make("k.co", "ld.lld-22 -shared k.o");
    for file in ["k.o", "k.co"] {
        let kernels = shop.kernels(file);
        let warnings = |name| codes(named(&kernels, name), "warning");
        assert_eq!(warnings("sound"), [""; 0]);
        assert_eq!(warnings("misaligned"), ["entry-misaligned"]);
        assert_eq!(warnings("other_lds"), ["metadata-contradicts"]);
        assert_eq!(warnings("other_wave_size"), ["metadata-contradicts"]);
        assert_eq!(warnings("arguments_overflow"), ["arguments-overflow"]);
        assert_eq!(warnings("too_few_vgprs"), ["vgprs-not-allocated"]);
    }
    assert_eq!(codes(named(&shop.kernels("k.co"), "not_code"), "warning"), ["entry-outside-code"]);
    assert_eq!(shop.inspect(&["--deny-warnings", "k.co"]).status, 1);
    assert_eq!(shop.inspect(&["--deny-warnings", "-k", "sound", "k.co"]).status, 0);
}
