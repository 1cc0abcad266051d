//! The grid: a window on its workgroups, around the chosen one.

use wavebits::launch::{Axes, Grid, Launch, Part, Point};
use wavebits_web::store::LaunchAction;
use yew::prelude::*;

use super::scene::{Scene, product, refusals};
use crate::components::Pane;
use crate::sending;

const ROWS: u32 = 5;

pub fn pane(scene: &Scene, launch: &Launch) -> Html {
    let grid = &launch.grid;
    let chosen = launch.wave.group;
    let (columns, shown) = window(grid, chosen);
    let cell = |group: Axes| {
        let is_chosen = group == chosen;
        let is_cut = grid.group_size(group) != grid.workgroup;
        let [x, y, z] = group;
        html! {
            <button
                class={classes!(is_cut.then_some("cut"))}
                aria-label={format!("Workgroup {x},{y},{z}")}
                aria-pressed={is_chosen.to_string()}
                tabindex={if is_chosen { "0" } else { "-1" }}
                data-f={is_chosen.then(|| Point::Group.key())}
                onclick={sending(LaunchAction::Group(group))}
            >
                { name(grid, group) }
            </button>
        }
    };
    let (input, error) = scene.text_box(Part::Group, "Workgroup", "0,0,0");
    let last = grid.nearest([u32::MAX; 3]);
    let is_part = (shown.len() as u128) < grid.total_groups();
    let noun = if grid.total_groups() == 1 { "workgroup" } else { "workgroups" };
    let tools = html! {
        <span class="muted" data-flash="">{ format!("{} {noun}", product(grid.groups)) }</span>
    };
    html! {
        <Pane name="grid" title="Grid" term="workgroup" class="launch-step" {tools}>
            <div class="launch-body">
                <div
                    class="groups"
                    role="group"
                    aria-label="Workgroups"
                    data-arrows={columns.to_string()}
                    style={format!("--columns:{columns}")}
                >
                    { for shown.iter().copied().map(cell) }
                </div>
                <div class="row">
                    <label class="labelled" data-f={Point::Group.key()}>
                        <span>{ "Workgroup" }</span>
                        { input }
                    </label>
                    <button class="small" onclick={sending(LaunchAction::Group([0; 3]))}>
                        { "First" }
                    </button>
                    <button class="small" onclick={sending(LaunchAction::Group(last))}>
                        { "Last" }
                    </button>
                </div>
                if is_part {
                    <p class="muted">
                        { format!("These are {} of {}.", shown.len(), grid.total_groups()) }
                    </p>
                }
                if grid.last_workgroup != grid.workgroup {
                    <p class="muted">{ "The edge of the grid cuts the dashed ones short." }</p>
                }
            </div>
            { refusals([error]) }
        </Pane>
    }
}

fn name(grid: &Grid, [x, y, _]: Axes) -> String {
    if grid.groups[1] == 1 { x.to_string() } else { format!("{x},{y}") }
}

/// The number of columns, and the workgroups of the chosen one's page. A line of them wraps.
fn window(grid: &Grid, chosen: Axes) -> (u32, Vec<Axes>) {
    const LETTERS_IN_ROW: usize = 40;
    let [x, y, z] = chosen;
    let widest = name(grid, grid.nearest([x.saturating_add(40), y.saturating_add(ROWS), z])).len();
    let columns = (LETTERS_IN_ROW / (widest + 2)).clamp(1, 8) as u32;
    let page = |at: u32, size: u32, count: u32| {
        let first = at - at % size;
        first..first.saturating_add(size).min(count)
    };
    if grid.groups[1] == 1 {
        return (columns, page(x, columns * ROWS, grid.groups[0]).map(|x| [x, y, z]).collect());
    }
    let across = page(x, columns, grid.groups[0]);
    let mut shown = Vec::new();
    for y in page(y, ROWS, grid.groups[1]) {
        shown.extend(across.clone().map(|x| [x, y, z]));
    }
    (across.len() as u32, shown)
}
