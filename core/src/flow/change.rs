//! How a kernel's code differs between two builds.

use super::summary::{Mix, Peak, Summary};

/// Where the peak moved, and how the mix of instructions changed. Empty if neither did.
pub fn changes(old: &Summary, new: &Summary) -> Vec<String> {
    let mut lines = Vec::new();
    let live = |peak: &Peak| peak.live.vgprs + peak.live.agprs;
    if let Some((old, new)) = old.peak.as_ref().zip(new.peak.as_ref())
        && (live(old), &old.place) != (live(new), &new.place)
    {
        lines.push(format!(
            "peak: {} live after {} -> {} after {}: {}",
            live(old),
            old.place,
            live(new),
            new.place,
            new.instruction
        ));
    }
    let mut counts = vec![("instructions", old.instructions, new.instructions)];
    counts.extend((0..Mix::SORTS.len()).map(|at| (Mix::SORTS[at].1, old.mix.0[at], new.mix.0[at])));
    counts.push(("spills", old.spills.spills.len() as u32, new.spills.spills.len() as u32));
    counts.push(("reloads", old.spills.reloads.len() as u32, new.spills.reloads.len() as u32));
    counts.retain(|(_, old, new)| old != new);
    if !counts.is_empty() {
        let counts = counts.iter().map(|(name, old, new)| format!("{name} {old} -> {new}"));
        lines.push(format!("code: {}", counts.collect::<Vec<_>>().join(", ")));
    }
    lines
}
