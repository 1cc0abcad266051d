//! The paste box, and the banner that says how a paste was read. Loaded on first use.

mod banner;
mod dialog;
mod input;

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use wavebits::read::link::Link;
use wavebits_web::island::{self, Props};
use yew::prelude::*;

use banner::Banner;
use dialog::PasteDialog;
use input::Input;

#[derive(Clone, Copy, PartialEq)]
enum Showing {
    Nothing,
    Dialog,
    Banner,
}

#[component]
fn View(Props { link, request, open, .. }: &Props) -> Html {
    let input = use_state(Rc::<Input>::default);
    let showing = use_state(|| Showing::Nothing);
    let show = Callback::from({
        let showing = showing.setter();
        move |next: Showing| showing.set(next)
    });
    let set_input = Callback::from({
        let input = input.setter();
        move |next: Input| input.set(next.into())
    });
    // What can be read opens at once. What cannot goes to the box, with the cause.
    let submit = Callback::from({
        let (show, set_input, open) = (show.clone(), set_input.clone(), open.clone());
        move |input: Input| {
            let link = input.link(0, 0);
            show.emit(if link.is_some() { Showing::Banner } else { Showing::Dialog });
            set_input.emit(input);
            link.into_iter().for_each(|link| open.emit(link));
        }
    });
    {
        let (show, submit, set_input, last) =
            (show.clone(), submit.clone(), set_input.clone(), Rc::clone(&input));
        let assumed =
            Link::parse(link).ok().and_then(|link| link.target()?.ok()).unwrap_or_default();
        use_effect_with(request.clone(), move |request| {
            match (request.name.as_str(), request.file.clone()) {
                (_, Some(file)) => wasm_bindgen_futures::spawn_local(async move {
                    submit.emit(Input::of_file(&file, assumed).await)
                }),
                ("text", _) => submit.emit(Input::new(
                    request.text.clone().into_bytes(),
                    String::new(),
                    assumed,
                )),
                _ => {
                    set_input.emit(Input::new(last.bytes.clone(), last.symbols.clone(), assumed));
                    show.emit(Showing::Dialog);
                }
            }
        });
    }
    let (input, onclose) = (Rc::clone(&input), show.reform(|()| Showing::Nothing));
    match *showing {
        Showing::Nothing => Html::default(),
        Showing::Dialog => {
            html! { <PasteDialog {input} onchange={set_input} {submit} {onclose} /> }
        }
        Showing::Banner => {
            html! { <Banner key={request.serial} {input} {open} onedit={show.reform(|()| Showing::Dialog)} {onclose} /> }
        }
    }
}

#[wasm_bindgen]
pub fn mount(host: web_sys::Element, open: js_sys::Function) -> JsValue {
    island::mount::<View>(host, open)
}

fn main() {}
