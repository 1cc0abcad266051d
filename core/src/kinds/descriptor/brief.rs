//! Directives that a block can do without.

use super::directive::PREFIX;
use super::table::{Role, Table};
use crate::target::Gpu;
use crate::text;

/// They are required, or their default depends on the rest of the block or on the assembler.
const ALWAYS_STATED: [Role; 6] = [
    Role::Vgprs,
    Role::Sgprs,
    Role::AccumOffset,
    Role::UserSgprCount,
    Role::Wave32,
    Role::ReserveXnackMask,
];

/// Whether a line only gives a directive the value that it has anyway.
pub fn is_default(gpu: &Gpu, line: &str) -> bool {
    let code = text::without_comment(line).trim();
    let Some((name, value)) = code.strip_prefix(PREFIX).and_then(|rest| rest.split_once(' '))
    else {
        return false;
    };
    if ALWAYS_STATED.iter().any(|role| role.name() == name) {
        return false;
    }
    let spec = Table::of(gpu).specs.iter().find(|spec| spec.directive.name == name);
    spec.is_some_and(|spec| value.trim().parse() == Ok(spec.directive.default))
}

/// A block that assembles to the same bytes, without those lines.
pub fn without_defaults(gpu: &Gpu, block: &str) -> String {
    let lines: Vec<&str> = block.lines().filter(|line| !is_default(gpu, line)).collect();
    lines.join("\n")
}
