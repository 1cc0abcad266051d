//! The root: it takes the store apart, and gives each part of the page the values that it draws.

use std::rc::Rc;

use wavebits_web::store::{Dialog, Place, View, Workspace};
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::code::CodeView;
use crate::document::DocumentView;
use crate::document::panes::Dock;
use crate::files::FilesView;
use crate::gpu_picker::GpuPicker;
use crate::header::Header;
use crate::launch::LaunchView;
use crate::numbers::NumbersView;
use crate::paste::{Banner, FileChooser, PasteDialog};
use crate::presenting::Choices;
use crate::r600::R600View;
use crate::stage::{Setting, Stage, use_room};
use crate::{notices, session, state, teach};

#[component]
pub fn Page() -> Html {
    let store = state::use_store();
    let workspace = &store.workspace;
    let step = workspace.teaching().map(|teaching| teaching.step().clone());
    let setting = use_memo(step, |step| step.as_ref().map(Setting::of).unwrap_or_default());
    let room = use_room();
    let stage = Rc::new(Stage::new(&store, &setting, room));
    let start = use_focus_keeper(workspace.place());
    let is_answering = stage.leads_with_answer;
    let is_reading = workspace.teaching().is_some() && !workspace.is_writing();
    let presented = workspace
        .presentation
        .as_ref()
        .map(|_| Choices { all: workspace.panes(), shown: stage.panes.clone() });
    let has_columns = matches!(workspace.view, View::Descriptor | View::Config | View::Numbers);
    let docked = workspace.document().filter(|_| stage.panes_stack && has_columns);
    html! {
        <ContextProvider<Rc<Stage>> context={stage}>
            <Header
                view={workspace.view}
                target={workspace.target()}
                can_undo={store.can_undo()}
                can_redo={store.can_redo()}
                is_hidden={workspace.embedded}
                {presented}
            />
            <main
                class={classes!(is_reading.then_some("reading"), is_answering.then_some("answering"), workspace.embedded.then_some("in-frame"))}
            >
                <div id="paste">
                    if let Some(dropped) = store.dropped.clone() { <FileChooser {dropped} /> }
                    <div role="status">
                        if let Some(paste) = workspace.paste_on_show() { <Banner {paste} /> }
                    </div>
                    if store.dialog == Some(Dialog::Paste) {
                        <PasteDialog
                            input={store.paste_box.clone()}
                            assumed={workspace.target()}
                            notices={store.notices.clone()}
                            is_busy={store.busy.is_some()}
                        />
                    }
                </div>
                <div id="teach" class={(workspace.view == View::Lessons).then_some("whole")}>
                    { teach::panel(workspace, &setting) }
                    <div>{ teach::dialog(&store) }</div>
                </div>
                <div role="status">{ notices::view(&store) }</div>
                <span class="view-start" ref={start} tabindex="-1">
                    { format!("{} view", workspace.view.title()) }
                </span>
                <div class="view">{ view(workspace) }</div>
                // It stays while other views show, so that its worker and its place in the list do.
                <FilesView files={store.files.clone()} is_shown={workspace.view == View::Files} />
                if let Some(document) = docked { <Dock document={document.clone()} /> }
                if store.dialog == Some(Dialog::Gpu) { <GpuPicker target={workspace.target()} /> }
            </main>
        </ContextProvider<Rc<Stage>>>
    }
}

/// What led to another place may have gone with the old one. The focus then goes to this node.
#[hook]
fn use_focus_keeper(place: Place) -> NodeRef {
    let node = use_node_ref();
    let has_moved = use_mut_ref(|| false);
    use_effect_with((place, node.clone()), move |(_, node)| {
        let focused = gloo_utils::document().query_selector(":focus:not([hidden] *)");
        let is_lost = has_moved.replace(true) && focused.is_ok_and(|focused| focused.is_none());
        if let Some(node) = node.cast::<HtmlElement>().filter(|_| is_lost && !session::is_framed())
        {
            _ = node.focus();
        }
    });
    node
}

fn view(workspace: &Workspace) -> Option<Html> {
    let editing = || workspace.editing().cloned();
    // Each step of a lesson starts at the program, with the finalizer finished.
    let step =
        workspace.teaching().map(|it| format!("{} {}", it.serial, it.at)).unwrap_or_default();
    let pin = workspace.pinned().cloned();
    Some(match workspace.view {
        View::Descriptor | View::Config => {
            html! { <DocumentView key={workspace.view.name()} editing={editing()?} {pin} /> }
        }
        View::Launch => html! { <LaunchView editing={editing()?.launched().into_owned()} /> },
        View::Code => html! { <CodeView editing={editing()?} cursor={workspace.cursor()} /> },
        View::Numbers => {
            html! { <NumbersView editing={editing()?} {pin} keeps_bits={workspace.keeps_bits} /> }
        }
        View::R600 => {
            html! {
                <R600View
                    key={step}
                    is_presented={workspace.presentation.is_some()}
                    program={workspace.program()?.clone()}
                />
            }
        }
        View::Files | View::Lessons => return None,
    })
}
