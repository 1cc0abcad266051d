//! Trying each form on a text, the least ambiguous first.

use super::numbers::{self, Candidates, Data};
use super::{Options, Reading, bytes, dump, named, statistics};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::config;
use crate::limits::text::{self as limits, DUMP_BYTES};
use crate::read::asm;
use crate::read::outcome::Outcome;
use crate::target::{Target, cap};
use crate::{r600, text};

pub struct Reader<'a> {
    pub source: &'a str,
    pub target: Target,
    pub options: &'a Options,
}

impl Reader<'_> {
    pub fn text(&self) -> Result<Vec<Reading>, Diagnostic> {
        let Reader { source, target, options } = *self;
        let anything = options.want.is_none();
        let lower = source.to_ascii_lowercase();
        if anything
            && lower
                .match_indices(".amdhsa_")
                .any(|(at, _)| !lower[at..].starts_with(".amdhsa_code_object_version"))
        {
            let symbols = options.symbols.clone();
            let options = asm::Options {
                target,
                target_is_assumed: true,
                cov: options.cov,
                symbols,
                includes: asm::Includes::default(),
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
        if options.want.is_none_or(|kind| kind == &config::KIND)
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
            if self.target.gpu.has(cap::TERASCALE) { self.target } else { r600::default_target() };
        let outcome = Outcome { target: Some(target), ..Outcome::default() };
        let link = crate::read::link::Link::for_r600(target.gpu, self.source);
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
            return self.reading(named.how, vec![config::stream(target, &named.pairs)]).map(Some);
        }
        if self.options.want.is_some() {
            return Ok(None);
        }
        if config::json::find_object(source).is_some() {
            return Ok(Some(Reading::new(
                "a program in JSON",
                crate::read::request::encode_program(target, source),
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
                documents.push(Document::new(&config::KIND, self.target, found.bytes)?);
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
            if document.is_kernel() {
                document.cov = cov.unwrap_or(document.cov);
            }
            document.set_wave_size(document.told_wave_size().or(wave_size));
        }
        let unchecked =
            |documents| Outcome { target: Some(self.target), documents, diagnostics: Vec::new() };
        Ok(Reading::new(
            how,
            if self.options.skip_lint { unchecked(documents) } else { Outcome::linted(documents) },
        ))
    }

    pub fn data(&self, candidates: Candidates) -> Result<Vec<Reading>, Diagnostic> {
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
