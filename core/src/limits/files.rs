//! Limits on binary files. `docs/files.md` states them for users.

const MIB: u64 = 1 << 20;

/// Containers inside containers: an archive of host objects with bundles is three deep.
pub const NESTING: usize = 6;

/// Entries in one offload bundle. Real ones have one for each target.
pub const BUNDLE_ENTRIES: u64 = 4096;

/// Files in an archive, or sections with GPU code in a host file.
pub const MEMBERS: usize = 100_000;

/// Bytes in a bundle entry's id, a section's name or an archive member's name.
pub const LABEL_BYTES: usize = 1024;

/// Bytes in one table that is held whole: symbols, their names, section headers or notes.
pub const TABLE_BYTES: u64 = 128 * MIB;

/// Bytes in one code object inside a compressed bundle, which is unpacked into memory.
pub const UNPACKED_OBJECT_BYTES: u64 = 256 * MIB;

/// The largest zstd window, which is also the largest that clang asks for.
pub const ZSTD_WINDOW_BYTES: u64 = 128 * MIB;

/// Bytes that any file may unpack to, on top of [`UNPACK_RATIO`] times its own size.
pub const UNPACK_ALLOWANCE_BYTES: u64 = 512 * MIB;

/// How many times its own size a file may unpack to.
pub const UNPACK_RATIO: u64 = 200;

/// Kernels in one code object.
pub const KERNELS_PER_OBJECT: usize = 200_000;

/// Bytes in all the kernel names of one code object. Symbols can share a long name.
pub const NAME_BYTES_PER_OBJECT: usize = 64 << 20;

/// Bytes in one symbol's name, and in its demangled form.
pub const NAME_BYTES: usize = 64 << 10;

/// Arguments of one kernel.
pub const ARGUMENTS: usize = 4096;

/// Register and value pairs of one program or pipeline. LLVM writes at most a few dozen.
pub const PAIRS: usize = 512;

/// Bytes in an `.AMDGPU.config` section.
pub const CONFIG_BYTES: usize = 1 << 20;

/// Stages in all the PAL pipelines of one code object, which as a rule has one pipeline.
pub const PAL_STAGES: usize = 256;

/// Damaged parts after which the rest of a file is given up.
pub const PROBLEMS: usize = 1000;

/// Rows in the page's table. Firefox cannot scroll an element that is much taller.
pub const TABLE_ROWS: usize = 500_000;

/// Bytes in the YAML metadata of one v2 code object.
pub const YAML_BYTES: usize = 16 << 20;

/// Lists and maps inside one another in YAML metadata.
pub const METADATA_NESTING: usize = 32;

/// Notes that are looked at in one code object. Linking can leave one for each kernel.
pub const NOTES: usize = KERNELS_PER_OBJECT;

/// Bytes that `inspect` takes from a pipe, which it has to copy to a temporary file.
pub const PIPED_BYTES: u64 = 2048 * MIB;

/// Relocations in one code object.
pub const RELOCATIONS: usize = 4_000_000;

/// Bytes of code and data in one code object whose code is read.
pub const IMAGE_BYTES: u64 = 256 * MIB;

/// Bytes of code that a command holds at once. `inspect` and `disasm` hold one object's at a time.
pub const HELD_CODE_BYTES: usize = 256 << 20;

/// Entries that are looked at under one folder.
pub const FOLDER_ENTRIES: usize = 1_000_000;
