//! A link among pasted text.

use super::Reading;
use crate::diagnostic::Diagnostic;
use crate::read::link::{Link, teaching};
use crate::read::outcome::Outcome;

pub const HOW: &str = "a link";

pub fn find(source: &str) -> Option<Result<Link, Diagnostic>> {
    let start = ["#v=", "#gpu="]
        .iter()
        .find_map(|mark| source.find(mark))
        .or(source.trim_start().starts_with("v=1&").then_some(0))?;
    let url = source[start..]
        .trim_start()
        .split(|c: char| c.is_whitespace() || "\"'<>)`".contains(c))
        .next()?;
    Some(Link::parse(url.trim_end_matches(['.', ','])))
}

pub fn open(link: Link) -> Result<Vec<Reading>, Diagnostic> {
    let mut problems = Vec::new();
    let link = teaching::completed(link);
    let mut outcome = Outcome::linted(link.document(&mut problems).into_iter().collect());
    if outcome.documents.is_empty() && !(link.has_content() && link.is_r600()) {
        if link.get("view").is_some() {
            let message =
                "this link opens a view or built-in lesson of the page, and holds no bits";
            outcome.diagnostics.push(Diagnostic::note("link-without-state", message));
            return Ok(vec![Reading { how: HOW.to_owned(), outcome, link: Some(link) }]);
        }
        if let Some(damage) = problems.pop() {
            return Err(Diagnostic::error("damaged-link", damage.message));
        }
        return Err(Diagnostic::error(
            "damaged-link",
            "this link holds no descriptor, stream or program",
        )
        .help("it may have been cut short"));
    }
    outcome.diagnostics.splice(0..0, problems);
    Ok(vec![Reading { how: HOW.to_owned(), outcome, link: Some(link) }])
}
