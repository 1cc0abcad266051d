//! The AQL packet.

use wavebits::launch::{Part, Point};
use wavebits::link::Link;
use wavebits_web::store::Change;
use yew::prelude::*;

use super::scene::{Scene, refusals};
use crate::components::Pane;
use crate::sending;

/// The values that bear on a wave. The packet's own view has the rest.
const SHOWN: [&str; 6] = [
    "grid_size",
    "workgroup_size",
    "dimensions",
    "group_segment_size",
    "private_segment_size",
    "kernarg_address",
];

pub fn pane(scene: &Scene) -> Html {
    let Ok(packet) = scene.launching.setup.request.packet(scene.program) else {
        return Html::default();
    };
    let mut errors = Vec::new();
    let mut rows = Vec::new();
    for name in SHOWN.into_iter().filter(|name| packet.natural(name).is_some()) {
        let (input, error) = scene.text_box(Part::Packet(name), name, "");
        errors.push(error);
        rows.push(html! {
            <tr data-f={Point::Packet(name).key()}>
                <th scope="row">{ name }</th>
                <td>{ input }</td>
            </tr>
        });
    }
    let open = sending(Change::Load(Link::of(&packet)));
    let tools = html! {
        <button class="small quiet" aria-label="The packet's bits" onclick={open}>
            { "Bits →" }
        </button>
    };
    html! {
        <Pane name="packet" title="AQL packet" term="dispatch" class="launch-step" {tools}>
            <div class="launch-body">
                <table data-testid="packet"><tbody>{ for rows }</tbody></table>
            </div>
            { refusals(errors) }
        </Pane>
    }
}
