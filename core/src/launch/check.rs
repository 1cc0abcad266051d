//! A dispatch against its kernel, and the places where the sources disagree about it.

use super::Launch;
use crate::diagnostic::Diagnostic;
use crate::document::rule::{self, Hit, Rule};
use crate::kernel::lint;
use crate::kinds::aql::words;
use crate::register::{Handle, fields};
use crate::residency::{Demand, SizeBasis};
use crate::target::cap;

const AXES: [char; 3] = ['X', 'Y', 'Z'];
pub static RULES: &[Rule<Launch>] = &[
    Rule::warning("packet-below-kernel", |launch| {
        segment_too_small(launch, "LDS", fields::GROUP_SEGMENT, words::GROUP_SEGMENT)
    }),
    Rule::warning("packet-below-kernel", |launch| {
        segment_too_small(launch, "scratch", fields::PRIVATE_SEGMENT, words::PRIVATE_SEGMENT)
    }),
    Rule::warning("kernarg-null", null_arguments),
    Rule::warning("workgroup-above-kernel", workgroup_too_large),
    Rule::warning("workgroup-not-as-required", workgroup_not_as_required),
    Rule::warning("grid-too-large", ids_too_wide),
    Rule::note("axis-without-id", ids_off),
    Rule::note("partial-wave", idle_lanes),
    Rule::note("sources-disagree", disputed_numbering),
    Rule::note("sources-disagree", disputed_ttmp7),
];

/// The worst first.
pub(super) fn all(launch: &Launch) -> Vec<Diagnostic> {
    let of_packet = launch.packet.iter().flat_map(lint::check);
    let findings = of_packet.chain(rule::apply(RULES, launch));
    let mut found: Vec<Diagnostic> = findings.map(|finding| finding.diagnostic).collect();
    found.sort_by_key(|diagnostic| diagnostic.severity);
    found
}

fn segment_too_small(launch: &Launch, what: &str, own: Handle, packets: Handle) -> Option<Hit> {
    let needed = launch.program.bits(own)?;
    let given = launch.packet.as_ref()?.bits(packets).filter(|&given| given < needed)?;
    Some(Hit::new(format!(
        "the kernel needs {needed} bytes of {what}, but the packet gives {given}, and the \
         packet's size is the one that counts"
    )))
}

/// The compiler may have dropped barriers, or folded the ids, for that one shape.
fn workgroup_not_as_required(Launch { program, grid, .. }: &Launch) -> Option<Hit> {
    let context = &program.context;
    let size =
        context.workgroup_size.filter(|_| context.workgroup_size_is == SizeBasis::Required)?;
    let (given, required) = match context.required_shape {
        // A larger one is another rule's to say.
        _ if grid.workgroup_items() > size.into() => return None,
        Some(shape) => (format!("{:?}", grid.workgroup), format!("{shape:?}")),
        None => (grid.workgroup_items().to_string(), size.to_string()),
    };
    let message = format!(
        "a workgroup has {given} work-items, but the kernel is built for exactly {required}"
    );
    (given != required).then(|| Hit::new(message).help("launch it with that size"))
}

fn null_arguments(launch: &Launch) -> Option<Hit> {
    let (kernel, packet) = (&launch.program, launch.packet.as_ref()?);
    let reads_them = kernel.is_set(fields::KERNARG_PTR) && kernel.is_set(fields::KERNARG_SIZE);
    let message = "the kernel has arguments, but the packet's kernarg_address is 0";
    // A log that gives no addresses leaves both 0.
    let has_addresses = packet.joined(words::KERNEL_OBJECT)? != 0;
    (reads_them && has_addresses && packet.joined(words::KERNARG)? == 0).then(|| Hit::new(message))
}

fn workgroup_too_large(Launch { program, grid, .. }: &Launch) -> Option<Hit> {
    let items = grid.workgroup_items();
    let fitting = Demand::of(program)?.largest_workgroup(program.gpu());
    let reason = match program.context.workgroup_size {
        _ if items > fitting.into() => format!("the kernel's registers leave room for {fitting}"),
        Some(most) if items > most.into() => format!("the kernel is built for at most {most}"),
        _ => return None,
    };
    let message = format!("a workgroup has {items} work-items, but {reason}");
    Some(Hit::new(message))
}

fn ids_too_wide(Launch { program, grid, .. }: &Launch) -> Option<Hit> {
    const MOST: u32 = 1 << 16;
    let gpu = program.gpu();
    let axis = (1..3).find(|&axis| grid.groups[axis] > MOST && gpu.has(cap::ARCHITECTED_SGPRS))?;
    let message = format!(
        "the grid has {} workgroups along {}, but {} keeps that id in 16 bits",
        grid.groups[axis], AXES[axis], gpu.name
    );
    Some(Hit::new(message).help(format!("use at most {MOST}")))
}

/// A kernel may well not care about an axis, so this is only a note.
fn ids_off(Launch { program, grid, .. }: &Launch) -> Option<Hit> {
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
    Some(Hit::new(message))
}

fn idle_lanes(Launch { program, grid, .. }: &Launch) -> Option<Hit> {
    let lanes = u64::from(program.wave_size());
    let used = Some(grid.workgroup_items() % lanes).filter(|&used| used > 0)?;
    let message = format!("each workgroup's last wave runs only {used} of its {lanes} lanes");
    Some(Hit::new(message))
}

fn disputed_numbering(Launch { grid, wave, .. }: &Launch) -> Option<Hit> {
    let [width, height, depth] = wave.group_size;
    let has_short_rows = width < grid.workgroup[0] && height * depth > 1;
    let has_short_planes = height < grid.workgroup[1] && depth > 1;
    let message = "the grid cuts this workgroup short, and AMD's documents do not say how its \
        work-items are then numbered. This counts by the cut size, as gem5 does; MGPUSim counts by \
        the full size, which leaves holes in EXEC";
    (has_short_rows || has_short_planes).then(|| Hit::new(message))
}

fn disputed_ttmp7(Launch { wave, .. }: &Launch) -> Option<Hit> {
    let is_in_use = wave.scalars.iter().any(|held| held.register == "ttmp7");
    let message = "the whole of ttmp7 is not given: for a workgroup id that is off, LLVM counts on \
        0 in its half, and tinygrad's emulator puts the id there";
    let fits = wave.group[1..].iter().all(|&id| id <= 0xffff);
    (is_in_use && fits && !wave.registers.contains_key("ttmp7")).then(|| Hit::new(message))
}
