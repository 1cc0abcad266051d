//! The built-in lessons, from the files in `web/lessons`.

use std::rc::Rc;

use wavebits::lesson::Lesson;
use wavebits::{Diagnostic, text};

/// Each lesson's name, with the text of its file.
macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../lessons/", $name, ".txt")))),*]
    };
}

static FILES: &[(&str, &str)] = files![
    "pairs",
    "history",
    "granules",
    "descriptor",
    "user-sgprs",
    "wave-size",
    "agprs",
    "memory",
    "occupancy",
    "pixel-inputs",
    "r600-flow",
    "r600-registers",
];

/// In the order of the course.
pub fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(name, _)| name)
}

pub fn find(name: &str) -> Result<Rc<Lesson>, Diagnostic> {
    let Some((_, file)) = FILES.iter().find(|(known, _)| *known == name) else {
        let message = format!("there is no lesson {}", text::quote(name));
        let help = text::did_you_mean(name, names());
        let help = help.unwrap_or_else(|| "the Lessons tab lists them".to_owned());
        return Err(Diagnostic::error("damaged-link", message).help(help));
    };
    Ok(Rc::new(Lesson::from_file(name, file)?))
}

/// The name of the lesson that follows.
pub fn after(name: &str) -> Option<&'static str> {
    names().skip_while(|known| *known != name).nth(1)
}
