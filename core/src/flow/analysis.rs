//! All the checks of one kernel's code, in order.

use super::cause::Subject;
use super::doubt::Doubt;
use super::finding::{self, Finding, NOT_FOLLOWED};
use super::graph::Graph;
use super::live::{Counts, Live};
use super::pressure::{self, Made, Place};
use super::start::{self, Start};
use super::summary::{Mix, Peak, Summary};
use super::written::Written;
use super::{allocation, callable, hazards, unset, waits};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Usage};
use crate::isa::InstructionSet;
use crate::kernel::{Code, Kernel, Resources};

#[derive(Clone, Debug)]
pub struct Analysis {
    pub code: Code,
    pub graph: Graph,
    /// Warnings first, each sort by offset.
    pub findings: Vec<Finding>,
    pub usage: Usage,
    /// `None` where the flow cannot be followed.
    pub live: Option<Live>,
}

impl Analysis {
    /// `None` without code, or without the GPU's opcodes.
    pub fn of_kernel(kernel: &Kernel) -> Option<Analysis> {
        Analysis::of(&kernel.bits, kernel.code.as_ref()?)
    }

    /// `None` without the GPU's opcodes.
    pub fn of(bits: &Document, code: &Code) -> Option<Analysis> {
        let set = InstructionSet::of(bits.gpu(), bits.wave_size()).ok()?;
        let graph = graph_of(set, bits, code)?;
        Some(Analysis::new(graph, code, Some(bits).filter(|bits| bits.is_kernel())))
    }

    /// Instructions with no descriptor. Any register may be set before them, and they may run on.
    pub fn of_bare(set: &'static InstructionSet, code: &Code) -> Analysis {
        Analysis::new(Graph::new(set, code, 0), code, None)
    }

    fn new(graph: Graph, code: &Code, bits: Option<&Document>) -> Analysis {
        let usage = allocation::usage(&graph);
        let mut analysis =
            Analysis { code: code.clone(), graph, findings: Vec::new(), usage, live: None };
        let worst = analysis.graph.doubts.iter().copied().find(|(_, doubt)| doubt.hides_all());
        let stop = worst.or_else(|| analysis.check(bits).err().map(|doubt| (0, doubt)));
        if stop.is_some() {
            analysis.findings.clear();
        }
        if let Some((offset, doubt)) = stop.or(analysis.graph.doubts.first().copied()) {
            let place = finding::place(code, offset);
            let message = format!("at {place}, {}, so {}", doubt.cause(), doubt.effect());
            analysis.findings.push(NOT_FOLLOWED.at(offset, message));
        }
        for Finding { diagnostic, .. } in &mut analysis.findings {
            diagnostic.line = diagnostic.offset.and_then(|offset| code.line_of(offset));
            if let Some(source) = diagnostic.offset.and_then(|offset| code.source_of(offset)) {
                diagnostic.message = format!("{source}: {}", diagnostic.message);
            }
        }
        analysis.findings.sort_by_key(|it| (it.diagnostic.severity, it.diagnostic.offset));
        analysis
    }

    fn check(&mut self, bits: Option<&Document>) -> Result<(), Doubt> {
        let start = bits.map_or(Start::UNKNOWN, Start::of);
        let written = Written::of(&mut self.graph, &start.set)?;
        let (graph, code, findings) = (&self.graph, &self.code, &mut self.findings);
        findings.extend(waits::find(graph, code)?);
        findings.extend(hazards::find(graph, code));
        let mut cut_short = None;
        if let Some(bits) = bits {
            let subject = Subject { bits, code, graph, start: &start, written: &written };
            findings.extend(allocation::find(graph, bits, self.usage, !code.lines.is_empty()));
            findings.extend(against_launch(&subject)?);
            findings.extend(callable::find(graph.set, code));
            cut_short = graph.overruns.first().filter(|_| subject.goes_on()).copied();
        }
        if let Some(last) = cut_short {
            self.graph.doubts.push((self.graph.steps[last].offset, Doubt::Outside));
        }
        if self.graph.doubts.is_empty() {
            self.live = Some(Live::of(&self.graph, &written, &start.set)?);
        }
        Ok(())
    }

    /// What is live just after one of the graph's steps, and where each value was made.
    pub fn values_after(&self, step: usize) -> Vec<Made> {
        let values = |live| pressure::values_after(&self.graph, live, &self.code, step);
        self.live.as_ref().map(values).unwrap_or_default()
    }

    /// The first step after which the most vector registers are live.
    pub fn peak(&self) -> Option<usize> {
        let counts = self.live.as_ref()?.counts.iter().enumerate();
        counts.rev().max_by_key(|(_, live)| live.vgprs + live.agprs).map(|(step, _)| step)
    }

    pub fn summary(&self, bits: Option<&Document>) -> Summary {
        let Analysis { code, graph, usage, .. } = self;
        let live = self.live.as_ref();
        let most = |count: fn(&Counts) -> u16| live?.counts.iter().map(count).max();
        let peak = self.peak().zip(live).map(|(step, live)| Peak {
            place: Place::of(code, graph.steps[step].offset),
            instruction: graph.steps[step].instruction.to_string(),
            live: live.counts[step],
            values: self.values_after(step),
        });
        let mix = Mix::of(graph);
        Summary {
            bytes: code.bytes().len() as u32,
            instructions: mix.0.iter().sum(),
            vgprs: usage.vgprs,
            agprs: usage.agprs,
            sgprs: usage.sgprs,
            live_vgprs: most(|counts| counts.vgprs),
            live_agprs: most(|counts| counts.agprs),
            live_sgprs: most(|counts| counts.sgprs),
            peak,
            next_wave: live
                .zip(bits)
                .and_then(|(live, bits)| pressure::next_wave(graph, live, code, bits)),
            spills: pressure::spills(graph, bits.map(Resources::of)),
            mix,
        }
    }

    /// Adds its findings to lint's. Where both break one rule, the code's tells more.
    pub fn add_to(&self, diagnostics: &mut Vec<Diagnostic>) {
        let own = self.findings.iter().map(|finding| &finding.diagnostic);
        diagnostics.retain(|known| own.clone().all(|found| found.code != known.code));
        diagnostics.extend(own.cloned());
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
    }
}

/// `None` where there is no code at all.
fn graph_of(set: &'static InstructionSet, bits: &Document, code: &Code) -> Option<Graph> {
    let size = code.bytes().len();
    // Code with no room for a prologue is followed from its start. Lint tells of the skip.
    let start = Some(start::offset(bits)).filter(|&start| (start as usize) < size);
    (size > 0).then(|| Graph::new(set, code, start.unwrap_or(0)))
}

fn against_launch(subject: &Subject) -> Result<Vec<Finding>, Doubt> {
    let Subject { graph, start, written, .. } = subject;
    let wave_size = subject.other_wave_size();
    let mut findings = Vec::new();
    // Masks of the wrong size leave halves unset, which is no fault of its own.
    if wave_size.is_none() && !graph.doubts.iter().any(|(_, doubt)| doubt.hides_paths()) {
        if written.has_unset_read {
            findings.extend(unset::find(graph, &start.set)?.iter().map(|it| subject.explain(it)));
        }
        findings.extend(subject.not_a_pointer());
        findings.extend(subject.load_past_arguments());
    }
    let others =
        [wave_size, subject.scratch_off(), subject.runs_off_end(), subject.lds_at_launch()];
    findings.extend(others.into_iter().flatten());
    Ok(findings)
}

/// All that is wrong with a kernel: its file, its bits and its code.
pub fn findings(kernel: &Kernel) -> Vec<Diagnostic> {
    let mut diagnostics = crate::kernel::lint::of_kernel(kernel);
    if let Some(analysis) = Analysis::of_kernel(kernel) {
        analysis.add_to(&mut diagnostics);
    }
    diagnostics
}

/// The registers that the code names, with no check made.
pub fn usage(bits: &Document, code: &Code) -> Option<Usage> {
    let set = InstructionSet::of(bits.gpu(), bits.wave_size()).ok()?;
    Some(allocation::usage(&graph_of(set, bits, code)?))
}
