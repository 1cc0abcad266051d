//! `.if` and its relatives.

use super::Assembler;
use super::cursor::Cursor;
use crate::diagnostic::Diagnostic;

impl Assembler<'_> {
    /// Whether the condition after `directive`, which is in lower case, holds.
    fn holds(&mut self, cursor: &mut Cursor, directive: &str) -> Result<bool, Diagnostic> {
        Ok(match directive {
            ".if" | ".ifne" | ".elseif" => self.value_now(cursor)? != 0,
            ".ifeq" => self.value_now(cursor)? == 0,
            ".ifge" => self.value_now(cursor)? >= 0,
            ".ifgt" => self.value_now(cursor)? > 0,
            ".ifle" => self.value_now(cursor)? <= 0,
            ".iflt" => self.value_now(cursor)? < 0,
            ".ifdef" | ".ifndef" | ".ifnotdef" => {
                self.symbols.is_defined(cursor.name()) == (directive == ".ifdef")
            }
            ".ifb" | ".ifnb" => cursor.tail().is_empty() == (directive == ".ifb"),
            ".ifc" | ".ifnc" | ".ifeqs" | ".ifnes" => {
                let same = cursor.tail().split_once(',').is_some_and(|(a, b)| a.trim() == b.trim());
                same == matches!(directive, ".ifc" | ".ifeqs")
            }
            _ => {
                return Err(Diagnostic::error(
                    "syntax",
                    format!("unknown condition {}", crate::text::quote(directive)),
                ));
            }
        })
    }

    /// Moves into the first branch that holds. False when none does, and the `.endif` is passed.
    pub(super) fn enter_branch(
        &mut self,
        cursor: &mut Cursor,
        directive: &str,
    ) -> Result<bool, Diagnostic> {
        let mut directive = directive;
        while directive != ".else" && !self.holds(cursor, directive)? {
            directive = next_branch(cursor)?;
            if directive == ".endif" {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Passes the branches after the one that was taken, and their `.endif`.
pub fn leave(cursor: &mut Cursor) -> Result<(), Diagnostic> {
    while next_branch(cursor)? != ".endif" {}
    Ok(())
}

fn next_branch(cursor: &mut Cursor) -> Result<&'static str, Diagnostic> {
    let mut depth = 0;
    cursor.tail();
    while cursor.next_statement() {
        let word = cursor.word();
        match [".else", ".elseif", ".endif"]
            .into_iter()
            .find(|known| known.eq_ignore_ascii_case(word))
        {
            Some(branch) if depth == 0 => return Ok(branch),
            Some(".endif") => depth -= 1,
            _ if word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(".if")) => depth += 1,
            _ => {}
        }
        cursor.tail();
    }
    Err(unclosed())
}

pub fn unclosed() -> Diagnostic {
    Diagnostic::error("syntax", "an `.if` has no `.endif`")
}
