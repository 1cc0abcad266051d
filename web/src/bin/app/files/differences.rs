//! The table's headings and rows when it lists what differs from the baseline.

use yew::prelude::*;

use super::cells::name_cell;
use wavebits_web::protocol::DifferenceLine;

pub fn headings() -> Html {
    let heading = |title| html! { <th scope="col">{ title }</th> };
    ["Kernel", "Target", "Verdict", "What changed"].into_iter().map(heading).collect()
}

/// `first` is the place of the first line in the whole table.
pub fn rows(lines: &[DifferenceLine], first: usize) -> Vec<Html> {
    lines.iter().zip(first..).map(|(line, position)| row(line, position)).collect()
}

fn row(line: &DifferenceLine, position: usize) -> Html {
    let link = line.link.clone();
    let onclick = move |event: MouseEvent| super::cells::open_kernel(&event, &link);
    let verdict = line.verdict.name();
    html! {
        <tr
            key={format!("difference {position}")}
            aria-rowindex={(position + 2).to_string()}
            {onclick}
        >
            { name_cell(&line.name, &line.link) }
            <td>{ &line.target }</td>
            <td><span class={classes!("fate", verdict)}>{ verdict }</span></td>
            <td title={line.words.clone()}>{ &line.words }</td>
        </tr>
    }
}
