//! What the program comes to: pairs, machine code, and the same on other processors.

use wavebits::RegisterReport;
use wavebits::r600::explain::Variant;
use wavebits::target::Gpu;
use wavebits_web::browser;
use wavebits_web::components::{CopyButton, Pane, Problem};
use yew::prelude::*;

use crate::model::{Action, Built, CodeDraft, Difference, Shared};

#[derive(PartialEq, Properties)]
pub struct PairsProps {
    pub built: Shared<Built>,
    pub open: Callback<String>,
}

#[component]
pub fn Pairs(PairsProps { built, open }: &PairsProps) -> Html {
    let link = built.assembly.stream_link();
    let pair = |register: RegisterReport| {
        let set = register.fields.iter().filter(|field| field.value != 0);
        html! {
            <li>
                <code>{ format!("{:08x} ", register.address.unwrap_or(0)) }<b>{ format!("{:08x}", register.value) }</b></code>
                <span>{ register.name }<span class="muted">{ for set.map(|field| format!(" {}={}", field.name, field.value)) }</span></span>
            </li>
        }
    };
    let (hex, link) = (link.get("cfg").map(str::to_owned), link.to_string());
    let tools = html! { <button class="small" onclick={open.reform(move |_| link.clone())}>{ "Edit as a stream" }</button> };
    html! {
        <Pane name="r600-pairs" title="Register pairs" {tools}>
            <ul class="r6-body r6-pairs" data-testid="r600-pairs" data-hex={hex} data-flash="">{ for built.assembly.registers().into_iter().map(pair) }</ul>
        </Pane>
    }
}

#[derive(PartialEq, Properties)]
pub struct CodeProps {
    pub built: Shared<Built>,
    pub draft: Option<Shared<CodeDraft>>,
    pub send: Callback<Action>,
}

#[component]
pub fn Code(CodeProps { built, draft, send }: &CodeProps) -> Html {
    let line = |words: &[u32]| {
        words.iter().map(|word| format!("{word:08x}")).collect::<Vec<_>>().join(" ")
    };
    let words = built.assembly.words.chunks(4).map(line).collect::<Vec<_>>().join("\n");
    let bytes = built.assembly.bytes();
    let hex = built.assembly.hex();
    let copied = hex.clone();
    let tools = html! {
        <>
            <CopyButton label="Copy bytes" text={move |()| copied.clone()} />
            <button class="small" onclick={move |_| drop(browser::download("program.bin", &bytes))}>{ "Download" }</button>
        </>
    };
    let problems = draft
        .iter()
        .flat_map(|draft| &draft.diagnostics)
        .map(|problem| html! { <Problem diagnostic={problem.clone()} /> });
    html! {
        <Pane name="r600-code" title="Machine code" {tools}>
            <textarea class="r6-code" data-testid="r600-code" data-hex={hex} aria-label="Machine code as 32-bit words; edit or paste to disassemble"
                title="Edit or paste to disassemble" spellcheck="false" value={draft.as_ref().map_or(words, |draft| draft.text.clone())}
                oninput={send.reform(|event: InputEvent| Action::TypeCode(browser::value_of(&event)))} />
            <div class="r6-problems" role="status">{ for problems }</div>
            if let Some(flat) = draft.as_ref().and_then(|draft| draft.flat.as_ref()) {
                <pre class="r6-flat" tabindex="0" role="group" aria-label="Flat listing">{ flat }</pre>
            }
        </Pane>
    }
}

#[derive(PartialEq, Properties)]
pub struct ProcessorsProps {
    pub gpu: &'static Gpu,
    pub variants: Shared<Vec<Variant>>,
    pub difference: Option<Shared<Difference>>,
    pub retarget: Callback<&'static Gpu>,
}

#[component]
pub fn Processors(
    ProcessorsProps { gpu, variants, difference, retarget }: &ProcessorsProps,
) -> Html {
    let button = |&other: &&'static Gpu| {
        html! { <button class="small" aria-pressed={(other == *gpu).to_string()} onclick={retarget.reform(move |_| other)}>{ other.name }</button> }
    };
    let variant = |variant: &Variant| html! { <li><span class="row">{ for variant.gpus.iter().map(button) }</span><span class="muted">{ &variant.summary }</span></li> };
    let tools = html! { <span class="muted">{ "Each row gives the same bits" }</span> };
    html! {
        <Pane name="r600-processors" title="Processors" {tools}>
            <div role="status" data-testid="r600-difference">
                if let Some(difference) = difference {
                    <div class="r6-difference">
                        <b>{ format!("What differs from {} to {}", difference.from.name, gpu.name) }</b>
                        <ul>{ for difference.sentences.iter().map(|sentence| html! { <li>{ sentence }</li> }) }</ul>
                    </div>
                }
            </div>
            <ul class="r6-body r6-variants">{ for variants.iter().map(variant) }</ul>
        </Pane>
    }
}
