//! The view's frame: it keeps the model and the link in step, and lays out the panes.

use wavebits::Diagnostic;
use wavebits::r600::explain::{PRESETS, Preset};
use wavebits::r600::{self, LINK_KEY};
use wavebits::read::link::Link;
use wavebits::target::Gpu;
use wavebits_web::components::Problem;
use wavebits_web::island::Props;
use yew::prelude::*;

use crate::bits::Bits;
use crate::explorer::Explorer;
use crate::model::{Action, Model, Pointer};
use crate::output::{Code, Pairs, Processors};
use crate::stack::Stack;
use crate::stepper::Stepper;
use crate::{listing, source};

pub struct View {
    model: Model,
    send: Callback<Action>,
    shows_registers: bool,
    link_error: Option<Diagnostic>,
}

/// The processor and source that a link names, and what is wrong with it.
fn read(link: &str) -> (&'static Gpu, String, Option<Diagnostic>) {
    let (link, fallback) =
        (Link::parse(link).unwrap_or_default(), wavebits::presets::r600_target());
    let named = link.target().unwrap_or(Ok(fallback));
    let gpu = named.and_then(|target| r600::require_terascale(target.gpu).map(|()| target.gpu));
    // A text area turns every line ending into `\n`, and spans must agree with it.
    let source =
        link.get(LINK_KEY).unwrap_or(PRESETS[0].source).replace("\r\n", "\n").replace('\r', "\n");
    match gpu {
        Ok(gpu) => (gpu, source, None),
        Err(error) => (
            fallback.gpu,
            source,
            Some(error.help(format!("it is shown on {}", fallback.gpu.name))),
        ),
    }
}

impl Component for View {
    type Message = Action;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (gpu, source, link_error) = read(&context.props().link);
        let send = context.link().callback(|action| action);
        View { model: Model::new(gpu, &source), send, shows_registers: false, link_error }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if context.props().link == old.link {
            return false;
        }
        let (gpu, source, link_error) = read(&context.props().link);
        self.link_error = link_error;
        // An edit comes back as a link, and must not be loaded twice.
        if gpu != self.model.gpu || *source != *self.model.source {
            self.model.load(gpu, &source);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, action: Action) -> bool {
        let (model, props) = (&mut self.model, context.props());
        let publish = |model: &Model| {
            props
                .edit
                .emit(wavebits::read::link::Link::for_r600(model.gpu, &model.source).to_string())
        };
        match action {
            Action::Type(source) => {
                model.load(model.gpu, &source);
                publish(model);
            }
            Action::TypeCode(text) => {
                model.type_code(text);
                publish(model);
            }
            Action::Open(gpu, source) => {
                model.pointer = Pointer::Slot(0);
                props.open.emit(wavebits::read::link::Link::for_r600(gpu, &source).to_string());
            }
            Action::Point(pointer) => {
                // Crossing a comment or a blank line leaves the last instruction on show.
                let before = std::mem::replace(&mut model.pointer, pointer);
                if model.pointed().is_empty() {
                    model.pointer = before;
                }
                return model.pointer != before;
            }
            Action::Step(step) => model.go_to(step),
            Action::ShowRegisters(shown) => self.shows_registers = shown,
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (model, send) = (&self.model, &self.send);
        let retarget = {
            let source = model.source.clone();
            let edit = context.props().edit.clone();
            Callback::from(move |gpu| {
                edit.emit(wavebits::read::link::Link::for_r600(gpu, &source).to_string())
            })
        };
        html! {
            <>
                { self.toolbar() }
                if let Some(error) = &self.link_error {
                    <div class="banner" role="alert"><Problem diagnostic={error.clone()} /></div>
                }
                <div class={classes!("r6-columns", (!model.errors.is_empty()).then_some("stale"))}>
                    <div class="r6-column r6-input">
                        { source::pane(model, send) }
                        <Processors gpu={model.gpu} variants={model.variants.clone()} difference={model.difference.clone()} {retarget} />
                    </div>
                    if self.shows_registers {
                        <Explorer gpu={model.gpu} built={model.built.clone()} />
                    } else {
                        { self.program(&context.props().open) }
                    }
                </div>
            </>
        }
    }
}

impl View {
    fn toolbar(&self) -> Html {
        let tab = |title: &str, registers: bool| {
            let pressed = (self.shows_registers == registers).to_string();
            html! { <button class="small" aria-pressed={pressed} onclick={self.send.reform(move |_| Action::ShowRegisters(registers))}>{ title }</button> }
        };
        let preset = |preset: &'static Preset| {
            let gpu = preset.gpu.and_then(Gpu::find).unwrap_or(self.model.gpu);
            let pressed = (*self.model.source == *preset.source).to_string();
            html! { <button class="small" aria-pressed={pressed} onclick={self.send.reform(move |_| Action::Open(gpu, preset.source.into()))}>{ preset.title }</button> }
        };
        html! {
            <div class="r6-toolbar">
                <div class="row" role="group" aria-label="Presets"><span class="muted">{ "Presets" }</span>{ for PRESETS.iter().map(preset) }</div>
                <div class="row" role="group" aria-label="Show"><span class="muted">{ "Show" }</span>{ tab("Program", false) }{ tab("Register file", true) }</div>
            </div>
        }
    }

    fn program(&self, open: &Callback<String>) -> Html {
        let (model, send) = (&self.model, &self.send);
        let Some(built) = &model.built else {
            return html! { <p class="r6-empty muted">{ "The program will show here once the source assembles." }</p> };
        };
        let row = model.pointed().first().map(|entry| entry.row.clone());
        html! {
            <>
                <div class="r6-column r6-program">
                    <Stepper built={built.clone()} step={model.step} {send} />
                    <div class="r6-column r6-scroll">
                        { listing::panes(model, send) }
                        <Code built={built.clone()} draft={model.draft.clone()} {send} />
                    </div>
                </div>
                <div class="r6-column r6-detail">
                    <Stack built={built.clone()} step={model.step} {send} />
                    <Bits gpu={built.assembly.gpu} {row} />
                    <Pairs built={built.clone()} open={open.clone()} />
                </div>
            </>
        }
    }
}
