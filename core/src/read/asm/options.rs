//! What a caller says beside a source.

use std::fmt;
use std::rc::Rc;

use crate::target::Target;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub target: Target,
    /// The text may name another target, which then takes over.
    pub target_is_assumed: bool,
    pub cov: Option<u8>,
    /// Symbols defined before the text, as by `--defsym`.
    pub symbols: Vec<(String, i64)>,
    pub includes: Includes,
    /// Accept a block that was cut out of its file.
    pub fragments: bool,
    /// Also assemble the instructions, and give each kernel its code.
    pub with_code: bool,
    /// For code that belongs to no descriptor. By default it is the GPU's own.
    pub wave_size: Option<u32>,
}

type Lookup = dyn Fn(&str) -> Option<String>;

/// Gives the text of the file that an `.include` names. By default there is none.
#[derive(Clone, Default)]
pub struct Includes(Option<Rc<Lookup>>);

impl Includes {
    pub fn new(lookup: impl Fn(&str) -> Option<String> + 'static) -> Includes {
        Includes(Some(Rc::new(lookup)))
    }

    pub(super) fn find(&self, name: &str) -> Option<String> {
        self.0.as_ref()?(name)
    }
}

impl fmt::Debug for Includes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Includes")
    }
}
