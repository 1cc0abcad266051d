//! One open file: its worker, and the parts of the view that show it.

use std::rc::Rc;

use wavebits::read::object::table::Query;
use wavebits_web::browser;
use web_sys::File;
use yew::prelude::*;

use crate::connection::Connection;
use crate::details::DetailsDialog;
use crate::protocol::{Details, Format, Reply, Request, Snapshot, Viewport};
use crate::summary::Summary;
use crate::table::{self, KernelTable};
use crate::toolbar::Toolbar;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub file: File,
    /// The page's state, which changes when this view is left and entered.
    pub link: AttrValue,
}

#[component]
pub fn Listing(Props { file, link }: &Props) -> Html {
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

    let (snapshot, query) = (Rc::clone(&snapshot), (*query).clone());
    html! {
        <div class="files-listing">
            <Summary file={file.clone()} snapshot={snapshot.clone()} failure={(*failure).clone()} send={send.clone()} />
            if snapshot.kernels > 0 {
                <section class="pane kernels" aria-label="Kernels">
                    <Toolbar snapshot={snapshot.clone()} query={query.clone()} onquery={onquery.clone()} send={send.clone()} />
                    <KernelTable {snapshot} {query} link={link.clone()} {onquery} {onrows} {send} />
                </section>
            }
            if let Some(details) = (*details).clone() {
                <DetailsDialog {details} onclose={close_details} />
            }
        </div>
    }
}
