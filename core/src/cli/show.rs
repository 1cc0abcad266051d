//! A report as text for people. What is not assembly is a comment, so the output assembles.

use std::io::{self, Write};

use crate::document::{Kind, Notation};
use crate::kinds;
use crate::report::{LazyProgram, StreamLists};
use crate::{ArgumentReport, DispatchReport};
use crate::{FieldReport, LaunchValue, Occupancy, ProgramReport, RegisterReport, Report};

pub fn report(
    out: &mut dyn Write,
    head: &Report,
    programs: impl Iterator<Item = LazyProgram>,
) -> io::Result<()> {
    let mut shown_target = None;
    for LazyProgram { head: each, lists } in programs {
        let kind = kind_in_words(&each, lists.is_some());
        let target = each.target.clone().or(head.target.clone()).unwrap_or_default();
        match (&shown_target, &head.read_as) {
            (None, Some(how)) => writeln!(out, "; {target}, read as {how}")?,
            _ if kind.is_some() => {}
            (None, None) => writeln!(out, "; {target}")?,
            (Some(shown), _) if *shown == target => {}
            _ if each.amdhsa.is_some() => {
                writeln!(out, "\n.amdgcn_target \"amdgcn-amd-amdhsa--{target}\"")?
            }
            _ => writeln!(out, "\n; {target}")?,
        }
        if let Some(kind) = kind {
            let gap = if shown_target.is_some() || head.read_as.is_some() { "\n" } else { "" };
            let lanes = each.wave_size.map(|lanes| format!(", wave{lanes}")).unwrap_or_default();
            writeln!(out, "{gap}; {} for {target}{lanes}", kind.title)?;
        }
        opening(out, &each)?;
        if let Some(kind) = kind {
            let words = lists.as_ref().map(|lists| &lists.words).or(each.words.as_ref());
            contents(out, words.map_or(&[], |words| words), &each, kind, &target)?;
        }
        shown_target = Some(target);
        details(out, &each, lists.as_ref())?;
        each.instructions.iter().flatten().try_for_each(|one| instruction(out, one))?;
    }
    Ok(())
}

/// For a structure that has no source of its own, and is written as words under a heading.
fn kind_in_words(program: &ProgramReport, is_stream: bool) -> Option<&'static Kind> {
    let has_source = program.amdhsa.is_some()
        || program.source.is_some()
        || program.words.is_none() && !is_stream;
    kinds::named(program.kind.filter(|_| !has_source)?).ok()
}

/// An operand stands for its words only where it gives them back.
fn contents(
    out: &mut dyn Write,
    words: &[u32],
    program: &ProgramReport,
    kind: &Kind,
    target: &str,
) -> io::Result<()> {
    let hex = |word: &u32| format!("{word:#010x}");
    if let Some((syntax, operand)) = kind.operand.as_ref().zip(program.operand.as_deref()) {
        let again = target.parse().and_then(|target| (syntax.parse)(target, operand));
        if !operand.is_empty() && again.is_ok_and(|again| again.dwords() == words) {
            return writeln!(out, "{operand}  ; {}", hex(&words[0]));
        }
        writeln!(out, "; {operand}")?;
    }
    let per_row = if kind.notation == Notation::Pairs { 2 } else { 4 };
    let row = |words: &[u32]| words.iter().map(hex).collect::<Vec<_>>().join(", ");
    words.chunks(per_row).try_for_each(|words| writeln!(out, ".long {}", row(words)))
}

fn descriptor_bytes(out: &mut dyn Write, hex: &str) -> io::Result<()> {
    writeln!(out, "\n; bytes")?;
    for (row, digits) in hex.as_bytes().chunks(32).enumerate() {
        write!(out, ";   {:02x}:", 16 * row)?;
        for word in digits.chunks(8) {
            out.write_all(b" ")?;
            out.write_all(word)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn opening(out: &mut dyn Write, program: &ProgramReport) -> io::Result<()> {
    if let Some(source) = program.amdhsa.as_ref().or(program.source.as_ref()) {
        write!(out, "\n{source}")?;
    } else if let Some(name) = &program.name {
        writeln!(out, "; {}", crate::text::printable(name))?;
    }
    program.in_words.iter().try_for_each(|sentence| writeln!(out, "; {sentence}"))
}

fn details(
    out: &mut dyn Write,
    program: &ProgramReport,
    lists: Option<&StreamLists>,
) -> io::Result<()> {
    if let Some(sources) = &program.source_lanes {
        lanes(out, sources)?;
    }
    if let Some(access) = &program.access {
        writeln!(out)?;
        for step in access.arithmetic.iter().chain(&access.checks) {
            writeln!(out, "; {step}")?;
        }
        writeln!(out, "; The access is {} range.", if access.in_range { "in" } else { "out of" })?;
    }
    if !program.values.is_empty() {
        writeln!(out)?;
    }
    for (name, amount) in &program.values {
        writeln!(out, "; {name} = {amount}")?;
    }
    if let Some(hex) = program.amdhsa.as_ref().and(program.bytes.as_ref()) {
        descriptor_bytes(out, hex)?;
    }
    // The pairs of an R600 program are no part of its source.
    for (address, value) in program.pairs.iter().flatten().filter(|_| program.cf.is_some()) {
        writeln!(out, "; .long {address:#07x}, {value:#010x}")?;
    }
    for packet in lists.into_iter().flat_map(StreamLists::packets) {
        let effect = packet.effect.map(|effect| format!(": {effect}")).unwrap_or_default();
        writeln!(out, "; {:#07x} {}{effect}", packet.offset, packet.name)?;
    }
    for (number, each) in (1..).zip(lists.into_iter().flat_map(StreamLists::dispatches)) {
        dispatch(out, number, &each)?;
    }
    for argument in &program.arguments {
        let ArgumentReport { offset, size, kind, name, .. } = argument;
        let line = format!("; argument {offset:>4} +{size:<3} {kind} {name}");
        writeln!(out, "{}", crate::text::printable(line.trim_end()))?;
    }
    for each in
        program.registers.iter().filter(|each| each.fields.len() > 1 || each.address.is_some())
    {
        writeln!(out)?;
        register(out, each, false)?;
    }
    if let Some(values) = &program.launch {
        launch(out, values)?;
    }
    if let Some(found) = &program.occupancy {
        writeln!(out)?;
        occupancy(out, found, "; ")?;
    }
    if let Some(code) = &program.code {
        writeln!(out)?;
        code.facts().iter().try_for_each(|(label, fact)| writeln!(out, "; {label:9} {fact}"))?;
    }
    Ok(())
}

/// In full, each field has its meaning; otherwise fields that are 0 and say nothing are left out.
pub fn register(out: &mut dyn Write, register: &RegisterReport, in_full: bool) -> io::Result<()> {
    let margin = if in_full { "" } else { "; " };
    let address = register.address.map(|address| format!(" (at {address:#x})")).unwrap_or_default();
    writeln!(out, "{margin}{}{address} = {:#010x}", register.name, register.value)?;
    let width = register.fields.iter().map(|field| field.name.len()).max().unwrap_or(0);
    let mut lines = String::with_capacity(1024);
    for field in &register.fields {
        if in_full || field.value != 0 || field.reading.is_some() {
            lines += margin;
            field_line(&mut lines, field, width);
        }
        if in_full {
            lines.extend(["           ", field.meaning, "\n"]);
        }
    }
    out.write_all(lines.as_bytes())
}

/// These lines are most of the output, and `format!` would take several times as long over them.
fn field_line(line: &mut String, field: &FieldReport, name_width: usize) {
    let [mut msb, mut lsb, mut value] = [itoa::Buffer::new(); 3];
    let bits = [msb.format(field.msb), ":", lsb.format(field.lsb)];
    let bits = if field.msb == field.lsb { &bits[..1] } else { &bits[..] };
    // Fields this wide hold addresses or raw words, or else a count that its reading gives.
    let in_hex = (field.msb - field.lsb >= 23 && field.value > 0xffff || is_address(field))
        .then(|| format!("{:#x}", field.value));
    let value = in_hex.as_deref().unwrap_or(value.format(field.value));
    line.push_str(spaces(7 - bits.iter().map(|part| part.len()).sum::<usize>()));
    line.extend(bits.iter().copied());
    line.extend(["  ", field.name, spaces(name_width - field.name.len()), " "]);
    line.extend([spaces(4_usize.saturating_sub(value.len())), value]);
    if let Some(reading) = &field.reading {
        line.extend(["  ", reading]);
    }
    line.push('\n');
}

fn is_address(field: &FieldReport) -> bool {
    field.value > 9 && ["ADDR", "_LO", "_HI"].iter().any(|part| field.name.contains(part))
}

fn spaces(count: usize) -> &'static str {
    const SPACES: &str = "                                                                ";
    &SPACES[..count.min(SPACES.len())]
}

fn lanes(out: &mut dyn Write, sources: &[Option<u32>]) -> io::Result<()> {
    const ROW: usize = 16;
    writeln!(out)?;
    for (row, sources) in sources.chunks(ROW).enumerate() {
        let cell =
            |source: &Option<u32>| source.map_or("  -".to_owned(), |lane| format!("{lane:3}"));
        let cells: String = sources.iter().map(cell).collect();
        writeln!(out, "; lanes {:2} to {:2} read{cells}", row * ROW, row * ROW + ROW - 1)?;
    }
    Ok(())
}

fn dispatch(out: &mut dyn Write, number: usize, dispatch: &DispatchReport) -> io::Result<()> {
    let sizes =
        |axes: Option<[u32; 3]>| axes.map_or("?".to_owned(), |[x, y, z]| format!("{x}x{y}x{z}"));
    let groups = sizes(dispatch.groups);
    let items = sizes(dispatch.workgroup_size);
    let code =
        dispatch.code_address.as_ref().map(|at| format!(", shader at {at}")).unwrap_or_default();
    writeln!(
        out,
        "; dispatch {number} at {:#x}: {groups} workgroups of {items}{code}",
        dispatch.offset
    )
}

fn launch(out: &mut dyn Write, values: &[LaunchValue]) -> io::Result<()> {
    writeln!(out, "\n; at launch")?;
    values.iter().try_for_each(|value| {
        let note = value.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
        writeln!(out, ";   {:13} {}{note}", value.location(), value.holds)
    })
}

pub fn occupancy(out: &mut dyn Write, found: &Occupancy, margin: &str) -> io::Result<()> {
    writeln!(out, "{margin}{}", found.headline())?;
    found.remarks().iter().try_for_each(|remark| writeln!(out, "{margin}  {remark}"))
}

/// Nothing for one that was only listed.
fn instruction(out: &mut dyn Write, instruction: &crate::InstructionReport) -> io::Result<()> {
    if !instruction.fields.is_empty() {
        writeln!(out, "\n; {}", instruction.text)?;
    }
    for sentence in instruction.about.iter().chain(&instruction.names) {
        writeln!(out, ";   {sentence}")?;
    }
    for field in
        instruction.fields.iter().filter(|field| field.value != 0 || !field.reading.is_empty())
    {
        let run = |&[msb, lsb]: &[u8; 2]| {
            if msb == lsb { msb.to_string() } else { format!("{msb}:{lsb}") }
        };
        let bits = Vec::from_iter(field.bits.iter().map(run)).join(",");
        let line = format!("; {bits:>8}  {:10} {:>5}  {}", field.name, field.value, field.reading);
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
