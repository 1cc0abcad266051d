//! The descriptor, or a dispatch's registers: the fields that decide what a wave is given.

use wavebits::document::Document;
use wavebits::export;
use wavebits::launch;
use wavebits::link::Link;
use wavebits::view::WordView;
use wavebits_web::store::{Action, Change, Editing, LaunchAction, Look, View};
use yew::prelude::*;

use crate::components::{CopyButton, Pane};
use crate::document::export::ExportMenu;
use crate::document::fields::Control;
use crate::sending;

pub fn pane(editing: &Editing, has_call: bool, is_signature_refused: bool) -> Html {
    let is_stale = editing.is_stale() || is_signature_refused;
    let commands = export::build_commands(&editing.document).join("\n");
    let program = &editing.document;
    let is_descriptor = !editing.is_dispatch;
    let open = if is_descriptor {
        Action::from(Look::View(View::Descriptor))
    } else {
        Change::Load(Link::of(program)).into()
    };
    let tools = html! {
        <>
            if !is_descriptor {
                <button class="small quiet" onclick={sending(LaunchAction::UseDescriptor)}>
                    { "Launch my descriptor" }
                </button>
            }
            <button
                class="small quiet"
                aria-label="The program's bits"
                onclick={sending(open)}
            >
                { "Bits →" }
            </button>
            if has_call { <ExportMenu {is_stale} /> }
        </>
    };
    let title = if program.is_kernel() { "Descriptor" } else { "Program registers" };
    let term = if program.is_kernel() { "kernel descriptor" } else { "user SGPR" };
    html! {
        <Pane name="program" {title} {term} class="launch-step" {tools}>
            <div class="launch-body">
                <div class="controls">{ for controls(program) }</div>
                if is_descriptor {
                    <details>
                        <summary>{ "Build the exported .s" }</summary>
                        <pre data-testid="build-commands">{ commands.clone() }</pre>
                        <CopyButton
                            label="Copy the commands"
                            text={move |()| format!("{commands}\n")}
                        />
                    </details>
                }
            </div>
        </Pane>
    }
}

pub fn controls(program: &Document) -> Vec<Html> {
    let mut controls = Vec::new();
    for (word, field) in launch::deciding_fields(program) {
        let mut views = WordView::new(program, word).fields.into_iter();
        if let Some(view) = views.find(|view| view.field.name == field.name) {
            controls.push(html! { <Control word={word.index} {view} /> });
        }
    }
    controls
}
