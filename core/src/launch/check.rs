//! A dispatch against its kernel, and the places where the sources disagree about it.

use super::{Grid, Wave};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kernel::lint;
use crate::kinds::aql::words;
use crate::register::fields;
use crate::residency::Demand;
use crate::target::cap;

const AXES: [char; 3] = ['X', 'Y', 'Z'];
const DISPUTED: &str = "sources-disagree";

/// The worst first.
pub fn all(
    program: &Document,
    packet: Option<&Document>,
    grid: &Grid,
    wave: &Wave,
) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    if let Some(packet) = packet {
        found.extend(lint::check(packet).into_iter().map(|finding| finding.diagnostic));
        found.extend(segments_too_small(program, packet));
        found.extend(null_arguments(program, packet));
    }
    found.extend(workgroup_too_large(program, grid));
    found.extend(ids_too_wide(program, grid));
    found.extend(ids_off(program, grid));
    found.extend(idle_lanes(program, grid));
    found.extend(disputed_numbering(grid, wave));
    found.extend(disputed_ttmp7(wave));
    found.sort_by_key(|diagnostic| diagnostic.severity);
    found
}

fn segments_too_small(kernel: &Document, packet: &Document) -> Vec<Diagnostic> {
    let sizes = [
        ("LDS", kernel.bits(fields::GROUP_SEGMENT), packet.bits(words::GROUP_SEGMENT)),
        ("scratch", kernel.bits(fields::PRIVATE_SEGMENT), packet.bits(words::PRIVATE_SEGMENT)),
    ];
    let mut found = Vec::new();
    for (what, needed, given) in sizes {
        if let Some((needed, given)) = needed.zip(given)
            && given < needed
        {
            let message = format!(
                "the kernel needs {needed} bytes of {what}, but the packet gives {given}, and the \
                 packet's size is the one that counts"
            );
            found.push(Diagnostic::warning("packet-below-kernel", message));
        }
    }
    found
}

fn null_arguments(kernel: &Document, packet: &Document) -> Option<Diagnostic> {
    let reads_them = kernel.is_set(fields::KERNARG_PTR) && kernel.is_set(fields::KERNARG_SIZE);
    let message = "the kernel has arguments, but the packet's kernarg_address is 0";
    // A log that gives no addresses leaves both 0.
    let has_addresses = packet.joined(words::KERNEL_OBJECT)? != 0;
    (reads_them && has_addresses && packet.joined(words::KERNARG)? == 0)
        .then(|| Diagnostic::warning("kernarg-null", message))
}

fn workgroup_too_large(program: &Document, grid: &Grid) -> Option<Diagnostic> {
    let items = grid.workgroup_items();
    let fitting = Demand::of(program)?.largest_workgroup(program.gpu());
    let reason = match program.context.workgroup_size {
        _ if items > fitting.into() => format!("the kernel's registers leave room for {fitting}"),
        Some(most) if items > most.into() => format!("the kernel is built for at most {most}"),
        _ => return None,
    };
    let message = format!("a workgroup has {items} work-items, but {reason}");
    Some(Diagnostic::warning("workgroup-above-kernel", message))
}

fn ids_too_wide(program: &Document, grid: &Grid) -> Option<Diagnostic> {
    const MOST: u32 = 1 << 16;
    let gpu = program.gpu();
    let axis = (1..3).find(|&axis| grid.groups[axis] > MOST && gpu.has(cap::ARCHITECTED_SGPRS))?;
    let message = format!(
        "the grid has {} workgroups along {}, but {} keeps that id in 16 bits",
        grid.groups[axis], AXES[axis], gpu.name
    );
    Some(Diagnostic::warning("grid-too-large", message).help(format!("use at most {MOST}")))
}

/// A kernel may well not care about an axis, so this is only a note.
fn ids_off(program: &Document, grid: &Grid) -> Option<Diagnostic> {
    let switches = [fields::TGID_X_EN, fields::TGID_Y_EN, fields::TGID_Z_EN];
    let last_item_axis = program.bits(fields::TIDIG_COMP_CNT)? as usize;
    let message = (0..3).find_map(|axis| {
        let what = if grid.groups[axis] > 1 && !program.is_set(switches[axis]) {
            "workgroup"
        } else if grid.workgroup[axis] > 1 && axis > last_item_axis {
            "work-item"
        } else {
            return None;
        };
        let axis = AXES[axis];
        Some(format!(
            "there are several {what}s along {axis}, but the kernel gets no {what} id {axis}"
        ))
    })?;
    Some(Diagnostic::note("axis-without-id", message))
}

fn idle_lanes(program: &Document, grid: &Grid) -> Option<Diagnostic> {
    let lanes = u64::from(program.wave_size());
    let used = Some(grid.workgroup_items() % lanes).filter(|&used| used > 0)?;
    let message = format!("each workgroup's last wave runs only {used} of its {lanes} lanes");
    Some(Diagnostic::note("partial-wave", message))
}

fn disputed_numbering(grid: &Grid, wave: &Wave) -> Option<Diagnostic> {
    let [width, height, depth] = wave.group_size;
    let has_short_rows = width < grid.workgroup[0] && height * depth > 1;
    let has_short_planes = height < grid.workgroup[1] && depth > 1;
    let message = "the grid cuts this workgroup short, and AMD's documents do not say how its \
        work-items are then numbered. This counts by the cut size, as gem5 does; MGPUSim counts by \
        the full size, which leaves holes in EXEC";
    (has_short_rows || has_short_planes).then(|| Diagnostic::note(DISPUTED, message))
}

fn disputed_ttmp7(wave: &Wave) -> Option<Diagnostic> {
    let is_in_use = wave.scalars.iter().any(|held| held.register == "ttmp7");
    let message = "the whole of ttmp7 is not given: for a workgroup id that is off, LLVM counts on \
        0 in its half, and tinygrad's emulator puts the id there";
    let fits = wave.group[1..].iter().all(|&id| id <= 0xffff);
    (is_in_use && fits && !wave.registers.contains_key("ttmp7"))
        .then(|| Diagnostic::note(DISPUTED, message))
}
