//! One open file: its worker, and the parts of the view that show it.

use std::rc::Rc;

use crate::browser;
use wavebits::read::object::table::Query;
use wavebits::{Diagnostic, text};
use wavebits_web::store::{FilesAction, OpenFile};
use yew::prelude::*;

use super::connection::Connection;
use super::details::DetailsDialog;
use super::protocol::{Details, Format, Phase, Reply, Request, Snapshot, Viewport};
use super::summary::Summary;
use super::table::{self, KernelTable};
use super::toolbar::Toolbar;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub open: OpenFile,
    pub is_shown: bool,
}

#[component]
pub fn Listing(&Props { ref open, is_shown }: &Props) -> Html {
    let file = &open.file;
    let snapshot = use_state(Rc::<Snapshot>::default);
    let details = use_state(|| None::<Rc<Details>>);
    let failure = use_state_eq(|| None::<AttrValue>);
    let query = use_state_eq(Query::default);
    let rows = use_state_eq(|| table::rows_at(0));

    let connection = use_memo((), |()| {
        let (snapshot, details, failure) = (snapshot.setter(), details.setter(), failure.setter());
        let name = file.name();
        let on_reply = move |reply| match reply {
            Reply::Ready { .. } => {}
            Reply::Snapshot(next) => {
                snapshot.set(next.into());
                failure.set(None);
            }
            Reply::Details(next) => details.set(Some(next.into())),
            Reply::Exported(format, blob) => {
                let extension = if format == Format::Csv { "csv" } else { "jsonl" };
                if browser::download_blob(&format!("{name}.{extension}"), &blob).is_err() {
                    failure.set(Some("The browser refused the download.".into()));
                }
            }
            Reply::Failed(message) => failure.set(Some(message.into())),
        };
        Connection::open(file.clone(), on_reply.into())
    });
    let send = use_callback((), move |request, ()| connection.send(request));
    use_effect_with(Viewport { query: (*query).clone(), rows: (*rows).clone() }, {
        let send = send.clone();
        move |viewport| send.emit(Request::Show(viewport.clone()))
    });
    let onquery = use_callback(query.setter(), |next, query| query.set(next));
    let onrows = use_callback(rows.setter(), |next, rows| rows.set(next));
    let close_details = use_callback(details.setter(), |(), details| details.set(None));
    use_effect_with(is_shown, {
        let close_details = close_details.clone();
        move |_| close_details.emit(())
    });
    use_effect_with((snapshot.kernels > 0, snapshot.phase, (*failure).clone()), {
        let (open, snapshot) = (open.clone(), Rc::clone(&snapshot));
        move |(_, _, failure)| report(&open, &snapshot, failure.as_deref())
    });

    let (snapshot, query) = (Rc::clone(&snapshot), (*query).clone());
    html! {
        <div class="files-listing" hidden={!is_shown}>
            <Summary
                file={file.clone()}
                snapshot={snapshot.clone()}
                failure={(*failure).clone()}
                send={send.clone()}
            />
            if snapshot.kernels > 0 {
                <section class="pane kernels" aria-label="Kernels">
                    <Toolbar
                        snapshot={snapshot.clone()}
                        query={query.clone()}
                        onquery={onquery.clone()}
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

/// Tells the store whether the file has kernels, once that is known.
fn report(open: &OpenFile, snapshot: &Snapshot, failure: Option<&str>) {
    if snapshot.kernels > 0 {
        crate::send(FilesAction::Found(open.serial));
    } else if snapshot.phase != Phase::Reading || failure.is_some() {
        let problem = snapshot.problems.first().map(|problem| problem.text.as_str());
        let cause = failure.or(problem).unwrap_or("reading found none");
        let message = format!("{} gave no kernels: {cause}", text::quote(&open.file.name()));
        crate::send(FilesAction::Failed(open.serial, Diagnostic::error("no-kernels", message)));
    }
}
