//! A cursor over MessagePack that borrows from its input and never recurses.
//!
//! Metadata is most of what a library makes us read, so building a tree of it would dominate the run.

use rmp::Marker;

use crate::read::damage::{Damage, Result};

/// The head of one value. A map's or an array's elements follow it.
enum Token<'a> {
    Number(u64),
    Text(&'a [u8]),
    Array(u64),
    Map(u64),
    /// YAML's key with no value, which stands for an empty one of any type.
    Nil,
    Other,
}

#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    /// Calls `visit` with each key of a map. It must consume the key's value.
    pub fn map(&mut self, mut visit: impl FnMut(&'a [u8], &mut Self) -> Result<()>) -> Result<()> {
        self.entries(|cursor| visit(cursor.text()?, cursor))
    }

    /// Calls `visit` at each entry of a map. It must consume the key and the value.
    pub fn entries(&mut self, mut visit: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        match self.token()? {
            Token::Map(count) => (0..count).try_for_each(|_| visit(self)),
            Token::Nil => Ok(()),
            _ => Err(expected("a map")),
        }
    }

    /// Calls `visit` at each element of an array. It must consume the element.
    pub fn array(&mut self, mut visit: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        match self.token()? {
            Token::Array(count) => (0..count).try_for_each(|_| visit(self)),
            Token::Nil => Ok(()),
            _ => Err(expected("a list")),
        }
    }

    pub fn is_array(mut self) -> bool {
        matches!(self.token(), Ok(Token::Array(_)))
    }

    /// A list of up to three sizes.
    pub fn shape(&mut self) -> Result<[u32; 3]> {
        let mut shape = [1; 3];
        let mut axes = shape.iter_mut();
        self.array(|size| {
            if let Some((axis, size)) = axes.next().zip(size.number()?) {
                *axis = size;
            }
            Ok(())
        })?;
        Ok(shape)
    }

    pub fn text(&mut self) -> Result<&'a [u8]> {
        match self.token()? {
            Token::Text(text) => Ok(text),
            Token::Nil => Ok(&[]),
            _ => Err(expected("text")),
        }
    }

    /// Consumes any value, and returns it if it is a flag or a number that fits.
    pub fn number(&mut self) -> Result<Option<u32>> {
        match Self(self.skip()?).token()? {
            Token::Number(number) => Ok(number.try_into().ok()),
            Token::Text(text) => Ok(str::from_utf8(text).ok().and_then(written_number)),
            _ => Ok(None),
        }
    }

    #[cfg(feature = "files")]
    pub fn wide_number(&mut self) -> Result<u64> {
        match self.token()? {
            Token::Number(number) => Ok(number),
            _ => Err(expected("a number")),
        }
    }

    /// Consumes any value, and returns its bytes.
    pub fn skip(&mut self) -> Result<&'a [u8]> {
        let (start, mut cursor) = (self.0, *self);
        let mut pending = 1_u64;
        while pending > 0 {
            pending -= 1;
            match cursor.token()? {
                Token::Array(count) => pending += count,
                Token::Map(count) => pending += 2 * count,
                _ => {}
            }
        }
        *self = cursor;
        Ok(&start[..start.len() - cursor.0.len()])
    }

    #[inline(always)]
    fn token(&mut self) -> Result<Token<'a>> {
        let first = self.take(1)?[0];
        // Short strings and small numbers are nearly all of the input.
        match Marker::from_u8(first) {
            Marker::FixStr(size) => Ok(Token::Text(self.take(size.into())?)),
            Marker::FixPos(number) => Ok(Token::Number(number.into())),
            Marker::FixMap(count) => Ok(Token::Map(count.into())),
            marker => {
                let (token, rest) = self.rarer_token(marker)?;
                *self = rest;
                Ok(token)
            }
        }
    }

    fn rarer_token(mut self, marker: Marker) -> Result<(Token<'a>, Self)> {
        use Marker::*;
        let width = match marker {
            U8 | I8 | Str8 | Bin8 | Ext8 => 1,
            U16 | I16 | Str16 | Bin16 | Ext16 | Array16 | Map16 | FixExt1 => 2,
            FixExt2 => 3,
            U32 | I32 | F32 | Str32 | Bin32 | Ext32 | Array32 | Map32 => 4,
            FixExt4 => 5,
            U64 | I64 | F64 => 8,
            FixExt8 => 9,
            FixExt16 => 17,
            Reserved => return Err(expected("a MessagePack value")),
            _ => 0,
        };
        let value = self.take(width)?.iter().fold(0, |value, &byte| value << 8 | u64::from(byte));
        let token = match marker {
            U8 | U16 | U32 | U64 => Token::Number(value),
            I8 | I16 | I32 | I64 if value >> (8 * width - 1) == 0 => Token::Number(value),
            Null => Token::Nil,
            True | False => Token::Number((marker == True).into()),
            Str8 | Str16 | Str32 | Bin8 | Bin16 | Bin32 => Token::Text(self.take(value)?),
            FixArray(count) => Token::Array(count.into()),
            Array16 | Array32 => Token::Array(value),
            Map16 | Map32 => Token::Map(value),
            Ext8 | Ext16 | Ext32 => self.take(value + 1).map(|_| Token::Other)?,
            _ => Token::Other,
        };
        Ok((token, self))
    }

    #[inline(always)]
    fn take(&mut self, count: u64) -> Result<&'a [u8]> {
        let split = usize::try_from(count).ok().and_then(|count| self.0.split_at_checked(count));
        let (taken, rest) = split.ok_or_else(|| expected("more bytes"))?;
        self.0 = rest;
        Ok(taken)
    }
}

/// PAL writes a register's name after its number.
fn written_number(text: &str) -> Option<u32> {
    match text.split([' ', '(']).next()? {
        "true" => Some(1),
        "false" => Some(0),
        digits => crate::text::assembly_word(digits),
    }
}

#[cold]
fn expected(what: &str) -> Damage {
    Damage(format!("the metadata is damaged: expected {what}"))
}
