//! What an argument names: a text, a link, a binary, or a folder of them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use crate::Diagnostic;
use crate::cli::disk::Disk;
use crate::cli::input;
use crate::command::{Given, Input, Loaded, Request, Source, unreadable};
use crate::limits::files::FOLDER_ENTRIES;
use crate::limits::text::exceeded;
use crate::read::object;
use crate::read::triton::Sidecar;

impl Given {
    /// Standard input when absent or `-`.
    pub fn open(argument: Option<&Path>) -> Given {
        let Some(folder) = argument.filter(|path| path.is_dir()) else {
            return Given::One(Source::open(argument));
        };
        match files_in(folder) {
            Ok(files) => {
                let sources = files.into_iter().map(|path| Source::open(Some(&path)));
                Given::Folder(input::name_of(argument), Box::new(sources))
            }
            Err(error) => Given::One(Err(error)),
        }
    }
}

impl Request {
    pub fn read(&self, argument: Option<&Path>) -> Loaded {
        self.load(Given::open(argument))
    }
}

impl Source {
    /// One that may `.include` files.
    pub fn of_input(input: Input) -> Source {
        Source { find_includes: Some(input::includes), ..input.into() }
    }
    /// Standard input when absent or `-`.
    pub fn open(argument: Option<&Path>) -> Result<Source, Diagnostic> {
        let name = input::name_of(argument);
        let Some(path) = argument.filter(|path| *path != Path::new("-")) else {
            return Source::of_stream(io::stdin(), None, name);
        };
        let typed = path.to_string_lossy();
        if typed.contains('=') && !path.exists() {
            return Ok(Source::of_input(Input::argument(&typed)));
        }
        let opened = File::open(path).and_then(|file| Ok((file.try_clone()?, file)));
        let (stream, file) = opened.map_err(|error| unreadable(&name, &error))?;
        let source = Source::of_stream(stream, path.is_file().then_some(file), name)?;
        Ok(Source { path: Some(path.to_owned()), sidecar: sidecar(path)?, ..source })
    }

    /// `file` is the same, if it can be read out of order.
    fn of_stream(
        mut stream: impl Read,
        file: Option<File>,
        name: String,
    ) -> Result<Source, Diagnostic> {
        let start = start_of(&mut stream).map_err(|error| unreadable(&name, &error))?;
        let whole = start.as_slice().chain(stream);
        if !object::is_binary(&start) {
            return input::read_all(whole, name).map(Source::of_input);
        }
        let disk = file.map_or_else(|| Disk::spool(whole), Disk::of);
        let disk = disk.map_err(|error| unreadable(&name, &error))?;
        Ok(Source { binary: Some(Box::new(disk)), ..Input { name, bytes: Vec::new() }.into() })
    }
}

pub fn is_piped() -> bool {
    !io::stdin().is_terminal()
}

fn start_of(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    stream.take(object::START_BYTES as u64).read_to_end(&mut start)?;
    Ok(start)
}

fn sidecar(kernel: &Path) -> Result<Sidecar, Diagnostic> {
    let path = Sidecar::path_for(&kernel.to_string_lossy()).map(PathBuf::from);
    let Some(path) = path.filter(|path| path.is_file()) else { return Ok(Sidecar::default()) };
    let json = input::read(Some(&path))?;
    Sidecar::parse(&json.name, &json.text())
}

/// The files under a folder that can hold kernels, in order. Triton's text counts only where its
/// binary is missing.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut files = Vec::new();
    for (count, entry) in walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().enumerate()
    {
        if count == FOLDER_ENTRIES {
            return Err(exceeded("entries in a folder", FOLDER_ENTRIES));
        }
        let path = entry
            .map_err(|error| unreadable(&input::name_of(Some(folder)), &error.into()))?
            .into_path();
        let is_text = path.extension().is_some_and(|extension| extension == "amdgcn");
        // One that cannot be opened is listed, so that it is reported.
        let may_be_binary =
            || File::open(&path).and_then(start_of).map_or(true, |start| object::is_binary(&start));
        if path.is_file()
            && if is_text { !path.with_extension("hsaco").exists() } else { may_be_binary() }
        {
            files.push(path);
        }
    }
    Ok(files)
}
