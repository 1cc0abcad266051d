//! The layouts that instructions come in.

/// DPP and SDWA add a word to a format: see [`Class`](super::Class).
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
pub enum Format {
    Sop1,
    Sop2,
    Sopc,
    Sopk,
    Sopp,
    Smem,
    Vop1,
    Vop2,
    Vopc,
    Vop3,
    Vop3p,
    Vopd,
    Vopd3,
    Vintrp,
    Vinterp,
    Ldsdir,
    Ds,
    /// Global and scratch accesses too.
    Flat,
    Mubuf,
    Mtbuf,
    /// Typed and untyped buffer accesses, from GFX12.
    Vbuffer,
    Mimg,
    Vimage,
    Vsample,
    Exp,
}

impl Format {
    /// As AMD's manuals write it.
    pub fn name(self) -> String {
        <&str>::from(self).to_ascii_uppercase()
    }
}
