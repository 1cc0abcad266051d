//! Where the panes stack, this strip keeps the latest field, its meaning and any warning in view.

use std::rc::Rc;

use wavebits::document::Document;
use wavebits::kernel::lint;
use wavebits::{Severity, view};
use yew::prelude::*;

use crate::components::hue_class;
use crate::pointing::use_pointed;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Rc<Document>,
}

#[component]
pub fn Dock(Props { document }: &Props) -> Html {
    let pointed = use_pointed();
    let Some((word, view)) = view::field_or_first(document, &pointed) else {
        return Html::default();
    };
    let findings = lint::check(document);
    let warning = findings.iter().find(|found| found.diagnostic.severity != Severity::Note);
    let field = view.field;
    let reading = view.reading.map(|reading| format!(" ({reading})")).unwrap_or_default();
    let digits = usize::from(word.register.width / 4);
    // It repeats other panes, which readers of the screen have.
    html! {
        <div class={classes!("dock", hue_class(view.hue))} data-testid="dock" aria-hidden="true">
            <p class="dock-value" data-flash="">
                <span>
                    <code>{ field.name }</code>
                    { format!(" = {}{reading}", field.get(word.value)) }
                </span>
                <b>{ format!("0x{:0digits$x}", word.value) }</b>
            </p>
            <p>{ field.meaning }</p>
            if let Some(warning) = warning {
                <p class="caution">{ "⚠ " }{ warning.diagnostic.message.replace('`', "") }</p>
            }
        </div>
    }
}
