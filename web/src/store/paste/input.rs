//! What was pasted or opened, with its readings.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::Diagnostic;
use wavebits::content::Content;
use wavebits::link::Link;
use wavebits::read::triton::Sidecar;
use wavebits::read::{Reading, asm, paste};
use wavebits::target::{Target, cap};

use super::summary::{Excerpt, Summary};
use crate::store::as_text;
use crate::store::files::GivenFile;

/// Text up to this size is read at each key, and saved with the workspace. More goes to the worker.
pub const MOST_BYTES_IN_PAGE: usize = 256 << 10;

/// All that reading takes besides the input itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// `NAME=VALUE` definitions, between commas or spaces.
    pub symbols: String,
    /// The GPU for input that names none.
    #[serde(with = "as_text::target")]
    pub target: Target,
    /// The user chose that GPU for this input, so it is no longer an assumption.
    pub is_named: bool,
    pub file: Option<String>,
    /// What Triton wrote beside that file.
    #[serde(default)]
    pub sidecar: Sidecar,
    /// The path, among a [`Job`]'s other files, of the binary that a dump's waves ran.
    #[serde(default)]
    pub binary: Option<String>,
}

impl Settings {
    pub fn assuming(target: Target) -> Settings {
        Settings { target, ..Settings::default() }
    }

    pub fn naming(&self, target: Target) -> Settings {
        Settings { target, is_named: true, ..self.clone() }
    }

    /// What `read` makes of the input with these settings.
    pub fn readings(&self, read: impl Fn(paste::Options) -> Vec<Reading>) -> Vec<Reading> {
        let sides: Vec<&str> = self.symbols.split('=').map(str::trim).collect();
        let tight = sides.join("=");
        let definitions = tight.split([',', ' ']).filter(|each| !each.is_empty());
        let options = match definitions.map(asm::definition).collect() {
            Ok(symbols) => paste::Options {
                target: self.is_named.then_some(self.target),
                assumed: self.target,
                symbols,
                with_code: true,
                file: self.file.clone(),
                ..paste::Options::default()
            },
            Err(error) => return vec![error.into()],
        };
        let is_readable =
            |readings: &[Reading]| readings.first().is_some_and(|it| it.error().is_none());
        let mut readings = read(options.clone());
        // The R600 view being open is no sign that a descriptor is for R600.
        if !self.is_named && self.target.gpu.has(cap::TERASCALE) && !is_readable(&readings) {
            let on_gcn = read(paste::Options { assumed: Target::default(), ..options });
            readings = if is_readable(&on_gcn) { on_gcn } else { readings };
        }
        let contents = readings.iter_mut().flat_map(|reading| &mut reading.contents);
        contents.filter_map(Content::kernel_mut).for_each(|it| self.sidecar.apply(&mut it.bits));
        readings
    }
}

/// Input for the worker, which leaves it in the browser's hands until it is read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub main: GivenFile,
    /// The files that an `.include` may name.
    pub others: Rc<[GivenFile]>,
    pub settings: Settings,
}

/// The worker's answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub readings: Vec<Summary>,
    pub excerpt: Excerpt,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Text(Rc<str>),
    /// Too large, not UTF-8, or one of several files.
    File {
        main: GivenFile,
        others: Rc<[GivenFile]>,
        excerpt: Excerpt,
    },
}

/// Only text and settings are saved. The readings are made again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub struct Input {
    pub source: Source,
    pub settings: Settings,
    pub readings: Vec<Summary>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    text: Rc<str>,
    settings: Settings,
}

impl From<Input> for Saved {
    fn from(input: Input) -> Saved {
        Saved { text: input.text().cloned().unwrap_or_default(), settings: input.settings }
    }
}

impl From<Saved> for Input {
    fn from(Saved { text, settings }: Saved) -> Input {
        Input::of_text(text, settings)
    }
}

impl Default for Input {
    fn default() -> Input {
        Input::of_text("".into(), Settings::default())
    }
}

impl Input {
    pub fn of_text(text: Rc<str>, settings: Settings) -> Input {
        let mut readings = Vec::new();
        if !text.is_empty() || settings.file.is_some() {
            readings = settings.readings(|options| paste::read(&text, &options));
        }
        let readings = readings.iter().map(|reading| Summary::of(reading, &text)).collect();
        Input { source: Source::Text(text), settings, readings }
    }

    pub fn answered(job: Job, Answer { readings, excerpt }: Answer) -> Input {
        let Job { main, others, settings } = job;
        Input { source: Source::File { main, others, excerpt }, settings, readings }
    }

    /// `None` when only the worker can read it.
    pub fn text(&self) -> Option<&Rc<str>> {
        match &self.source {
            Source::Text(text) => Some(text),
            Source::File { .. } => None,
        }
    }

    /// A browser cannot save an open file.
    pub fn is_too_large_to_save(&self) -> bool {
        self.text().is_none_or(|text| text.len() > MOST_BYTES_IN_PAGE)
    }

    pub fn link(&self, reading: usize, program: usize) -> Option<Link> {
        Link::parse(&self.readings.get(reading)?.programs.get(program)?.link).ok()
    }

    /// The code at a wave's PC.
    pub fn place(&self, reading: usize, program: usize) -> Option<Link> {
        let mut places = self.readings.get(reading)?.places.iter();
        Link::parse(&places.find(|(waves, _)| waves.contains(&program))?.1).ok()
    }

    pub fn remarks(&self, reading: usize, program: usize) -> Vec<Diagnostic> {
        self.readings.get(reading).map(|own| own.remarks(program)).unwrap_or_default()
    }

    /// Whether the GPU is the user's to say, since the input does not.
    pub fn leaves_target_open(&self, reading: usize) -> bool {
        self.settings.is_named || self.readings.get(reading).is_some_and(|own| own.assumes_target)
    }

    /// Whether it waits for a file or a symbol.
    pub fn is_incomplete(&self) -> bool {
        self.readings.first().is_some_and(|it| it.lacks_symbol || !it.missing_files.is_empty())
    }

    /// Whether an `.include` asks for a file of this name, which was not given.
    pub fn lacks(&self, file_name: &str) -> bool {
        let missing = self.readings.first().into_iter().flat_map(|first| &first.missing_files);
        missing.filter_map(|path| path.rsplit(['/', '\\']).next()).any(|name| name == file_name)
    }
}
