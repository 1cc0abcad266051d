//! The named fields that follow an instruction's operands.

/// A flag reads as 0 or 1, and anything else as its field's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Modifier {
    // Addresses. `Instruction::offset` gives `Offset` with its sign.
    Offset,
    Offset0,
    Offset1,
    Offen,
    Idxen,
    Addr64,
    ScaleOffset,
    Gds,
    /// A load goes to LDS.
    Lds,
    Tfe,
    Format,
    // Caches.
    Glc,
    Slc,
    Dlc,
    Scc,
    Sc0,
    Sc1,
    Nt,
    Nv,
    Th,
    Scope,
    // Results.
    Clamp,
    /// 1 doubles, 2 quadruples and 3 halves.
    Omod,
    /// Bit N is for source N, and bit 3 for the result, however many sources there are.
    OpSel,
    OpSelHi,
    NegLo,
    NegHi,
    ByteSel,
    ScaleSel,
    Bitop3,
    // DPP.
    DppCtrl,
    /// Three bits for each of 8 lanes.
    Dpp8,
    RowMask,
    BankMask,
    BoundCtrl,
    Fi,
    // SDWA. A selector is 0 to 3 for a byte, 4 or 5 for a word, and 6 for all.
    DstSel,
    /// 0 pads with zeros, 1 extends the sign, and 2 keeps the rest.
    DstUnused,
    Src0Sel,
    Src1Sel,
    // Matrices.
    Cbsz,
    Abid,
    Blgp,
    /// What the bits of `Blgp` mean for 64-bit floats, from gfx942.
    Neg,
    IndexKey,
    MatrixAFmt,
    MatrixBFmt,
    MatrixAScale,
    MatrixBScale,
    MatrixAScaleFmt,
    MatrixBScaleFmt,
    MatrixAReuse,
    MatrixBReuse,
    // Images.
    Dmask,
    Dim,
    Unorm,
    Da,
    R128,
    A16,
    Lwe,
    D16,
    // Exports and interpolation.
    Target,
    Done,
    Compr,
    Vm,
    RowEn,
    /// The attribute's number times 4, plus its channel.
    Attr,
    Param,
    High,
    WaitExp,
    WaitVdst,
    WaitVaVdst,
    WaitVmVsrc,
}
