//! What the view shows before it has a file.

use yew::prelude::*;

use crate::browser;

pub const PRIVACY: &str = "The file is read in this tab and never leaves your machine.";

const FORMS: [(&str, &str, &str); 4] = [
    ("h0", "Code objects", ".hsaco, .co and .o, from v2 to v6, with their metadata"),
    ("h2", "HIP builds", "programs, and .so, .a and .dll libraries of any size"),
    ("h5", "Offload bundles", "plain, zstd or zlib, and packager images"),
    ("h1", "Graphics shaders", "PAL pipelines, and Mesa and R600 objects"),
];

#[component]
pub fn Welcome() -> Html {
    let form = |(hue, title, examples): (&'static str, &str, &str)| {
        html! { <li class={hue}><b>{ title }</b>{ examples }</li> }
    };
    html! {
        <div class="files-welcome">
            <div class="drop">
                <div class="drop-mark" aria-hidden="true" />
                <h2>{ "Drop a binary to see every kernel in it" }</h2>
                <p>
                    { "Registers, LDS, scratch, spills, occupancy and warnings, with each kernel's bits one click away." }
                </p>
                <button class="primary" onclick={|_| browser::choose_file()}>
                    { "Choose a file" }
                </button>
                <p class="privacy">{ PRIVACY }</p>
            </div>
            <ul>{ for FORMS.map(form) }</ul>
            <p class="muted">
                { "In a terminal: " }
                <code>{ "wavebits inspect librocblas.so" }</code>
            </p>
        </div>
    }
}
