//! What llvm-mc demands of a block, in the order that it checks.

use super::block::Block;
use super::directive::*;
use crate::diagnostic::Diagnostic;
use crate::target::cap;

/// A refusal, and the directive whose line gets it. Without one it goes on the closing line.
pub type Fault = (Diagnostic, Option<&'static str>);

fn conflict(message: String, help: String) -> Fault {
    (Diagnostic::error("conflicting-directives", message).help(help), None)
}

fn required(name: &str, example: &str) -> Fault {
    let error = Diagnostic::error("missing-directive", format!("`{PREFIX}{name}` is required"));
    (error.help(format!("add `{PREFIX}{name} N`, where N is {example}")), None)
}

pub fn out_of_range(name: &str, value: i64, most: u32) -> Diagnostic {
    Diagnostic::error("out-of-range", format!("`{PREFIX}{name}` cannot be {value}"))
        .help(if most == 1 { "use 0 or 1".to_owned() } else { format!("use 0 to {most}") })
}

impl Block {
    /// The most that a directive takes by itself. Counts are judged with the rest of the block.
    pub fn most(&self, index: usize) -> u32 {
        let spec = self.specs[index];
        match (spec.directive.name, spec.place) {
            (VGPRS | SGPRS | ACCUM_OFFSET | USER_SGPR_COUNT, _) => u32::MAX,
            (PRELOAD_LENGTH, _) => self.target.gpu.family.max_user_sgprs,
            (_, place) => place.map_or(1, |(_, field)| field.max()),
        }
    }

    /// Judges one directive's value by itself.
    pub fn check_value(&self, index: usize, value: i64) -> Result<u32, Diagnostic> {
        let (name, most) = (self.specs[index].directive.name, self.most(index));
        let value = u32::try_from(value)
            .ok()
            .filter(|&value| value <= most)
            .ok_or_else(|| out_of_range(name, value, most))?;
        let xnack = u32::from(self.target.xnack_possible());
        if name == RESERVE_XNACK_MASK && value != xnack {
            let message =
                format!("`{PREFIX}{name} {value}` contradicts the target id {}", self.target);
            let help = format!("write {xnack} or remove the line; only the target id sets this");
            return Err(Diagnostic::error("conflicting-directives", message).help(help));
        }
        Ok(value)
    }

    /// Judges the directives together. `late` tells those whose value came from a later symbol:
    /// llvm-mc cannot check these, and compilers rely on that.
    pub fn check(&self, late: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
        self.check_counts(late)?;
        self.check_user_sgprs(late)?;
        self.check_accum_offset(late)?;
        self.check_shared_vgprs()
    }

    fn check_counts(&self, late: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
        let vgprs = self
            .written(VGPRS)
            .ok_or_else(|| required(VGPRS, "the highest VGPR in use plus one"))?;
        self.written(SGPRS).ok_or_else(|| required(SGPRS, "the highest SGPR in use plus one"))?;
        let (target, sgprs) = (self.target, self.sgprs());
        let unchecked = [SGPRS, RESERVE_VCC, RESERVE_FLAT_SCRATCH].into_iter().any(late)
            && (late(SGPRS) || target.gpu.has(cap::SPECIAL_SGPRS_IN_LIMIT));
        let limit = sgprs.limit(target);
        if sgprs.count.max(sgprs.floor) > limit && (!unchecked || sgprs.bits(target) > 15) {
            let mut error = out_of_range(SGPRS, sgprs.count.max(sgprs.floor).into(), limit);
            if target.gpu.has(cap::SPECIAL_SGPRS_IN_LIMIT) {
                let (all, extra) = (target.gpu.sgpr_ceiling(), sgprs.extra(target));
                error = error.help(format!(
                    "use 0 to {limit}: of {all} SGPRs, {extra} are kept for VCC and flat scratch"
                ));
            }
            return Err((error, Some(SGPRS)));
        }
        if self.vgpr_bits() > 63 {
            let most = 64 * target.gpu.vgpr_granule(self.wave_size());
            return Err((out_of_range(VGPRS, vgprs.into(), most), Some(VGPRS)));
        }
        Ok(())
    }

    fn check_user_sgprs(&self, late: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
        let (count, enabled) = (self.user_sgprs(), self.enabled_user_sgprs());
        if count < enabled {
            let message = format!(
                "`{PREFIX}{USER_SGPR_COUNT}` is {count}, but {enabled} user SGPRs are enabled"
            );
            return Err(conflict(
                message,
                format!("write {enabled}, or remove the line and it is counted for you"),
            ));
        }
        let place = self.index_of(USER_SGPR_COUNT).and_then(|index| self.specs[index].place);
        let most = place.map_or(0, |(_, field)| field.max());
        if count > most {
            let message = format!("{count} user SGPRs do not fit in their field");
            return Err(conflict(message, format!("use at most {most}")));
        }
        if late(KERNARG_SIZE) {
            return Err((too_late(KERNARG_SIZE), None));
        }
        let (length, size) = (self.value(PRELOAD_LENGTH), self.value(KERNARG_SIZE));
        let end = 4 * (length + self.value(PRELOAD_OFFSET));
        if length > 0 && size > 0 && end > size {
            let message =
                format!("the preloaded arguments end at byte {end}, but there are only {size}");
            return Err(conflict(
                message,
                format!("preload less, or raise `{PREFIX}{KERNARG_SIZE}` to {end}"),
            ));
        }
        Ok(())
    }

    fn check_accum_offset(&self, late: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
        if self.index_of(ACCUM_OFFSET).is_none() {
            return Ok(());
        }
        let example = "the number of VGPRs before the AGPRs, rounded up to 4";
        let offset = self.written(ACCUM_OFFSET).ok_or_else(|| required(ACCUM_OFFSET, example))?;
        if !(4..=256).contains(&offset) || offset % 4 != 0 {
            let error = out_of_range(ACCUM_OFFSET, offset.into(), 256);
            return Err((error.help("use a multiple of 4 from 4 to 256"), None));
        }
        let vgprs = self.value(VGPRS);
        let most = vgprs.max(1).next_multiple_of(4);
        if offset > most && !late(ACCUM_OFFSET) && !late(VGPRS) {
            let message = format!(
                "`{PREFIX}{ACCUM_OFFSET}` is {offset}, past the {vgprs} registers allocated"
            );
            return Err(conflict(
                message,
                format!("lower it to {most}, or raise `{PREFIX}{VGPRS}`, which counts AGPRs too"),
            ));
        }
        Ok(())
    }

    fn check_shared_vgprs(&self) -> Result<(), Fault> {
        let shared = self.value(SHARED_VGPRS);
        if shared > 0 && self.written(WAVE32) == Some(1) {
            let help = format!("set `{PREFIX}{SHARED_VGPRS}` or `{PREFIX}{WAVE32}` to 0");
            return Err(conflict("shared VGPRs exist only in wave64".to_owned(), help));
        }
        let sum = 2 * shared + self.vgpr_bits();
        if sum > 63 {
            let message = format!(
                "twice the shared VGPR blocks plus the VGPR field is {sum}, and may be at most 63"
            );
            return Err(conflict(message, "use fewer VGPRs of either kind".to_owned()));
        }
        Ok(())
    }
}

pub fn too_late(name: &str) -> Diagnostic {
    let message = format!("`{PREFIX}{name}` needs a value that is known at its line");
    Diagnostic::error("undefined-symbol", message).help("define its symbols above the block")
}
