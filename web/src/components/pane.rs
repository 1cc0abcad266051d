use yew::prelude::*;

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
    pub children: Html,
}

/// A titled card.
#[component]
pub fn Pane(Props { name, title, term, tools, children }: &Props) -> Html {
    html! {
        <section class="pane" data-pane={*name} aria-label={title}>
            <div class="pane-bar">
                <h2>{ title }</h2>
                if !term.is_empty() {
                    <button class="define" data-request={format!("glossary:{term}")} aria-label={format!("Define {term}")}>{ "?" }</button>
                }
                <div class="pane-tools">{ tools.clone() }</div>
            </div>
            { children.clone() }
        </section>
    }
}
