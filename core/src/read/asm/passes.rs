//! Running a text once or more: with its code where that is wanted and can be had, or else without.

use std::sync::Arc;

use super::emitter::{Emitter, WaveSizes};
use super::options::Options;
use super::state::Assembler;
use crate::content::Content;
use crate::diagnostic::{self, Diagnostic, LineCounter, Severity};
use crate::kernel::Code;
use crate::read::{Lacks, Reading};
use crate::text;

struct Pass {
    reading: Reading,
    /// What kept the code from being assembled.
    errors: Vec<Diagnostic>,
    /// The errors may not be llvm-mc's, since part of the text is missing or unknown here.
    is_unsure: bool,
    instructions: usize,
    /// A descriptor rests on the size or place of some code, or its code may show LDS given at launch.
    needs_code: bool,
}

fn with_lines(code: &mut Code, lines: &mut LineCounter) {
    let numbered =
        code.lines.iter().map(|&(offset, origin)| (offset, lines.line_of(origin as usize)));
    code.lines = numbered.collect::<Arc<_>>();
}

fn run(source: &str, options: &Options, wave_sizes: Option<WaveSizes>) -> Pass {
    let mut assembler = Assembler::new(options);
    assembler.emitter = wave_sizes.map(Emitter::new);
    let outcome = assembler.assemble(source);
    let mut emitter = assembler.emitter.take().unwrap_or_default();
    let mut reading = match outcome {
        Ok(()) => {
            let mut lines = LineCounter::new(source);
            let mut contents = assembler.kernels;
            let (target, wave_size) = (
                assembler.target,
                emitter.wave_size.unwrap_or(assembler.target.gpu.default_wave_size()),
            );
            for kernel in contents.iter_mut().filter_map(Content::kernel_mut) {
                if let Some(mut code) = kernel.code.take() {
                    with_lines(&mut code, &mut lines);
                    kernel.set_code(code);
                }
                let spots = kernel.spots.iter_mut().flat_map(|spots| spots.each());
                spots.for_each(|spot| spot.line = lines.line_of(spot.span.start as usize));
            }
            for mut code in emitter.loose {
                with_lines(&mut code, &mut lines);
                contents.push(Content::Code { target, wave_size, code });
            }
            assembler.diagnostics.append(&mut emitter.warnings);
            Reading {
                remarks: assembler.diagnostics,
                target: Some(target),
                ..Reading::of(contents)
            }
        }
        Err(error) => Reading::refused(Some(assembler.target), error),
    };
    reading.target = reading.contents.first().map(Content::target).or(reading.target);
    reading.remarks.append(&mut assembler.missing_files);
    reading.lacks = Lacks { symbol: assembler.lacks_symbol.get(), ..assembler.lacks };
    diagnostic::number_lines(&mut reading.remarks, source);

    let gap = assembler.gap.map(|gap| Diagnostic::error("source-incomplete", gap));
    let obstacle = emitter.obstacle.or(gap);
    let is_unsure = obstacle.is_some() || (options.fragments && !assembler.names_target);
    let mut errors = obstacle.map_or(emitter.errors, |obstacle| vec![obstacle]);
    errors.sort_by_key(|error| error.span.as_ref().map(|span| span.start));
    diagnostic::number_lines(&mut errors, source);
    let may_get_lds = matches!(&reading.contents[..], [Content::Kernel(only)] if only.bits.lds_bytes() == Some(0));
    let needs_code = assembler.symbols.lacks_code_size
        || (reading.error().is_some() && assembler.has_labels)
        || (may_get_lds && source.contains("ds_"));
    Pass { reading, errors, is_unsure, instructions: emitter.instructions, needs_code }
}

/// A descriptor gives its code's wave size, but comes after it. So a wrong first guess costs a pass.
fn run_with_code(source: &str, options: &Options) -> Pass {
    let first =
        run(source, options, Some(WaveSizes { usual: options.wave_size, ..WaveSizes::default() }));
    let kernels = || first.reading.contents.iter().filter_map(Content::kernel);
    let guess = |gpu: &crate::target::Gpu| options.wave_size.unwrap_or(gpu.default_wave_size());
    if kernels().all(|kernel| kernel.bits.wave_size() == guess(kernel.bits.gpu())) {
        return first;
    }
    let by_kernel =
        kernels().map(|kernel| (kernel.bits.name.to_string(), kernel.bits.wave_size())).collect();
    let usual = kernels().next().map(|kernel| kernel.bits.wave_size());
    run(source, options, Some(WaveSizes { usual, by_kernel }))
}

/// Every kernel in the text. Code that does not assemble costs no descriptor.
pub fn assemble(source: &str, options: &Options) -> Reading {
    let source = &*text::with_line_feeds(source);
    let plain = (!options.with_code).then(|| run(source, options, None));
    if plain.as_ref().is_some_and(|plain| !plain.needs_code) {
        return plain.map(|plain| plain.reading).unwrap_or_default();
    }
    let mut coded = run_with_code(source, options);
    coded.reading.contents.retain(|content| content.kernel().is_some());
    if coded.errors.is_empty() && !coded.reading.contents.is_empty() {
        let kernels = coded.reading.contents.iter_mut().filter_map(Content::kernel_mut);
        kernels.filter(|_| !options.with_code).for_each(|kernel| kernel.code = None);
        return coded.reading;
    }
    let mut reading = plain.unwrap_or_else(|| run(source, options, None)).reading;
    if !options.with_code || coded.instructions == 0 || reading.contents.is_empty() {
        return reading;
    }
    if !coded.is_unsure {
        reading.remarks.splice(..0, coded.errors);
    } else if let Some(why) = coded.errors.into_iter().next() {
        let message = format!("the code was not checked: {}", why.message);
        reading.remarks.push(Diagnostic {
            severity: Severity::Note,
            code: "code-not-checked",
            message,
            ..why
        });
    }
    reading
}

/// The code of each kernel, or all of it if there is none. Any error refuses the whole.
pub fn code(source: &str, options: &Options) -> Reading {
    let Pass { mut reading, errors, .. } = run_with_code(&text::with_line_feeds(source), options);
    if reading.lacks.kernel && errors.is_empty() {
        let error = Diagnostic::error("no-code", "the text has no instructions");
        reading
            .remarks
            .splice(..1, [error.help("write one on each line, such as `v_mov_b32 v0, 0`")]);
    } else if !errors.is_empty() {
        reading.contents.clear();
        reading.remarks.retain(|remark| !(reading.lacks.kernel && remark.is_error()));
        reading.remarks.splice(..0, errors);
    }
    reading.retain(|content| content.code().is_some());
    reading
}
