//! Selects.

use wasm_bindgen::prelude::*;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::browser;

#[derive(PartialEq, Properties)]
pub struct Props<Name: PartialEq> {
    pub label: &'static str,
    pub options: Vec<Name>,
    pub chosen: Option<usize>,
    /// What it shows while nothing is chosen.
    #[prop_or(AttrValue::Static("choose…"))]
    pub prompt: AttrValue,
    pub onchange: Callback<usize>,
    #[prop_or_default]
    pub onkeydown: Option<Callback<KeyboardEvent>>,
}

#[component]
pub fn Choice<Name = &'static str>(props: &Props<Name>) -> Html
where
    Name: PartialEq + AsRef<str>,
{
    let node = use_node_ref();
    let chosen = props.chosen.map(|index| index.to_string()).unwrap_or_default();
    // Once the user has chosen, a select ignores its options' attributes.
    let show_chosen = {
        let node = node.clone();
        move || {
            if let Some(select) = node.cast::<HtmlSelectElement>() {
                select.set_value(&chosen);
            }
        }
    };
    use_effect(show_chosen.clone());
    let choose = props.onchange.clone();
    let onchange = move |event: Event| {
        let index = browser::value_of(&event).parse();
        // The choice may be refused, and then nothing draws again.
        show_chosen();
        if let Ok(index) = index {
            choose.emit(index);
        }
    };
    let options = props.options.iter().enumerate().map(|(index, name)| {
        html! { <option value={index.to_string()}>{ name.as_ref() }</option> }
    });
    html! {
        <label class="labelled">
            <span>{ props.label }</span>
            <select ref={node} {onchange} onkeydown={props.onkeydown.clone()}>
                if props.chosen.is_none() { <option value="">{ &props.prompt }</option> }
                { for options }
            </select>
        </label>
    }
}

#[derive(PartialEq, Properties)]
pub struct PresetProps {
    pub titles: Vec<&'static str>,
    /// The title of the preset that was loaded.
    pub loaded: Option<AttrValue>,
    pub is_edited: bool,
    pub onchange: Callback<usize>,
}

/// A choice that replaces the user's work, so no key makes it while the list is closed.
#[component]
pub fn PresetMenu(PresetProps { titles, loaded, is_edited, onchange }: &PresetProps) -> Html {
    let place = titles.iter().position(|title| loaded.as_deref() == Some(title));
    let prompt = loaded.as_ref().map_or("choose…".to_owned(), |title| format!("{title}, edited"));
    html! {
        <Choice
            label="Preset"
            options={titles.clone()}
            chosen={place.filter(|_| !is_edited)}
            {prompt}
            {onchange}
            onkeydown={Callback::from(open_instead)}
        />
    }
}

#[wasm_bindgen]
extern "C" {
    type Picker;

    #[wasm_bindgen(method, catch, js_name = showPicker)]
    fn show_picker(this: &Picker) -> Result<(), JsValue>;
}

fn open_instead(press: KeyboardEvent) {
    let key = press.key();
    let moves =
        key.starts_with("Arrow") || key.starts_with("Page") || key == "Home" || key == "End";
    let is_letter = key.chars().count() == 1 && key != " ";
    let is_plain = !press.ctrl_key() && !press.meta_key() && !press.alt_key();
    if !is_plain || !(moves || is_letter) {
        return;
    }
    press.prevent_default();
    // Where a browser lacks this, Space still opens the list.
    if let Some(select) = press.target() {
        _ = select.unchecked_into::<Picker>().show_picker();
    }
}
