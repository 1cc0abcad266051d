//! The `.amdhsa_` directives that a GPU has, gathered from the field rows.

use super::WORDS;
use super::table::{Role, Table};
use crate::bits::{Directive, Field};
use crate::diagnostic::Diagnostic;
use crate::target::{self, Cap, Gpu, cap};
use crate::text;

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

/// In the compiler's order.
pub fn of(gpu: &Gpu) -> &'static [Spec] {
    &Table::of(gpu).specs
}

/// Why `gpu` has no directive of this name, given without its prefix.
pub fn missing(gpu: &Gpu, name: &str) -> Diagnostic {
    let elsewhere: Vec<Spec> = all().filter(|spec| spec.directive.name == name).collect();
    let Some(first) = elsewhere.first() else {
        let known: Vec<String> =
            of(gpu).iter().map(|spec| format!("{PREFIX}{}", spec.directive.name)).collect();
        let typed = format!("{PREFIX}{name}");
        let help = text::did_you_mean(&typed, known.iter().map(String::as_str));
        return Diagnostic::error(
            "unknown-directive",
            format!("unknown directive {}", text::quote(&typed)),
        )
        .help(help.unwrap_or_else(|| "remove it; some fields have no directive".to_owned()));
    };
    let on = elsewhere.iter().fold(cap::NONE, |on, spec| on.or(spec.on()));
    let mut help = format!("it exists on {}", target::describe(on));
    if let Some(heir) = of(gpu).iter().find(|spec| spec.directive.order == first.directive.order) {
        help += &format!("; here the same bit is `{PREFIX}{}`", heir.directive.name);
    }
    Diagnostic::error("unsupported-directive", format!("{} has no `{PREFIX}{name}`", gpu.name))
        .help(help)
}
