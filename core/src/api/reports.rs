//! The entry points that take plain values and give a [`Report`], also on failure.

use crate::document::Document;
use crate::kinds::descriptor;

use crate::read::{Reading, asm, paste, request};
use crate::report::{self, Report};
use crate::target::Target;

fn on_target(id: &str, work: impl FnOnce(Target) -> Reading) -> Report {
    id.parse().map_or_else(Report::from, |target| report::of(&work(target)))
}

/// Assembles every `.amdhsa_kernel` block of `source`, as llvm-mc 22 would.
///
/// `target` is a target id (`gfx90a:xnack+`), a code name (`tahiti`) or a product (`MI300X`).
///
/// ```
/// let source = ".amdhsa_kernel k
///   .amdhsa_next_free_vgpr 37
///   .amdhsa_next_free_sgpr 16
/// .end_amdhsa_kernel";
/// let report = wavebits::assemble("gfx900", source);
/// assert_eq!(report.programs[0].registers[0].value, 0x00ac0089);
/// ```
pub fn assemble(target: &str, source: &str) -> Report {
    on_target(target, |target| {
        let options = asm::Options { target, with_code: true, ..asm::Options::default() };
        paste::assemble(source, &options)
    })
}

/// Explains the 64 bytes of a kernel descriptor.
///
/// ```
/// let mut bytes = [0; 64];
/// bytes[48] = 9;
/// let report = wavebits::decode_descriptor("gfx900", &bytes);
/// assert!(report.programs[0].amdhsa.as_ref().unwrap().contains(".amdhsa_next_free_vgpr 40"));
/// ```
pub fn decode_descriptor(target: &str, bytes: &[u8]) -> Report {
    on_target(target, |target| {
        Reading::of_result(target, Document::new(&descriptor::KIND, target, bytes.to_vec()))
    })
}

/// Writes the config stream for a program given as JSON.
///
/// ```
/// let report = wavebits::encode_config("gfx900", r#"{"stage": "vertex", "vgprs": 24}"#);
/// assert_eq!(report.programs[0].pairs.as_ref().unwrap()[0], (0xb128, 5));
/// ```
pub fn encode_config(target: &str, program_json: &str) -> Report {
    on_target(target, |target| request::encode_program(target, program_json))
}

/// Reads anything that the playground's paste box takes: dumps, logs, assembly and links.
///
/// `target` is used when the text names no GPU.
///
/// ```
/// let report = wavebits::explain(Some("MI300X"), "dispatch 7: RSRC1=0xaf0084");
/// assert_eq!(report.programs[0].registers[0].name, "COMPUTE_PGM_RSRC1");
/// ```
pub fn explain(target: Option<&str>, text: &str) -> Report {
    match target.map(str::parse).transpose() {
        Ok(target) => {
            let options = paste::Options { target, with_code: true, ..paste::Options::default() };
            report::of(&report::chosen(paste::read(text, &options), 0))
        }
        Err(error) => error.into(),
    }
}
