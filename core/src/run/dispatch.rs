//! A whole run: every wave of every workgroup, in a fixed order.

use std::rc::Rc;

use super::finding::{Account, Fault, Finding, Findings, Scene, Tally};
use super::group::Group;
use super::job::{Buffer, Job, refusal};
use super::machine::{Machine, Stopped};
use super::memory::banks::Banks;
use super::memory::{Global, Lds, Region};
use super::program::Program;
use super::scalar::control::Event;
use super::start::Start;
use super::state::{Wave, WaveId};
use super::step::Tools;
use crate::diagnostic::Diagnostic;
use crate::isa::{Instruction, InstructionSet};
use crate::kinds::aql::words;
use crate::launch::{Axes, Launch, Setup};
use crate::limits::run::{EFFORT_FOR_A_STEP, WAVES};
use crate::limits::text::exceeded;
use crate::text;

/// Starting a wave takes about as long as this many instructions.
const WAVE_EFFORT: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Running,
    /// Every wave has ended.
    Finished,
    /// The last finding is the error that stopped it.
    Stopped,
}

#[derive(Clone, Debug)]
pub struct Run {
    launch: Rc<Launch>,
    buffers: Rc<[Buffer]>,
    start: Start,
    program: Program,
    tools: Box<Tools>,
    global: Global,
    lds: Lds,
    group: Group,
    groups_done: u64,
    findings: Findings,
    steps: u64,
    step_limit: u64,
    /// It ends a loop of slow instructions long before the step limit would.
    effort_left: u64,
    state: State,
}

impl Run {
    /// With the first workgroup's waves at their first instruction.
    pub fn start(job: &Job) -> Result<Run, Diagnostic> {
        let model = job.model()?;
        let gpu = model.target.gpu;
        let set = InstructionSet::of(gpu, model.wave_size).map_err(|_| {
            Diagnostic::error(
                "not-modelled",
                format!("the instructions of {} are not at hand", gpu.name),
            )
        })?;
        let kernel = job.described()?;
        let launch = Setup { group: [0; 3], wave: 0, ..job.setup.clone() }.launch(&kernel)?;
        if let Some(error) = launch.diagnostics.iter().find(|found| found.is_error()) {
            return Err(error.clone());
        }
        let packet =
            launch.packet.as_ref().ok_or_else(|| refusal("a run needs a dispatch packet"))?;
        let waves_in_group = launch.grid.workgroup_items().div_ceil(model.wave_size.into());
        if launch.grid.total_groups() * u128::from(waves_in_group) > WAVES.into() {
            return Err(exceeded("waves in a run", WAVES as usize));
        }
        let lds_bytes = packet.bits(words::GROUP_SEGMENT).unwrap_or(0);
        if lds_bytes > gpu.family.lds_limit {
            let most = gpu.family.lds_limit;
            return Err(refusal(format!(
                "a workgroup on {} has at most {most} bytes of LDS, not {lds_bytes}",
                gpu.name
            )));
        }
        let buffers = job.buffers(&launch)?;
        let arguments = job.arguments(&launch)?;
        let start = Start::new(&kernel, model, &launch, &arguments)?;
        let region = |buffer: &Buffer| {
            let name = format!("the buffer {}", text::quote(&buffer.name));
            Region::new(name, buffer.address, buffer.before.clone(), true)
        };
        let regions =
            buffers.iter().map(region).chain([arguments]).chain(job.surroundings(packet)?);
        Ok(Run {
            global: Global::new(regions.collect()),
            launch: Rc::new(launch),
            buffers: buffers.into(),
            program: Program::new(&job.code, set, model),
            tools: Box::new(Tools::new(model)),
            lds: Lds::new(lds_bytes, gpu.family.lds_granule),
            group: Group::new(&start, [0; 3]),
            start,
            groups_done: 0,
            findings: Findings::default(),
            steps: 0,
            step_limit: job.step_limit,
            effort_left: job.step_limit.saturating_mul(EFFORT_FOR_A_STEP),
            state: State::Running,
        })
    }

    /// Goes on for about as long as `effort` plain instructions take. How a run is cut into calls
    /// makes no difference to it.
    pub fn advance(&mut self, mut effort: u64) -> State {
        self.advance_until(&mut effort, None, &|_| false);
        self.state
    }

    /// The same, but it pauses as soon as `is_goal` holds for the wave `watched`.
    pub(super) fn advance_until(
        &mut self,
        effort: &mut u64,
        watched: Option<WaveId>,
        is_goal: &dyn Fn(&Wave) -> bool,
    ) {
        while self.state == State::Running && *effort > 0 {
            let wave = watched.and_then(|id| self.wave(id));
            if wave.is_some_and(is_goal) {
                return;
            }
            let is_near = wave.is_some();
            if !self.group.find_turn() {
                self.next_group();
                *effort = effort.saturating_sub(WAVE_EFFORT * self.group.members.len() as u64);
                continue;
            }
            let is_watched =
                is_near && watched.is_some_and(|id| id.wave as usize == self.group.turn);
            match self.take_turn(effort, if is_watched { 1 } else { u32::MAX }) {
                Ok(event) => self.group.handle(event, &mut self.lds, &mut self.findings),
                Err(Stopped) => self.state = State::Stopped,
            }
        }
    }

    fn next_group(&mut self) {
        if self.group.is_deadlocked(&mut self.findings) {
            self.state = State::Stopped;
            return;
        }
        self.groups_done += 1;
        let [width, height, depth] = self.start.grid.groups.map(u64::from);
        let number = self.groups_done;
        if number == width * height * depth {
            self.state = State::Finished;
            return;
        }
        let place: Axes =
            [number % width, number / width % height, number / width / height].map(|it| it as u32);
        self.group = Group::new(&self.start, place);
        self.lds.start_group();
    }

    /// Runs the wave whose turn it is, for at most `most` instructions.
    fn take_turn(&mut self, effort: &mut u64, most: u32) -> Result<Event, Stopped> {
        let member = &mut self.group.members[self.group.turn];
        for _ in 0..most.min(self.group.steps_left_in_turn) {
            let wave = &mut member.wave;
            let offset = wave.offset;
            let found = match self.program.known(offset) {
                _ if self.steps >= self.step_limit || self.effort_left == 0 => {
                    Err(step_limit(self.step_limit, self.steps))
                }
                Some(index) => Ok(index),
                None => self.program.decode(offset),
            };
            let site = match found {
                Ok(index) => &mut self.program.sites[index],
                Err(fault) => return Err(stop_before(wave, fault, &mut self.findings)),
            };
            site.tally.runs += 1;
            site.tally.lanes += u64::from(wave.exec().count_ones());
            wave.changes.clear();
            wave.touches.clear();
            wave.last_offset = Some(offset);
            wave.offset += site.step.size;
            let mut machine = Machine {
                wave,
                scratch: &mut member.scratch,
                lds: &mut self.lds,
                global: &mut self.global,
                findings: &mut self.findings,
                tally: &mut site.tally,
                launch: &self.launch,
                offset,
                effort: 0,
            };
            let event = site.step.execute(&mut machine, &mut self.tools);
            *effort = effort.saturating_sub(machine.effort);
            self.effort_left = self.effort_left.saturating_sub(machine.effort);
            member.wave.steps += 1;
            self.steps += 1;
            self.group.steps_left_in_turn -= 1;
            if !matches!(event, Ok(Event::None)) || *effort == 0 {
                return event;
            }
        }
        Ok(Event::None)
    }

    pub fn state(&self) -> State {
        self.state
    }

    /// The instructions so far, summed over all waves.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The workgroups that have ended, and how many there are.
    pub fn progress(&self) -> (u64, u64) {
        (self.groups_done, self.start.grid.total_groups() as u64)
    }

    /// The grid and the arguments, with what `launch` says of them.
    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// In the order in which they first happened.
    pub fn findings(&self) -> &[Finding] {
        &self.findings.0
    }

    /// Each buffer argument in order, with what it holds now.
    pub fn buffers(&self) -> impl Iterator<Item = (&Buffer, &[u8])> {
        self.buffers
            .iter()
            .zip(&self.global.regions)
            .map(|(buffer, region)| (buffer, &region.bytes[..]))
    }

    /// Each instruction that has run, by its offset.
    pub fn tallies(&self) -> impl Iterator<Item = (i64, &Instruction, Tally)> {
        self.program.sites_in_order().map(|site| (site.offset, &site.step.instruction, site.tally))
    }

    /// One that has run.
    pub fn instruction(&self, offset: i64) -> Option<&Instruction> {
        Some(&self.program.sites[self.program.known(offset)?].step.instruction)
    }

    /// How LDS serves an access that has run. With a wave's touches, it gives their banks.
    pub fn banks(&self, offset: i64) -> Option<Banks> {
        self.program.sites[self.program.known(offset)?].step.banks()
    }

    /// While its workgroup is the one that runs, or the last that did.
    pub fn wave(&self, id: WaveId) -> Option<&Wave> {
        let member =
            self.group.members.get(id.wave as usize).filter(|_| id.group == self.group.place);
        member.map(|member| &member.wave)
    }

    /// Of that workgroup.
    pub fn lds(&self) -> &Lds {
        &self.lds
    }

    /// The nearest wave that there is.
    pub fn nearest(&self, id: WaveId) -> WaveId {
        let id = WaveId { group: self.start.grid.nearest(id.group), ..id };
        WaveId { wave: id.wave.min(self.start.waves_beside(id) - 1), ..id }
    }
}

#[cold]
fn step_limit(limit: u64, steps: u64) -> (Fault, Account) {
    let slow = if steps < limit { ", of which a slow one counts as many" } else { "" };
    let account = Account::new(format!("the run reached its limit of {limit} instructions{slow}"));
    (
        Fault::StepLimit,
        account.help("a loop may never end; if it does, shrink the grid or raise the limit"),
    )
}

/// A wave that has left the code is told of at the instruction that it came from.
#[cold]
fn stop_before(
    wave: &Wave,
    (fault, account): (Fault, Account),
    findings: &mut Findings,
) -> Stopped {
    let last = wave.last_offset.filter(|_| fault == Fault::OutsideCode);
    let step = wave.steps - u64::from(last.is_some());
    let scene = Scene { offset: last.unwrap_or(wave.offset), wave: wave.id, step, lanes: 0 };
    findings.add(fault, scene, &|| account.clone());
    Stopped
}
