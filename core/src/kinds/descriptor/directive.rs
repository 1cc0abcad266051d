//! The `.amdhsa_` directives that a GPU has.

pub use super::spec::{PREFIX, Spec, all};
use super::table::Table;
use crate::diagnostic::Diagnostic;
use crate::target::{self, Gpu, cap};
use crate::text;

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
