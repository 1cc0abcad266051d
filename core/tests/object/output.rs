//! What `inspect` prints.

use std::io::Read;
use std::process::Stdio;

use crate::common;
use crate::workshop::{KERNELS, Workshop, bundle};

#[test]
fn the_table_lists_and_filters() {
    let Some(shop) = Workshop::open() else { return };
    let objects = ["gfx1100", "gfx90a:xnack+"]
        .map(|gpu| shop.code_object("k.co", &format!("--offload-arch={gpu}")));
    let file = bundle(&[("a", &objects[0]), ("b", &objects[1])]);
    shop.write("k", &file);
    let all = shop.inspect(&["k"]).out;
    assert!(
        all.starts_with("VGPRs")
            && all.ends_with("k: 8 kernels, none with warnings; --details also checks code\n"),
        "{all}"
    );
    assert_eq!(all.matches(" fill<float>(float*, float)\n").count(), 2);

    let chosen = shop.inspect(&["-t", "MI210", "-k", "FLOAT fill", "--details", "k"]).out;
    assert!(
        chosen.contains("1 of 8 kernels")
            && chosen.contains("global_buffer")
            && chosen.contains("#v=1&gpu=gfx90a")
    );
    assert!(shop.inspect(&["-t", "gfx90a:xnack-", "k"]).out.contains("0 of 8 kernels"));

    let piped = common::wavebits(&["inspect"], file);
    assert_eq!(String::from_utf8(piped.stdout).unwrap(), all.replace("\nk: ", "\n<stdin>: "));
}

#[test]
fn names_stay_text() {
    let Some(shop) = Workshop::open() else { return };
    shop.write("k.ll", r#"define amdgpu_kernel void @"=1+1,\22\1B[2J\0A&kd=0"() { ret void }"#);
    shop.make("k.o", "llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj k.ll");
    let kernel = &shop.kernels("k.o")[0];
    assert_eq!(kernel["name"], "=1+1,\"\x1b[2J\n&kd=0");
    assert_eq!(kernel["link"].as_str().unwrap().matches("&kd=").count(), 1);
    assert!(!shop.inspect(&["--details", "k.o"]).out.contains('\x1b'));

    let csv = shop.inspect(&["--csv", "k.o"]).out;
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let (header, record) =
        (reader.headers().unwrap().clone(), reader.records().next().unwrap().unwrap());
    let cell = |name| &record[header.iter().position(|title| title == name).unwrap()];
    assert_eq!(cell("name"), "'=1+1,\"\u{fffd}[2J\u{fffd}&kd=0");
    for count in ["vgprs", "sgprs", "lds_bytes", "wave_size", "workgroup_size", "cov"] {
        assert_eq!(cell(count), kernel[count].to_string());
    }
}

#[test]
fn many_bundles_keep_their_order_and_a_closed_pipe_is_quiet() {
    let Some(shop) = Workshop::open() else { return };
    let object = shop.code_object("k.co", "--offload-arch=gfx900");
    let sizes = || (0..40).map(|index| (index.to_string(), 1 + index * 37 % 90));
    shop.write(
        "many",
        sizes()
            .map(|(id, size)| bundle(&vec![(&id[..], &object[..]); size]))
            .collect::<Vec<_>>()
            .concat(),
    );
    let listed = shop.inspect(&["--json", "many"]).lines();
    let ids =
        listed.iter().map(|kernel| kernel["place"].as_str().unwrap().rsplit(' ').next().unwrap());
    assert!(ids.eq(sizes().flat_map(|(id, size)| vec![id; size * KERNELS])));

    let mut child = shop
        .command(&["--json", "many"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
