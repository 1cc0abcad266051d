//! What a link or a paste holds.

use crate::document::Document;
use crate::link::Link;
use crate::target::{Gpu, Target};

#[derive(Clone, Debug, PartialEq, Eq)]

pub enum Content {
    Bits(Document),
    R600 { gpu: &'static Gpu, source: String },
}

impl Content {
    pub fn target(&self) -> Target {
        match self {
            Content::Bits(document) => document.target,
            Content::R600 { gpu, .. } => Target::new(gpu),
        }
    }

    pub fn link(&self) -> Link {
        match self {
            Content::Bits(document) => Link::of(document),
            Content::R600 { gpu, source } => Link::for_r600(gpu, source),
        }
    }

    pub fn into_document(self) -> Option<Document> {
        match self {
            Content::Bits(document) => Some(document),
            Content::R600 { .. } => None,
        }
    }
}
