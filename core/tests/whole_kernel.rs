//! Signatures as people write them, files that link, and what loaders refuse.

mod common;

use std::process::Command;

use wavebits::document::Document;
use wavebits::kinds::descriptor;
use wavebits::launch::arguments::{self, Signature};
use wavebits::read::asm;
use wavebits::target::Target;
use wavebits::{Severity, export};

fn laid_out(signature: &str) -> Vec<(String, u32, u32)> {
    let layout = Signature::parse(signature).unwrap().layout(Target::default().gpu, false);
    layout.arguments.into_iter().map(|it| (it.name, it.offset, it.size)).collect()
}

fn new_kernel(target: Target, signature: &str, has_hidden: bool) -> Document {
    let layout = Signature::parse(signature).unwrap().layout(target.gpu, has_hidden);
    arguments::new_kernel(target, layout).unwrap()
}

#[test]
fn a_signature_reads_the_same_however_it_is_written() {
    let plain = laid_out("float* a, unsigned n, double x");
    assert_eq!(plain, [("a".into(), 0, 8), ("n".into(), 8, 4), ("x".into(), 16, 8)]);
    for written in [
        "(float *a,unsigned int n , const double x)",
        "extern \"C\" __global__ void __launch_bounds__(256, 2) k(\r\n  float* __restrict__ a, // in, out\r\n  std::uint32_t n /* , */, double x = 1.0) {",
        "template <typename T, int N> __global__ void k(Tile<T, N>* a, uint n, double x);",
        "__kernel void k(__global float a[], const uint n, double x)",
        "float* a; unsigned n;\ndouble x;",
        "kernel void k(global float* __attribute__((aligned(16))) a, private uint n, double x)",
        "float (*a)[4], int unsigned n, bytes(8, 8) x",
    ] {
        assert_eq!(laid_out(written), plain, "{written}");
    }
    assert_eq!(laid_out("char, float3"), [(String::new(), 0, 1), (String::new(), 4, 12)]);
    assert_eq!(
        laid_out("__kernel void k(char c, float3 v, __local int* l)")[1..],
        [("v".into(), 16, 16), ("l".into(), 32, 4)]
    );
    assert_eq!(
        laid_out("kernel void k(char c, float3 v, const local int* l)")[1..],
        [("v".into(), 16, 16), ("l".into(), 32, 4)]
    );
    assert_eq!(laid_out("global char* c, float3 v")[1], ("v".into(), 16, 16));
    assert_eq!(laid_out("void kernel(char* local, float3 global)")[1], ("global".into(), 8, 12));
    assert_eq!(laid_out(""), []);
}

#[test]
fn a_signature_that_cannot_be_laid_out_says_why() {
    for (written, said) in [
        (
            "float* a, Params p",
            "`Params` is not known; give its size and alignment, as in `bytes(24, 8) p`",
        ),
        ("flaot x", "did you mean `float`"),
        ("long double x", "`long double` is not known"),
        ("long double", "`long double` is not known"),
        ("int a,, int b", "missing"),
        ("bytes(24) p", "SIZE, ALIGNMENT"),
        ("bytes(24, 16) p", "multiple of the alignment"),
        ("k(int a", "brackets"),
        ("float* a int n", "comma missing"),
        ("float* a; int m, n;", "both"),
    ] {
        let error = Signature::parse(written).unwrap_err().to_string();
        assert!(error.contains(said), "{written}: {error}");
    }
}

/// Builds the exported file with its own two commands, and gives what `inspect` says of it.
fn built(kernel: &Document, source: &str) -> serde_json::Value {
    let folder = tempfile::tempdir().unwrap();
    let file = export::file_stem(kernel);
    std::fs::write(folder.path().join(format!("{file}.s")), source).unwrap();
    for command in export::build_commands(kernel) {
        let (tool, rest) = command.split_once(' ').unwrap();
        let done = Command::new(format!("{tool}-22"))
            .args(rest.split(' '))
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(done.status.success(), "{}\n{source}", String::from_utf8_lossy(&done.stderr));
    }
    let linked = folder.path().join(format!("{file}.hsaco"));
    common::wavebits_json(&["inspect", "--details", linked.to_str().unwrap()], "").1
}

fn warnings(row: &serde_json::Value) -> Vec<&str> {
    let all = row["diagnostics"].as_array().unwrap().iter();
    all.filter(|found| found["severity"] == "warning")
        .map(|found| found["code"].as_str().unwrap())
        .collect()
}

fn source_warnings(kernel: &Document, source: &str, fragments: bool) -> Vec<&'static str> {
    let options = asm::Options { target: kernel.target, fragments, ..asm::Options::default() };
    let reading = asm::assemble(source, &options);
    assert_eq!(reading.contents.len(), 1, "{:?}", reading.diagnostics());
    reading
        .diagnostics()
        .iter()
        .filter(|found| found.severity == Severity::Warning)
        .map(|found| found.code)
        .collect()
}

#[test]
fn an_exported_kernel_links_with_its_bits_and_arguments_and_gets_no_warning() {
    if !common::have(&["llvm-mc-22", "ld.lld-22"]) {
        return;
    }
    let signature = "float* y, char n, short inf, double4 v, const int* on, bytes(400, 4) big";
    let families = common::gfx_processors().collect::<Vec<_>>();
    let families =
        families.chunk_by(|a, b| a.family.tag == b.family.tag).map(|family| Target::new(family[0]));
    let mut kernels: Vec<Document> =
        families.map(|target| new_kernel(target, signature, true)).collect();
    kernels.extend(descriptor::KIND.presets.iter().map(|preset| preset.document()));
    let mut odd = new_kernel("gfx90a:xnack-".parse().unwrap(), "void", false);
    odd.name = "scale(float*, int) {x}".into();
    let mut wave64 = new_kernel("gfx1030".parse().unwrap(), "int n", false);
    wave64.assign("wavefront_size32", "0").unwrap();
    kernels.extend([odd, wave64]);
    for kernel in kernels {
        let source = export::assembly(&kernel);
        let row = built(&kernel, &source);
        let mut bytes = hex::decode(row["bytes"].as_str().unwrap()).unwrap();
        bytes[16..24].fill(0);
        assert_eq!((&bytes[..], warnings(&row)), (kernel.bytes(), vec![]), "{source}");
        assert_eq!(row["arguments"].as_array().map_or(0, Vec::len), kernel.context.arguments.len());
        assert_eq!(source_warnings(&kernel, &source, false), [""; 0], "{source}");
        let again = common::kernel(&kernel.target.to_string(), &source);
        assert_eq!(again.context.arguments, kernel.context.arguments);
        assert_eq!(row["name"], *kernel.name);
    }
    let mut commented = new_kernel(Target::default(), "int n", false);
    commented.name = "a,b;c#d//it's".into();
    let row = built(&commented, &export::assembly(&commented));
    assert_eq!((&row["name"], warnings(&row)), (&(*commented.name).into(), vec![]));
    for name in [".text", "a@b", "a\"b"] {
        let (status, report) =
            common::wavebits_json(&["kd", "new", "-t", "gfx942", "--name", name, "int n"], "");
        assert_eq!((status, &report["diagnostics"][0]["code"]), (1, &"bad-name".into()));
    }
}

#[test]
fn the_body_loads_each_argument_to_the_registers_that_it_names() {
    let source = |gpu: &str| {
        export::assembly(&new_kernel(
            gpu.parse().unwrap(),
            "float* a, char c, short s, long n, int m",
            false,
        ))
    };
    for line in [
        ".set s_arg_a, 4 ",
        ".set s_arg_s, 6 ; s6, 16 bits from bit 16",
        ".set s_arg_m, 10 ",
        "s_load_dwordx4 s[4:7], s[0:1], 0x0",
        "s_load_dwordx2 s[8:9], s[0:1], 0x10",
        "s_load_dword s10, s[0:1], 0x18",
    ] {
        assert!(source("gfx942").contains(line), "{line}");
    }
    assert!(source("gfx700").contains("s_load_dword s10, s[0:1], 0x6"));
    assert!(source("gfx1201").contains("s_load_b32 s10, s[0:1], 0x18\n  s_wait_kmcnt 0"));
}

#[test]
fn what_a_loader_refuses_is_found_in_source_and_in_the_linked_file() {
    let kernel = new_kernel(Target::default(), "float* a, int n", false);
    let sound = export::assembly(&kernel);
    let without_metadata = sound.split(".amdgpu_metadata").next().unwrap().to_owned();
    let late_binding = sound.replace(".globl k\n", "") + ".globl k\n";
    for (code, source) in [
        ("no-metadata", without_metadata),
        ("kernel-not-global", late_binding),
        ("kernel-not-global", sound.replace(".globl k", ".globl k\n.hidden k")),
        ("arguments-overlap", sound.replace(".offset: 8", ".offset: 4")),
        (
            "metadata-contradicts",
            sound.replace("    .group_segment_fixed_size: 0", "    .group_segment_fixed_size: 64"),
        ),
    ] {
        assert_eq!(source_warnings(&kernel, &source, false), [code]);
        if common::have(&["llvm-mc-22", "ld.lld-22"]) {
            assert_eq!(warnings(&built(&kernel, &source)), [code]);
        }
    }
}

#[test]
fn a_fragment_gets_none_of_those_warnings() {
    let kernel = new_kernel(Target::default(), "float* a, int n", false);
    let block = descriptor::text(&kernel).unwrap();
    let whole = export::assembly(&kernel);
    let top_of_file = whole.split(".amdgpu_metadata").next().unwrap();
    let from_the_label = &whole[whole.find("k:\n").unwrap()..];
    assert_eq!(source_warnings(&kernel, &block, false), [""; 0]);
    for pasted in [top_of_file, from_the_label] {
        assert_eq!(source_warnings(&kernel, pasted, true), [""; 0], "{pasted}");
    }
}

#[test]
fn metadata_in_braces_gives_its_arguments_too() {
    let block = common::block("next_free_vgpr 1, next_free_sgpr 1");
    for kernels in [
        "  - {.name: k, .symbol: k.kd, .vgpr_count: 3,\n     .args: [{.offset: 0, .size: 8, .value_kind: global_buffer}, {.size: 4, .offset: 8, .value_kind: by_value, .name: !str n}]}",
        "  - .args:\n    - { .size: 8, .offset: 0, .value_kind: global_buffer }\n    - { .name: n, .size: 4, .offset: 8, .value_kind: by_value }\n    .symbol: k.kd\n    .vgpr_count: 3",
    ] {
        let source =
            format!("{block}.amdgpu_metadata\namdhsa.kernels:\n{kernels}\n.end_amdgpu_metadata\n");
        let context = common::kernel("gfx900", &source).context;
        assert_eq!(arguments::spelled(&context.arguments), "void*, bytes(4, 4) n", "{kernels}");
        assert_eq!(context.usage.unwrap().vgprs, 3);
    }
}
