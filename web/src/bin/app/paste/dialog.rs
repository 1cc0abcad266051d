//! The box that takes anything.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use wavebits::target::Target;
use wavebits::text;
use wavebits_web::store::paste::{Excerpt, GivenFile, MOST_BYTES_IN_PAGE, Settings, Source};
use wavebits_web::store::{Action, Input};
use web_sys::{ClipboardEvent, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::gpu_choice::GpuChoice;
use super::reading::{read_again, read_text};
use super::{banner, open_files};
use crate::components::{Dialog, FileButton, with_code};
use crate::{browser, send, sending, state};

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
    /// Of a drop that failed while the box was open.
    pub notices: Rc<[wavebits::Diagnostic]>,
    pub is_busy: bool,
}

/// Reads a new text with the box's settings. Emptying the box forgets those.
fn fill(text: &str) {
    let store = state::current();
    let settings = match text {
        "" => Settings::assuming(store.workspace.target()),
        _ => {
            Settings { file: None, sidecar: Default::default(), ..store.paste_box.settings.clone() }
        }
    };
    read_text(text, settings, Action::FillPasteBox);
}

fn change_settings(change: impl FnOnce(&Settings) -> Settings) {
    let input = state::current().paste_box.clone();
    read_again(&input, change(&input.settings), Action::FillPasteBox);
}

/// A text area takes seconds to lay out megabytes, so a large paste never reaches it.
fn divert_large_paste(event: Event) {
    let data = event.dyn_ref::<ClipboardEvent>().and_then(ClipboardEvent::clipboard_data);
    let pasted = data.and_then(|data| data.get_data("text").ok()).unwrap_or_default();
    if pasted.len() > MOST_BYTES_IN_PAGE {
        event.prevent_default();
        fill(&pasted);
    }
}

#[component]
pub fn PasteDialog(&Props { ref input, assumed, ref notices, is_busy }: &Props) -> Html {
    let area = use_node_ref();
    use_effect_with(area.clone(), {
        let settings = input.settings.clone();
        move |area| {
            if !settings.is_named && settings.target != assumed {
                change_settings(|settings| Settings { target: assumed, ..settings.clone() });
            }
            // What was left in the box gives way to the next paste.
            if let Some(area) = area.cast::<HtmlTextAreaElement>() {
                area.select();
            }
        }
    });
    let contents = match &input.source {
        Source::Text(text) => text_area(text, area),
        Source::File { main, excerpt, .. } => excerpt_of(main, excerpt),
    };
    let choose_file = |_| {
        send(Action::CloseDialog);
        browser::choose_file();
    };
    let is_readable = input.link(0, 0).is_some() && !is_busy;
    let example = |(title, text): (&str, &'static str)| {
        html! { <button class="small" onclick={move |_| fill(text)}>{ title }</button> }
    };
    html! {
        <Dialog title="Paste or open" class="paste">
            { contents }
            <div role="status">
                if is_busy {
                    <p class="read-as">{ "Reading…" }</p>
                } else {
                    if is_readable {
                        <p class="read-as">
                            { with_code(&format!("Reads as {}.", input.readings[0].how)) }
                        </p>
                    }
                    { banner::problems(input.remarks(0, 0)) }
                    { banner::problems(notices.to_vec()) }
                }
            </div>
            if input.readings.is_empty() {
                <div class="row">
                    <span class="muted">{ "Try" }</span>
                    { for EXAMPLES.map(example) }
                </div>
            }
            { settings(input) }
            <div
                class="row"
            >
                <button onclick={choose_file}>{ "Choose a file…" }</button>
                <FileButton
                    label="A folder…"
                    id="folder"
                    is_folder=true
                    onfiles={|files| _ = open_files(files)}
                />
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

fn text_area(text: &Rc<str>, area: NodeRef) -> Html {
    html! {
        <textarea
            ref={area}
            autofocus=true
            data-testid="paste"
            aria-label="Text to read"
            spellcheck="false"
            wrap="off"
            placeholder="A hex dump, a line from a log, a byte array, a whole .s file, shader statistics or a link"
            value={AttrValue::Rc(text.clone())}
            oninput={|event: InputEvent| fill(&browser::value_of(&event))}
            onpaste={divert_large_paste}
        />
    }
}

fn excerpt_of(main: &GivenFile, excerpt: &Excerpt) -> Html {
    let mut lines = Vec::new();
    for (number, line) in &excerpt.lines {
        let shown = format!("{number:>8}  {line}\n");
        let is_marked = excerpt.marked == Some(*number);
        lines.push(if is_marked {
            html! { <mark>{ shown }</mark> }
        } else {
            shown.into()
        });
    }
    let bytes = main.file.size();
    let size =
        if bytes < 1e6 { format!("{bytes} bytes") } else { format!("{:.1} MB", bytes / 1e6) };
    let start = if lines.is_empty() { "From" } else { "An excerpt of" };
    html! {
        <div class="excerpt" data-testid="excerpt">
            <div class="row">
                <span>{ format!("{start} {}, {size}", text::printable(&main.path)) }</span>
                <button class="small" onclick={|_| fill("")}>{ "Clear" }</button>
            </div>
            if !lines.is_empty() {
                <pre tabindex="0" role="region" aria-label="Excerpt">{ for lines }</pre>
            }
        </div>
    }
}

/// The GPU and the symbols, where the input leaves them open.
fn settings(input: &Input) -> Html {
    let Settings { ref symbols, target, is_named, .. } = input.settings;
    let lacks_symbol = input.readings.first().is_some_and(|reading| reading.lacks_symbol);
    let set_symbols = |event: InputEvent| {
        let symbols = browser::value_of(&event);
        change_settings(|settings| Settings { symbols, ..settings.clone() });
    };
    let read_for = input.link(0, 0).and_then(|link| link.target()?.ok());
    html! {
        <>
            if input.leaves_target_open(0) {
                <GpuChoice
                    target={read_for.filter(|_| !is_named).unwrap_or(target)}
                    {is_named}
                    onchange={|target| change_settings(|settings| settings.naming(target))}
                />
            }
            if lacks_symbol || !symbols.is_empty() {
                <Symbols typed={symbols.clone()} oninput={set_symbols} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct SymbolsProps {
    typed: String,
    oninput: Callback<InputEvent>,
}

/// It keeps its own text, since the worker's answer to one key can come after the next.
#[component]
fn Symbols(SymbolsProps { typed, oninput }: &SymbolsProps) -> Html {
    let field = use_node_ref();
    use_effect_with(field.clone(), {
        let typed = typed.clone();
        move |field| {
            if let Some(field) = field.cast::<HtmlInputElement>() {
                field.set_value(&typed);
            }
        }
    });
    html! {
        <label class="symbols">
            { "Supply symbols" }
            <input ref={field} placeholder="NAME=VALUE, OTHER=2" {oninput} />
        </label>
    }
}
