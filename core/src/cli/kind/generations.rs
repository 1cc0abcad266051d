//! `wavebits decode --generations`: the same bits, and the same intent, on every generation.

use std::io::{self, Write};

use crate::compare::elsewhere;
use crate::document::Document;

pub fn print(out: &mut dyn Write, document: &Document) -> io::Result<()> {
    for row in elsewhere::rows(document) {
        let here =
            if row.is_here { format!(" (with {})", document.gpu().name) } else { String::new() };
        let warning = if row.warns { "warning: " } else { "" };
        let operand = row.same_bits.operand().map(|text| text + "; ").unwrap_or_default();
        let intent = row.same_intent.as_ref().map_or("none known".to_owned(), spelt);
        writeln!(out, "{}{here}", row.name())?;
        writeln!(out, "  same bits    {warning}{}{}", operand.trim_start_matches("; "), row.says)?;
        writeln!(out, "  same intent  {intent}")?;
    }
    Ok(())
}

fn spelt(document: &Document) -> String {
    let digits = 2 * document.bytes().len().min(4);
    let words = document.dwords().into_iter().map(|word| format!("0x{word:0digits$x}"));
    let parts: Vec<String> = words.chain(document.operand()).collect();
    parts.join(" ").trim_end().to_owned()
}
