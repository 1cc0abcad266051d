//! The bit fields of the instruction that is pointed at.

use crate::components::{BitGrid, Pane, Span, hue_class};
use wavebits::r600::Row;
use wavebits::register::Register;
use wavebits::target::Gpu;
use wavebits::{FieldReport, RegisterReport, view};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub gpu: &'static Gpu,
    pub row: Option<Row>,
}

#[component]
pub fn Bits(Props { gpu, row }: &Props) -> Html {
    let words = row.iter().flat_map(|row| row.layouts.iter().zip(row.fields(gpu)));
    let tools = html! {
        <span class="muted">{ row.as_ref().map(|row| format!("slot {}", row.slot)) }</span>
    };
    html! {
        <Pane name="r600-bits" title="Bit fields" {tools}>
            <div
                class="r6-body r6-words"
                tabindex="0"
                role="group"
                aria-label="Words of the instruction"
                data-testid="r600-bits"
            >
                <code class="r6-instruction">
                    { row.as_ref().map_or("Point at a line or a slot.".into(), Row::to_string) }
                </code>
                { for words.map(|(layout, report)| word(gpu, layout, &report)) }
            </div>
        </Pane>
    }
}

fn word(gpu: &Gpu, layout: &Register, report: &RegisterReport) -> Html {
    let spans =
        layout.layout(gpu).into_iter().zip((0..view::HUES as u8).cycle()).map(|(field, hue)| {
            Span {
                key: format!("{}.{}.{}", layout.name, field.name, field.lsb).into(),
                hue: (!field.is_reserved()).then_some(hue),
                field,
            }
        });
    let spans: Vec<Span> = spans.collect();
    let says_something = |(_, field): &(&Span, &FieldReport)| {
        field.value != 0 || (field.reading.is_some() && field.msb > field.lsb + 2)
    };
    let fields =
        spans.iter().zip(&report.fields).rev().filter(says_something).map(|(span, field)| {
            html! {
                <li class={hue_class(span.hue)} data-f={&span.key}>
                    <code>
                        <b>{ field.name }</b>
                        { format!(" = {}", field.value) }
                        { field.reading.as_ref().map(|reading| format!(" ({reading})")) }
                    </code>
                    <span>{ " " }{ field.meaning }</span>
                </li>
            }
        });
    html! {
        <div>
            <h3>{ layout.name }<code>{ format!("{:#010x}", report.value) }</code></h3>
            <BitGrid name={layout.name} value={report.value} spans={spans.clone()} />
            <ul>{ for fields }</ul>
        </div>
    }
}
