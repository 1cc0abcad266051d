//! A link among pasted text.

use std::borrow::Cow;

use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::kernel::Code;
use crate::kinds::descriptor;
use crate::link::{Link, teaching};
use crate::read::{Reading, asm};
use crate::text;

/// How the command's output gives its own link.
const COMMENT: &str = "; link: ";

pub fn read(source: &str) -> Option<Reading> {
    let mut reading = find(source)?.and_then(open).unwrap_or_else(Reading::from);
    reading.remarks.extend(others(source));
    Some(reading)
}

fn comments(source: &str) -> impl Iterator<Item = &str> {
    let lines = source.match_indices(COMMENT).filter_map(|(at, _)| source[at..].lines().next());
    lines.filter(|line| find(line).is_some())
}

/// Whether the link only describes the text around it, which may have been edited since.
pub fn is_only_a_comment(source: &str) -> bool {
    let rest = without_comment(source);
    comments(source).next().is_some() && find(&rest).is_none() && !rest.trim().is_empty()
}

/// With each byte in its place.
pub fn without_comment(source: &str) -> Cow<'_, str> {
    let mut rest = Cow::from(source);
    for comment in comments(source) {
        rest.to_mut().replace_range(text::span_in(source, comment), &" ".repeat(comment.len()));
    }
    rest
}

/// The text wins. The link adds what the text cannot say of its first program.
pub fn complete(reading: &mut Reading, linked: Reading, source: &str) {
    let is_all_comment = source.lines().all(|line| text::without_comment(line).trim().is_empty());
    if reading.error().is_some() && is_all_comment {
        *reading = linked;
        return;
    }
    let read = reading.contents.first_mut().and_then(Content::document_mut);
    let Some((read, known)) = read.zip(linked.documents().next()) else { return };
    let mut completed = known.clone();
    if read.kind != known.kind || read.target != known.target {
        return;
    }
    if read.kind == &descriptor::KIND {
        descriptor::adopt_text(&mut completed, read.clone(), source);
    } else if completed.set_bytes(read.bytes()).is_err() {
        return;
    }
    *read = completed;
}

fn find(source: &str) -> Option<Result<Link, Diagnostic>> {
    let starts_with = |text: &str, key: &str| {
        text.get(..key.len()).is_some_and(|start| start.eq_ignore_ascii_case(key))
    };
    let find_mark = |mark| {
        let mut hashes = source.match_indices('#').map(|(at, _)| at);
        hashes.find(|&at| starts_with(&source[at..], mark))
    };
    let marked = ["#v=", "#gpu="].into_iter().find_map(find_mark);
    let start = marked.or(starts_with(source.trim_start(), "v=1&").then_some(0))?;
    let ends_link = |c: char| c.is_whitespace() || "\"'<>)`".contains(c);
    let url = source[start..].trim_start().split(ends_link).next()?;
    Some(Link::parse(url.trim_end_matches(['.', ','])))
}

/// A link can hold a pin and a lesson, so several do not make one reading.
fn others(source: &str) -> Option<Diagnostic> {
    let mut lines = source.lines().filter_map(|line| find(line)?.ok());
    let first = lines.next()?;
    let message = "this holds more than one link, and only the first was opened";
    lines.any(|other| other != first).then(|| Diagnostic::note("not-used", message))
}

/// As in the page, the code as it was typed counts where it assembles, and else the link's bytes.
fn adopt_source(content: &mut Content, source: &str) -> Result<(), Diagnostic> {
    let Some((_, wave_size)) = content.code() else { return Ok(()) };
    let options =
        asm::Options { target: content.target(), wave_size: Some(wave_size), ..Default::default() };
    let reading = asm::code(source, &options);
    let assembled = reading.contents.first().and_then(Content::code);
    if let Some((own, (assembled, _))) = content.code_mut().zip(assembled) {
        // They would count lines of the source inside the link, not of the input.
        *own = Code { lines: Default::default(), ..assembled.clone() };
    }
    let Some(error) = reading.error().filter(|_| !reading.lacks.kernel) else { return Ok(()) };
    let message =
        format!("the link's text does not assemble, so its bytes are used: {}", error.message);
    Err(Diagnostic::warning("not-used", message))
}

fn open(link: Link) -> Result<Reading, Diagnostic> {
    let link = teaching::completed(link);
    let mut problems = Vec::new();
    let mut content = link.content(&mut problems);
    if let Some((content, source)) = content.as_mut().zip(link.source()) {
        problems.extend(adopt_source(content, source).err());
    }
    match &content {
        Some(Content::R600 { gpu, source }) => {
            // Their spans count bytes of the source inside the link, not of the input.
            let findings = super::r600::findings(gpu, source).into_iter();
            problems.extend(findings.map(|found| Diagnostic { span: None, ..found }));
        }
        Some(_) => {}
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
    Ok(Reading { remarks: problems, link: Some(link), ..Reading::of(content) }.named("a link"))
}
