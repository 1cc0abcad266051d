//! The state of any view, in the one shape that goals and spotlights look at.

use super::outcome::Outcome;
use crate::content::Content;
use crate::diagnostic::{Diagnostic, Severity};
use crate::document::Document;
use crate::kinds::config;
use crate::launch::Launch;
use crate::link::Link;
use crate::listing::Listing;
use crate::r600::{self, Assembly};
use crate::target::{Gpu, Target};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// For an R600 program, its config stream.
    pub document: Document,
    pub program: Option<Assembly>,
    /// For the Launch view, while its launch has a wave.
    pub launch: Option<Launch>,
    pub listing: Option<Listing>,
    /// Of the code, its descriptor and its launch together.
    pub(super) code_warnings: Option<u32>,
    pub(super) outcome: Option<Outcome>,
}

impl From<Document> for Scene {
    fn from(document: Document) -> Scene {
        Scene {
            document,
            program: None,
            launch: None,
            listing: None,
            code_warnings: None,
            outcome: None,
        }
    }
}

impl Scene {
    /// `None` when the link holds nothing, or source that does not assemble.
    pub fn of(link: &Link) -> Option<Scene> {
        let mut problems = Vec::new();
        let (gpu, source) = match link.content(&mut problems) {
            Some(Content::R600 { gpu, source }) => (gpu, source),
            Some(content) => return Scene::of_content(link, content),
            None if link.is_r600() => {
                (link.r600_target(&mut problems).gpu, r600::explain::PRESETS[0].source.to_owned())
            }
            None => return None,
        };
        let program = r600::assemble(gpu, &source).ok()?;
        let document = config::stream(Target::new(gpu), &program.pairs);
        Some(Scene { program: Some(program), ..Scene::from(document) })
    }

    fn of_content(link: &Link, mut content: Content) -> Option<Scene> {
        let mut scene = Scene::from(match &content {
            Content::Code { target, wave_size, .. } => {
                Listing::blank_kernel(*target, *wave_size).ok()?
            }
            other => other.document()?.clone(),
        });
        if link.has_code() {
            let listing = Listing::of_link(link, &content)?;
            if let Some(kernel) = content.kernel_mut() {
                kernel.code = Some(listing.code.clone());
            }
            let is_warning = |found: &&Diagnostic| found.severity <= Severity::Warning;
            scene.code_warnings = Some(content.findings().iter().filter(is_warning).count() as u32);
            scene.listing = Some(listing);
        }
        if let Content::Launch(kernel, setup) = &content {
            scene.launch = setup.launch(&kernel.bits).ok();
            scene.outcome =
                kernel.code.as_ref().and_then(|code| Outcome::of(&kernel.bits, code, setup));
        }
        Some(scene)
    }

    /// Whether the link holds something that a step can start from.
    pub fn is_in(link: &Link) -> bool {
        link.has_content() || link.is_r600()
    }

    pub fn gpu(&self) -> &'static Gpu {
        self.document.gpu()
    }
}
