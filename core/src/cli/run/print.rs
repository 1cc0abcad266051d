//! A run's results, for people.

use std::io::{self, Write};

use crate::run::{Buffer, Job, Run, State, Tally, line_bytes, place};
use crate::text;

const IN_A_ROW: usize = 8;
/// Of a buffer that was not asked for by name.
const ROWS_SHOWN: usize = 8;

/// `chosen` has places among the buffers.
pub fn run(
    out: &mut dyn Write,
    job: &Job,
    run: &Run,
    chosen: &[usize],
    has_profile: bool,
) -> io::Result<()> {
    let (name, target) = (text::printable(&job.descriptor.name), job.descriptor.target);
    let groups = text::count(run.progress().1 as u32, "workgroup");
    let verb = if run.state() == State::Finished { "ran" } else { "stopped after" };
    let noun = if run.steps() == 1 { "instruction" } else { "instructions" };
    writeln!(out, "{name} on {target}: {groups} {verb} {} {noun}", run.steps())?;
    if has_profile {
        profile(out, run, line_bytes(target.gpu))?;
    }
    for (index, (buffer, after)) in run.buffers().enumerate() {
        if chosen.contains(&index) {
            elements(out, buffer, after, usize::MAX)?;
        } else if chosen.is_empty() && buffer.before != after {
            elements(out, buffer, after, ROWS_SHOWN)?;
        }
    }
    if chosen.is_empty() && run.buffers().all(|(buffer, after)| buffer.before == after) {
        writeln!(out, "No buffer changed.")?;
    }
    Ok(())
}

fn elements(
    out: &mut dyn Write,
    buffer: &Buffer,
    after: &[u8],
    most_rows: usize,
) -> io::Result<()> {
    let Buffer { of, before, .. } = buffer;
    let count = after.len() / of.bytes();
    let changed =
        of.elements(before).zip(of.elements(after)).filter(|(old, new)| old != new).count();
    let name = text::printable(&buffer.name);
    writeln!(out, "\n{name}: {}x{count}, {changed} changed", of.name())?;
    let rows = || after.chunks(IN_A_ROW * of.bytes()).take(most_rows);
    let shown = |row| of.elements(row).map(|bits| of.show(bits));
    let width = rows().flat_map(shown).map(|number| number.len()).max().unwrap_or(0);
    for (number, row) in rows().enumerate() {
        let cells: String = shown(row).map(|number| format!("  {number:>width$}")).collect();
        writeln!(out, "{:>8}{cells}", format!("[{}]", number * IN_A_ROW))?;
    }
    match count.saturating_sub(most_rows.saturating_mul(IN_A_ROW)) {
        0 => Ok(()),
        more => writeln!(out, "  and {more} more: `--print {name}` shows them all"),
    }
}

fn profile(out: &mut dyn Write, run: &Run, line_bytes: u64) -> io::Result<()> {
    writeln!(out, "\n{:>8} {:>10} {:>6}  instruction", "offset", "runs", "lanes")?;
    for (offset, instruction, tally) in run.tallies() {
        let lanes = tally.lanes as f64 / tally.runs as f64;
        let line = format!("{:44} {}", instruction.to_string(), costs(tally, line_bytes));
        writeln!(out, "{:>8} {:>10} {lanes:>6.1}  {}", place(offset), tally.runs, line.trim_end())?;
    }
    Ok(())
}

fn costs(tally: Tally, line_bytes: u64) -> String {
    let mut parts = Vec::new();
    match tally.bank_ways {
        0 => {}
        1 => parts.push("no bank conflict".to_owned()),
        ways => parts.push(format!(
            "up to {ways}-way bank conflicts, {} cycles added",
            tally.bank_conflicts
        )),
    }
    if let lines @ 1.. = tally.cache_lines {
        let noun = if lines == 1 { "line" } else { "lines" };
        parts.push(format!(
            "{lines} {noun} of {line_bytes} bytes, for {} bytes",
            tally.global_bytes
        ));
    }
    if tally.lanes_out_of_range > 0 {
        parts.push(format!("{} lanes out of range", tally.lanes_out_of_range));
    }
    if parts.is_empty() { String::new() } else { format!("; {}", parts.join("; ")) }
}
