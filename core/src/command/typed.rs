//! Options that JSON gives as numbers, lists or text, read as the command line reads them.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::launch::{Axes, grid};

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected one to three whole numbers")]
enum Numbers {
    One(u32),
    List(Vec<u32>),
    Text(String),
}

fn axes<'de, D: Deserializer<'de>>(given: D, absent: u32) -> Result<Option<Axes>, D::Error> {
    let typed = match Numbers::deserialize(given)? {
        Numbers::One(number) => number.to_string(),
        Numbers::List(all) => all.iter().map(u32::to_string).collect::<Vec<_>>().join(","),
        Numbers::Text(typed) => typed,
    };
    grid::axes(&typed, absent).map(Some).map_err(D::Error::custom)
}

pub fn sizes<'de, D: Deserializer<'de>>(given: D) -> Result<Option<Axes>, D::Error> {
    axes(given, 1)
}

pub fn indexes<'de, D: Deserializer<'de>>(given: D) -> Result<Option<Axes>, D::Error> {
    axes(given, 0)
}
