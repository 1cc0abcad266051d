//! Core's top-level modules import one way, so no cycle can join them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// A module may name only those before it.
const LAYERS: &[&str] = &[
    "order",
    "diagnostic",
    "limits",
    "text",
    "target",
    "matrix",
    "bits",
    "scale",
    "demand",
    "register",
    "isa",
    "document",
    "kinds",
    "view",
    "r600",
    "meaning",
    "read",
    "export",
    "report",
    "lesson",
    "api",
];

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

fn leading_name(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_');
    &text[..end.unwrap_or(text.len())]
}

/// The first name of each path from the root, those in `crate::{a::{b, c}, d}` too.
fn names_from_root(code: &str, root: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for rest in code.split(root).skip(1) {
        names.insert(leading_name(rest).to_owned());
        let mut depth = 0;
        for (at, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            if depth == 0 {
                break;
            }
            if depth == 1 && matches!(letter, '{' | ',') {
                names.insert(leading_name(rest[at + 1..].trim_start()).to_owned());
            }
        }
    }
    names.remove("");
    names
}

/// `depth` is how many times `super` leads from the file or folder to the root.
fn imports(path: &Path, depth: usize) -> BTreeSet<String> {
    if path.is_dir() {
        let inside = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
        let depth_of = |inner: &Path| depth + usize::from(!inner.ends_with("mod.rs"));
        return inside.flat_map(|inner| imports(&inner, depth_of(&inner))).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    // An inline module's `super` is its own file.
    let is_code =
        |line: &&str| !line.trim().starts_with("//") && !line.starts_with("    use super");
    let code = text.lines().filter(is_code).collect::<Vec<_>>().join("\n");
    let mut names = names_from_root(&code, "crate::");
    names.extend(names_from_root(&code, &"super::".repeat(depth)));
    names
}

#[test]
fn no_module_imports_one_above_it() {
    let mut faults = Vec::new();
    for entry in fs::read_dir(SOURCE).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "cli"].contains(&module) {
            continue;
        }
        let level = LAYERS.iter().position(|&known| known == module);
        let level = level.unwrap_or_else(|| panic!("give `{module}` its place in LAYERS"));
        for name in imports(&path, 1) {
            if !LAYERS[..=level].contains(&name.as_str()) {
                faults.push(format!("{module} imports {name}"));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn imports_are_seen_in_each_spelling() {
    let code = "use crate::{a::{x, y}, b}; use crate::c::{z}; fn f() { crate::d::g() }";
    assert_eq!(Vec::from_iter(names_from_root(code, "crate::")), ["a", "b", "c", "d"]);
}
