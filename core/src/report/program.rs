//! The report on one content.

use super::dispatch::{self, StreamLists};
use super::run::RunReport;
use super::{MatrixReport, ProgramReport, Report};
use crate::content::Content;
use crate::document::{Document, Role, Size, Word};
use crate::flow::Analysis;
use crate::kernel::{Kernel, occupancy};
use crate::kinds::{buffer, descriptor, pm4};
use crate::launch::values;
use crate::matrix::Matrix;
use crate::r600;
use crate::register::RegisterReport;
use crate::run::{Job, Run};
use crate::target::Target;

/// One program; for a launch, its packet too. None for a launch or a source that is refused.
pub fn programs(content: &Content) -> Vec<ProgramReport> {
    match content {
        Content::Bits(document) => vec![program(document)],
        Content::Kernel(kernel) => vec![of_kernel(kernel)],
        Content::Launch(kernel, setup) => {
            let Ok(launch) = setup.launch(&kernel.bits) else { return Vec::new() };
            let own = ProgramReport { wave: Some(launch.wave), ..of_kernel(kernel) };
            [own].into_iter().chain(launch.packet.as_ref().map(program)).collect()
        }
        Content::Code { .. } => super::code::explained_program(content).into_iter().collect(),
        Content::R600 { gpu, source } => {
            r600::assemble(gpu, source).map_or(Vec::new(), |it| it.report(source).programs)
        }
    }
}

fn of_kernel(kernel: &Kernel) -> ProgramReport {
    let code = Analysis::of_kernel(kernel).map(|analysis| analysis.summary(Some(&kernel.bits)));
    ProgramReport { code, ..program(&kernel.bits) }
}

pub fn program(document: &Document) -> ProgramReport {
    let kind = document.kind;
    if let Some(lists) = StreamLists::of(document) {
        return with_lists(without_lists(document), lists);
    }
    let wave_size = document.wave_size();
    let register = |word: Word| RegisterReport::new(document.gpu(), word, wave_size);
    let pairs = document.pairs();
    let launch = values::of(document);
    ProgramReport {
        kind: Some(kind.key),
        name: Some(document.name.to_string()).filter(|name| !name.is_empty()),
        bytes: matches!(kind.size, Size::Bytes(_))
            .then(|| crate::text::hex_digits(document.bytes())),
        wave_size: document.told_wave_size(),
        words: Some(document.dwords()),
        values: document.values().map(|(value, amount)| (value.name, amount)).collect(),
        operand: document.operand(),
        in_words: document.in_words(),
        source_lanes: document.source_lanes(),
        access: document.access.and_then(|access| buffer::reach(document, access)),
        amdhsa: descriptor::text(document),
        pairs: (kind.role != Role::Other || !pairs.is_empty()).then_some(pairs),
        registers: document.words().map(register).collect(),
        launch: (document.is_kernel() || !launch.is_empty()).then_some(launch),
        occupancy: occupancy::of(document),
        arguments: document.context.arguments.iter().map(dispatch::argument).collect(),
        ..ProgramReport::default()
    }
}

/// Its registers, launch state and occupancy are those that hold at its end.
pub(super) fn without_lists(stream: &Document) -> ProgramReport {
    ProgramReport {
        kind: Some(stream.kind.key),
        pairs: None,
        words: None,
        wave_size: stream.told_wave_size(),
        in_words: stream.in_words(),
        ..program(&pm4::final_state(stream))
    }
}

pub(super) fn with_lists(program: ProgramReport, lists: StreamLists) -> ProgramReport {
    ProgramReport {
        pairs: Some(lists.pairs().collect()),
        packets: Some(lists.packets().collect()),
        dispatches: Some(lists.dispatches().collect()),
        words: Some(lists.words),
        ..program
    }
}

pub fn of_run(job: &Job, run: &Run) -> Report {
    let kernel = &job.descriptor;
    let program = ProgramReport {
        kind: Some(kernel.kind.key),
        name: Some(kernel.name.to_string()),
        run: Some(RunReport::of(run, kernel.gpu())),
        ..ProgramReport::default()
    };
    let mut diagnostics = run.launch().diagnostics.clone();
    diagnostics.extend(run.findings().iter().map(|finding| finding.diagnostic(&job.code)));
    let target = Some(kernel.target.to_string());
    Report { target, programs: vec![program], diagnostics, ..Report::default() }
}

pub fn of_matrices(target: Target, matrices: &[Matrix]) -> Report {
    let program = |matrix: &Matrix| ProgramReport {
        kind: Some("matrix"),
        name: Some(matrix.name.to_owned()),
        in_words: matrix.in_words(),
        matrix: Some(MatrixReport::of(matrix)),
        ..ProgramReport::default()
    };
    let programs = matrices.iter().map(program).collect();
    Report { target: Some(target.to_string()), programs, ..Report::default() }
}
