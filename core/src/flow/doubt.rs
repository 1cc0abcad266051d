//! Places where the flow cannot be followed.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Call,
    Indexed,
    Skips,
    Jump,
    /// A branch to where no instruction of this kernel starts.
    Outside,
    Undecoded,
    /// Two paths meet with different `s_set_vgpr_msb`, or with indexing on and off.
    MixedMsb,
    TooLarge,
    TooTangled,
}

impl Doubt {
    /// Whether some paths are unknown, and not only what happens on the known ones.
    pub fn hides_paths(self) -> bool {
        !matches!(self, Doubt::Call | Doubt::Indexed | Doubt::Skips)
    }

    /// Whether not even the known paths can be trusted.
    pub fn hides_all(self) -> bool {
        matches!(self, Doubt::MixedMsb | Doubt::TooLarge | Doubt::TooTangled)
    }

    pub fn cause(self) -> &'static str {
        match self {
            Doubt::Call => "a function is called",
            Doubt::Indexed => "registers are chosen by an index",
            Doubt::Skips => "vector instructions may be skipped",
            Doubt::Jump => "the code jumps to a computed address",
            Doubt::Outside => "the code goes on where no instruction of this kernel starts",
            Doubt::Undecoded => "the bytes are no instruction of this GPU",
            Doubt::MixedMsb => "paths meet that number their VGPRs differently",
            Doubt::TooLarge => "the code is over the limit on size",
            Doubt::TooTangled => "the loops are over the limit on depth",
        }
    }

    pub fn effect(self) -> &'static str {
        match self {
            _ if self.hides_all() => "the code is not checked",
            _ if self.hides_paths() => {
                "what follows is not checked, and nothing is said of unset or live registers"
            }
            Doubt::Skips => "live registers are not counted",
            _ => "any register may be set there, and live registers are not counted",
        }
    }
}
