//! One term's definition, or all of them.

use crate::components::Dialog;
use wavebits::lesson::glossary::{self, TERMS, Term};
use wavebits_web::store;
use yew::prelude::*;

use super::note;
use crate::sending;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: AttrValue,
}

#[component]
pub fn Glossary(Props { name }: &Props) -> Html {
    let body = use_node_ref();
    // The word that was clicked is gone once its own definition shows.
    use_effect_with((name.clone(), body.clone()), |(_, body)| {
        body.cast::<web_sys::HtmlElement>().map(|body| body.focus());
    });
    let term = glossary::find(name);
    html! {
        <Dialog
            title={term.map_or("Glossary", |term| term.name)}
            class={classes!(term.map(|_| "definition"))}
        >
            <div class="note" ref={body} tabindex="-1">
                if let Some(term) = term {
                    { definition(term) }
                    <p>
                        <button
                            class="small"
                            data-request="glossary"
                            onclick={sending(store::Dialog::Glossary(String::new()))}
                        >
                            { "All terms" }
                        </button>
                    </p>
                } else {
                    { all_terms() }
                }
            </div>
        </Dialog>
    }
}

fn definition(term: &Term) -> Html {
    html! {
        <>
            { note::view(term.definition, &[term.name]) }
            if !term.in_cuda.is_empty() {
                <p class="in-cuda">{ "In CUDA: " }<b>{ term.in_cuda }</b></p>
            }
        </>
    }
}

fn all_terms() -> Html {
    let mut terms: Vec<&Term> = TERMS.iter().collect();
    terms.sort_by_key(|term| term.name.to_lowercase());
    let entries = terms.into_iter().map(|term| {
        html! { <><dt>{ term.name }</dt><dd>{ definition(term) }</dd></> }
    });
    html! { <dl>{ for entries }</dl> }
}
