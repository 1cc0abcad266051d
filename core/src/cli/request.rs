//! The one way from an argument to its contents. Every command reads through it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use wavebits::build::{self, Filter};
use wavebits::content::Content;
use wavebits::document::Kind;
use wavebits::kernel::Kernel;
use wavebits::limits::files::HELD_CODE_BYTES;
use wavebits::limits::text::exceeded;
use wavebits::read::object::{self, Depth, Found, Problem, ProblemCount, Reader};
use wavebits::read::{Reading, paste};
use wavebits::target::Target;
use wavebits::{Diagnostic, report};

use crate::input::{self, Input, SourceArgs, unreadable};
use crate::parallel;
use crate::source::{self, Source};

/// What a command wants of its input.
#[derive(Default)]
pub struct Request {
    pub filter: Filter,
    pub depth: Depth,
    pub source: SourceArgs,
    /// The kind that the user named. Numbers then need no evidence of what they are.
    pub want: Option<&'static Kind>,
    pub wave_size: Option<u32>,
    pub launch_lds_bytes: Option<u32>,
    /// Which way to take a text that has several, from 0.
    pub reading: usize,
}

/// An input's contents, with the text that their diagnostics point into.
#[derive(Default)]
pub struct Loaded {
    pub input: Input,
    pub reading: Reading,
    pub is_binary: bool,
}

impl From<Diagnostic> for Loaded {
    fn from(error: Diagnostic) -> Loaded {
        Loaded { reading: error.into(), ..Loaded::default() }
    }
}

impl Loaded {
    fn of_binary(input: Input, mut reading: Reading) -> Loaded {
        reading.target = reading.contents.first().map(Content::target);
        if reading.contents.is_empty() && reading.error().is_none() {
            reading.remarks.insert(0, Filter::no_match());
        }
        Loaded { input, reading, is_binary: true }
    }

    /// The one kernel that a command works on. The reading keeps the remarks about it.
    pub fn take_only(&mut self, filter: &Filter) -> Result<Kernel, Diagnostic> {
        let reading = &mut self.reading;
        if let Some(error) = reading.error().filter(|_| reading.contents.is_empty()) {
            return Err(error.clone());
        }
        let kernel = filter.only(build::kernels_of(reading.contents.clone()))?;
        let is_it = |other: &Kernel| other.bits == kernel.bits;
        reading.retain(|content| content.kernel().is_none_or(is_it));
        Ok(kernel)
    }
}

impl Request {
    pub fn new(target: Option<Target>, kernel: Option<&str>) -> Request {
        Request { filter: Filter::new(target, kernel), ..Request::default() }
    }

    /// All that an argument holds. A refusal is a reading with an error.
    pub fn read(&self, argument: Option<&Path>) -> Loaded {
        let loaded = match argument.filter(|path| path.is_dir()) {
            Some(folder) => self.read_folder(folder),
            None => Source::open(argument).map(|source| self.read_source(source)),
        };
        loaded.unwrap_or_else(Loaded::from)
    }

    fn read_folder(&self, folder: &Path) -> Result<Loaded, Diagnostic> {
        let mut reading = Reading::default().named("a folder");
        for path in source::files_in(folder)? {
            let source = Source::open(Some(&path))?;
            let Reading { mut contents, remarks, .. } = self.contents(&source);
            for kernel in contents.iter_mut().filter_map(Content::kernel_mut) {
                let file = object::within(&source.input.name, &kernel.place);
                (kernel.place, kernel.spots) = (file.into(), None);
            }
            reading.contents.append(&mut contents);
            reading.remarks.extend(remarks.into_iter().map(|it| source.input.placed(it)));
        }
        let input = Input { name: input::name_of(Some(folder)), bytes: Vec::new() };
        Ok(Loaded::of_binary(input, reading))
    }

    pub fn read_source(&self, source: Source) -> Loaded {
        let reading = self.contents(&source);
        match source.binary {
            Some(_) => Loaded::of_binary(source.input, reading),
            None => Loaded { input: source.input, reading, is_binary: false },
        }
    }

    fn contents(&self, source: &Source) -> Reading {
        if source.binary.is_none() {
            return self.read_text(source);
        }
        let mut reading = Reading::default().named("a binary");
        let mut count = ProblemCount::default();
        let (mut code_bytes, mut last_image) = (0, None);
        let mut take = |batch: Vec<Found>| {
            for found in batch {
                match found {
                    Ok(kernel) if self.filter.wants(&kernel) => {
                        if let Some(code) = &kernel.code
                            && last_image.replace(Arc::as_ptr(&code.image))
                                != Some(Arc::as_ptr(&code.image))
                        {
                            code_bytes +=
                                code.image.sections.iter().map(|it| it.bytes.len()).sum::<usize>();
                        }
                        reading.contents.push(Content::Kernel(kernel));
                    }
                    Ok(_) => {}
                    Err(problem) => {
                        reading.remarks.extend(count.admit(problem).map(Problem::placed))
                    }
                }
            }
            Ok(!count.is_hopeless() && code_bytes <= HELD_CODE_BYTES)
        };
        if let Err(error) = self.stream(source, &|batch| batch, &mut take) {
            return unreadable(&source.input.name, &error).into();
        }
        if code_bytes > HELD_CODE_BYTES {
            let error = exceeded("bytes of code at once", HELD_CODE_BYTES);
            return error.help("choose kernels with -k and -t, or use `wavebits inspect`").into();
        }
        reading
    }

    /// Runs `digest` on batches of a binary's kernels, unfiltered, and `deliver` on each result in
    /// order while it says true. Memory stays bounded.
    pub fn stream<T: Send>(
        &self,
        source: &Source,
        digest: &(dyn Fn(Vec<Found>) -> T + Sync),
        deliver: &mut dyn FnMut(T) -> io::Result<bool>,
    ) -> io::Result<()> {
        let Some(disk) = &source.binary else { return Ok(()) };
        let digest = |mut batch: Vec<Found>| {
            batch.iter_mut().flatten().for_each(|kernel| self.complete(kernel, source));
            digest(batch)
        };
        parallel::read(disk, &|| Reader::new(self.depth, self.filter.clone()), &digest, deliver)
    }

    pub fn options(&self, source: &Source) -> paste::Options {
        paste::Options {
            target: self.filter.target,
            want: self.want,
            cov: self.source.cov,
            wave_size: self.wave_size,
            with_code: self.depth == Depth::Code,
            symbols: self.source.defsym.clone(),
            includes: input::includes(&self.source.include_folders, source.path.as_deref()),
            file: source.input.file(),
            ..paste::Options::default()
        }
    }

    pub fn read_text(&self, source: &Source) -> Reading {
        let readings = paste::read_bytes(&source.input.bytes, &self.options(source));
        let mut reading = report::chosen(readings, self.reading);
        // In a text for several GPUs, -t picks one.
        let is_on_target = |content: &Content| self.filter.wants_target(content.target());
        if reading.contents.iter().any(is_on_target) {
            reading.retain(is_on_target);
        }
        for kernel in reading.contents.iter_mut().filter_map(Content::kernel_mut) {
            self.complete(kernel, source);
        }
        reading
    }

    /// Adds what is known of its launch.
    pub fn complete(&self, kernel: &mut Kernel, source: &Source) {
        source.sidecar.apply(&mut kernel.bits);
        if let Some(bytes) = self.launch_lds_bytes {
            kernel.bits.context.set_launch_lds(bytes);
        }
    }
}
