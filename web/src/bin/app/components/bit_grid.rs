//! A word's bits, highest first, with a bracket under each field.

use wavebits::bits::Field;
use wavebits::view;
use yew::prelude::*;

use super::hue_class;
use crate::browser;
use crate::stage::use_stage;

/// In pixels, a bit with its gap in any grid and in a roomy one. `components.css` shows the labels
/// that need room only where there is some.
const TIGHT_BIT: usize = 22;
const ROOMY_BIT: usize = 33;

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
    /// The number of its lowest bit, where it is a later word of something longer.
    #[prop_or_default]
    pub first_bit: u8,
    /// Every bit from 0 up.
    pub spans: Vec<Span>,
    /// Without it the bits are only shown.
    #[prop_or_default]
    pub ontoggle: Option<Callback<u8>>,
}

#[component]
pub fn BitGrid(Props { name, value, first_bit, spans, ontoggle }: &Props) -> Html {
    let stage = use_stage();
    let columns: u8 = if stage.is_narrow { 8 } else { 16 };
    let onclick = ontoggle.clone().map(|ontoggle| {
        move |event: MouseEvent| {
            let bit = browser::attribute_near(&event, "data-n");
            if let Some(bit) = bit.and_then(|bit| bit.parse().ok()) {
                ontoggle.emit(bit);
            }
        }
    });
    let spotlit =
        || spans.iter().filter(|span| stage.is_crowded && stage.spot_class(&span.key).is_some());
    let has_spot = |row: u8| {
        spotlit().any(|span| (span.field.lsb / columns..=span.field.msb / columns).contains(&row))
    };
    let is_drawn = |row: &u8| spotlit().next().is_none() || has_spot(*row);
    let mut pieces = Vec::new();
    for span in spans.iter().rev() {
        let Field { msb, lsb, .. } = span.field;
        // A field that crosses the end of a row is drawn in a piece on each.
        for row in (lsb / columns..=msb / columns).rev().filter(is_drawn) {
            let high = msb.min(row * columns + columns - 1);
            let low = lsb.max(row * columns);
            let bits = (value >> low) & (u32::MAX >> (31 - (high - low)));
            let leads = pieces.is_empty();
            pieces.push(html! {
                <Piece
                    {name}
                    {first_bit}
                    span={span.clone()}
                    {high}
                    {low}
                    {bits}
                    {leads}
                    is_live={ontoggle.is_some()}
                    spot={stage.spot_class(&span.key)}
                />
            });
        }
    }
    html! {
        <div
            class="bits"
            role="group"
            aria-label={format!("Bits of {name}")}
            data-arrows={columns.to_string()}
            {onclick}
        >
            { for pieces }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct PieceProps {
    name: AttrValue,
    first_bit: u8,
    span: Span,
    high: u8,
    low: u8,
    bits: u32,
    /// Its first bit is the grid's one stop for the Tab key.
    leads: bool,
    is_live: bool,
    spot: Option<&'static str>,
}

#[component]
fn Piece(props: &PieceProps) -> Html {
    let &PieceProps { ref span, high, low, bits, spot, .. } = props;
    let width = usize::from(high - low + 1);
    let class = classes!("piece", hue_class(span.hue), (bits != 0).then_some("set"), spot);
    html! {
        <div {class} data-f={&span.key} style={format!("--bits:{width}")} title={span.field.name}>
            { for (low..=high).rev().map(|bit| cell(props, bit)) }
            <span class="bracket" aria-hidden="true">{ label(&span.field, width) }</span>
        </div>
    }
}

fn cell(piece: &PieceProps, bit: u8) -> Html {
    let is_set = piece.bits >> (bit - piece.low) & 1 == 1;
    let (leads, bit) = (piece.leads && bit == piece.high, piece.first_bit + bit);
    let digit = if is_set { "1" } else { "0" };
    if !piece.is_live {
        return html! {
            <span class={classes!("bit", is_set.then_some("set"))} data-n={bit.to_string()}>
                { digit }
            </span>
        };
    }
    html! {
        <button
            class="bit"
            data-n={bit.to_string()}
            data-bit={format!("{}.{bit}", piece.name)}
            aria-pressed={is_set.to_string()}
            aria-label={format!("{}, bit {bit}, is {digit}", piece.span.field.name)}
            tabindex={if leads { "0" } else { "-1" }}
        >
            { digit }
        </button>
    }
}

/// The field's name on two lines at most. Where it would be cut, there is none.
fn label(field: &Field, bits: usize) -> Html {
    if field.is_reserved() {
        return Html::default();
    }
    let name = view::short_name(field);
    let class = match line_width(&name) {
        width if width <= bits * TIGHT_BIT => None,
        width if width <= bits * ROOMY_BIT => Some("roomy"),
        _ => return Html::default(),
    };
    html! { <span {class}>{ name }</span> }
}

/// The longer line, when the name is broken at its best space.
fn line_width(name: &str) -> usize {
    let longer_line =
        |(space, _): (usize, &str)| width_of(&name[..space]).max(width_of(&name[space + 1..]));
    name.match_indices(' ').map(longer_line).min().unwrap_or(width_of(name))
}

/// Roughly, in pixels, in lower case at the smallest type.
fn width_of(text: &str) -> usize {
    let tenths = text.chars().map(|letter| match letter.to_ascii_lowercase() {
        'f' | 'i' | 'j' | 'l' | 'r' | 't' | ' ' => 38,
        'm' | 'w' => 95,
        _ => 65,
    });
    tenths.sum::<usize>().div_ceil(10)
}
