//! Markdown as elements. Raw HTML stays text, an image stays its description, and a link leads
//! only to an http(s) address or to a page of the manual.

use std::ops::Range;

use pulldown_cmark::{Event, OffsetIter, Options, Parser, Tag};
use wavebits::lesson::note::{self, Piece};
use wavebits_web::store::Dialog;
use yew::prelude::*;

use crate::sending;

/// Deeper than this, text loses its markup. Each level is a call.
const MOST_DEPTH: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Each line is a paragraph, and terms of art lead to their definitions.
    Note,
    /// Links may lead to the manual's other pages.
    Manual,
}

/// `known` names terms that get no link.
pub fn view(source: &str, dialect: Dialect, known: &[&'static str]) -> Html {
    let events = Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter();
    let mut writer = Writer { source, events, dialect, known: known.to_vec(), open: Vec::new() };
    Html::from_iter(writer.lines().concat())
}

pub fn scroll_to_section(anchor: &str) {
    let found = gloo_utils::document().query_selector(&format!("[data-section='{anchor}']"));
    if let Ok(Some(heading)) = found {
        heading.scroll_into_view();
    }
}

/// What follows the `#` in a link to this heading.
fn anchor(heading: &str) -> String {
    let mut title = heading.trim_start_matches('#').trim().to_ascii_lowercase();
    title.retain(|c| c.is_ascii_alphanumeric() || " -_".contains(c));
    title.replace(' ', "-")
}

struct Writer<'a> {
    source: &'a str,
    events: OffsetIter<'a>,
    dialect: Dialect,
    known: Vec<&'static str>,
    /// The elements around the place being written.
    open: Vec<Tag<'a>>,
}

impl<'a> Writer<'a> {
    /// The content up to the end of the open element, cut where a note's lines end.
    fn lines(&mut self) -> Vec<Vec<Html>> {
        let mut lines = Vec::new();
        let mut line = Vec::new();
        let mut skipped_levels = 0;
        while let Some((event, span)) = self.events.next() {
            match event {
                Event::Start(_) if self.open.len() >= MOST_DEPTH => skipped_levels += 1,
                Event::Start(tag) => line.push(self.element(tag, span)),
                Event::End(_) if skipped_levels > 0 => skipped_levels -= 1,
                Event::End(_) => break,
                Event::Text(text) => line.push(self.text(&text)),
                Event::Code(code) => line.push(self.code(&code)),
                Event::SoftBreak if self.dialect == Dialect::Manual => line.push(" ".into()),
                Event::SoftBreak | Event::HardBreak => lines.push(std::mem::take(&mut line)),
                Event::Rule => line.push(html! { <hr /> }),
                _ => line.push(self.source[span].into()),
            }
        }
        lines.push(line);
        lines
    }

    fn element(&mut self, tag: Tag<'a>, span: Range<usize>) -> Html {
        let is_in_head = self.open.last() == Some(&Tag::TableHead);
        self.open.push(tag.clone());
        let lines = self.lines();
        self.open.pop();
        if tag == Tag::Paragraph {
            return lines.into_iter().map(|line| html! { <p>{ for line }</p> }).collect();
        }
        let inner = Html::from_iter(lines.join(&html! { <br /> }));
        match tag {
            // `2*3*4` is a sum.
            Tag::Emphasis if self.source[..span.start].ends_with(char::is_alphanumeric) => {
                html! { <>{ "*" }{ inner }{ "*" }</> }
            }
            Tag::Emphasis => html! { <em>{ inner }</em> },
            Tag::Strong => html! { <strong>{ inner }</strong> },
            Tag::Heading { .. } if self.dialect == Dialect::Note => {
                html! { <p><strong>{ inner }</strong></p> }
            }
            Tag::Heading { level, .. } => {
                let class = format!("level-{}", level as u8);
                html! { <h3 {class} data-section={anchor(&self.source[span])}>{ inner }</h3> }
            }
            Tag::HtmlBlock => html! { <p>{ inner }</p> },
            Tag::BlockQuote(_) => html! { <blockquote>{ inner }</blockquote> },
            Tag::CodeBlock(_) => html! { <pre><code>{ inner }</code></pre> },
            Tag::List(Some(start)) => html! { <ol start={start.to_string()}>{ inner }</ol> },
            Tag::List(None) => html! { <ul>{ inner }</ul> },
            Tag::Item => html! { <li>{ inner }</li> },
            Tag::Table(_) => html! { <table><tbody>{ inner }</tbody></table> },
            Tag::TableHead | Tag::TableRow => html! { <tr>{ inner }</tr> },
            Tag::TableCell if is_in_head => html! { <th scope="col">{ inner }</th> },
            Tag::TableCell => html! { <td>{ inner }</td> },
            Tag::Link { dest_url, .. } => self.link(&dest_url, inner, span),
            _ => inner,
        }
    }

    fn link(&self, address: &str, inner: Html, span: Range<usize>) -> Html {
        let lower = address.to_ascii_lowercase();
        if lower.starts_with("https://") || lower.starts_with("http://") {
            let href = address.to_owned();
            return html! {
                <a href={href.clone()} title={href} target="_blank" rel="noopener noreferrer">
                    { inner }
                </a>
            };
        }
        if self.dialect == Dialect::Note {
            return self.source[span].into();
        }
        let onclick = match (address.strip_prefix('#'), address.split_once(".md")) {
            (Some(section), _) => {
                let section = section.to_owned();
                Callback::from(move |_| scroll_to_section(&section))
            }
            (None, Some((page, section))) if !page.contains('/') => {
                sending(Dialog::Help([page, section].concat()))
            }
            _ => return inner,
        };
        html! { <button class="link" {onclick}>{ inner }</button> }
    }

    /// Whether words here may become buttons.
    fn may_define(&self) -> bool {
        let is_literal = |tag: &Tag| matches!(tag, Tag::Link { .. } | Tag::CodeBlock(_));
        self.dialect == Dialect::Note && !self.open.iter().any(is_literal)
    }

    fn text(&mut self, text: &str) -> Html {
        if !self.may_define() {
            return text.into();
        }
        note::pieces(text, &mut self.known).into_iter().map(piece).collect()
    }

    fn code(&self, code: &str) -> Html {
        let Some(register) = note::register_named(code).filter(|_| self.may_define()) else {
            return html! { <code>{ code }</code> };
        };
        html! {
            <button
                class="term"
                title="Show its layout"
                data-request={format!("diagram:{code}")}
                onclick={sending(Dialog::Generations(register.name.to_owned()))}
            >
                <code>{ code }</code>
            </button>
        }
    }
}

fn piece(piece: Piece) -> Html {
    match piece {
        Piece::Text(text) => text.into(),
        Piece::Term(text, term) => html! {
            <button
                class="term"
                title={term.definition}
                data-request={format!("glossary:{}", term.name)}
                onclick={sending(Dialog::Glossary(term.name.to_owned()))}
            >
                { text }
            </button>
        },
    }
}
