//! The words of control-flow instructions.

use super::{Place, SELECTS};
use crate::bits::{Field, field, flag};
use crate::register::Register;
use crate::register::r600::{EARLY, LATE};
use crate::target::cap::{CAYMAN, R600, R700, TERASCALE};

const ADDR: Field =
    field("ADDR", 31, 0, "Address", "The 8-byte slot to jump to, or where the clause starts.");
const CF_INST: Field = field("CF_INST", 29, 23, "Opcode", "The control-flow operation.");
const BARRIER: Field = flag("BARRIER", 31, "Barrier", "Wait for all earlier instructions first.");
const WHOLE_QUAD_MODE: Field =
    flag("WHOLE_QUAD_MODE", 30, "Whole quads", "Run all four pixels of a quad if any is active.");
const VALID_PIXEL_MODE: Field =
    flag("VALID_PIXEL_MODE", 22, "Valid pixels", "Treat killed pixels as inactive.");
const LOCK_MODES: &[&str] = &["no lock", "16 constants", "32 constants", "32, by loop index"];

word!(word0, 0, "CF_WORD0", "Where to go", &[], {
    ADDR_EARLY = ADDR.on(EARLY);
    ADDR_LATE = ADDR.at(23, 0).on(LATE);
    JUMPTABLE_SEL = field(
        "JUMPTABLE_SEL",
        26,
        24,
        "Jump table",
        "What a JUMPTABLE instruction adds to the address.",
    )
    .on(LATE);
});

word!(
    word1,
    1,
    "CF_WORD1",
    "What to do",
    &[BARRIER, WHOLE_QUAD_MODE, VALID_PIXEL_MODE.on(EARLY), VALID_PIXEL_MODE.at(20, 20).on(LATE)],
    {
        POP_COUNT = field(
            "POP_COUNT",
            2,
            0,
            "Pops",
            "Stack levels to pop. A jump pops them only when it is taken.",
        );
        CF_CONST = field(
            "CF_CONST",
            7,
            3,
            "Constant",
            "The loop or boolean constant that the instruction reads.",
        );
        COND = field("COND", 9, 8, "Condition", "Which threads pass.").values(&[
            "active",
            "none",
            "boolean set",
            "boolean clear",
        ]);
        COUNT_EARLY = field("COUNT", 12, 10, "Count", "Fetches in the clause, less one.").on(EARLY);
        COUNT_LATE = COUNT_EARLY.field.at(15, 10).on(LATE);
        CALL_COUNT =
            field("CALL_COUNT", 18, 13, "Call depth", "What a CALL adds to the nesting counter.")
                .on(EARLY);
        COUNT_3 = flag(
            "COUNT_3",
            19,
            "Count, bit 3",
            "The fourth bit of COUNT, added when clauses grew to 16 fetches.",
        )
        .on(R700);
        END_OF_PROGRAM = flag(
            "END_OF_PROGRAM",
            21,
            "End",
            "This is the last instruction. Cayman has an END opcode instead.",
        );
        CF_INST_EARLY = CF_INST.on(EARLY);
        CF_INST_LATE = CF_INST.at(29, 22).on(LATE);
    }
);

/// Bit 31 of the second word, in every control-flow format.
pub static WAIT: Place = Place { word: 1, field: BARRIER };

word!(alu_word0, 0, "CF_ALU_WORD0", "Where the clause is", &[], {
    ADDRESS = ADDR.at(21, 0);
    KCACHE_BANK0 =
        field("KCACHE_BANK0", 25, 22, "KC0 buffer", "The constant buffer that KC0 shows.");
    KCACHE_BANK1 =
        field("KCACHE_BANK1", 29, 26, "KC1 buffer", "The constant buffer that KC1 shows.");
    KCACHE_MODE0 = field("KCACHE_MODE0", 31, 30, "KC0 lock", "How many constants KC0 locks.")
        .values(LOCK_MODES);
});

word!(alu_word1, 1, "CF_ALU_WORD1", "How the clause runs", &[BARRIER, WHOLE_QUAD_MODE], {
    KCACHE_MODE1 =
        field("KCACHE_MODE1", 1, 0, "KC1 lock", "How many constants KC1 locks.").values(LOCK_MODES);
    KCACHE_ADDR0 = field("KCACHE_ADDR0", 9, 2, "KC0 line", "KC0's first constant, in lines of 16.");
    KCACHE_ADDR1 =
        field("KCACHE_ADDR1", 17, 10, "KC1 line", "KC1's first constant, in lines of 16.");
    COUNT = field("COUNT", 24, 18, "Count", "Slots in the clause, literals included, less one.");
    USES_WATERFALL = flag(
        "USES_WATERFALL",
        25,
        "Waterfall",
        "The clause indexes constants by a value that differs between threads.",
    )
    .on(R600);
    ALT_CONST = flag(
        "ALT_CONST",
        25,
        "Other constants",
        "Read the constants of the neighbouring shader stage.",
    )
    .on(R700.to(CAYMAN));
    INST = CF_INST.at(29, 26);
});

word!(export_word0, 0, "CF_ALLOC_EXPORT_WORD0", "What to write, and where", &[], {
    ARRAY_BASE = field(
        "ARRAY_BASE",
        12,
        0,
        "Base",
        "The target's number, or the first word of the buffer to write.",
    );
    TYPE = field(
        "TYPE",
        14,
        13,
        "Type",
        "For an export: pixel, position or parameter. For memory: direct or indexed.",
    );
    RW_GPR = field("RW_GPR", 21, 15, "Data", "The register that holds the data.");
    RW_REL = flag("RW_REL", 22, "Relative", "Add the loop index to the register's number.");
    INDEX_GPR = field(
        "INDEX_GPR",
        29,
        23,
        "Index",
        "The register that holds the address of an indexed write.",
    );
    ELEM_SIZE = field("ELEM_SIZE", 31, 30, "Element size", "Words in an element, less one.");
});

const RAT_REST: &[Field] = {
    use export_word0::*;
    &[TYPE.field, RW_GPR.field, RW_REL.field, INDEX_GPR.field, ELEM_SIZE.field]
};

word!(
    rat_word0,
    0,
    "CF_ALLOC_EXPORT_WORD0_RAT",
    "What to write to a random-access target",
    RAT_REST,
    {
        RAT_ID = field(
            "RAT_ID",
            3,
            0,
            "Target",
            "Which random-access target (buffer or image) to write.",
        );
        RAT_INST = field("RAT_INST", 9, 4, "Operation", "The store or atomic operation.");
        RAT_INDEX_MODE = field(
            "RAT_INDEX_MODE",
            12,
            11,
            "Target index",
            "The index register, if any, that is added to RAT_ID.",
        );
    }
);

const BURST_COUNT: Field =
    field("BURST_COUNT", 20, 17, "Burst", "Consecutive registers to write, less one.");
const EXPORT_REST: &[Field] = &[
    BURST_COUNT.on(EARLY),
    BURST_COUNT.at(19, 16).on(LATE),
    VALID_PIXEL_MODE.on(EARLY),
    VALID_PIXEL_MODE.at(20, 20).on(LATE),
    word1::END_OF_PROGRAM.field,
    word1::CF_INST_EARLY.field,
    word1::CF_INST_LATE.field,
    WHOLE_QUAD_MODE.on(EARLY),
    flag("MARK", 30, "Acknowledge", "Ask memory to acknowledge the write.").on(LATE),
    BARRIER,
];

word!(swizzle_word1, 1, "CF_ALLOC_EXPORT_WORD1_SWIZ", "Which channels to export", EXPORT_REST, {
    SEL_X = field("SEL_X", 2, 0, "X", "What is exported as X.").values(SELECTS);
    SEL_Y = field("SEL_Y", 5, 3, "Y", "What is exported as Y.").values(SELECTS);
    SEL_Z = field("SEL_Z", 8, 6, "Z", "What is exported as Z.").values(SELECTS);
    SEL_W = field("SEL_W", 11, 9, "W", "What is exported as W.").values(SELECTS);
});

word!(buffer_word1, 1, "CF_ALLOC_EXPORT_WORD1_BUF", "Which channels to store", EXPORT_REST, {
    ARRAY_SIZE = field("ARRAY_SIZE", 11, 0, "Size", "The buffer's size, for clamping the index.");
    COMP_MASK = field(
        "COMP_MASK",
        15,
        12,
        "Channels",
        "One bit for each channel that is written, X lowest.",
    );
});
