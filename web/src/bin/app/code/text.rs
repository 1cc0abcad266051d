//! The code as text and as bytes, line beside line.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use wavebits::isa::Field;
use wavebits::listing::Listing;
use wavebits::{Diagnostic, text};
use wavebits_web::store::{CodeAction, Cursor, Listed, Look};
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

use super::margin::{Lines, Margin, Margins};
use super::marks;
use crate::components::{Editor, Pane, Problem, use_paint};
use crate::stage::use_stage;
use crate::{browser, send, sending};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub listed: Listed,
    pub typed_bytes: Option<(Rc<str>, Option<Diagnostic>)>,
    pub fields: Rc<[Field]>,
    pub margin: Margin,
    pub cursor: Cursor,
}

#[component]
pub fn TextPane(
    &Props { ref listed, ref typed_bytes, ref fields, ref margin, cursor }: &Props,
) -> Html {
    let stage = use_stage();
    let lines = use_memo(listed.clone(), Lines::of);
    let printed = use_memo(lines.clone(), |lines| {
        let listing = lines.listing.as_deref();
        let digits = listing.map(|it| text::hex_digits(it.bytes())).unwrap_or_default();
        let by_line = listing.map(|it| bytes_by_line(it, &digits, lines)).unwrap_or_default();
        (AttrValue::from(by_line), AttrValue::from(digits))
    });
    let chosen_line = margin.chosen.map(|row| lines.shown(row.line));
    let error = listed.errors.first().and_then(|error| error.span.clone());
    let paint = use_paint(&listed.text, error, (chosen_line, fields.clone()), |row, line| {
        marks::of_line(line, if Some(row) == chosen_line { fields } else { &[] })
    });
    let bytes = typed_bytes.as_ref().map_or(printed.0.clone(), |(text, _)| text.clone().into());
    let refusal = typed_bytes.as_ref().and_then(|(_, refusal)| refusal.clone());
    let paint_of_bytes = use_paint(&bytes, None, (), |_, _| Vec::new());
    let scroller = use_node_ref();
    let followed =
        cursor.pc.or(margin.next).or(margin.last).and_then(|offset| lines.of_offset(offset));
    use_effect_with((followed, scroller.clone()), {
        let count = lines.count;
        move |(line, scroller)| {
            if let Some((line, scroller)) = line.zip(scroller.cast()) {
                bring_into_view(&scroller, line, count);
            }
        }
    });
    let choose = {
        let lines = lines.clone();
        Callback::from(move |line: Option<usize>| {
            let pc = line.and_then(|line| lines.row_on(line)).map(|row| row.offset);
            if pc.is_some() && pc != cursor.pc {
                send(Look::Cursor(Cursor { pc, ..cursor }));
            }
        })
    };
    let onclick = choose.reform(|event: MouseEvent| {
        let in_margin = browser::attribute_near(&event, "data-line").and_then(|it| it.parse().ok());
        in_margin.or_else(caret_line)
    });
    let onkeyup = choose.reform(|press: KeyboardEvent| {
        let moves = ["Arrow", "Page", "Home", "End"].iter().any(|it| press.key().starts_with(it));
        caret_line().filter(|_| moves)
    });
    let listing = listed.listing.as_deref();
    let size = listing.map(|it| {
        let (rows, bytes) = (it.rows.len() as u32, it.bytes().len() as u32);
        format!("{}, {}", text::count(rows, "instruction"), text::count(bytes, "byte"))
    });
    // Large type leaves room for the bytes only where they are the subject.
    let is_wanted = use_state_eq(|| None);
    let has_bytes = is_wanted.unwrap_or(stage.shows("instruction"));
    let columns = classes!(
        (!has_bytes).then_some("no-bytes"),
        (!margin.tallies.is_empty()).then_some("counted"),
        margin.pressure.is_some().then_some("with-live")
    );
    let tools = html! {
        <>
            <span class="muted">{ size }</span>
            <button
                class="small"
                aria-pressed={has_bytes.to_string()}
                onclick={move |_| is_wanted.set(Some(!has_bytes))}
            >
                { "Bytes" }
            </button>
            if typed_bytes.is_some() {
                <button class="small quiet" onclick={sending(CodeAction::DiscardBytes)}>
                    { "Tidy the bytes" }
                </button>
            }
        </>
    };
    html! {
        <Pane name="code" title="Code" {tools}>
            <div class={classes!("lines", "headings", columns.clone())} aria-hidden="true">
                <span class="line-number">{ "line" }</span>
                if margin.pressure.is_some() { <span class="live">{ "live" }</span> }
                if !margin.tallies.is_empty() { <span class="ran">{ "runs, memory" }</span> }
                <span class="as-bytes">{ "bytes, in memory order" }</span>
            </div>
            <div class="listing" ref={scroller}>
                <div class={classes!("lines", columns)} {onclick} {onkeyup}>
                    <Margins {lines} margin={margin.clone()} />
                    <div class="as-bytes">
                        <Editor
                            id="bytes"
                            label="The code's bytes, in memory order"
                            text={bytes}
                            hex={printed.1.clone()}
                            paint={paint_of_bytes}
                            oninput={|text: String| send(CodeAction::TypeBytes(text.into()))}
                        />
                    </div>
                    <div class="as-text">
                        <Editor
                            id="code"
                            label="Instructions"
                            text={AttrValue::from(listed.text.clone())}
                            {paint}
                            oninput={|text: String| send(CodeAction::Type(text.into(), caret_line().unwrap_or(0)))}
                        />
                    </div>
                </div>
            </div>
            <div role="status">if let Some(diagnostic) = refusal { <Problem {diagnostic} /> }</div>
        </Pane>
    }
}

/// Each instruction's bytes stand on the line of its text.
fn bytes_by_line(listing: &Listing, digits: &str, lines: &Lines) -> String {
    let (mut text, mut line) = (String::new(), 0);
    for row in &listing.rows {
        while line < lines.shown(row.line) {
            text.push('\n');
            line += 1;
        }
        for byte in row.range() {
            if !text.is_empty() && !text.ends_with('\n') {
                text.push(' ');
            }
            text.push_str(&digits[2 * byte..][..2]);
        }
    }
    text + &"\n".repeat(lines.count.saturating_sub(line + 1))
}

fn caret_line() -> Option<usize> {
    let area: HtmlTextAreaElement = gloo_utils::document().active_element()?.dyn_into().ok()?;
    let caret = area.selection_start().ok()?? as usize;
    Some(area.value().encode_utf16().take(caret).filter(|&unit| unit == u16::from(b'\n')).count())
}

/// Only the listing scrolls, so that the button that was pressed stays where it is.
fn bring_into_view(scroller: &Element, line: usize, count: usize) {
    let Ok(Some(rows)) = scroller.query_selector(".margins") else { return };
    let height = rows.get_bounding_client_rect().height() / count as f64;
    let top = (line as f64 * height) as i32;
    let (above, room) = (top - scroller.scroll_top(), scroller.client_height());
    if above < 0 || above + (1.5 * height) as i32 > room {
        scroller.set_scroll_top(top - room / 2);
    }
}
