//! Decoration inside lines: colour codes, typographic marks and invisible characters.

use super::Editor;

pub fn remove(editor: &mut Editor) {
    let source = editor.source;
    let bytes = source.as_bytes();
    let is_suspect = |byte: &u8| matches!(byte, 0x1b | b'^' | b'\r' | 0x80..);
    let mut at = 0;
    while let Some(ahead) = bytes[at..].iter().position(is_suspect) {
        at += ahead;
        let rest = &source[at..];
        let character = rest.chars().next().unwrap_or_default();
        let mut length = character.len_utf8();
        if let Some(code) = escape_length(rest) {
            length = code;
            editor.replace(at..at + length, "");
        } else if let Some(plain) = plain_form(character).filter(|_| !rest.starts_with("\r\n")) {
            editor.replace(at..at + length, plain);
        }
        at += length;
    }
}

fn plain_form(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => "",
        '\u{2060}'..='\u{2069}' | '\u{feff}' => "",
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => " ",
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => "\n",
        '“' | '”' | '„' | '″' | '«' | '»' => "\"",
        '‘' | '’' | '‚' | '′' => "'",
        '‐' | '‑' | '–' | '—' | '−' => "-",
        '×' => "x",
        '│' => "|",
        _ => return None,
    })
}

/// The length of a terminal's escape sequence, also where a viewer has made the escape visible.
fn escape_length(text: &str) -> Option<usize> {
    /// A sequence that never ends must not be searched again from each escape.
    const LONGEST: usize = 512;
    let after = ["\x1b", "␛", "^["].iter().find_map(|escape| text.strip_prefix(escape))?;
    let body = &after.as_bytes()[..after.len().min(LONGEST)];
    let length = match body {
        [b'[', parameters @ ..] => {
            let count = parameters.iter().position(|byte| !(0x30..=0x3f).contains(byte))?;
            parameters[count].is_ascii_alphabetic().then_some(count + 2)?
        }
        [b'(' | b')', b'0' | b'A' | b'B', ..] => 2,
        // A title or a hyperlink, up to a bell or a terminator.
        [b']', rest @ ..] => {
            let count = rest.iter().position(|byte| matches!(byte, 7 | 0x1b | b'\n'))?;
            match rest[count..] {
                [7, ..] => count + 2,
                [0x1b, b'\\', ..] => count + 3,
                _ => return None,
            }
        }
        _ => return None,
    };
    Some(text.len() - after.len() + length)
}
