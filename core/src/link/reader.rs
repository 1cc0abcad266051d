//! What a link holds. Nothing else decides that.

use super::Link;
use super::code::{BYTES, SOURCE};
use super::writer::{ORIGINS, RUNTIMES, SIZE_BASES, UNKNOWN, absent_spills, count_keys};
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::document::{Access, Argument, Context, Document, Kind, Pair, Size, Typed, Usage};
use crate::kernel::Code;
use crate::kinds::{self, config, descriptor};
use crate::launch::grid;
use crate::limits::text::PAIRS;

use crate::target::{Cap, Target, cap};
use crate::{r600, text};

/// The keys that hold content. Where a link has several, the first of these counts.
const CONTENT_KEYS: [&str; 6] = ["kd", "cfg", "words", r600::LINK_KEY, BYTES, SOURCE];

impl Link {
    fn content_entry(&self) -> Option<(&'static str, &str)> {
        CONTENT_KEYS.into_iter().find_map(|key| Some((key, self.get(key)?)))
    }

    pub fn has_content(&self) -> bool {
        self.content_entry().is_some()
    }

    /// Whether it holds an R600 program or, holding nothing, names that view.
    pub fn is_r600(&self) -> bool {
        match self.content_entry() {
            Some((key, _)) => key == r600::LINK_KEY,
            None => self.get("view") == Some("r600"),
        }
    }

    /// Whatever is damaged is left out and reported.
    pub fn content(&self, problems: &mut Vec<Diagnostic>) -> Option<Content> {
        problems.extend(self.version_warning());
        let mut reader = Reader { link: self, problems };
        let mut document = match self.content_entry()? {
            ("kd", hex) => reader.descriptor(hex),
            ("cfg", pairs) => {
                let pairs = reader.pairs(pairs);
                config::stream(reader.target_for(&config::KIND), &pairs)
            }
            ("words", words) => reader.words(words)?,
            (BYTES | SOURCE, _) => {
                let target = reader.target(cap::AMDGCN, "such instruction", Target::default());
                let lanes = reader.checked("wave_size", |lanes| target.gpu.has_wave_size(lanes));
                let wave_size = lanes.unwrap_or(target.gpu.default_wave_size());
                return Some(Content::Code { target, wave_size, code: reader.code() });
            }
            (_, source) => {
                let gpu = reader.r600_target().gpu;
                return Some(Content::R600 { gpu, source: source.to_owned() });
            }
        };
        reader.facts(&mut document);
        let mut content = Content::from(document);
        if let Some(kernel) = content.kernel_mut().filter(|_| self.has_code()) {
            kernel.code = Some(reader.code());
        }
        Some(match content {
            Content::Kernel(kernel) if self.has_launch() => {
                let setup = self.launch(problems).fitted(&kernel.bits);
                Content::Launch(kernel, Box::new(setup))
            }
            other => other,
        })
    }

    /// The content's bits.
    pub fn document(&self, problems: &mut Vec<Diagnostic>) -> Option<Document> {
        self.content(problems)?.document().cloned()
    }

    /// The processor for its R600 program, or for that view's first preset.
    pub fn r600_target(&self, problems: &mut Vec<Diagnostic>) -> Target {
        Reader { link: self, problems }.r600_target()
    }
}

pub(super) struct Reader<'a> {
    pub link: &'a Link,
    pub problems: &'a mut Vec<Diagnostic>,
}

impl Reader<'_> {
    fn damaged(&mut self, message: String) {
        self.problems.push(Diagnostic::warning("damaged-link", message));
    }

    fn left_out(&mut self, key: &str, value: &str) {
        self.damaged(format!(
            "the link's `{key}` cannot be {}, so it is left out",
            text::quote(value)
        ));
    }

    pub fn parsed<T>(&mut self, key: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let typed = self.link.get(key)?;
        let value = parse(typed);
        if value.is_none() {
            self.left_out(key, typed);
        }
        value
    }

    fn choice<T: Copy>(&mut self, key: &str, words: &[(&str, T)]) -> Option<T> {
        self.parsed(key, |typed| Some(words.iter().find(|(word, _)| *word == typed)?.1))
    }

    fn checked(&mut self, key: &str, valid: impl Fn(u32) -> bool) -> Option<u32> {
        self.parsed(key, |typed| text::number(typed).filter(|&number| valid(number)))
    }

    fn number(&mut self, key: &str) -> Option<u32> {
        self.checked(key, |_| true)
    }

    fn switch(&mut self, key: &str) -> Option<bool> {
        self.checked(key, |value| value <= 1).map(|value| value == 1)
    }

    /// The link's GPU if that is among `on`, and else `fallback`.
    fn target(&mut self, on: Cap, noun: &str, fallback: Target) -> Target {
        let cause = match self.link.target() {
            Some(Ok(target)) if target.gpu.has(on) => return target,
            Some(Ok(target)) => format!("{target} has no {noun}s"),
            Some(Err(error)) => error.to_string(),
            None => "it names no GPU".to_owned(),
        };
        self.damaged(format!("the link is shown on {fallback}: {cause}"));
        fallback
    }

    fn target_for(&mut self, kind: &Kind) -> Target {
        self.target(kind.on, kind.title, kind.default_target())
    }

    fn r600_target(&mut self) -> Target {
        if self.link.get("gpu").is_none() {
            return r600::default_target();
        }
        self.target(cap::TERASCALE, "R600 program", r600::default_target())
    }

    fn descriptor(&mut self, text: &str) -> Document {
        let good = text.bytes().take_while(u8::is_ascii_hexdigit).count();
        let kept = (good / 2).min(descriptor::SIZE);
        let mut bytes = [0; descriptor::SIZE];
        let decoded = hex::decode_to_slice(&text[..kept * 2], &mut bytes[..kept]);
        if decoded.is_err() || kept < descriptor::SIZE {
            self.damaged(format!(
                "the link's descriptor breaks off after {kept} of 64 bytes; the rest are shown as 0"
            ));
        } else if text.len() > kept * 2 {
            let rest = text::quote(&text[kept * 2..]);
            self.damaged(format!("the link has {rest} after its descriptor, which is left out"));
        }
        descriptor::document(self.target_for(&descriptor::KIND), bytes)
    }

    fn code(&mut self) -> Code {
        let digits = self.link.get(BYTES).unwrap_or_default();
        let whole = digits.bytes().take_while(u8::is_ascii_hexdigit).count() / 2;
        if 2 * whole < digits.len() {
            self.damaged(format!("the link's code breaks off after {whole} bytes"));
        }
        Code::bare(hex::decode(&digits[..2 * whole]).unwrap_or_default())
    }

    fn words(&mut self, list: &str) -> Option<Document> {
        let kind = kinds::named(self.link.get("kind").unwrap_or_default());
        let kind = kind.map_err(|error| self.damaged(format!("in the link, {error}"))).ok()?;
        let mut words = Vec::new();
        for word in list.split(',').filter(|word| !word.is_empty()) {
            let value = text::hex_number(word);
            if value.is_none() {
                self.damaged(format!("the link's word {} is shown as 0", text::quote(word)));
            }
            words.push(value.unwrap_or(0));
        }
        let target = self.target_for(kind);
        let error = match Document::from_dwords(kind, target, &words) {
            Ok(document) => return Some(document),
            Err(error) => error,
        };
        let Size::Bytes(size) = kind.size else {
            self.damaged(format!("in the link, {error}"));
            return None;
        };
        self.damaged(format!("in the link, {error}; it is cut or filled with 0 to fit"));
        let mut bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        bytes.resize(size, 0);
        Document::new(kind, target, bytes).ok()
    }

    /// What the bits cannot hold.
    fn facts(&mut self, document: &mut Document) {
        let gpu = document.gpu();
        if let Some(name) = self.link.get("name").filter(|name| !name.is_empty()) {
            document.name = name.into();
        }
        if document.is_kernel() {
            if let Some(cov) = self.checked("cov", |cov| (2..=6).contains(&cov)) {
                document.cov = cov as u8;
            }
        } else {
            document.set_wave_size(self.checked("wave_size", |lanes| gpu.has_wave_size(lanes)));
        }
        let [vgprs, sgprs] = count_keys(document);
        document.typed = Typed {
            vgprs: self.number(vgprs),
            sgprs: self.number(sgprs),
            reserve_vcc: self.switch("reserve_vcc"),
            reserve_flat_scratch: self.switch("reserve_flat_scratch"),
            lds_bytes: self.number("lds_bytes"),
            scratch_bytes: self.number("scratch_bytes"),
        };
        let link = self.link;
        document.context = Context {
            workgroup_size: self.checked("workgroup_size", |size| size > 0),
            workgroup_size_is: self.choice("workgroup_size_is", &SIZE_BASES).unwrap_or_default(),
            launch_lds_bytes: self.number("launch_lds_bytes").unwrap_or(0),
            expects_launch_lds: self.switch("expects_launch_lds").unwrap_or(false),
            runtime: self.choice("runtime", &RUNTIMES).unwrap_or(document.context.runtime),
            required_shape: self.parsed("required_shape", |typed| grid::axes(typed, 1).ok()),

            usage: self.usage(),
            arguments: link.all("arg").filter_map(|arg| self.argument(arg)).collect(),
            ..Context::default()
        };
        document.context.spilled_vgprs = self.spills("spilled_vgprs", document);
        document.context.spilled_sgprs = self.spills("spilled_sgprs", document);
        document.access = self.access();
    }

    fn pairs(&mut self, text: &str) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for (index, pair) in text.split(',').filter(|pair| !pair.is_empty()).enumerate() {
            if index == PAIRS {
                self.damaged(format!(
                    "the link has more than {PAIRS} pairs; the rest are left out"
                ));
                break;
            }
            let halves = pair.split_once(':');
            match halves
                .and_then(|(address, value)| text::hex_number(address).zip(text::hex_number(value)))
            {
                Some(pair) => pairs.push(pair),
                None => self.left_out("cfg", pair),
            }
        }
        pairs
    }

    fn spills(&mut self, key: &str, document: &Document) -> Option<u32> {
        match self.link.get(key) {
            None => absent_spills(document),
            Some(UNKNOWN) => None,
            Some(_) => self.number(key),
        }
    }

    fn access(&mut self) -> Option<Access> {
        let offset = self.number("offset")?;
        Some(Access {
            index: self.number("index"),
            offset,
            soffset: self.number("soffset").unwrap_or(0),
            lane: self.checked("lane", |lane| lane < 64).unwrap_or(0),
        })
    }

    fn usage(&mut self) -> Option<Usage> {
        let origin = self.choice("used_by", &ORIGINS)?;
        let mut count = |key: &str| self.number(key).unwrap_or(0);
        Some(Usage {
            origin,
            vgprs: count("used_vgprs"),
            agprs: count("used_agprs"),
            sgprs: count("used_sgprs"),
            vcc: count("used_vcc") != 0,
        })
    }

    fn argument(&mut self, value: &str) -> Option<Argument> {
        let mut parts = value.splitn(4, ':');
        let mut next = || parts.next().unwrap_or_default();
        let Some((offset, size)) = text::number(next()).zip(text::number(next())) else {
            self.left_out("arg", value);
            return None;
        };
        Some(Argument { offset, size, kind: next().to_owned(), name: next().to_owned() })
    }
}
