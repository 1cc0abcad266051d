//! The GPU and field tables: consistent in themselves, and equal to what LLVM knows.

mod common;

use std::collections::BTreeSet;

use wavebits::kinds::descriptor::directive;
use wavebits::target::{GPUS, Gpu, Target, cap};

#[test]
fn no_fields_overlap_and_layouts_cover_every_bit() {
    for gpu in GPUS {
        let mut addresses = BTreeSet::new();
        for register in wavebits::kinds::all_words().into_iter().filter(|each| gpu.has(each.on)) {
            let (mut used, mut names) = (0, BTreeSet::new());
            for field in register.fields(gpu) {
                let place = format!("{}.{} on {}", register.name, field.name, gpu.name);
                assert!(
                    field.msb < register.width
                        && used & field.mask() == 0
                        && names.insert(field.name),
                    "{place}"
                );
                assert!(
                    field.meaning.ends_with('.')
                        && field.values.len() as u64 <= u64::from(field.max()) + 1,
                    "{place}"
                );
                used |= field.mask();
            }
            assert_eq!(
                register.layout(gpu).iter().map(|field| field.width()).sum::<u32>(),
                u32::from(register.width)
            );
            assert!(
                register.address(gpu).is_none_or(|address| addresses.insert(address)),
                "{}",
                register.name
            );
        }
    }
}

#[test]
fn every_name_finds_its_own_gpu() {
    for gpu in GPUS {
        for name in gpu.names() {
            assert_eq!(Gpu::find(&name.to_uppercase()), Some(gpu), "{name}");
        }
        assert_eq!(Gpu::from_elf_machine(gpu.elf_machine).unwrap().name, gpu.name);
    }
}

#[test]
fn target_ids_are_read_as_people_write_them() {
    let read = |id: &str| {
        id.parse::<Target>().map(|target| target.to_string()).map_err(|error| error.to_string())
    };
    assert_eq!(read("AMD Radeon RX 7900 XTX").unwrap(), "gfx1100");
    assert_eq!(read(" mi300x ").unwrap(), "gfx942");
    assert_eq!(read("GFX90A:xnack+:sramecc-").unwrap(), "gfx90a:sramecc-:xnack+");
    assert_eq!(read("amdgcn-amd-amdhsa--gfx906+xnack+sram-ecc").unwrap(), "gfx906:sramecc+:xnack+");
    assert_eq!(read("hipv4-amdgcn-amd-amdhsa--gfx10-3-generic").unwrap(), "gfx10-3-generic");
    assert!(read("gfx1100:xnack+").unwrap_err().contains("has no xnack"));
    assert!(read("gfx900:xnack").unwrap_err().contains("xnack+"));
    assert!(read("tahitti").unwrap_err().contains("did you mean `tahiti`"));
}

#[test]
fn llvm_knows_the_same_processors() {
    if !common::have(&["llc-22"]) {
        return;
    }
    let help =
        String::from_utf8(common::run("llc-22", &["-march=amdgcn", "-mcpu=help"], "").stderr)
            .unwrap();
    let names = help
        .split("Select the ")
        .filter_map(|rest| rest.split_once(" processor"))
        .map(|(name, _)| name);
    let (gfx, others): (BTreeSet<_>, BTreeSet<_>) = names.partition(|name| name.starts_with("gfx"));
    assert_eq!(gfx, common::gfx_processors().map(|gpu| gpu.name).collect());
    assert!(
        others.iter().all(|name| name.starts_with("generic") || Gpu::find(name).is_some()),
        "{others:?}"
    );
}

#[test]
fn elf_numbers_features_and_directive_order_are_llvms() {
    if !common::have(&["llvm-mc-22"]) {
        return;
    }
    for gpu in common::gfx_processors() {
        let accum = if gpu.has(cap::UNIFIED_VGPRS) { ", accum_offset 4" } else { "" };
        let source = common::block(&format!("next_free_vgpr 4, next_free_sgpr 4{accum}"));
        let cpu = format!("-mcpu={}", gpu.name);
        let llvm_mc = |kind: &str| {
            common::run(
                "llvm-mc-22",
                &["-triple=amdgcn-amd-amdhsa", &cpu, "--amdhsa-code-object-version=5", kind],
                &source,
            )
            .stdout
        };
        let elf = llvm_mc("-filetype=obj");
        assert_eq!(
            (elf[48], elf[49] & 3 != 0, elf[49] & 12 != 0),
            (gpu.elf_machine, gpu.has(cap::XNACK), gpu.has(cap::SRAMECC)),
            "{}",
            gpu.name
        );

        let printed = String::from_utf8(llvm_mc("-filetype=asm")).unwrap();
        let theirs: Vec<_> = printed
            .lines()
            .filter_map(|line| line.strip_prefix("\t\t.amdhsa_")?.split(' ').next())
            .collect();
        let ours = directive::of(gpu).iter().map(|spec| spec.directive.name);
        let ours: Vec<_> =
            ours.filter(|&name| name != "reserve_xnack_mask" || gpu.has(cap::XNACK)).collect();
        assert_eq!(ours, theirs, "{}", gpu.name);
    }
}
