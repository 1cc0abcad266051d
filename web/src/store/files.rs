//! The binaries that the Files view has open.

use wavebits::Diagnostic;
use web_sys::File;

#[derive(Clone, Debug)]
pub enum FilesAction {
    Open(File),
    /// The file with this serial has given its first kernel.
    Found(u32),
    /// It has given none, for this reason.
    Failed(u32, Diagnostic),
    SetBaseline(File),
    DropBaseline,
    SwapWithBaseline,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpenFile {
    /// Tells two drops of one file apart.
    pub serial: u32,
    pub file: File,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Files {
    /// The latest file that had kernels.
    pub listed: Option<OpenFile>,
    /// A file that has given no kernel so far. It takes the list's place once it does.
    pub opening: Option<OpenFile>,
    /// An older build. It stays when another file is opened.
    pub baseline: Option<OpenFile>,
    serial: u32,
}

impl Files {
    fn numbered(&mut self, file: File) -> Option<OpenFile> {
        self.serial += 1;
        Some(OpenFile { serial: self.serial, file })
    }

    pub(super) fn apply(&mut self, action: FilesAction) -> Result<(), Diagnostic> {
        let opening = self.opening.as_ref().map(|opening| opening.serial);
        match action {
            FilesAction::Open(file) => self.opening = self.numbered(file),
            FilesAction::SetBaseline(file) => self.baseline = self.numbered(file),
            FilesAction::DropBaseline => self.baseline = None,
            FilesAction::SwapWithBaseline => std::mem::swap(&mut self.listed, &mut self.baseline),
            FilesAction::Found(serial) if opening == Some(serial) => {
                self.listed = self.opening.take();
            }
            // With no list to go back to, the file stays and shows its own problems.
            FilesAction::Failed(serial, cause)
                if opening == Some(serial) && self.listed.is_some() =>
            {
                self.opening = None;
                return Err(cause);
            }
            FilesAction::Found(_) | FilesAction::Failed(..) => {}
        }
        Ok(())
    }
}
