//! Reading bytes that may be damaged.

/// Why a part of a file cannot be read, as a sentence for the user.
#[derive(Debug)]
pub struct Damage(pub String);

pub type Result<T> = std::result::Result<T, Damage>;

/// Returns a [`Damage`] with a formatted message.
macro_rules! damaged {
    ($($message:tt)*) => {
        return Err($crate::read::damage::Damage(format!($($message)*)))
    };
}

pub(super) use damaged;

/// The little-endian number in the `width` bytes at `offset`. Missing bytes read as zero.
#[cfg(feature = "files")]
pub fn number_at(bytes: &[u8], offset: usize, width: usize) -> u64 {
    let bytes = bytes.iter().skip(offset).take(width);
    bytes.rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

/// Bytes from a file as text.
pub fn text(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => String::from_utf8_lossy(bytes).into_owned(),
    }
}
