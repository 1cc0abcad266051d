//! What the test files share: recorded vectors, the CLI, and LLVM's tools.
#![allow(dead_code, reason = "each test file uses its own part")]

pub mod llvm;

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use wavebits::document::Document;
use wavebits::read::Reading;
use wavebits::read::asm;
use wavebits::target::{GPUS, Gpu, cap};

/// The cases of a suite. `WAVEBITS_VECTORS` names a folder of freshly recorded ones.
pub fn vectors(suite: &str) -> Vec<Value> {
    let recorded = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vectors");
    let folder = std::env::var_os("WAVEBITS_VECTORS").map_or(recorded.into(), PathBuf::from);
    let file = std::fs::File::open(folder.join(format!("{suite}.jsonl.gz"))).unwrap();
    let mut text = String::new();
    flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

/// Whether a test can use these programs. Under CI a missing one is a failure, not a skip.
pub fn have(tools: &[&str]) -> bool {
    let missing = tools.iter().find(|tool| Command::new(tool).arg("--version").output().is_err());
    if let Some(tool) = missing {
        assert!(std::env::var_os("CI").is_none(), "CI must have {tool}");
        eprintln!("skipped: {tool} is not installed");
    }
    missing.is_none()
}

pub fn run(program: &str, args: &[&str], stdin: impl AsRef<[u8]>) -> Output {
    let mut child = Command::new(program)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref());
    std::thread::scope(|scope| {
        // A program may end without reading its input.
        scope.spawn(move || pipe.write_all(stdin).ok());
        child.wait_with_output().unwrap()
    })
}

pub fn wavebits(args: &[&str], stdin: impl AsRef<[u8]>) -> Output {
    run(env!("CARGO_BIN_EXE_wavebits"), args, stdin)
}

/// The exit status and the report of a command run with `--json`.
pub fn wavebits_json(args: &[&str], stdin: impl AsRef<[u8]>) -> (i32, Value) {
    let output = wavebits(&[args, &["--json"]].concat(), stdin);
    let report = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("no JSON: {}", String::from_utf8_lossy(&output.stderr)));
    (output.status.code().unwrap(), report)
}

/// A block from directives written without their prefix, between commas.
pub fn block(directives: &str) -> String {
    let lines = format!(", {directives}").replace(", ", "\n  .amdhsa_");
    format!(".amdhsa_kernel k{lines}\n.end_amdhsa_kernel\n")
}

pub fn assemble(target: &str, source: &str) -> Reading {
    let target = target.parse().unwrap();
    asm::assemble(source, &asm::Options { target, ..asm::Options::default() })
}

/// The one descriptor of a source that must assemble.
pub fn kernel(target: &str, source: &str) -> Document {
    let reading = assemble(target, source);
    reading.documents().last().cloned().unwrap_or_else(|| panic!("{:?}", reading.diagnostics()))
}

/// The `amdgcn` processors that LLVM 22 knows.
pub fn gfx_processors() -> impl Iterator<Item = &'static Gpu> {
    let unknown = cap::DROPPED_BY_LLVM.or(cap::NEW_IN_LLVM_23);
    GPUS.iter().filter(move |gpu| gpu.has(cap::AMDGCN) && !gpu.has(unknown))
}
