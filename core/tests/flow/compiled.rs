//! Kernels from clang: sound ones, and ones with a planted fault.

use serde_json::Value;
use wavebits::Severity;
use wavebits::build::{self, Filter, Row};
use wavebits::read::object::{Depth, Reader};

use crate::common;

fn row_of(object: Vec<u8>) -> Row {
    let reading = Reader::new(Depth::Code, Filter::default()).read_all(&object);
    Row::new(build::kernels_of(reading.contents).remove(0))
}

fn judge(case: &Value) {
    let row = row_of(hex::decode(case["object"].as_str().unwrap()).unwrap());
    let about = format!("{} on {}: {:#?}", case["about"], case["target"], row.diagnostics);
    let mut warnings = row.warnings().filter(|it| it.offset.is_some());
    match case["warning"].as_str() {
        None => assert_eq!(warnings.next(), None, "{about}"),
        Some(code) => {
            let offset = case["offset"].as_u64().map(|offset| offset as u32);
            let is_it =
                |it: &wavebits::Diagnostic| it.code == code && it.offset == offset.or(it.offset);
            assert!(warnings.any(is_it), "{code} at {offset:?}: {about}");
        }
    }
    if let Some(vgprs) = case["vgprs"].as_u64() {
        let code = row.code.as_ref().unwrap();
        assert_eq!(u64::from(code.vgprs), vgprs, "{about}");
        assert!(code.live_vgprs.is_some_and(|live| u64::from(live) <= vgprs), "{about}");
    }
}

#[test]
fn planted_faults_are_found_and_no_others() {
    common::vectors("faults").iter().for_each(judge);
}

#[test]
fn one_wait_state_too_few_is_found() {
    common::vectors("hazards").iter().for_each(judge);
}

#[test]
fn compiled_code_gets_no_warning() {
    for suite in ["compiled", "runs", "intrinsics"] {
        common::vectors(suite).iter().for_each(judge);
    }
}

const SOURCE: &str = "kernel void k(global int* o) {\n  int i = __builtin_amdgcn_workitem_id_x();\n  \
    int sum = 0;\n  for (int j = 0; j < N; j++) sum ^= o[i + 64 * j] * j;\n  o[i] = sum;\n}";

fn compiled(flags: &[&str]) -> Vec<u8> {
    let usual = ["--target=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-nogpulib", "-O2", "-c", "-xcl"];
    let output = common::run("clang-22", &[&usual, flags, &["-o-", "-"]].concat(), SOURCE);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn debug_information_names_the_line_of_the_peak() {
    if !common::have(&["clang-22"]) {
        return;
    }
    for version in ["-gdwarf-4", "-gdwarf-5"] {
        let row = row_of(compiled(&["-DN=16", version]));
        assert!(row.diagnostics.iter().all(|it| it.severity == Severity::Note));
        assert_eq!(row.code.unwrap().peak.unwrap().place.source.as_deref(), Some("<stdin>:4"));
    }
}

#[test]
fn diff_says_where_the_peak_moved_and_how_the_mix_changed() {
    if !common::have(&["clang-22"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["-DN=4", "-DN=16"].map(|size| {
        let path = folder.path().join(&size[4..]);
        std::fs::write(&path, compiled(&[size])).unwrap();
        path.to_str().unwrap().to_owned()
    });
    let output = String::from_utf8(common::wavebits(&["diff", &old, &new], "").stdout).unwrap();
    assert!(output.contains("peak: ") && output.contains("vector memory 4 -> 16"), "{output}");
}
