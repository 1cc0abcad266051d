//! Lessons, sharing, search and definitions.

mod author;
mod course;
mod generations;
mod glossary;
mod help;
mod markdown;
mod note;
mod player;
mod qr;
mod search;
mod share;

use std::rc::Rc;

use wavebits_web::store::{Dialog, LessonAction, Store, View, Workspace};
use yew::prelude::*;

use crate::sending;
use crate::stage::Setting;
use author::Author;
use course::Index;
use generations::Generations;
use glossary::Glossary;
use help::Help;
use player::Player;
pub use player::turn;
use search::Search;
use share::Share;

/// What stands above the view: the lesson or its editor. In the Lessons view it is the course.
pub fn panel(workspace: &Workspace, setting: &Rc<Setting>) -> Html {
    if workspace.view == View::Lessons {
        return html! { <Index written={workspace.written().cloned().collect::<Vec<_>>()} /> };
    }
    let Some(teaching) = workspace.teaching().cloned() else {
        return Html::default();
    };
    let setting = setting.clone();
    let state = workspace.state_link();
    if !teaching.is_writing {
        let (state, has_strayed) = (Rc::new(state), !workspace.is_in_view_of_step());
        return html! {
            <Player
                {teaching}
                {setting}
                {state}
                {has_strayed}
                embedded={workspace.embedded}
                is_presented={workspace.presentation.is_some()}
            />
        };
    }
    if workspace.view.has_state() {
        let is_at_start = state == teaching.step().start;
        return html! { <Author {is_at_start} {teaching} {setting} /> };
    }
    html! {
        <div class="banner">
            <p>
                { format!("You are writing a lesson. A kernel that you open here becomes the start of step {}.", teaching.at + 1) }
            </p>
            <button class="small" onclick={sending(LessonAction::Resume(teaching.serial))}>
                { "Back to the editor" }
            </button>
        </div>
    }
}

pub fn dialog(store: &Store) -> Html {
    let workspace = &store.workspace;
    match &store.dialog {
        Some(Dialog::Share) => html! { <Share workspace={workspace.clone()} /> },
        Some(Dialog::Search) => {
            html! {
                <Search
                    document={workspace.document().cloned()}
                    is_launched={workspace.view == View::Launch}
                />
            }
        }
        Some(Dialog::Help(page)) => html! { <Help page={page.clone()} /> },
        Some(Dialog::Glossary(name)) => html! { <Glossary name={name.clone()} /> },
        Some(Dialog::Generations(name)) => html! {
            <Generations
                key={name.clone()}
                name={name.clone()}
                link={Rc::new(workspace.state_link())}
            />
        },
        _ => Html::default(),
    }
}
