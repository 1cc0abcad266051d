//! The manual's commands run, and print what it shows.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

/// Each `$ ` line of the `console` blocks, with the lines shown after it.
fn commands(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1);
    let lines = blocks.flat_map(|block| block.lines().take_while(|&line| line != "```"));
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in lines {
        match line.strip_prefix("$ ") {
            Some(command) => commands.push((command, Vec::new())),
            None => commands.last_mut().unwrap().1.push(line),
        }
    }
    commands
}

/// Runs them in one shell, in an empty folder. A command that is shown with an error must fail.
fn follow(page: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let page = std::fs::read_to_string(root.join(page)).unwrap();
    let commands = commands(&page);
    assert!(!commands.is_empty());

    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(root.join("docs"), folder.path().join("docs")).unwrap();
    let mut script = String::from("wavebits() { \"$0\" \"$@\"; }; exec 2>&1\n");
    for (command, _) in &commands {
        script += &format!("{command}\nprintf '%s\\0' $?\n");
    }
    let mut shell = Command::new("bash");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_wavebits")]).current_dir(folder.path());
    let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
    let outputs: Vec<&str> = printed.split_terminator('\0').collect();
    assert_eq!(outputs.len(), commands.len());

    for ((command, shown), output) in commands.iter().zip(outputs) {
        let fails = shown.iter().any(|line| line.starts_with("error["));
        assert!(output.ends_with(if fails { '1' } else { '0' }), "{command}\n{output}");
        for line in shown {
            assert!(output.contains(line), "{command} does not print\n{line}\nbut\n{output}");
        }
    }
}

#[test]
fn the_walk_throughs_print_what_they_show() {
    follow("docs/guide.md");
}

#[test]
fn the_manuals_examples_print_what_they_show() {
    for page in ["checks", "cli", "code", "numbers", "run"] {
        follow(&format!("docs/{page}.md"));
    }
}

#[test]
fn the_readmes_first_results_are_true() {
    follow("README.md");
}
