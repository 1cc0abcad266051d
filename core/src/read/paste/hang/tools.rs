//! The lines in which umr, RADV, rocgdb and the ROCr debug agent print a wave.

use super::dump::{Dump, Listed};
use super::scan::{self, after, decimal_after, first_word, hex, hex_after};
use crate::limits::text::DUMPED_WAVES;
use crate::read::paste::named_value::{NamedValue, named_values};
use crate::register::Register;
use crate::register::wave::dump::{EXEC_HI, EXEC_LO, PC_HI, PC_LO, STOP_REASON};
use crate::register::wave::{self, short_name};

const PC: [&Register; 2] = [&PC_LO, &PC_HI];
const EXEC: [&Register; 2] = [&EXEC_LO, &EXEC_HI];
const PREFIX: &str = "SQ_WAVE_";
/// These are also everyday words, so one of them alone is no evidence.
const COMMON_NAMES: [&str; 4] = ["MODE", "STATUS", "STOP_REASON", "CODE_OFFSET"];
const MOST_OTHERS: usize = 32;

#[derive(Default)]
struct Reader<'a> {
    dump: Dump<'a>,
    /// The columns of umr's table.
    titles: Vec<&'a str>,
    /// The function that a listing is of.
    function: Option<&'a str>,
    /// Where umr found the shader to start.
    shader: Option<u64>,
    /// The marked address whose words are still coming.
    open_mark: Option<u64>,
    /// The line above, in RADV's listing.
    listed: Option<(u64, Listed<'a>)>,
    /// The signal of the thread that rocgdb is about to switch to.
    signal: Option<&'a str>,
    expects_frame: bool,
}

pub fn read(text: &str) -> Dump<'_> {
    let mut reader = Reader::default();
    for line in text.lines().map(str::trim) {
        let readers = [Reader::agent, Reader::listing, Reader::rocgdb, Reader::radv, Reader::umr];
        if !readers.iter().any(|read| read(&mut reader, line).is_some()) {
            reader.registers(line);
        }
        if reader.dump.waves.len() > DUMPED_WAVES {
            break;
        }
    }
    reader.dump.waves.retain(|wave| !wave.values.is_empty() || wave.name.is_some());
    reader.dump
}

/// The bits of reasons such as `MEMORY_VIOLATION|TRAP`.
fn stop_reasons(names: &str) -> u32 {
    let row = |name| STOP_REASON.rows().find(|row| row.names().any(|known| known == name));
    names.split('|').filter_map(|name| row(first_word(name))).fold(0, |all, row| all | row.mask())
}

/// With or without underscores, since umr's table leaves some out.
fn register_named(name: &str) -> Option<&'static Register> {
    let letters = |name: &'static str| name.bytes().filter(|&byte| byte != b'_');
    let name = name.trim_start_matches("WAVE_");
    let wanted = if name == "IBSTS1" { "IBSTS" } else { name }.bytes().filter(|&byte| byte != b'_');
    wave::DUMPED.into_iter().find(|register| letters(short_name(register)).eq(wanted.clone()))
}

/// Each reader gives `Some` for a line that is its own.
impl<'a> Reader<'a> {
    /// `wave_1: pc=0x1a4c (kernel_code_entry=0x1a00 <k>) (stopped, reason: ASSERT_TRAP)`
    fn agent(&mut self, line: &'a str) -> Option<()> {
        let pc = hex_after(after(line, "wave_")?, ": pc=")?;
        self.dump.is_sure = true;
        let wave = self.dump.start();
        wave.set_wide(PC, pc);
        let entry = after(line, "kernel_code_entry=");
        wave.entry = entry.and_then(hex);
        wave.name = entry.and_then(|rest| Some(after(rest, "<")?.rsplit_once('>')?.0));
        if let Some(reasons) = after(line, "reason:") {
            wave.set(&STOP_REASON, stop_reasons(reasons));
        }
        Some(())
    }

    /// `=> 0x1a4c <k+76>: s_waitcnt vmcnt(0)`, under the function's name.
    fn listing(&mut self, line: &'a str) -> Option<()> {
        let headings = ["Disassembly for function", "assembler code for function"];
        if let Some(name) = headings.iter().find_map(|heading| after(line, heading)) {
            self.function = Some(name.trim_end_matches(':'));
            return Some(());
        }
        let rest = line.strip_prefix("=> 0x")?;
        let address = hex(rest)?;
        let (place, text) = rest.rsplit_once(">:").or(rest.split_once(':'))?;
        let (name, offset) = match after(place, "<").map(|it| it.rsplit_once('+').ok_or(it)) {
            Some(Ok((name, offset))) => (name, offset.parse().ok()),
            Some(Err(name)) if !name.starts_with('-') => (name, Some(0)),
            _ => ("", None),
        };
        let function = Some(name).filter(|name| !name.is_empty()).or(self.function);
        let text = text.split(['#', ';']).next().map(str::trim);
        self.dump.marked.insert(address, Listed { text, function, offset, words: Vec::new() });
        let last = self.dump.waves.last_mut().filter(|wave| wave.pc().is_none());
        last.into_iter().for_each(|wave| wave.set_wide(PC, address));
        Some(())
    }

    /// A signal, the switch to its wave and its frame; or a row of `info threads`.
    fn rocgdb(&mut self, line: &'a str) -> Option<()> {
        if std::mem::take(&mut self.expects_frame) {
            return self.frame(line.trim_start_matches(['=', '#', ' ']));
        }
        self.signal = after(line, "received signal").map(first_word).or(self.signal);
        let is_wave = line.contains("AMDGPU Wave ");
        if line.contains("[Switching to") {
            let signal = self.signal.take().filter(|_| is_wave || line.contains("AMDGPU Lane "))?;
            let reason = match signal {
                "SIGSEGV" => "MEMORY_VIOLATION",
                "SIGBUS" => "ADDRESS_ERROR",
                "SIGILL" => "ILLEGAL_INSTRUCTION",
                "SIGABRT" => "ASSERT_TRAP",
                _ => "",
            };
            self.dump.start().set(&STOP_REASON, stop_reasons(reason));
            self.expects_frame = true;
        } else {
            let frame = line.splitn(3, '"').nth(2).filter(|_| is_wave)?;
            // The row with a star is the wave that the lines above were about.
            if !(line.starts_with('*') && self.dump.waves.len() == 1) {
                self.dump.start();
            }
            self.frame(frame.trim());
        }
        self.dump.is_sure = true;
        Some(())
    }

    /// `0x1a4c in scale (x=0x0) at k.hip:6`, which has no address at the start of a line of source.
    fn frame(&mut self, text: &'a str) -> Option<()> {
        let (before, _) = text.split_once(" (")?;
        let placed = before.split_once(" in ").filter(|(address, _)| address.starts_with("0x"));
        let wave = self.dump.current();
        wave.name = Some(placed.map_or(before, |(_, name)| name)).filter(|&name| name != "??");
        if let Some(pc) = placed.and_then(|(address, _)| hex(address)) {
            wave.set_wide(PC, pc);
        }
        Some(())
    }

    /// `^ SE0 SH0 CU1 SIMD0 WAVE2  EXEC=ff  INST32=BF8C0F70` under its instruction, or with `PC=`.
    fn radv(&mut self, line: &'a str) -> Option<()> {
        if let Some(pc) = hex_after(line, "[PC=") {
            let words = line.rsplit_once(';').map(|(_, words)| scan::words(words).collect());
            let offset = decimal_after(line, "off=").map(|offset| offset as u32);
            let listed = Listed { words: words.unwrap_or_default(), offset, ..Listed::default() };
            self.listed = Some((pc, listed));
            return Some(());
        }
        let exec = hex_after(after(line, " SIMD")?, "EXEC=")?;
        let above = self.listed.clone().filter(|_| line.starts_with('^'));
        let pc = hex_after(line, " PC=").or(above.as_ref().map(|&(pc, _)| pc));
        self.dump.marked.extend(above);
        self.dump.is_sure = true;
        let wave = self.dump.start();
        wave.set_wide(EXEC, exec);
        pc.into_iter().for_each(|pc| wave.set_wide(PC, pc));
        wave.set_code(scan::words(after(after(line, "INST")?, "=")?));
        Some(())
    }

    /// A wave's heading, a row of the table, or a line of the listing.
    fn umr(&mut self, line: &'a str) -> Option<()> {
        if line.starts_with("se") && line.contains(".simd") && line.contains(".wave") {
            self.dump.start();
            self.shader = None;
        } else if let Some(shader) = after(line, "found shader at:") {
            self.shader = hex_after(shader, "@");
        } else if let Some(rest) = after(line, "pgm[") {
            let address = hex_after(rest, "@")?.checked_add(hex_after(rest, "+")?)?;
            if line.starts_with('*') {
                let offset =
                    self.shader.and_then(|start| address.checked_sub(start)?.try_into().ok());
                self.dump.marked.insert(address, Listed { offset, ..Listed::default() });
                self.open_mark = Some(address);
            }
            let start = self.open_mark?;
            let words = &mut self.dump.marked.get_mut(&start)?.words;
            if address.checked_sub(start) == Some(4 * words.len() as u64) && words.len() < 3 {
                words.push(hex_after(rest, "=")? as u32);
            }
        } else if let Some(titles) = after(line, "SIMD WAVE#") {
            self.titles = titles.split_whitespace().collect();
        } else {
            self.table_row(line)?;
        }
        Some(())
    }

    fn table_row(&mut self, line: &str) -> Option<()> {
        let cells = line.split_whitespace().skip_while(|cell| cell.len() < 8);
        let values: Vec<u32> = cells.take(self.titles.len()).flat_map(scan::words).collect();
        let starts_well = line.starts_with(|letter: char| letter.is_ascii_digit());
        (starts_well && !values.is_empty() && values.len() == self.titles.len()).then_some(())?;
        self.dump.is_sure = true;
        let wave = self.dump.start();
        for (title, value) in self.titles.iter().zip(values) {
            register_named(title).into_iter().for_each(|register| wave.set(register, value));
        }
        Some(())
    }

    /// Names with their values, as every tool prints some.
    fn registers(&mut self, line: &str) {
        // A vector register's line is long, and names nothing else.
        if line.contains(": [0] ") {
            return;
        }
        for named in named_values(line) {
            self.register(&named);
        }
    }

    fn register(&mut self, named: &NamedValue) {
        let full = named.name.split_once(PREFIX).map(|(_, name)| name);
        let name = full.unwrap_or(&named.name);
        // With a dot, umr names one field of a register that it has printed whole.
        if name.contains('.') || (full.is_none() && !named.is_hex) {
            return;
        }
        if let Some([low, high]) =
            [("PC", PC), ("EXEC", EXEC)].iter().find(|it| it.0 == name).map(|it| it.1)
        {
            self.dump.add(low, named.value as u32, true);
            return self.dump.current().set(high, (named.value >> 32) as u32);
        }
        match (register_named(name), u32::try_from(named.value)) {
            (Some(register), Ok(value)) => {
                self.dump.is_sure |=
                    full.is_some() || !COMMON_NAMES.contains(&short_name(register));
                self.dump.add(register, value, named.is_heading);
            }
            _ if full.is_some() && self.dump.others.len() < MOST_OTHERS => {
                self.dump.others.push(name.to_owned());
            }
            _ => {}
        }
    }
}
