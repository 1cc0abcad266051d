//! The `.amdhsa_` directives of every GPU, gathered from the field rows.

use std::fmt;

use super::WORDS;
use crate::bits::{Directive, Field};
use crate::target::{Cap, cap};

pub const PREFIX: &str = ".amdhsa_";

/// Directives with no field of their own. They feed the SGPR count, or from GFX10 do nothing.
static FIELDLESS: [Directive; 4] = [
    Directive {
        name: Role::Sgprs.name(),
        order: 240,
        default: 0,
        on: cap::AMDGCN.without(cap::SGPR_POOL),
    },
    Directive { name: Role::ReserveVcc.name(), order: 270, default: 1, on: cap::AMDGCN },
    Directive {
        name: Role::ReserveFlatScratch.name(),
        order: 280,
        default: 1,
        on: cap::FLAT_SCRATCH.and(cap::MANUAL_SCRATCH),
    },
    Directive { name: Role::ReserveXnackMask.name(), order: 290, default: 0, on: cap::XNACK_MASK },
];

#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub directive: &'static Directive,
    /// The index of its word in [`WORDS`], and its field there.
    pub place: Option<(usize, &'static Field)>,
}

impl Spec {
    pub fn on(&self) -> Cap {
        self.directive.on.and(self.place.map_or(cap::AMDGCN, |(_, field)| field.on))
    }
}

/// The directives of every GPU. A name recurs where its field changes.
pub fn all() -> impl Iterator<Item = Spec> {
    let with_fields = WORDS.iter().enumerate().flat_map(|(word, (register, _))| {
        register.rows().filter_map(move |field| {
            Some(Spec { directive: field.directive.as_ref()?, place: Some((word, field)) })
        })
    });
    with_fields.chain(FIELDLESS.iter().map(|directive| Spec { directive, place: None }))
}

/// The directives that do more than fill their own field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Vgprs,
    Sgprs,
    AccumOffset,
    UserSgprCount,
    PreloadLength,
    PreloadOffset,
    KernargSize,
    Wave32,
    SharedVgprs,
    DynamicStack,
    ReserveVcc,
    ReserveFlatScratch,
    ReserveXnackMask,
}

pub(super) const ROLE_NAMES: [&str; 13] = [
    "next_free_vgpr",
    "next_free_sgpr",
    "accum_offset",
    "user_sgpr_count",
    "user_sgpr_kernarg_preload_length",
    "user_sgpr_kernarg_preload_offset",
    "kernarg_size",
    "wavefront_size32",
    "shared_vgpr_count",
    "uses_dynamic_stack",
    "reserve_vcc",
    "reserve_flat_scratch",
    "reserve_xnack_mask",
];

impl Role {
    pub const fn name(self) -> &'static str {
        ROLE_NAMES[self as usize]
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{}", self.name())
    }
}
