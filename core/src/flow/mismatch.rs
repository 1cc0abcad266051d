//! Code that expects another launch than its descriptor asks for.

use super::cause::Subject;
use super::finding::{
    Finding, LDS_AT_LAUNCH, NOT_A_POINTER, OTHER_WAVE_SIZE, PAST_KERNARGS, RUNS_OFF_END,
    SCRATCH_OFF,
};
use super::nature::{self, Tags};
use super::register::{EXEC, Register, SGPRS};
use super::step::Step;
use crate::isa::{Class, Role, Value};
use crate::kernel::code::reaches_lds;
use crate::launch::values::{KERNARG_POINTER, WORKGROUP_IDS};
use crate::register::fields::{
    DYNAMIC_STACK, GROUP_SEGMENT, KERNARG_PTR, KERNARG_SIZE, SCRATCH_BUFFER, SCRATCH_EN, WAVE32,
};
use crate::target::cap;

impl Subject<'_> {
    fn steps_with(&self, tags: Tags) -> impl Iterator<Item = &Step> {
        let reached = (self.graph.tags & tags != 0).then(|| self.graph.reached());
        let steps = reached.into_iter().flatten().map(|step| &self.graph.steps[step]);
        steps.filter(move |step| step.is(tags))
    }

    /// The scalar loads through a pair that still holds what it did at launch.
    fn loads_through(&self, first: Register) -> impl Iterator<Item = &Step> {
        let readers = self.written.first_readers(self.graph, first);
        readers.into_iter().map(|step| &self.graph.steps[step]).filter(move |step| {
            let mut accesses = self.graph.accesses(step).iter();
            step.instruction.is(Class::LOAD)
                && accesses.any(|it| (it.role, it.first, it.count) == (Some(Role::Sbase), first, 2))
        })
    }

    /// Compilers widen a load past the end, so only where it starts counts.
    pub fn load_past_arguments(&self) -> Option<Finding> {
        let arguments = self.bits.context.arguments.iter();
        let described = arguments.map(|it| it.offset.saturating_add(it.size)).max();
        let size =
            self.bits.bits(KERNARG_SIZE).filter(|&size| size > 0)?.max(described.unwrap_or(0));
        let (pointer, _) = self.start.place_of(KERNARG_POINTER)?;
        let bytes = |step: &Step| {
            let added = step.instruction.operand(Role::Soffset);
            let is_constant = added.is_none_or(|added| added.value == Value::Null);
            let first = u32::try_from(step.instruction.offset()).ok().filter(|_| is_constant)?;
            Some(
                first
                    ..first.saturating_add(
                        4 * u32::from(step.instruction.operand(Role::Sdst)?.dwords),
                    ),
            )
        };
        let loads =
            self.loads_through(pointer).filter_map(|step| Some((step.offset, bytes(step)?)));
        let (offset, read) =
            loads.filter(|(_, read)| read.start >= size).max_by_key(|it| it.1.end)?;
        let message = format!(
            "bytes {} to {} of the arguments are loaded, but there are only {size}",
            read.start,
            read.end - 1
        );
        let help = format!("correct the offset, or raise the arguments' size to {}", read.end);
        Some(PAST_KERNARGS.at(offset, message).fix(self.bits, KERNARG_SIZE, read.end).help(help))
    }

    /// A load through registers that the launch filled with something else.
    pub fn not_a_pointer(&self) -> Option<Finding> {
        let has_buffer = self.bits.is_set(SCRATCH_BUFFER);
        let buffer = self.start.value_in(Register(SGPRS.start)).filter(|_| has_buffer);
        let names = WORKGROUP_IDS.into_iter().chain(buffer.map(|value| value.holds));
        let mut places = names.filter_map(|name| self.start.place_of(name));
        let (step, first, value) = places.find_map(|(first, value)| {
            let is_pair = first.0 % 2 == 0 && self.start.set.has(Register(first.0 + 1));
            let loads = (is_pair && first.is_in(SGPRS)).then(|| self.loads_through(first));
            Some((loads?.next()?, first, value))
        })?;
        let message =
            format!("{} is used as an address, but {first} holds {}", first.run(2), value.holds);
        let finding = NOT_A_POINTER.at(step.offset, message);
        Some(match self.start.place_of(KERNARG_POINTER) {
            Some((_, pointer)) => {
                let help = format!("the pointer to the arguments is in {} here", pointer.registers);
                Finding { field: Some((value.place.register, value.place.field)), ..finding }
                    .help(help)
            }
            None => {
                finding.fix(self.bits, KERNARG_PTR, 1).help("the pointer to the arguments is off")
            }
        })
    }

    /// Where the descriptor asks for scratch that is off, lint says so already.
    pub fn scratch_off(&self) -> Option<Finding> {
        let is_asked = self.bits.scratch_bytes() > Some(0) || self.bits.is_set(DYNAMIC_STACK);
        if is_asked || self.bits.is_set(SCRATCH_EN) {
            return None;
        }
        let step = self.steps_with(nature::SCRATCH).next()?;
        let message = format!("{} uses scratch, but scratch is off", step.instruction.name());
        let help = "enable scratch, and give the private segment a size";
        Some(SCRATCH_OFF.at(step.offset, message).fix(self.bits, SCRATCH_EN, 1).help(help))
    }

    /// All that narrows or restores EXEC does so with masks of the other size.
    pub fn other_wave_size(&self) -> Option<Finding> {
        let (gpu, own) = (self.bits.gpu(), self.bits.wave_size());
        let lanes = |step: &Step| {
            let mask = self.graph.accesses(step).iter().find(|it| it.role == Some(Role::Sdst))?;
            let is_high_half = mask.first.0 == EXEC.start + 1;
            Some(if is_high_half { 64 } else { 32 * u32::from(mask.count) })
        };
        let steps = gpu.has(cap::WAVE32).then(|| self.steps_with(nature::WRITES_EXEC))?;
        let mut masking = steps.filter(|step| step.is(nature::LOGIC));
        let first = masking.next()?;
        let other = lanes(first).filter(|&lanes| lanes != own)?;
        if masking.any(|step| lanes(step) == Some(own)) {
            return None;
        }
        let message = format!(
            "{} treats EXEC as {other} lanes, but the descriptor asks for wave{own}",
            first.instruction.name()
        );
        let finding = OTHER_WAVE_SIZE.at(first.offset, message).about(self.bits, WAVE32);
        Some(match gpu.has_wave_size(other) {
            true => {
                let help = format!("switch to wave{other}, or use masks of {own} bits");
                finding.fix(self.bits, WAVE32, u32::from(other == 32)).help(help)
            }
            false => finding.help(format!("use masks of {own} bits")),
        })
    }

    /// A compiler puts nothing where it knows that no wave comes, as after a trap. So this is told
    /// only where the last thing that a wave does is work.
    pub fn runs_off_end(&self) -> Option<Finding> {
        let graph = self.graph;
        let has_end = graph.reached().any(|step| graph.steps[step].instruction.is(Class::END));
        let last = graph.overruns.iter().find_map(|&last| {
            let block = graph.blocks[graph.block_of(last)].steps.clone();
            let steps = &graph.steps[block];
            let last = steps.iter().rfind(|step| !step.is(nature::NOP | nature::PADDING));
            let may_stop = steps.iter().any(|step| step.is(nature::TRAP | nature::OPAQUE));
            let works = steps.iter().any(|step| step.instruction.is(Class::STORE));
            last.or(steps.first()).filter(|_| !may_stop && (works || !has_end))
        })?;
        if self.goes_on() {
            return None;
        }
        let message = "the wave runs past the kernel's last instruction, into whatever follows";
        Some(RUNS_OFF_END.at(last.offset, message.to_owned()).help("end it with `s_endpgm`"))
    }

    /// Whether code that is no function of its own follows, as when a symbol's size is too small.
    pub fn goes_on(&self) -> bool {
        let (image, end) = (&self.code.image, self.code.range.end);
        let next = self.graph.set.decode(image.bytes(end..end.saturating_add(32)));
        let is_work = next.is_ok_and(|it| !matches!(it.name(), "s_nop" | "s_code_end"));
        is_work && image.function_at(end).is_none()
    }

    pub fn lds_at_launch(&self) -> Option<Finding> {
        let context = &self.bits.context;
        if self.bits.lds_bytes() != Some(0) || context.launch_lds_bytes > 0 {
            return None;
        }
        let step = self.steps_with(nature::DS).find(|step| reaches_lds(&step.instruction))?;
        let message = "LDS is used, but the descriptor has none, so a launch must add it; until its \
            size is known, occupancy is only an upper bound";
        Some(LDS_AT_LAUNCH.at(step.offset, message.to_owned()).about(self.bits, GROUP_SEGMENT))
    }
}
