//! Each buffer argument, before the run and now.

use std::collections::BTreeSet;
use std::rc::Rc;

use wavebits::number::{Type, little_endian};
use wavebits::run::{Buffer, Spot};
use yew::prelude::*;

use super::running::Sight;
use crate::components::Pane;

/// Elements on show at once.
const PAGE: usize = 64;

#[derive(Clone, PartialEq)]
pub struct Contents {
    name: AttrValue,
    of: Type,
    before: Rc<[u8]>,
    now: Rc<[u8]>,
    /// The elements that the wave's last instruction reached.
    touched: BTreeSet<usize>,
}

pub fn of(sight: &Sight) -> Vec<Contents> {
    let contents = |(buffer, now): (&Buffer, &[u8])| {
        let element = |spot| {
            let Spot::Global(address) = spot else { return None };
            let offset = address.checked_sub(buffer.address).filter(|&it| it < now.len() as u64)?;
            Some(offset as usize / buffer.of.bytes())
        };
        let touches = sight.wave().into_iter().flat_map(|wave| &wave.touches);
        Contents {
            name: buffer.name.clone().into(),
            of: buffer.of,
            before: buffer.before.as_slice().into(),
            now: now.into(),
            touched: touches.filter_map(|touch| element(touch.spot)).collect(),
        }
    };
    sight.run().into_iter().flat_map(|run| run.buffers()).map(contents).collect()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub buffers: Vec<Contents>,
}

#[component]
pub fn Buffers(Props { buffers }: &Props) -> Html {
    if buffers.is_empty() {
        return Html::default();
    }
    let tools =
        html! { <span class="muted">{ "What changed shows its old value, struck out" }</span> };
    html! {
        <Pane name="buffers" title="Buffers" {tools}>
            <div class="code-body">
                { for buffers.iter().map(|contents| html! { <Elements contents={contents.clone()} /> }) }
            </div>
        </Pane>
    }
}

#[derive(PartialEq, Properties)]
struct ElementsProps {
    contents: Contents,
}

#[component]
fn Elements(ElementsProps { contents }: &ElementsProps) -> Html {
    let Contents { name, of, before, now, touched } = contents;
    let size = of.bytes();
    let count = now.len() / size;
    let page = use_state_eq(|| 0);
    use_effect_with(touched.first().copied(), {
        let page = page.setter();
        move |first| first.iter().for_each(|first| page.set(first / PAGE))
    });
    let last_page = count.saturating_sub(1) / PAGE;
    let shown = last_page.min(*page);
    let range = shown * PAGE..count.min((shown + 1) * PAGE);
    let changed = before.chunks(size).zip(now.chunks(size)).filter(|(old, new)| old != new).count();
    let element = |index: usize| {
        let [old, new] = [before, now].map(|bytes| little_endian(&bytes[index * size..][..size]));
        let class = classes!(
            (old != new).then_some("changed"),
            touched.contains(&index).then_some("touched")
        );
        html! {
            <li {class}>
                <small>{ index }if old != new { <s>{ of.show(old) }</s> }</small>
                <span>{ of.show(new) }</span>
            </li>
        }
    };
    let turn = |sign: &'static str, way: &str, to: Option<usize>| {
        let page = page.setter();
        let onclick = move |_| to.into_iter().for_each(|to| page.set(to));
        let label = format!("{way} elements of {name}");
        html! {
            <button
                class="small"
                aria-label={label}
                aria-disabled={to.is_none().then_some("true")}
                {onclick}
            >
                { sign }
            </button>
        }
    };
    html! {
        <div class="buffer" data-buffer={name}>
            <div class="row">
                <b><code>{ name }</code></b>
                <span class="muted">
                    { format!("{count} × {}, {changed} changed", of.name()) }
                </span>
                if last_page > 0 {
                    <span class="pages">
                        { turn("‹", "Earlier", shown.checked_sub(1)) }
                        { turn("›", "Later", (shown < last_page).then_some(shown + 1)) }
                    </span>
                }
            </div>
            <ol>{ for range.map(element) }</ol>
        </div>
    }
}
