//! The report for pasted text.

use super::Report;
use crate::diagnostic::Diagnostic;
use crate::read::paste::Reading;
use crate::{r600, text};

/// The report for one of the readings, with a note for each of the others.
pub fn of_readings(readings: &[Reading], chosen: usize) -> Report {
    let Some(reading) = readings.get(chosen) else {
        let message = format!("this input has {}", text::count(readings.len() as u32, "reading"));
        return Diagnostic::error("out-of-range", message).into();
    };
    let mut report = super::of(&reading.outcome);
    if let Some(target) = reading.outcome.target {
        for source in &reading.r600 {
            let Ok(assembly) = r600::assemble(target.gpu, source) else { continue };
            let own = assembly.report(source);
            report.link = report.link.or(own.link);
            report.programs.extend(own.programs);
        }
    }
    if reading.is_link() {
        // They count bytes of the source inside the link, not of the input.
        for found in &mut report.diagnostics {
            found.span = None;
        }
    }
    report.read_as = Some(reading.how.clone()).filter(|how| !how.is_empty());
    for (index, other) in readings.iter().enumerate().filter(|&(index, _)| index != chosen) {
        let note = Diagnostic::note("other-reading", format!("it could also be {}", other.how));
        let help = format!("`wavebits explain --reading {}` shows that", index + 1);
        report.diagnostics.push(note.help(help));
    }
    report
}
