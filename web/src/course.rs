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

pub struct Track {
    pub title: &'static str,
    pub about: &'static str,
    files: &'static [(&'static str, &'static str)],
}

pub static TRACKS: &[Track] = &[
    Track {
        title: "From a launch to a wave",
        about: "Start here. CUDA's words stand beside AMD's.",
        files: files![
            "launch",
            "arguments",
            "descriptor",
            "user-sgprs",
            "granules",
            "occupancy",
            "workgroups",
            "buffers",
            "waits",
            "lanes",
            "wave-size",
            "agprs",
        ],
    },
    Track {
        title: "Instructions, and running them",
        about: "From one word's bits to a wave stepped through its kernel.",
        files: files![
            "instruction",
            "constants",
            "run-first",
            "run-exec",
            "run-waits",
            "run-lds",
            "run-banks",
            "run-lines",
            "matrix"
        ],
    },
    Track {
        title: "Find the bug",
        about: "Faults that public projects really had, and how to find a hang.",
        files: files![
            "bug-zeros",
            "bug-barrier",
            "bug-hang",
            "bug-dump",
            "bug-sgpr",
            "bug-wait",
            "bug-wave"
        ],
    },
    Track {
        title: "Graphics, and older GPUs",
        about: "What drivers write, and how it was before GCN.",
        files: files!["pairs", "history", "memory", "pixel-inputs", "r600-flow", "r600-registers"],
    },
];

impl Track {
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.files.iter().map(|&(name, _)| name)
    }
}

/// In the order of the course.
pub fn names() -> impl Iterator<Item = &'static str> {
    TRACKS.iter().flat_map(Track::names)
}

pub fn find(name: &str) -> Result<Rc<Lesson>, Diagnostic> {
    let mut files = TRACKS.iter().flat_map(|track| track.files);
    let Some((_, file)) = files.find(|(known, _)| *known == name) else {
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

#[cfg(test)]
mod tests {
    #[test]
    fn every_file_is_in_a_track() {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/lessons")).unwrap();
        assert_eq!(super::names().flat_map(super::find).count(), files.count());
    }
}
