//! What llvm-mc demands of a block, in the order that it checks.

use std::fmt::Display;

use super::block::Block;
use super::table::Role::{self, *};
use crate::diagnostic::Diagnostic;
use crate::target::cap;

/// A refusal, and the directive whose line gets it. Without one it goes on the closing line.
pub type Fault = (Diagnostic, Option<Role>);

fn conflict(message: String, help: String) -> Fault {
    (Diagnostic::error("conflicting-directives", message).help(help), None)
}

fn required(name: Role, example: &str) -> Fault {
    let error = Diagnostic::error("missing-directive", format!("`{name}` is required"));
    (error.help(format!("add `{name} N`, where N is {example}")), None)
}

fn out_of_range(name: impl Display, value: i64, most: u32) -> Diagnostic {
    Diagnostic::error("out-of-range", format!("`{name}` cannot be {value}")).help(if most == 1 {
        "use 0 or 1".to_owned()
    } else {
        format!("use 0 to {most}")
    })
}

impl Block {
    /// Judges one directive's value by itself.
    pub fn allows(&self, index: usize, value: u32) -> bool {
        value <= self.table.slots[index].most
            && (self.table.index_of(ReserveXnackMask) != Some(index)
                || value == u32::from(self.target.xnack_possible()))
    }

    /// As [`Block::allows`], with the reason for a refusal.
    pub fn check_value(&self, index: usize, value: i64) -> Result<u32, Diagnostic> {
        let (name, most) = (&self.table.slots[index].text, self.table.slots[index].most);
        let value = u32::try_from(value)
            .ok()
            .filter(|&value| value <= most)
            .ok_or_else(|| out_of_range(name, value, most))?;
        if !self.allows(index, value) {
            let xnack = u32::from(self.target.xnack_possible());
            let message = format!("`{name} {value}` contradicts the target id {}", self.target);
            let help = match self.target.xnack {
                None if xnack == 1 => {
                    format!("use the target {}:xnack-, or remove the line", self.target)
                }
                Some(true) => "use a target with `:xnack-`, or remove the line".to_owned(),
                _ => format!("write {xnack} or remove the line; only the target id sets this"),
            };
            return Err(Diagnostic::error("conflicting-directives", message).help(help));
        }
        Ok(value)
    }

    /// Judges the directives together. `late` tells those whose value came from a later symbol:
    /// llvm-mc cannot check these, and compilers rely on that.
    pub fn check(&self, late: &dyn Fn(Role) -> bool) -> Result<(), Fault> {
        self.check_counts(late)?;
        self.check_user_sgprs(late)?;
        self.check_accum_offset(late)?;
        self.check_shared_vgprs()
    }

    fn check_counts(&self, late: &dyn Fn(Role) -> bool) -> Result<(), Fault> {
        let vgprs = self
            .written(Vgprs)
            .ok_or_else(|| required(Vgprs, "the highest VGPR in use plus one"))?;
        self.written(Sgprs).ok_or_else(|| required(Sgprs, "the highest SGPR in use plus one"))?;
        let (target, sgprs) = (self.target, self.sgprs());
        let unchecked = [Sgprs, ReserveVcc, ReserveFlatScratch].into_iter().any(late)
            && (late(Sgprs) || target.gpu.has(cap::SPECIAL_SGPRS_IN_LIMIT));
        let limit = sgprs.limit(target);
        if sgprs.count.max(sgprs.floor) > limit && (!unchecked || sgprs.bits(target) > 15) {
            let mut error = out_of_range(Sgprs, sgprs.count.max(sgprs.floor).into(), limit);
            if target.gpu.has(cap::SPECIAL_SGPRS_IN_LIMIT) {
                let (all, extra) = (target.gpu.sgpr_ceiling(), sgprs.extra(target));
                error = error.help(format!(
                    "use 0 to {limit}: of {all} SGPRs, {extra} are kept for VCC and flat scratch"
                ));
            }
            return Err((error, Some(Sgprs)));
        }
        if self.vgpr_bits() > 63 {
            let most = 64 * target.gpu.vgpr_granule(self.wave_size());
            return Err((out_of_range(Vgprs, vgprs.into(), most), Some(Vgprs)));
        }
        Ok(())
    }

    fn check_user_sgprs(&self, late: &dyn Fn(Role) -> bool) -> Result<(), Fault> {
        let (count, enabled) = (self.user_sgprs(), self.enabled_user_sgprs());
        if count < enabled {
            let message =
                format!("`{UserSgprCount}` is {count}, but {enabled} user SGPRs are enabled");
            return Err(conflict(
                message,
                format!("write {enabled}, or remove the line and it is counted for you"),
            ));
        }
        let most =
            self.table.index_of(UserSgprCount).map_or(0, |index| self.table.slots[index].max);
        if count > most {
            let message = format!("{count} user SGPRs do not fit in their field");
            return Err(conflict(message, format!("use at most {most}")));
        }
        if late(KernargSize) {
            return Err((too_late(KernargSize), None));
        }
        let (length, size) = (self.value(PreloadLength), self.value(KernargSize));
        let end = 4 * (length + self.value(PreloadOffset));
        if length > 0 && size > 0 && end > size {
            let message =
                format!("the preloaded arguments end at byte {end}, but there are only {size}");
            return Err(conflict(
                message,
                format!("preload less, or raise `{KernargSize}` to {end}"),
            ));
        }
        Ok(())
    }

    fn check_accum_offset(&self, late: &dyn Fn(Role) -> bool) -> Result<(), Fault> {
        if self.table.index_of(AccumOffset).is_none() {
            return Ok(());
        }
        let example = "the number of VGPRs before the AGPRs, rounded up to 4";
        let offset = self.written(AccumOffset).ok_or_else(|| required(AccumOffset, example))?;
        if !(4..=256).contains(&offset) || offset % 4 != 0 {
            let error = out_of_range(AccumOffset, offset.into(), 256);
            return Err((error.help("use a multiple of 4 from 4 to 256"), None));
        }
        let vgprs = self.value(Vgprs);
        let most = vgprs.max(1).next_multiple_of(4);
        if offset > most && !late(AccumOffset) && !late(Vgprs) {
            let message =
                format!("`{AccumOffset}` is {offset}, past the {vgprs} registers allocated");
            return Err(conflict(
                message,
                format!("lower it to {most}, or raise `{Vgprs}`, which counts AGPRs too"),
            ));
        }
        Ok(())
    }

    fn check_shared_vgprs(&self) -> Result<(), Fault> {
        let shared = self.value(SharedVgprs);
        if shared > 0 && self.written(Wave32) == Some(1) {
            let help = format!("set `{SharedVgprs}` or `{Wave32}` to 0");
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

pub fn too_late(name: impl Display) -> Diagnostic {
    let message = format!("`{name}` needs a value that is known at its line");
    Diagnostic::error("undefined-symbol", message).help("define its symbols above the block")
}
