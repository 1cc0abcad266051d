//! A document as the keys of a link, and back.

use super::Link;
use crate::diagnostic::Diagnostic;
use crate::document::{Argument, Body, Context, Document, Origin, Typed, Usage};
use crate::kinds::config::{Config, Pair};
use crate::kinds::descriptor::{self, Descriptor};
use crate::limits::text::PAIRS;
use crate::target::{Target, cap};
use crate::text;

/// The keys of the two register counts, which mean different things in the two bodies.
fn count_keys(body: &Body) -> [&'static str; 2] {
    match body {
        Body::Descriptor(_) => ["next_free_vgpr", "next_free_sgpr"],
        Body::Config(_) => ["vgprs", "sgprs"],
    }
}

impl Document {
    pub fn link(&self) -> Link {
        let mut link = Link::for_target(self.target);
        let mut numbers = Vec::new();
        match &self.body {
            Body::Descriptor(descriptor) => {
                link.push("kd", hex::encode(descriptor.bytes));
                link.push("name", descriptor.name.clone());
                numbers.push(("cov", Some(descriptor.cov.into())));
            }
            Body::Config(config) => {
                link.push("cfg", config.compact());
                numbers.push(("wave_size", config.wave_size));
            }
        }
        let ([vgprs, sgprs], typed) = (count_keys(&self.body), self.typed);
        numbers.extend([
            (vgprs, typed.vgprs),
            (sgprs, typed.sgprs),
            ("reserve_vcc", typed.reserve_vcc.map(u32::from)),
            ("reserve_flat_scratch", typed.reserve_flat_scratch.map(u32::from)),
            ("lds_bytes", typed.lds_bytes),
            ("scratch_bytes", typed.scratch_bytes),
            ("workgroup_size", self.context.workgroup_size),
        ]);
        if let Some(usage) = self.context.usage {
            let origin = if usage.origin == Origin::Source { "source" } else { "metadata" };
            link.push("used_by", origin.to_owned());
            let counts = [
                ("used_vgprs", usage.vgprs),
                ("used_agprs", usage.agprs),
                ("used_sgprs", usage.sgprs),
                ("used_vcc", usage.vcc.into()),
                ("spilled_vgprs", usage.spilled_vgprs),
                ("spilled_sgprs", usage.spilled_sgprs),
            ];
            numbers.extend(counts.map(|(key, count)| (key, (count > 0).then_some(count))));
        }
        for (key, number) in numbers {
            if let Some(number) = number {
                link.push(key, number.to_string());
            }
        }
        for Argument { offset, size, kind, name } in &self.context.arguments {
            link.push("arg", format!("{offset}:{size}:{}:{name}", kind.replace(':', "_")));
        }
        link
    }
}

impl Link {
    /// The descriptor or stream that the link holds. Whatever is damaged is left out and reported.
    pub fn document(&self, problems: &mut Vec<Diagnostic>) -> Option<Document> {
        problems.extend(self.version_warning());
        let mut reader = Reader { link: self, problems };
        let mut body = match (self.get("kd"), self.get("cfg")) {
            (Some(hex), _) => Body::Descriptor(reader.descriptor(hex)),
            (_, Some(pairs)) => {
                Body::Config(Config { pairs: reader.pairs(pairs), wave_size: None })
            }
            _ => return None,
        };
        let target = reader.target(&body);
        if let Body::Config(config) = &mut body {
            config.wave_size = reader.checked("wave_size", |lanes| target.gpu.has_wave_size(lanes));
        }
        let [vgprs, sgprs] = count_keys(&body);
        let typed = Typed {
            vgprs: reader.number(vgprs),
            sgprs: reader.number(sgprs),
            reserve_vcc: reader.switch("reserve_vcc"),
            reserve_flat_scratch: reader.switch("reserve_flat_scratch"),
            lds_bytes: reader.number("lds_bytes"),
            scratch_bytes: reader.number("scratch_bytes"),
        };
        let context = Context {
            workgroup_size: reader.checked("workgroup_size", |size| size > 0),
            usage: reader.usage(),
            arguments: self.all("arg").filter_map(|arg| reader.argument(arg)).collect(),
        };
        Some(Document { target, body, typed, context })
    }
}

struct Reader<'a> {
    link: &'a Link,
    problems: &'a mut Vec<Diagnostic>,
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

    fn checked(&mut self, key: &str, valid: impl Fn(u32) -> bool) -> Option<u32> {
        let value = self.link.get(key)?;
        let number = text::number(value).filter(|&number| valid(number));
        if number.is_none() {
            self.left_out(key, value);
        }
        number
    }

    fn number(&mut self, key: &str) -> Option<u32> {
        self.checked(key, |_| true)
    }

    fn switch(&mut self, key: &str) -> Option<bool> {
        self.checked(key, |value| value <= 1).map(|value| value == 1)
    }

    fn target(&mut self, body: &Body) -> Target {
        let cause = match self.link.target() {
            Some(Ok(target)) if matches!(body, Body::Config(_)) || target.gpu.has(cap::AMDGCN) => {
                return target;
            }
            Some(Ok(target)) => format!("{target} has no kernel descriptors"),
            Some(Err(error)) => error.to_string(),
            None => "it names no GPU".to_owned(),
        };
        self.damaged(format!("the link is shown on {}: {cause}", Target::default()));
        Target::default()
    }

    fn descriptor(&mut self, text: &str) -> Descriptor {
        let good = text.bytes().take_while(u8::is_ascii_hexdigit).count();
        let kept = (good / 2).min(descriptor::SIZE);
        let mut descriptor = Descriptor::new([0; descriptor::SIZE]);
        let decoded = hex::decode_to_slice(&text[..kept * 2], &mut descriptor.bytes[..kept]);
        if decoded.is_err() || kept < descriptor::SIZE {
            self.damaged(format!(
                "the link's descriptor breaks off after {kept} of 64 bytes; the rest are shown as 0"
            ));
        } else if text.len() > kept * 2 {
            self.damaged(format!(
                "the link has {} after its descriptor, which is left out",
                text::quote(&text[kept * 2..])
            ));
        }
        if let Some(name) = self.link.get("name").filter(|name| !name.is_empty()) {
            descriptor.name = name.to_owned();
        }
        if let Some(cov) = self.checked("cov", |cov| (2..=6).contains(&cov)) {
            descriptor.cov = cov as u8;
        }
        descriptor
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

    fn usage(&mut self) -> Option<Usage> {
        let origin = match self.link.get("used_by")? {
            "source" => Origin::Source,
            "metadata" => Origin::Metadata,
            other => {
                self.left_out("used_by", other);
                return None;
            }
        };
        let mut count = |key: &str| self.number(key).unwrap_or(0);
        Some(Usage {
            origin,
            vgprs: count("used_vgprs"),
            agprs: count("used_agprs"),
            sgprs: count("used_sgprs"),
            vcc: count("used_vcc") != 0,
            spilled_vgprs: count("spilled_vgprs"),
            spilled_sgprs: count("spilled_sgprs"),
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
