//! What assembly holds besides descriptors: runs of data, and code object v2's headers.

use std::ops::Range;

pub use super::collector::Setting;
use super::collector::{Bytes, Collector, OpenRun};
use super::options::Options;
use super::state::Assembler;
use super::symbols::Value;
use crate::diagnostic::{self, Diagnostic};
use crate::limits::text::{self as limits, DUMP_BYTES, KERNELS};
use crate::text::{self, Cursor, expression};

const CONFIG_SECTION: &str = ".AMDGPU.config";
const HEADER_END: &str = ".end_amd_kernel_code_t";

/// The data between one change of section and the next.
pub struct Run {
    pub is_config: bool,
    /// For a config section: the function that it comes before.
    pub function: Option<String>,
    pub bytes: Result<Vec<u8>, Diagnostic>,
}

/// An `.amd_kernel_code_t` block.
pub struct Header {
    pub name: String,
    pub fields: Vec<Setting<i64>>,
}

pub struct Data {
    pub runs: Vec<Run>,
    pub headers: Vec<Header>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Runs the text as [`assemble`](super::assemble) does, for its data.
pub fn data(source: &str, options: &Options) -> Result<Data, Diagnostic> {
    let mut assembler = Assembler::new(options);
    assembler.collector = Some(Collector::default());
    let result = assembler.run_source(source).and_then(|()| {
        assembler.diagnostics.append(&mut assembler.missing_files);
        assembler.finish_data(source)
    });
    let numbered = |mut error: Diagnostic| {
        diagnostic::number_lines(std::slice::from_mut(&mut error), source);
        error
    };
    let mut found = result.map_err(numbered)?;
    diagnostic::number_lines(&mut found.diagnostics, source);
    Ok(found)
}

pub(super) fn width_of(directive: &str) -> Option<usize> {
    match directive {
        ".byte" => Some(1),
        ".short" | ".hword" | ".2byte" => Some(2),
        ".long" | ".int" | ".4byte" => Some(4),
        ".quad" | ".8byte" => Some(8),
        _ => None,
    }
}

pub(super) fn write(place: &mut [u8], value: i64) -> Result<(), Diagnostic> {
    let bits = 8 * place.len() as u32;
    let fits = bits == 64 || value >> bits == 0 || value >> (bits - 1) == -1;
    if !fits {
        let message = format!("`{value}` ({value:#x}) does not fit {bits} bits");
        return Err(Diagnostic::error("bad-hex", message));
    }
    place.copy_from_slice(&value.to_le_bytes()[..place.len()]);
    Ok(())
}

impl Assembler<'_> {
    /// Follows a directive that adds data or changes the section. False for any other.
    pub(super) fn collect(
        &mut self,
        cursor: &mut Cursor,
        directive: &str,
    ) -> Result<bool, Diagnostic> {
        let Some(mut collector) = self.collector.take() else { return Ok(false) };
        let handled = self.collect_into(&mut collector, cursor, directive);
        self.collector = Some(collector);
        handled
    }

    fn collect_into(
        &mut self,
        collector: &mut Collector,
        cursor: &mut Cursor,
        directive: &str,
    ) -> Result<bool, Diagnostic> {
        if collector.runs.len() + collector.headers.len() > KERNELS {
            return Err(limits::exceeded("kernels in one text", KERNELS));
        }
        let before = collector.current.data.bytes.len();
        let added = match (directive, width_of(directive)) {
            (".section" | ".text" | ".data" | ".rodata", _) => {
                collector.change_section(cursor.name().eq_ignore_ascii_case(CONFIG_SECTION));
                return Ok(true);
            }
            (".amd_kernel_code_t", _) => {
                let fields = self.header_fields(cursor)?;
                collector.headers.push((collector.last_label.clone(), fields));
                return Ok(true);
            }
            (".zero" | ".space" | ".skip" | ".fill", _) => {
                self.fill(&mut collector.current.data, cursor, directive)
            }
            (_, Some(width)) => self.values(&mut collector.current.data, cursor, width),
            _ => return Ok(false),
        };
        let fault = added.err().or_else(|| self.doubt.as_deref().cloned());
        collector.current.fault = collector.current.fault.take().or(fault);
        collector.size += collector.current.data.bytes.len() - before;
        if collector.size > DUMP_BYTES {
            return Err(limits::exceeded("bytes of data", DUMP_BYTES));
        }
        Ok(true)
    }

    pub(super) fn values(
        &mut self,
        run: &mut Bytes,
        cursor: &mut Cursor,
        width: usize,
    ) -> Result<(), Diagnostic> {
        let most = run.bytes.len() + DUMP_BYTES;
        while cursor.peek().is_some() && run.bytes.len() <= most {
            let start = cursor.at;
            let value = expression::parse(cursor, &mut self.symbols)?;
            let span = cursor.span_from(start);
            let offset = run.bytes.len();
            run.bytes.resize(offset + width, 0);
            match value {
                Value::Known(known) => {
                    write(&mut run.bytes[offset..], known).map_err(|error| error.spanning(span))?
                }
                pending => run.late.push((offset, width, pending, span)),
            }
            cursor.eat(",");
        }
        Ok(())
    }

    /// `.fill COUNT, WIDTH, VALUE`, or the others' `COUNT, BYTE`.
    pub(super) fn fill(
        &mut self,
        run: &mut Bytes,
        cursor: &mut Cursor,
        directive: &str,
    ) -> Result<(), Diagnostic> {
        let count = self.required_now(cursor)?;
        let has_width = directive == ".fill" && cursor.eat(",");
        let width = if has_width { self.required_now(cursor)?.clamp(0, 8) as usize } else { 1 };
        let value = if cursor.eat(",") { self.required_now(cursor)? as u32 } else { 0 };
        let count = count.clamp(0, DUMP_BYTES as i64 + 1) as usize;
        let size = (count * width).min(DUMP_BYTES + 1);
        let pattern = u64::from(value).to_le_bytes();
        run.bytes.extend(pattern[..width].iter().cycle().take(size));
        Ok(())
    }

    fn header_fields(&mut self, cursor: &mut Cursor) -> Result<Vec<Setting<Value>>, Diagnostic> {
        const MOST_FIELDS: usize = 1000;
        if let Some(doubt) = &self.doubt {
            return Err((**doubt).clone());
        }
        let mut fields = Vec::new();
        while cursor.next_statement() {
            let start = cursor.at;
            let key = cursor.word();
            if key == HEADER_END {
                break;
            }
            if fields.len() == MOST_FIELDS || !cursor.eat("=") {
                cursor.at = start;
                // With no end nearby, the block was cut short.
                if !cursor.rest().lines().take(MOST_FIELDS).any(|line| line.contains(HEADER_END)) {
                    break;
                }
                return Err(cursor.unexpected(&format!("`NAME = VALUE` or `{HEADER_END}`")));
            }
            let value = expression::parse(cursor, &mut self.symbols)?;
            fields.push(Setting { key: key.to_owned(), value, span: cursor.span_from(start) });
        }
        Ok(fields)
    }

    fn finish_data(&mut self, source: &str) -> Result<Data, Diagnostic> {
        let mut collector = self.collector.take().unwrap_or_default();
        collector.change_section(false);
        let mut runs = Vec::new();
        for mut open in collector.runs {
            let function = open.function.take().filter(|_| open.is_config);
            let is_config = open.is_config;
            runs.push(Run { is_config, function, bytes: self.finish_run(open) });
        }
        let mut headers = Vec::new();
        for (name, settings) in collector.headers {
            let mut fields = Vec::new();
            for Setting { key, value, span } in settings {
                fields.push(Setting { key, value: self.final_value(value, &span)?, span });
            }
            headers.push(Header { name, fields });
        }
        if self.symbols.reads > 0 {
            self.warn_of_gap(&(0..source.lines().next().map_or(0, str::len)));
            self.warn_of_skipped_lines(source);
        }
        Ok(Data { runs, headers, diagnostics: std::mem::take(&mut self.diagnostics) })
    }

    fn finish_run(&mut self, open: OpenRun) -> Result<Vec<u8>, Diagnostic> {
        let mut run = open.fault.map_or(Ok(open.data), Err)?;
        for (offset, width, value, span) in run.late {
            let known = self.final_value(value, &span)?;
            write(&mut run.bytes[offset..][..width], known)
                .map_err(|error| error.spanning(span))?;
        }
        Ok(run.bytes)
    }

    pub(super) fn final_value(
        &mut self,
        value: Value,
        span: &Range<usize>,
    ) -> Result<i64, Diagnostic> {
        self.symbols
            .resolve(value)
            .map_err(|unresolved| self.explain(unresolved).spanning(span.clone()))
    }
}

/// Whether a text has a line that [`data`] would take.
pub fn has_data(source: &str) -> bool {
    source.lines().any(|line| {
        let statement = text::without_comment(line).rsplit(':').next().unwrap_or_default();
        let first = statement.split_whitespace().next().unwrap_or_default();
        first.starts_with('.') && width_of(&first.to_ascii_lowercase()).is_some()
    })
}
