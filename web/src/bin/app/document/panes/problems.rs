//! What lint finds, each with its fix.

use wavebits::kernel::lint::{self, Finding};
use wavebits::{Severity, text, view};
use wavebits_web::store::{Edit, Editing};
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::components::{Pane, Problem};
use crate::send;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editing: Editing,
}

#[component]
pub fn Problems(Props { editing }: &Props) -> Html {
    let of_bits = use_memo(editing.document.clone(), |document| lint::check(document));
    let of_text = editing.text_warnings().into_iter();
    let of_text = of_text.map(|diagnostic| Finding { diagnostic, field: None, fixable: false });
    let findings: Vec<Finding> = of_bits.iter().cloned().chain(of_text).collect();
    let is_stale = editing.is_stale();
    let verdict_node = use_node_ref();
    let is_warning = |finding: &&Finding| finding.diagnostic.severity != Severity::Note;
    let (class, verdict) = match findings.iter().filter(is_warning).count() {
        _ if is_stale => ("verdict wrong", "the text has an error".to_owned()),
        0 => ("verdict", "✓ no warnings".to_owned()),
        warnings => ("verdict bad", text::count(warnings as u32, "warning")),
    };
    let tools =
        html! { <span {class} ref={&verdict_node} role="status" tabindex="-1">{ verdict }</span> };
    html! {
        <Pane name="problems" title="Problems" {tools}>
            <div class="problems" data-testid="problems">
                if is_stale {
                    <p class="problem">
                        { "Until it is mended, every pane shows the last bits that could be read." }
                    </p>
                }
                { for findings.iter().map(|finding| problem(finding, &verdict_node)) }
            </div>
        </Pane>
    }
}

fn problem(Finding { diagnostic, field, fixable }: &Finding, verdict: &NodeRef) -> Html {
    let code = diagnostic.code;
    let verdict = verdict.clone();
    let fix = Callback::from(move |_| {
        // The button goes with the problem, and would take the focus with it.
        if let Some(verdict) = verdict.cast::<HtmlElement>() {
            _ = verdict.focus();
        }
        send(Edit::Fix(code));
    });
    let field = field.map(|(register, name)| AttrValue::from(view::key(register, name)));
    html! { <Problem diagnostic={diagnostic.clone()} {field} fix={fixable.then_some(fix)} /> }
}
