//! Opcode rows are no part of the first load. Each family's file is fetched when it is first read.

use wavebits::isa;
use web_sys::XmlHttpRequest;

pub fn supply_opcodes() {
    isa::supply_with(fetch);
}

/// It waits for the answer, so that a link, a paste or a goal is never judged without its rows.
fn fetch(name: &str) -> Option<String> {
    let request = XmlHttpRequest::new().ok()?;
    request.open_with_async("GET", &format!("opcodes/{name}"), false).ok()?;
    request.send().ok()?;
    request.response_text().ok()?.filter(|_| request.status() == Ok(200))
}
