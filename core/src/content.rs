//! What an input holds. Every way in gives a list of these, and every command takes that list.

use crate::diagnostic::{Diagnostic, Severity};
use crate::document::{Document, Role};
use crate::flow;
use crate::isa::InstructionSet;
use crate::kernel::{Code, Kernel, lint};
use crate::kinds::{config, pm4};
use crate::launch::{self, Setup};
use crate::r600;
use crate::target::{Gpu, Target};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// A structure that launches no waves itself, such as a buffer or a packet.
    Bits(Document),
    Kernel(Kernel),
    Launch(Kernel, Box<Setup>),
    /// Instructions with no descriptor.
    Code {
        target: Target,
        wave_size: u32,
        code: Code,
    },
    R600 {
        gpu: &'static Gpu,
        source: String,
    },
}

impl From<Document> for Content {
    fn from(document: Document) -> Content {
        match document.kind.role {
            Role::Other => Content::Bits(document),
            Role::Kernel | Role::Stream => Content::Kernel(Kernel::new(document)),
        }
    }
}

impl Content {
    pub fn target(&self) -> Target {
        match self {
            Content::Bits(document) => document.target,
            Content::Kernel(kernel) | Content::Launch(kernel, _) => kernel.target(),
            Content::Code { target, .. } => *target,
            Content::R600 { gpu, .. } => Target::new(gpu),
        }
    }

    pub fn document(&self) -> Option<&Document> {
        match self {
            Content::Bits(document) => Some(document),
            _ => self.kernel().map(|kernel| &kernel.bits),
        }
    }

    pub fn document_mut(&mut self) -> Option<&mut Document> {
        match self {
            Content::Bits(document) => Some(document),
            _ => self.kernel_mut().map(|kernel| &mut kernel.bits),
        }
    }

    pub fn kernel(&self) -> Option<&Kernel> {
        let (Content::Kernel(kernel) | Content::Launch(kernel, _)) = self else { return None };
        Some(kernel)
    }

    /// Its instructions, with their wave size.
    pub fn code(&self) -> Option<(&Code, u32)> {
        match self {
            Content::Code { code, wave_size, .. } => Some((code, *wave_size)),
            _ => self.kernel().and_then(|it| Some((it.code.as_ref()?, it.bits.wave_size()))),
        }
    }

    pub fn code_mut(&mut self) -> Option<&mut Code> {
        match self {
            Content::Code { code, .. } => Some(code),
            _ => self.kernel_mut()?.code.as_mut(),
        }
    }

    pub fn kernel_mut(&mut self) -> Option<&mut Kernel> {
        let (Content::Kernel(kernel) | Content::Launch(kernel, _)) = self else { return None };
        Some(kernel)
    }

    /// Every program that it launches: its own, or that of each dispatch in a command stream.
    pub fn into_kernels(self) -> Vec<Kernel> {
        match self {
            Content::Kernel(kernel) | Content::Launch(kernel, _) => vec![kernel],
            Content::Bits(stream) if stream.kind == &pm4::KIND => dispatched(&stream),
            Content::R600 { gpu, source } => {
                let assembly = r600::assemble(gpu, &source).ok();
                let stream = assembly.map(|it| config::stream(Target::new(gpu), &it.pairs));
                stream.into_iter().map(Kernel::new).collect()
            }
            Content::Bits(_) | Content::Code { .. } => Vec::new(),
        }
    }

    /// What lint says of it, the worst first. An R600 program's remarks come with its reading.
    pub fn findings(&self) -> Vec<Diagnostic> {
        match self {
            Content::Bits(document) => {
                lint::check(document).into_iter().map(|finding| finding.diagnostic).collect()
            }
            Content::Kernel(kernel) => flow::findings(kernel),
            Content::Launch(kernel, setup) => {
                let launched = setup.launch(&kernel.bits);
                let mut found = launched.map_or_else(|error| vec![error], |it| it.diagnostics);
                // A stream leaves registers set that this program does not use.
                if !launch::has_own_grid(&kernel.bits) {
                    found.splice(0..0, flow::findings(kernel));
                }
                found.sort_by_key(|diagnostic| diagnostic.severity);
                found
            }
            Content::Code { target, wave_size, code } => {
                bare_warnings(target.gpu, *wave_size, code)
            }
            Content::R600 { .. } => Vec::new(),
        }
    }
}

/// The notes are left out: they are about live registers, which only a kernel's report counts.
fn bare_warnings(gpu: &'static Gpu, wave_size: u32, code: &Code) -> Vec<Diagnostic> {
    let Ok(set) = InstructionSet::of(gpu, wave_size) else { return Vec::new() };
    let found = flow::Analysis::of_bare(set, code).findings.into_iter().map(|it| it.diagnostic);
    found.filter(|it| it.severity != Severity::Note).collect()
}

fn dispatched(stream: &Document) -> Vec<Kernel> {
    let mut kernels = Vec::new();
    for (number, dispatch) in (1..).zip(pm4::dispatches(stream)) {
        let mut state = dispatch.state(stream.target);
        state.name = format!("dispatch {number}").into();
        kernels.push(Kernel::new(state));
    }
    kernels
}
