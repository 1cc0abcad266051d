//! Kernel descriptors against LLVM 22's recorded answers.

mod common;

use std::collections::BTreeMap;

use serde_json::Value;
use wavebits::Severity;
use wavebits::document::Document;
use wavebits::kernel::lint;
use wavebits::kinds::descriptor;

fn text<'a>(case: &'a Value, key: &str) -> &'a str {
    case[key].as_str().unwrap()
}

/// LLVM takes these, and writes wrong bits.
const REFUSED_QUIRKS: [&str; 4] = [
    "barrier count overflows its field",
    "forward VGPR count over the limit",
    "forward value overflows its field",
    "user SGPR count wraps at 2^32",
];

#[test]
fn text_assembles_to_llvms_bytes_or_fails_on_its_line() {
    for case in common::vectors("kd-encode") {
        let reading = common::assemble(text(&case, "target"), text(&case, "source"));
        let first =
            |severity| reading.diagnostics().into_iter().find(|found| found.severity == severity);
        let error = first(Severity::Error);
        if case.get("error").is_some() {
            let error = error.unwrap_or_else(|| panic!("accepted: {case}"));
            assert!(error.span.is_some(), "{error}");
            assert!(
                case["line"].is_null() || case["line"] == error.line.unwrap(),
                "{error:?} for {case}"
            );
        } else if REFUSED_QUIRKS.iter().any(|&quirk| case["quirk"] == quirk) {
            assert_eq!(error.map(|error| error.code), Some("out-of-range"), "{case}");
            assert!(reading.contents.is_empty());
        } else {
            assert_eq!(error, None, "{case}");
            assert_eq!(
                hex::encode(reading.documents().next().unwrap().bytes()),
                text(&case, "bytes"),
                "{case}"
            );
            if let Some(quirk) = case.get("quirk") {
                assert_eq!(quirk, "shared VGPRs with default wave32");
                let mut codes = reading.diagnostics().into_iter().map(|found| found.code);
                assert!(codes.any(|code| code == "shared-vgprs-in-wave32"), "{case}");
            }
        }
    }
}

#[test]
fn compiler_output_gets_no_warning() {
    let cases = common::vectors("kd-encode");
    let compiled: Vec<_> = cases
        .iter()
        .filter(|case| case["origin"] == "clang" && case.get("bytes").is_some())
        .collect();
    assert!(compiled.len() > 100);
    for case in compiled {
        let reading = common::assemble(text(case, "target"), text(case, "source"));
        assert!(
            !wavebits::report::of(&reading).has_warnings(),
            "{:?} for {case}",
            reading.diagnostics()
        );
    }
}

fn decoded(case: &Value) -> (Document, bool) {
    let bytes = hex::decode(text(case, "bytes")).unwrap();
    let target = text(case, "target").parse().unwrap();
    let mut document = Document::new(&descriptor::KIND, target, bytes).unwrap();
    document.cov = case["cov"].as_u64().unwrap() as u8;
    let admitted =
        lint::check(&document).iter().any(|found| found.diagnostic.code == "inexpressible-bits");
    (document, admitted)
}

fn without_entry_offset(document: &Document) -> Vec<u8> {
    let mut bytes = document.bytes().to_vec();
    bytes[16..24].fill(0);
    bytes
}

#[test]
fn printed_text_brings_the_bytes_back_or_says_that_it_cannot() {
    for case in common::vectors("kd-decode") {
        let (document, admitted) = decoded(&case);
        let again = common::assemble(text(&case, "target"), &descriptor::text(&document).unwrap());
        let exact = again.documents().next().map(Document::bytes)
            == Some(&without_entry_offset(&document)[..]);
        assert_ne!(exact, admitted, "{case}");
        // On GFX6 and GFX7 only a forward symbol gets an SGPR field above 12 past llvm-mc.
        let needs_a_symbol = ["GFX6", "GFX7"].contains(&document.gpu().family.name)
            && document.pairs()[0].1 >> 6 & 15 > 12;
        assert!(exact || case["assemblable"] == false || needs_a_symbol, "{case}");
    }
}

#[test]
fn llvm_mc_agrees_about_the_printed_text() {
    if !common::have(&["llvm-mc-22"]) {
        return;
    }
    // Text that should assemble goes in one run for each target; the rest goes alone.
    let mut batches: BTreeMap<(String, u64), (String, Vec<u8>)> = BTreeMap::new();
    for (index, case) in common::vectors("kd-decode").iter().enumerate() {
        let (document, admitted) = decoded(case);
        let (source, cov) = (descriptor::text(&document).unwrap(), case["cov"].as_u64().unwrap());
        if admitted {
            assert_ne!(
                common::llvm::assemble(document.target, cov, &source),
                Ok(without_entry_offset(&document)),
                "{case}"
            );
        } else {
            let (sources, bytes) = batches.entry((document.target.to_string(), cov)).or_default();
            *sources += &source.replace("kernel k", &format!("kernel k{index}"));
            bytes.extend(without_entry_offset(&document));
        }
    }
    for ((target, cov), (source, bytes)) in batches {
        assert_eq!(
            common::llvm::assemble(target.parse().unwrap(), cov, &source),
            Ok(bytes),
            "{target}"
        );
    }
}
