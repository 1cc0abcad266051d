//! A grid, its workgroups and their work-items. Nothing here grows with the size of the grid.

use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::aql;
use crate::register::{dispatch, fields};
use crate::residency::MAX_WORKGROUP_SIZE;

/// A number for each of X, Y and Z.
pub type Axes = [u32; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// How many workgroups there are.
    pub groups: Axes,
    pub workgroup: Axes,
    /// The size of the last workgroup along each axis.
    pub last_workgroup: Axes,
    /// The id of the first workgroup. Only PM4 can move it.
    pub first_group: Axes,
}

fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("bad-launch", message)
}

impl Grid {
    /// From sizes that count work-items.
    pub fn new(size: Axes, workgroup: Axes) -> Grid {
        let groups = std::array::from_fn(|axis| size[axis].div_ceil(workgroup[axis].max(1)));
        let last_workgroup = std::array::from_fn(|axis| {
            size[axis] - groups[axis].saturating_sub(1) * workgroup[axis]
        });
        Grid { groups, workgroup, last_workgroup, first_group: [0; 3] }
    }

    pub fn of_packet(packet: &Document) -> Result<Grid, Diagnostic> {
        let size = aql::axes(packet, aql::GRID_SIZE);
        let sizes = size.zip(aql::axes(packet, aql::WORKGROUP_SIZE));
        let (size, workgroup) = sizes.ok_or_else(|| refusal("the packet is no kernel dispatch"))?;
        Ok(Grid::new(size, workgroup))
    }

    /// From the registers at a PM4 dispatch.
    pub fn of_registers(state: &Document) -> Result<Grid, Diagnostic> {
        let ends = ends(state)
            .ok_or_else(|| refusal("these registers do not say how large the grid is"))?;
        let [Some(width), Some(height), Some(depth)] =
            fields::NUM_THREAD_FULL.map(|axis| state.bits(axis))
        else {
            let error = refusal("these registers do not say how large a workgroup is");
            return Err(error.help("an earlier buffer may have written COMPUTE_NUM_THREAD_X to _Z"));
        };
        let workgroup = [width, height, depth];
        if state.is_set(fields::USE_THREAD_DIMENSIONS) {
            return Ok(Grid::new(ends, workgroup));
        }
        let first_group = first_group(state);
        let mut grid = Grid { groups: ends, workgroup, last_workgroup: workgroup, first_group };
        for (axis, partial) in fields::NUM_THREAD_PARTIAL.into_iter().enumerate() {
            grid.groups[axis] = ends[axis].saturating_sub(first_group[axis]);
            if let Some(partial @ 1..) = state.bits(partial)
                && state.is_set(fields::PARTIAL_TG_EN)
            {
                grid.last_workgroup[axis] = partial.min(workgroup[axis]);
            }
        }
        Ok(grid)
    }

    /// How many workgroups a PM4 dispatch has, which it often says without their size.
    pub fn groups_of_registers(state: &Document) -> Option<Axes> {
        if state.is_set(fields::USE_THREAD_DIMENSIONS) {
            return Some(Grid::of_registers(state).ok()?.groups);
        }
        let first = first_group(state);
        let ends = ends(state)?;
        Some(std::array::from_fn(|axis| ends[axis].saturating_sub(first[axis])))
    }

    /// Refuses a grid that has no wave to show.
    pub fn require_waves(&self) -> Result<(), Diagnostic> {
        let items = self.workgroup_items();
        if !(1..=MAX_WORKGROUP_SIZE.into()).contains(&items) {
            let help = format!("use 1 to {MAX_WORKGROUP_SIZE}");
            return Err(refusal(format!("a workgroup has {items} work-items")).help(help));
        }
        if self.groups.contains(&0) {
            return Err(refusal("the grid is empty").help("each of its sizes is at least 1"));
        }
        Ok(())
    }

    pub fn workgroup_items(&self) -> u64 {
        self.workgroup.into_iter().map(u64::from).product()
    }

    pub fn total_groups(&self) -> u128 {
        self.groups.into_iter().map(u128::from).product()
    }

    /// Work-items along an axis.
    pub fn size(&self, axis: usize) -> u64 {
        let whole = u64::from(self.groups[axis].saturating_sub(1));
        whole * u64::from(self.workgroup[axis]) + u64::from(self.last_workgroup[axis])
    }

    /// The size of the workgroup at `group`, counted from the first.
    pub fn group_size(&self, group: Axes) -> Axes {
        std::array::from_fn(|axis| {
            let is_last = group[axis] >= self.groups[axis].saturating_sub(1);
            if is_last { self.last_workgroup[axis] } else { self.workgroup[axis] }
        })
    }

    /// The nearest workgroup that there is.
    pub fn nearest(&self, group: Axes) -> Axes {
        std::array::from_fn(|axis| group[axis].min(self.groups[axis].saturating_sub(1)))
    }
}

/// A dispatch's three sizes. With a start, each is the id after the last workgroup.
fn ends(state: &Document) -> Option<Axes> {
    let registers = [&dispatch::DIM_X, &dispatch::DIM_Y, &dispatch::DIM_Z];
    let [x, y, z] = registers.map(|register| state.value(register));
    Some([x?, y?, z?])
}

/// Drivers clear the START registers in their preamble, so one that is not written counts as 0.
fn first_group(state: &Document) -> Axes {
    if state.is_set(fields::FORCE_START_AT_000) {
        return [0; 3];
    }
    let registers = [&dispatch::START_X, &dispatch::START_Y, &dispatch::START_Z];
    registers.map(|register| state.value(register).unwrap_or(0))
}

/// The ids of a workgroup's work-item. They are numbered with X running fastest.
pub fn work_item(size: Axes, number: u32) -> Axes {
    let [width, height, _] = size;
    [number % width, number / width % height, number / width / height]
}

/// Reads `X`, `X,Y`, `XxYxZ` or `dim3(X, Y, Z)`. Axes that are left out are `absent`.
pub fn axes(typed: &str, absent: u32) -> Result<Axes, Diagnostic> {
    let bare = typed.trim().trim_start_matches("dim3").trim_matches(['(', ')', '[', ']', '{', '}']);
    let is_hex = bare.trim_start().starts_with("0x");
    let is_between = |c: char| c == ',' || c == '×' || (c == 'x' && !is_hex);
    let parts: Vec<&str> = bare.split(is_between).map(str::trim).collect();
    let mut numbers = [absent; 3];
    let unreadable = || {
        refusal(format!("{} is not one to three numbers", crate::text::quote(typed)))
            .help("write them between commas, as in `16,16`")
    };
    for (axis, part) in parts.into_iter().enumerate() {
        // The `024` of `1,024` is a group of thousands, not a size.
        let is_padded = part.len() > 1 && part.starts_with('0') && !part.contains('x');
        let number = crate::text::amount(part).filter(|_| !is_padded).ok_or_else(unreadable)?;
        *numbers.get_mut(axis).ok_or_else(unreadable)? = number;
    }
    Ok(numbers)
}

/// The other way, without the trailing axes that are `absent`.
pub fn spelled(numbers: Axes, absent: u32) -> String {
    let used = numbers.iter().rposition(|&number| number != absent).map_or(1, |last| last + 1);
    numbers[..used].iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}
