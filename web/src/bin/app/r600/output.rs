//! What the program comes to: pairs and machine code.

use std::fmt::Write;
use std::rc::Rc;

use wavebits::RegisterReport;
use wavebits_web::store::{Change, CodeDraft, ProgramAction};
use web_sys::Element;
use yew::prelude::*;

use super::model::{Built, Shared};
use crate::components::{CopyButton, Editor, Pane, Problem, use_paint};
use crate::{browser, send, sending};

const WORDS_IN_A_LINE: usize = 4;

#[derive(PartialEq, Properties)]
pub struct PairsProps {
    pub built: Shared<Built>,
    pub is_stale: bool,
}

#[component]
pub fn Pairs(PairsProps { built, is_stale }: &PairsProps) -> Html {
    let link = built.assembly.stream_link();
    let hex = link.get("cfg").map(str::to_owned);
    let tools = html! {
        <button class="small" disabled={*is_stale} onclick={sending(Change::Load(link))}>
            { "Edit as a stream" }
        </button>
    };
    html! {
        <Pane name="r600-pairs" title="Register pairs" {tools}>
            <ul class="r6-body r6-pairs" data-testid="r600-pairs" data-hex={hex} data-flash="">
                { for built.assembly.registers().into_iter().map(pair) }
            </ul>
        </Pane>
    }
}

fn pair(register: RegisterReport) -> Html {
    let set = register.fields.iter().filter(|field| field.value != 0);
    let set = set.map(|field| format!(" {}={}", field.name, field.value));
    html! {
        <li>
            <code>
                { format!("{:08x} ", register.address.unwrap_or(0)) }
                <b>{ format!("{:08x}", register.value) }</b>
            </code>
            <span>{ register.name }<span class="muted">{ for set }</span></span>
        </li>
    }
}

#[derive(PartialEq, Properties)]
pub struct CodeProps {
    pub built: Shared<Built>,
    pub draft: Option<Rc<CodeDraft>>,
    /// The source has an error, so this is an older program's code.
    pub is_stale: bool,
}

#[component]
pub fn Code(CodeProps { built, draft, is_stale }: &CodeProps) -> Html {
    let text: AttrValue = match draft {
        Some(draft) => draft.typed.text.clone().into(),
        None => word_lines(&built.assembly.words).into(),
    };
    let paint = use_paint(&text, None, (), |_, _| Vec::new());
    let diagnostics = draft.as_ref().map(|draft| draft.diagnostics.clone()).unwrap_or_default();
    let messages = use_node_ref();
    use_effect_with((diagnostics.clone(), messages.clone()), |(diagnostics, messages)| {
        if let Some(messages) = messages.cast::<Element>().filter(|_| !diagnostics.is_empty()) {
            browser::scroll_to(&messages);
        }
    });
    let problems = diagnostics.into_iter().map(|diagnostic| html! { <Problem {diagnostic} /> });
    let is_unfinished = draft.as_ref().is_some_and(|draft| draft.source.is_none());
    html! {
        <Pane name="r600-code" title="Machine code" tools={tools(built, *is_stale, is_unfinished)}>
            <Editor
                id="r600-code"
                label="Machine code as 32-bit words; edit or paste to disassemble"
                {text}
                {paint}
                hex={built.assembly.hex()}
                oninput={|text: String| send(ProgramAction::TypeCode(text.into()))}
            />
            <div ref={messages} role="status">{ for problems }</div>
            if let Some(flat) = draft.as_ref().and_then(|draft| draft.flat.as_ref()) {
                <pre class="r6-flat" tabindex="0" role="group" aria-label="Flat listing">
                    { flat }
                </pre>
            }
        </Pane>
    }
}

fn word_lines(words: &[u32]) -> String {
    let mut text = String::new();
    for (index, word) in words.iter().enumerate() {
        let separator = if index % WORDS_IN_A_LINE == 0 { '\n' } else { ' ' };
        _ = write!(text, "{separator}{word:08x}");
    }
    text.trim_start().to_owned()
}

fn tools(built: &Shared<Built>, is_stale: bool, is_unfinished: bool) -> Html {
    let (copied, saved) = (built.clone(), built.clone());
    let download = move |_| _ = browser::download("program.bin", &saved.assembly.bytes());
    let disabled = is_stale || is_unfinished;
    html! {
        <>
            if is_unfinished {
                <button class="small" onclick={sending(ProgramAction::DiscardCode)}>
                    { "Discard my text" }
                </button>
            }
            <CopyButton
                label="Copy bytes"
                {disabled}
                text={move |()| copied.assembly.hex()}
            />
            <button class="small" {disabled} onclick={download}>{ "Download" }</button>
        </>
    }
}
