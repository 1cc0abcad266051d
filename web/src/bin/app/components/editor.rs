//! A real text area, made transparent over a highlighted copy of its text.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wavebits::text;
use wavebits::view::{Mark, Token};
use wavebits_web::store::Action;
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

use super::hue_class;
use super::visible::{FEW_ROWS, use_visible_rows};
use crate::stage::use_stage;
use crate::{browser, sending};

const PAUSE_MS: u32 = 150;

#[derive(Clone, PartialEq, Properties)]
struct Line {
    row: usize,
    text: AttrValue,
    /// In order, and not overlapping.
    marks: Rc<[Mark]>,
    /// The bytes to underline.
    error: Option<Range<usize>>,
}

/// The lines of a text that are in view, highlighted.
#[derive(PartialEq)]
pub struct Paint {
    node: NodeRef,
    lines: Vec<Line>,
    count: usize,
    /// The characters in the longest line, of a text that is not drawn whole.
    widest: usize,
    is_invalid: bool,
}

/// Asks `mark` about each line in view, by its index. A line that has not changed keeps its marks
/// for as long as `context` stays the same. `error` is a span of `text`.
#[hook]
pub fn use_paint<Context, Marker>(
    text: &str,
    error: Option<Range<u32>>,
    context: Context,
    mark: Marker,
) -> Paint
where
    Context: PartialEq + 'static,
    Marker: Fn(usize, &str) -> Vec<Mark>,
{
    let node = use_node_ref();
    let all: Vec<&str> = text.split('\n').collect();
    let rows = use_visible_rows(&node, ".editor", all.len());
    let drawn = use_memo(context, |_| RefCell::<Vec<Line>>::default());
    let earlier = drawn.take();
    let first_earlier = earlier.first().map_or(0, |line| line.row);
    let mut lines = Vec::new();
    for row in rows {
        let line = all[row];
        let error = error.as_ref().and_then(|error| part_within(error, text::span_in(text, line)));
        let same = row.checked_sub(first_earlier).and_then(|index| earlier.get(index));
        lines.push(match same.filter(|same| same.text == line) {
            Some(same) => Line { error, ..same.clone() },
            None => {
                Line { row, text: line.to_owned().into(), marks: mark(row, line).into(), error }
            }
        });
    }
    drawn.replace(lines.clone());
    let long_text = all.iter().filter(|_| all.len() > FEW_ROWS);
    let widest = long_text.map(|line| line.len()).max().unwrap_or(0);
    Paint { node, lines, count: all.len(), widest, is_invalid: error.is_some() }
}

/// The bytes of a line that an error covers, if it starts there.
fn part_within(error: &Range<u32>, line: Range<usize>) -> Option<Range<usize>> {
    let start = error.start as usize;
    let end = line.end.min(error.end as usize);
    (line.start..=line.end).contains(&start).then(|| start - line.start..end - line.start)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Its `data-testid`.
    pub id: &'static str,
    pub label: AttrValue,
    pub text: AttrValue,
    pub paint: Paint,
    #[prop_or_default]
    pub hex: Option<AttrValue>,
    pub oninput: Callback<String>,
}

#[component]
pub fn Editor(Props { id, label, text, paint, hex, oninput }: &Props) -> Html {
    let first = paint.lines.first().map_or(0, |line| line.row);
    let style = format!("--first:{first};--lines:{};--widest:{}", paint.count, paint.widest);
    let lines = paint.lines.iter().map(|line| html! { <Painted key={line.row} ..line.clone() /> });
    let is_long = paint.count > FEW_ROWS;
    let area = use_node_ref();
    let fill = {
        let (area, text) = (area.clone(), text.clone());
        Callback::from(move |()| fill_area(&area, &text))
    };
    // Filling a long text area is slow and shows nothing, so it waits for a pause or for the focus.
    let has_focus = area.cast::<Element>() == gloo_utils::document().active_element();
    let waits = is_long && !has_focus && area.get().is_some();
    use_effect_with((text.clone(), waits), {
        let fill = fill.clone();
        move |_| {
            let timer = waits.then(|| Timeout::new(PAUSE_MS, move || fill.emit(())));
            move || drop(timer)
        }
    });
    html! {
        <div class="editor">
            <div class={classes!("sheet", is_long.then_some("long"))}>
                <div class="paint" ref={&paint.node} {style} aria-hidden="true" data-flash="">
                    { for lines }
                </div>
                <textarea
                    data-testid={*id}
                    data-hex={hex}
                    aria-label={label}
                    aria-invalid={paint.is_invalid.then_some("true")}
                    ref={area}
                    value={(!waits).then(|| text.clone())}
                    onfocus={fill.reform(|_| ())}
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

fn fill_area(area: &NodeRef, text: &str) {
    // Setting the same text again would move the caret.
    if let Some(area) = area.cast::<HtmlTextAreaElement>().filter(|area| area.value() != text) {
        area.set_value(text);
    }
}

#[component]
fn Painted(Line { row, text, marks, error }: &Line) -> Html {
    let stage = use_stage();
    let number = (row + 1).to_string();
    let slice = |range: Range<usize>| text.get(range).unwrap_or_default();
    if let Some(error) = error {
        return html! {
            <div class="line wrong" data-number={number}>
                { slice(0..error.start) }
                <mark>{ slice(error.clone()) }</mark>
                { slice(error.end..text.len()) }
            </div>
        };
    }
    let mut pieces = Vec::new();
    let mut at = 0;
    for Mark { range, token, hue, keys } in marks.iter() {
        if at < range.start {
            pieces.push(Html::from(slice(at..range.start)));
        }
        let class = classes!(token_class(*token), hue_class(*hue));
        let keys = Some(keys.clone()).filter(|keys| !keys.is_empty());
        pieces.push(html! { <span {class} data-f={keys}>{ slice(range.clone()) }</span> });
        at = range.end;
    }
    let named = marks.iter().find(|mark| matches!(mark.token, Token::Name | Token::Usual));
    let spot = named.and_then(|mark| stage.spot_class(&mark.keys));
    html! {
        <div class={classes!("line", spot)} data-number={number}>
            { for pieces }
            { slice(at..text.len()) }
        </div>
    }
}

fn token_class(token: Token) -> &'static str {
    match token {
        Token::Keyword => "keyword",
        Token::Name => "name",
        Token::Usual => "name usual",
        Token::Number => "number",
        Token::Zero => "zero",
        Token::Comment => "comment",
    }
}
