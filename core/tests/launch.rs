//! The register that we name for each launch value is the one that llc's code reads.

mod common;

use std::collections::BTreeSet;

use wavebits::target::{Gpu, cap};
use wavebits::{LaunchValue, Report};

/// `s[2:3]` as `s2` and `s3`. Anything that is not a numbered register gives nothing.
fn registers(operand: &str) -> Vec<String> {
    let operand = operand.trim().trim_end_matches(".l");
    let (file, numbers) =
        operand.split_at(operand.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(0));
    let bounds: Vec<u32> = numbers
        .trim_matches(['[', ']'])
        .split(':')
        .filter_map(|number| number.parse().ok())
        .collect();
    match (file, &bounds[..]) {
        ("s" | "v" | "ttmp", &[first, .., last] | &[first @ last]) => {
            (first..=last).map(|index| format!("{file}{index}")).collect()
        }
        _ => Vec::new(),
    }
}

/// A function's instructions, and the registers that they read before writing them.
fn code_and_inputs<'a>(listing: &'a str, function: &str) -> (&'a str, BTreeSet<String>) {
    let code =
        listing.split(&format!("\n{function}:")).nth(1).unwrap().split("s_endpgm").next().unwrap();
    // A kernel with preloads starts with a fallback that hardware jumps over.
    let code = code.rsplit(".p2align").next().unwrap();
    let (mut written, mut inputs) = (BTreeSet::new(), BTreeSet::new());
    for line in code.lines().flat_map(|line| line.split("::")) {
        let line = line.trim().replace("; use ", "use -,");
        let Some((opcode, operands)) = line.split(';').next().unwrap().split_once(' ') else {
            continue;
        };
        let operands: Vec<_> = operands
            .split(',')
            .map(|operand| registers(operand.split_whitespace().next().unwrap_or("")))
            .collect();
        let results = usize::from(!opcode.contains("store") && !opcode.contains("cmp"));
        inputs.extend(
            operands[results..].concat().into_iter().filter(|register| !written.contains(register)),
        );
        written.extend(operands[..results].concat());
    }
    (code, inputs)
}

fn compile(gpu: &Gpu, triple: &str, ir: &str) -> (String, Report) {
    let output = common::run(
        "llc-22",
        &[&format!("-mtriple=amdgcn-{triple}"), &format!("-mcpu={}", gpu.name)],
        ir,
    );
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let listing = String::from_utf8(output.stdout).unwrap();
    let report = wavebits::explain(Some(gpu.name), &listing);
    assert!(
        !report.has_errors() && !report.has_warnings(),
        "{}: {:?}",
        gpu.name,
        report.diagnostics
    );
    (listing, report)
}

fn named<'a>(report: &'a Report, program: usize, holds: &str) -> &'a LaunchValue {
    let values = report.programs[program].launch.as_ref().unwrap();
    values
        .iter()
        .find(|value| value.holds == holds)
        .unwrap_or_else(|| panic!("no {holds} in {values:?}"))
}

/// What it holds, its type, and its register class.
const KERNEL_VALUES: [(&str, &str, &str); 10] = [
    ("dispatch_ptr", "ptr addrspace(4)", "s"),
    ("queue_ptr", "ptr addrspace(4)", "s"),
    ("kernarg_segment_ptr", "ptr addrspace(4)", "s"),
    ("dispatch_id", "i64", "s"),
    ("workgroup_id_x", "i32", "s"),
    ("workgroup_id_y", "i32", "s"),
    ("workgroup_id_z", "i32", "s"),
    ("workitem_id_x", "i32", "v"),
    ("workitem_id_y", "i32", "v"),
    ("workitem_id_z", "i32", "v"),
];

#[test]
fn kernels_read_each_value_where_we_say() {
    if !common::have(&["llc-22"]) {
        return;
    }
    // Each value is read once with every input on, and once with most of the others off.
    let lean = ["dispatch_ptr", "queue_ptr", "dispatch_id", "workgroup_id_y", "workitem_id_z"];
    let cases: Vec<_> = KERNEL_VALUES
        .into_iter()
        .flat_map(|value| [(value, &[][..]), (value, &lean[..])])
        .collect();
    let mut ir = String::new();
    for (index, ((holds, kind, class), dropped)) in cases.iter().enumerate() {
        let off = dropped
            .iter()
            .filter(|name| *name != holds)
            .map(|name| format!("\"amdgpu-no-{}\" ", name.replace('_', "-")));
        ir += &format!(
            "define amdgpu_kernel void @k{index}(i32 %a) {} {{\n %x = call {kind} @llvm.amdgcn.{}()\n call void asm sideeffect \"; use $0\", \"{class}\"({kind} %x)\n ret void\n}}\n",
            off.collect::<String>(),
            holds.replace('_', "."),
        );
    }
    ir += "define amdgpu_kernel void @preload(i64 inreg %a) {\n call void asm sideeffect \"; use $0\", \"s\"(i64 %a)\n ret void\n}\n";
    ir += "define amdgpu_kernel void @scratch() {\n %p = alloca i32, addrspace(5)\n store volatile i32 0, ptr addrspace(5) %p\n ret void\n}\n";

    for gpu in common::gfx_processors() {
        let (listing, report) = compile(gpu, "amd-amdhsa", &ir);
        for (index, ((holds, ..), _)) in cases.iter().enumerate() {
            let value = named(&report, index, holds);
            let (code, mut inputs) = code_and_inputs(&listing, &format!("k{index}"));
            if value.note.as_ref().is_some_and(|note| note.contains("cluster")) {
                assert!(inputs.remove("ttmp6"), "{code}");
            }
            assert_eq!(
                inputs,
                registers(&value.registers).into_iter().collect(),
                "{holds} on {}: {code}",
                gpu.name
            );
            let extraction = value.bits.map_or(String::new(), |bits| match bits {
                [msb, 0] => format!("{:#x}", (2_u32 << msb) - 1),
                [31, lsb] => format!("{}, {lsb}", value.registers),
                [msb, lsb] => format!("{}, {lsb}, {}", value.registers, msb - lsb + 1),
            });
            assert!(code.contains(&extraction), "{holds} on {}: {code}", gpu.name);
        }
        let reads = |function: &str, program: usize, holds: &[&str]| {
            let ours: BTreeSet<_> = holds
                .iter()
                .flat_map(|holds| registers(&named(&report, program, holds).registers))
                .collect();
            assert_eq!(code_and_inputs(&listing, function).1, ours, "{function} on {}", gpu.name);
        };
        if gpu.has(cap::KERNARG_PRELOAD) {
            reads("preload", cases.len(), &["kernarg_preload"]);
        }
        if gpu.has(cap::MANUAL_SCRATCH) {
            reads(
                "scratch",
                cases.len() + 1,
                &["private_segment_buffer", "private_segment_wavefront_offset"],
            );
        }
    }
}

#[test]
fn pixel_shaders_read_each_input_where_we_say() {
    if !common::have(&["llc-22"]) {
        return;
    }
    let inputs = wavebits::register::graphics::PS_INPUTS;
    let kinds =
        ["<2 x i32>", "<2 x i32>", "<2 x i32>", "<3 x i32>", "<2 x i32>", "<2 x i32>", "<2 x i32>"];
    let kind = |input: usize| kinds.get(input).unwrap_or(&"i32");
    let parameters =
        (0..16).map(|input| format!("{} %in{input}", kind(input))).collect::<Vec<_>>().join(", ");
    let mut random = fastrand::Rng::with_seed(1);
    let shader = |input: usize| {
        format!(
            "define amdgpu_ps void @p{input}({parameters}) \"InitialPSInputAddr\"=\"{}\" {{\n call void asm sideeffect \"; use $0\", \"v\"({} %in{input})\n ret void\n}}\n",
            random.u16(..) | 2,
            kind(input),
        )
    };
    let ir: String = (0..16).map(shader).collect();
    for gpu in common::gfx_processors() {
        let (listing, report) = compile(gpu, "mesa-mesa3d", &ir);
        for (index, input) in inputs.iter().enumerate() {
            let ours =
                registers(&named(&report, index, input.name.trim_end_matches("_ENA")).registers);
            assert_eq!(
                code_and_inputs(&listing, &format!("p{index}")).1,
                ours.into_iter().collect(),
                "{} on {}",
                input.name,
                gpu.name
            );
        }
    }
}
