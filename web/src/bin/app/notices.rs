//! What the latest change had to say. It floats over the page, so that nothing moves when it goes.

use wavebits_web::store::{Action, Store};
use yew::prelude::*;

use crate::components::{Problem, with_code};
use crate::sending;

const MOST_NOTICES: usize = 12;

pub fn view(Store { notices, replaced, busy, .. }: &Store) -> Html {
    if notices.is_empty() && replaced.is_none() && busy.is_none() {
        return Html::default();
    }
    let problems = notices.iter().take(MOST_NOTICES).map(|notice| {
        html! { <Problem diagnostic={notice.clone()} /> }
    });
    html! {
        <div class="banner notices" data-testid="notices">
            <div>
                if let Some(busy) = busy { <p>{ with_code(busy) }</p> }
                if let Some(replaced) = replaced {
                    <p class="row">
                        { &**replaced }
                        <button class="small" onclick={sending(Action::Undo)}>
                            { "Bring it back" }
                        </button>
                    </p>
                }
                { for problems }
            </div>
            <button class="quiet" aria-label="Dismiss" onclick={sending(Action::Dismiss)}>
                { "✕" }
            </button>
        </div>
    }
}
