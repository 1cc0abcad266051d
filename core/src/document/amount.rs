//! A quantity as it is read out.

use std::fmt;

use serde::Serialize;

/// A quantity in natural units.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Amount {
    /// A count.
    Number(i128),
    /// A number that need not be whole, such as a level of detail.
    Fraction(f64),
    /// A name, or an address in lower-case hex.
    Text(String),
    /// Several of these, such as a size in X, Y and Z.
    List(Vec<Amount>),
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Amount::Number(number) => write!(f, "{number}"),
            Amount::Fraction(number) => write!(f, "{number}"),
            Amount::Text(text) => f.write_str(text),
            Amount::List(items) => {
                let items: Vec<String> = items.iter().map(Amount::to_string).collect();
                f.write_str(&items.join(", "))
            }
        }
    }
}
