//! What the program comes to: pairs, machine code, and the same on other processors.

use std::rc::Rc;

use crate::browser;
use crate::components::{CopyButton, Pane, Problem};
use wavebits::RegisterReport;
use wavebits::r600::explain::Variant;
use wavebits::target::{Gpu, Target};
use wavebits_web::store::{Action, Change, CodeDraft, ProgramAction};
use yew::prelude::*;

use super::model::{Built, Difference, Shared};
use crate::{send, sending};

#[derive(PartialEq, Properties)]
pub struct PairsProps {
    pub built: Shared<Built>,
    pub is_stale: bool,
}

#[component]
pub fn Pairs(PairsProps { built, is_stale }: &PairsProps) -> Html {
    let link = built.assembly.stream_link();
    let pair = |register: RegisterReport| {
        let set = register.fields.iter().filter(|field| field.value != 0);
        html! {
            <li>
                <code>
                    { format!("{:08x} ", register.address.unwrap_or(0)) }
                    <b>{ format!("{:08x}", register.value) }</b>
                </code>
                <span>
                    { register.name }
                    <span class="muted">
                        { for set.map(|field| format!(" {}={}", field.name, field.value)) }
                    </span>
                </span>
            </li>
        }
    };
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

#[derive(PartialEq, Properties)]
pub struct CodeProps {
    pub built: Shared<Built>,
    pub draft: Option<Rc<CodeDraft>>,
    /// The source has an error, so this is an older program's code.
    pub is_stale: bool,
}

#[component]
pub fn Code(CodeProps { built, draft, is_stale }: &CodeProps) -> Html {
    let line = |words: &[u32]| {
        words.iter().map(|word| format!("{word:08x}")).collect::<Vec<_>>().join(" ")
    };
    let words = built.assembly.words.chunks(4).map(line).collect::<Vec<_>>().join("\n");
    let bytes = built.assembly.bytes();
    let hex = built.assembly.hex();
    let copied = hex.clone();
    let tools = html! {
        <>
            if draft.as_ref().is_some_and(|draft| draft.source.is_none()) {
                <button class="small" onclick={sending(ProgramAction::DiscardCode)}>
                    { "Discard my text" }
                </button>
            }
            <CopyButton
                label="Copy bytes"
                disabled={*is_stale}
                text={move |()| copied.clone()}
            />
            <button
                class="small"
                disabled={*is_stale}
                onclick={move |_| drop(browser::download("program.bin", &bytes))}
            >
                { "Download" }
            </button>
        </>
    };
    let problems = draft
        .iter()
        .flat_map(|draft| &draft.diagnostics)
        .map(|problem| html! { <Problem diagnostic={problem.clone()} /> });
    html! {
        <Pane name="r600-code" title="Machine code" {tools}>
            <textarea
                class="r6-code"
                data-testid="r600-code"
                data-hex={hex}
                aria-label="Machine code as 32-bit words; edit or paste to disassemble"
                title="Edit or paste to disassemble"
                spellcheck="false"
                value={draft.as_ref().map_or(words, |draft| draft.typed.text.to_string())}
                oninput={|event: InputEvent| send(ProgramAction::TypeCode(browser::value_of(&event).into()))}
                onblur={sending(Action::EndTyping)}
            />
            <div class="r6-problems" role="status">{ for problems }</div>
            if let Some(flat) = draft.as_ref().and_then(|draft| draft.flat.as_ref()) {
                <pre class="r6-flat" tabindex="0" role="group" aria-label="Flat listing">
                    { flat }
                </pre>
            }
        </Pane>
    }
}

#[derive(PartialEq, Properties)]
pub struct ProcessorsProps {
    pub gpu: &'static Gpu,
    pub variants: Shared<Vec<Variant>>,
    pub difference: Option<Shared<Difference>>,
}

#[component]
pub fn Processors(ProcessorsProps { gpu, variants, difference }: &ProcessorsProps) -> Html {
    let button = |&other: &&'static Gpu| {
        html! {
            <button
                class="small"
                aria-pressed={(other == *gpu).to_string()}
                onclick={sending(Change::Retarget(Target::new(other)))}
            >
                { other.name }
            </button>
        }
    };
    let variant = |variant: &Variant| {
        html! {
            <li>
                <span class="row">{ for variant.gpus.iter().map(button) }</span>
                <span class="muted">{ &variant.summary }</span>
            </li>
        }
    };
    let tools = html! { <span class="muted">{ "Each row gives the same bits" }</span> };
    html! {
        <Pane name="r600-processors" title="Processors" {tools}>
            <div role="status" data-testid="r600-difference">
                if let Some(difference) = difference {
                    <div class="r6-difference">
                        <b>
                            { format!("What differs from {} to {}", difference.from.name, gpu.name) }
                        </b>
                        <ul>
                            { for difference.sentences.iter().map(|sentence| html! { <li>{ sentence }</li> }) }
                        </ul>
                    </div>
                }
            </div>
            <ul class="r6-body r6-variants">{ for variants.iter().map(variant) }</ul>
        </Pane>
    }
}
