//! The register-file explorer.

use std::collections::BTreeMap;

use crate::browser;
use crate::components::{Pane, hue_class};
use wavebits::r600::explain::{self, Bank};
use wavebits::r600::registers::{CLASSES, Channel, Class, Register};
use wavebits::target::{self, Gpu};
use wavebits::text;
use yew::prelude::*;

use super::model::{Built, Shared};

const ROWS_IN_A_BLOCK: usize = 16;
/// A larger class is shown only in the grid.
const MOST_NAMED_MEMBERS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Class(&'static Class),
    Register(Register),
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub gpu: &'static Gpu,
    pub built: Option<Shared<Built>>,
}

#[component]
pub fn Explorer(Props { gpu, built }: &Props) -> Html {
    let choice = use_state(|| Choice::Register(Register::Quad(0)));
    let typed = use_state(String::new);
    let find = |name: &str| {
        Class::find(name).map(Choice::Class).or_else(|| Register::find(name).map(Choice::Register))
    };
    // One handler serves every button, since there are some nine hundred.
    let onclick = {
        let choice = choice.setter();
        Callback::from(move |event: MouseEvent| {
            let chosen = browser::attribute_near(&event, "data-name").and_then(|name| find(&name));
            chosen.into_iter().for_each(|chosen| choice.set(chosen));
        })
    };
    let oninput = {
        let (choice, typed) = (choice.setter(), typed.setter());
        move |event: InputEvent| {
            let name = browser::value_of(&event);
            find(&name).into_iter().for_each(|chosen| choice.set(chosen));
            typed.set(name);
        }
    };
    let members: Vec<Register> = match *choice {
        Choice::Class(class) => class.members().collect(),
        Choice::Register(register) => vec![register],
    };
    let map = Map {
        gpu,
        has_wide_members: members.iter().any(|member| member.is_wide()),
        chosen: explain::cells(members.iter().copied()),
        used: explain::cells(built.iter().flat_map(|built| built.assembly.registers_used())),
    };
    let unknown = !typed.trim().is_empty() && find(&typed).is_none();
    let search = html! {
        <input
            type="search"
            size="16"
            placeholder="T3.Y, OQAP, Reg64"
            aria-label="Find a register or class"
            aria-invalid={unknown.then_some("true")}
            value={(*typed).clone()}
            {oninput}
        />
    };
    let legend = html! {
        <span class="muted r6-legend">
            <i class="r6-cell chosen h5" />
            { "chosen" }
            <i class="r6-cell used" />
            { "used by the program" }
        </span>
    };
    let (title, details) = match *choice {
        Choice::Class(class) => (class.name.to_owned(), class_details(class, &members)),
        Choice::Register(register) => (register.to_string(), register_details(register)),
    };
    let class = |class: &'static Class| {
        let pressed = (*choice == Choice::Class(class)).to_string();
        html! {
            <button class="small" data-name={class.name} aria-pressed={pressed}>
                { class.short_name() }
            </button>
        }
    };
    html! {
        <div class="r6-column r6-explorer" {onclick}>
            <div class="r6-choices">
                <Pane name="r600-classes" title="Classes" tools={search}>
                    <div class="r6-body row" data-arrows="">{ for CLASSES.iter().map(class) }</div>
                </Pane>
                <Pane name="r600-choice" {title}>
                    <div class="r6-body" aria-live="polite" data-testid="r600-choice">
                        { details }
                    </div>
                </Pane>
            </div>
            <Pane name="r600-registers" title="Register file" tools={legend}>
                <div class="r6-body r6-banks">
                    { for explain::banks().iter().map(|bank| map.bank(bank)) }
                    <div class="r6-loose">
                        { for explain::loose_registers().iter().map(|bank| map.loose(bank)) }
                    </div>
                </div>
            </Pane>
        </div>
    }
}

struct Map<'a> {
    gpu: &'a Gpu,
    has_wide_members: bool,
    chosen: BTreeMap<Register, usize>,
    used: BTreeMap<Register, usize>,
}

impl Map<'_> {
    fn cell(&self, register: Register, label: Option<String>, leads: bool) -> Html {
        const PLAIN: usize = 5;
        let (member, used) = (self.chosen.get(&register), self.used.contains_key(&register));
        // Neighbouring wide members differ in colour, which shows how they lie.
        let hue = member.map(|&index| {
            hue_class(Some(((PLAIN + if self.has_wide_members { index } else { 0 }) % 8) as u8))
        });
        let (name, absent) = (register.to_string(), !self.gpu.has(register.on()));
        let state = if used {
            ", used by the program"
        } else if absent {
            ", not on this processor"
        } else {
            ""
        };
        html! {
            <button
                class={classes!("r6-cell", hue, member.map(|_| "chosen"), used.then_some("used"), absent.then_some("absent"), label.is_some().then_some("named"))}
                data-name={name.clone()}
                title={format!("{name}{state}")}
                aria-label={format!("{name}{state}")}
                aria-pressed={member.is_some().to_string()}
                tabindex={if leads { "0" } else { "-1" }}
            >
                { label }
            </button>
        }
    }

    fn bank(&self, bank: &Bank) -> Html {
        let first = bank.registers[0].1.parts()[0];
        let row = |(label, whole): &(String, Register)| {
            html! {
                <>
                    <span>{ label }</span>
                    { for whole.parts().into_iter().map(|part| self.cell(part, None, part == first)) }
                </>
            }
        };
        let block = |rows: &[(String, Register)]| {
            html! {
                <div class="r6-block">
                    <span />
                    { for Channel::ALL.map(|channel| html! { <b>{ channel.letter() }</b> }) }
                    { for rows.iter().map(row) }
                </div>
            }
        };
        html! {
            <div>
                <h3>{ bank.title }</h3>
                <div class="r6-blocks" data-arrows="">
                    { for bank.registers.chunks(ROWS_IN_A_BLOCK).map(block) }
                </div>
            </div>
        }
    }

    fn loose(&self, bank: &Bank) -> Html {
        let cell = |(index, (label, register)): (usize, &(String, Register))| {
            self.cell(*register, Some(label.clone()), index == 0)
        };
        html! {
            <>
                <h3>{ bank.title }</h3>
                <div class="row" data-arrows="">
                    { for bank.registers.iter().enumerate().map(cell) }
                </div>
            </>
        }
    }
}

fn chips(names: impl Iterator<Item = String>) -> Html {
    let chips: Vec<Html> = names
        .map(|name| html! { <button class="small" data-name={name.clone()}>{ name }</button> })
        .collect();
    if chips.is_empty() {
        "none".into()
    } else {
        html! { <span class="row">{ for chips }</span> }
    }
}

fn class_details(class: &Class, members: &[Register]) -> Html {
    let size = format!("{} of {} bits", text::count(members.len() as u32, "register"), class.bits);
    html! {
        <>
            <p>{ class.about }</p>
            <dl>
                <dt>{ "Size" }</dt>
                <dd>{ size }</dd>
                <dt>{ "Selects" }</dt>
                <dd>{ class.selects() }</dd>
                <dt>{ "Allocatable" }</dt>
                <dd>{ if class.allocatable { "yes" } else { "no" } }</dd>
                if members.len() <= MOST_NAMED_MEMBERS {
                    <dt>{ "Members" }</dt>
                    <dd>{ chips(members.iter().map(Register::to_string)) }</dd>
                }
            </dl>
        </>
    }
}

fn register_details(register: Register) -> Html {
    html! {
        <>
            <p>{ register.about() }</p>
            <dl>
                <dt>{ "Encoding" }</dt>
                <dd><code>{ register.arithmetic() }</code></dd>
                <dt>{ "In LLVM" }</dt>
                <dd>
                    <code>{ register.record() }</code>
                    { format!(", {} bits, on {}", register.bits(), target::describe(register.on())) }
                </dd>
                <dt>{ "Classes" }</dt>
                <dd>{ chips(register.classes().map(|class| class.short_name().into())) }</dd>
                <dt>{ "Overlaps" }</dt>
                <dd>{ chips(register.overlaps().iter().map(Register::to_string)) }</dd>
            </dl>
        </>
    }
}
