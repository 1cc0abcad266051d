//! The register that an `hwreg` names, with the bits that it reaches.

use wavebits::bits::Field;
use wavebits::kinds::hwreg::Selection;
use wavebits::register::Register;
use wavebits::target::Gpu;
use wavebits::view;
use wavebits_web::store::Edit;
use yew::prelude::*;

use crate::components::{BitGrid, Pane, Span, hue_class};
use crate::sending;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub gpu: &'static Gpu,
    pub selection: Selection,
}

#[component]
pub fn Reached(&Props { gpu, selection }: &Props) -> Html {
    let Some(register) = selection.register(gpu) else {
        return Html::default();
    };
    let span = |field: Field| span(register, gpu, field);
    let spans: Vec<Span> = register.layout(gpu).into_iter().map(span).collect();
    let is_reached = |span: &&Span| span.field.mask() & selection.mask() != 0;
    let named = || spans.iter().filter(|span| !span.field.is_reserved());
    let explained: Html = named().filter(is_reached).map(explanation).collect();
    let others: Html = named().map(|span| choice(span, selection)).collect();
    let tools = html! { <code class="muted">{ register.name }</code> };
    html! {
        <Pane name="reached" title="Bits that it reaches" {tools}>
            <div class="reached" data-testid="reached">
                <BitGrid name={register.name} value={selection.mask()} spans={spans.clone()} />
                <ul tabindex="0" aria-label="Fields that it reaches">{ explained }</ul>
                <div class="row" role="group" aria-label="Select one field" data-arrows="">
                    <span class="muted">{ "Select" }</span>
                    { others }
                </div>
            </div>
        </Pane>
    }
}

fn span(register: &Register, gpu: &Gpu, field: Field) -> Span {
    let key = view::key(register, field.name).into();
    Span { field, key, hue: view::hue(register, gpu, field.name) }
}

fn explanation(Span { field, key, hue }: &Span) -> Html {
    html! {
        <li class={hue_class(*hue)} data-f={key}>
            <code>{ field.name }</code>
            { format!(", {}. {}", field.position(), field.meaning) }
        </li>
    }
}

fn choice(Span { field, key, .. }: &Span, selection: Selection) -> Html {
    let alone = Selection::spanning(selection.id, field, field).unwrap_or(selection);
    html! {
        <button
            class="small"
            data-f={key}
            aria-pressed={(alone == selection).to_string()}
            onclick={sending(Edit::Words(vec![alone.number()]))}
        >
            { field.name }
        </button>
    }
}
