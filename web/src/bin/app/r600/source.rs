//! The source editor, and its problems.

use std::ops::Range;
use std::rc::Rc;

use wavebits::r600;
use wavebits_web::store::ProgramAction;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::model::{Action, Model, Pointer};
use crate::browser;
use crate::components::{CopyButton, Editor, Pane, Problem, use_paint};

/// Above the editor's first line, in `components.css`. A line is one rem high.
const PADDING_REM: f64 = 0.375;

pub fn pane(model: &Model, send: &Callback<Action>) -> Html {
    let problems = match &model.built {
        Some(built) if model.errors.is_empty() => &built.assembly.remarks,
        _ => &model.errors,
    };
    let has_problems = !problems.is_empty();
    let problems =
        problems.iter().map(|problem| html! { <Problem diagnostic={problem.clone()} /> });
    let lit = model.lit_lines().map(|lines| {
        let (first, last) = lines.into_inner();
        let style = format!("--line:{};--lines:{}", first - 1, last - first + 1);
        html! { <div class="r6-band" data-line={first.to_string()} {style} /> }
    });
    let error = model.errors.first().and_then(|error| error.span.clone());
    let source = model.source.clone();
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
            <div class="r6-problems" role="status" tabindex={has_problems.then_some("0")}>
                { for problems }
            </div>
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
    let paint = use_paint(source, error.clone(), (), |_, line| r600::marks(line));
    let send = send.clone();
    let point = Callback::from(move |line: Option<u32>| {
        if let Some(line) = line {
            send.emit(Action::Point(Pointer::Line(line)));
        }
    });
    html! {
        <div
            class="r6-text"
            onpointermove={point.reform(|event: PointerEvent| line_under(&event))}
            onkeyup={point.reform(|event: KeyboardEvent| caret_line(&event))}
            onclick={point.reform(|event: MouseEvent| caret_line(&event))}
        >
            <Editor
                id="r600-source"
                label="R600 source"
                text={source.clone()}
                {paint}
                oninput={|source: String| crate::send(ProgramAction::Type(source.into()))}
            />
        </div>
    }
}

fn line_under(event: &PointerEvent) -> Option<u32> {
    event.target_dyn_into::<HtmlTextAreaElement>()?;
    let rems_down = f64::from(event.offset_y()) / browser::rem_pixels()?;
    Some((rems_down - PADDING_REM).max(0.0) as u32 + 1)
}

fn caret_line(event: &Event) -> Option<u32> {
    let area = event.target_dyn_into::<HtmlTextAreaElement>()?;
    let caret = area.selection_start().ok()?? as usize;
    let text = area.value();
    let breaks = text.encode_utf16().take(caret).filter(|&unit| unit == u16::from(b'\n'));
    Some(breaks.count() as u32 + 1)
}
