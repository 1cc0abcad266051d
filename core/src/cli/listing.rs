//! Printing code, for `asm` and `disasm`: a program at a time, so that memory stays bounded.

use std::cell::RefCell;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use crate::cli::output::{self, Output};
use crate::cli::pipe;
use crate::command::Input;
use crate::content::Content;
use crate::isa::{InstructionSet, Lister};
use crate::kernel::code::LOAD_BASE;
use crate::read::Reading;
use crate::report::code;
use crate::target::Target;
use crate::{Diagnostic, text};

thread_local! {
    /// A lister remembers lines, and the next kernel is most often for the same GPU.
    static LISTER: RefCell<Option<Lister>> = const { RefCell::new(None) };
}

/// One program's JSON or listing.
pub struct Rendered {
    target: Target,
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
    if let Some(name) = code::name(content).as_deref().map(symbol) {
        let readable = content.kernel().and_then(|kernel| kernel.demangled.as_deref());
        out.extend(readable.map(|readable| format!("; {}\n", text::printable(readable))));
        out.extend([".type ", &name, ",@function\n", &name, ":\n"]);
    }
    lister.write(code.bytes(), code.range.start.wrapping_sub(LOAD_BASE), true, &mut out);
    out.into_bytes()
}

/// `None` for a content with no code.
pub fn render(content: &Content, as_json: bool) -> Option<Result<Rendered, Diagnostic>> {
    let ((code, wave_size), target) = (content.code()?, content.target());
    let set = match InstructionSet::of(target.gpu, wave_size) {
        Ok(set) => set,
        Err(why) => return Some(Err(why.diagnostic(target.gpu))),
    };
    let text = LISTER.with_borrow_mut(|kept| {
        kept.take_if(|lister| !std::ptr::eq(lister.set(), set));
        let lister = kept.get_or_insert_with(|| {
            Lister::new(set, code.image.sections.iter().map(|it| it.bytes.len()).sum())
        });
        if !as_json {
            return listing(content, lister);
        }
        let mut program = code::program(content, lister, false);
        program.target = Some(target.to_string());
        serde_json::to_vec(&program).unwrap_or_default()
    });
    Some(Ok(Rendered { target, wave_size, text }))
}

pub struct Printer<'a> {
    output: &'a Output,
    out: BufWriter<Box<dyn Write>>,
    first: Option<Target>,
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
        let Rendered { target, wave_size, text } = match rendered {
            Ok(rendered) => rendered,
            Err(error) if self.diagnostics.contains(&error) => return Ok(()),
            Err(error) => {
                self.diagnostics.push(error);
                return Ok(());
            }
        };
        if self.output.json {
            self.out.write_all(if self.first.is_some() { b"," } else { b"" })?;
        } else if self.last != Some((target, wave_size)) {
            self.out.write_all(if self.first.is_some() { b"\n" } else { b"" })?;
            writeln!(self.out, ".amdgcn_target \"amdgcn-amd-amdhsa--{target}\" ; wave{wave_size}")?;
        }
        self.first.get_or_insert(target);
        self.last = Some((target, wave_size));
        self.out.write_all(&text)
    }

    pub fn finish(mut self, how: &str, input: &Input) -> io::Result<ExitCode> {
        if self.output.json {
            let head = serde_json::json!({ "target": self.first.map(|target| target.to_string()), "read_as": how });
            self.out.write_all(b"]")?;
            for (key, value) in head
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(_, value)| value.as_str().is_some_and(|it| !it.is_empty()))
            {
                write!(self.out, ",\"{key}\":{value}")?;
            }
            writeln!(self.out, ",\"diagnostics\":{}}}", serde_json::to_string(&self.diagnostics)?)?;
        }
        self.out.flush()?;
        if !self.output.json {
            output::print_diagnostics(&self.diagnostics, input)?;
        }
        Ok(self.output.verdict(&self.diagnostics))
    }
}

pub fn show(reading: &Reading, input: &Input, output: &Output) -> io::Result<ExitCode> {
    let mut printer = Printer::new(output)?;
    printer.diagnostics.clone_from(&reading.remarks);
    for rendered in reading.contents.iter().filter_map(|content| render(content, output.json)) {
        printer.add(rendered)?;
    }
    printer.finish(&reading.how, input)
}
