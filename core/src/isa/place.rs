//! Where a value's bits lie in an instruction.

/// No instruction is longer, with its literal.
pub const MOST_WORDS: usize = 5;

pub type Words = [u32; MOST_WORDS];

pub fn bit(words: &Words, at: u8) -> bool {
    words[usize::from(at / 32)] >> (at % 32) & 1 == 1
}

pub fn set_bit(words: &mut Words, at: u8, value: bool) {
    let word = &mut words[usize::from(at / 32)];
    *word = *word & !(1 << (at % 32)) | u32::from(value) << (at % 32);
}

/// Bits in a row, within one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub lsb: u8,
    pub msb: u8,
    /// The bit of the value that `lsb` holds.
    to: u8,
    largest: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    runs: Box<[Run]>,
    /// Most have one run, which is read without a look at the list.
    first: Run,
}

impl Run {
    #[inline]
    fn read(self, words: &Words) -> u32 {
        (words[usize::from(self.lsb / 32)] >> (self.lsb % 32) & self.largest) << self.to
    }
}

impl Place {
    /// From the value's lowest bit: `-,5:0` lacks bit 0, and has the next six at bits 5 to 0.
    pub fn parse(text: &str) -> Option<Place> {
        let (mut runs, mut to) = (Vec::new(), 0u8);
        for part in text.split(',') {
            if part == "-" {
                to += 1;
                continue;
            }
            let (msb, lsb) = part.split_once(':').unwrap_or((part, part));
            let (msb, lsb): (u8, u8) = (msb.parse().ok()?, lsb.parse().ok()?);
            let width = msb.checked_sub(lsb)? + 1;
            if msb / 32 != lsb / 32 || usize::from(msb / 32) >= MOST_WORDS || to + width > 32 {
                return None;
            }
            runs.push(Run { lsb, msb, to, largest: u32::MAX >> (32 - width) });
            to += width;
        }
        Some(Place { first: runs.first().copied().unwrap_or_default(), runs: runs.into() })
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    #[inline]
    pub fn read(&self, words: &Words) -> u32 {
        match &self.runs[..] {
            [] | [_] => self.first.read(words),
            runs => runs.iter().fold(0, |value, run| value | run.read(words)),
        }
    }

    /// Bits of `value` that have no place are dropped.
    pub fn write(&self, words: &mut Words, value: u32) {
        for run in &self.runs {
            let (word, shift) = (&mut words[usize::from(run.lsb / 32)], run.lsb % 32);
            *word = *word & !(run.largest << shift) | (value >> run.to & run.largest) << shift;
        }
    }

    /// The bits of a value that it holds.
    pub fn held(&self) -> u32 {
        self.read(&[u32::MAX; MOST_WORDS])
    }

    /// Each bit of the instruction that it takes, from the value's lowest.
    pub fn bits(&self) -> impl Iterator<Item = u8> + '_ {
        self.runs.iter().flat_map(|run| run.lsb..=run.msb)
    }
}
