//! One kernel's code. A listing keeps none, so its file is read again.

use std::ops::ControlFlow;

use wavebits::build::Filter;
use wavebits::content::Content;
use wavebits::kernel::{Code, Kernel};
use wavebits::limits::text::LINK_BYTES;
use wavebits::link::Link;
use wavebits::read::object::{Depth, Found, Reader};
use wavebits_web::protocol::Reply;
use wavebits_web::store::View;
use wavebits_web::store::paste::GivenFile;

use crate::{reading, text};

pub async fn of(listed: Kernel, given: GivenFile) -> Reply {
    let mut code = None;
    let mut take = |found: Found| match found {
        Ok(kernel) if is_same(&kernel, &listed) => {
            code = kernel.code;
            ControlFlow::Break(())
        }
        _ => ControlFlow::Continue(()),
    };
    if let Some(found) = text::kernels_in(&given) {
        _ = found.into_iter().try_for_each(take);
    } else {
        let reader =
            Reader::new(Depth::Code, Filter::new(Some(listed.target()), Some(&listed.bits.name)));
        let go_on = |_| ControlFlow::Continue(());
        _ = reading::read_binary(given.file, reader, &mut 0.0, &mut take, go_on).await;
    }
    Reply::Code(link_to(listed, code).map_err(str::to_owned))
}

fn link_to(kernel: Kernel, code: Option<Code>) -> Result<String, &'static str> {
    let code = code.ok_or("the file holds no code that could be read for this kernel")?;
    if code.bytes().len() > LINK_BYTES / 4 {
        return Err("this kernel's code is too long for the page; `wavebits disasm` lists it");
    }
    // The Code view shares only a descriptor, and no older header or stream.
    let content = match View::of(kernel.bits.kind) {
        View::Descriptor => Content::Kernel(Kernel { code: Some(code), ..kernel }),
        _ => Content::Code { target: kernel.target(), wave_size: kernel.bits.wave_size(), code },
    };
    Ok(Link::of_content(&content).to_string())
}

fn is_same(a: &Kernel, b: &Kernel) -> bool {
    (&a.place, &a.bits.name, a.entry, a.target()) == (&b.place, &b.bits.name, b.entry, b.target())
}
