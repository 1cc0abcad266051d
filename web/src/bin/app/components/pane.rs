//! The card that each part of a view sits in.

use wavebits_web::store::Dialog;
use yew::prelude::*;

use crate::sending;
use crate::stage::use_stage;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The name by which a link's `panes` shows it.
    pub name: &'static str,
    pub title: AttrValue,
    /// The glossary entry that explains it.
    #[prop_or_default]
    pub term: &'static str,
    /// Buttons for the title bar.
    #[prop_or_default]
    pub tools: Html,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

/// A titled card, unless a lesson or a presentation leaves it out.
#[component]
pub fn Pane(Props { name, title, term, tools, class, children }: &Props) -> Html {
    let stage = use_stage();
    if !stage.shows(name) {
        return Html::default();
    }
    html! {
        <section class={classes!("pane", class.clone())} data-pane={*name} aria-label={title}>
            <div class="pane-bar">
                <h2>{ title }</h2>
                if !term.is_empty() {
                    <button
                        class="define"
                        data-request={format!("glossary:{term}")}
                        aria-label={format!("Define {term}")}
                        onclick={sending(Dialog::Glossary((*term).to_owned()))}
                    >
                        { "?" }
                    </button>
                }
                <div
                    class="pane-tools"
                >
                    { tools.clone() }
                </div>
            </div>
            { children.clone() }
        </section>
    }
}
