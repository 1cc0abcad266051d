//! The words of ALU instructions.

use super::Place;
use crate::bits::{Field, field, flag};
use crate::register::Register;
use crate::target::cap::{CAYMAN, R600, R700, TERASCALE};

const CHANNELS: &[&str] = &["X", "Y", "Z", "W"];
const SELECT: &str = "0 to 127 are temporaries, 128 to 191 locked constants, and the rest special.";
const RELATIVE: &str = "Add the index that INDEX_MODE names to the register's number.";
const CHANNEL: &str = "The channel to read. For a literal, which of the group's four.";
const NEGATE: &str = "Flip the operand's sign bit.";
const ABSOLUTE: &str = "Clear the operand's sign bit, before any negation.";
const OFFSET: &str = "One bit of a constant that is added to the LDS address.";

word!(word0, 0, "ALU_WORD0", "The first two sources", &[], {
    SRC0_SEL = field("SRC0_SEL", 8, 0, "Source 0", SELECT);
    SRC0_REL = flag("SRC0_REL", 9, "Relative", RELATIVE);
    SRC0_CHAN = field("SRC0_CHAN", 11, 10, "Channel", CHANNEL).values(CHANNELS);
    SRC0_NEG = flag("SRC0_NEG", 12, "Negate", NEGATE);
    SRC1_SEL = field("SRC1_SEL", 21, 13, "Source 1", SELECT);
    SRC1_REL = flag("SRC1_REL", 22, "Relative", RELATIVE);
    SRC1_CHAN = field("SRC1_CHAN", 24, 23, "Channel", CHANNEL).values(CHANNELS);
    SRC1_NEG = flag("SRC1_NEG", 25, "Negate", NEGATE);
    INDEX_MODE =
        field("INDEX_MODE", 28, 26, "Index", "What a relative operand adds.").values(&["AR.x"]);
    PRED_SEL = field("PRED_SEL", 30, 29, "Predicate", "Which threads run the instruction.")
        .values(&["always", "", "where the predicate is 0", "where the predicate is 1"]);
    LAST = flag("LAST", 31, "Last", "The instruction closes its group: the * of the source.");
});

word!(result, 1, "ALU_WORD1", "The destination", &[], {
    BANK_SWIZZLE = field(
        "BANK_SWIZZLE",
        20,
        18,
        "Bank swizzle",
        "The cycle in which each source is read, so that a group shares the read ports.",
    )
    .values(&[
        "VEC_012/SCL_210",
        "VEC_021/SCL_122",
        "VEC_120/SCL_212",
        "VEC_102/SCL_221",
        "VEC_201",
        "VEC_210",
    ]);
    DST_GPR = field("DST_GPR", 27, 21, "Destination", "The temporary to write.");
    DST_REL = flag("DST_REL", 28, "Relative", RELATIVE);
    DST_CHAN = field(
        "DST_CHAN",
        30,
        29,
        "Channel",
        "The channel to write, which also picks the vector unit.",
    )
    .values(CHANNELS);
    CLAMP = flag("CLAMP", 31, "Saturate", "Clamp the result to the range 0.0 to 1.0.");
});

const OMOD: Field = field("OMOD", 6, 5, "Output modifier", "Scales a float result.")
    .values(&["none", "times 2", "times 4", "halved"]);

word!(op2_word1, 1, "ALU_WORD1_OP2", "The opcode and destination", result::WORD.fields[0], {
    SRC0_ABS = flag("SRC0_ABS", 0, "Absolute", ABSOLUTE);
    SRC1_ABS = flag("SRC1_ABS", 1, "Absolute", ABSOLUTE);
    UPDATE_EXECUTE_MASK = flag(
        "UPDATE_EXECUTE_MASK",
        2,
        "Sets active threads",
        "Threads that fail the comparison go inactive after the clause.",
    );
    UPDATE_PRED = flag(
        "UPDATE_PRED",
        3,
        "Sets the predicate",
        "The comparison's result becomes the predicate.",
    );
    WRITE_MASK = flag(
        "WRITE_MASK",
        4,
        "Write",
        "Write the destination. When clear, the result reaches only PV or PS.",
    );
    FOG_MERGE = flag("FOG_MERGE", 5, "Fog merge", "Merge the fog factor into the result.").on(R600);
    OMOD_R600 = OMOD.at(7, 6).on(R600);
    OMOD_LATER = OMOD.on(R700.to(CAYMAN));
    ALU_INST_R600 = field("ALU_INST", 17, 8, "Opcode", "The operation.").on(R600);
    ALU_INST_LATER = ALU_INST_R600.field.at(17, 7).on(R700.to(CAYMAN));
});

/// Where LLVM puts the output modifier on every GPU, the R600 family included.
pub static LLVM_OMOD: Place = Place { word: 1, field: OMOD };
/// Not zero in a three-source instruction, whose opcode reaches into these bits.
pub static ENCODING: Place = Place { word: 1, field: field("ENCODING", 17, 15, "", "") };

word!(
    op3_word1,
    1,
    "ALU_WORD1_OP3",
    "The third source, opcode and destination",
    result::WORD.fields[0],
    {
        SRC2_SEL = field("SRC2_SEL", 8, 0, "Source 2", SELECT);
        SRC2_REL = flag("SRC2_REL", 9, "Relative", RELATIVE);
        SRC2_CHAN = field("SRC2_CHAN", 11, 10, "Channel", CHANNEL).values(CHANNELS);
        SRC2_NEG = flag("SRC2_NEG", 12, "Negate", NEGATE);
        ALU_INST = field("ALU_INST", 17, 13, "Opcode", "The operation.");
    }
);

const LDS_REST0: &[Field] = {
    use word0::*;
    &[
        SRC0_SEL.field,
        SRC0_REL.field,
        SRC0_CHAN.field,
        SRC1_SEL.field,
        SRC1_REL.field,
        SRC1_CHAN.field,
        INDEX_MODE.field,
        PRED_SEL.field,
        LAST.field,
    ]
};

word!(lds_word0, 0, "ALU_WORD0_LDS_IDX_OP", "The address and the value", LDS_REST0, {
    IDX_OFFSET_4 = flag("IDX_OFFSET_4", 12, "Offset", OFFSET);
    IDX_OFFSET_5 = flag("IDX_OFFSET_5", 25, "Offset", OFFSET);
});

const LDS_REST1: &[Field] = {
    use op3_word1::*;
    &[
        SRC2_SEL.field,
        SRC2_REL.field,
        SRC2_CHAN.field,
        ALU_INST.field,
        result::BANK_SWIZZLE.field,
        result::DST_CHAN.field,
    ]
};

word!(lds_word1, 1, "ALU_WORD1_LDS_IDX_OP", "The LDS operation", LDS_REST1, {
    IDX_OFFSET_1 = flag("IDX_OFFSET_1", 12, "Offset", OFFSET);
    LDS_OP =
        field("LDS_OP", 26, 21, "Operation", "The LDS operation. From 32 up, it queues a result.");
    IDX_OFFSET_0 = flag("IDX_OFFSET_0", 27, "Offset", OFFSET);
    IDX_OFFSET_2 = flag("IDX_OFFSET_2", 28, "Offset", OFFSET);
    IDX_OFFSET_3 = flag("IDX_OFFSET_3", 31, "Offset", OFFSET);
});

word!(literal, 0, "LITERAL", "A constant that the group reads", &[], {
    VALUE = field("VALUE", 31, 0, "Value", "The same 32 bits serve as an integer or a float.");
});
