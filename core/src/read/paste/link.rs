//! A link among pasted text.

use super::Reading;
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::link::{Link, teaching};
use crate::read::outcome::Outcome;

pub fn find(source: &str) -> Option<Result<Link, Diagnostic>> {
    let marked = ["#v=", "#gpu="].iter().find_map(|mark| source.find(mark));
    let start = marked.or(source.trim_start().starts_with("v=1&").then_some(0))?;
    let ends_link = |c: char| c.is_whitespace() || "\"'<>)`".contains(c);
    let url = source[start..].trim_start().split(ends_link).next()?;
    Some(Link::parse(url.trim_end_matches(['.', ','])))
}

/// A link can hold a pin and a lesson, so several do not make one reading.
pub fn others(source: &str) -> Option<Diagnostic> {
    let mut lines = source.lines().filter_map(|line| find(line)?.ok());
    let first = lines.next()?;
    let message = "this holds more than one link, and only the first was opened";
    lines.any(|other| other != first).then(|| Diagnostic::note("not-used", message))
}

pub fn open(link: Link) -> Result<Reading, Diagnostic> {
    let link = teaching::completed(link);
    let mut reading = Reading::new("a link", Outcome::default());
    let mut problems = Vec::new();
    match link.content(&mut problems) {
        Some(Content::Bits(document)) => reading.outcome = Outcome::linted(vec![document]),
        Some(Content::R600 { gpu, source }) => {
            reading.outcome.target = Some(crate::target::Target::new(gpu));
            problems.extend(super::r600::findings(gpu, &source));
            reading.r600.push(source);
        }
        None if link.get("view").is_some() => {
            let message =
                "this link opens a view or built-in lesson of the page, and holds no bits";
            problems.push(Diagnostic::note("link-without-state", message));
        }
        None => {
            if let Some(damage) = problems.pop() {
                return Err(Diagnostic::error("damaged-link", damage.message));
            }
            let message = "this link holds no descriptor, stream or program";
            return Err(
                Diagnostic::error("damaged-link", message).help("it may have been cut short")
            );
        }
    }
    reading.outcome.diagnostics.splice(0..0, problems);
    reading.link = Some(link);
    Ok(reading)
}
