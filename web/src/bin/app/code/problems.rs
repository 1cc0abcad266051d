//! What the assembler, the checks and the run have found.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wavebits::document::Document;
use wavebits::flow::Analysis;
use wavebits::kernel::lint;
use wavebits::listing::Listing;
use wavebits::run::Finding;
use wavebits::{Diagnostic, Severity};
use wavebits_web::store::{Change, Cursor, Edit, Editing, LaunchAction, Listed, Look};
use yew::prelude::*;

use super::live::Pressure;
use super::margin::{Place, Remark};
use super::running::Sight;
use crate::components::{Pane, Problem};
use crate::{send, sending};

const MOST_SHOWN: usize = 20;
/// Code with more instructions is checked once the typing pauses.
const MOST_CHECKED_AT_ONCE: usize = 400;
const PAUSE_MS: u32 = 250;

#[derive(Clone)]
pub struct Found {
    diagnostic: Diagnostic,
    fix: Option<Edit>,
    /// Where in the run it happened.
    in_run: Option<Finding>,
}

impl From<Diagnostic> for Found {
    fn from(diagnostic: Diagnostic) -> Found {
        Found { diagnostic, fix: None, in_run: None }
    }
}

impl Found {
    pub fn remark(&self) -> Option<Remark> {
        let Diagnostic { severity, line, offset, ref message, .. } = self.diagnostic;
        let on_line = line.map(|line| Place::Line(line as usize - 1));
        let message = self.in_run.as_ref().map_or(message, |it| &it.message).clone();
        let place = offset.map(Place::Offset).or(on_line).filter(|_| severity != Severity::Note)?;
        Some(Remark { place, severity, message })
    }
}

/// What can be said without a run.
#[derive(Default)]
pub struct Checked {
    found: Vec<Found>,
    pub analysis: Option<Analysis>,
    pub pressure: Option<Rc<Pressure>>,
}

#[hook]
pub fn use_checks(editing: &Editing, listing: Option<Rc<Listing>>) -> Rc<Checked> {
    let is_long = listing.as_ref().is_some_and(|it| it.rows.len() > MOST_CHECKED_AT_ONCE);
    let settled = use_state_eq(|| listing.clone());
    use_effect_with(listing.clone(), {
        let settled = settled.setter();
        move |listing| {
            let listing = listing.clone();
            let timer = is_long.then(|| Timeout::new(PAUSE_MS, move || settled.set(listing)));
            move || drop(timer)
        }
    });
    let listing = if is_long { Option::clone(&settled) } else { listing };
    use_memo((editing.document.clone(), editing.is_bare, listing), |(bits, is_bare, listing)| {
        let kernel = (!is_bare).then_some(&**bits);
        listing.as_ref().map(|listing| check(kernel, listing)).unwrap_or_default()
    })
}

fn check(kernel: Option<&Document>, listing: &Listing) -> Checked {
    let analysis = match kernel {
        Some(kernel) => Analysis::of(kernel, &listing.code),
        None => (!listing.rows.is_empty()).then(|| Analysis::of_bare(listing.set, &listing.code)),
    };
    let of_code = analysis.as_ref().map_or(&[][..], |analysis| &analysis.findings);
    let mut found: Vec<Found> = listing.remarks.iter().cloned().map(Found::from).collect();
    for finding in of_code {
        let fix = finding.mended.clone().map(|mended| Edit::Mended(mended.into()));
        found.push(Found { fix, ..finding.diagnostic.clone().into() });
    }
    for lint::Finding { diagnostic, fixable, .. } in kernel.into_iter().flat_map(lint::check) {
        let is_told = of_code.iter().any(|known| known.diagnostic.code == diagnostic.code);
        if diagnostic.severity != Severity::Note && !is_told {
            found.push(Found {
                fix: fixable.then_some(Edit::Fix(diagnostic.code)),
                ..diagnostic.into()
            });
        }
    }
    let pressure = analysis.as_ref().and_then(|it| Pressure::of(it, kernel)).map(Rc::new);
    Checked { found, analysis, pressure }
}

/// The worst first.
pub fn all(listed: &Listed, checked: &Checked, sight: &Sight) -> Vec<Found> {
    let mut found: Vec<Found> = listed.errors.iter().cloned().map(Found::from).collect();
    found.extend(checked.found.iter().cloned());
    if let Some((run, listing)) = sight.whole().zip(listed.listing.as_ref()) {
        let of_launch = run.launch().diagnostics.iter().filter(|it| it.severity != Severity::Note);
        found.extend(of_launch.cloned().map(Found::from));
        let of_run = |finding: &Finding| Found {
            in_run: Some(finding.clone()),
            ..finding.diagnostic(&listing.code).into()
        };
        found.extend(run.findings().iter().map(of_run));
    }
    found.sort_by_key(|found| found.diagnostic.severity);
    found
}

pub fn pane(found: &[Found], cursor: Cursor) -> Html {
    if found.is_empty() {
        return Html::default();
    }
    let problem = |Found { diagnostic, fix, in_run }: &Found| {
        let way = match (in_run.clone(), diagnostic.offset) {
            (Some(finding), _) => {
                Some(("Step to it", Callback::from(move |_| step_to(&finding, cursor))))
            }
            (None, pc) => pc.map(|_| ("Show it", sending(Look::Cursor(Cursor { pc, ..cursor })))),
        };
        html! {
            <div class="finding">
                <Problem
                    diagnostic={diagnostic.clone()}
                    fix={fix.clone().map(|fix| sending(Change::from(fix)))}
                />
                if let Some((label, onclick)) = way {
                    <button class="small" {onclick}>{ label }</button>
                }
            </div>
        }
    };
    let more = found.len().saturating_sub(MOST_SHOWN);
    html! {
        <Pane name="problems" title="Problems">
            <div class="code-body" data-testid="code-problems">
                { for found.iter().take(MOST_SHOWN).map(problem) }
                if more > 0 { <p class="muted">{ format!("And {more} more.") }</p> }
            </div>
        </Pane>
    }
}

fn step_to(finding: &Finding, cursor: Cursor) {
    send(LaunchAction::Group(finding.wave.group));
    send(LaunchAction::Wave(finding.wave.wave));
    send(Look::Cursor(Cursor { ran: Some(finding.step), pc: None, ..cursor }));
}
