//! A button that opens the browser's chooser of files.

use web_sys::{FileList, HtmlElement, HtmlInputElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    /// The `data-testid` of its input.
    pub id: &'static str,
    #[prop_or_default]
    pub is_folder: bool,
    pub onfiles: Callback<Option<FileList>>,
}

#[component]
pub fn FileButton(&Props { label, id, is_folder, ref onfiles }: &Props) -> Html {
    let input = use_node_ref();
    let onclick = {
        let input = input.clone();
        move |_| input.cast::<HtmlElement>().iter().for_each(HtmlElement::click)
    };
    let onfiles = onfiles.clone();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        onfiles.emit(input.files());
        // So that choosing the same file again, after a rebuild, is a change.
        input.set_value("");
    };
    html! {
        <>
            <button {onclick}>{ label }</button>
            <input
                type="file"
                data-testid={id}
                webkitdirectory={is_folder}
                hidden=true
                ref={input}
                {onchange}
            />
        </>
    }
}
