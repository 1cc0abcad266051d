//! The cells of a table, however its columns are parted.

use std::borrow::Cow;

pub type Row = Vec<String>;

const BARS: [char; 2] = ['┃', '║'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parting {
    Sign(char),
    Spaces,
}

impl Parting {
    pub const ALL: [Parting; 5] =
        [Self::Sign(','), Self::Sign('\t'), Self::Sign('|'), Self::Sign(';'), Self::Spaces];

    /// Quotes are not heeded, which is enough to find a heading.
    pub fn split(self, line: &str) -> Vec<&str> {
        let cells: Vec<&str> = match self {
            Parting::Sign(sign) => line.split(sign).collect(),
            Parting::Spaces if line.contains([':', '=', '|']) => Vec::new(),
            Parting::Spaces if line.trim().contains("  ") => {
                line.split("  ").filter(|cell| !cell.trim().is_empty()).collect()
            }
            Parting::Spaces => line.split_whitespace().collect(),
        };
        cells.into_iter().map(|cell| cell.trim_matches([' ', '"', '*', '\r'])).collect()
    }

    /// Without the rules that are drawn between them.
    pub fn rows<'a>(self, table: &'a str) -> impl Iterator<Item = Row> + 'a {
        let owned = |cells: Vec<&str>| cells.into_iter().map(str::to_owned).collect();
        let rows: Box<dyn Iterator<Item = Row>> = match self {
            Parting::Spaces => Box::new(table.lines().map(move |line| owned(self.split(line)))),
            Parting::Sign(sign) => {
                let mut builder = csv::ReaderBuilder::new();
                builder
                    .delimiter(sign as u8)
                    .has_headers(false)
                    .flexible(true)
                    .trim(csv::Trim::All);
                let records = builder.from_reader(table.as_bytes()).into_records().flatten();
                Box::new(records.map(move |record| owned(record.iter().collect())))
            }
        };
        rows.filter(|row| !row.iter().all(|cell| is_rule(cell)))
    }
}

pub fn is_rule(text: &str) -> bool {
    text.chars().all(|c| "-:=+| \r".contains(c) || ('─'..='╿').contains(&c))
}

/// With the bars of a drawn box as Markdown has them.
pub fn plain(source: &str) -> Cow<'_, str> {
    if source.contains(BARS) { source.replace(BARS, "|").into() } else { source.into() }
}
