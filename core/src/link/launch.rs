//! A launch as the keys of a link. Its program is the link's content.

use super::Link;
use super::reader::Reader;
use crate::diagnostic::Diagnostic;
use crate::launch::grid::{axes, spelled};
use crate::launch::{Call, Request, Setup};
use crate::text;

pub const VIEW: &str = "launch";

impl Link {
    /// Makes a program's link open in the Launch view.
    pub fn with_launch(mut self, setup: &Setup) -> Link {
        self.push("view", VIEW.to_owned());
        match setup.request {
            Request::Packet(bytes) => self.push("packet", hex::encode(bytes)),
            Request::Call(Call { blocks, threads, lds_bytes }) => {
                self.push("blocks", spelled(blocks, 1));
                self.push("threads", spelled(threads, 1));
                if lds_bytes > 0 {
                    self.push("dynamic_lds", lds_bytes.to_string());
                }
            }
        }
        if !setup.signature.is_empty() {
            self.push("signature", setup.signature.clone());
        }
        for value in &setup.values {
            self.push("value", value.clone());
        }
        self.with("group", spelled(setup.group, 0)).with("wave", setup.wave)
    }

    pub fn is_launch(&self) -> bool {
        self.get("view") == Some(VIEW)
    }

    /// A key that is absent, or damaged and then reported, has its default.
    pub fn launch(&self, problems: &mut Vec<Diagnostic>) -> Setup {
        let mut reader = Reader { link: self, problems };
        let usual = Call::default();
        let call = Call {
            blocks: reader.parsed("blocks", |typed| axes(typed, 1).ok()).unwrap_or(usual.blocks),
            threads: reader.parsed("threads", |typed| axes(typed, 1).ok()).unwrap_or(usual.threads),
            lds_bytes: reader.parsed("dynamic_lds", text::number).unwrap_or(0),
        };
        let packet = reader.parsed("packet", |digits| hex::decode(digits).ok()?.try_into().ok());
        Setup {
            request: packet.map_or(Request::Call(call), Request::Packet),
            signature: self.get("signature").unwrap_or_default().to_owned(),
            values: self.all("value").map(str::to_owned).collect(),
            group: reader.parsed("group", |typed| axes(typed, 0).ok()).unwrap_or([0; 3]),
            wave: reader.parsed("wave", text::number).unwrap_or(0),
        }
    }
}
