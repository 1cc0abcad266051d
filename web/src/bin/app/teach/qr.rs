//! A link as a QR code.

use qrcodegen::{QrCode, QrCodeEcc};

/// The most bytes that any QR code holds.
pub const CAPACITY: usize = 2953;
/// The blank border that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

/// `None` when the text is too long.
pub fn svg(text: &str) -> Option<String> {
    let code = QrCode::encode_text(text, QrCodeEcc::Low).ok()?;
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let square = |(x, y): (i32, i32)| format!("M{},{}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE);
    let path: String = modules.filter(|&(x, y)| code.get_module(x, y)).map(square).collect();
    let side = code.size() + 2 * QUIET_ZONE;
    Some(format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {side} {side}' shape-rendering='crispEdges'>\
         <path d='M0,0h{side}v{side}H0z' fill='white'/><path d='{path}'/></svg>"
    ))
}
