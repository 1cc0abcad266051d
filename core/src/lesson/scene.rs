//! The state of any view, in the one shape that goals and spotlights look at.

use crate::content::Content;
use crate::document::Document;
use crate::kinds::config;
use crate::launch::Launch;
use crate::link::Link;
use crate::r600::{self, Assembly};
use crate::target::{Gpu, Target};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// For an R600 program, its config stream.
    pub document: Document,
    pub program: Option<Assembly>,
    /// For the Launch view, while its launch has a wave.
    pub launch: Option<Launch>,
}

impl Scene {
    /// `None` when the link holds nothing, or R600 source that does not assemble.
    pub fn of(link: &Link) -> Option<Scene> {
        let mut problems = Vec::new();
        let (gpu, source) = match link.content(&mut problems) {
            Some(Content::R600 { gpu, source }) => (gpu, source),
            Some(Content::Launch(kernel, setup)) => {
                let launch = setup.launch(&kernel.bits).ok();
                return Some(Scene { document: kernel.bits, program: None, launch });
            }
            Some(other) => {
                return Some(Scene {
                    document: other.document()?.clone(),
                    program: None,
                    launch: None,
                });
            }
            None if link.is_r600() => {
                (link.r600_target(&mut problems).gpu, r600::explain::PRESETS[0].source.to_owned())
            }
            None => return None,
        };
        let program = r600::assemble(gpu, &source).ok()?;
        let document = config::stream(Target::new(gpu), &program.pairs);
        Some(Scene { document, program: Some(program), launch: None })
    }

    /// Whether the link holds something that a step can start from.
    pub fn is_in(link: &Link) -> bool {
        link.has_content() || link.is_r600()
    }

    pub fn gpu(&self) -> &'static Gpu {
        self.document.gpu()
    }
}
