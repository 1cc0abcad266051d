//! The worker that reads a file and keeps its table, so that the page stays responsive.

mod baseline;
mod blob;
mod code;
mod opcodes;
mod present;
mod reading;
mod text;
mod waves;
mod worker;

use gloo_worker::Registrable;

fn main() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    wavebits::isa::supply_with(opcodes::fetch);
    worker::FileWorker::registrar().encoding::<wavebits_web::protocol::Structured>().register();
}
