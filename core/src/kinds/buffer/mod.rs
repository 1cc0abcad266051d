//! Buffer resources (V#): the four SGPRs that every buffer instruction takes.

mod access;
mod builtin;
mod format;
mod known;
mod reach;
mod retarget;
mod rules;
mod shape;
mod words;

pub use access::{Located, Resource};
pub use known::Known;
pub use reach::{Reach, reach};
pub use shape::is_word3_alone;

use self::format::{formats, set_plain_format};
use self::shape::{Check, RAW, Shape};
use self::words::*;
use super::resource::{self, FORMAT_MEANING, SWIZZLE_MEANING};
use crate::diagnostic::Diagnostic;
use crate::document::{Amount, Document, Form, Kind, Layout, Preset, Size, Text, Value};
use crate::register::Register;
use crate::target::cap::AMDGCN;
use crate::target::{self, Target};
use crate::text;

pub static KIND: Kind = Kind {
    other_size: Some(&WORD3_ALONE),
    ..shared(16, &[(&WORD0, 0), (&WORD1, 4), (&WORD2, 8), (&WORD3, 12)])
};

/// Word 3 is the one that people keep as a constant.
static WORD3_ALONE: Kind = Kind { other_size: Some(&KIND), ..shared(4, &[(&WORD3, 0)]) };

const fn shared(size: usize, words: &'static [(&'static Register, usize)]) -> Kind {
    Kind {
        title: "buffer resource",
        about: "Where a buffer is, how big, and what an access past its end does (V#, or its word 3).",
        defaults,
        retarget: retarget::retarget,
        in_words,
        values: VALUES,
        rules: rules::RULES,
        texts: TEXTS,
        presets: PRESETS,
        ..Kind::plain("buffer", AMDGCN, Size::Bytes(size), Layout::Fixed(words))
    }
}

#[rustfmt::skip]
const VALUES: &[Value] = &[
    Value::new("base_address", "Base address", "The address of the first byte.", Form::Address(BASE, 0)),
    Value::new("stride", "Stride", "Bytes from one record to the next, before any scale. A raw buffer has 0.", Form::Count(STRIDE)),
    Value::new("num_records", "Records", "The count that the range check uses: bytes or records, as the GPU and the check decide.",
        Form::When(|document| !is_word3_alone(document), &Form::Count(RECORDS))),
    Value::new("size", "Size in bytes", "How many bytes the count of records stands for.", Form::Custom { pieces: RECORDS, read: read_size, write: write_size }),
    Value::new("format", "Format", FORMAT_MEANING, Form::Choice(FORMAT, formats)),
    Value::new("swizzle", "Channels", SWIZZLE_MEANING, Form::Custom {
        pieces: SELECTORS,
        read: |document| resource::read_swizzle(document, SELECTORS),
        write: |document, typed| resource::write_swizzle(document, SELECTORS, typed),
    }),
    Value::new("range_check", "Range check", "Which test makes an access out of range.", Form::Named(OOB_SELECT)),
];

const TEXTS: &[Text] = &[
    Text { title: "Word 3 as a #define", write: define },
    Text { title: "Builtin", write: builtin::call },
];

const PRESETS: &[Preset] = &[
    Preset {
        title: "1,024 floats, raw",
        gpu: "gfx942",
        build: |on| at_example_address(on, "size=4096"),
    },
    Preset {
        title: "256 float4 records",
        gpu: "gfx1100",
        build: |target| {
            let mut document = at_example_address(target, "stride=16")?;
            if document.gpu().has(CLASSIC) {
                document.put(OOB_SELECT, 0);
                document.assign("format", "32_32_32_32_FLOAT")?;
            }
            document.assign("size", "4096")?;
            Ok(document)
        },
    },
    Preset {
        title: "Scratch, interleaved by lane",
        gpu: "gfx900",
        build: |on| from_gfx900(on, &[0x1234_5000, 0x8000_7f00, u32::MAX, 0x00e0_0000]),
    },
    Preset {
        title: "Composable Kernel's word 3",
        gpu: "gfx942",
        build: |on| from_gfx900(on, &[0x0002_0000]),
    },
];

fn at_example_address(target: Target, settings: &str) -> Result<Document, Diagnostic> {
    Document::assigned(&KIND, target, &format!("base_address=0x7f0012345000 {settings}"))
}

fn from_gfx900(target: Target, words: &[u32]) -> Result<Document, Diagnostic> {
    let at_home = Document::from_dwords(&KIND, "gfx900".parse()?, words)?;
    Ok(at_home.retargeted(target)?.0)
}

/// What `make_buffer_rsrc` builds. Without a base and a count of records, that is word 3 alone.
pub fn from_builtin(
    target: Target,
    base_and_records: Option<(u64, u64)>,
    stride: u32,
    flags: u32,
) -> Result<Document, Diagnostic> {
    let (word1, word3) = builtin::words(target.gpu, stride, flags);
    let Some((base, records)) = base_and_records else {
        return Document::from_dwords(&KIND, target, &[word3]);
    };
    let mut document = Document::from_dwords(&KIND, target, &[0, word1, 0, word3])?;
    document.put_joined(BASE, base);
    document.put_joined(RECORDS, records);
    Ok(document)
}

pub fn adds_lane(document: &Document) -> bool {
    document.is_set(ADD_TID)
}

/// Word 3 alone with an example's other words in front. `None` for any other document.
pub fn completed(document: &Document) -> Option<Document> {
    let word3 = document.value(&WORD3).filter(|_| is_word3_alone(document))?;
    let mut whole = at_example_address(document.target, "num_records=4096").ok()?;
    whole.set_word(whole.index_of(&WORD3)?, word3);
    Some(whole)
}

/// A raw buffer, as RADV writes one.
fn defaults(document: &mut Document) {
    set_plain_format(document);
    document.put(RESOURCE_LEVEL, 1);
    if document.gpu().has(CLASSIC) {
        document.put(OOB_SELECT, RAW);
    }
    for (&selector, channel) in SELECTORS.iter().zip(4..) {
        document.put(selector, channel);
    }
}

fn record_bytes(document: &Document) -> Option<u64> {
    Shape::of(document).filter(|_| !is_word3_alone(document))?.record_bytes()
}

fn read_size(document: &Document) -> Option<Amount> {
    Some(Amount::Number((document.joined(RECORDS)? * record_bytes(document)?).into()))
}

fn write_size(document: &mut Document, typed: &str) -> Result<(), Diagnostic> {
    let Some(unit) = record_bytes(document).map(i128::from) else {
        let error = Diagnostic::error("unknown-field", "this buffer's range check sets no size");
        return Err(error.help("set num_records instead"));
    };
    let most = ((1 << document.width_of(RECORDS)) - 1) * unit;
    let fits = |bytes: &i128| (0..=most).contains(bytes) && bytes % unit == 0;
    let bytes = text::wide_amount(typed).filter(fits).ok_or_else(|| {
        let help = match unit {
            1 => format!("use 0 to {most}"),
            _ => format!("use a multiple of the stride, {unit}, up to {most}"),
        };
        Diagnostic::error("out-of-range", format!("size cannot be {}", text::quote(typed)))
            .help(help)
    })?;
    document.put_joined(RECORDS, (bytes / unit) as u64);
    Ok(())
}

fn in_words(document: &Document) -> Vec<String> {
    let Some(shape) = Shape::of(document) else {
        return vec!["What word 3 holds on this GPU is not public.".to_owned()];
    };
    let mut sentences = vec![effect(document, shape)];
    if let Some(swizzle) = shape.swizzle {
        let when = match (shape.swizzles(false), shape.swizzles(true)) {
            (true, _) => "",
            (false, true) => ", when the instruction has an index",
            (false, false) => ", but only once ADD_TID_ENABLE is set too",
        };
        sentences.push(format!(
            "Each {} records are interleaved, {} bytes at a time{when}.",
            swizzle.records, swizzle.element
        ));
    }
    if shape.adds_lane {
        let when = if shape.index_replaces_lane { ", unless the instruction has one" } else { "" };
        sentences.push(format!("Each lane adds its own number to the index{when}."));
    }
    if let Some(known) = Known::of(document).filter(|known| known.home_gpu().is_some()) {
        let home = target::describe(known.home);
        sentences.push(format!("Word 3 is the one that {} has for {home}.", known.writer));
    }
    sentences
}

/// What happens to a plain load, in one sentence.
fn effect(document: &Document, shape: Shape) -> String {
    if document.is_set(TYPE) {
        return "Not a buffer: instructions do nothing.".to_owned();
    }
    if shape::is_unbound(document) {
        return "Unbound: every load gives 0.".to_owned();
    }
    if rules::fails_when_raw(document) {
        return "With a stride of 0, every access is out of range, and loads give 0.".to_owned();
    }
    let sort = match (shape.adds_lane, shape.stride) {
        (true, 0) => "A buffer for each lane".to_owned(),
        (false, 0) => "A raw buffer".to_owned(),
        (_, stride) => format!("Records of {stride} bytes"),
    };
    let check = match shape.check {
        Check::Offset | Check::Distance { and_stride: false } => {
            "accesses are checked against the size"
        }
        Check::ByInstruction if shape.adds_lane => "only an instruction's own index is checked",
        Check::ByInstruction if shape.stride == 0 => "accesses are checked against the size",
        Check::Index | Check::ByInstruction => "the index is checked against the count",
        Check::IndexAndStride => {
            "the index is checked against the count, and the offset against the stride"
        }
        Check::Distance { and_stride: true } => {
            "accesses are checked against the size and the stride"
        }
        Check::Emptiness | Check::Nothing => "the range is not checked",
    };
    format!("{sort}: {check}.")
}

fn define(document: &Document) -> String {
    format!("#define BUFFER_RESOURCE_3RD_DWORD {:#010x}", document.value(&WORD3).unwrap_or(0))
}
