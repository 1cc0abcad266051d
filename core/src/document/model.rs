//! A document, and the rows that describe its kind. Their functions take a document in turn, so
//! they are declared together.

use std::ops::Range;
use std::sync::Arc;

use super::{Access, Amount, Context, Layout, Notation, Role, Size, Slots, Typed, rule};
use crate::diagnostic::Diagnostic;
use crate::register::{Handle, Register};
use crate::scale::Scale;
use crate::target::{Cap, Gpu, Target};

pub const DEFAULT_COV: u8 = 6;

pub const DEFAULT_NAME: &str = "k";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub target: Target,
    pub kind: &'static Kind,
    /// A [`Role::Kernel`] always has one, and a stream may.
    pub name: Arc<str>,
    /// The code object version. It changes which directives are printed, never a byte.
    pub cov: u8,
    pub typed: Typed,
    pub context: Context,
    /// An access to try a buffer resource with.
    pub access: Option<Access>,
    /// For kinds that do not record it, though counts depend on it. `None` is the GPU's default.
    pub(super) told_wave_size: Option<u32>,
    pub(super) bytes: Vec<u8>,
    /// What [`Layout::Walk`] found in the bytes.
    pub(super) slots: Slots,
}

/// A document on its new GPU, and a sentence for each thing that could not carry over.
pub type Moved = (Document, Vec<String>);

pub type Rule = rule::Rule<Document>;

pub struct Kind {
    /// Its name in links, commands and JSON.
    pub key: &'static str,
    /// A noun that can follow "a" or "no".
    pub title: &'static str,
    /// One line on what it is for.
    pub about: &'static str,
    pub on: Cap,
    /// GPUs that have it too, in a layout that is not public.
    pub unpublished: Cap,
    pub role: Role,
    pub notation: Notation,
    /// The code object version that it belongs to when nothing says.
    pub cov: u8,
    pub size: Size,
    pub layout: Layout,
    /// The words of its own that a [`Layout::Walk`] may find.
    pub walked_words: &'static [&'static Register],
    /// The same kind with more or fewer of its words, as a buffer's word 3 is often given alone.
    pub other_size: Option<&'static Kind>,
    /// Bytes outside every word that may hold anything. All others outside words are reserved.
    pub free_bytes: Range<usize>,
    /// Turns zeros into what `encode` starts from.
    pub defaults: fn(&mut Document),
    /// The same intent on another GPU.
    pub retarget: fn(&Document, Target) -> Result<Moved, Diagnostic>,
    /// Brings along what follows from an edit. It is given the document as it was before.
    pub follow: fn(&mut Document, &Document),
    /// For a kind whose SGPR field counts more than the number that people type.
    pub sgprs: Option<&'static OwnCount>,
    pub operand: Option<Operand>,
    /// What it does, in sentences. The first can stand alone.
    pub in_words: fn(&Document) -> Vec<String>,
    /// For a pattern of lanes, the lane that a lane reads.
    pub source_lane: Option<SourceLane>,
    pub values: &'static [Value],
    pub rules: &'static [Rule],
    pub texts: &'static [Text],
    pub presets: &'static [Preset],
}

pub type SourceLane = fn(&Document, u32) -> Option<u32>;

/// The structure as an instruction's operand.
pub struct Operand {
    pub print: fn(&Document) -> String,
    pub parse: fn(Target, &str) -> Result<Document, Diagnostic>,
}

/// A form in which people copy the structure.
pub struct Text {
    pub title: &'static str,
    pub write: fn(&Document) -> String,
}

/// A realistic structure to start from.
pub struct Preset {
    pub title: &'static str,
    /// The GPU that it was made for.
    pub gpu: &'static str,
    pub build: fn(Target) -> Result<Document, Diagnostic>,
}

/// A count that does not follow from its field's scale alone.
pub struct OwnCount {
    pub read: fn(&Document) -> u32,
    pub most: fn(&Document) -> u32,
    pub bits: fn(&Document, u32) -> u32,
    /// The way from the count to the bits, line by line.
    pub arithmetic: fn(&Document, Scale) -> Vec<String>,
}

pub struct Value {
    /// Its key in JSON and in `NAME=VALUE`.
    pub name: &'static str,
    /// A few plain words for a control.
    pub label: &'static str,
    pub meaning: &'static str,
    pub form: Form,
}

/// How a value is stored. Pieces come lowest first, and those that the GPU lacks are left out.
pub enum Form {
    Count(&'static [Handle]),
    LessOne(&'static [Handle]),
    Signed(&'static [Handle]),
    /// With this many low bits left out.
    Address(&'static [Handle], u32),
    /// The name that the field's row gives its value.
    Named(Handle),
    /// One of the names that a GPU has for the pieces together. Other bits read as hex.
    Choice(&'static [Handle], fn(&Gpu) -> &'static [(String, u64)]),
    /// The field is its log2. The number is the largest that makes sense.
    PowerOfTwo(Handle, u32),
    /// The inner form counts 256ths.
    Fraction(&'static Form),
    /// Only some documents have it, such as the depth of a 3D image.
    When(fn(&Document) -> bool, &'static Form),
    List(&'static [Form]),
    Custom {
        /// The fields that it lights.
        pieces: &'static [Handle],
        read: fn(&Document) -> Option<Amount>,
        write: fn(&mut Document, &str) -> Result<(), Diagnostic>,
    },
}
