//! What the field under the pointer does, worked through with the user's own numbers.

use std::rc::Rc;

use crate::components::{Pane, hue_class};
use wavebits::document::{Document, Notation};
use wavebits::kinds::descriptor::directive::PREFIX;
use wavebits::view;
use yew::prelude::*;

use crate::pointing::use_pointed;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Rc<Document>,
}

#[component]
pub fn Meaning(Props { document }: &Props) -> Html {
    let pointed = use_pointed();
    let Some((word, view)) = view::field_or_first(document, &pointed) else {
        return Html::default();
    };
    let field = view.field;
    let directive = field
        .directive_for(document.gpu())
        .filter(|_| document.kind.notation == Notation::Directives);
    let names = directive
        .map(|directive| [PREFIX, directive.name].concat())
        .or((!field.alias.is_empty()).then(|| format!("LLVM: {}", field.alias)));
    html! {
        <Pane
            name="meaning"
            title="Meaning"
            term="field"
            tools={html! { <span class="muted">{ "point at any field" }</span> }}
        >
            <div
                class={classes!("meaning", hue_class(view.hue))}
                data-testid="meaning"
                tabindex="0"
            >
                <h3>
                    <code>{ field.name }</code>
                    { format!(" {} = {}", field.position(), field.get(word.value)) }
                </h3>
                <p>{ field.meaning }</p>
                if !field.is_reserved() {
                    <p class="sums">{ document.arithmetic(word, &field).join("\n") }</p>
                }
                <p
                    class="names"
                >
                    { names }
                </p>
            </div>
        </Pane>
    }
}
