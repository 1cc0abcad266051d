//! Reading whatever was pasted, and saying how it was read. `docs/paste.md` lists the forms.

mod bytes;
mod dump;
mod named;
mod numbers;
mod statistics;
mod target;

pub use target::mentioned as mentioned_targets;

use crate::diagnostic::Diagnostic;
use crate::document::{Body, Document};
use crate::limits::text::{self as limits, DUMP_BYTES};
use crate::link::Link;
use crate::outcome::Outcome;
use crate::report::Report;
use crate::target::{Target, cap};
use crate::{asm, config, lesson, presets, r600, text};
use numbers::{Candidates, Data};

const A_LINK: &str = "a link";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Want {
    #[default]
    Anything,
    Descriptor,
    Stream,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The GPU that the user named.
    pub target: Option<Target>,
    /// The GPU to fall back on.
    pub assumed: Target,
    pub want: Want,
    /// Applied to each descriptor or stream that does not state its own.
    pub cov: Option<u8>,
    pub wave_size: Option<u32>,
    pub symbols: Vec<(String, i64)>,
    pub skip_lint: bool,
}

/// One way to understand the input.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub how: String,
    pub outcome: Outcome,
    /// Set when the input is a link or R600 source, which hold more than documents do.
    pub link: Option<Link>,
}

impl Reading {
    fn new(how: impl Into<String>, outcome: Outcome) -> Reading {
        Reading { how: how.into(), outcome, link: None }
    }
}

impl From<Diagnostic> for Reading {
    fn from(error: Diagnostic) -> Reading {
        Reading::new("", Outcome::refused(None, error))
    }
}

/// Text, or the raw bytes of descriptors or a stream.
pub fn read_bytes(input: &[u8], options: &Options) -> Vec<Reading> {
    // UTF-16 has NUL bytes too, but its own message is more use than a reading of them.
    let is_utf16 = input.starts_with(b"\xff\xfe") || input.starts_with(b"\xfe\xff");
    if !input.contains(&0) || is_utf16 {
        return read(&String::from_utf8_lossy(input), options);
    }
    let (target, remark) = target::choose("", options.target, options.assumed);
    let raw = Candidates {
        all: vec![Data { how: "raw bytes".to_owned(), bytes: input.to_vec() }],
        settled: true,
    };
    conclude(Reader { source: "", target, options }.data(raw), target, remark)
}

/// The readings, likeliest first. There is always one, though it may hold only an error.
pub fn read(source: &str, options: &Options) -> Vec<Reading> {
    let source = &*text::with_line_feeds(source);
    if let Some(link) = find_link(source) {
        return conclude(link.and_then(open_link), options.target.unwrap_or(options.assumed), None);
    }
    let (target, remark) = target::choose(source, options.target, options.assumed);
    conclude(Reader { source, target, options }.text(), target, remark)
}

fn conclude(
    result: Result<Vec<Reading>, Diagnostic>,
    target: Target,
    remark: Option<Diagnostic>,
) -> Vec<Reading> {
    let mut readings = result
        .unwrap_or_else(|error| vec![Reading::new("", Outcome::refused(Some(target), error))]);
    for reading in &mut readings {
        let place = reading.outcome.diagnostics.iter().take_while(|known| known.is_error()).count();
        reading.outcome.diagnostics.splice(place..place, remark.clone());
    }
    readings
}

fn find_link(source: &str) -> Option<Result<Link, Diagnostic>> {
    let start = ["#v=", "#gpu="]
        .iter()
        .find_map(|mark| source.find(mark))
        .or(source.trim_start().starts_with("v=1&").then_some(0))?;
    let url = source[start..]
        .trim_start()
        .split(|c: char| c.is_whitespace() || "\"'<>)`".contains(c))
        .next()?;
    Some(Link::parse(url.trim_end_matches(['.', ','])))
}

fn open_link(link: Link) -> Result<Vec<Reading>, Diagnostic> {
    let mut problems = Vec::new();
    let link = lesson::completed(link);
    let mut outcome = Outcome::linted(link.document(&mut problems).into_iter().collect());
    if outcome.documents.is_empty() && link.get(r600::LINK_KEY).is_none() {
        if link.get("view").is_some() {
            let message =
                "this link opens a view or built-in lesson of the page, and holds no bits";
            outcome.diagnostics.push(Diagnostic::note("link-without-state", message));
            return Ok(vec![Reading { how: A_LINK.to_owned(), outcome, link: Some(link) }]);
        }
        return Err(Diagnostic::error(
            "damaged-link",
            "this link holds no descriptor, stream or program",
        )
        .help("it may have been cut short"));
    }
    outcome.diagnostics.splice(0..0, problems);
    Ok(vec![Reading { how: A_LINK.to_owned(), outcome, link: Some(link) }])
}

struct Reader<'a> {
    source: &'a str,
    target: Target,
    options: &'a Options,
}

impl Reader<'_> {
    fn text(&self) -> Result<Vec<Reading>, Diagnostic> {
        let Reader { source, target, options } = *self;
        let anything = options.want == Want::Anything;
        let lower = source.to_ascii_lowercase();
        if anything && lower.replace(".amdhsa_code_object_version", "").contains(".amdhsa_") {
            let symbols = options.symbols.clone();
            let options = asm::Options {
                target,
                target_is_assumed: true,
                cov: options.cov,
                symbols,
                fragments: true,
                skip_lint: options.skip_lint,
            };
            return Ok(vec![Reading::new(
                "assembly with `.amdhsa` directives",
                asm::assemble(source, &options),
            )]);
        }
        if source.len() > DUMP_BYTES {
            return Err(limits::exceeded("bytes of pasted text", DUMP_BYTES));
        }
        if anything
            && lower
                .lines()
                .any(|line| line.trim_start_matches([' ', '\t', '\u{feff}']).starts_with(".stage "))
        {
            return Ok(vec![self.r600_source()]);
        }
        if options.want != Want::Descriptor
            && let Some(reading) = self.registers_or_counts(&lower)?
        {
            return Ok(vec![reading]);
        }
        let data = match numbers::directives(source, source)? {
            None => dump::read(source)?
                .or_else(|| numbers::escaped_string(source))
                .or_else(|| numbers::array(source)),
            found => found,
        };
        let data = match data {
            None => numbers::loose(source)?,
            found => found,
        };
        self.data(data.ok_or_else(|| self.nothing_found())?)
    }

    fn r600_source(&self) -> Reading {
        let target =
            if self.target.gpu.has(cap::TERASCALE) { self.target } else { presets::r600_target() };
        let outcome = Outcome { target: Some(target), ..Outcome::default() };
        let link = r600::link(target.gpu, self.source);
        Reading { how: format!("R600 source, for {target}"), outcome, link: Some(link) }
    }

    fn registers_or_counts(&self, lower: &str) -> Result<Option<Reading>, Diagnostic> {
        let Reader { source, target, .. } = *self;
        let sections = self.config_sections(lower)?;
        if !sections.is_empty() {
            return self
                .reading("`.AMDGPU.config` sections: pairs with byte addresses", sections)
                .map(Some);
        }
        if let Some(named) = named::read(source, target.gpu)? {
            return self
                .reading(named.how, vec![Document::from_pairs(target, named.pairs)])
                .map(Some);
        }
        if self.options.want != Want::Anything {
            return Ok(None);
        }
        if config::json::find_object(source).is_some() {
            return Ok(Some(Reading::new(
                "a program in JSON",
                config::encode_json(target, source),
            )));
        }
        let (how, documents) = if let Some((program, how)) = statistics::from_labels(source, target)
        {
            (how, vec![config::encode(target, &program)?])
        } else {
            (
                "kernel metadata, as the stream that its counts give".to_owned(),
                statistics::from_metadata(source, target)?,
            )
        };
        (!documents.is_empty()).then(|| self.reading(&how, documents)).transpose()
    }

    /// A stream for each function of llc's output.
    fn config_sections(&self, lower: &str) -> Result<Vec<Document>, Diagnostic> {
        let mut documents = Vec::new();
        for (start, _) in lower.match_indices(".amdgpu.config").take(limits::KERNELS) {
            let lines = self.source[start..].split_inclusive('\n').skip(1);
            let is_data = |line: &&str| {
                text::without_comment(line)
                    .split_whitespace()
                    .next()
                    .is_none_or(|first| first.eq_ignore_ascii_case(".long"))
            };
            let mut data = lines.take_while(is_data).map(|line| text::span_in(self.source, line));
            let Some(first) = data.next() else { continue };
            let section = &self.source[first.start..data.last().map_or(first.end, |last| last.end)];
            for found in
                numbers::directives(self.source, section)?.into_iter().flat_map(|found| found.all)
            {
                documents
                    .push(Document::from_pairs(self.target, config::from_bytes(&found.bytes)?));
            }
        }
        Ok(documents)
    }

    fn reading(&self, how: &str, mut documents: Vec<Document>) -> Result<Reading, Diagnostic> {
        let Options { cov, wave_size, .. } = *self.options;
        if let Some(lanes) = wave_size {
            self.target.gpu.require_wave_size(lanes)?;
        }
        for document in &mut documents {
            match &mut document.body {
                Body::Descriptor(descriptor) => descriptor.cov = cov.unwrap_or(descriptor.cov),
                Body::Config(config) => config.wave_size = config.wave_size.or(wave_size),
            }
        }
        let unchecked =
            |documents| Outcome { target: Some(self.target), documents, diagnostics: Vec::new() };
        Ok(Reading::new(
            how,
            if self.options.skip_lint { unchecked(documents) } else { Outcome::linted(documents) },
        ))
    }

    fn data(&self, candidates: Candidates) -> Result<Vec<Reading>, Diagnostic> {
        let (mut found, mut first_error): (Vec<(u32, Reading)>, _) = (Vec::new(), None);
        for (index, Data { how, bytes }) in candidates.all.into_iter().enumerate() {
            let meanings =
                bytes::meanings(&bytes, self.target, self.options.want).unwrap_or_else(|error| {
                    first_error.get_or_insert(Diagnostic {
                        message: format!("read as {how}, {}", error.message),
                        ..error
                    });
                    Vec::new()
                });
            if index == 0 && candidates.settled && meanings.is_empty() {
                break;
            }
            for meaning in meanings {
                let rank =
                    if index > 0 && candidates.settled { u32::MAX } else { meaning.oddness() };
                let reading =
                    self.reading(&format!("{how}: {}", meaning.what), meaning.documents)?;
                if found.iter().all(|(_, known)| known.outcome != reading.outcome) {
                    found.insert(
                        found.partition_point(|&(known, _)| known <= rank),
                        (rank, reading),
                    );
                }
            }
        }
        if found.is_empty() {
            let odd = || {
                Diagnostic::error("bad-hex", "the hex digits do not make whole bytes")
                    .help("a descriptor is 128 of them")
            };
            return Err(first_error.unwrap_or_else(odd));
        }
        Ok(found.into_iter().map(|(_, reading)| reading).collect())
    }

    fn nothing_found(&self) -> Diagnostic {
        let help = if self.source.contains(".amd_kernel_code_t") {
            "`.amd_kernel_code_t` text is from code object v2; assemble it and open the object"
        } else if self.source.contains(".amdhsa_") {
            "this is assembly, which `kd encode` reads"
        } else {
            "give hex, a dump, a byte array, named registers such as RSRC1=0xac0089, `.amdhsa` text or a link"
        };
        let message = if self.source.trim().is_empty() {
            "the input is empty"
        } else {
            "no descriptor or register value is in this text"
        };
        Diagnostic::error("unreadable-paste", message)
            .help(text::unreadable_encoding(self.source).unwrap_or(help))
    }
}

/// The report for one of the readings, with a note for each of the others.
pub fn report(readings: &[Reading], chosen: usize) -> Report {
    let Some(reading) = readings.get(chosen) else {
        let message = format!("this input has {}", text::count(readings.len() as u32, "reading"));
        return Diagnostic::error("out-of-range", message).into();
    };
    let mut report = r600_report(reading).unwrap_or_else(|| reading.outcome.report());
    if reading.how == A_LINK {
        // They count bytes of the source inside the link, not of the input.
        report.diagnostics.iter_mut().for_each(|found| found.span = None);
    }
    report.read_as = Some(reading.how.clone()).filter(|how| !how.is_empty());
    for (index, other) in readings.iter().enumerate().filter(|&(index, _)| index != chosen) {
        let note = Diagnostic::note("other-reading", format!("it could also be {}", other.how));
        report
            .diagnostics
            .push(note.help(format!("`wavebits explain --reading {}` shows that", index + 1)));
    }
    report
}

fn r600_report(reading: &Reading) -> Option<Report> {
    let link = reading.link.as_ref().filter(|_| reading.outcome.documents.is_empty())?;
    let source = link.get(r600::LINK_KEY)?;
    let target = link.target().unwrap_or(Ok(presets::r600_target()));
    Some(
        match target
            .map_err(|error| vec![error])
            .and_then(|target| r600::assemble(target.gpu, source))
        {
            Ok(assembly) => assembly.report(source),
            Err(diagnostics) => Report { diagnostics, ..Report::default() },
        },
    )
}
