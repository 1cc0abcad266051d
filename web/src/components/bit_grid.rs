use wavebits::bits::Field;
use wavebits::view;
use yew::prelude::*;

use super::hue_class;
use crate::browser;

const BITS_IN_A_ROW: u8 = 16;

/// A field as the grid draws it.
#[derive(Clone, PartialEq)]
pub struct Span {
    pub field: Field,
    pub key: AttrValue,
    pub hue: Option<u8>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The word's name, which each bit's `data-bit` starts with.
    pub name: AttrValue,
    pub value: u32,
    /// Every bit from 0 up.
    pub spans: Vec<Span>,
    /// Without it the bits are only shown.
    #[prop_or_default]
    pub ontoggle: Option<Callback<u8>>,
}

/// A word's bits, highest first, with a named bracket under each field.
#[component]
pub fn BitGrid(Props { name, value, spans, ontoggle }: &Props) -> Html {
    let onclick = ontoggle.clone().map(|ontoggle| {
        move |event: MouseEvent| {
            let bit = browser::attribute_near(&event, "data-bit")
                .and_then(|id| id.rsplit('.').next()?.parse().ok());
            bit.into_iter().for_each(|bit| ontoggle.emit(bit));
        }
    });
    let top = spans.last().map_or(0, |span| span.field.msb);
    // A field that crosses the end of a row is drawn in two pieces.
    let pieces = spans.iter().rev().flat_map(|span| {
        let Field { msb, lsb, .. } = span.field;
        (lsb / BITS_IN_A_ROW..=msb / BITS_IN_A_ROW).rev().map(move |row| {
            let (high, low) = (msb.min(row * BITS_IN_A_ROW + BITS_IN_A_ROW - 1), lsb.max(row * BITS_IN_A_ROW));
            let bits = (value >> low) & (u32::MAX >> (31 - (high - low)));
            html! { <Piece {name} span={span.clone()} {high} {low} {bits} leads={high == top} live={ontoggle.is_some()} /> }
        })
    });
    html! { <div class="bits" role="group" aria-label={format!("Bits of {name}")} data-arrows="" {onclick}>{ for pieces }</div> }
}

#[derive(PartialEq, Properties)]
struct PieceProps {
    name: AttrValue,
    span: Span,
    high: u8,
    low: u8,
    bits: u32,
    /// Its first bit is the grid's one stop for the Tab key.
    leads: bool,
    live: bool,
}

#[component]
fn Piece(&PieceProps { ref name, ref span, high, low, bits, leads, live }: &PieceProps) -> Html {
    let cell = |bit: u8| {
        let set = bits >> (bit - low) & 1 == 1;
        let digit = if set { "1" } else { "0" };
        if !live {
            return html! { <span class={classes!("bit", set.then_some("set"))} data-n={bit.to_string()}>{ digit }</span> };
        }
        html! {
            <button class="bit" data-n={bit.to_string()} data-bit={format!("{name}.{bit}")} aria-pressed={if set { "true" } else { "false" }}
                aria-label={format!("{}, bit {bit}, is {digit}", span.field.name)} tabindex={if leads && bit == high { "0" } else { "-1" }}>{ digit }</button>
        }
    };
    let label =
        if span.field.is_reserved() { String::new() } else { view::short_name(&span.field) };
    html! {
        <div class={classes!("piece", hue_class(span.hue), (high == low).then_some("single"))} data-f={&span.key} style={format!("--bits:{}", high - low + 1)}>
            { for (low..=high).rev().map(cell) }
            <span class="bracket" aria-hidden="true">{ label }</span>
        </div>
    }
}
