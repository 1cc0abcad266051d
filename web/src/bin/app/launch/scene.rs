//! What every pane of a launch is drawn from, and a box for each part that is typed.

use wavebits::Diagnostic;
use wavebits::document::Document;
use wavebits::launch::{self, Part};
use wavebits_web::store::{Action, LaunchAction, Launching, place_of};
use yew::prelude::*;

use crate::components::Problem;
use crate::{browser, send, sending};

pub struct Scene<'a> {
    pub program: &'a Document,
    pub launching: &'a Launching,
}

impl Scene<'_> {
    /// The input, and why its text is not in use.
    pub fn text_box(&self, part: Part, label: &str, example: &str) -> (Html, Option<Diagnostic>) {
        let typing = self.launching.typing(self.program, part);
        let take = move |text: String| {
            let change = Some(LaunchAction::Type(part, text.into()).into());
            send(Action::Retype { place: place_of(part).into(), change });
        };
        let is_refused = typing.error.is_some();
        let onkeydown = move |press: KeyboardEvent| match press.key().as_str() {
            "Enter" if is_refused => take(browser::value_of(&press)),
            "Escape" => send(LaunchAction::Discard(part)),
            _ => {}
        };
        let length = typing.text.chars().count().max(example.chars().count());
        let keyboard = match part {
            Part::Signature | Part::Value(_) | Part::Packet("kernarg_address") => None,
            Part::Blocks
            | Part::Threads
            | Part::Group
            | Part::Packet("grid_size" | "workgroup_size") => Some("decimal"),
            Part::DynamicLds | Part::Packet(_) => Some("numeric"),
        };
        let input = html! {
            <input
                inputmode={keyboard}
                autocomplete="off"
                spellcheck="false"
                autocapitalize="off"
                aria-label={label.to_owned()}
                aria-invalid={is_refused.then_some("true")}
                data-part={place_of(part)}
                placeholder={example.to_owned()}
                style={format!("--length:{}", length.min(120))}
                value={AttrValue::from(typing.text)}
                oninput={move |event: InputEvent| take(browser::value_of(&event))}
                onblur={sending(Action::EndTyping)}
                {onkeydown}
            />
        };
        (input, typing.error)
    }
}

/// Goes beside the boxes. What is shown elsewhere is the last launch that made sense.
pub fn refusals(errors: impl IntoIterator<Item = Option<Diagnostic>>) -> Html {
    let problem = |diagnostic| html! { <Problem {diagnostic} /> };
    html! {
        <div class="refusals" role="status">{ for errors.into_iter().flatten().map(problem) }</div>
    }
}

/// "16 × 10", without the axes that have one.
pub fn product(sizes: launch::Axes) -> String {
    launch::grid::spelled(sizes, 1).replace(',', " × ")
}
