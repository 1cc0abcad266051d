//! The call, as HIP writes it, with the kernel's signature.

use wavebits::launch::{self, EXAMPLES, Example, Part, Point, Request};
use wavebits_web::store::LaunchAction;
use yew::prelude::*;

use super::scene::{Scene, refusals};
use crate::components::{Pane, PresetMenu};
use crate::{send, sending};

pub fn pane(scene: &Scene, is_kernel_edited: bool) -> Html {
    let size = |part: Part, point: Point, label: &'static str| {
        let (input, error) = scene.text_box(part, label, "");
        let labelled = html! {
            <label data-f={point.call_keys()}>{ input }<small>{ label }</small></label>
        };
        (labelled, error)
    };
    let (blocks, bad_blocks) = size(Part::Blocks, Point::Blocks, "Blocks");
    let (threads, bad_threads) = size(Part::Threads, Point::Threads, "Threads");
    let (lds, bad_lds) = size(Part::DynamicLds, Point::DynamicLds, "Dynamic LDS");
    let (signature, bad_signature) =
        scene.text_box(Part::Signature, "Signature", "float* a, const float* b, int n");
    let has_hidden = launch::has_hidden(scene.program);
    let is_given = matches!(scene.launching.setup.request, Request::Packet(_));
    let example = Example::behind(scene.program, &scene.launching.setup);
    let tools = html! {
        <>
            if is_given {
                <span class="muted">
                    { "The packet is as given, and this is the nearest call." }
                </span>
            }
            <label
                class="switch h5"
            >
                <input
                    type="checkbox"
                    role="switch"
                    checked={has_hidden}
                    onchange={sending(LaunchAction::Hidden(!has_hidden))}
                />
                { "Hidden arguments" }
            </label>
            <PresetMenu
                titles={EXAMPLES.iter().map(|example| example.title).collect::<Vec<_>>()}
                loaded={example.map(|(example, _)| AttrValue::Static(example.title))}
                is_edited={example.is_some_and(|(_, is_edited)| is_edited || is_kernel_edited)}
                onchange={|index| send(LaunchAction::Example(index))}
            />
        </>
    };
    html! {
        <Pane name="call" title="The call" class="launch-step" {tools}>
            <div class="call">
                <code class="callee">{ &scene.program.name }</code>
                <code>{ "<<<" }</code>
                { blocks }
                <code>{ "," }</code>
                { threads }
                <code>{ "," }</code>
                { lds }
                <code>{ ">>>" }</code>
                <span class="parameters">
                    <code>{ "(" }</code>
                    <label>{ signature }<small>{ "Signature" }</small></label>
                    <code>{ ")" }</code>
                </span>
            </div>
            { refusals([bad_blocks, bad_threads, bad_lds, bad_signature]) }
        </Pane>
    }
}
