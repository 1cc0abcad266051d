//! `.if` and its relatives.
//!
//! A condition whose value is unknown does not stop assembly. All its branches are run *in doubt*,
//! which makes unknown whatever they would change. That is an error only where a descriptor needs it.

use std::rc::Rc;

use super::doubt::{Branch, Doubt, Steering};
use super::state::Assembler;
use crate::diagnostic::Diagnostic;
use crate::text::{self, Cursor};

impl Assembler<'_> {
    /// Whether the condition after `directive`, which is in lower case, holds.
    fn holds(
        &mut self,
        cursor: &mut Cursor,
        directive: &str,
    ) -> Result<Steering<bool>, Diagnostic> {
        let test: fn(i64) -> bool = match directive {
            ".if" | ".ifne" | ".elseif" => |value| value != 0,
            ".ifeq" => |value| value == 0,
            ".ifge" => |value| value >= 0,
            ".ifgt" => |value| value > 0,
            ".ifle" => |value| value <= 0,
            ".iflt" => |value| value < 0,
            ".ifdef" | ".ifndef" | ".ifnotdef" => {
                let defined = self.symbols.is_surely_defined(cursor.name());
                return Ok(defined.map(|defined| defined == (directive == ".ifdef")));
            }
            ".ifb" | ".ifnb" => return Ok(Ok(cursor.tail().is_empty() == (directive == ".ifb"))),
            ".ifc" | ".ifnc" => {
                let (first, second) = two_texts(cursor)?;
                return Ok(Ok((first == second) == (directive == ".ifc")));
            }
            ".ifeqs" | ".ifnes" => {
                let (first, second) = two_strings(cursor)?;
                return Ok(Ok((first == second) == (directive == ".ifeqs")));
            }
            _ => {
                let message = format!("unknown condition {}", text::quote(directive));
                return Err(Diagnostic::error("syntax", message));
            }
        };
        Ok(self.value_now(cursor)?.map(test))
    }

    /// Moves into the first branch that may hold. With none, the `.endif` is passed.
    pub(super) fn enter_branch(
        &mut self,
        cursor: &mut Cursor,
        mut directive: &str,
    ) -> Result<Option<Branch>, Diagnostic> {
        while directive != ".else" {
            match self.holds(cursor, directive)? {
                Ok(true) => break,
                Ok(false) => directive = next_branch(cursor)?,
                Err(doubt) => return Ok(Some(Branch::Doubtful(self.begin_doubt(doubt)))),
            }
            if directive == ".endif" {
                return Ok(None);
            }
        }
        Ok(Some(Branch::Taken))
    }

    /// Acts on the `.else`, `.elseif` or `.endif` that ends the lines of a branch.
    pub(super) fn end_branch(
        &mut self,
        cursor: &mut Cursor,
        directive: &str,
        open: &mut Vec<Branch>,
    ) -> Result<(), Diagnostic> {
        let Some(branch) = open.pop() else {
            return Err(Diagnostic::error("syntax", format!("this `{directive}` has no `.if`")));
        };
        match (branch, directive) {
            (Branch::Taken, ".endif") => {}
            (Branch::Taken, _) => while next_branch(cursor)? != ".endif" {},
            (Branch::Doubtful(outer), ".endif") => self.doubt = outer,
            (doubtful, _) => open.push(doubtful),
        }
        Ok(())
    }

    /// Gives the doubt to go back to. The outermost is kept, since inner ones often follow from it.
    pub(super) fn begin_doubt(&mut self, doubt: Doubt) -> Option<Doubt> {
        self.first_doubt.get_or_insert_with(|| Rc::clone(&doubt));
        let outer = self.doubt.clone();
        self.doubt.get_or_insert(doubt);
        outer
    }

    /// Whether an `.exitm` here is sure to end its macro. If not, the macro's rest is in doubt.
    pub(super) fn surely_exits(&self, open: &mut [Branch]) -> bool {
        let mut is_sure = true;
        for branch in open {
            if let Branch::Doubtful(after) = branch {
                after.clone_from(&self.doubt);
                is_sure = false;
            }
        }
        is_sure
    }
}

/// What stands before and after the first comma outside quotes.
fn two_texts<'a>(cursor: &mut Cursor<'a>) -> Result<(&'a str, &'a str), Diagnostic> {
    let start = cursor.at;
    while !matches!(cursor.peek(), None | Some(b',')) {
        cursor.skip_token();
    }
    let first = cursor.text[start..cursor.at].trim();
    cursor.expect(",")?;
    Ok((first, cursor.tail()))
}

fn two_strings<'a>(cursor: &mut Cursor<'a>) -> Result<(&'a str, &'a str), Diagnostic> {
    let first = cursor.string().ok_or_else(|| cursor.unexpected("a string"))?;
    cursor.expect(",")?;
    let second = cursor.string().ok_or_else(|| cursor.unexpected("a string"))?;
    Ok((first, second))
}

fn next_branch(cursor: &mut Cursor) -> Result<&'static str, Diagnostic> {
    let mut depth = 0;
    cursor.tail();
    while cursor.next_statement() {
        let word = cursor.word();
        let ends = [".else", ".elseif", ".endif"];
        match ends.into_iter().find(|known| known.eq_ignore_ascii_case(word)) {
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
