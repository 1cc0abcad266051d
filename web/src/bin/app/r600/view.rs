//! The view's frame: it keeps the model in step with the store, and lays out the panes.

use wavebits::r600::explain::PRESETS;
use wavebits_web::store::{Program, ProgramAction};
use yew::prelude::*;

use super::bits::Bits;
use super::explorer::Explorer;
use super::model::{Action, Model};
use super::output::{Code, Pairs};
use super::processors::Processors;
use super::stack::Stack;
use super::stepper::Stepper;
use super::{listing, source};
use crate::sending;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub program: Program,
    /// A slide has room for the stepper only under the source.
    pub is_presented: bool,
}

pub struct R600View {
    model: Model,
    send: Callback<Action>,
    shows_registers: bool,
}

impl Component for R600View {
    type Message = Action;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Program { gpu, source, .. } = &context.props().program;
        let send = context.link().callback(|action| action);
        R600View { model: Model::new(gpu, source), send, shows_registers: false }
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        let Program { gpu, source, .. } = &context.props().program;
        if *gpu != self.model.gpu || *source != self.model.source {
            self.model.load(gpu, source);
        }
        true
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        let model = &mut self.model;
        match action {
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
        let model = &self.model;
        html! {
            <div id="r600">
                { self.toolbar() }
                <div class={classes!("r6-columns", self.is_stale().then_some("stale"))}>
                    <div class="r6-column r6-input">
                        { source::pane(model, &self.send) }
                        if context.props().is_presented { { self.stepper() } }
                        <Processors
                            gpu={model.gpu}
                            source={model.source.clone()}
                            difference={model.difference.clone()}
                        />
                    </div>
                    if self.shows_registers {
                        <Explorer gpu={model.gpu} built={model.built.clone()} />
                    } else {
                        { self.program(context.props()) }
                    }
                </div>
            </div>
        }
    }
}

impl R600View {
    fn is_stale(&self) -> bool {
        !self.model.errors.is_empty()
    }

    fn toolbar(&self) -> Html {
        let tab = |title: &str, registers: bool| {
            let pressed = (self.shows_registers == registers).to_string();
            let onclick = self.send.reform(move |_| Action::ShowRegisters(registers));
            html! { <button class="small" aria-pressed={pressed} {onclick}>{ title }</button> }
        };
        let presets = PRESETS.iter().map(|preset| {
            html! {
                <button
                    class="small"
                    aria-pressed={(*self.model.source == *preset.source).to_string()}
                    onclick={sending(ProgramAction::Preset(preset))}
                >
                    { preset.title }
                </button>
            }
        });
        html! {
            <div class="r6-toolbar">
                <div class="row r6-presets" role="group" aria-label="Presets">
                    <span class="muted">{ "Presets" }</span>
                    { for presets }
                </div>
                <div class="row" role="group" aria-label="Show">
                    <span class="muted">{ "Show" }</span>
                    { tab("Program", false) }
                    { tab("Register file", true) }
                </div>
            </div>
        }
    }

    fn stepper(&self) -> Option<Html> {
        let built = self.model.built.clone().filter(|_| !self.shows_registers)?;
        Some(html! { <Stepper {built} step={self.model.step} send={&self.send} /> })
    }

    fn program(&self, Props { program, is_presented }: &Props) -> Html {
        let model = &self.model;
        let send = &self.send;
        let Some(built) = &model.built else {
            return html! {
                <p class="r6-empty muted">
                    { "The program will show here once the source assembles." }
                </p>
            };
        };
        let row = model.pointed().first().map(|entry| entry.row.clone());
        html! {
            <>
                <div class="r6-column r6-program">
                    if self.is_stale() {
                        <p class="r6-stale">
                            { "Out of date: this is the last program that assembled." }
                        </p>
                    }
                    if !is_presented {
                        { self.stepper() }
                    }
                    <div class="r6-column r6-scroll">
                        { listing::panes(model, send) }
                        <Code
                            built={built.clone()}
                            draft={program.code.clone()}
                            is_stale={self.is_stale()}
                        />
                    </div>
                </div>
                <div class="r6-column r6-detail">
                    <Stack built={built.clone()} step={model.step} {send} />
                    <Bits gpu={built.assembly.gpu} {row} />
                    <Pairs built={built.clone()} is_stale={self.is_stale()} />
                </div>
            </>
        }
    }
}
