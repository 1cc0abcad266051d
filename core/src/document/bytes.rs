//! Making a document from bytes, and reading them out.

use super::{Context, DEFAULT_NAME, Document, Kind, Layout, Role, Runtime, Size, Typed, words};
use crate::diagnostic::Diagnostic;
use crate::target::{Gpu, Target};

impl Document {
    pub fn new(
        kind: &'static Kind,
        target: Target,
        mut bytes: Vec<u8>,
    ) -> Result<Document, Diagnostic> {
        kind.require_on(target)?;
        // A 16-bit operand usually arrives in a 32-bit word.
        if let Size::Bytes(size) = kind.size
            && size.next_multiple_of(4) == bytes.len()
            && bytes.split_off(size).iter().any(|&byte| byte != 0)
        {
            let message = format!("the {} has only {} bits", kind.title, 8 * size);
            return Err(Diagnostic::error("out-of-range", message));
        }
        kind.require_size(bytes.len())?;
        Ok(Document::unchecked(kind, target, bytes))
    }

    /// For bytes that are known to have the kind's size.
    pub(crate) fn unchecked(kind: &'static Kind, target: Target, bytes: Vec<u8>) -> Document {
        let name = if kind.role == Role::Kernel { DEFAULT_NAME.into() } else { Default::default() };
        let mut document = Document {
            target,
            kind: kind.sized(bytes.len()),
            name,
            cov: kind.cov,
            typed: Typed::default(),
            context: Context { runtime: Runtime::usual_for(kind.role), ..Context::default() },
            access: None,
            told_wave_size: None,
            bytes,
            slots: Default::default(),
        };
        document.walk();
        document
    }

    /// From 32-bit words, the first first.
    pub fn from_dwords(
        kind: &'static Kind,
        target: Target,
        dwords: &[u32],
    ) -> Result<Document, Diagnostic> {
        let bytes = dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect();
        Document::new(kind, target, bytes)
    }

    /// With every field at its default.
    pub fn blank(kind: &'static Kind, target: Target) -> Result<Document, Diagnostic> {
        let size = match kind.size {
            Size::Bytes(size) => size,
            Size::Run { .. } => 0,
        };
        let mut document = Document::new(kind, target, vec![0; size])?;
        (kind.defaults)(&mut document);
        Ok(document)
    }

    pub fn gpu(&self) -> &'static Gpu {
        self.target.gpu
    }

    pub fn is_kernel(&self) -> bool {
        self.kind.role == Role::Kernel
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes as 32-bit words.
    pub fn dwords(&self) -> Vec<u32> {
        self.bytes.chunks(4).map(words::little_endian).collect()
    }

    /// Replaces the bytes, and keeps what is known about them.
    pub fn set_bytes(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.kind.require_size(bytes.len())?;
        self.kind = self.kind.sized(bytes.len());
        self.bytes = bytes.to_vec();
        self.walk();
        Ok(())
    }

    pub(super) fn walk(&mut self) {
        if let Layout::Walk(walk) = self.kind.layout {
            self.slots = walk(&self.bytes);
        }
    }
}
