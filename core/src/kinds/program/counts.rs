//! What a program asks for, whichever kind or stage holds it. `None` means that it does not say.

use super::Sgprs;
use crate::document::Document;
use crate::register::{Handle, Register, fields};

const LDS_FIELDS: [Handle; 3] = [fields::GROUP_SEGMENT, fields::LDS_SIZE, fields::EXTRA_LDS_SIZE];

impl Document {
    /// The register that holds the counts, whichever stage it belongs to.
    pub fn rsrc1(&self) -> Option<&'static Register> {
        let (word, _) = self.find(fields::VGPRS)?;
        Some(word.register)
    }

    /// The most that a field's bits stand for.
    fn allocated(&self, handle: Handle) -> Option<u32> {
        let (word, field) = self.find(handle)?;
        Some(self.scale(field)?.allocated(field.get(word.value)))
    }

    /// With the AGPRs.
    pub fn allocated_vgprs(&self) -> Option<u32> {
        self.allocated(fields::VGPRS)
    }

    /// As the field counts them. `None` where every wave gets them all.
    pub fn allocated_sgprs(&self) -> Option<u32> {
        self.allocated(fields::SGPRS)
    }

    /// With VCC and the other special registers.
    pub fn total_sgprs(&self) -> u32 {
        let allocated = self.allocated_sgprs();
        if !self.is_kernel() {
            let stated = allocated.and(self.amount(fields::SGPRS));
            return stated.or(self.typed.sgprs).unwrap_or(0);
        }
        let stated = Sgprs::of(self).total(self.target);
        match allocated {
            Some(allocated) if stated.max(1).div_ceil(8) != allocated / 8 => allocated,
            _ => stated,
        }
    }

    /// The user SGPRs that a kernel's switches and preload ask for.
    pub fn enabled_user_sgprs(&self) -> u32 {
        let mut count = self.bits(fields::PRELOAD_LENGTH).unwrap_or(0);
        // The switches share a word, and few are on.
        let Some((word, _)) = self.find(fields::KERNARG_PTR) else { return count };
        for field in word.register.fields(self.gpu()).filter(|field| field.get(word.value) != 0) {
            if fields::USER_SGPR_SWITCHES.iter().any(|(switch, _)| switch.name == field.name) {
                count += field.steps();
            }
        }
        count
    }

    /// The field that holds the program's LDS in bytes, from GFX6.
    pub fn lds_field(&self) -> Option<Handle> {
        LDS_FIELDS.into_iter().find(|&place| self.find(place).is_some())
    }

    /// The LDS that the hardware gives, or what was typed when that fits in it.
    pub fn lds_bytes(&self) -> Option<u32> {
        let Some((word, field)) = LDS_FIELDS.iter().find_map(|&place| self.find(place)) else {
            return self.bits(fields::LDS_DWORDS).map(|dwords| 4 * dwords);
        };
        let asked = self.quantity(word, field);
        let Some(scale) = self.scale(field) else { return Some(asked) };
        let bits = field.get(word.value);
        // On gfx950 the documented blocks are not LLVM's.
        let is_exact = |bytes: &u32| bytes.div_ceil(scale.documented_granule) == bits;
        Some(self.typed.lds_bytes.filter(is_exact).unwrap_or(asked.min(scale.allocated(bits))))
    }

    /// For each lane.
    pub fn scratch_bytes(&self) -> Option<u32> {
        self.amount(fields::PRIVATE_SEGMENT).or_else(|| self.amount(fields::WAVESIZE))
    }
}
