//! What was pasted, and the ways it can be read.

use wavebits::limits::text::{self as limits, INPUT_BYTES};
use wavebits::meaning::lint;
use wavebits::read::asm;
use wavebits::read::paste::{self, Reading};
use wavebits::target::Target;
use wavebits::{Diagnostic, Severity};
use wavebits_web::browser;
use web_sys::File;

#[derive(Clone, Default, PartialEq)]
pub struct Input {
    pub bytes: Vec<u8>,
    /// `NAME=VALUE` definitions, between commas or spaces.
    pub symbols: String,
    pub assumed: Target,
    pub readings: Vec<Reading>,
}

impl Input {
    pub fn new(bytes: Vec<u8>, symbols: String, assumed: Target) -> Input {
        let tight = symbols.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let definitions =
            tight.split([',', ' ']).filter(|each| !each.is_empty()).map(asm::definition).collect();
        let readings = match definitions {
            Ok(symbols) => paste::read_bytes(
                &bytes,
                &paste::Options { assumed, symbols, ..paste::Options::default() },
            ),
            Err(error) => vec![error.into()],
        };
        Input { bytes, symbols, assumed, readings }
    }

    pub async fn of_file(file: &File, assumed: Target) -> Input {
        let error = if file.size() > INPUT_BYTES as f64 {
            limits::exceeded("bytes of text", INPUT_BYTES)
        } else if let Ok(bytes) = browser::bytes_of(file).await {
            return Input::new(bytes, String::new(), assumed);
        } else {
            Diagnostic::error("unreadable-file", "the browser could not read this file")
        };
        Input { assumed, readings: vec![error.into()], ..Input::default() }
    }

    pub fn link(&self, reading: usize, program: usize) -> Option<String> {
        let reading = self.readings.get(reading)?;
        let link =
            reading.link.clone().or_else(|| Some(reading.outcome.documents.get(program)?.link()));
        link.map(|link| link.to_string())
    }

    /// What the Problems pane will not say once the program is open.
    pub fn remarks(&self, reading: usize, program: usize) -> Vec<Diagnostic> {
        let all =
            self.readings.get(reading).into_iter().flat_map(|reading| &reading.outcome.diagnostics);
        let of_the_text = |found: &&Diagnostic| {
            let elsewhere = found.severity != Severity::Error
                && lint::rules().any(|rule| rule.code == found.code);
            !elsewhere && found.program.is_none_or(|index| index as usize == program)
        };
        all.filter(of_the_text).take(5).cloned().collect()
    }
}
