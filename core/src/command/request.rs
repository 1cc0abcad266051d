//! The one way from an input to its contents. Every command reads through it.

use std::io;

use std::sync::Arc;

use crate::build::{self, Filter};
use crate::content::Content;
use crate::document::Kind;
use crate::kernel::Kernel;
use crate::launch::Setup;
use crate::limits::files::HELD_CODE_BYTES;
use crate::limits::text::exceeded;
use crate::read::object::{self, Depth, Found, Problem, ProblemCount, Reader};
use crate::read::{Reading, paste};
use crate::target::Target;
use crate::{Diagnostic, report};

use super::input::{Given, Input, Source, SourceArgs, unreadable};
use super::parallel;

/// What a command wants of its input.
#[derive(Clone, Default)]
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
    /// Whether kernels for other GPUs than the filter's are read too, to be counted.
    pub reads_every_gpu: bool,
    /// How many kernels are digested at once, for a command whose result for each is large.
    pub batch_size: Option<usize>,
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

    /// The launch that the input is, if it is one.
    pub fn setup(&self) -> Option<Setup> {
        let Content::Launch(_, setup) = self.reading.contents.first()? else { return None };
        Some(Setup::clone(setup))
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

    /// For an input that cannot name its own.
    pub fn target(&self) -> Result<Target, Diagnostic> {
        self.filter
            .target
            .ok_or_else(|| Diagnostic::error("unknown-target", "name a GPU as the target"))
    }

    /// All that it holds. A refusal is a reading with an error.
    pub fn load(&self, given: Given) -> Loaded {
        let loaded = match given {
            Given::One(source) => source.map(|source| self.read_source(source)),
            Given::Folder(name, sources) => self.read_folder(name, sources),
        };
        loaded.unwrap_or_else(Loaded::from)
    }

    fn read_folder(
        &self,
        name: String,
        sources: impl Iterator<Item = Result<Source, Diagnostic>>,
    ) -> Result<Loaded, Diagnostic> {
        let mut reading = Reading::default().named("a folder");
        for source in sources {
            let source = source?;
            let Reading { mut contents, remarks, .. } = self.contents(&source);
            for kernel in contents.iter_mut().filter_map(Content::kernel_mut) {
                let file = object::within(&source.input.name, &kernel.place);
                (kernel.place, kernel.spots) = (file.into(), None);
            }
            reading.contents.append(&mut contents);
            reading.remarks.extend(remarks.into_iter().map(|it| source.input.placed(it)));
        }
        let input = Input { name, bytes: Vec::new() };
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
        let batch_size = self.batch_size.unwrap_or(parallel::KERNELS_IN_BATCH);
        let new_reader = || {
            let mut reader = Reader::new(self.depth, self.filter.clone());
            reader.reads_every_gpu = self.reads_every_gpu;
            reader
        };
        parallel::read(disk, batch_size, &new_reader, &digest, deliver)
    }

    pub fn options(&self, source: &Source) -> paste::Options {
        paste::Options {
            target: self.filter.target,
            want: self.want,
            cov: self.source.cov,
            wave_size: self.wave_size,
            with_code: self.depth.keeps_code(),
            symbols: self.source.defsym.clone(),
            includes: source
                .find_includes
                .map(|find| find(&self.source.include_folders, source.path.as_deref()))
                .unwrap_or_default(),
            file: source.input.file(),
            ..paste::Options::default()
        }
    }

    pub fn read_text(&self, source: &Source) -> Reading {
        let read = |options| {
            report::chosen(paste::read_bytes(&source.input.bytes, &options), self.reading)
        };
        let mut reading = read(self.options(source));
        if !self.depth.keeps_code() && may_hide_lds(&reading, source) {
            let with_code = read(paste::Options { with_code: true, ..self.options(source) });
            let documents = reading.contents.iter_mut().filter_map(Content::document_mut);
            for (bits, known) in documents.zip(with_code.documents()) {
                bits.context.expects_launch_lds = known.context.expects_launch_lds;
            }
        }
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

/// Whether only its code can tell if a kernel of this text is given LDS at launch.
fn may_hide_lds(reading: &Reading, source: &Source) -> bool {
    let has_none = reading.documents().any(|bits| bits.is_kernel() && bits.lds_bytes() == Some(0));
    has_none
        && source.sidecar.shared.is_none()
        && source.input.text().lines().any(|line| {
            line.trim_start().get(..3).is_some_and(|start| start.eq_ignore_ascii_case("ds_"))
        })
}
