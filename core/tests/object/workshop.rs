//! A temporary folder in which to make binaries and inspect them.

use std::io::Write;
use std::ops::ControlFlow;
use std::process::{Command, Output};
use std::sync::OnceLock;

use serde_json::Value;
use wavebits::read::object::{Found, Reader, Scanner};

use crate::common;

const TOOLS: &[&str] = &["clang-22", "clang-offload-packager-22", "ld.lld-22", "llc-14", "llc-22"];

pub const HIP: &str = "clang-22 -x hip -nogpulib -nogpuinc -O2 kernels.hip";
pub const TWO_GPUS: &str = "--offload-arch=gfx1100 --offload-arch=gfx90a:xnack+";
/// The kernels in `kernels.hip`.
pub const KERNELS: usize = 4;

pub struct Workshop(tempfile::TempDir);

impl Workshop {
    /// A folder that holds the sources; `None` without LLVM.
    pub fn open() -> Option<Workshop> {
        static HAVE_TOOLS: OnceLock<bool> = OnceLock::new();
        let shop = HAVE_TOOLS.get_or_init(|| common::have(TOOLS)).then(Workshop::empty)?;
        for source in
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/object/sources")).unwrap()
        {
            let source = source.unwrap();
            std::fs::copy(source.path(), shop.0.path().join(source.file_name())).unwrap();
        }
        Some(shop)
    }

    pub fn empty() -> Workshop {
        Workshop(tempfile::tempdir().unwrap())
    }

    /// Runs a shell command that must succeed, and returns what it prints.
    pub fn run(&self, command: &str) -> String {
        let output =
            Command::new("sh").args(["-c", command]).current_dir(&self.0).output().unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs a command with `-o name` added, and returns that file.
    pub fn make(&self, name: &str, command: &str) -> Vec<u8> {
        self.run(&format!("{command} -o {name}"));
        self.read(name)
    }

    /// `kernels.hip` as a linked code object.
    pub fn code_object(&self, name: &str, flags: &str) -> Vec<u8> {
        self.make(name, &format!("{HIP} --offload-device-only --no-gpu-bundle-output {flags}"))
    }

    pub fn path(&self) -> &std::path::Path {
        self.0.path()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wavebits"));
        command.arg("inspect").args(args).current_dir(&self.0);
        command
    }

    pub fn inspect(&self, args: &[&str]) -> Inspection {
        let Output { status, stdout, stderr } = self.command(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Inspection { status: status.code().unwrap(), out: text(stdout), err: text(stderr) }
    }

    /// The kernels of a file that must read without a problem.
    pub fn kernels(&self, name: &str) -> Vec<Value> {
        let inspection = self.inspect(&["--json", "--details", name]);
        assert_eq!((inspection.status, inspection.err.as_str()), (0, ""), "{name}");
        inspection.lines()
    }
}

pub struct Inspection {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Inspection {
    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Everything in a file, by way of the library.
pub fn read(file: Vec<u8>) -> Vec<Found> {
    let (mut reader, mut all) = (Reader::default(), Vec::new());
    for part in Scanner::new(&file).parts() {
        let _ = reader.read(part, &mut |found| {
            all.push(found);
            ControlFlow::Continue(())
        });
    }
    all
}

/// A plain bundle of these ids and contents.
pub fn bundle(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut table =
        [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &(entries.len() as u64).to_le_bytes()].concat();
    let mut offset = table.len() + entries.iter().map(|(id, _)| 24 + id.len()).sum::<usize>();
    for (id, contents) in entries {
        table.extend(
            [offset, contents.len(), id.len()].iter().flat_map(|&n| (n as u64).to_le_bytes()),
        );
        table.extend(id.bytes());
        offset += contents.len();
    }
    table.extend(entries.iter().flat_map(|(_, contents)| *contents));
    table
}

/// A bundle compressed with zlib, which Debian's clang never chooses.
pub fn zlib_bundle(plain: &[u8], version: u16) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(plain).unwrap();
    let packed = encoder.finish().unwrap();
    let sizes = match version {
        1 => (plain.len() as u32).to_le_bytes().to_vec(),
        2 => [packed.len() as u32 + 24, plain.len() as u32].map(u32::to_le_bytes).concat(),
        _ => [packed.len() as u64 + 32, plain.len() as u64].map(u64::to_le_bytes).concat(),
    };
    [b"CCOB", &version.to_le_bytes()[..], &[0, 0], &sizes, &[0; 8], &packed].concat()
}
