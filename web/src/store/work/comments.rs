//! Keeps a program's comments when its statements are written again from machine code.

use wavebits::text::without_comment;

/// A line of code, with the comments that belong to it.
#[derive(Default)]
struct Statement<'a> {
    /// Blank lines and lines of comment.
    above: Vec<&'a str>,
    code: &'a str,
    /// With the spaces before it.
    comment: &'a str,
}

/// The last has no code, and holds what follows the program.
fn statements(source: &str) -> Vec<Statement<'_>> {
    let mut all = Vec::new();
    let mut above = Vec::new();
    for line in source.lines() {
        let code = without_comment(line).trim_end();
        if code.trim_start().is_empty() {
            above.push(line);
        } else {
            all.push(Statement { above, code, comment: &line[code.len()..] });
            above = Vec::new();
        }
    }
    all.push(Statement { above, ..Statement::default() });
    all
}

fn same_opcode((old, new): &(&Statement, &Statement)) -> bool {
    old.code.split_whitespace().next() == new.code.split_whitespace().next()
}

/// `new` with every comment of `old`, each beside the statement that took its own one's place.
pub fn carried_over(old: &str, new: &str) -> String {
    let old = statements(old);
    let new = statements(new);
    let same_at_end = old.iter().rev().zip(new.iter().rev()).take_while(same_opcode).count();
    let (old_head, old_tail) = old.split_at(old.len() - same_at_end);
    let (new_head, new_tail) = new.split_at(new.len() - same_at_end);

    let mut lines = Vec::new();
    let absent = Statement::default();
    for index in 0..old_head.len().max(new_head.len()) {
        let code = new_head.get(index).unwrap_or(&absent).code;
        write(&mut lines, old_head.get(index).unwrap_or(&absent), code);
    }
    for (old, new) in old_tail.iter().zip(new_tail) {
        write(&mut lines, old, new.code);
    }
    lines.join("\n") + "\n"
}

fn write(lines: &mut Vec<String>, old: &Statement, code: &str) {
    lines.extend(old.above.iter().map(|line| (*line).to_owned()));
    let line = [code, old.comment].concat();
    if !line.trim().is_empty() {
        lines.push(line);
    }
}
