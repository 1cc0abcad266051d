//! The waves of one workgroup: whose turn it is, and their barrier.

use super::finding::{Account, Fault, Findings, Scene};
use super::memory::{Lds, Scratch};
use super::scalar::control::Event;
use super::start::Start;
use super::state::register::SCC;
use super::state::{Held, Status, Wave, WaveId};
use crate::launch::Axes;
use crate::text;

/// A wave gives way after this many instructions, so that one may spin on what another writes.
const TURN_STEPS: u32 = 4096;

#[derive(Clone, Debug)]
pub struct Member {
    pub wave: Wave,
    pub scratch: Scratch,
    /// Where it signalled a barrier that is not yet complete.
    signal: Option<Scene>,
    /// A barrier is complete, and the wave has yet to wait for it.
    has_pass: bool,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub place: Axes,
    pub members: Vec<Member>,
    pub turn: usize,
    pub steps_left_in_turn: u32,
}

fn scene(wave: &Wave) -> Scene {
    let offset = wave.last_offset.unwrap_or(0);
    Scene { offset, wave: wave.id, step: wave.steps.saturating_sub(1), lanes: 0 }
}

impl Group {
    pub fn new(start: &Start, place: Axes) -> Group {
        let member = |wave| {
            let (wave, scratch) = start.wave(WaveId { group: place, wave });
            Member { wave, scratch, signal: None, has_pass: false }
        };
        let members =
            (0..start.waves_beside(WaveId { group: place, wave: 0 })).map(member).collect();
        Group { place, members, turn: 0, steps_left_in_turn: TURN_STEPS }
    }

    /// Gives the turn to a wave that can run, if there is one.
    pub fn find_turn(&mut self) -> bool {
        let can_run = |index: &usize| self.members[*index].wave.status == Status::Running;
        if self.steps_left_in_turn > 0 && can_run(&self.turn) {
            return true;
        }
        let count = self.members.len();
        let Some(next) = (1..=count).map(|step| (self.turn + step) % count).find(can_run) else {
            return false;
        };
        (self.turn, self.steps_left_in_turn) = (next, TURN_STEPS);
        true
    }

    /// With no wave able to run, tells of one that has not ended.
    pub fn is_deadlocked(&self, findings: &mut Findings) -> bool {
        let stuck = self.members.iter().find(|member| member.wave.status != Status::Ended);
        if let Some(member) = stuck {
            findings.add(Fault::Deadlock, scene(&member.wave), &|| {
                Account::new("the wave waits for a barrier that not every wave signals")
                    .help("each wave needs `s_barrier_signal -1` before its `s_barrier_wait -1`")
            });
        }
        stuck.is_some()
    }

    /// Does what the last instruction of the wave whose turn it is asked for.
    pub fn handle(&mut self, event: Event, lds: &mut Lds, findings: &mut Findings) {
        let is_first = self.members.iter().all(|member| member.signal.is_none());
        let member = &mut self.members[self.turn];
        match event {
            Event::None => return,
            Event::Yield => self.steps_left_in_turn = 0,
            Event::End => member.wave.status = Status::Ended,
            Event::SignalFirst => {
                member.wave.set_scalar(SCC, Held::set(is_first.into()));
                member.signal = Some(scene(&member.wave));
            }
            Event::Barrier { signals, waits } => {
                if signals {
                    member.signal = Some(scene(&member.wave));
                }
                if waits && !std::mem::take(&mut member.has_pass) {
                    member.wave.status = Status::AtBarrier;
                }
            }
        }
        self.release(lds, findings);
    }

    /// The hardware counts a wave that has ended as having arrived.
    fn release(&mut self, lds: &mut Lds, findings: &mut Findings) {
        let Some(first) = self.members.iter().find_map(|member| member.signal) else { return };
        let absent = || self.members.iter().filter(|it| it.signal.is_none()).map(|it| &it.wave);
        if absent().any(|wave| wave.status != Status::Ended) {
            return;
        }
        if let Some(ended) = absent().next() {
            findings.add(Fault::BarrierNotReached, first, &|| {
                let numbers: Vec<String> = absent().map(|wave| wave.id.wave.to_string()).collect();
                let noun = if numbers.len() == 1 { "wave" } else { "waves" };
                Account::new(format!(
                    "{noun} {} ended without reaching this barrier",
                    text::list(&numbers, "and")
                ))
                .help("the GPU lets the others go on, but what they wait for may not be done")
                .other(scene(ended).offset)
            });
        }
        lds.pass_barrier();
        for member in &mut self.members {
            member.signal = None;
            match member.wave.status {
                Status::AtBarrier => member.wave.status = Status::Running,
                _ => member.has_pass = true,
            }
        }
        // The waves go on from the first.
        (self.turn, self.steps_left_in_turn) = (0, TURN_STEPS);
    }
}
