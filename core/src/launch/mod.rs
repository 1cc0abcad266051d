//! A whole launch: from a call and its arguments to the values in one wave's registers.
//! `docs/run.md` gives the model, and where its sources disagree.

pub mod arguments;
mod buffer;
pub mod check;
mod examples;
mod fill;
pub mod grid;
mod model;
mod setup;
mod trace;
mod typing;
pub mod values;
mod wave;

pub use buffer::{Buffer, Entry, Origin};
pub use examples::{EXAMPLES, Example};
pub use fill::{Contents, Typed};
pub use grid::{Axes, Grid};
pub use model::Launch;
pub use setup::{Call, Request, Setup, packet_for};
pub use trace::Point;
pub use typing::{Part, has_hidden};
pub use wave::{Held, Source, Wave};

use crate::bits::Field;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Role, Word};

use crate::register::{dispatch, fields};

/// Whether a program is the registers of a PM4 dispatch, which state their own grid.
pub fn has_own_grid(program: &Document) -> bool {
    program.value(&dispatch::INITIATOR).is_some()
}

/// The program's fields that most decide what a wave is given. Rarer ones count once they are set.
pub fn deciding_fields(program: &Document) -> Vec<(Word, &'static Field)> {
    let mut handles = Vec::new();
    for &(switch, holds) in fields::USER_SGPR_SWITCHES {
        if program.is_set(switch) || ["dispatch_ptr", "kernarg_segment_ptr"].contains(&holds) {
            handles.push(switch);
        }
    }
    handles.extend([fields::TGID_X_EN, fields::TGID_Y_EN, fields::TGID_Z_EN, fields::WAVE32]);
    handles.extend(
        [fields::TG_SIZE_EN, fields::SCRATCH_EN].into_iter().filter(|&it| program.is_set(it)),
    );
    handles.extend([fields::TIDIG_COMP_CNT, fields::PRELOAD_LENGTH]);
    handles.push(if program.is_kernel() { fields::GROUP_SEGMENT } else { fields::USER_SGPR });
    handles.into_iter().filter_map(|handle| program.find(handle)).collect()
}

impl Setup {
    /// The same, with the workgroup and the wave moved to the nearest that exist.
    pub fn fitted(&self, program: &Document) -> Setup {
        let mut fitted = self.clone();
        if let Ok((_, grid)) = self.start(program) {
            fitted.group = grid.nearest(self.group);
            let items: u32 = grid.group_size(fitted.group).iter().product();
            fitted.wave = self.wave.min(items.div_ceil(program.wave_size()) - 1);
        }
        fitted
    }

    fn start(&self, program: &Document) -> Result<(Option<Document>, Grid), Diagnostic> {
        if program.kind.role == Role::Other || program.find(fields::USER_SGPR).is_none() {
            let message = format!("this {} is no compute program", program.kind.title);
            let help = "a launch needs a kernel descriptor, or registers with COMPUTE_PGM_RSRC2";
            return Err(Diagnostic::error("bad-launch", message).help(help));
        }
        let (packet, grid) = if has_own_grid(program) {
            (None, Grid::of_registers(program)?)
        } else {
            let packet = self.request.packet(program)?;
            let grid = Grid::of_packet(&packet)?;
            (Some(packet), grid)
        };
        grid.require_waves()?;
        Ok((packet, grid))
    }

    pub fn launch(&self, program: &Document) -> Result<Launch, Diagnostic> {
        let (packet, grid) = self.start(program)?;
        let (buffer, bad_values) = Buffer::new(program, self, packet.as_ref(), &grid);
        let start = wave::Start { program, packet: packet.as_ref(), grid: &grid, buffer: &buffer };
        let wave = start.wave(self.group, self.wave)?;
        let program = program.clone();
        let mut launch = Launch { program, packet, grid, buffer, wave, diagnostics: bad_values };
        launch.diagnostics.extend(check::all(&launch));
        Ok(launch)
    }
}
