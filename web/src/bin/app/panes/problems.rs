//! What lint finds, each with its fix.

use wavebits::meaning::lint::{self, Finding};
use wavebits::{Severity, text, view};
use wavebits_web::components::{Pane, Problem};
use yew::prelude::*;

use crate::header::sending;
use crate::state::{Action, Sender};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub findings: Vec<Finding>,
    pub send: Sender,
}

#[component]
pub fn Problems(Props { findings, send }: &Props) -> Html {
    let warnings =
        findings.iter().filter(|finding| finding.diagnostic.severity != Severity::Note).count();
    let problem = |Finding { diagnostic, field, fixable }: &Finding| {
        let code = diagnostic.code;
        let fix = fixable.then(|| {
            sending(send, move || Action::edit(move |document| lint::apply_fix(document, code)))
        });
        let field = field.map(|(register, name)| AttrValue::from(view::key(register, name)));
        html! { <Problem diagnostic={diagnostic.clone()} {field} {fix} /> }
    };
    let (class, verdict) = if warnings == 0 {
        ("verdict", "✓ no warnings".to_owned())
    } else {
        ("verdict bad", text::count(warnings as u32, "warning"))
    };
    html! {
        <Pane name="problems" title="Problems" tools={html! { <span {class} role="status">{ verdict }</span> }}>
            <div class="problems" data-testid="problems">{ for findings.iter().map(problem) }</div>
        </Pane>
    }
}
