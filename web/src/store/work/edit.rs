//! What a control does to a document.

use std::rc::Rc;

use wavebits::bits::Field;
use wavebits::document::{Access, Document};
use wavebits::kernel::{lint, occupancy};
use wavebits::register::fields;
use wavebits::{Diagnostic, Limiter};

#[derive(Clone, Debug)]
pub enum Edit {
    /// Changes that bit alone.
    ToggleBit {
        word: usize,
        bit: u8,
    },
    /// Sets a field in natural units, and brings along what follows from it.
    Quantity {
        word: usize,
        field: Field,
        amount: u32,
    },
    /// Sets one of the kind's values from text.
    Value {
        name: &'static str,
        text: Rc<str>,
    },
    /// Replaces all of the bits.
    Words(Vec<u32>),
    Access(Access),
    Demand(Limiter, u32),
    LaunchLds(u32),
    /// Pads the register counts as LLVM would for the present LDS.
    Rebuild,
    WaveSize(u32),
    /// Applies the fix of the lint rule with this code.
    Fix(&'static str),
    /// Takes the descriptor that a finding on the code offers.
    Mended(Rc<Document>),
}

impl Edit {
    /// What it changed that its control does not name, and that the user would miss.
    pub fn side_effect(&self, before: &Document, after: &Document) -> Option<Diagnostic> {
        let sets_vgprs = match self {
            Edit::Quantity { word, field, .. } => {
                fields::VGPRS.is(after.word(*word)?.register, field)
            }
            Edit::Demand(resource, _) => *resource == Limiter::Vgprs,
            _ => false,
        };
        let room = |it: &Document| {
            Some(it.amount(fields::VGPRS)?.saturating_sub(it.amount(fields::ACCUM_OFFSET)?))
        };
        let (had, has) = (room(before)?, room(after)?);
        let message = format!(
            "On {} the VGPR count covers the AGPRs too. It now leaves room for {has} of them, down from {had}.",
            after.gpu().name
        );
        let note = Diagnostic::note("fewer-agprs", message)
            .help("\"First AGPR\" moves the line between the two");
        (sets_vgprs && has < had).then_some(note)
    }

    pub fn apply(&self, document: &mut Document) -> Result<(), Diagnostic> {
        match *self {
            Edit::ToggleBit { word, bit } => document.toggle_bit(word, bit),
            Edit::Quantity { word, field, amount } => {
                document.set_quantity(word, &field, amount)?
            }
            Edit::Value { name, ref text } => document.set_value(name, text)?,
            Edit::Words(ref words) => {
                let new = Document::from_dwords(document.kind, document.target, words)?;
                document.set_bytes(new.bytes())?;
            }
            Edit::Access(access) => document.access = Some(access),
            Edit::Demand(resource, amount) => occupancy::set_demand(document, resource, amount)?,
            Edit::LaunchLds(bytes) => document.context.launch_lds_bytes = bytes,
            Edit::Rebuild => *document = occupancy::rebuild(document)?,
            Edit::WaveSize(lanes) => {
                document.adjust(|document| document.set_wave_size(Some(lanes)))
            }
            Edit::Mended(ref mended) => document.clone_from(mended),
            Edit::Fix(code) => lint::apply_fix(document, code),
        }
        Ok(())
    }
}
