//! The box that takes anything.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use wavebits_web::browser;
use wavebits_web::components::{Dialog, Problem};
use yew::prelude::*;

use crate::input::Input;

const EXAMPLES: [(&str, &str); 3] = [
    ("A log line", "gfx1100 dispatch 7: RSRC1=0xe0af0003 RSRC2=0x99e"),
    (
        "A gdb dump",
        "0x2b0 <k.kd>:\t0x00000400\t0x00000000\t0x00000040\t0x00000000\n\
         0x2c0 <k.kd+16>:\t0x00001040\t0x00000000\t0x00000000\t0x00000000\n\
         0x2d0 <k.kd+32>:\t0x00000000\t0x00000000\t0x00000000\t0x00000000\n\
         0x2e0 <k.kd+48>:\t0x00af0084\t0x00000084\t0x00000008\t0x00000000",
    ),
    ("A PM4 packet", "0xc0027602, 0x00000212, 0x00ac0089, 0x00000084"),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub input: Rc<Input>,
    pub onchange: Callback<Input>,
    pub submit: Callback<Input>,
    pub onclose: Callback<()>,
}

#[component]
pub fn PasteDialog(Props { input, onchange, submit, onclose }: &Props) -> Html {
    let (for_text, for_symbols, for_submit) = (input.clone(), input.clone(), input.clone());
    let set_text = onchange.reform(move |text: String| {
        Input::new(text.into_bytes(), for_text.symbols.clone(), for_text.assumed)
    });
    let set_symbols = onchange.reform(move |event: InputEvent| {
        Input::new(for_symbols.bytes.clone(), browser::value_of(&event), for_symbols.assumed)
    });
    let choose_file = onclose.reform(|_| {
        let picker = gloo_utils::document().get_element_by_id("file");
        picker
            .into_iter()
            .for_each(|picker| picker.unchecked_into::<web_sys::HtmlElement>().click());
    });
    let example = |(title, text): (&str, &'static str)| html! { <button class="small" onclick={set_text.reform(|_| text.to_owned())}>{ title }</button> };
    let readable = input.link(0, 0).is_some();
    let mut remarks = input.remarks(0, 0);
    remarks.retain(|found| {
        !input.bytes.is_empty() || (found.is_error() && found.code != "unreadable-paste")
    });
    let wants_symbols =
        !input.symbols.is_empty() || remarks.iter().any(|found| found.code == "undefined-symbol");
    html! {
        <Dialog title="Paste or open" class="paste" {onclose}>
            <textarea autofocus=true data-testid="paste" aria-label="Text to read" spellcheck="false" wrap="off"
                placeholder="A hex dump, a line from a log, a byte array, a whole .s file, shader statistics or a link"
                value={String::from_utf8_lossy(&input.bytes).into_owned()} oninput={set_text.reform(|event: InputEvent| browser::value_of(&event))} />
            <div role="status">
                if readable { <p class="read-as">{ format!("Reads as {}.", input.readings[0].how) }</p> }
                { for remarks.into_iter().map(|diagnostic| html! { <Problem {diagnostic} /> }) }
            </div>
            if input.bytes.is_empty() { <div class="row"><span class="muted">{ "Try" }</span>{ for EXAMPLES.map(example) }</div> }
            if wants_symbols {
                <label class="symbols">{ "Supply symbols" }<input placeholder="NAME=VALUE, OTHER=2" value={input.symbols.clone()} oninput={set_symbols} /></label>
            }
            <div class="row">
                <button onclick={choose_file}>{ "Choose a file…" }</button>
                <span class="muted">{ "Code objects and libraries too. Nothing leaves this machine." }</span>
                <button class="primary" disabled={!readable} onclick={submit.reform(move |_| Input::clone(&for_submit))}>{ "Open" }</button>
            </div>
        </Dialog>
    }
}
