use wavebits::Diagnostic;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub diagnostic: Diagnostic,
    /// The key of the field that it is about.
    #[prop_or_default]
    pub field: Option<AttrValue>,
    /// Turns the help into a button.
    #[prop_or_default]
    pub fix: Option<Callback<MouseEvent>>,
}

/// One diagnostic.
#[component]
pub fn Problem(Props { diagnostic, field, fix }: &Props) -> Html {
    let severity = diagnostic.severity.name();
    let line = diagnostic.line.map(|line| format!("line {line}: ")).unwrap_or_default();
    let help = diagnostic.help.as_deref().map(|help| match fix {
        Some(fix) => {
            html! { <button class="fix" onclick={fix}>{ format!("Fix: {help}") }</button> }
        }
        None => html! { <p class="help">{ with_code(help) }</p> },
    });
    html! {
        <div class={classes!("problem", severity)} data-code={diagnostic.code} data-f={field}>
            <p>
                <b title={diagnostic.code}>{ severity }</b>
                { line }
                { with_code(&diagnostic.message) }
            </p>
            { help }
        </div>
    }
}

/// Sets what stands between backticks as code. It all stays text.
pub fn with_code(text: &str) -> Html {
    let piece = |(index, piece): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code>{ piece }</code> }
        } else {
            piece.into()
        }
    };
    text.split('`').enumerate().map(piece).collect()
}
