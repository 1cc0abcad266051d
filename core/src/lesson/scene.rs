//! The state of any view, in the one shape that goals and spotlights look at.

use crate::document::Document;
use crate::r600::{self, Assembly};
use crate::read::link::Link;
use crate::target::Gpu;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// For an R600 program, its config stream.
    pub document: Document,
    pub program: Option<Assembly>,
}

impl Scene {
    /// `None` when the link holds nothing, or R600 source that does not assemble.
    pub fn of(link: &Link) -> Option<Scene> {
        if let Some(document) = link.document(&mut Vec::new()) {
            return Some(Scene { document, program: None });
        }
        let preset = Scene::is_r600(link).then_some(r600::explain::PRESETS[0].source)?;
        let target = link.target().unwrap_or(Ok(crate::presets::r600_target())).ok()?;
        let program =
            r600::assemble(target.gpu, link.get(r600::LINK_KEY).unwrap_or(preset)).ok()?;
        let document = Document::from_pairs(target, program.pairs.clone());
        Some(Scene { document, program: Some(program) })
    }

    pub fn is_r600(link: &Link) -> bool {
        link.get(r600::LINK_KEY).is_some() || link.get("view") == Some("r600")
    }

    /// Whether the link holds something that a step can start from.
    pub fn is_in(link: &Link) -> bool {
        link.get("kd").is_some() || link.get("cfg").is_some() || Scene::is_r600(link)
    }

    pub fn gpu(&self) -> &'static Gpu {
        self.document.gpu()
    }
}
