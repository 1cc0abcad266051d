//! The chosen instruction: what it does, and its bits field by field.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use wavebits::bits;
use wavebits::isa::{self, Catalog, Field, Opens};
use wavebits::link::Link;
use wavebits::listing::{Listing, Row};
use wavebits::run::Tally;
use wavebits::target::Target;
use wavebits::{kinds, text};
use wavebits_web::store::{Change, CodeAction};
use yew::prelude::*;

use super::marks;
use crate::components::{BitGrid, Pane, Span, hue_class, with_code};
use crate::pointing::use_pointed;
use crate::{send, sending};

pub fn pane(
    target: Target,
    listing: &Listing,
    row: Row,
    fields: &Rc<[Field]>,
    tally: Option<Tally>,
) -> Html {
    let bytes = &listing.bytes()[row.range()];
    let (text, about, name) = match listing.decode(&row) {
        Ok(it) => (it.to_string(), isa::about(it.name()).unwrap_or_default(), Some(it.name())),
        Err(undecoded) => {
            ("No instruction".to_owned(), listing.set.why_not(&undecoded, bytes), None)
        }
    };
    let ontoggle =
        Callback::from(move |bit| send(CodeAction::ToggleBit { offset: row.offset, bit }));
    let word = |(index, word): (usize, &[u8; 4])| {
        let (value, first_bit) = (u32::from_le_bytes(*word), 32 * index as u8);
        html! {
            <BitGrid
                name="INSTRUCTION"
                {value}
                {first_bit}
                spans={spans(fields, first_bit)}
                ontoggle={ontoggle.clone()}
            />
        }
    };
    let words = bytes.as_chunks().0.iter().take(fields.iter().flat_map(Field::bits).count() / 32);
    let in_hex: Vec<String> =
        words.clone().map(|word| format!("{:#010x}", u32::from_le_bytes(*word))).collect();
    let opens = fields.iter().find_map(|field| opener(target, field.opens.as_ref()?));
    let tools =
        html! { <><code class="spelt" data-testid="instruction">{ text }</code>{ opens }</> };
    html! {
        <Pane name="instruction" title="Instruction" {tools}>
            <div class="code-body" tabindex="0" role="group" aria-label="The instruction's fields">
                <div class="instruction-words">{ for words.enumerate().map(word) }</div>
                <Meaning fields={fields.clone()} {about} />
                <ul class="field-readings">
                    { for fields.iter().enumerate().rev().filter(|(_, it)| !it.reading.is_empty() || it.is_at_fault).map(reading) }
                </ul>
                <p class="muted">
                    { format!("{} at offset {:#x}. ", in_hex.join(" "), row.offset) }
                    { tally.map(|tally| in_words(&tally)) }
                    { name.map(elsewhere) }
                </p>
            </div>
        </Pane>
    }
}

/// A grid's fields have names that last. The rows hold only a few hundred.
fn lasting(name: &str) -> &'static str {
    thread_local! {
        static NAMES: RefCell<BTreeSet<&'static str>> = RefCell::default();
    }
    NAMES.with_borrow_mut(|names| {
        let kept = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
        names.insert(kept);
        kept
    })
}

fn spans(fields: &[Field], first_bit: u8) -> Vec<Span> {
    let mut spans = Vec::new();
    for (index, field) in fields.iter().enumerate() {
        for run in field.runs.iter().filter(|run| run.lsb / 32 == first_bit / 32) {
            spans.push(Span {
                field: bits::field(
                    lasting(&field.name),
                    run.msb % 32,
                    run.lsb % 32,
                    "",
                    field.meaning,
                ),
                key: marks::key(field).into(),
                hue: marks::hue(index, field),
            });
        }
    }
    spans.sort_by_key(|span| span.field.lsb);
    spans
}

fn reading((index, field): (usize, &Field)) -> Html {
    let class =
        classes!(hue_class(marks::hue(index, field)), field.is_at_fault.then_some("at-fault"));
    let says = if field.is_at_fault { "not allowed" } else { &field.reading };
    html! {
        <li {class} data-f={marks::key(field)}>
            { format!("{} {}: ", field.name, field.value) }
            <b>{ says }</b>
        </li>
    }
}

fn opener(target: Target, Opens { kind, operand }: &Opens) -> Option<Html> {
    let kind = kinds::named(kind).ok()?;
    let link = Link::of(&(kind.operand.as_ref()?.parse)(target, operand).ok()?);
    Some(html! {
        <button class="small quiet" onclick={sending(Change::Load(link))}>
            { format!("Open the {} →", kind.title) }
        </button>
    })
}

fn in_words(tally: &Tally) -> String {
    let lanes = tally.lanes / tally.runs.max(1);
    let mut words =
        format!("It ran {}, with {lanes} lanes on average", text::count(tally.runs as u32, "time"));
    if tally.bank_conflicts > 0 {
        words += &format!(
            ", and lost {} cycles to {}-way bank conflicts",
            tally.bank_conflicts, tally.bank_ways
        );
    }
    if tally.cache_lines > 0 {
        let lines = text::count(tally.cache_lines as u32, "cache line");
        words += &format!(", and touched {lines} for {} bytes", tally.global_bytes);
    }
    words + ". "
}

fn elsewhere(name: &str) -> String {
    let names = Catalog::get().map(|catalog| catalog.names(name)).unwrap_or_default();
    let parts: Vec<String> = names.iter().map(|(name, gpus)| format!("{name} on {gpus}")).collect();
    if parts.is_empty() { String::new() } else { format!("It is {}.", parts.join("; ")) }
}

#[derive(PartialEq, Properties)]
struct MeaningProps {
    fields: Rc<[Field]>,
    about: String,
}

#[component]
fn Meaning(MeaningProps { fields, about }: &MeaningProps) -> Html {
    let pointed = use_pointed();
    let field = fields.iter().find(|field| marks::key(field) == pointed && field.name != "OP");
    html! {
        <div data-testid="instruction-meaning">
            <p>{ with_code(about) }</p>
            <p class="field-meaning">
                if let Some(field) = field {
                    <b>{ &field.name }{ " " }</b>
                    { with_code(field.meaning) }
                    if !field.is_used { { " This opcode pays no heed to it." } }
                } else {
                    <span class="muted">{ "Point at a field for its meaning." }</span>
                }
            </p>
        </div>
    }
}
