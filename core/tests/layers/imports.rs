//! Which file takes what from which, with re-exports followed to where a name is defined.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Names from the crate's root.
pub type Route = Vec<String>;

#[derive(Default)]
struct File {
    /// What each `use` brings in, by its last name.
    aliases: BTreeMap<String, Route>,
    /// Each path that the code spells, and each name that it imports for itself.
    mentions: Vec<Route>,
}

#[derive(Default)]
pub struct Crate(BTreeMap<Route, File>);

fn route(path: &str) -> Route {
    path.split("::").map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect()
}

/// `a::{b, c::{self, d}}` gives `a::b`, `a::c` and `a::c::d`.
pub fn expand(tree: &str) -> Vec<Route> {
    let Some((stem, rest)) = tree.split_once('{') else {
        let mut names = route(tree.split(" as ").next().unwrap());
        names.retain(|name| name != "self" && name != "*");
        return vec![names];
    };
    let inner = &rest[..rest.rfind('}').unwrap()];
    let mut depth = 0;
    let parts = inner.split(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        letter == ',' && depth == 0
    });
    let branches = parts.filter(|part| !part.trim().is_empty()).flat_map(expand);
    branches.map(|branch| [route(stem), branch].concat()).collect()
}

impl File {
    fn read(text: &str) -> File {
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let mut file = File::default();
        let mut lines = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
        while let Some(line) = lines.next() {
            let is_shared = line.starts_with("pub");
            let head = line.split_once("use ").filter(|(before, _)| {
                before.is_empty() || is_shared && before.split_whitespace().count() == 1
            });
            let Some((_, start)) = head else {
                file.mention(line);
                continue;
            };
            let mut tree = start.to_owned();
            while !tree.ends_with(';') {
                tree += lines.next().unwrap();
            }
            for names in expand(tree.trim_end_matches(';')) {
                file.aliases.insert(names.last().unwrap().clone(), names.clone());
                file.mentions.extend((!is_shared).then_some(names));
            }
        }
        file
    }

    fn mention(&mut self, line: &str) {
        let code: String = line.split('"').step_by(2).collect();
        let is_in_path = |letter: char| letter.is_alphanumeric() || "_:.".contains(letter);
        for word in code.split(|letter| !is_in_path(letter)) {
            let path = word.split('.').next().unwrap();
            // A lone name in lower case is most often a variable.
            if path.contains("::") || path.starts_with(char::is_uppercase) {
                self.mentions.push(route(path.trim_end_matches(':')));
            }
        }
    }
}

impl Crate {
    /// `others` names what in `folder` belongs to another crate.
    pub fn read(folder: &Path, others: &[&str]) -> Crate {
        let mut found = Crate::default();
        found.add_folder(folder, &[], others);
        found
    }

    fn add_folder(&mut self, folder: &Path, at: &[String], others: &[&str]) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let is_parent = ["mod", "lib", "main"].contains(&name);
            let own = if is_parent { at.to_vec() } else { [at, &[name.to_owned()]].concat() };
            if path.is_dir() && !others.contains(&name) {
                self.add_folder(&path, &own, &["tests"]);
            } else if path.ends_with("main.rs") && folder.join("lib.rs").exists() {
                // A program beside a library is a crate of its own.
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                self.add(own, &fs::read_to_string(&path).unwrap());
            }
        }
    }

    pub fn add(&mut self, module: Route, text: &str) {
        self.0.insert(module, File::read(text));
    }

    /// The file that defines what `names` stands for in `module`, and whether that is an item.
    fn resolve(&self, module: &[String], names: &[String], depth: usize) -> (Route, bool) {
        let Some((first, rest)) = names.split_first() else { return (module.to_vec(), false) };
        let child = [module, std::slice::from_ref(first)].concat();
        let alias = self.0.get(module).and_then(|file| file.aliases.get(first));
        match (first.as_str(), alias) {
            ("crate", _) => self.resolve(&[], rest, depth),
            ("super", _) => self.resolve(&module[..module.len() - 1], rest, depth),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest, depth),
            (_, Some(alias)) if depth < 16 && alias.len() > 1 => {
                self.resolve(module, &[alias, rest].concat(), depth + 1)
            }
            _ => (module.to_vec(), true),
        }
    }

    /// For each file, the others whose items it uses.
    pub fn graph(&self) -> BTreeMap<Route, BTreeSet<Route>> {
        let mut graph = BTreeMap::new();
        for (module, file) in &self.0 {
            let ends = file.mentions.iter().map(|names| self.resolve(module, names, 0));
            let others = ends.filter(|(end, is_item)| *is_item && end != module);
            graph.insert(module.clone(), others.map(|(end, _)| end).collect());
        }
        graph
    }

    /// Each group of files that all lead to one another.
    pub fn circles(&self) -> BTreeSet<Vec<String>> {
        let graph = self.graph();
        let mut reach: BTreeMap<&Route, BTreeSet<&Route>> = BTreeMap::new();
        for start in graph.keys() {
            let reached = reach.entry(start).or_default();
            let mut pending = vec![start];
            while let Some(module) = pending.pop() {
                let next = graph.get(module).into_iter().flatten();
                pending.extend(next.filter(|&next| reached.insert(next)));
            }
        }
        let circle_of = |start: &Route| {
            let leads_back =
                |other: &&&Route| reach.get(**other).is_some_and(|it| it.contains(start));
            reach[start].iter().filter(leads_back).map(|other| other.join("/")).collect()
        };
        graph.keys().map(circle_of).filter(|circle: &Vec<String>| !circle.is_empty()).collect()
    }
}
