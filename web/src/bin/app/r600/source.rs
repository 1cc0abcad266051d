//! The source editor, its line numbers and its problems.

use std::ops::Range;
use std::rc::Rc;

use crate::components::{CopyButton, Editor, Line, Pane, Problem};
use wavebits::r600;
use wavebits_web::store::ProgramAction;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::model::{Action, Model, Pointer};

/// The editor's metrics in `components.css`, in pixels.
const LINE_HEIGHT: i32 = 16;
const PADDING: i32 = 6;

pub fn pane(model: &Model, send: &Callback<Action>) -> Html {
    let remarks = model
        .built
        .iter()
        .flat_map(|built| &built.assembly.remarks)
        .filter(|_| model.errors.is_empty());
    let problems = model
        .errors
        .iter()
        .chain(remarks)
        .map(|problem| html! { <Problem diagnostic={problem.clone()} /> });
    let lit = model.lit_lines().map(|lines| {
        let style =
            format!("--line:{};--lines:{}", lines.start() - 1, lines.end() - lines.start() + 1);
        html! { <div class="r6-band" data-line={lines.start().to_string()} {style} /> }
    });
    let (source, error) =
        (model.source.clone(), model.errors.first().and_then(|error| error.span.clone()));
    let tools = html! { <CopyButton label="Copy" text={move |()| source.to_string()} /> };
    // The band has a holder of its own: a sibling that came and went would rebuild the text area.
    html! {
        <Pane name="r600-source" title="Source" {tools}>
            <div class="r6-source">
                <div class="r6-sheet">
                    <Text source={model.source.clone()} {error} {send} />
                    <div>{ lit }</div>
                </div>
            </div>
            <div class="r6-problems" role="status">{ for problems }</div>
        </Pane>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    source: Rc<str>,
    error: Option<Range<u32>>,
    send: Callback<Action>,
}

#[component]
fn Text(Props { source, error, send }: &Props) -> Html {
    let point = |line: Option<u32>| line.map(|line| Action::Point(Pointer::Line(line)));
    let onpointermove = send.filter_reform(move |event: PointerEvent| {
        let line = (event.offset_y() - PADDING).max(0) / LINE_HEIGHT + 1;
        point(event.target_dyn_into::<HtmlTextAreaElement>().map(|_| line as u32))
    });
    let onkeyup = send.filter_reform(move |event: KeyboardEvent| point(caret_line(&event)));
    let onclick = send.filter_reform(move |event: MouseEvent| point(caret_line(&event)));
    let numbers: String =
        (1..=source.split('\n').count()).map(|number| format!("{number}\n")).collect();
    let lines = Line::all(source, error.as_ref(), &|_, line| r600::marks(line));
    html! {
        <>
            <pre class="r6-numbers" aria-hidden="true">{ numbers }</pre>
            <div
                class="r6-text"
                onpointermove={move |event| _ = onpointermove.emit(event)}
                onkeyup={move |event| _ = onkeyup.emit(event)}
                onclick={move |event| _ = onclick.emit(event)}
            >
                <Editor
                    id="r600-source"
                    label="R600 source"
                    text={source.clone()}
                    {lines}
                    oninput={|source: String| crate::send(ProgramAction::Type(source.into()))}
                />
            </div>
        </>
    }
}

fn caret_line(event: &Event) -> Option<u32> {
    let area = event.target_dyn_into::<HtmlTextAreaElement>()?;
    let caret = area.selection_start().ok()?? as usize;
    let breaks =
        area.value().encode_utf16().take(caret).filter(|&unit| unit == u16::from(b'\n')).count();
    Some(breaks as u32 + 1)
}
