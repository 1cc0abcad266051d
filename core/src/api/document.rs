//! One structure that can be read, changed and compared.

use std::fmt;

use super::Target;
use crate::compare::{self, Change};
use crate::diagnostic::Diagnostic;
use crate::document::{self, Amount};
use crate::kernel::occupancy::{self, Changes, Occupancy};
use crate::link::Link;

use crate::read::{Reading, asm, paste, request};
use crate::report::{self, Report};
use crate::{kernel, kinds};

/// A structure for one GPU, such as a kernel descriptor, a buffer resource or a packed operand.
///
/// A `kind` is one of [`Document::kinds`]. Unknown and reserved bits are kept. A method that fails
/// changes nothing.
///
/// ```
/// use wavebits::Document;
///
/// let mut kernel = Document::decode("descriptor", "gfx900".parse()?, &[0; 64])?;
/// kernel.set("next_free_vgpr", 37)?;
/// kernel.set_field("RSRC1.IEEE_MODE", 1)?;
/// assert_eq!(kernel.field("VGPRS")?, 9);
/// assert_eq!(kernel.bytes()[48..52], 0x0080_0009_u32.to_le_bytes());
/// assert_eq!(kernel.occupancy().unwrap().waves_per_simd, 6);
/// # Ok::<(), wavebits::Diagnostic>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Document(pub(super) document::Document);

impl Document {
    /// The names of the kinds: `descriptor`, `config`, `buffer`, `waitcnt` and so on.
    pub fn kinds() -> impl Iterator<Item = &'static str> {
        kinds::ALL.iter().map(|kind| kind.key)
    }

    /// From its bytes. Only a wrong length, or a kind that the GPU lacks, is refused.
    pub fn decode(kind: &str, target: Target, bytes: &[u8]) -> Result<Document, Diagnostic> {
        document::Document::new(kinds::named(kind)?, target.0, bytes.to_vec()).map(Document)
    }

    /// From 32-bit words, the first first.
    pub fn from_words(kind: &str, target: Target, words: &[u32]) -> Result<Document, Diagnostic> {
        document::Document::from_dwords(kinds::named(kind)?, target.0, words).map(Document)
    }

    /// From an operand as assembly writes it, or from `NAME=VALUE` settings. An empty text gives
    /// the kind's defaults.
    ///
    /// ```
    /// let wait = wavebits::Document::encode("waitcnt", "gfx900".parse()?, "lgkmcnt(0)")?;
    /// assert_eq!(wait.words(), [0xc07f]);
    /// # Ok::<(), wavebits::Diagnostic>(())
    /// ```
    pub fn encode(kind: &str, target: Target, text: &str) -> Result<Document, Diagnostic> {
        let options = asm::Options { target: target.0, ..asm::Options::default() };
        let reading = request::encode(kinds::named(kind)?, text, &options);
        documents_of(reading)?.into_iter().next().ok_or_else(|| nothing_in("the text"))
    }

    /// The descriptor of each `.amdhsa_kernel` block, with what the code and metadata say of it.
    pub fn assemble(target: Target, source: &str) -> Result<Vec<Document>, Diagnostic> {
        let options = asm::Options { target: target.0, ..asm::Options::default() };
        documents_of(paste::assemble(source, &options))
    }

    /// From a playground link, or its fragment. A damaged one is refused.
    pub fn from_link(link: &str) -> Result<Document, Diagnostic> {
        let mut damage = Vec::new();
        let document = Link::parse(link)?.document(&mut damage);
        match damage.into_iter().next() {
            Some(found) => Err(Diagnostic::error(found.code, found.message)),
            None => document.map(Document).ok_or_else(|| nothing_in("the link")),
        }
    }

    /// One of [`Document::kinds`].
    pub fn kind(&self) -> &'static str {
        self.0.kind.key
    }

    /// The GPU that reads it.
    pub fn target(&self) -> Target {
        Target(self.0.target)
    }

    /// A kernel's name.
    pub fn name(&self) -> Option<&str> {
        self.0.is_kernel().then_some(&self.0.name)
    }

    /// As the hardware reads them.
    pub fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }

    /// The bytes as 32-bit words.
    pub fn words(&self) -> Vec<u32> {
        self.0.dwords()
    }

    /// The bits of a field, named `FIELD` or `REGISTER.FIELD`.
    pub fn field(&self, name: &str) -> Result<u32, Diagnostic> {
        let (word, field) = self.0.field_named(name)?;
        Ok(field.get(word.value))
    }

    /// Changes the bits of that field, and no others. It takes a number, or the name of one.
    pub fn set_field(&mut self, name: &str, bits: impl fmt::Display) -> Result<(), Diagnostic> {
        let (word, field) = self.0.field_named(name)?;
        self.0.set_bits(word.index, field, field.parse_value(&bits.to_string())?);
        Ok(())
    }

    /// What [`Document::set`] sets under this name.
    pub fn get(&self, name: &str) -> Result<Amount, Diagnostic> {
        self.0.assigned_to(name)
    }

    /// Sets a value in its natural unit, a directive as the assembler would, or a field's bits.
    ///
    /// ```
    /// use wavebits::{Amount, Document};
    ///
    /// let mut buffer = Document::encode("buffer", "gfx1100".parse()?, "")?;
    /// buffer.set("base_address", "0x7f0012340000")?;
    /// buffer.set("stride", 16)?;
    /// assert_eq!(buffer.words()[..2], [0x1234_0000, 0x0010_7f00]);
    /// assert_eq!(buffer.get("stride")?, Amount::Number(16));
    /// assert_eq!(buffer.set("stride", 1 << 20).unwrap_err().code, "out-of-range");
    /// # Ok::<(), wavebits::Diagnostic>(())
    /// ```
    pub fn set(&mut self, name: &str, value: impl fmt::Display) -> Result<(), Diagnostic> {
        self.0.assign(name, &value.to_string())
    }

    /// What is likely to fail on a GPU, then notes.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        kernel::lint::check(&self.0).into_iter().map(|finding| finding.diagnostic).collect()
    }

    /// `None` unless it launches waves on GFX6 or later.
    pub fn occupancy(&self) -> Option<Occupancy> {
        occupancy::of(&self.0)
    }

    /// The program with other resources, as it would be after a rebuild.
    ///
    /// ```
    /// let kernel = wavebits::Document::encode("descriptor", "gfx942".parse()?, "next_free_vgpr=84")?;
    /// let mut changes = wavebits::Changes::default();
    /// changes.workgroup_size = Some(1024);
    /// let occupancy = kernel.with(&changes)?.occupancy().unwrap();
    /// assert_eq!((occupancy.waves_per_simd, occupancy.workgroups), (4, 1));
    /// # Ok::<(), wavebits::Diagnostic>(())
    /// ```
    pub fn with(&self, changes: &Changes) -> Result<Document, Diagnostic> {
        occupancy::changed(&self.0, changes).map(Document)
    }

    /// The same intent on another GPU, and a sentence for each thing that could not carry over.
    pub fn moved_to(&self, target: Target) -> Result<(Document, Vec<String>), Diagnostic> {
        let (moved, losses) = self.0.retargeted(target.0)?;
        Ok((Document(moved), losses))
    }

    /// What differs in `after`: fields and values, then launch state and occupancy.
    ///
    /// ```
    /// let before = wavebits::Document::encode("descriptor", "gfx900".parse()?, "")?;
    /// let mut after = before.clone();
    /// after.set("ieee_mode", 0)?;
    /// let changes = before.compare(&after);
    /// assert_eq!(changes[0].to_string(), "COMPUTE_PGM_RSRC1.IEEE_MODE: 1 -> 0");
    /// # Ok::<(), wavebits::Diagnostic>(())
    /// ```
    pub fn compare(&self, after: &Document) -> Vec<Change> {
        compare::compare(&self.0, &after.0)
    }

    /// The URL fragment that opens it in the playground.
    pub fn link(&self) -> String {
        Link::of(&self.0).to_string()
    }

    /// All that the `wavebits` command would say of it.
    pub fn report(&self) -> Report {
        report::of_document(&self.0)
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Document").field(&self.link()).finish()
    }
}

fn documents_of(reading: Reading) -> Result<Vec<Document>, Diagnostic> {
    match reading.error() {
        Some(error) => Err(error.clone()),
        None => Ok(reading.documents().cloned().map(Document).collect()),
    }
}

fn nothing_in(place: &str) -> Diagnostic {
    Diagnostic::error("no-structure", format!("{place} holds no structure of bits"))
}
