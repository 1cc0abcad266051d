//! Reads text, or raw bytes, that would hold the page up.

use js_sys::Uint8Array;
use wavebits::limits::text::INPUT_BYTES;
use wavebits::read::object::{self, Found, Problem};
use wavebits::read::{Reading, asm, locate, paste};
use wavebits::{Diagnostic, build};
use wavebits_web::store::paste::{
    Answer, ENOUGH_TO_TELL, Excerpt, GivenFile, Job, Settings, Summary,
};
use web_sys::{Blob, FileReaderSync};

use crate::waves;

/// `None` when the browser cannot read the file.
pub fn read(Job { main, others, settings }: Job) -> Option<Answer> {
    let bytes = bytes_of(&main)?;
    let binary = others.iter().find(|given| Some(&given.path) == settings.binary.as_ref());
    let named = settings.is_named.then_some(settings.target);
    let kernels = binary.map(|given| waves::kernels(given, kernels_in(given), named));
    let mut readings = settings.readings(|options| {
        let target = options.target.or(kernels.as_deref().and_then(locate::only_target));
        let (others, main) = (others.clone(), main.clone());
        let includes = asm::Includes::new(move |name| {
            let bytes = bytes_of(find(&others, &main.path, name)?)?;
            Some(paste::text_of(&bytes).into_owned())
        });
        paste::read_bytes(&bytes, &paste::Options { includes, target, ..options })
    });
    let text = paste::text_of(&bytes);
    let shown = if text.contains('\0') { "" } else { &text };
    let excerpt = Excerpt::of(shown, readings.first()?);
    let summary = |reading: &mut Reading| {
        let places = kernels.as_ref().map(|kernels| waves::place(reading, kernels));
        let mut summary = Summary::of(reading, shown);
        summary.places = places.unwrap_or_default();
        summary
    };
    Some(Answer { readings: readings.iter_mut().map(summary).collect(), excerpt })
}

/// The kernels of a text, as `wavebits diff` reads them. `None` for a binary.
pub fn kernels_in(given: &GivenFile) -> Option<Vec<Found>> {
    let start = given.file.slice_with_i32_and_i32(0, ENOUGH_TO_TELL).ok()?;
    if object::is_binary(&contents(&start)?) {
        return None;
    }
    let bytes = bytes_of(given)?;
    let settings = Settings { file: Some(given.path.clone()), ..Settings::default() };
    let reading =
        settings.readings(|options| paste::read_bytes(&bytes, &options)).into_iter().next()?;
    let is_of_the_file = |said: &Diagnostic| said.is_error() || said.program.is_none();
    let remarks = reading.remarks.into_iter().filter(is_of_the_file);
    let problems = remarks.map(|diagnostic| Err(Problem { place: String::new(), diagnostic }));
    Some(build::kernels_of(reading.contents).into_iter().map(Ok).chain(problems).collect())
}

fn bytes_of(given: &GivenFile) -> Option<Vec<u8>> {
    contents(Some(&given.file).filter(|file| file.size() <= INPUT_BYTES as f64)?)
}

fn contents(blob: &Blob) -> Option<Vec<u8>> {
    let buffer = FileReaderSync::new().ok()?.read_as_array_buffer(blob).ok()?;
    Some(Uint8Array::new(&buffer).to_vec())
}

/// The file of that name whose path agrees best with it, and then lies nearest to `from`.
fn find<'a>(files: &'a [GivenFile], from: &str, name: &str) -> Option<&'a GivenFile> {
    let rank = |given: &GivenFile| {
        let from_end = given.path.rsplit('/').zip(name.rsplit(['/', '\\']));
        let from_start = given.path.split('/').zip(from.split('/'));
        let agreeing = from_end.take_while(|(a, b)| a == b).count();
        let shared = from_start.take_while(|(a, b)| a == b).count();
        (agreeing, shared, std::cmp::Reverse(given.path.len()))
    };
    files.iter().max_by_key(|given| rank(given)).filter(|given| rank(given).0 > 0)
}
