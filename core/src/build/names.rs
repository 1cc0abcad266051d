//! The names that kernels are listed by: C++ ones as people wrote them.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use cpp_demangle::{DemangleOptions, Symbol};

use crate::content::Content;
use crate::kernel::Kernel;
use crate::limits::files::NAME_BYTES;

/// Bytes of names to remember before starting afresh.
const REMEMBERED_BYTES: usize = 16 << 20;

/// The programs that some contents launch. One with no name is known by its number.
pub fn kernels_of(contents: Vec<Content>) -> Vec<Kernel> {
    let mut demangler = Demangler::default();
    let mut kernels: Vec<Kernel> = contents.into_iter().flat_map(Content::into_kernels).collect();
    for (number, kernel) in (1..).zip(&mut kernels) {
        if kernel.bits.name.is_empty() {
            kernel.bits.name = format!("program {number}").into();
        } else if kernel.demangled.is_none() {
            (_, kernel.demangled) = demangler.name(kernel.bits.name.as_bytes());
        }
    }
    kernels
}

/// Demangles each name once, though a library repeats it for every target.
#[derive(Default)]
pub struct Demangler {
    known: HashMap<Arc<str>, Option<Arc<str>>, foldhash::fast::RandomState>,
    bytes: usize,
}

impl Demangler {
    /// The symbol, and its C++ form if it has one. Copies share their text.
    pub fn name(&mut self, symbol: &[u8]) -> (Arc<str>, Option<Arc<str>>) {
        let symbol =
            str::from_utf8(symbol).map_or_else(|_| String::from_utf8_lossy(symbol), Into::into);
        if let Some((symbol, demangled)) = self.known.get_key_value(&*symbol) {
            return (symbol.clone(), demangled.clone());
        }
        if self.bytes > REMEMBERED_BYTES {
            *self = Self::default();
        }
        let demangled: Option<Arc<str>> = demangle(&symbol).map(Into::into);
        let symbol: Arc<str> = symbol.into();
        self.bytes += symbol.len() + demangled.as_deref().map_or(0, str::len);
        self.known.insert(symbol.clone(), demangled.clone());
        (symbol, demangled)
    }
}

fn demangle(symbol: &str) -> Option<String> {
    // Without the prefix, a C kernel called `f` would be read as the type `float`.
    if !symbol.starts_with("_Z") || is_slow_to_parse(symbol) {
        return None;
    }
    // Back-references let a short name stand for an exponentially long one.
    let room = NAME_BYTES.min(64 * symbol.len());
    let mut output = Bounded { text: String::with_capacity(2 * symbol.len()), room };
    // Every kernel returns void, and `256` reads better than `(unsigned int)256`.
    let options = DemangleOptions::new().no_return_type().hide_expression_literal_types();
    Symbol::new(symbol).ok()?.structured_demangle(&mut output, &options).ok()?;
    Some(output.text)
}

/// After a conversion operator (`cv`), the parser reads the arguments of a template parameter
/// (`T_I`, `T0_I`) twice, so nesting those doubles its work each time.
fn is_slow_to_parse(symbol: &str) -> bool {
    let Some((_, rest)) = symbol.split_once("cv") else { return false };
    let is_parameter =
        |at: usize| rest[..at].trim_end_matches(|c: char| c.is_ascii_digit()).ends_with('T');
    rest.match_indices("_I").filter(|&(at, _)| is_parameter(at)).count() > 4
}

struct Bounded {
    text: String,
    room: usize,
}

impl fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.room = self.room.checked_sub(text.len()).ok_or(fmt::Error)?;
        self.text.push_str(text);
        Ok(())
    }
}
