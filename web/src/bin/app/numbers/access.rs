//! One access to a buffer: where it goes, and whether it is in range, with the arithmetic.

use std::rc::Rc;

use wavebits::document::{Access, Document};
use wavebits::kinds::buffer;
use wavebits_web::store::{Change, Edit};
use yew::prelude::*;

use crate::components::{Number, Pane};
use crate::sending;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Rc<Document>,
}

#[component]
pub fn AccessPane(Props { document }: &Props) -> Html {
    let access = document.access.unwrap_or_default();
    let body = match (buffer::reach(document, access), buffer::completed(document)) {
        (Some(reach), _) => {
            html! { <>{ controls(access, buffer::adds_lane(document)) }{ outcome(&reach) }</> }
        }
        (None, Some(whole)) => html! {
            <p>
                { "This is word 3 alone. " }
                <button class="small" onclick={sending(Edit::Words(whole.dwords()))}>
                    { "Add the other three words" }
                </button>
            </p>
        },
        (None, None) => return Html::default(),
    };
    html! {
        <Pane name="access" title="Try an access">
            <div class="access" data-testid="access">{ body }</div>
        </Pane>
    }
}

fn number(
    label: &'static str,
    value: u32,
    most: u32,
    with: impl Fn(u32) -> Access + 'static,
) -> Html {
    let change = move |number| Change::from(Edit::Access(with(number)));
    html! { <div class="control"><Number {label} place={label} {value} {most} {change} /></div> }
}

fn controls(access: Access, adds_lane: bool) -> Html {
    let toggled = Access { index: access.index.xor(Some(0)), ..access };
    let index = access.index.unwrap_or(0);
    html! {
        <div class="controls">
            { number("Offset", access.offset, u32::MAX, move |offset| Access { offset, ..access }) }
            { number("Scalar offset", access.soffset, u32::MAX, move |soffset| Access { soffset, ..access }) }
            { number("Index", index, u32::MAX, move |index| Access { index: Some(index), ..access }) }
            if adds_lane {
                { number("Lane", access.lane, 63, move |lane| Access { lane, ..access }) }
            }
            <div
                class="control h0"
            >
                <label class="switch">
                    <input
                        type="checkbox"
                        role="switch"
                        checked={access.index.is_some()}
                        onchange={sending(Edit::Access(toggled))}
                    />
                    { "The instruction has idxen" }
                </label>
            </div>
        </div>
    }
}

fn outcome(reach: &buffer::Reach) -> Html {
    let (class, verdict) = match reach.in_range {
        true => ("verdict", "✓ in range"),
        false => ("verdict bad", "✕ out of range: a load gives 0, and a store is dropped"),
    };
    html! {
        <>
            <p role="status">
                <code class="address">{ &reach.address }</code>
                { " " }
                <span {class}>{ verdict }</span>
            </p>
            <p class="sums no-hue">{ reach.arithmetic.join("\n") }</p>
            <p class="checks">{ reach.checks.join("\n") }</p>
        </>
    }
}
