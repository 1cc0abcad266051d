//! When no reader finds evidence: what was seen instead, and what to try.

use super::input::Input;
use crate::diagnostic::Diagnostic;
use crate::document::Size;
use crate::{kinds, text};

const OPEN_IT: &str = "open the file itself: drop it on the page, or run `wavebits inspect`";
const UNPACK_IT: &str = "unpack it, and open the files in it";
const TYPE_IT: &str = "give the text or the numbers that it shows";
const FORMS: &str =
    "give hex, a dump, named registers such as RSRC1=0xac0089, statistics, assembly or a link";

/// Each file format's offset and magic, what it is, and what to do with it.
#[rustfmt::skip]
const FORMATS: [(usize, &[u8], &str, &str); 16] = [
    (0, b"\x7fELF", "an ELF file", OPEN_IT),
    (0, b"__CLANG_OFFLOAD_BUNDLE__", "an offload bundle", OPEN_IT),
    (0, b"CCOB", "a compressed offload bundle", OPEN_IT),
    (0, b"\x10\xff\x10\xad", "a packager image", OPEN_IT),
    (0, b"KPAK", "a kpack archive", OPEN_IT),
    (0, b"!<arch>\n", "a static library", OPEN_IT),
    (0, b"BC\xc0\xde", "LLVM bitcode", "compile it, and open the code object"),
    (0, b"\x03\x02\x23\x07", "SPIR-V", "compile it, and give the driver's statistics or dump"),
    (257, b"ustar", "a tar archive", UNPACK_IT),
    (0, b"PK\x03\x04", "a zip archive", UNPACK_IT),
    (0, b"\x1f\x8b\x08", "gzip data", UNPACK_IT),
    (0, b"\x28\xb5\x2f\xfd", "zstd data", UNPACK_IT),
    (0, b"\xfd7zXZ", "xz data", UNPACK_IT),
    (0, b"\x89PNG", "a PNG image", TYPE_IT),
    (0, b"\xff\xd8\xff", "a JPEG image", TYPE_IT),
    (0, b"%PDF-", "a PDF document", TYPE_IT),
];

/// What a file of another format is, and what to do with it.
pub fn other_format(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let starts = |offset: usize, magic: &[u8]| {
        // A magic further in is also a word that a text could have there.
        bytes.get(offset..).is_some_and(|rest| rest.starts_with(magic))
            && (offset == 0 || bytes[..offset].contains(&0))
    };
    let found = FORMATS.iter().find(|(offset, magic, ..)| starts(*offset, magic));
    found.map(|&(_, _, what, help)| (what, help))
}

fn subject(input: &Input) -> String {
    input.options.file.as_deref().map_or("the input".to_owned(), text::quote)
}

fn unreadable(message: String, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error("unreadable-paste", message).help(help)
}

pub fn of_format(bytes: &[u8], input: &Input) -> Option<Diagnostic> {
    let (what, help) = other_format(bytes)?;
    let verb = if input.text.is_empty() { "is" } else { "shows the start of" };
    Some(unreadable(format!("{} {verb} {what}", subject(input)), help))
}

/// `how` is the way that the bytes were got.
pub fn of_bytes(bytes: &[u8], how: &str, input: &Input) -> Diagnostic {
    let gpu = input.target.gpu;
    let count = text::count(bytes.len() as u32, "byte");
    let seen = if bytes.iter().all(|&byte| byte == 0) {
        "which are all 0".to_owned()
    } else {
        format!("which are no descriptor, stream or other structure of {}", gpu.name)
    };
    let message = format!("read as {how}, {} holds {count}, {seen}", subject(input));
    let is_narrow_text =
        |pair: &[u8]| pair.contains(&0) && pair.iter().any(|byte| (9..127).contains(byte));
    if bytes.len() > 8 && bytes.chunks_exact(2).all(is_narrow_text) {
        return unreadable(
            message,
            "it looks like UTF-16 with no byte order mark; save it as UTF-8",
        );
    }
    let has_size = |size: Size| match size {
        Size::Bytes(size) => bytes.len() == size || size >= 64 && bytes.len().is_multiple_of(size),
        Size::Run { each, most, .. } => {
            bytes.len().is_multiple_of(each) && bytes.len() / each <= most
        }
    };
    let fitting = kinds::ALL.iter().filter(|kind| gpu.has(kind.on) && has_size(kind.size));
    let keys: Vec<String> = fitting.map(|kind| format!("`{}`", kind.key)).collect();
    // Past the largest of the small kinds, and short of a descriptor.
    if (33..64).contains(&bytes.len()) && gpu.has(kinds::descriptor::KIND.on) {
        let help =
            format!("a descriptor is 64 bytes, so this may lack its last {}", 64 - bytes.len());
        return Diagnostic::error("bad-length", message).help(help);
    }
    if keys.is_empty() {
        let help = "a descriptor is 64 bytes, and a register/value pair is 8";
        return Diagnostic::error("bad-length", message).help(help);
    }
    let keys = text::list(&keys, "or");
    unreadable(
        message,
        format!(
            "check the GPU; to read them anyway, name the kind: `wavebits decode` takes {keys} at this size"
        ),
    )
}

/// `number` is a slice of the text that looks like a value.
pub fn of_text(number: Option<&str>, input: &Input) -> Diagnostic {
    let subject = subject(input);
    let source = input.text;
    if source.trim().is_empty() {
        return unreadable(format!("{subject} is empty"), FORMS);
    }
    if let Some(help) = text::unreadable_encoding(source) {
        return unreadable(format!("{subject} is not text"), help);
    }
    if source.contains(".amdhsa_") && input.options.want.is_some() {
        return unreadable(format!("{subject} is assembly"), "`wavebits kd encode` reads that");
    }
    if source.contains(": segfault at ") {
        let message = format!("{subject} reports a crash on the CPU, and no fault of the GPU");
        return unreadable(message, "if `dmesg` has lines from amdgpu near it, paste those");
    }
    if source.contains("GPRS = ") {
        let message =
            format!("{subject} holds fields of a register, but not its name or its value");
        return unreadable(message, "paste the line above them too");
    }
    let Some(number) = number else {
        let first = source.trim_start().lines().next().unwrap_or_default();
        let message = format!(
            "no descriptor, register or count is in {subject}, which starts {}",
            text::quote(first)
        );
        return unreadable(message, FORMS);
    };
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let before = source[..text::span_in(source, number).start].trim_end_matches([' ', '\t']);
    let label =
        before.strip_suffix([':', '=', '>']).map(|label| label.trim_end_matches([' ', '=']));
    let is_name =
        |line: &&str| line.rsplit(|c| !is_in_word(c)).next().is_some_and(|it| it.contains('_'));
    let label = label.or(Some(before).filter(is_name).filter(|_| !source.contains("#define")));
    let label = label.map(|label| &label[label.trim_end_matches(is_in_word).len()..]);
    let shown = text::quote(number);
    let message = match label.filter(|label| !label.is_empty()) {
        Some(label) => format!(
            "{subject} gives {shown} for {}, which is no register of {} that this knows",
            text::quote(label),
            input.target.gpu.name
        ),
        None => format!("{subject} holds {shown}, but nothing says what that is"),
    };
    let help =
        "if it is a program's register, name it, as in RSRC1=0xac0089, or give the number alone";
    input.about(number, unreadable(message, help))
}
