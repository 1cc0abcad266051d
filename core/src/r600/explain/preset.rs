//! Programs to start from. Each assembles on all sixteen processors.

#[derive(Debug, PartialEq, Eq)]
pub struct Preset {
    pub title: &'static str,
    /// The processor that shows its point, if only some do.
    pub gpu: Option<&'static str>,
    pub source: &'static str,
}

pub static PRESETS: &[Preset] = &[
    Preset { title: "If and else", gpu: None, source: include_str!("presets/if-else.r600") },
    Preset { title: "Nested loops", gpu: None, source: include_str!("presets/nested-loops.r600") },
    Preset {
        title: "Stack bug",
        gpu: Some("redwood"),
        source: include_str!("presets/stack-bug.r600"),
    },
    Preset { title: "Pixel kill", gpu: None, source: include_str!("presets/pixel-kill.r600") },
    Preset { title: "Literals", gpu: None, source: include_str!("presets/literals.r600") },
];
