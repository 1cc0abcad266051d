//! Kernels from a few lines of source.

use wavebits::flow::{Analysis, Finding};
use wavebits::kernel::Kernel;
use wavebits::read::asm;
use wavebits::{Diagnostic, Severity};

use crate::common;

pub const USUAL: &str = "next_free_vgpr 16, next_free_sgpr 16, user_sgpr_kernarg_segment_ptr 1";

/// Instructions are between `|`, and the first is on line 2.
pub fn source(directives: &str, code: &str) -> String {
    format!("k:\n{}\n.rodata\n.p2align 6\n{}", code.replace('|', "\n"), common::block(directives))
}

pub fn kernel(target: &str, directives: &str, code: &str) -> Kernel {
    let has_offset = ["gfx90a", "gfx942"].contains(&target);
    let directives = [directives, if has_offset { ", accum_offset 8" } else { "" }].concat();
    let options =
        asm::Options { target: target.parse().unwrap(), with_code: true, ..Default::default() };
    let reading = asm::assemble(&source(&directives, code), &options);
    assert_eq!(reading.error(), None::<&Diagnostic>, "{code}");
    reading.contents[0].kernel().unwrap().clone()
}

pub fn analysis(kernel: &Kernel) -> Analysis {
    Analysis::of_kernel(kernel).unwrap()
}

pub fn warnings(kernel: &Kernel) -> Vec<Finding> {
    let mut findings = analysis(kernel).findings;
    findings.retain(|finding| finding.diagnostic.severity == Severity::Warning);
    findings
}
