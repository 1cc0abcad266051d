//! The grid, the arguments and the descriptor's switches, beside what they do to the run.

use wavebits::launch::{Part, arguments};
use wavebits_web::store::{Editing, Look, View};
use yew::prelude::*;

use crate::components::Pane;
use crate::launch::program;
use crate::launch::scene::{Scene, refusals};
use crate::sending;

const MOST_ARGUMENTS: usize = 32;

pub fn pane(editing: &Editing) -> Html {
    let Some(launching) = &editing.launch else { return Html::default() };
    let kernel = &editing.document;
    let scene = Scene { program: kernel, launching };
    let mut errors = Vec::new();
    let mut labelled = |part: Part, label: &str, example: &str| {
        let (input, error) = scene.text_box(part, label, example);
        errors.push(error);
        html! { <label class="labelled"><span>{ label }</span>{ input }</label> }
    };
    let grid = [
        labelled(Part::Blocks, "Blocks", ""),
        labelled(Part::Threads, "Threads", ""),
        labelled(Part::DynamicLds, "Dynamic LDS", ""),
    ];
    let signature = labelled(Part::Signature, "Signature", "float* out, int n");
    let explicit = arguments::explicit(&kernel.context.arguments).take(MOST_ARGUMENTS);
    let values = explicit.enumerate().map(|(number, argument)| {
        let name =
            if argument.name.is_empty() { format!("arg{number}") } else { argument.name.clone() };
        let is_pointer = argument.kind == arguments::GLOBAL_BUFFER;
        labelled(Part::Value(number), &name, if is_pointer { "f32x64:ramp" } else { "0" })
    });
    let values: Vec<Html> = values.collect();
    let tools = html! {
        <button class="small quiet" onclick={sending(Look::View(View::Launch))}>
            { "The whole launch →" }
        </button>
    };
    html! {
        <Pane name="call" title="The call" {tools}>
            <div class="code-body code-call">
                <div class="row">{ for grid }</div>
                { signature }
                <div class="row">{ for values }</div>
                { refusals(errors) }
                <div class="controls">{ for program::controls(kernel) }</div>
            </div>
        </Pane>
    }
}
