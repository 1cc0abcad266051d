//! Finds a dump's waves in the binary that was given with it.

use std::collections::BTreeMap;

use wavebits::build::{self, Filter};
use wavebits::kernel::Kernel;
use wavebits::kinds::wave;
use wavebits::link::Link;
use wavebits::read::object::{Depth, Found, Reader};
use wavebits::read::{Reading, locate};
use wavebits::target::Target;
use wavebits_web::store::View;
use wavebits_web::store::paste::GivenFile;

use crate::blob::BlobSource;

/// Each link holds its function's code, so only the first PCs get one.
const MOST_LINKS: usize = 64;

/// `of_text` is what the file holds, if it is text.
pub fn kernels(
    given: &GivenFile,
    of_text: Option<Vec<Found>>,
    target: Option<Target>,
) -> Vec<Kernel> {
    if let Some(found) = of_text {
        return found.into_iter().flatten().collect();
    }
    let mut reader = Reader::new(Depth::Code, Filter::new(target, None));
    build::kernels_of(reader.read_all(&BlobSource::new(given.file.clone().into())).contents)
}

/// Completes the waves, and gives the links to their code.
pub fn place(reading: &mut Reading, kernels: &[Kernel]) -> Vec<(Vec<usize>, String)> {
    let mut waves: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
    for (index, content) in reading.contents.iter().enumerate() {
        let state = content.document().filter(|document| document.kind == &wave::KIND);
        if let Some(pc) = state.and_then(wave::pc) {
            waves.entry(pc).or_default().push(index);
        }
    }
    let linked = |(pc, found): (u64, Vec<locate::Place>)| {
        let [place] = &found[..] else { return None };
        let link = Some(Link::of_content(&place.content())).filter(Link::has_code)?;
        let link = link.in_view(View::Code.name()).with("pc", place.offset);
        Some((waves.remove(&pc)?, link.to_string()))
    };
    locate::complete(reading, kernels).into_iter().filter_map(linked).take(MOST_LINKS).collect()
}
