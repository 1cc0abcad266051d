//! What a run of bytes can be: descriptors, a config stream, PM4 packets or bare RSRC words.

use crate::diagnostic::Diagnostic;
use crate::document::{Document, Kind};
use crate::kinds::config::{self, Pair};
use crate::kinds::descriptor::{self};
use crate::limits::text::{self as limits, KERNELS, PAIRS};
use crate::register::{self, compute, pseudo};
use crate::target::{Target, cap};
use crate::text;

pub struct Meaning {
    pub what: String,
    pub documents: Vec<Document>,
}

impl Meaning {
    /// How unlikely the bits are: those that no program sets, and addresses that name nothing.
    pub fn oddness(&self) -> u32 {
        let of_document = |document: &Document| {
            let gpu = document.gpu();
            let in_words = document.words().map(|word| {
                let huge_size = word.address.is_none()
                    && word.register.name.ends_with("SIZE")
                    && word.value >> 20 != 0;
                let unknown = word.register == &register::UNKNOWN;
                let for_launch = word
                    .register
                    .fields(gpu)
                    .filter(|field| field.filled_at_launch && document.is_kernel());
                let stray = for_launch
                    .fold(word.register.reserved_mask(gpu), |mask, field| mask | field.mask());
                (word.value & stray).count_ones() + 8 * u32::from(huge_size || unknown)
            });
            in_words.sum::<u32>() + 4 * document.stray_bytes().len() as u32
        };
        self.documents.iter().take(16).map(of_document).sum()
    }
}

pub fn meanings(
    bytes: &[u8],
    target: Target,
    want: Option<&'static Kind>,
) -> Result<Vec<Meaning>, Diagnostic> {
    if let Some(kind) = container(bytes) {
        let error = Diagnostic::error("unreadable-paste", format!("this is the start of {kind}"));
        return Err(
            error.help("open the file itself: drop it on the page, or run `wavebits inspect`")
        );
    }
    let wants_stream = want == Some(&config::KIND);
    let wants_descriptor = want == Some(&descriptor::KIND);
    if let Some(kind) = want.filter(|_| !wants_stream && !wants_descriptor) {
        let documents = vec![Document::new(kind, target, bytes.to_vec())?];
        return Ok(vec![Meaning { what: text::with_article(kind.title), documents }]);
    }
    let mut found = Vec::new();
    let mut stream = |what: &str, pairs: Vec<Pair>| {
        found.push(Meaning {
            what: what.to_owned(),
            documents: vec![config::stream(target, &pairs)],
        })
    };
    let is_known = |address: u32| register::at_address(target.gpu, address).is_some();
    if !wants_descriptor && bytes.len().is_multiple_of(4) {
        let words: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let pairs = config::text::paired(&words).ok().filter(|pairs| !pairs.is_empty());
        let mostly_known = |pairs: &Vec<Pair>| {
            let known = || pairs.iter().filter(|pair| is_known(pair.0));
            2 * known().count() >= pairs.len()
                && known().any(|pair| pair.0 > pseudo::HIGHEST_ADDRESS)
        };
        if let Some(written) = pm4(&words) {
            stream("PM4 packets that set registers", written);
        } else if let Some(pairs) = pairs.filter(|pairs| wants_stream || mostly_known(pairs)) {
            stream("register/value pairs", pairs);
        } else if let (None, Some((first, second))) =
            (want, compute::RSRC1.address(target.gpu).zip(compute::RSRC2.address(target.gpu)))
        {
            match words[..] {
                [word] => {
                    stream("one word, assumed to be COMPUTE_PGM_RSRC1", vec![(first, word)]);
                    stream("one word, assumed to be COMPUTE_PGM_RSRC2", vec![(second, word)]);
                }
                [rsrc1, rsrc2] => stream(
                    "two words, assumed to be COMPUTE_PGM_RSRC1 and 2",
                    vec![(first, rsrc1), (second, rsrc2)],
                ),
                _ => {}
            }
        }
    }
    if let (whole @ [_, ..], []) = bytes.as_chunks::<{ descriptor::SIZE }>()
        && !wants_stream
        && target.gpu.has(cap::AMDGCN)
    {
        if whole.len() > KERNELS {
            return Err(limits::exceeded("kernels in one text", KERNELS));
        }
        let documents =
            (0..whole.len()).map(|index| nth_descriptor(whole, index, target, None)).collect();
        found.push(Meaning {
            what: text::count(whole.len() as u32, "kernel descriptor"),
            documents,
        });
    }
    if found.is_empty() { Err(wrong_length(bytes, target, want)) } else { Ok(found) }
}

/// Bytes hold no names, so they are numbered.
pub fn nth_descriptor(
    all: &[[u8; descriptor::SIZE]],
    index: usize,
    target: Target,
    cov: Option<u8>,
) -> Document {
    let mut name = String::with_capacity(8);
    name.push('k');
    if all.len() > 1 {
        name.push_str(itoa::Buffer::new().format(index));
    }
    let mut document = descriptor::document(target, all[index]);
    document.name = name;
    document.cov = cov.unwrap_or(document.cov);
    document
}

fn wrong_length(bytes: &[u8], target: Target, want: Option<&'static Kind>) -> Diagnostic {
    let error = Diagnostic::error(
        "bad-length",
        format!("this holds {}", text::count(bytes.len() as u32, "byte")),
    );
    match want {
        Some(kind) if kind == &config::KIND => {
            kind.require_size(bytes.len()).err().unwrap_or(error)
        }
        Some(_) => target
            .require_descriptors()
            .err()
            .unwrap_or(error.help("a descriptor is 64 bytes, or 128 hex digits")),
        None => error.help(format!(
            "a descriptor is 64, and these are not register/value pairs of {} either",
            target.gpu.name
        )),
    }
}

pub fn container(bytes: &[u8]) -> Option<&'static str> {
    let magics: [(&[u8], &str); 4] = [
        (b"\x7fELF", "an ELF file"),
        (b"__CLANG_OFFLOAD_BUNDLE__", "an offload bundle"),
        (b"CCOB", "a compressed offload bundle"),
        (b"\x10\xff\x10\xad", "a packager image"),
    ];
    magics.into_iter().find(|(magic, _)| bytes.starts_with(magic)).map(|(_, kind)| kind)
}

/// The registers that a run of whole type-3 packets writes.
fn pm4(mut words: &[u32]) -> Option<Vec<Pair>> {
    const SET_CONTEXT_REG: u32 = 0x69;
    const SET_SH_REG: u32 = 0x76;
    const SET_SH_REG_INDEX: u32 = 0x9b;
    let mut pairs = Vec::new();
    while let Some((&header, rest)) = words.split_first() {
        let (body, after) = rest
            .split_at_checked((header >> 16 & 0x3fff) as usize + 1)
            .filter(|_| header >> 30 == 3)?;
        let base = match header >> 8 & 0xff {
            SET_SH_REG | SET_SH_REG_INDEX => Some(0x2c00),
            SET_CONTEXT_REG => Some(0xa000),
            _ => None,
        };
        if let Some(base) = base {
            pairs.extend(
                (base + (body[0] & 0xffff)..).map(|dword| 4 * dword).zip(body[1..].iter().copied()),
            );
        }
        words = after;
    }
    (1..=PAIRS).contains(&pairs.len()).then_some(pairs)
}
