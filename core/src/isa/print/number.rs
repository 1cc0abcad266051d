//! Numbers as text, without the cost of `format!`.

use crate::text::push_hex_digits;

pub fn push_decimal(out: &mut String, number: impl itoa::Integer) {
    out.push_str(itoa::Buffer::new().format(number));
}

pub fn push_hex(out: &mut String, number: u64) {
    out.push_str("0x");
    push_hex_digits(out, number, 1);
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
