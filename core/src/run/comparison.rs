//! A comparison is the set of outcomes for which it holds, with a bit for each.

/// By that set: less is 1, equal 2, greater 4, and unordered 8.
const NAMES: [&str; 16] = [
    "f", "lt", "eq", "le", "gt", "lg ne", "ge", "o", "u", "nge", "nlg", "ngt", "nle", "neq", "nlt",
    "t tru",
];

pub fn named(name: &str) -> Option<u32> {
    NAMES.iter().position(|names| super::binder::lists(names, name)).map(|set| set as u32)
}

#[inline(always)]
pub fn holds<T: PartialOrd>(a: T, b: T, set: u32) -> bool {
    let ordered = u32::from(a < b) | u32::from(a == b) << 1 | u32::from(a > b) << 2;
    let outcome = if ordered == 0 { 8 } else { ordered };
    outcome & set != 0
}
