//! How the code of the kernels that changed differs. Only their code is read, and none is kept.

use std::path::Path;

use serde::Serialize;

use crate::build;
use crate::cli::source;
use crate::command::{Request, Source};
use crate::flow::{self, Analysis, Summary};
use crate::kernel::Kernel;
use crate::limits::flow::COMPARED_BYTES;
use crate::read::object::{Depth, Found};

#[derive(Serialize)]
pub struct CodeChange {
    /// The newer kernel's index in its list.
    #[serde(skip)]
    pub index: usize,
    name: String,
    target: String,
    pub in_words: Vec<String>,
    before: Summary,
    after: Summary,
}

/// One side's path, and its kernel of each pair.
pub type Chosen<'a> = (&'a Path, Vec<&'a Kernel>);

/// `indexes` has each pair's `CodeChange::index`. A large input is read again only if `is_asked`.
pub fn compare(
    sides: [Chosen; 2],
    indexes: &[usize],
    is_asked: bool,
    request: &Request,
) -> Vec<CodeChange> {
    let [old, new] = sides.each_ref().map(|side| summaries(side, is_asked, request));
    let mut changes = Vec::new();
    for (((before, after), kernel), &index) in
        old.into_iter().zip(new).zip(&sides[1].1).zip(indexes)
    {
        let Some((before, after)) = before.zip(after) else { continue };
        let in_words = flow::changes(&before, &after);
        let (name, target) = (kernel.bits.name.to_string(), kernel.target().to_string());
        if !in_words.is_empty() {
            changes.push(CodeChange { index, name, target, in_words, before, after });
        }
    }
    changes
}

fn summaries((path, kernels): &Chosen, is_asked: bool, request: &Request) -> Vec<Option<Summary>> {
    let mut summaries = vec![None; kernels.len()];
    let mut files = match path.is_dir() {
        true => source::files_in(path).unwrap_or_default(),
        false => vec![path.to_path_buf()],
    };
    // A pipe cannot be read twice.
    files.retain(|file| file.is_file() && file.as_os_str() != "-");
    let bytes: u64 = files.iter().filter_map(|file| Some(file.metadata().ok()?.len())).sum();
    if kernels.is_empty() || (bytes > COMPARED_BYTES && !is_asked) {
        return summaries;
    }
    let filter = request.filter.clone().among(kernels.iter().map(|it| it.bits.name.clone()));
    let launch_lds_bytes = request.launch_lds_bytes;
    let request = Request { filter, depth: Depth::Code, launch_lds_bytes, ..Request::default() };
    let summarize = |kernel: Kernel| {
        let is_it = |wanted: &&Kernel| {
            let (wanted, read) = (&wanted.bits, &kernel.bits);
            (&wanted.name, wanted.target, wanted.bytes()) == (&read.name, read.target, read.bytes())
        };
        let at = kernel.code.as_ref().and_then(|_| kernels.iter().position(is_it))?;
        Some((at, Analysis::of_kernel(&kernel)?.summary(Some(&kernel.bits))))
    };
    let digest = |batch: Vec<Found>| batch.into_iter().flatten().filter_map(summarize).collect();
    let mut keep = |found: Vec<(usize, Summary)>| {
        found.into_iter().for_each(|(at, summary)| _ = summaries[at].get_or_insert(summary));
        Ok(true)
    };
    // What cannot be read was reported the first time.
    for source in files.iter().filter_map(|file| Source::open(Some(file)).ok()) {
        _ = match source.binary {
            Some(_) => request.stream(&source, &digest, &mut keep),
            None => {
                let read = build::kernels_of(request.read_text(&source).contents);
                keep(read.into_iter().filter_map(summarize).collect()).map(drop)
            }
        };
    }
    summaries
}
