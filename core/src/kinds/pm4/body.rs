//! The bodies of the packets that wait, signal and call. Where queues differ, both are covered.

use super::Packet;
use super::opcodes::Body;
use super::words::{DATA, HEADER, OFFSET, OFFSETS, word};
use crate::bits::{Field, field, flag};
use crate::register::rows::{ALL_GFX9, NAME_ONLY, TO_GFX10, unexplained};
use crate::register::{Register, dispatch};
use crate::target::cap::{Cap, GCN, GFX10, GFX11};

/// Caches are named by a "general cache request" in place of the older bits.
const GCR: Cap = GFX10.onward();

/// The events that Mesa writes, by their numbers.
#[rustfmt::skip]
const fn events(twenty_first: &'static str) -> [&'static str; 59] {
    let named = [
        (4, "CACHE_FLUSH_TS"), (6, "CACHE_FLUSH"), (7, "CS_PARTIAL_FLUSH"), (8, "VGT_STREAMOUT_SYNC"),
        (15, "VS_PARTIAL_FLUSH"), (16, "PS_PARTIAL_FLUSH"), (20, "CACHE_FLUSH_AND_INV_TS_EVENT"),
        (21, twenty_first), (22, "CACHE_FLUSH_AND_INV_EVENT"), (23, "PERFCOUNTER_START"),
        (24, "PERFCOUNTER_STOP"), (25, "PIPELINESTAT_START"), (26, "PIPELINESTAT_STOP"),
        (27, "PERFCOUNTER_SAMPLE"), (30, "SAMPLE_PIPELINESTAT"), (31, "SO_VGTSTREAMOUT_FLUSH"),
        (32, "SAMPLE_STREAMOUTSTATS"), (36, "VGT_FLUSH"), (38, "SQ_NON_EVENT"), (40, "BOTTOM_OF_PIPE_TS"),
        (43, "FLUSH_AND_INV_DB_DATA_TS"), (44, "FLUSH_AND_INV_DB_META"), (45, "FLUSH_AND_INV_CB_DATA_TS"),
        (46, "FLUSH_AND_INV_CB_META"), (47, "CS_DONE"), (48, "PS_DONE"), (51, "THREAD_TRACE_START"),
        (52, "THREAD_TRACE_STOP"), (53, "THREAD_TRACE_MARKER"), (55, "THREAD_TRACE_FINISH"),
        (56, "PIXEL_PIPE_STAT_CONTROL"), (57, "PIXEL_PIPE_STAT_DUMP"), (58, "PIXEL_PIPE_STAT_RESET"),
    ];
    let mut names = [""; 59];
    let mut index = 0;
    while index < named.len() {
        names[named[index].0] = named[index].1;
        index += 1;
    }
    names
}

/// The meaning that marks a field as something done to a cache.
pub const CACHE_ACTION: &str = "Asks for this, so that later work sees what earlier work wrote.";

#[rustfmt::skip]
mod rows {
    use super::*;

    pub static WORDS: &[&Register] = &[
        &HEADER, &OFFSET, &OFFSETS, &WAIT, &WRITE, &EVENT, &RELEASE_EVENT, &RELEASE_DATA, &END_OF_PIPE_DATA,
        &COHER_CNTL, &ACQUIRE_STAGE, &GCR_CNTL, &CALL, &REFERENCE, &MASK,
    ];

    macro_rules! whole {
        ($word:ident, $label:literal, $meaning:literal) => {
            pub static $word: Register = word(concat!("PM4_", stringify!($word)), $label, &[&[field(stringify!($word), 31, 0, $label, $meaning)]]);
        };
    }
    whole!(ADDRESS_LO, "Address, low", "The low half of a byte address, or a register's number in words.");
    whole!(ADDRESS_HI, "Address, high", "The high half of the address.");
    whole!(REFERENCE, "Reference", "What the masked value is compared with.");
    whole!(MASK, "Mask", "The bits that are compared.");
    whole!(POLL_INTERVAL, "Poll interval", "Bits 15:0 set the pause between two looks.");
    whole!(VALUE, "Value", "What is written.");
    whole!(RANGE, "Range", "The size and then the start of the addresses concerned, in units of 256 bytes. All ones is all of memory.");
    whole!(DATA_OFFSET, "Offset of the sizes", "Where the three sizes are, in bytes from the address that SET_BASE gave.");

    const fn cache(name: &'static str, bit: u8, action: &'static str) -> Field {
        flag(name, bit, action, CACHE_ACTION)
    }
    const POLICY: Field = field("CACHE_POLICY", 26, 25, "Cache policy", "How L2 keeps the data.");
    const ENGINE: Field = field("ENGINE_SEL", 9, 8, "Engine", "Which stage of the command processor does it. PFP runs ahead of ME.").values(&["ME", "PFP"]);
    pub const FUNCTION: Field = field("FUNCTION", 2, 0, "Comparison", "The wait ends when the masked value compares so with the reference.")
        .values(&["ALWAYS", "LESS", "LESS_EQUAL", "EQUAL", "NOT_EQUAL", "GREATER_EQUAL", "GREATER"]);
    pub const MEM_SPACE: Field = field("MEM_SPACE", 5, 4, "Polls", "Whether a register or memory is polled.").values(&["REGISTER", "MEMORY"]);
    pub const OPERATION: Field = field("OPERATION", 7, 6, "Operation", "With 1, the reference is first written to one register, and another is polled.");
    pub static WAIT: Register = word("WAIT_REG_MEM_CONTROL", "What ends the wait", &[&[
        FUNCTION, MEM_SPACE, OPERATION, ENGINE,
        unexplained("MES_INTR_PIPE", 23, 22), unexplained("MES_ACTION", 24, 24), POLICY,
    ]]);

    pub const WRITE_TO: Field = field("DST_SEL", 11, 8, "Destination", "Where the words go.").values(&["REGISTER", "MEMORY_SYNC", "TC_L2", "GDS", "", "MEMORY"]);
    pub const ONE_ADDRESS: Field = flag("WR_ONE_ADDR", 16, "One address", "Every word goes to the same address.");
    pub static WRITE: Register = word("WRITE_DATA_CONTROL", "Where the words go", &[&[
        WRITE_TO, ONE_ADDRESS,
        flag("WR_CONFIRM", 20, "Confirm", "The next packet waits until the write has landed."),
        POLICY, ENGINE.at(31, 30),
    ]]);

    const EVENT_TYPE: Field = field("EVENT_TYPE", 5, 0, "Event", "A PARTIAL_FLUSH waits for a stage's waves. One with TS or DONE is signalled when earlier work has finished.");
    const EVENTS: &[Field] = &[
        EVENT_TYPE.on(TO_GFX10).values(&events("ZPASS_DONE")),
        EVENT_TYPE.on(GFX11.onward()).values(&events("WAIT_SYNC")),
        field("EVENT_INDEX", 11, 8, "Event class", "4 for a partial flush, 5 at the end of the pipe, 6 when shaders are done."),
    ];
    pub static EVENT: Register = word("EVENT_WRITE_CONTROL", "Which event", &[EVENTS]);
    pub static RELEASE_EVENT: Register = word("RELEASE_MEM_EVENT", "Which event, and what caches do after it", &[EVENTS, &[
        unexplained("TCL1_VOL_ACTION_ENA", 12, 12).on(GCN),
        unexplained("TC_VOL_ACTION_ENA", 13, 13).on(GCN),
        cache("TC_WB_ACTION_ENA", 15, "Write back L2").on(GCN),
        cache("TCL1_ACTION_ENA", 16, "Invalidate the vector cache").on(GCN),
        cache("TC_ACTION_ENA", 17, "Invalidate L2").on(GCN),
        unexplained("TC_NC_ACTION_ENA", 19, 19).on(ALL_GFX9),
        unexplained("TC_WC_ACTION_ENA", 20, 20).on(ALL_GFX9),
        unexplained("TC_MD_ACTION_ENA", 21, 21).on(ALL_GFX9),
        GLM_WB.at(12, 12), GLM_INV.at(13, 13), GLV_INV.at(14, 14), GL1_INV.at(15, 15),
        GL2_US.at(16, 16), GL2_RANGE.at(18, 17), GL2_DISCARD.at(19, 19), GL2_INV.at(20, 20), GL2_WB.at(21, 21), SEQ.at(23, 22),
        GLK_WB.at(24, 24).on(GFX11.onward()), POLICY, unexplained("EXECUTE", 29, 28), GLK_INV.at(30, 30).on(GFX11.onward()),
        flag("PWS_ENABLE", 31, "Counted", "A later ACQUIRE_MEM can wait for this event.").on(GFX11.onward()),
    ]]);

    pub const DATA_SEL: Field = field("DATA_SEL", 31, 29, "Writes", "What is written after the event.").values(&["NOTHING", "VALUE_32BIT", "VALUE_64BIT", "GPU_CLOCK", "SYSTEM_CLOCK", "GDS"]);
    const SIGNAL: &[Field] = &[
        field("DST_SEL", 17, 16, "Destination", "Whether the write goes through L2.").values(&["MEMORY", "TC_L2"]),
        field("INT_SEL", 26, 24, "Interrupt", "1 and 2 interrupt the host, 2 once the write has landed. 3 only waits for it to land."),
        DATA_SEL,
    ];
    pub static RELEASE_DATA: Register = word("RELEASE_MEM_DATA", "What is written after the event", &[SIGNAL]);
    pub static END_OF_PIPE_DATA: Register = word("EVENT_WRITE_EOP_DATA", "What is written after the event", &[SIGNAL, &[
        field("ADDRESS_HI", 15, 0, "Address, high", "Bits 47:32 of the address."),
    ]]);

    pub static COHER_CNTL: Register = word("CP_COHER_CNTL", "What caches do", &[&[
        field("OTHER_ACTIONS", 17, 0, "Other actions", NAME_ONLY),
        cache("TC_WB_ACTION_ENA", 18, "Write back L2"),
        cache("TCL1_ACTION_ENA", 22, "Invalidate the vector cache"),
        cache("TC_ACTION_ENA", 23, "Invalidate L2"),
        cache("CB_ACTION_ENA", 25, "Flush the colour cache"),
        cache("DB_ACTION_ENA", 26, "Flush the depth cache"),
        cache("SH_KCACHE_ACTION_ENA", 27, "Invalidate the scalar cache"),
        unexplained("SH_KCACHE_VOL_ACTION_ENA", 28, 28),
        cache("SH_ICACHE_ACTION_ENA", 29, "Invalidate the instruction cache"),
        cache("SH_KCACHE_WB_ACTION_ENA", 30, "Write back the scalar cache"),
        ENGINE.at(31, 31).values(&["PFP", "ME"]),
    ]]);
    pub const WAITS_FOR_EVENT: Field = flag("PWS_ENA2", 17, "Wait for an event", "Waits for the event of an earlier RELEASE_MEM.").on(GFX11.onward());
    pub static ACQUIRE_STAGE: Register = word("ACQUIRE_MEM_CONTROL", "Who waits, and for what", &[&[
        field("PWS_STAGE_SEL", 13, 11, "Stage", "Where in the pipeline the wait is.").on(GFX11.onward()).values(&["PRE_DEPTH", "PRE_SHADER", "PRE_COLOR", "PRE_PIX_SHADER", "CP_PFP", "CP_ME"]),
        field("PWS_COUNTER_SEL", 15, 14, "Sort of event", "Which events are counted.").on(GFX11.onward()).values(&["TS", "PS_DONE", "CS_DONE"]),
        WAITS_FOR_EVENT,
        field("PWS_COUNT", 23, 18, "Events ago", "0 waits for the last such event, 1 for the one before.").on(GFX11.onward()),
        ENGINE.at(31, 31).values(&["PFP", "ME"]),
    ]]);

    const GLM_WB: Field = cache("GLM_WB", 4, "Write back metadata").on(GCR);
    const GLM_INV: Field = cache("GLM_INV", 5, "Invalidate metadata").on(GCR);
    const GLK_WB: Field = cache("GLK_WB", 6, "Write back the scalar cache").on(GCR);
    const GLK_INV: Field = cache("GLK_INV", 7, "Invalidate the scalar cache").on(GCR);
    const GLV_INV: Field = cache("GLV_INV", 8, "Invalidate the vector cache").on(GCR);
    const GL1_INV: Field = cache("GL1_INV", 9, "Invalidate L1").on(GCR);
    const GL2_US: Field = unexplained("GL2_US", 10, 10).on(GCR);
    const GL2_RANGE: Field = unexplained("GL2_RANGE", 12, 11).on(GCR);
    const GL2_DISCARD: Field = unexplained("GL2_DISCARD", 13, 13).on(GCR);
    const GL2_INV: Field = cache("GL2_INV", 14, "Invalidate L2").on(GCR);
    const GL2_WB: Field = cache("GL2_WB", 15, "Write back L2").on(GCR);
    const SEQ: Field = field("SEQ", 17, 16, "Order", "The order in which the caches act.").on(GCR).values(&["PARALLEL", "FORWARD", "REVERSE"]);
    pub static GCR_CNTL: Register = word("GCR_CNTL", "What caches do", &[&[
        cache("GLI_INV", 0, "Invalidate the instruction cache").at(1, 0), unexplained("GL1_RANGE", 3, 2),
        GLM_WB, GLM_INV, GLK_WB, GLK_INV, GLV_INV, GL1_INV, GL2_US, GL2_RANGE, GL2_DISCARD, GL2_INV, GL2_WB, SEQ,
        unexplained("RANGE_IS_PA", 18, 18),
    ]]);

    pub const IB_SIZE: Field = field("IB_SIZE", 19, 0, "Size", "The other buffer's length in words.");
    pub const CHAIN: Field = flag("CHAIN", 20, "Chain", "A jump, not a call: this buffer does not go on afterwards.");
    pub static CALL: Register = word("INDIRECT_BUFFER_CONTROL", "How long the other buffer is", &[&[
        IB_SIZE, CHAIN, unexplained("PRE_ENA", 21, 21), unexplained("INHERIT_VMID", 22, 22), unexplained("VALID", 23, 23),
        field("VMID", 27, 24, "Address space", "Whose page tables the buffer runs with."),
        POLICY.at(29, 28), unexplained("PRE_RESUME", 30, 30), unexplained("PRIV", 31, 31),
    ]]);
}

pub use rows::*;

/// The first words of a body. Its length tells apart the forms of queues and generations.
#[rustfmt::skip]
pub fn layout(packet: &Packet) -> &'static [&'static Register] {
    static WAITS: [&Register; 6] = [&WAIT, &ADDRESS_LO, &ADDRESS_HI, &REFERENCE, &MASK, &POLL_INTERVAL];
    static WAITS_WIDE: [&Register; 8] = [&WAIT, &ADDRESS_LO, &ADDRESS_HI, &REFERENCE, &REFERENCE, &MASK, &MASK, &POLL_INTERVAL];
    static WRITES: [&Register; 4] = [&WRITE, &ADDRESS_LO, &ADDRESS_HI, &VALUE];
    static SIGNALS: [&Register; 1] = [&EVENT];
    static RELEASES: [&Register; 6] = [&RELEASE_EVENT, &RELEASE_DATA, &ADDRESS_LO, &ADDRESS_HI, &VALUE, &VALUE];
    static ENDS_PIPE: [&Register; 5] = [&RELEASE_EVENT, &ADDRESS_LO, &END_OF_PIPE_DATA, &VALUE, &VALUE];
    static SYNCS: [&Register; 6] = [&COHER_CNTL, &RANGE, &RANGE, &RANGE, &RANGE, &POLL_INTERVAL];
    static ACQUIRES: [&Register; 7] = [&ACQUIRE_STAGE, &RANGE, &RANGE, &RANGE, &RANGE, &POLL_INTERVAL, &GCR_CNTL];
    static CALLS: [&Register; 3] = [&ADDRESS_LO, &ADDRESS_HI, &CALL];
    static SETS_BASE: [&Register; 3] = [&DATA, &ADDRESS_LO, &ADDRESS_HI];
    static SIZES_AT_OFFSET: [&Register; 2] = [&DATA_OFFSET, &dispatch::INITIATOR];
    static SIZES_AT_ADDRESS: [&Register; 3] = [&ADDRESS_LO, &ADDRESS_HI, &dispatch::INITIATOR];
    match (packet.form(), packet.body.len() + packet.missing_words()) {
        (Body::Wait, 6) => &WAITS,
        (Body::Wait, 8) => &WAITS_WIDE,
        (Body::WriteData, 4..) => &WRITES,
        (Body::Event, _) => &SIGNALS,
        (Body::Release, 6 | 7) => &RELEASES,
        (Body::EndOfPipe, 5) => &ENDS_PIPE,
        (Body::Acquire, 6) => &SYNCS,
        (Body::Acquire, 7) => &ACQUIRES,
        (Body::Call, 3) => &CALLS,
        (Body::SetBase, 3) => &SETS_BASE,
        (Body::IndirectDispatch, 2) => &SIZES_AT_OFFSET,
        (Body::IndirectDispatch, 3) => &SIZES_AT_ADDRESS,
        _ => &[],
    }
}

/// Firmware gives more bits a meaning than any table lists, so those outside a field prove nothing.
pub fn is_open_ended(word: &Register) -> bool {
    WORDS[3..].contains(&word)
}
