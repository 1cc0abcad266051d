//! A workgroup's LDS, with a column for each bank.

use std::collections::BTreeSet;

use wavebits::run::Spot;
use wavebits_web::store::Cursor;
use yew::prelude::*;

use super::running::Sight;
use super::wave::spelled;
use crate::components::Pane;

const USUAL_BANKS: usize = 32;
const MOST_ROWS: usize = 36;
/// With more rows, the pattern matters more than the values.
const MOST_ROWS_OF_VALUES: usize = 8;

pub fn pane(sight: &Sight, cursor: Cursor) -> Html {
    let Some(run) = sight.run().filter(|run| run.lds().size > 0) else { return Html::default() };
    let lds = run.lds();
    let last = sight.last_offset();
    let banks = last
        .and_then(|offset| run.banks(offset.into()))
        .map_or(USUAL_BANKS, |it| it.count as usize);
    let touches = sight.wave().into_iter().flat_map(|wave| &wave.touches);
    let word_of =
        |spot| if let Spot::Lds(address) = spot { Some(address as usize / 4) } else { None };
    let touched: BTreeSet<usize> = touches.filter_map(|touch| word_of(touch.spot)).collect();
    let words = lds.bytes().as_chunks().0;
    let rows = words.len().div_ceil(banks);
    let first = touched.first().map_or(0, |word| word / banks).min(rows.saturating_sub(MOST_ROWS));
    let has_values = rows <= MOST_ROWS_OF_VALUES;
    let cell = |index: usize| {
        let word = words.get(index).filter(|_| lds.is_set(4 * index));
        let value = word.map(|word| spelled(u32::from_le_bytes(*word), cursor.lanes_as));
        let class = classes!(
            value.is_some().then_some("written"),
            touched.contains(&index).then_some("touched")
        );
        let title = format!("byte {}: {}", 4 * index, value.as_deref().unwrap_or("not written"));
        html! { <td {class} {title}>{ value.filter(|_| has_values) }</td> }
    };
    let row = |row: usize| {
        let label = (has_values || row.is_multiple_of(4)).then_some(4 * row * banks);
        html! {
            <tr>
                <td class="place" data-label={label.map(|it| it.to_string())} />
                { for (row * banks..(row + 1) * banks).map(cell) }
            </tr>
        }
    };
    let heading = |bank: usize| {
        let label = (has_values || bank.is_multiple_of(4)).then(|| bank.to_string());
        html! { <td class="place" data-label={label} /> }
    };
    let wanted = |bank: usize| {
        let count = touched.iter().filter(|word| *word % banks == bank).count();
        html! { <td>{ (count > 0).then_some(count) }</td> }
    };
    let ways = last.and_then(|offset| sight.tallies().get(&offset).map(|tally| tally.bank_ways));
    let verdict = match ways.filter(|_| !touched.is_empty()) {
        Some(ways @ 2..) => {
            html! {
                <b class="caution">{ format!("That access has a {ways}-way bank conflict") }</b>
            }
        }
        Some(_) => html! { <span class="muted">{ "That access has no bank conflict" }</span> },
        None if sight.wave().is_some() => {
            html! { <span class="muted">{ format!("{} bytes", lds.size) }</span> }
        }
        None => {
            html! {
                <span class="muted">
                    { format!("{} bytes, as the last workgroup left them", lds.size) }
                </span>
            }
        }
    };
    html! {
        <Pane name="lds" title="LDS" term="LDS" tools={verdict}>
            <div class="code-body">
                <div
                    class={classes!("by-lane", "banks", (!has_values).then_some("pattern"))}
                    tabindex="0"
                    role="group"
                    aria-label="LDS by bank"
                >
                    <table data-testid="lds">
                        <thead>
                            <tr><th>{ "bank" }</th>{ for (0..banks).map(heading) }</tr>
                            <tr class="wanted">
                                <th
                                    scope="row"
                                    title="The words that the last access asked of each bank"
                                >
                                    { "asked" }
                                </th>
                                { for (0..banks).map(wanted) }
                            </tr>
                        </thead>
                        <tbody>{ for (first..rows.min(first + MOST_ROWS)).map(row) }</tbody>
                    </table>
                </div>
                if rows > MOST_ROWS {
                    <p class="muted">
                        { format!("{MOST_ROWS} of {rows} rows, from the last access on.") }
                    </p>
                }
            </div>
        </Pane>
    }
}
