//! Printing code, for `asm` and `disasm`: a program at a time, so that memory stays bounded.

use std::cell::RefCell;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use crate::cli::output::{self, Output};
use crate::cli::pipe;
use crate::command::Input;
use crate::command::code::{self, KeptLister};
use crate::content::Content;
use crate::isa::Lister;
use crate::kernel::code::LOAD_BASE;
use crate::read::Reading;
use crate::report;
use crate::target::Target;
use crate::{Diagnostic, Report, text};

thread_local! {
    static LISTER: RefCell<KeptLister> = RefCell::default();
}

/// One program's JSON or listing.
pub struct Rendered {
    content: Content,
    wave_size: u32,
    text: Vec<u8>,
}

fn symbol(name: &str) -> String {
    let is_plain =
        name.bytes().all(text::is_name_byte) && !name.starts_with(|c: char| c.is_ascii_digit());
    if is_plain {
        name.to_owned()
    } else {
        format!("\"{}\"", text::printable(name).replace(['"', '\\'], "_"))
    }
}

fn listing(content: &Content, lister: &mut Lister) -> Vec<u8> {
    let Some((code, _)) = content.code() else { return Vec::new() };
    let mut out = String::with_capacity(18 * code.bytes().len() + 256);
    out.push('\n');
    if let Some(name) = report::code::name(content).as_deref().map(symbol) {
        let readable = content.kernel().and_then(|kernel| kernel.demangled.as_deref());
        out.extend(readable.map(|readable| format!("; {}\n", text::printable(readable))));
        out.extend([".type ", &name, ",@function\n", &name, ":\n"]);
    }
    lister.write(code.bytes(), code.range.start.wrapping_sub(LOAD_BASE), true, &mut out);
    out.into_bytes()
}

/// `None` for a content with no code.
pub fn render(content: Content, as_json: bool) -> Option<Result<Rendered, Diagnostic>> {
    LISTER.with_borrow_mut(|kept| {
        let lister = kept.suited_to(&content)?;
        Some(lister.map(|lister| {
            let text = match as_json {
                true => serde_json::to_vec(&code::program(&content, lister)).unwrap_or_default(),
                false => listing(&content, lister),
            };
            Rendered { content, wave_size: lister.set().wave_size, text }
        }))
    })
}

pub struct Printer<'a> {
    output: &'a Output,
    out: BufWriter<Box<dyn Write>>,
    first: Option<Content>,
    last: Option<(Target, u32)>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Printer<'_> {
    pub fn new(output: &Output) -> io::Result<Printer<'_>> {
        let mut out = BufWriter::with_capacity(1 << 16, Box::new(pipe::stdout()) as Box<dyn Write>);
        out.write_all(if output.json { b"{\"programs\":[" } else { b"" })?;
        Ok(Printer { output, out, first: None, last: None, diagnostics: Vec::new() })
    }

    pub fn is_blank(&self) -> bool {
        self.first.is_none() && !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn add(&mut self, rendered: Result<Rendered, Diagnostic>) -> io::Result<()> {
        let Rendered { content, wave_size, text } = match rendered {
            Ok(rendered) => rendered,
            Err(error) if self.diagnostics.contains(&error) => return Ok(()),
            Err(error) => {
                self.diagnostics.push(error);
                return Ok(());
            }
        };
        let target = content.target();
        if self.output.json {
            self.out.write_all(if self.first.is_some() { b"," } else { b"" })?;
        } else if self.last != Some((target, wave_size)) {
            self.out.write_all(if self.first.is_some() { b"\n" } else { b"" })?;
            writeln!(self.out, ".amdgcn_target \"amdgcn-amd-amdhsa--{target}\" ; wave{wave_size}")?;
        }
        self.first.get_or_insert(content);
        self.last = Some((target, wave_size));
        self.out.write_all(&text)
    }

    pub fn finish(mut self, how: &str, input: &Input) -> io::Result<ExitCode> {
        let Report { target, read_as, link, .. } = code::head(self.first.as_ref(), how);
        if self.output.json {
            self.out.write_all(b"]")?;
            for (key, text) in [("target", target), ("read_as", read_as), ("link", link)] {
                if let Some(text) = text {
                    write!(self.out, ",\"{key}\":{}", serde_json::to_string(&text)?)?;
                }
            }
            writeln!(self.out, ",\"diagnostics\":{}}}", serde_json::to_string(&self.diagnostics)?)?;
        } else if self.first.is_some() {
            self.output.print_link(&mut self.out, link.as_deref())?;
        }
        self.out.flush()?;
        if !self.output.json {
            output::print_diagnostics(&self.diagnostics, input)?;
        }
        Ok(self.output.verdict(&self.diagnostics))
    }
}

pub fn show(reading: Reading, input: &Input, output: &Output) -> io::Result<ExitCode> {
    let mut printer = Printer::new(output)?;
    printer.diagnostics = reading.remarks;
    for rendered in reading.contents.into_iter().filter_map(|content| render(content, output.json))
    {
        printer.add(rendered)?;
    }
    printer.finish(&reading.how, input)
}
