//! The kernels that differ. Each is worked out as it is printed, since there can be very many.

use std::io::{self, Write};

use super::code::CodeChange;
use crate::build::comparison::{Comparison, Pairing, PairingLine};
use crate::cli::output::Output;
use crate::kernel::Kernel;
use crate::text;
use serde::ser::{Serialize, SerializeSeq, Serializer};

pub struct Kernels<'a> {
    pub files: [&'a str; 2],
    pub old: Vec<&'a Kernel>,
    pub new: Vec<&'a Kernel>,
    pub comparison: Comparison,
    pub details: bool,
}

impl Kernels<'_> {
    fn pairings(&self) -> impl Iterator<Item = Pairing<'_>> {
        let differences = self.comparison.differences.iter();
        differences.map(|difference| Pairing::new(difference, &self.old, &self.new))
    }

    fn link(&self, pairing: &Pairing) -> Option<String> {
        self.details.then(|| pairing.link().printable())?
    }

    pub fn print(
        &self,
        out: &mut dyn Write,
        output: &Output,
        code: &[CodeChange],
    ) -> io::Result<()> {
        for pairing in self.pairings() {
            let verdict = pairing.difference.verdict().name();
            let target = pairing.kernel.target().to_string();
            let name = text::printable(pairing.kernel.readable_name());
            writeln!(out, "{verdict:8}{target:15} {name}")?;
            let link = self.link(&pairing).map(|link| format!("link: {}", output.address(&link)));
            let newer = pairing.difference.after.map(|side| side.index);
            let own = code.iter().filter(|change| Some(change.index) == newer);
            let of_code = own.flat_map(|change| change.in_words.clone());
            for line in [pairing.in_words().join(", ")]
                .into_iter()
                .chain(pairing.causes())
                .chain(of_code)
                .chain(link)
            {
                writeln!(out, "{:8}{line}", "")?;
            }
        }
        writeln!(out, "{}", self.comparison.tally())
    }
}

impl Serialize for Kernels<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for pairing in self.pairings() {
            list.serialize_element(&PairingLine {
                files: self.files,
                link: self.link(&pairing),
                pairing: &pairing,
            })?;
        }
        list.end()
    }
}
