//! One term's definition, or all of them.

use wavebits::lesson::glossary::{self, TERMS, Term};
use wavebits_web::components::Dialog;
use yew::prelude::*;

use crate::note;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: AttrValue,
    pub onclose: Callback<()>,
}

#[component]
pub fn Glossary(Props { name, onclose }: &Props) -> Html {
    let body = use_node_ref();
    // The word that was clicked is gone once its own definition shows.
    use_effect_with((name.clone(), body.clone()), |(_, body)| {
        body.cast::<web_sys::HtmlElement>().map(|body| body.focus());
    });
    let definition = |term: &Term| note::view(term.definition, &[term.name]);
    let term = glossary::find(name);
    html! {
        <Dialog title={term.map_or("Glossary", |term| term.name)} class={classes!(term.map(|_| "definition"))} {onclose}>
            <div class="note" ref={body} tabindex="-1">
                if let Some(term) = term {
                    { definition(term) }
                    <p><button class="small" data-request="glossary">{ "All terms" }</button></p>
                } else {
                    <dl>{ for sorted().into_iter().map(|term| html! { <><dt>{ term.name }</dt><dd>{ definition(term) }</dd></> }) }</dl>
                }
            </div>
        </Dialog>
    }
}

fn sorted() -> Vec<&'static Term> {
    let mut terms: Vec<&Term> = TERMS.iter().collect();
    terms.sort_by_key(|term| term.name.to_lowercase());
    terms
}
