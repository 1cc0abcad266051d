//! The editable forms of a document: text, bytes and pairs.

use std::borrow::Cow;
use std::rc::Rc;

use wavebits::document::{Document, Notation};
use wavebits::kinds::config;
use wavebits::kinds::descriptor::brief;
use wavebits::text::hex_digits;
use wavebits::view::{self, Mark, WordView};
use wavebits_web::store::{DocumentAction, Draft, Editing, Form, Look};
use yew::prelude::*;

use crate::components::{Editor, Pane, Problem, use_paint};
use crate::stage::use_stage;
use crate::{browser, send, sending};

const MOST_DIAGNOSTICS: usize = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editing: Editing,
    pub words: Rc<[WordView]>,
    pub forms: Vec<Form>,
}

#[component]
pub fn Encodings(Props { editing, words, forms }: &Props) -> Html {
    let document = &editing.document;
    let panes = forms.iter().enumerate().map(|(index, &form)| {
        html! {
            <Encoding
                key={form.id()}
                {form}
                leads={index == 0}
                document={document.clone()}
                words={words.clone()}
                draft={editing.draft(form).cloned()}
            />
        }
    });
    html! { { for panes } }
}

#[derive(PartialEq, Properties)]
struct EncodingProps {
    form: Form,
    /// It takes the room that the others leave.
    leads: bool,
    document: Rc<Document>,
    words: Rc<[WordView]>,
    draft: Option<Rc<Draft>>,
}

#[component]
fn Encoding(props: &EncodingProps) -> Html {
    let &EncodingProps { form, leads, ref document, ref words, ref draft } = props;
    let (name, title, term) = match form {
        Form::Amdhsa => ("text", ".amdhsa text", "directive"),
        Form::Longs => ("text", ".long lines", "config stream"),
        Form::Operand => ("operand", "Operand", ""),
        Form::Words => ("words", "Words", ""),
        Form::Bytes => ("bytes", "Bytes", "little-endian"),
        Form::Pairs => ("pairs", "Register pairs", "register/value pair"),
    };
    let hides_defaults = use_stage().hides_defaults;
    let text: AttrValue = match draft {
        Some(draft) => draft.typed.text.clone().into(),
        None if form == Form::Amdhsa && hides_defaults => {
            brief::without_defaults(document.gpu(), &form.print(document)).into()
        }
        None => form.print(document).into(),
    };
    let error = draft.as_ref().and_then(|draft| draft.error()?.span.clone());
    // Marks depend on a line's own text, and on which registers there are.
    let addresses: Vec<_> = words.iter().map(|view| view.word.address).collect();
    let context = (document.gpu(), document.kind, addresses);
    let paint =
        use_paint(&text, error, context, |row, line| marks(form, document, words, row, line));
    let tools = match draft {
        Some(draft) => draft_tools(draft, document),
        None if form == Form::Amdhsa => defaults_switch(hides_defaults),
        None => html! { <span class="muted">{ "editable" }</span> },
    };
    let hex = match form {
        Form::Bytes => Some(hex_digits(document.bytes())),
        Form::Pairs => Some(config::compact(&document.pairs())),
        _ => None,
    };
    let oninput = move |text: String| send(DocumentAction::Type(form, text.into()));
    html! {
        <Pane {name} {title} {term} class={classes!(leads.then_some("leads"))} {tools}>
            <Editor
                id={form.id()}
                label={title}
                {text}
                {paint}
                hex={hex.map(AttrValue::from)}
                {oninput}
            />
            <div class="draft-problems" role="status">
                { draft.as_ref().map(|draft| remarks(draft, document)) }
            </div>
        </Pane>
    }
}

fn marks(form: Form, document: &Document, words: &[WordView], row: usize, line: &str) -> Vec<Mark> {
    let pair = |index: usize| {
        if document.kind.notation == Notation::Pairs {
            return view::view_of(document, words, index);
        }
        words.iter().filter(|view| view.word.address.is_some()).nth(index).map(Cow::Borrowed)
    };
    match form {
        Form::Amdhsa => view::mark_assembly(document.gpu(), line),
        Form::Operand => Vec::new(),
        Form::Words => view::mark_words(document, words, row, line),
        Form::Bytes => view::mark_bytes(document, words, row, line),
        Form::Pairs => view::mark_value(pair(row).as_deref(), line),
        Form::Longs => view::mark_value(pair(row / 2).filter(|_| row % 2 == 1).as_deref(), line),
    }
}

fn defaults_switch(hides: bool) -> Html {
    html! {
        <button
            class="small quiet defaults"
            aria-pressed={hides.to_string()}
            onclick={sending(Look::HideDefaults(!hides))}
        >
            { "Hide defaults" }
        </button>
    }
}

fn draft_tools(draft: &Draft, document: &Document) -> Html {
    let onchange = |event: Event| {
        if let Ok(index) = browser::value_of(&event).parse() {
            send(DocumentAction::ChooseKernel(index));
        }
    };
    let options = draft.kernels.iter().enumerate().map(|(index, name)| {
        let selected = index == draft.typed.chosen;
        html! {
            <option key={format!("{index} {selected}")} value={index.to_string()} {selected}>
                { name }
            </option>
        }
    });
    html! {
        <>
            if draft.kernels.len() > 1 {
                <select aria-label="Kernel to show" {onchange}>{ for options }</select>
            }
            <button
                class={classes!("small", (draft.error().is_none() && !draft.is_behind(document)).then_some("quiet"))}
                title="Show what the bits print as"
                onclick={sending(DocumentAction::Discard(draft.typed.form))}
            >
                { "Discard my text" }
            </button>
        </>
    }
}

fn remarks(draft: &Draft, document: &Document) -> Html {
    let remarks = draft.remarks(document).take(MOST_DIAGNOSTICS);
    remarks.map(|diagnostic| html! { <Problem {diagnostic} /> }).collect()
}
