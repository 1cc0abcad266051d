//! One kernel's code. A listing keeps none, so its file is read again.

use std::ops::ControlFlow;

use wavebits::build::Filter;
use wavebits::content::Content;
use wavebits::kernel::Kernel;
use wavebits::link::Link;
use wavebits::read::object::{Depth, Found, Reader};
use wavebits_web::protocol::Reply;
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
    let has_code = code.is_some();
    let link = Link::of_content(&Content::Kernel(Kernel { code, ..listed }));
    Reply::Code(match (has_code, link.has_code()) {
        (true, true) => Ok(link.to_string()),
        (true, false) => {
            Err("this kernel's code is too long for the page; `wavebits disasm` lists it".into())
        }
        (false, _) => Err("the file holds no code that could be read for this kernel".into()),
    })
}

fn is_same(a: &Kernel, b: &Kernel) -> bool {
    (&a.place, &a.bits.name, a.entry, a.target()) == (&b.place, &b.bits.name, b.entry, b.target())
}
