//! Documents and lessons are saved as the keys of their links, which every later version reads.

use std::rc::Rc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wavebits::document::Document;
use wavebits::launch::Setup;
use wavebits::lesson::{Lesson, Step};
use wavebits::link::Link;

/// One of core's types, which are saved as plain text.
pub trait AsText: Sized {
    fn to_text(&self) -> Vec<String>;
    fn from_text(text: Vec<String>) -> Option<Self>;
}

/// Unlike [`Link::parse`], this takes any length.
pub fn link_of(text: &str) -> Link {
    let mut link = Link::default();
    for (key, value) in form_urlencoded::parse(text.trim_start_matches('#').as_bytes()) {
        link.push(&key, value.into_owned());
    }
    link
}

impl AsText for Document {
    fn to_text(&self) -> Vec<String> {
        vec![Link::of(self).to_string()]
    }

    fn from_text(text: Vec<String>) -> Option<Document> {
        link_of(text.first()?).document(&mut Vec::new())
    }
}

impl AsText for Setup {
    fn to_text(&self) -> Vec<String> {
        vec![Link::new().with_launch(self).to_string()]
    }

    fn from_text(text: Vec<String>) -> Option<Setup> {
        Some(link_of(text.first()?).launch(&mut Vec::new()))
    }
}

/// A lesson's own link would tidy text that is still being typed, so its texts are listed: three
/// for the lesson, then six for each step.
impl AsText for Lesson {
    fn to_text(&self) -> Vec<String> {
        let name = self.name.clone().unwrap_or_default();
        let mut texts = vec![name, self.title.clone(), self.summary.clone()];
        for Step { start, note, spots, panes, goal, hint } in self.steps.iter().cloned() {
            texts.extend([start.to_string(), note, spots.join(","), panes.join(","), goal, hint]);
        }
        texts
    }

    fn from_text(text: Vec<String>) -> Option<Lesson> {
        let ([name, title, summary], steps) = text.split_first_chunk()?;
        let list = |names: &str| names.split_terminator(',').map(str::to_owned).collect();
        let step = |[start, note, spots, panes, goal, hint]: &[String; 6]| Step {
            start: link_of(start),
            note: note.clone(),
            spots: list(spots),
            panes: list(panes),
            goal: goal.clone(),
            hint: hint.clone(),
        };
        let lesson = Lesson {
            name: Some(name.clone()).filter(|name| !name.is_empty()),
            title: title.clone(),
            summary: summary.clone(),
            steps: steps.as_chunks().0.iter().map(step).collect(),
        };
        (!lesson.steps.is_empty()).then_some(lesson)
    }
}

/// For `#[serde(with)]` on an `Rc<Document>` or `Rc<Lesson>`.
pub mod required {
    use super::*;

    pub fn serialize<T: AsText, S: Serializer>(value: &Rc<T>, to: S) -> Result<S::Ok, S::Error> {
        value.to_text().serialize(to)
    }

    pub fn deserialize<'de, T: AsText, D: Deserializer<'de>>(from: D) -> Result<Rc<T>, D::Error> {
        let value = T::from_text(Vec::deserialize(from)?);
        value.map(Rc::new).ok_or_else(|| D::Error::custom("unreadable"))
    }
}

/// The same for an `Option` of one.
pub mod optional {
    use super::*;

    pub fn serialize<T: AsText, S: Serializer>(
        value: &Option<Rc<T>>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        value.as_deref().map(T::to_text).unwrap_or_default().serialize(to)
    }

    pub fn deserialize<'de, T: AsText, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Rc<T>>, D::Error> {
        Ok(T::from_text(Vec::deserialize(from)?).map(Rc::new))
    }
}

pub mod target {
    use wavebits::target::Target;

    use super::*;

    pub fn serialize<S: Serializer>(target: &Target, to: S) -> Result<S::Ok, S::Error> {
        target.to_string().serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Target, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

pub mod gpu {
    use wavebits::target::Gpu;

    use super::*;

    pub fn serialize<S: Serializer>(gpu: &Gpu, to: S) -> Result<S::Ok, S::Error> {
        gpu.name.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<&'static Gpu, D::Error> {
        Ok(target::deserialize(from)?.gpu)
    }
}
