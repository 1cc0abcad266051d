//! The arguments that name a target and an input, and reading that input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::Diagnostic;
use crate::command::{Input, unreadable};
use crate::limits::text::{self as limits, INPUT_BYTES};
use crate::read::{asm, paste};
use crate::target::Target;
use crate::text;

#[derive(clap::Args)]
pub struct TargetArg {
    /// A target id (gfx90a:xnack+), code name (tahiti) or product (mi300x)
    #[arg(short, long, value_name = "GPU")]
    pub target: Option<Target>,
}

impl TargetArg {
    /// For input that cannot name its own target. Without one, this is wrong usage.
    pub fn required(&self) -> Target {
        self.or_named_in(&Input::default())
    }

    /// The flag, or else the GPU that the input names.
    pub fn or_named_in(&self, input: &Input) -> Target {
        self.target.or_else(|| paste::named_target(&input.text())).unwrap_or_else(|| {
            let message =
                "name a GPU with -t, such as `-t gfx942`; `wavebits targets` lists them\n";
            clap::Error::raw(clap::error::ErrorKind::MissingRequiredArgument, message).exit()
        })
    }
}

#[derive(clap::Args)]
pub struct FileArg {
    /// The input; standard input when absent or `-`
    pub file: Option<PathBuf>,
}

/// Looks as llvm-mc does, in the working folder and then in each given one, and last beside `input`.
pub fn includes(given: &[PathBuf], input: Option<&Path>) -> asm::Includes {
    let mut folders = vec![PathBuf::new()];
    folders.extend_from_slice(given);
    folders.extend(input.and_then(Path::parent).map(Path::to_owned));
    asm::Includes::new(move |name| {
        let mut paths = folders.iter().map(|folder| folder.join(name));
        let found = paths.find(|path| path.is_file())?;
        Some(read(Some(&found)).ok()?.text().into_owned())
    })
}

impl FileArg {
    pub fn read(&self) -> Result<Input, Diagnostic> {
        read(self.file.as_deref())
    }
}

pub fn read(path: Option<&Path>) -> Result<Input, Diagnostic> {
    let name = name_of(path);
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => read_all(File::open(path).map_err(|error| unreadable(&name, &error))?, name),
        None => read_all(io::stdin(), name),
    }
}

pub fn name_of(path: Option<&Path>) -> String {
    let path = path.filter(|path| *path != Path::new("-"));
    path.map_or("<stdin>".into(), |path| text::printable(&path.to_string_lossy()))
}

pub fn read_all(stream: impl Read, name: String) -> Result<Input, Diagnostic> {
    let mut bytes = Vec::new();
    match stream.take(INPUT_BYTES as u64 + 1).read_to_end(&mut bytes) {
        Err(error) => Err(unreadable(&name, &error)),
        Ok(size) if size > INPUT_BYTES => Err(limits::exceeded("bytes of text", INPUT_BYTES)),
        Ok(_) => Ok(Input { name, bytes }),
    }
}
