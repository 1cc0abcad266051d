//! Which of an input's kernels a command is about.

use std::collections::HashSet;
use std::sync::Arc;

use memchr::memmem::Finder;

use super::comparison;
use crate::diagnostic::Diagnostic;
use crate::kernel::Kernel;
use crate::target::Target;
use crate::text;

/// The words of a search.
#[derive(Clone, Default)]
pub struct Search(Vec<Finder<'static>>);

impl Search {
    pub fn new(words: &str) -> Search {
        let words = words.split_whitespace();
        Search(words.map(|word| Finder::new(&word.to_ascii_lowercase()).into_owned()).collect())
    }

    pub fn finds(&self, kernel: &Kernel) -> bool {
        self.0.is_empty() || self.finds_in(&searchable(kernel))
    }

    pub(super) fn finds_in(&self, text: &str) -> bool {
        self.0.iter().all(|word| word.find(text.as_bytes()).is_some())
    }
}

pub(super) fn searchable(kernel: &Kernel) -> String {
    let demangled = kernel.demangled.as_deref().unwrap_or_default();
    let mut text = [demangled, "\n", &kernel.bits.name].concat();
    text.make_ascii_lowercase();
    text
}

#[derive(Clone, Default)]
pub struct Filter {
    pub target: Option<Target>,
    words: String,
    search: Search,
    /// If given, only kernels with one of these symbols are wanted.
    symbols: Option<Arc<HashSet<Arc<str>>>>,
}

impl Filter {
    pub fn new(target: Option<Target>, words: Option<&str>) -> Filter {
        let words = words.unwrap_or_default();
        Filter { target, words: words.to_owned(), search: Search::new(words), symbols: None }
    }

    pub fn among(self, symbols: impl Iterator<Item = Arc<str>>) -> Filter {
        Filter { symbols: Some(Arc::new(symbols.collect())), ..self }
    }

    pub fn wants(&self, kernel: &Kernel) -> bool {
        self.wants_target(kernel.target()) && self.wants_name(kernel)
    }

    pub fn wants_name(&self, kernel: &Kernel) -> bool {
        self.search.finds(kernel)
            && self.symbols.as_ref().is_none_or(|it| it.contains(&kernel.bits.name))
    }

    /// A feature that either side leaves open matches both settings.
    pub fn wants_target(&self, built: Target) -> bool {
        let agree = |wanted: Option<bool>, built: Option<bool>| {
            wanted.is_none() || built.is_none() || wanted == built
        };
        self.target.is_none_or(|wanted| {
            wanted.gpu == built.gpu
                && agree(wanted.xnack, built.xnack)
                && agree(wanted.sramecc, built.sramecc)
        })
    }

    /// The one among `kernels` that is meant. An exact name wins, and repeats count once.
    pub fn only(&self, mut kernels: Vec<Kernel>) -> Result<Kernel, Diagnostic> {
        let is_called =
            |it: &Kernel| *it.bits.name == self.words || it.readable_name() == self.words;
        kernels.retain(|kernel| self.search.finds(kernel));
        if kernels.iter().any(is_called) {
            kernels.retain(is_called);
        }
        kernels.dedup_by(|a, b| comparison::is_same(a, b));
        if kernels.len() <= 1 {
            return kernels.pop().ok_or_else(Filter::no_match);
        }
        let examples: Vec<String> = kernels.iter().take(3).map(described).collect();
        let examples = text::list(&examples, "and");
        let message =
            format!("the input has {} such kernels, among them {examples}", kernels.len());
        Err(Diagnostic::error("several-kernels", message).help("choose one with -k and -t"))
    }

    pub fn no_match() -> Diagnostic {
        Diagnostic::error("no-kernel", "the input has no such kernel")
            .help("`wavebits inspect` lists its kernels")
    }
}

pub(super) fn described(kernel: &Kernel) -> String {
    format!("{} on {}", text::quote(kernel.readable_name()), kernel.target())
}
