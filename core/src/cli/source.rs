//! What an argument names: a text, a link, a binary, or a folder of them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use wavebits::Diagnostic;
use wavebits::limits::files::FOLDER_ENTRIES;
use wavebits::limits::text::exceeded;
use wavebits::read::object;
use wavebits::read::triton::Sidecar;

use crate::disk::Disk;
use crate::input::{self, Input, unreadable};

/// Enough to tell a binary from a text.
const START_BYTES: u64 = 4096;

pub struct Source {
    /// A binary's has no bytes.
    pub input: Input,
    pub binary: Option<Disk>,
    pub path: Option<PathBuf>,
    pub sidecar: Sidecar,
}

impl From<Input> for Source {
    fn from(input: Input) -> Source {
        Source { input, binary: None, path: None, sidecar: Sidecar::default() }
    }
}

impl Source {
    /// Standard input when absent or `-`.
    pub fn open(argument: Option<&Path>) -> Result<Source, Diagnostic> {
        let name = input::name_of(argument);
        let Some(path) = argument.filter(|path| *path != Path::new("-")) else {
            return Source::of_stream(io::stdin(), None, name);
        };
        let typed = path.to_string_lossy();
        if typed.contains('=') && !path.exists() {
            return Ok(Input::argument(&typed).into());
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
            return input::read_all(whole, name).map(Source::from);
        }
        let disk = file.map_or_else(|| Disk::spool(whole), Disk::of);
        let binary = Some(disk.map_err(|error| unreadable(&name, &error))?);
        Ok(Source { binary, ..Input { name, bytes: Vec::new() }.into() })
    }
}

pub fn is_piped() -> bool {
    !io::stdin().is_terminal()
}

fn start_of(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    stream.take(START_BYTES).read_to_end(&mut start)?;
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
