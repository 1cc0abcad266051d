//! The worker fetches a family's opcode rows when it first reads them.

use web_sys::XmlHttpRequest;

pub fn fetch(name: &str) -> Option<String> {
    let request = XmlHttpRequest::new().ok()?;
    request.open_with_async("GET", &format!("opcodes/{name}"), false).ok()?;
    request.send().ok()?;
    request.response_text().ok()?.filter(|_| request.status() == Ok(200))
}
