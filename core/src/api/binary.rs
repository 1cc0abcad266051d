//! The kernels of code objects, bundles and libraries.

use std::cell::RefCell;
use std::io::{self, Read, Seek, SeekFrom};

use serde::{Serialize, Serializer};

use super::{Document, Target};
use crate::build::comparison::{Comparison, Verdict};
use crate::build::{self, Row, RowMaker, lines};
use crate::diagnostic::Diagnostic;
use crate::kernel::occupancy::Occupancy;
use crate::kernel::{self, Counts};
use crate::read::Reading;
use crate::read::object::{Reader, Source};

/// The kernels of a code object, an offload bundle, or a host file that holds them.
///
/// ```
/// # let dir = tempfile::tempdir()?;
/// # let path = dir.path().join("libheat.so");
/// # std::fs::write(&path, "not a library")?;
/// match wavebits::Binary::read(std::fs::File::open(path)?) {
///     Ok(binary) => {
///         for kernel in binary.kernels.iter().filter(|kernel| kernel.counts().spills() > Some(0)) {
///             println!("{} spills on {}", kernel.name(), kernel.target());
///         }
///     }
///     Err(error) => assert_eq!(error.code, "unreadable-part"),
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Binary {
    /// In the file's order.
    pub kernels: Vec<Kernel>,
    /// An error for each part that is damaged, and a note for each that holds no machine code.
    pub diagnostics: Vec<Diagnostic>,
}

/// One kernel or shader of a [`Binary`]. It serializes as a line of `wavebits inspect --json`.
#[derive(Clone, Debug)]
pub struct Kernel(Row);

/// A kernel that is not the same in two binaries.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct KernelDifference<'a> {
    /// What became of it.
    pub verdict: Verdict,
    /// `None` if it was added.
    pub before: Option<&'a Kernel>,
    /// `None` if it was removed.
    pub after: Option<&'a Kernel>,
}

impl Binary {
    /// Reads only the parts that it needs, so a library of gigabytes is fine. Bytes in memory go
    /// in an [`io::Cursor`]. It fails only when damage leaves no kernel at all.
    pub fn read(mut file: impl Read + Seek) -> Result<Binary, Diagnostic> {
        let size = file.seek(SeekFrom::End(0)).map_err(|error| {
            Diagnostic::error("unreadable-file", format!("cannot read the file: {error}"))
        })?;
        let source = Seekable { file: RefCell::new(file), size };
        let Reading { contents, remarks, .. } = Reader::default().read_all(&source);
        let mut maker = RowMaker::default();
        let rows = build::kernels_of(contents).into_iter().map(|kernel| Kernel(maker.row(kernel)));
        let binary = Binary { kernels: rows.collect(), diagnostics: remarks };
        match binary.diagnostics.iter().find(|found| found.is_error()) {
            Some(error) if binary.kernels.is_empty() => Err(error.clone()),
            _ => Ok(binary),
        }
    }

    /// The kernels that differ in `after`, worst first, matched by symbol and target.
    pub fn compare<'a>(&'a self, after: &'a Binary) -> Vec<KernelDifference<'a>> {
        let comparison = Comparison::new(&self.bare_kernels(), &after.bare_kernels());
        let mut differences = Vec::new();
        for difference in comparison.differences {
            differences.push(KernelDifference {
                verdict: difference.verdict(),
                before: difference.before.map(|side| &self.kernels[side.index]),
                after: difference.after.map(|side| &after.kernels[side.index]),
            });
        }
        differences
    }

    fn bare_kernels(&self) -> Vec<&kernel::Kernel> {
        self.kernels.iter().map(|kernel| &kernel.0.kernel).collect()
    }
}

impl Kernel {
    /// As the file spells it.
    pub fn symbol(&self) -> &str {
        &self.0.kernel.bits.name
    }

    /// The symbol, demangled where it is a C++ name.
    pub fn name(&self) -> &str {
        self.0.kernel.readable_name()
    }

    /// The GPU that it was built for.
    pub fn target(&self) -> Target {
        Target(self.0.kernel.target())
    }

    /// Its registers, memory and spills.
    pub fn counts(&self) -> &Counts {
        &self.0.counts
    }

    /// `None` before GFX6.
    pub fn occupancy(&self) -> Option<&Occupancy> {
        self.0.occupancy.as_ref()
    }

    /// What is likely to fail on a GPU, then notes.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// Its launch bits, with what the metadata says.
    pub fn document(&self) -> Document {
        Document(self.0.kernel.bits.clone())
    }
}

impl Serialize for Kernel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        lines::Line::new("", &self.0, true).serialize(serializer)
    }
}

struct Seekable<F> {
    file: RefCell<F>,
    size: u64,
}

impl<F: Read + Seek> Source for Seekable<F> {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut file = self.file.borrow_mut();
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }
}
