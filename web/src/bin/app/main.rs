//! The first load: the header, and the Descriptor and Config stream views.

mod draft;
mod fields;
mod gpu_picker;
mod header;
mod page_events;
mod panes;
mod script;
mod state;
mod toolbar;
mod workbench;

use gloo_utils::document;
use wavebits_web::browser;
use yew::prelude::*;

use header::Header;
use state::State;
use workbench::Workbench;

// Smaller and quicker than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[component]
fn App() -> Html {
    let state = use_reducer(|| State::opening(&page_events::fragment()));
    let send = state.dispatcher();
    use_effect_with(send.clone(), page_events::listen);
    {
        let (link, view) = (state.now.link().to_string(), state.now.view);
        let (teaching, keeps_address) = (state.now.needs_teacher(), state.keeps_address);
        use_effect(move || {
            script::keep_link(&link, !keeps_address);
            script::show_islands(&link, view.name(), teaching);
        });
    }
    let workbench = html! { <Workbench now={state.now.clone()} notices={state.notices.clone()} send={send.clone()} /> };
    html! {
        <>
            <Header view={state.now.view} target={state.now.target()} can_undo={state.can_undo()} can_redo={state.can_redo()} {send} />
            { document().get_element_by_id("workbench").map(|host| create_portal(workbench, host)) }
        </>
    }
}

fn main() {
    browser::report_panics();
    if let Some(root) = document().get_element_by_id("app") {
        yew::Renderer::<App>::with_root(root).render();
    }
}
