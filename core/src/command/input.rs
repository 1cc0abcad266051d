//! What a command is given, before it is read.

use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::read::triton::Sidecar;
use crate::read::{asm, object, paste};

#[derive(Default)]
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    pub fn argument(text: &str) -> Input {
        Input { name: "<argument>".to_owned(), bytes: text.as_bytes().to_vec() }
    }

    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        paste::text_of(&self.bytes)
    }

    /// For output that is about several inputs, and so shows none of their lines.
    pub fn placed(&self, said: Diagnostic) -> Diagnostic {
        let line = said.line.map(|line| format!(":{line}")).unwrap_or_default();
        let mut placed = said;
        if !self.name.is_empty() {
            placed.message = format!("{}{line}: {}", self.name, placed.message);
        }
        (placed.span, placed.program) = (None, None);
        placed
    }

    /// The name for a message, unless it is standard input or an argument.
    pub fn file(&self) -> Option<String> {
        Some(self.name.clone()).filter(|name| !name.is_empty() && !name.starts_with('<'))
    }
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct SourceArgs {
    /// The code object version, which decides what is printed but changes no byte [default: 6]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=6)))]
    pub cov: Option<u8>,
    /// Define a symbol before the text, as llvm-mc does
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME=VALUE", value_parser = crate::read::asm::definition))]
    pub defsym: Vec<(String, i64)>,
    /// Look here for `.include` files, before the input's own folder
    #[cfg_attr(feature = "cli", arg(short = 'I', long = "include-dir", value_name = "FOLDER"))]
    pub include_folders: Vec<PathBuf>,
}

/// Given the folders to look in, and the input's own path.
pub type FindIncludes = fn(&[PathBuf], Option<&Path>) -> asm::Includes;

/// One text or binary.
#[derive(Default)]
pub struct Source {
    /// A binary's has no bytes.
    pub input: Input,
    pub binary: Option<Box<dyn object::Source + Sync>>,
    pub path: Option<PathBuf>,
    pub sidecar: Sidecar,
    pub find_includes: Option<FindIncludes>,
}

impl From<Input> for Source {
    fn from(mut input: Input) -> Source {
        let mut source = Source::default();
        if object::is_binary(&input.bytes[..input.bytes.len().min(object::START_BYTES)]) {
            source.binary = Some(Box::new(std::mem::take(&mut input.bytes)));
        }
        Source { input, ..source }
    }
}

pub enum Given {
    One(Result<Source, Diagnostic>),
    /// Its name, and its files, each opened in its turn.
    Folder(String, Box<dyn Iterator<Item = Result<Source, Diagnostic>>>),
}

impl From<Source> for Given {
    fn from(source: Source) -> Given {
        Given::One(Ok(source))
    }
}

pub fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::error("unreadable-file", format!("cannot read {name}: {error}"))
}
