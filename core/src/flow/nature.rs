//! What the checks need to know of an opcode, beyond its row.

use std::sync::OnceLock;

use crate::isa::{Class, InstructionSet, Opcode};
use crate::kinds::waitcnt;
use crate::operands::operand;
use crate::target::cap::{GFX10, GFX12};
use crate::target::{Gpu, PerGpu, Target};

/// A set of the facts below.
pub type Tags = u64;

pub const WAIT: Tags = 1;
pub const NOP: Tags = 1 << 1;
pub const SETS_MSB: Tags = 1 << 2;
pub const INDEX_ON: Tags = 1 << 3;
pub const INDEX_OFF: Tags = 1 << 4;
/// M0 is added to a register's number.
pub const INDEXED: Tags = 1 << 5;
/// It goes where a stack or a trap's state says.
pub const FORK: Tags = 1 << 6;
pub const TRAP: Tags = 1 << 7;
/// It fills the space after a kernel, and never runs.
pub const PADDING: Tags = 1 << 8;
pub const ALLOCATES: Tags = 1 << 9;
/// Its third source is its destination.
pub const ACCUMULATES: Tags = 1 << 10;
pub const LOW_HALF: Tags = 1 << 11;
pub const HIGH_HALF: Tags = 1 << 12;
/// Its `Vdst` is an address in LDS.
pub const TO_LDS: Tags = 1 << 13;
pub const SELECTS: Tags = 1 << 14;
pub const MOVES: Tags = 1 << 15;
/// Scalar logic, which may be on lane masks.
pub const LOGIC: Tags = 1 << 16;
pub const SAVES_EXEC: Tags = 1 << 17;
/// Its result may hold only some bits of a source.
pub const PICKS_BITS: Tags = 1 << 18;
/// It computes with its destination's old value.
pub const UPDATES: Tags = 1 << 19;
pub const READS_LANE: Tags = 1 << 20;
pub const WRITES_LANE: Tags = 1 << 21;
pub const READS_FIRST_LANE: Tags = 1 << 22;
pub const DIV_FMAS: Tags = 1 << 23;
pub const MOVES_PAIR: Tags = 1 << 24;
pub const HINT: Tags = 1 << 25;
/// It turns vector instructions off or on.
pub const SKIPS: Tags = 1 << 26;
pub const SHIFTS_RIGHT: Tags = 1 << 27;
/// With 0 as one source, the other does not matter.
pub const MULTIPLIES: Tags = 1 << 28;
/// With one register as both sources, its value may not matter.
pub const CANCELS: Tags = 1 << 29;
pub const READS_AGPR: Tags = 1 << 30;
// These follow from its class.
pub const VALU: Tags = 1 << 31;
pub const VMEM: Tags = 1 << 32;
pub const SMEM: Tags = 1 << 33;
pub const DS: Tags = 1 << 34;
pub const DPP: Tags = 1 << 35;
pub const MFMA: Tags = 1 << 36;
pub const TRANS: Tags = 1 << 37;
pub const SCRATCH: Tags = 1 << 38;
/// The vector ALU, without its matrix and transcendental units.
pub const PLAIN_VALU: Tags = 1 << 39;
// These depend on its operands.
pub const VALU_WRITES_SCALAR: Tags = 1 << 40;
pub const VALU_READS_SCALAR: Tags = 1 << 41;
pub const WRITES_EXEC: Tags = 1 << 42;
/// It stores over 8 bytes for each lane, and reads them late.
pub const WIDE_STORE: Tags = 1 << 43;
/// It may read or write registers that it does not name.
pub const OPAQUE: Tags = 1 << 44;

/// A `*` at either end of a name stands for anything.
static NAMED: &[(Tags, &str)] = &[
    (WAIT, "s_wait*"),
    (NOP, "s_nop"),
    (SETS_MSB, "s_set_vgpr_msb"),
    (INDEX_ON, "s_set_gpr_idx_on"),
    (INDEX_OFF, "s_set_gpr_idx_off"),
    (INDEXED, "*_movrel* v_swaprel_b32"),
    (FORK, "*_fork s_cbranch_join s_rfe_* s_subvector_* "),
    (SKIPS, "s_setvskip"),
    (SHIFTS_RIGHT, "*shr*"),
    (MULTIPLIES, "s_mul_* v_mul_lo_* v_mul_hi_* v_mul_u* v_mul_i* *_and_b*"),
    (CANCELS, "*_xor_* *_xnor_* *_sub_* *_subrev_* *_cmp_* *_cmpx_* *_andn2_* *_and_not1_*"),
    (TRAP, "s_trap s_sethalt s_sendmsghalt"),
    (PADDING, "s_code_end"),
    (ALLOCATES, "s_alloc_vgpr"),
    (ACCUMULATES, "*mac_* *c_f32_* *c_i32_*"),
    (LOW_HALF, "*_d16 *_d16_u8 *_d16_i8 *_d16_b16 *_d16_x *_d16_format_x"),
    (LOW_HALF, "*_store_b16 *_store_b8 *_write_b16 *_write_b8 *_store_short *_store_byte"),
    (HIGH_HALF, "*_d16_hi*"),
    (TO_LDS, "*_async_to_lds_*"),
    (SELECTS, "*_cndmask_* s_cselect_*"),
    (MOVES, "*_mov_b* v_accvgpr_*"),
    (LOGIC, "s_and* s_or* s_xor* s_nand* s_nor* s_xnor*"),
    (SAVES_EXEC, "*_saveexec_*"),
    (PICKS_BITS, "v_perm_b32 *_pack_* *_bfi_* v_align* *_cvt_pk* v_bitop3_*"),
    (UPDATES, "s_addk_* s_mulk_*"),
    (READS_LANE, "v_readlane_b32"),
    (WRITES_LANE, "v_writelane_b32"),
    (READS_FIRST_LANE, "v_readfirstlane_b32"),
    (DIV_FMAS, "v_div_fmas_*"),
    (MOVES_PAIR, "v_pk_mov_b32"),
    (READS_AGPR, "v_accvgpr_read_b32"),
    (HINT, "s_delay_alu s_clause"),
];

static CLASSED: &[(Tags, Class)] = &[
    (VALU, Class::VALU),
    (VMEM, Class::VMEM),
    (SMEM, Class::SMEM),
    (DS, Class::DS),
    (DPP, Class::DPP),
    (MFMA, Class::MFMA),
    (TRANS, Class::TRANS),
    (SCRATCH, Class::SCRATCH),
    (OPAQUE, Class::CALL),
];

/// A stream of operations that a wait counts. Before GFX12, `Lds` and `Scalar` share `lgkmcnt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Vector,
    Lds,
    /// Its loads finish in any order, so only a wait for 0 covers one.
    Scalar,
    Sample,
    Bvh,
}

/// A counter, and the bits of a wait's operand that hold its count, the lowest first.
pub type Count = (Counter, Vec<u8>);

#[rustfmt::skip]
static WAITS: &[(&str, Counter, std::ops::Range<u8>)] = &[
    ("s_waitcnt_vmcnt s_wait_loadcnt", Counter::Vector, 0..6),
    ("s_wait_loadcnt_dscnt", Counter::Vector, 8..14),
    ("s_waitcnt_lgkmcnt *_dscnt", Counter::Lds, 0..6),
    ("s_waitcnt_lgkmcnt s_wait_kmcnt", Counter::Scalar, 0..6),
    ("s_wait_samplecnt", Counter::Sample, 0..6),
    ("s_wait_bvhcnt", Counter::Bvh, 0..6),
];

#[derive(Debug)]
pub struct Nature {
    pub tags: Tags,
    /// The counter that it adds to, if it brings something back or `counts_always`.
    pub counter: Option<Counter>,
    pub counts_always: bool,
    pub waits: Vec<Count>,
}

fn matches(patterns: &str, name: &str) -> bool {
    patterns.split(' ').any(|pattern| {
        let core = pattern.trim_matches('*');
        match (pattern.starts_with('*'), pattern.ends_with('*')) {
            (true, true) => name.contains(core),
            (true, false) => name.ends_with(core),
            (false, true) => name.starts_with(core),
            (false, false) => name == core,
        }
    })
}

/// By each opcode's index. A row is worked out when its opcode is first met.
pub struct Natures(Vec<OnceLock<Nature>>);

impl Natures {
    pub fn of(set: &'static InstructionSet) -> &'static Natures {
        static KEPT: PerGpu<[OnceLock<Natures>; 2]> = PerGpu::empty();
        let kept = &KEPT.get(set.gpu, Default::default)[usize::from(set.wave_size == 64)];
        kept.get_or_init(|| Natures(set.opcodes().iter().map(|_| OnceLock::new()).collect()))
    }

    #[inline]
    pub fn get(&self, opcode: &Opcode, gpu: &'static Gpu) -> &Nature {
        self.0[opcode.index].get_or_init(|| Nature::new(opcode, gpu))
    }
}

impl Nature {
    fn new(opcode: &Opcode, gpu: &'static Gpu) -> Nature {
        let named = NAMED.iter().filter(|row| matches(row.1, opcode.name)).map(|row| row.0);
        let classed = CLASSED.iter().filter(|row| opcode.class.has(row.1)).map(|row| row.0);
        let mut tags = named.chain(classed).fold(0, |all, tag| all | tag);
        if tags & (VALU | MFMA | TRANS) == VALU {
            tags |= PLAIN_VALU;
        }
        // From GFX10, what only writes memory has a counter of its own.
        let is_store = opcode.class.has(Class::STORE) && !opcode.class.has(Class::LOAD);
        let may_only_write = is_store || opcode.class.has(Class::ATOMIC) || tags & TO_LDS != 0;
        let counts_always = !(tags & VMEM != 0 && may_only_write && gpu.has(GFX10.onward()));
        Nature { tags, counter: counter(opcode, gpu), counts_always, waits: waits(opcode, gpu) }
    }
}

/// A flat access also counts as LDS, but only its address says which of the two brings the data.
fn counter(opcode: &Opcode, gpu: &Gpu) -> Option<Counter> {
    let is_split = gpu.has(GFX12.onward());
    Some(match opcode.name {
        name if is_split && matches("image_bvh*", name) => Counter::Bvh,
        name if is_split && matches("image_sample* image_gather* *_msaa_* *_get_lod", name) => {
            Counter::Sample
        }
        _ if opcode.class.has(Class::VMEM) => Counter::Vector,
        _ if opcode.class.has(Class::DS) && opcode.class.has(Class::LGKM_CNT) => Counter::Lds,
        name if opcode.class.has(Class::SMEM) || matches("s_sendmsg_rtn_*", name) => {
            Counter::Scalar
        }
        _ => return None,
    })
}

fn waits(opcode: &Opcode, gpu: &'static Gpu) -> Vec<Count> {
    use Counter::{Bvh, Lds, Sample, Scalar, Vector};
    match opcode.name {
        "s_waitcnt" if !gpu.has(GFX12.onward()) => {
            let named = [(Vector, "vmcnt"), (Lds, "lgkmcnt"), (Scalar, "lgkmcnt")];
            named.map(|(counter, name)| (counter, bits_of(name, gpu))).into()
        }
        "s_waitcnt" | "s_wait_idle" => {
            [Vector, Lds, Scalar, Sample, Bvh].map(|counter| (counter, Vec::new())).into()
        }
        name => {
            let rows = WAITS.iter().filter(|row| matches(row.0, name));
            rows.map(|(_, counter, bits)| (*counter, bits.clone().collect())).collect()
        }
    }
}

/// The bits of `s_waitcnt` that add to a count. Its top bits always lie above its others.
fn bits_of(name: &str, gpu: &'static Gpu) -> Vec<u8> {
    let adds = |bit: &u8| {
        let wait = operand::from_number(&waitcnt::KIND, Target::new(gpu), 1 << bit);
        wait.is_ok_and(|wait| waitcnt::limits(&wait).iter().any(|it| it.0 == name && it.1 > 0))
    };
    (0..16).filter(adds).collect()
}
