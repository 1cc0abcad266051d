//! Not knowing whether some lines are assembled.

use std::rc::Rc;

use crate::diagnostic::Diagnostic;

/// Why it is unknown whether some lines are assembled.
pub type Doubt = Rc<Diagnostic>;

/// A value that steers assembly, or why it cannot be had.
pub type Steering<T> = Result<T, Doubt>;

/// An `.if` whose `.endif` is still to come.
pub enum Branch {
    Taken,
    /// With the doubt that holds again after the `.endif`.
    Doubtful(Option<Doubt>),
}
