//! Quantities as people type them: `64k`, `32,768`, `24576-8192`, `4 * 0x100`.

/// One that fits 32 bits without a sign.
pub fn amount(typed: &str) -> Option<u32> {
    wide_amount(typed)?.try_into().ok()
}

/// Sums and differences of products.
pub fn wide_amount(typed: &str) -> Option<i128> {
    let lower = typed.trim().to_ascii_lowercase().replace('−', "-").replace('×', "*");
    let signed = lower.replace('-', "+-");
    let mut sum: i128 = 0;
    for term in signed.strip_prefix('+').unwrap_or(&signed).split('+') {
        let (sign, factors) = match term.strip_prefix('-') {
            Some(rest) => (-1, rest),
            None => (1, term),
        };
        let mut product: i128 = sign;
        for factor in factors.split('*') {
            product = product.checked_mul(with_unit(factor.trim())?)?;
        }
        sum = sum.checked_add(product)?;
    }
    Some(sum)
}

fn with_unit(typed: &str) -> Option<i128> {
    const UNITS: [(&str, u32); 3] = [("k", 10), ("m", 20), ("g", 30)];
    let bare = typed.replace('_', "");
    if let Some(digits) = bare.strip_prefix("0x") {
        return i128::from_str_radix(digits, 16).ok();
    }
    if let Some(digits) = bare.strip_prefix("0b") {
        return i128::from_str_radix(digits, 2).ok();
    }
    let (digits, unit) = bare.split_at(bare.find(char::is_alphabetic).unwrap_or(bare.len()));
    let number = decimal(digits.trim_end())?;
    if ["", "b", "byte", "bytes"].contains(&unit) {
        return Some(number);
    }
    let is_unit = |prefix: &str| matches!(unit.strip_prefix(prefix), Some("" | "b" | "ib"));
    let (_, shift) = UNITS.into_iter().find(|&(prefix, _)| is_unit(prefix))?;
    number.checked_mul(1 << shift)
}

/// Commas and spaces count only between groups of three, so `1,5` is not taken for 15.
fn decimal(typed: &str) -> Option<i128> {
    let groups: Vec<&str> = typed.split([',', ' ', '\u{a0}', '\u{202f}']).collect();
    let (first, rest) = groups.split_first()?;
    let is_grouped = (1..=3).contains(&first.len()) && rest.iter().all(|group| group.len() == 3);
    if !rest.is_empty() && !is_grouped {
        return None;
    }
    groups.concat().parse().ok()
}
