//! Small kernels from a few lines, and runs to the end.

use wavebits::document::Document;
use wavebits::kernel::Code;
use wavebits::launch::{Call, Request, Setup};
use wavebits::number::Type;
use wavebits::read::asm;
use wavebits::run::{Fault, Finding, Job, Run, State};
use wavebits::target::{Gpu, cap};

use crate::common;

/// With the arguments' address in `s[0:1]`, and 32 VGPRs unless `directives` says otherwise.
pub fn descriptor(target: &str, directives: &str) -> Document {
    let mut all = vec!["user_sgpr_kernarg_segment_ptr 1", "next_free_sgpr 48"];
    if !directives.contains("next_free_vgpr") {
        all.push("next_free_vgpr 32");
    }
    if Gpu::find(target).unwrap().has(cap::UNIFIED_VGPRS) {
        all.push("accum_offset 24");
    }
    all.extend(directives.split(", ").filter(|directive| !directive.is_empty()));
    common::kernel(target, &common::block(&all.join(", ")))
}

/// One workgroup.
pub fn setup(items: u32, values: &[&str]) -> Setup {
    let call = Call { blocks: [1; 3], threads: [items, 1, 1], lds_bytes: 0 };
    let values = values.iter().map(|&value| value.to_owned()).collect();
    Setup { request: Request::Call(call), values, ..Setup::default() }
}

/// `|` between instructions stands for a line break.
pub fn assembled(kernel: &Document, lines: &str) -> Code {
    let source = wavebits::export::source_around(kernel, "", &(lines.replace(" | ", "\n") + "\n"));
    let options =
        asm::Options { target: kernel.target, with_code: true, ..asm::Options::default() };
    let reading = asm::assemble(&source.unwrap(), &options);
    let code = reading.contents.first().and_then(|content| content.kernel()?.code.clone());
    code.unwrap_or_else(|| panic!("{lines}: {:?}", reading.diagnostics()))
}

pub fn job(target: &str, directives: &str, lines: &str, items: u32, values: &[&str]) -> Job {
    let kernel = descriptor(target, directives);
    let code = assembled(&kernel, lines);
    Job::new(kernel, code, setup(items, values))
}

pub fn finished(job: &Job) -> Run {
    let mut run = Run::start(job).unwrap();
    assert_ne!(run.advance(u64::MAX), State::Running);
    run
}

pub fn faults(run: &Run) -> Vec<Fault> {
    run.findings().iter().map(|finding| finding.fault).collect()
}

pub fn only_finding(run: &Run) -> &Finding {
    let [finding] = run.findings() else { panic!("{:#?}", run.findings()) };
    finding
}

/// The first buffer, as words.
pub fn words(run: &Run) -> Vec<u32> {
    Type::U32.elements(run.buffers().next().unwrap().1).map(|bits| bits as u32).collect()
}
