//! The page: components that draw the store and send it actions.

mod browser;
mod code;
mod components;
mod document;
mod drops;
mod files;
mod gpu_picker;
mod header;
mod launch;
mod notices;
mod numbers;
mod opcodes;
mod packets;
mod page;
mod page_events;
mod paste;
mod pointing;
mod presenting;
mod r600;
mod session;
mod stage;
mod state;
mod teach;

pub use state::{send, sending};

// Smaller and quicker than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    browser::report_panics();
    wavebits::isa::supply_with(opcodes::fetch);
    session::start();
    page_events::listen();
    // This replaces the header that `index.html` painted.
    if let Some(root) = gloo_utils::document().get_element_by_id("page") {
        yew::Renderer::<page::Page>::with_root(root).render();
    }
}
