//! A program from JSON as people write it: in any letter case, and with text around it.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Program;
use crate::diagnostic::Diagnostic;
use crate::text;

const EXAMPLE: &str = r#"write one object, such as {"stage": "compute", "vgprs": 24, "sgprs": 16}"#;

/// Where the first object with a key starts.
pub fn find_object(source: &str) -> Option<usize> {
    source
        .match_indices('{')
        .map(|(at, _)| at)
        .find(|&at| source[at + 1..].trim_start().starts_with('"'))
}

/// `37.0`, `"0x25"` and `" pixel "` as what they stand for.
fn plain(value: Value) -> Value {
    match &value {
        Value::String(typed) => {
            text::number(typed).map_or_else(|| typed.trim().into(), Value::from)
        }
        _ => value
            .as_f64()
            .filter(|&number| f64::from(number as u32) == number)
            .map_or(value, |whole| (whole as u32).into()),
    }
}

/// The keys that serde lists when it meets an unknown one, so that we keep no second list.
fn known_keys(cause: &str) -> Option<&str> {
    Some(cause.strip_prefix("unknown field")?.rsplit_once(" one of ")?.1)
}

impl Program {
    pub fn from_json(source: &str) -> Result<Program, Diagnostic> {
        let refuse = |cause: &str| {
            Diagnostic::error("bad-program", text::printable(cause))
                .help(text::unreadable_encoding(source).unwrap_or(EXAMPLE))
        };
        let start = find_object(source)
            .or(source.find('{'))
            .ok_or_else(|| refuse("the input holds no JSON object"))?;
        // Blank lines stand for the text before, so that the parser counts lines as the user does.
        let json = "\n".repeat(source[..start].matches('\n').count())
            + &source[start..].to_ascii_lowercase();
        let mut values =
            serde_json::Deserializer::from_str(&json).into_iter::<Map<String, Value>>();
        let object = values.next().transpose().map_err(|cause| Diagnostic {
            line: u32::try_from(cause.line()).ok(),
            ..refuse(&format!("this is not JSON: {cause}"))
        })?;
        if find_object(&json[values.byte_offset()..]).is_some()
            || source[..start].trim_end().ends_with('[')
        {
            return Err(refuse("the input holds a list or several objects, not one program"));
        }
        let mut keys = Map::new();
        for (typed, value) in object.unwrap_or_default() {
            let entry = Map::from_iter([(typed.trim().to_owned(), plain(value))]);
            // Alone, so that the message can name the key.
            if let Err(cause) = Program::deserialize(&entry) {
                let (shown, cause) = (text::quote(&typed), cause.to_string());
                let Some(known) = known_keys(&cause) else {
                    // The cause repeats the value, which can be of any length.
                    let cause: String = cause.chars().take(400).collect();
                    return Err(refuse(&format!("{shown} cannot be read: {cause}")));
                };
                let near = text::did_you_mean(typed.trim(), known.split('`').skip(1).step_by(2));
                return Err(refuse(&format!("a program has no key {shown}"))
                    .help(near.unwrap_or_else(|| format!("the keys are {known}"))));
            }
            if json[..values.byte_offset()].matches(&format!("\"{typed}\"")).count() > 1 {
                return Err(refuse(&format!("{} is given twice", text::quote(&typed))));
            }
            keys.extend(entry);
        }
        Program::deserialize(&keys).map_err(|cause| refuse(&cause.to_string()))
    }
}
