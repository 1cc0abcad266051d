//! The registers that are live along the code, against the counts at which a wave is lost.

use wavebits::Limiter;
use wavebits::document::Document;
use wavebits::flow::{Analysis, Counts, Summary};
use wavebits::kernel::occupancy::Demand;
use wavebits::listing::Row;
use wavebits::text::count;
use wavebits_web::store::{Cursor, Look};
use yew::prelude::*;

use crate::components::Pane;
use crate::{browser, send};

/// A bar stands for several instructions where there are more.
const MOST_BARS: usize = 120;
const MOST_VALUES: usize = 12;

#[derive(PartialEq)]
pub struct Pressure {
    /// Each instruction's offset, and what is live just after it.
    counts: Vec<(u32, Counts)>,
    pub most: u32,
    /// A count of registers, and the waves that fit with no more than that.
    steps: Vec<(u32, u32)>,
    summary: Summary,
}

fn vectors(counts: Counts) -> u32 {
    u32::from(counts.vgprs + counts.agprs)
}

impl Pressure {
    pub fn of(analysis: &Analysis, kernel: Option<&Document>) -> Option<Pressure> {
        let offsets = analysis.graph.steps.iter().map(|step| step.offset);
        let counts: Vec<_> = offsets.zip(analysis.live.as_ref()?.counts.iter().copied()).collect();
        let most = counts.iter().map(|&(_, counts)| vectors(counts)).max()?.max(1);
        let steps = kernel.and_then(|it| Some(Limiter::Vgprs.steps(it.gpu(), &Demand::of(it)?)));
        let mut steps: Vec<_> = steps.into_iter().flatten().map(|it| (it.last, it.waves)).collect();
        steps.truncate(steps.partition_point(|&(last, _)| last < most) + 1);
        // A step far above the peak would flatten the chart.
        steps.retain(|&(last, _)| last <= 4 * most);
        Some(Pressure { counts, most, steps, summary: analysis.summary(kernel) })
    }

    fn counts_at(&self, offset: u32) -> Option<Counts> {
        let index = self.counts.binary_search_by_key(&offset, |it| it.0).ok()?;
        Some(self.counts[index].1)
    }

    pub fn at(&self, offset: u32) -> Option<u32> {
        self.counts_at(offset).map(vectors)
    }
}

pub fn pane(pressure: &Pressure, analysis: &Analysis, chosen: Option<Row>, cursor: Cursor) -> Html {
    let top = pressure.steps.last().map_or(0, |step| step.0).max(pressure.most);
    let height = |count: u32| format!("--height:{}%", 100 * count / top);
    let bar = |group: &[(u32, Counts)]| {
        let &(offset, counts) = group.iter().max_by_key(|it| vectors(it.1))?;
        let is_chosen = chosen.is_some_and(|row| group.iter().any(|it| it.0 == row.offset));
        Some(html! {
            <i
                class={is_chosen.then_some("chosen")}
                data-offset={offset.to_string()}
                style={height(vectors(counts))}
            />
        })
    };
    let bars = pressure.counts.chunks(pressure.counts.len().div_ceil(MOST_BARS)).filter_map(bar);
    let step = |&(last, waves): &(u32, u32)| {
        html! { <span style={height(last)}>{ format!("{last}: {}", count(waves, "wave")) }</span> }
    };
    let onclick = move |event: MouseEvent| {
        if let Some(pc) =
            browser::attribute_near(&event, "data-offset").and_then(|it| it.parse().ok())
        {
            send(Look::Cursor(Cursor { pc: Some(pc), ..cursor }));
        }
    };
    let here = chosen.and_then(|row| {
        let values = analysis.values_after(analysis.graph.step_at(row.offset.into())?);
        let mut words: Vec<String> =
            values.iter().take(MOST_VALUES).map(|it| it.in_words()).collect();
        words.extend(
            (values.len() > MOST_VALUES).then(|| format!("{} more", values.len() - MOST_VALUES)),
        );
        let words = if words.is_empty() { "nothing".to_owned() } else { words.join("; ") };
        Some(fact((&format!("After line {}", row.line + 1), words)))
    });
    let tools = html! {
        <span class="muted">
            { format!("{} at most", count(pressure.most, "vector register")) }
        </span>
    };
    html! {
        <Pane name="live" title="Live registers" {tools}>
            <div class="code-body" data-testid="live">
                <div
                    class="pressure"
                    role="img"
                    aria-label="Live vector registers, instruction by instruction"
                    {onclick}
                >
                    { for bars }
                    { for pressure.steps.iter().rev().take(4).map(step) }
                </div>
                <dl class="facts">
                    { here }
                    { for pressure.summary.facts().into_iter().map(fact) }
                </dl>
            </div>
        </Pane>
    }
}

fn fact((label, words): (&str, String)) -> Html {
    html! { <><dt>{ label }</dt><dd>{ words }</dd></> }
}
