//! The arguments that name a target and an input, and reading that input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use wavebits::Diagnostic;
use wavebits::limits::text::{self as limits, INPUT_BYTES};
use wavebits::target::Target;
use wavebits::text;

#[derive(clap::Args)]
pub struct TargetArg {
    /// A target id (gfx90a:xnack+), code name (tahiti) or product (mi300x)
    #[arg(short, long, value_name = "GPU")]
    pub target: Option<Target>,
}

impl TargetArg {
    /// For input that cannot name its own target. Without one, this is wrong usage.
    pub fn required(&self) -> Target {
        self.target.unwrap_or_else(|| {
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

#[derive(Default)]
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}

impl FileArg {
    pub fn read(&self) -> Result<Input, Diagnostic> {
        read(self.file.as_deref())
    }
}

pub fn read(path: Option<&Path>) -> Result<Input, Diagnostic> {
    let path = path.filter(|path| *path != Path::new("-"));
    let name = path.map_or("<stdin>".into(), |path| text::printable(&path.to_string_lossy()));
    let mut bytes = Vec::new();
    let most = INPUT_BYTES as u64 + 1;
    let outcome = match path {
        Some(path) => File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
        None => io::stdin().take(most).read_to_end(&mut bytes),
    };
    match outcome {
        Err(error) => {
            Err(Diagnostic::error("unreadable-file", format!("cannot read {name}: {error}")))
        }
        Ok(size) if size > INPUT_BYTES => Err(limits::exceeded("bytes of text", INPUT_BYTES)
            .help("`wavebits inspect` reads binaries of any size")),
        Ok(_) => Ok(Input { name, bytes }),
    }
}
