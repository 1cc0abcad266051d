//! Finding a dump's waves in the binary that they ran. A dump does not say where that was loaded.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use super::Reading;
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::isa::InstructionSet;
use crate::kernel::{Code, Kernel};
use crate::kinds::wave;
use crate::register::wave::dump::{CODE_OFFSET, INST_DW0, INST_DW1, INST_DW2};
use crate::target::Target;
use crate::text;

/// A loader keeps the place of linked code in its page.
const PAGE: u64 = 4096;
/// All that is kept of a kernel that is yet to be linked.
const ENTRY_ALIGNMENT: u64 = 256;
const MOST_NAMED: usize = 4;

/// A kernel, or a function in its file.
#[derive(Clone)]
struct Function<'a> {
    kernel: &'a Kernel,
    code: &'a Code,
    name: &'a str,
    range: Range<u64>,
}

#[derive(Clone)]
pub struct Place<'a> {
    function: Function<'a>,
    pub offset: u32,
    bytes: &'a [u8],
}

impl Place<'_> {
    /// Its function's instructions, with their descriptor if it is a kernel.
    pub fn content(&self) -> Content {
        let Function { kernel, code, range, .. } = &self.function;
        if self.is_in_kernel() {
            return Content::Kernel((*kernel).clone());
        }
        let code = Code { range: range.clone(), lines: Arc::default(), ..(*code).clone() };
        Content::Code { target: kernel.target(), wave_size: kernel.bits.wave_size(), code }
    }

    fn is_in_kernel(&self) -> bool {
        self.function.range == self.function.code.range
    }

    fn in_words(&self) -> String {
        let Function { name, code, range, .. } = &self.function;
        let source = code.image.source_at(range.start.wrapping_add(self.offset.into()));
        let line = code.line_of(self.offset).filter(|_| self.is_in_kernel());
        let line = source.or(line.map(|line| format!("line {line}")));
        let line = line.map(|line| format!(" ({line})")).unwrap_or_default();
        format!("{}{line}", text::quote(&format!("{name}+{:#x}", self.offset)))
    }
}

fn functions(kernels: &[Kernel]) -> Vec<Function<'_>> {
    let with_code = || kernels.iter().filter_map(|kernel| Some((kernel, kernel.code.as_ref()?)));
    let own = |(kernel, code)| own_function(kernel, code);
    let mut all: Vec<Function> = with_code().map(own).collect();
    let mut images = HashSet::new();
    for (kernel, code) in with_code().filter(|(_, code)| images.insert(Arc::as_ptr(&code.image))) {
        all.extend(code.image.functions.iter().map(|function| Function {
            name: &function.name,
            range: function.range.clone(),
            ..own_function(kernel, code)
        }));
    }
    let mut seen = HashSet::new();
    all.retain(|it| seen.insert((Arc::as_ptr(&it.code.image), it.range.start)));
    all
}

fn own_function<'a>(kernel: &'a Kernel, code: &'a Code) -> Function<'a> {
    Function { kernel, code, name: &kernel.bits.name, range: code.range.clone() }
}

/// Debuggers print `void ns::scale<float>(float*)` for a symbol that holds `5scale`.
fn is_named(symbol: &str, printed: &str) -> bool {
    let path = printed.split(['(', '<']).next().unwrap_or_default();
    let last = path.rsplit([' ', ':']).next().unwrap_or_default();
    symbol == last || !last.is_empty() && symbol.contains(&format!("{}{last}", last.len()))
}

/// Every instruction that agrees with all that the dump says of a wave.
fn places<'a>(state: &Document, all: &[Function<'a>]) -> Vec<Place<'a>> {
    let Some(pc) = wave::pc(state) else { return Vec::new() };
    let on_gpu = || all.iter().filter(|it| it.kernel.bits.gpu() == state.gpu());
    let has_name = on_gpu().any(|it| is_named(it.name, &state.name));
    let (dumped, stated) = (wave::code(state), wave::offset(state));
    let mut found = Vec::new();
    for function in on_gpu().filter(|it| !has_name || is_named(it.name, &state.name)) {
        let bits = &function.kernel.bits;
        let Ok(set) = InstructionSet::of(bits.gpu(), bits.wave_size()) else { continue };
        let code = function.code.image.bytes(function.range.clone());
        for (offset, instruction) in set.walk(code) {
            let Ok(instruction) = instruction else { continue };
            let bytes = &code[offset..][..instruction.size()];
            let address = function.range.start.wrapping_add(offset as u64);
            let is_placed = match stated {
                Some(stated) => stated as usize == offset,
                None => address.wrapping_sub(pc).is_multiple_of(ENTRY_ALIGNMENT),
            };
            if is_placed && bytes.iter().zip(&dumped).all(|(own, dumped)| own == dumped) {
                found.push(Place { function: function.clone(), offset: offset as u32, bytes });
            }
        }
    }
    let is_on_page = |place: &Place| {
        let address = place.function.range.start.wrapping_add(place.offset.into());
        address.wrapping_sub(pc).is_multiple_of(PAGE)
    };
    // With neither words nor a name to check, the alignment alone is no evidence.
    if found.iter().any(is_on_page) || dumped.is_empty() && !has_name {
        found.retain(is_on_page);
    }
    found
}

fn put_at(state: &Document, place: &Place) -> Result<Document, Diagnostic> {
    let words = place.bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
    let code = [&INST_DW0, &INST_DW1, &INST_DW2].into_iter().zip(words);
    let new: Vec<_> = code.chain([(&CODE_OFFSET, place.offset)]).collect();
    let old = state.words().map(|word| (word.register, word.value));
    let kept = old.filter(|(register, _)| new.iter().all(|(replaced, _)| replaced != register));
    let values: Vec<_> = kept.chain(new.iter().copied()).collect();
    let mut placed = wave::document(state.target, &values)?;
    placed.name = place.function.name.into();
    placed.set_wave_size(Some(place.function.kernel.bits.wave_size()));
    Ok(placed)
}

fn remark(pc: u64, found: &[Place]) -> Diagnostic {
    let mut names: Vec<String> = found.iter().take(MOST_NAMED).map(Place::in_words).collect();
    names.extend((found.len() > MOST_NAMED).then(|| format!("{} more", found.len() - MOST_NAMED)));
    match &names[..] {
        [] => Diagnostic::warning(
            "wave-not-in-binary",
            format!("no instruction in the binary fits the wave at PC {pc:#x}"),
        )
        .help("it may be another build, or the wave may be in another library's code"),
        [only] => Diagnostic::note("wave-in-binary", format!("PC {pc:#x} is at {only}")),
        _ => Diagnostic::note(
            "wave-in-binary",
            format!("PC {pc:#x} may be at {}", text::list(&names, "or")),
        )
        .help("name the kernel to choose among them"),
    }
}

fn waves(reading: &mut Reading) -> impl Iterator<Item = (&mut Document, u64)> {
    let documents = reading.contents.iter_mut().filter_map(Content::document_mut);
    let states = documents.filter(|document| document.kind == &wave::KIND);
    states.filter_map(|state| wave::pc(state).map(|pc| (state, pc)))
}

/// A dump seldom names its GPU, and a binary for just one does.
pub fn only_target(kernels: &[Kernel]) -> Option<Target> {
    let first = kernels.first()?.target();
    kernels.iter().all(|kernel| kernel.target().gpu == first.gpu).then_some(first)
}

/// Gives each wave that has only one place its function, offset and instruction, and says so.
/// Returns the places that each PC may be at.
pub fn complete<'a>(reading: &mut Reading, kernels: &'a [Kernel]) -> BTreeMap<u64, Vec<Place<'a>>> {
    let all = functions(kernels);
    if all.is_empty() {
        let message = "the binary is not used, since no kernel's code was found in it";
        reading.remarks.push(Diagnostic::warning("not-used", message));
        return BTreeMap::new();
    }
    let mut by_pc: BTreeMap<u64, Vec<Place>> = BTreeMap::new();
    for (state, pc) in waves(reading) {
        if let [place] = &by_pc.entry(pc).or_insert_with(|| places(state, &all))[..]
            && let Ok(placed) = put_at(state, place)
        {
            *state = placed;
        }
    }
    if by_pc.is_empty() {
        let message = "the binary is not used, since the text has no wave with a PC";
        reading.remarks.push(Diagnostic::warning("not-used", message));
    }
    // Past the limit, the summary counts waves that the reading no longer has.
    let is_whole = reading.remarks.iter().all(|said| said.code != "waves-left-out");
    let summary = wave::summary(reading.documents().filter(|it| it.kind == &wave::KIND));
    let old = reading.remarks.iter_mut().find(|said| said.code == wave::SUMMARY && is_whole);
    if let Some((old, new)) = old.zip(summary) {
        *old = new;
    }
    reading.remarks.extend(by_pc.iter().map(|(&pc, found)| remark(pc, found)));
    by_pc
}
