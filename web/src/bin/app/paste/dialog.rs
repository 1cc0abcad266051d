//! The box that takes anything.

use std::rc::Rc;

use wavebits::target::Target;
use wavebits_web::store::{Action, Input};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::components::{Dialog, Problem};
use crate::{browser, send, sending};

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
    /// The GPU for text that names none.
    pub assumed: Target,
}

fn fill(bytes: Vec<u8>, symbols: String, assumed: Target) {
    send(Action::FillPasteBox(Rc::new(Input::new(bytes, symbols, assumed))));
}

#[component]
pub fn PasteDialog(&Props { ref input, assumed }: &Props) -> Html {
    let area = use_node_ref();
    use_effect_with(area.clone(), {
        let input = input.clone();
        move |area| {
            if input.given.assumed != assumed {
                fill(input.given.bytes.clone(), input.given.symbols.clone(), assumed);
            }
            // What was left in the box gives way to the next paste.
            if let Some(area) = area.cast::<HtmlTextAreaElement>() {
                area.select();
            }
        }
    });
    let set_text = Callback::from({
        let input = input.clone();
        move |text: String| fill(text.into_bytes(), input.given.symbols.clone(), assumed)
    });
    let set_symbols = {
        let input = input.clone();
        move |event: InputEvent| fill(input.given.bytes.clone(), browser::value_of(&event), assumed)
    };
    let choose_file = |_| {
        send(Action::CloseDialog);
        browser::choose_file();
    };
    let given = &input.given;
    let is_readable = input.link(0, 0).is_some();
    let remarks = input.remarks(0, 0);
    let wants_symbols =
        !given.symbols.is_empty() || remarks.iter().any(|found| found.code == "undefined-symbol");
    let problems = remarks.into_iter().map(|diagnostic| {
        html! { <Problem {diagnostic} /> }
    });
    let examples = EXAMPLES.map(|(title, text)| {
html! {
    <button class="small" onclick={set_text.reform(move |_| text.to_owned())}>{ title }</button>
}});
    html! {
        <Dialog title="Paste or open" class="paste">
            <textarea
                ref={area}
                autofocus=true
                data-testid="paste"
                aria-label="Text to read"
                spellcheck="false"
                wrap="off"
                placeholder="A hex dump, a line from a log, a byte array, a whole .s file, shader statistics or a link"
                value={String::from_utf8_lossy(&given.bytes).into_owned()}
                oninput={set_text.reform(|event: InputEvent| browser::value_of(&event))}
            />
            <div role="status">
                if is_readable {
                    <p class="read-as">{ format!("Reads as {}.", input.readings[0].how) }</p>
                }
                { for problems }
            </div>
            if given.bytes.is_empty() {
                <div class="row"><span class="muted">{ "Try" }</span>{ for examples }</div>
            }
            if wants_symbols {
                <label class="symbols">
                    { "Supply symbols" }
                    <input
                        placeholder="NAME=VALUE, OTHER=2"
                        value={given.symbols.clone()}
                        oninput={set_symbols}
                    />
                </label>
            }
            <div class="row">
                <button onclick={choose_file}>{ "Choose a file…" }</button>
                <span class="muted">
                    { "Code objects and libraries too. Nothing leaves this machine." }
                </span>
                <button
                    class="primary"
                    disabled={!is_readable}
                    onclick={sending(Action::Paste(input.clone()))}
                >
                    { "Open" }
                </button>
            </div>
        </Dialog>
    }
}
