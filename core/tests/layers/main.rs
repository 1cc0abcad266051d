//! Imports go one way: between core's top-level modules, and between any two files.

mod imports;

use std::path::Path;

use imports::Crate;

/// A module may name only those before it.
#[rustfmt::skip]
const LAYERS: &[&str] = &[
    "diagnostic",
    "limits",
    "text",
    "target",
    "number",
    "bits",
    "scale",
    "residency",
    "register",
    "matrix",
    "document",
    "operands",
    "isa",
    "kinds",
    "view",
    "r600",
    "kernel",
    "launch",
    "flow",
    "run",
    "compare",
    "content",
    "link",
    "build",
    "read",
    "listing",
    "export",
    "report",
    "lesson",
    "command",
    "api",
    "cli",
];

fn read(folder: &str, others: &[&str]) -> Crate {
    Crate::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), others)
}

#[test]
fn no_module_imports_one_above_it() {
    let level = |module: &[String]| {
        let name = module.first().map_or("the root", String::as_str);
        let level = LAYERS.iter().position(|&known| known == name);
        level.unwrap_or_else(|| panic!("{name} is used, but has no place in LAYERS"))
    };
    let mut faults = Vec::new();
    for (file, used) in read("src", &[]).graph().iter().filter(|(file, _)| !file.is_empty()) {
        for other in used.iter().filter(|other| level(other) > level(file)) {
            faults.push(format!("{} imports {}", file.join("/"), other.join("/")));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let crates: [(&str, &[&str]); 5] = [
        ("src", &[]),
        ("../web/src", &["bin"]),
        ("../web/src/bin/app", &[]),
        ("../web/src/bin/reader", &[]),
        ("../web/src/bin/module", &[]),
    ];
    let mut faults = Vec::new();
    for (folder, others) in crates {
        for circle in read(folder, others).circles() {
            faults.push(format!("{folder}: {}", circle.join(" ")));
        }
    }
    assert!(faults.is_empty(), "move what these share below them:\n{}", faults.join("\n"));
}

#[test]
fn a_circle_is_seen_through_a_re_export() {
    let circles = |uses_b: &str| {
        let mut files = Crate::default();
        files.add(vec![], "mod a;\nmod b;\npub use b::B;");
        files.add(vec!["a".into()], uses_b);
        files.add(vec!["b".into()], "use crate::{\n    a::{self, A},\n};");
        Vec::from_iter(files.circles())
    };
    assert_eq!(circles("use super::B;"), [["a", "b"]]);
    assert_eq!(circles("fn f() { crate::b::g() }"), [["a", "b"]]);
    assert_eq!(circles("use std::fmt;\n// crate::b::g()"), [[""; 0]; 0]);
}
