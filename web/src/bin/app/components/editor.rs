use std::ops::Range;
use std::rc::Rc;

use wavebits::view::{Mark, Token};
use wavebits_web::store::Action;
use yew::prelude::*;

use super::hue_class;
use crate::stage::use_stage;
use crate::{browser, sending};

/// Past this many lines the rest is drawn as plain text, to keep typing quick.
const MOST_MARKED_LINES: usize = 600;

/// One line of an editor, as it is drawn under the text area.
#[derive(Clone, PartialEq, Properties)]
pub struct Line {
    pub text: AttrValue,
    /// In order, and not overlapping.
    pub marks: Rc<[Mark]>,
    /// The bytes to underline.
    pub error: Option<Range<usize>>,
}

impl Line {
    /// Splits `text`, and asks `mark` about each line by its index. `error` is a span of `text`.
    pub fn all(
        text: &str,
        error: Option<&Range<u32>>,
        mark: &dyn Fn(usize, &str) -> Vec<Mark>,
    ) -> Vec<Line> {
        Line::reusing(&[], text, error, mark)
    }

    /// The same, but a line that reads as it did in `earlier` keeps its marks.
    pub fn reusing(
        earlier: &[Line],
        text: &str,
        error: Option<&Range<u32>>,
        mark: &dyn Fn(usize, &str) -> Vec<Mark>,
    ) -> Vec<Line> {
        let line = |(row, line): (usize, &str)| {
            let Range { start, end } = wavebits::text::span_in(text, line);
            let error = error.filter(|error| (start..=end).contains(&(error.start as usize)));
            let error = error
                .map(|error| error.start as usize - start..(error.end as usize).min(end) - start);
            match earlier.get(row).filter(|earlier| earlier.text == line) {
                Some(same) => Line { error, ..same.clone() },
                None if row < MOST_MARKED_LINES => {
                    Line { text: line.to_owned().into(), marks: mark(row, line).into(), error }
                }
                None => Line { text: line.to_owned().into(), marks: Rc::default(), error },
            }
        };
        text.splitn(MOST_MARKED_LINES + 1, '\n').enumerate().map(line).collect()
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Its `data-testid`.
    pub id: &'static str,
    pub label: AttrValue,
    pub text: AttrValue,
    pub lines: Vec<Line>,
    #[prop_or_default]
    pub hex: Option<AttrValue>,
    pub oninput: Callback<String>,
}

/// A real text area, made transparent over a highlighted copy of its text.
#[component]
pub fn Editor(Props { id, label, text, lines, hex, oninput }: &Props) -> Html {
    let invalid = lines.iter().any(|line| line.error.is_some());
    html! {
        <div class="editor">
            <div class="sheet">
                <div class="paint" aria-hidden="true" data-flash="">
                    { for lines.iter().map(|line| html! { <Painted ..line.clone() /> }) }
                </div>
                <textarea
                    data-testid={*id}
                    data-hex={hex}
                    aria-label={label}
                    aria-invalid={invalid.then_some("true")}
                    value={text}
                    wrap="off"
                    spellcheck="false"
                    autocapitalize="off"
                    autocomplete="off"
                    onblur={sending(Action::EndTyping)}
                    oninput={oninput.reform(|event: InputEvent| browser::value_of(&event))}
                />
            </div>
        </div>
    }
}

#[component]
fn Painted(Line { text, marks, error }: &Line) -> Html {
    let stage = use_stage();
    let slice = |range: Range<usize>| text.get(range).unwrap_or_default();
    if let Some(error) = error {
        return html! {
            <div class="line wrong">
                { slice(0..error.start) }
                <mark>{ slice(error.clone()) }</mark>
                { slice(error.end..text.len()) }
            </div>
        };
    }
    let (mut pieces, mut at) = (Vec::new(), 0);
    for Mark { range, token, hue, keys } in marks.iter() {
        let kind = match token {
            Token::Keyword => "keyword",
            Token::Name => "name",
            Token::Number => "number",
            Token::Zero => "zero",
            Token::Comment => "comment",
        };
        let keys = (!keys.is_empty()).then(|| keys.clone());
        pieces.extend((at < range.start).then(|| Html::from(slice(at..range.start))));
        pieces.push(html! {
            <span class={classes!(kind, hue_class(*hue))} data-f={keys}>
                { slice(range.clone()) }
            </span>
        });
        at = range.end;
    }
    let named = marks.iter().find(|mark| mark.token == Token::Name);
    let spot = named.and_then(|mark| stage.spot_class(&mark.keys));
    html! { <div class={classes!("line", spot)}>{ for pieces }{ slice(at..text.len()) }</div> }
}
