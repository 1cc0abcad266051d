//! Numbers as text, without the cost of `format!`.

pub fn push_decimal(out: &mut String, number: impl itoa::Integer) {
    out.push_str(itoa::Buffer::new().format(number));
}

/// With no `0x`.
#[inline]
pub fn push_padded_hex(out: &mut String, number: u64, digits: u32) {
    for at in (0..digits).rev() {
        out.push(b"0123456789abcdef"[(number >> (4 * at) & 15) as usize].into());
    }
}

pub fn push_hex(out: &mut String, number: u64) {
    out.push_str("0x");
    push_padded_hex(out, number, (number | 1).ilog2() / 4 + 1);
}

pub fn push_signed_hex(out: &mut String, number: i64) {
    if number < 0 {
        out.push('-');
    }
    push_hex(out, number.unsigned_abs());
}

/// LLVM writes in decimal just what an inline constant could hold.
pub fn push_small(out: &mut String, number: u32, largest: u32) {
    match number <= largest {
        true => push_decimal(out, number),
        false => push_hex(out, number.into()),
    }
}
