//! What the page keeps of a text's readings. It is plain data, so a worker can send it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use wavebits::content::Content;
use wavebits::document::Document;
use wavebits::kinds::{fault, wave};
use wavebits::limits::text::LINK_BYTES;
use wavebits::link::Link;
use wavebits::read::Reading;
use wavebits::{Diagnostic, Severity, listing, text};

use crate::store::View;

/// A select with more options than this is no use, and slow to build.
const MOST_PROGRAMS: usize = 5000;
/// Each kernel's own lines are assembled again, to be sure of them. Past this, code is printed.
const MOST_WITH_SOURCE: usize = 16;
const MOST_REMARKS: usize = 1000;

/// One way to read the input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub how: String,
    pub assumes_target: bool,
    pub lacks_symbol: bool,
    /// The names after `.include` that were not found.
    pub missing_files: Vec<String>,
    /// How many programs it holds. The first of them are listed.
    pub count: usize,
    pub programs: Vec<Listed>,
    /// It has waves with a PC, which a binary could place.
    pub has_waves: bool,
    /// Links to code, each with the programs that are waves at that instruction.
    pub places: Vec<(Vec<usize>, String)>,
    /// What the Problems pane will not say once a program is open.
    remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub name: String,
    pub link: String,
}

/// A [`Diagnostic`] that owns its code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Remark {
    severity: String,
    code: String,
    message: String,
    help: Option<String>,
    line: Option<u32>,
    program: Option<u32>,
}

impl Summary {
    pub fn of(reading: &Reading, source: &str) -> Summary {
        let source = Some(source).filter(|_| reading.contents.len() <= MOST_WITH_SOURCE);
        let programs = match &reading.link {
            Some(link) => vec![Listed { name: String::new(), link: link.to_string() }],
            None => reading
                .contents
                .iter()
                .take(MOST_PROGRAMS)
                .map(|content| listed(content, source))
                .collect(),
        };
        // The R600 view shows what is about a line of its source.
        let is_r600 = matches!(reading.contents.first(), Some(Content::R600 { .. }));
        let said = reading.about_the_input();
        let said = said.iter().filter(|said| !is_r600 || said.line.is_none());
        let (general, particular): (Vec<_>, Vec<_>) = said.partition(|said| said.program.is_none());
        let remarks = general.into_iter().chain(particular).take(MOST_REMARKS);
        Summary {
            how: reading.how.clone(),
            assumes_target: reading.lacks.target,
            lacks_symbol: reading.lacks.symbol,
            missing_files: reading.lacks.files.clone(),
            count: reading.contents.len(),
            programs,
            has_waves: reading
                .documents()
                .any(|it| it.kind == &wave::KIND && wave::pc(it).is_some()),
            places: Vec::new(),
            remarks: remarks.map(Remark::of).collect(),
        }
    }

    /// The most serious first.
    pub fn remarks(&self, program: usize) -> Vec<Diagnostic> {
        let applies = |remark: &&Remark| remark.program.is_none_or(|own| own as usize == program);
        let mut remarks: Vec<Diagnostic> =
            self.remarks.iter().filter(applies).map(Remark::diagnostic).collect();
        if self.count > MOST_PROGRAMS {
            let message =
                format!("the first {MOST_PROGRAMS} of {} programs are listed", self.count);
            remarks
                .push(Diagnostic::note("not-used", message).help("`wavebits explain` gives all"));
        }
        remarks.sort_by_key(|remark| remark.severity);
        remarks
    }
}

fn listed(content: &Content, source: Option<&str>) -> Listed {
    const LONGEST_NAME: usize = 100;
    // Waves and faults differ in what happened, not in their names.
    let is_event = |document: &&Document| [&wave::KIND, &fault::KIND].contains(&document.kind);
    let event = content.document().filter(is_event).and_then(|it| it.in_words().into_iter().next());
    let event = event.map(|sentence| sentence.replace('`', ""));
    let name = match (content, content.document()) {
        (_, Some(document)) if document.name.is_empty() => document.kind.title,
        (_, Some(document)) => &document.name,
        (Content::R600 { .. }, _) => "R600 program",
        _ => "instructions",
    };
    let name: String = event.as_deref().unwrap_or(name).chars().take(LONGEST_NAME).collect();
    let mut link = Link::of_content(content);
    let source = source.filter(|_| link.has_code()).and_then(|it| listing::excerpt(it, content));
    if let Some(source) = source.filter(|source| source.len() <= LINK_BYTES / 8) {
        link = link.with_source(&source);
    }
    if link.has_code() && matches!(content, Content::Kernel(_)) {
        link = link.in_view(View::Descriptor.name());
    }
    Listed { name: text::printable(&name), link: link.to_string() }
}

impl Remark {
    fn of(said: &Diagnostic) -> Remark {
        Remark {
            severity: said.severity.name().to_owned(),
            code: said.code.to_owned(),
            message: said.message.clone(),
            help: said.help.as_deref().map(str::to_owned),
            line: said.line,
            program: said.program,
        }
    }

    fn diagnostic(&self) -> Diagnostic {
        let mut serious = [Severity::Error, Severity::Warning].into_iter();
        let severity =
            serious.find(|known| known.name() == self.severity).unwrap_or(Severity::Note);
        let mut diagnostic = Diagnostic::new(severity, lasting(&self.code), self.message.clone());
        diagnostic.help = self.help.as_deref().map(Box::from);
        diagnostic.line = self.line;
        diagnostic
    }
}

/// Each code is kept once, for as long as the page lives.
fn lasting(code: &str) -> &'static str {
    thread_local! {
        static CODES: RefCell<BTreeSet<&'static str>> = RefCell::default();
    }
    CODES.with_borrow_mut(|codes| {
        let known = codes.get(code).copied().unwrap_or_else(|| code.to_owned().leak());
        codes.insert(known);
        known
    })
}

/// A few lines of a text that is too long to show, around its first error.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    /// Each line with its number.
    pub lines: Vec<(usize, String)>,
    pub marked: Option<usize>,
}

impl Excerpt {
    pub fn of(source: &str, reading: &Reading) -> Excerpt {
        const LINES_AROUND: usize = 4;
        const LONGEST_LINE: usize = 200;
        let error = reading.error();
        let marked = error.and_then(|error| error.line).map(|line| line as usize);
        let skipped = marked.unwrap_or(0).saturating_sub(LINES_AROUND + 1);
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(source.lines()).skip(skipped).take(2 * LINES_AROUND + 1) {
            let mut shown: String = line.chars().take(LONGEST_LINE).collect();
            if shown.len() < line.len() {
                shown.push('…');
            }
            lines.push((number, text::printable(&shown.replace('\t', "    "))));
        }
        Excerpt { lines, marked }
    }
}
