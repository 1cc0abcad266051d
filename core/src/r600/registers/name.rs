//! How registers are spelled.

use std::fmt;

use super::{
    CONSTANTS_PER_BANK, Channel, FIRST_PARAMETER, PARAMETERS, Register, Special, TEMPORARIES,
};

impl fmt::Display for Register {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let channel = self.channel().letter();
        match *self {
            Self::Temporary(index, _) => write!(out, "T{index}.{channel}"),
            Self::Pair(index) => write!(out, "T{index}.XY"),
            Self::Quad(index) => write!(out, "T{index}.XYZW"),
            Self::VerticalPair(first, _) => write!(out, "V{first}{}_{channel}", first + 1),
            Self::VerticalQuad(_) => write!(out, "V0123_{channel}"),
            Self::Indexed(index, _) => write!(out, "T({index} + AR.x).{channel}"),
            Self::Constant(bank, index, _) => write!(out, "KC{bank}[{index}].{channel}"),
            Self::ConstantQuad(bank, index) => write!(out, "KC{bank}[{index}].XYZW"),
            Self::Parameter(index) => write!(out, "ARRAY_BASE[{index}]"),
            Self::Literal(_) => write!(out, "literal.{}", channel.to_ascii_lowercase()),
            Self::PreviousVector(_) => write!(out, "PV.{channel}"),
            Self::Special(special) => out.write_str(special.name()),
        }
    }
}

impl Register {
    /// The name of its record in `R600RegisterInfo.td`, which machine IR uses too.
    pub fn record(self) -> String {
        let (select, channel) = (self.select(), self.channel().letter());
        match self {
            Self::Temporary(..) | Self::Pair(_) | Self::Quad(_) | Self::PreviousVector(_) => {
                self.to_string().replace('.', "_")
            }
            Self::VerticalPair(..) | Self::VerticalQuad(_) => self.to_string(),
            Self::Indexed(..) => format!("Addr{select}_{channel}"),
            Self::Constant(bank, ..) => format!("KC{bank}_{select}_{channel}"),
            Self::ConstantQuad(bank, _) => format!("KC{bank}_{select}_XYZW"),
            Self::Parameter(index) => format!("ArrayBase{}", FIRST_PARAMETER + u16::from(index)),
            Self::Literal(_) => format!("ALU_LITERAL_{channel}"),
            Self::Special(special) => special.record().into(),
        }
    }

    /// Finds a register by its name in source or by LLVM's record name.
    pub fn find(name: &str) -> Option<Self> {
        let record = name.trim().trim_start_matches('$');
        Self::parse(name)
            .or_else(|| Self::all().find(|register| register.record().eq_ignore_ascii_case(record)))
    }

    /// Reads a name as source spells it, in any letter case and spacing. A bare `T5` is the whole register.
    #[inline]
    pub(crate) fn parse(text: &str) -> Option<Self> {
        // Most operands are one of these.
        let (tens, ones, letter) = match *text.as_bytes() {
            [b'T', ones, b'.', letter] => (b'0', ones, letter),
            [b'T', tens, ones, b'.', letter] => (tens, ones, letter),
            _ => (0, 0, 0),
        };
        if let (b'0'..=b'9', b'0'..=b'9', Some(channel)) = (tens, ones, lettered(letter)) {
            return Some(Register::Temporary(10 * (tens - b'0') + (ones - b'0'), channel));
        }
        parse_tidy(text).or_else(|| {
            let mut name = text.to_ascii_uppercase();
            name.retain(|c| !c.is_whitespace());
            parse_tidy(&name)
        })
    }
}

/// A name in capitals with no spaces, as most are typed.
fn parse_tidy(name: &str) -> Option<Register> {
    let special = || Special::all().find(|special| special.name().eq_ignore_ascii_case(name));
    parse_numbered(name).or_else(|| special().map(Register::Special))
}

fn parse_numbered(name: &str) -> Option<Register> {
    if let Some(rest) = name.strip_prefix("T(") {
        let (index, channel) = rest.split_once("+AR.X).")?;
        return Some(Register::Indexed(below(TEMPORARIES, index)?, one_channel(channel)?));
    }
    if let Some(rest) = name.strip_prefix('T') {
        let (index, channels) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let index = below(TEMPORARIES, index)?;
        return Some(match channels {
            ".XY" => Register::Pair(index),
            ".XYZW" | "" => Register::Quad(index),
            _ => Register::Temporary(index, one_channel(channels.strip_prefix('.')?)?),
        });
    }
    if let Some(rest) = name.strip_prefix("KC") {
        let (bank, rest) = rest.split_once('[')?;
        let (index, channels) = rest.split_once(']')?;
        let (bank, index) = (below(2, bank)?, below(CONSTANTS_PER_BANK, index)?);
        return Some(match channels {
            ".XYZW" => Register::ConstantQuad(bank, index),
            _ => Register::Constant(bank, index, one_channel(channels.strip_prefix('.')?)?),
        });
    }
    if let Some(rest) = name.strip_prefix("ARRAY_BASE[") {
        return Some(Register::Parameter(below(PARAMETERS, rest.strip_suffix(']')?)?));
    }
    let (stem, channel) = name.split_once(['.', '_'])?;
    let channel = one_channel(channel)?;
    match stem {
        "PV" => Some(Register::PreviousVector(channel)),
        "LITERAL" => Some(Register::Literal(channel)),
        "V01" => Some(Register::VerticalPair(0, channel)),
        "V23" => Some(Register::VerticalPair(2, channel)),
        "V0123" => Some(Register::VerticalQuad(channel)),
        _ => None,
    }
}

fn below(limit: u8, digits: &str) -> Option<u8> {
    digits.parse().ok().filter(|&number| number < limit && !digits.starts_with('+'))
}

fn one_channel(text: &str) -> Option<Channel> {
    if let &[letter] = text.as_bytes() { lettered(letter) } else { None }
}

fn lettered(letter: u8) -> Option<Channel> {
    Channel::ALL.into_iter().find(|channel| letter == channel.letter() as u8)
}
