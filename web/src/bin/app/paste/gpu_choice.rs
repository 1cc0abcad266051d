//! Names the GPU of input that does not.

use wavebits::target::{GPUS, Gpu, Target};
use yew::prelude::*;

use crate::components::Choice;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The GPU that the input was read for.
    pub target: Target,
    pub is_named: bool,
    pub onchange: Callback<Target>,
}

#[component]
pub fn GpuChoice(&Props { target, is_named, ref onchange }: &Props) -> Html {
    let title = |gpu: &Gpu| match gpu.products().next() {
        Some(product) => format!("{} ({product})", gpu.name),
        None => gpu.name.to_owned(),
    };
    html! {
        <Choice<String>
            label="Made for"
            options={GPUS.iter().map(title).collect::<Vec<_>>()}
            chosen={GPUS.iter().position(|gpu| gpu == target.gpu).filter(|_| is_named)}
            prompt={format!("{target}, assumed")}
            onchange={onchange.reform(|index: usize| Target::new(&GPUS[index]))}
        />
    }
}
