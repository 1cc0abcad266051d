//! One open file: its worker, and the parts of the view that show it.

use std::rc::Rc;

use crate::browser;
use wavebits::build::table::Query;
use wavebits::link::Link;
use wavebits::{Diagnostic, text};
use wavebits_web::store::{Action, Change, FilesAction, OpenBuild};
use yew::prelude::*;

use super::baseline::BaselineBar;
use super::connection::Connection;
use super::details::DetailsDialog;
use super::summary::Summary;
use super::table::{self, KernelTable};
use super::toolbar::Toolbar;
use wavebits_web::protocol::{Details, Format, Phase, Reply, Request, Snapshot, Viewport};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub open: OpenBuild,
    pub baseline: Option<OpenBuild>,
    pub is_shown: bool,
}

#[component]
pub fn Listing(&Props { ref open, ref baseline, is_shown }: &Props) -> Html {
    let build = &open.build;
    let snapshot = use_state(Rc::<Snapshot>::default);
    let details = use_state(|| None::<Rc<Details>>);
    let failure = use_state_eq(|| None::<AttrValue>);
    let query = use_state_eq(Query::default);
    let all_kernels = use_state_eq(|| false);
    let rows = use_state_eq(|| table::rows_at(0));

    let connection = use_memo((), |()| {
        let (snapshot, details, failure) = (snapshot.setter(), details.setter(), failure.setter());
        let name = build.name.clone();
        let on_reply = move |reply| match reply {
            Reply::Ready { .. } | Reply::Text(_) => {}
            Reply::Snapshot(next) => {
                snapshot.set(next.into());
                failure.set(None);
            }
            Reply::Code(link) => open_code(link),
            Reply::Details(next) => details.set(Some(next.into())),
            Reply::Exported { format, blob, is_whole, is_differences } => {
                let part = if is_whole { "" } else { ".partial" };
                let what = if is_differences { ".differences" } else { "" };
                let extension = if format == Format::Csv { "csv" } else { "jsonl" };
                if browser::download_blob(&format!("{name}{what}{part}.{extension}"), &blob)
                    .is_err()
                {
                    failure.set(Some("The browser refused the download.".into()));
                }
            }
            Reply::Failed(message) => failure.set(Some(message.into())),
        };
        Connection::start(Request::Open(build.clone()), on_reply.into())
    });
    let send = use_callback((), move |request, ()| connection.send(request));
    use_effect_with(baseline.clone(), {
        let send = send.clone();
        let all_kernels = all_kernels.setter();
        move |baseline| {
            send.emit(baseline.clone().map_or(Request::NoBaseline, Request::Baseline));
            all_kernels.set(false);
        }
    });
    let viewport =
        Viewport { query: (*query).clone(), rows: (*rows).clone(), all_kernels: *all_kernels };
    use_effect_with(viewport, {
        let send = send.clone();
        move |viewport| send.emit(Request::Show(viewport.clone()))
    });
    let onquery = use_callback(query.setter(), |next, query| query.set(next));
    let onall = use_callback(all_kernels.setter(), |next, all_kernels| all_kernels.set(next));
    let onrows = use_callback(rows.setter(), |next, rows| rows.set(next));
    let close_details = use_callback(details.setter(), |(), details| details.set(None));
    use_effect_with(is_shown, {
        let close_details = close_details.clone();
        move |_| close_details.emit(())
    });
    use_effect_with((snapshot.kernels > 0, snapshot.phase, (*failure).clone()), {
        let (open, snapshot) = (open.clone(), Rc::clone(&snapshot));
        move |(_, _, failure)| {
            let Snapshot { kernels, phase, problems, .. } = &*snapshot;
            let cause = failure.as_deref().or(problems.first().map(|problem| &*problem.text));
            report(&open, *kernels, *phase != Phase::Reading || failure.is_some(), cause);
        }
    });

    let of_baseline = snapshot
        .baseline
        .as_ref()
        .zip(baseline.clone())
        .filter(|(state, open)| state.serial == open.serial);
    let of_baseline = of_baseline.map(|(state, open)| {
        (open, state.kernels.min(1), state.phase, state.problems.first().cloned())
    });
    use_effect_with(of_baseline, |state| {
        if let Some((open, kernels, phase, problem)) = state {
            report(open, *kernels, *phase != Phase::Reading, problem.as_ref().map(|it| &*it.text));
        }
    });

    let (snapshot, query) = (Rc::clone(&snapshot), (*query).clone());
    html! {
        <div class="files-listing" hidden={!is_shown}>
            <Summary
                build={build.clone()}
                snapshot={snapshot.clone()}
                failure={(*failure).clone()}
                send={send.clone()}
            />
            if let Some(baseline) = baseline.clone() {
                <BaselineBar {baseline} snapshot={snapshot.clone()} />
            }
            if snapshot.kernels > 0 {
                <section class="pane kernels" aria-label="Kernels">
                    <Toolbar
                        snapshot={snapshot.clone()}
                        query={query.clone()}
                        onquery={onquery.clone()}
                        {onall}
                        send={send.clone()}
                    />
                    <KernelTable {snapshot} {query} {is_shown} {onquery} {onrows} {send} />
                </section>
            }
            if let Some(details) = (*details).clone().filter(|_| is_shown) {
                <DetailsDialog {details} onclose={close_details} />
            }
        </div>
    }
}

fn open_code(link: Result<String, String>) {
    let link = link.map_err(|why| Diagnostic::error("no-code", why));
    crate::send(match link.and_then(|link| Link::parse(&link)) {
        Ok(link) => Change::Load(link).into(),
        Err(error) => Action::Notify(error),
    });
}

/// Tells the store whether the file has kernels, once that is known.
fn report(open: &OpenBuild, kernels: usize, has_ended: bool, cause: Option<&str>) {
    if kernels > 0 {
        crate::send(FilesAction::Found(open.serial));
    } else if has_ended {
        let cause = cause.unwrap_or("reading found none");
        let message = format!("{} gave no kernels: {cause}", text::quote(&open.build.name));
        crate::send(FilesAction::Failed(open.serial, Diagnostic::error("no-kernels", message)));
    }
}
