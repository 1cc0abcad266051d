//! Target ids: a processor and its xnack and sramecc settings.

use std::fmt;
use std::str::FromStr;

use super::{GPUS, Gpu, cap};
use crate::diagnostic::Diagnostic;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub gpu: &'static Gpu,
    /// `None` means that the code runs with the feature on or off.
    pub xnack: Option<bool>,
    pub sramecc: Option<bool>,
}

impl Target {
    pub fn new(gpu: &'static Gpu) -> Target {
        Target { gpu, xnack: None, sramecc: None }
    }

    /// Whether code has to allow for XNACK replay.
    pub fn xnack_possible(&self) -> bool {
        self.gpu.has(cap::XNACK) && self.xnack != Some(false)
    }

    /// The same settings on another processor, as far as it has them.
    pub fn moved_to(self, gpu: &'static Gpu) -> Target {
        Target {
            gpu,
            xnack: self.xnack.filter(|_| gpu.has(cap::XNACK)),
            sramecc: self.sramecc.filter(|_| gpu.has(cap::SRAMECC)),
        }
    }

    /// The features that the GPU has, each with its setting, in the order of a target id.
    pub fn features(self) -> impl Iterator<Item = (&'static str, Option<bool>)> {
        let all = [("sramecc", cap::SRAMECC, self.sramecc), ("xnack", cap::XNACK, self.xnack)];
        all.into_iter()
            .filter(move |&(_, feature, _)| self.gpu.has(feature))
            .map(|(name, _, setting)| (name, setting))
    }

    /// Takes a name that [`Target::features`] gave.
    pub fn with_feature(self, name: &str, setting: Option<bool>) -> Target {
        if name == "xnack" {
            Target { xnack: setting, ..self }
        } else {
            Target { sramecc: setting, ..self }
        }
    }

    pub fn require_descriptors(&self) -> Result<(), Diagnostic> {
        if self.gpu.has(cap::AMDGCN) {
            return Ok(());
        }
        let message = format!("{} has no kernel descriptors", self.gpu.name);
        Err(refusal(message).help("a config stream launches its programs"))
    }

    fn set_feature(&mut self, name: &str, on: Option<bool>) -> Result<(), Diagnostic> {
        let (setting, capability) = match name {
            "xnack" => (&mut self.xnack, cap::XNACK),
            "sramecc" | "sram-ecc" => (&mut self.sramecc, cap::SRAMECC),
            _ => {
                let message = format!("unknown target feature {}", text::quote(name));
                return Err(refusal(message).help("a target id takes `sramecc` and `xnack`"));
            }
        };
        if !self.gpu.has(capability) {
            let message = format!("{} has no {name} setting", self.gpu.name);
            return Err(refusal(message).help(format!("leave `{name}` out of the target id")));
        }
        if on.is_none() || setting.is_some_and(|earlier| Some(earlier) != on) {
            return Err(refusal(format!("write `{name}+` or `{name}-`, once")));
        }
        *setting = on;
        Ok(())
    }
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::error("unknown-target", message)
}

impl Default for Target {
    /// What is assumed when nothing names a GPU.
    fn default() -> Target {
        Target::new(Gpu::find("gfx942").unwrap_or(&GPUS[0]))
    }
}

impl FromStr for Target {
    type Err = Diagnostic;

    /// Takes `gfx90a:xnack+`, an alias or product, a triple in front, and code object v3's
    /// `gfx906+xnack+sram-ecc`.
    fn from_str(id: &str) -> Result<Target, Diagnostic> {
        let lower = id.trim().to_ascii_lowercase();
        // A product's name may have a `+` that starts no feature.
        if let Some(gpu) = Gpu::find(&lower).filter(|_| lower.contains("+ ")) {
            return Ok(Target::new(gpu));
        }
        let id = match lower.rfind("-gfx") {
            Some(dash) => &lower[dash + 1..],
            None => lower.rsplit("--").next().unwrap_or_default(),
        };
        let (name, features) = id.split_at(id.find([':', '+']).unwrap_or(id.len()));
        let gpu = Gpu::find(name).ok_or_else(|| {
            let known = GPUS.iter().flat_map(Gpu::names);
            refusal(format!("unknown GPU {}", text::quote(name))).help(
                text::did_you_mean(name, known)
                    .unwrap_or_else(|| "use a name such as gfx942, tahiti or MI300X".to_owned()),
            )
        })?;
        let mut target = Target::new(gpu);
        if let Some(old_style) = features.strip_prefix('+') {
            for feature in old_style.split('+') {
                target.set_feature(feature, Some(true))?;
            }
            return Ok(target);
        }
        for feature in features.split(':').skip(1).map(str::trim) {
            let name = feature.trim_end_matches(['+', '-']);
            target.set_feature(name, (name != feature).then(|| feature.ends_with('+')))?;
        }
        Ok(target)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.gpu.name)?;
        for (name, setting) in self.features() {
            if let Some(on) = setting {
                write!(f, ":{name}{}", if on { '+' } else { '-' })?;
            }
        }
        Ok(())
    }
}
