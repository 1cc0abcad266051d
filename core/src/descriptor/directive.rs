//! The `.amdhsa_` directives that a GPU has, gathered from the field rows.

use std::sync::OnceLock;

use super::WORDS;
use crate::bits::{Directive, Field};
use crate::diagnostic::Diagnostic;
use crate::target::{self, Cap, Gpu, cap};
use crate::text;

pub const PREFIX: &str = ".amdhsa_";

pub const VGPRS: &str = "next_free_vgpr";
pub const SGPRS: &str = "next_free_sgpr";
pub const ACCUM_OFFSET: &str = "accum_offset";
pub const USER_SGPR_COUNT: &str = "user_sgpr_count";
pub const PRELOAD_LENGTH: &str = "user_sgpr_kernarg_preload_length";
pub const PRELOAD_OFFSET: &str = "user_sgpr_kernarg_preload_offset";
pub const KERNARG_SIZE: &str = "kernarg_size";
pub const WAVE32: &str = "wavefront_size32";
pub const SHARED_VGPRS: &str = "shared_vgpr_count";
pub const DYNAMIC_STACK: &str = "uses_dynamic_stack";
pub const RESERVE_VCC: &str = "reserve_vcc";
pub const RESERVE_FLAT_SCRATCH: &str = "reserve_flat_scratch";
pub const RESERVE_XNACK_MASK: &str = "reserve_xnack_mask";

/// Directives with no field of their own. They feed the SGPR count, or from GFX10 do nothing.
static FIELDLESS: [Directive; 4] = [
    Directive { name: SGPRS, order: 240, default: 0, on: cap::AMDGCN.without(cap::SGPR_POOL) },
    Directive { name: RESERVE_VCC, order: 270, default: 1, on: cap::AMDGCN },
    Directive {
        name: RESERVE_FLAT_SCRATCH,
        order: 280,
        default: 1,
        on: cap::FLAT_SCRATCH.and(cap::MANUAL_SCRATCH),
    },
    Directive { name: RESERVE_XNACK_MASK, order: 290, default: 0, on: cap::XNACK_MASK },
];

#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub directive: &'static Directive,
    /// The index of its word in [`WORDS`], and its field there.
    pub place: Option<(usize, &'static Field)>,
}

impl Spec {
    fn on(&self) -> Cap {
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
    static BY_MACHINE: [OnceLock<Vec<Spec>>; 256] = [const { OnceLock::new() }; 256];
    BY_MACHINE[usize::from(gpu.elf_machine)].get_or_init(|| {
        let mut specs: Vec<Spec> = Vec::new();
        for spec in all().filter(|spec| gpu.has(spec.on())) {
            specs.insert(
                specs.partition_point(|known| known.directive.order < spec.directive.order),
                spec,
            );
        }
        specs
    })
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
