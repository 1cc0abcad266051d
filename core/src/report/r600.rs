//! Reports and links for R600 programs.

use crate::kinds::config;

use crate::link::Link;
use crate::r600::{Assembly, Content, Disassembly, Row};
use crate::register::{self, RegisterReport, Word};
use crate::report::{ProgramReport, Report};
use crate::target::{Gpu, Target};

impl Assembly {
    /// Opens the pairs in the Config stream view.
    pub fn stream_link(&self) -> Link {
        Link::of(&config::stream(Target::new(self.gpu), &self.pairs))
    }

    /// The config stream, field by field.
    pub fn registers(&self) -> Vec<RegisterReport> {
        let report = |&(address, value)| {
            let register = register::at_address(self.gpu, address).unwrap_or(&register::UNKNOWN);
            let word = Word { index: 0, register, address: Some(address), value };
            RegisterReport::new(self.gpu, word, self.gpu.default_wave_size())
        };
        self.pairs.iter().map(report).collect()
    }

    /// `source` goes into the link, comments and all.
    pub fn report(&self, source: &str) -> Report {
        let program = ProgramReport {
            pairs: Some(self.pairs.clone()),
            source: Some(self.canonical_source()),
            cf: Some(self.cf()),
            text: Some(self.hex()),
            registers: self.registers(),
            ..ProgramReport::default()
        };

        Report {
            target: Some(self.gpu.name.into()),
            link: Link::for_r600(self.gpu, source).printable(),
            programs: vec![program],
            diagnostics: self.remarks.clone(),
            ..Report::default()
        }
    }
}

impl Disassembly {
    /// `cf` and `text` describe the given code, even where the recovered source would differ.
    pub fn report(&self, gpu: &Gpu, code: &[u8]) -> Report {
        let mut report = match &self.assembly {
            Some(assembly) => assembly.report(&assembly.canonical_source()),
            None => Report {
                target: Some(gpu.name.into()),
                programs: vec![ProgramReport {
                    listing: Some(self.listing.to_string()),
                    ..ProgramReport::default()
                }],
                ..Report::default()
            },
        };
        let as_llc_lists = |row: &Row| match &row.content {
            Content::Control(control) => control.to_string(),
            _ => row.to_string(),
        };
        report.programs[0].cf = Some(self.listing.controls.iter().map(as_llc_lists).collect());
        report.programs[0].text = Some(hex::encode(code));
        Report { diagnostics: self.diagnostics.clone(), ..report }
    }
}
