//! The editable forms of a document: text, bytes and pairs.

use std::cell::RefCell;
use std::rc::Rc;

use wavebits::document::Document;
use wavebits::kinds::config::Config;
use wavebits::view::{self, Mark, WordView};
use wavebits_web::components::{Editor, Line, Pane, Problem};
use yew::prelude::*;

use crate::draft::{Draft, Source};
use crate::state::{Action, Sender};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Rc<Document>,
    pub words: Rc<[WordView]>,
    pub draft: Option<Rc<Draft>>,
    pub send: Sender,
}

#[component]
pub fn Encodings(Props { document, words, draft, send }: &Props) -> Html {
    // Marks depend on a line's own text, and on which registers there are.
    let registers: Vec<_> = words.iter().map(|view| view.word.address).collect();
    let drawn = use_memo((document.gpu(), registers), |_| RefCell::<[Vec<Line>; 4]>::default());
    let pane = |source: Source,
                printed: String,
                hex: Option<String>,
                mark: &dyn Fn(usize, &str) -> Vec<Mark>| {
        let draft = draft.clone().filter(|draft| draft.source == source);
        let text = draft.as_ref().map_or(printed.trim_end(), |draft| &draft.text);
        let error =
            draft.iter().flat_map(|draft| &draft.diagnostics).find(|found| found.is_error());
        let earlier = &mut drawn.borrow_mut()[source as usize];
        *earlier = Line::reusing(earlier, text, error.and_then(|error| error.span.as_ref()), mark);
        let lines = earlier.clone();
        html! { <Encoding {source} text={text.to_owned()} {lines} hex={hex.map(AttrValue::from)} draft={draft.clone()} send={send.clone()} /> }
    };
    let paired: Vec<&WordView> = words.iter().filter(|view| view.word.address.is_some()).collect();
    let text = match document.amdhsa() {
        Some(text) => {
            pane(Source::Amdhsa, text, None, &|_, line| view::mark_assembly(document.gpu(), line))
        }
        None => pane(Source::Longs, document.long_lines(), None, &|row, line| {
            view::mark_value(paired.get(row / 2).copied().filter(|_| row % 2 == 1), line)
        }),
    };
    let bytes = document.bytes();
    let hex = document.descriptor().map(|_| document.hex());
    let stream = Config { pairs: document.pairs(), wave_size: None }.compact();
    html! {
        <>
            { text }
            { pane(Source::Bytes, view::byte_lines(&bytes), hex, &|row, line| view::mark_bytes(document, words, row, line)) }
            { pane(Source::Pairs, document.hex_pairs(), Some(stream), &|row, line| view::mark_value(paired.get(row).copied(), line)) }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct EncodingProps {
    source: Source,
    text: AttrValue,
    lines: Vec<Line>,
    hex: Option<AttrValue>,
    draft: Option<Rc<Draft>>,
    send: Sender,
}

#[component]
fn Encoding(
    &EncodingProps { source, ref text, ref lines, ref hex, ref draft, ref send }: &EncodingProps,
) -> Html {
    let (name, id, title, term) = match source {
        Source::Amdhsa => ("text", "amdhsa", ".amdhsa text", "directive"),
        Source::Longs => ("text", "longs", ".long lines", "config stream"),
        Source::Bytes => ("bytes", "bytes", "Bytes", "little-endian"),
        Source::Pairs => ("pairs", "pairs", "Register pairs", "register/value pair"),
    };
    let (typing, choosing) = (send.clone(), send.clone());
    let oninput = move |text: String| typing.dispatch(Action::Type(source, text));
    let tools = match draft.as_deref().filter(|draft| draft.kernels.len() > 1) {
        Some(Draft { kernels, chosen, .. }) => {
            let onchange = move |event: Event| {
                wavebits_web::browser::value_of(&event)
                    .parse()
                    .into_iter()
                    .for_each(|index| choosing.dispatch(Action::ChooseKernel(index)))
            };
            let option = |(index, name): (usize, &String)| html! { <option value={index.to_string()} selected={index == *chosen}>{ name }</option> };
            html! { <select aria-label="Kernel to show" {onchange}>{ for kernels.iter().enumerate().map(option) }</select> }
        }
        None => html! { <span class="muted">{ "editable" }</span> },
    };
    let diagnostics = draft.iter().flat_map(|draft| &draft.diagnostics).take(3);
    html! {
        <Pane {name} {title} {term} {tools}>
            <Editor {id} label={title} {text} lines={lines.clone()} hex={hex.clone()} {oninput} />
            <div class="draft-problems" role="status">{ for diagnostics.map(|found| html! { <Problem diagnostic={found.clone()} /> }) }</div>
        </Pane>
    }
}
