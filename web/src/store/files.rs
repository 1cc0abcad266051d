//! The builds that the Files view has open.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wavebits::Diagnostic;
use wavebits::read::triton::Sidecar;
use web_sys::File;

/// A file that the user gave, with its path inside any folder that came with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GivenFile {
    pub path: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub file: File,
}

/// One file, or the files of a folder that can hold kernels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub name: String,
    /// Each with what Triton wrote beside it. There is at least one.
    pub files: Rc<[(GivenFile, Sidecar)]>,
}

impl Build {
    pub fn bytes(&self) -> f64 {
        self.files.iter().map(|(given, _)| given.file.size()).sum()
    }

    /// When its newest file was written, in milliseconds since 1970.
    pub fn time(&self) -> f64 {
        self.files.iter().map(|(given, _)| given.file.last_modified()).fold(0.0, f64::max)
    }
}

/// Files that came together, and the one on show. A browser cannot save them.
#[derive(Clone, Debug, PartialEq)]
pub struct Dropped {
    /// What can be opened by itself, and whether it opens as a list of kernels.
    pub openable: Rc<[(Build, bool)]>,
    pub all: Rc<[GivenFile]>,
    pub chosen: usize,
}

#[derive(Clone, Debug)]
pub enum FilesAction {
    Open(Build),
    Compare {
        older: Build,
        newer: Build,
    },
    /// The build with this serial has given its first kernel.
    Found(u32),
    /// It has given none, for this reason.
    Failed(u32, Diagnostic),
    SetBaseline(Build),
    DropBaseline,
    SwapWithBaseline,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenBuild {
    /// Tells two drops of one file apart.
    pub serial: u32,
    pub build: Build,
}

/// A build that has given no kernel so far takes the place of one that has only once it does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holder {
    pub proven: Option<OpenBuild>,
    pub opening: Option<OpenBuild>,
}

impl Holder {
    pub fn latest(&self) -> Option<&OpenBuild> {
        self.opening.as_ref().or(self.proven.as_ref())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Files {
    pub listed: Holder,
    /// An older build. It stays when another is opened.
    pub baseline: Holder,
    serial: u32,
}

impl Files {
    fn numbered(&mut self, build: Build) -> Option<OpenBuild> {
        self.serial += 1;
        Some(OpenBuild { serial: self.serial, build })
    }

    fn opening(&mut self, serial: u32) -> Option<&mut Holder> {
        let is_it =
            |holder: &&mut Holder| holder.opening.as_ref().is_some_and(|it| it.serial == serial);
        [&mut self.listed, &mut self.baseline].into_iter().find(is_it)
    }

    pub(super) fn apply(&mut self, action: FilesAction) -> Result<(), Diagnostic> {
        match action {
            FilesAction::Open(build) => self.listed.opening = self.numbered(build),
            FilesAction::SetBaseline(build) => self.baseline.opening = self.numbered(build),
            FilesAction::Compare { older, newer } => {
                self.baseline.opening = self.numbered(older);
                self.listed.opening = self.numbered(newer);
            }
            FilesAction::DropBaseline => self.baseline = Holder::default(),
            FilesAction::SwapWithBaseline => std::mem::swap(&mut self.listed, &mut self.baseline),
            FilesAction::Found(serial) => {
                if let Some(holder) = self.opening(serial) {
                    holder.proven = holder.opening.take();
                }
            }
            // With nothing to go back to, the build stays and shows its own problems.
            FilesAction::Failed(serial, cause) => {
                if let Some(holder) = self.opening(serial).filter(|it| it.proven.is_some()) {
                    holder.opening = None;
                    return Err(cause);
                }
            }
        }
        Ok(())
    }
}
