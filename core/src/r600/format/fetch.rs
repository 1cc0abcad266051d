//! The words of texture and vertex fetches. Each fetch has a fourth word of padding.

use super::{Place, SELECTS};
use crate::bits::{Field, field, flag};
use crate::register::Register;
use crate::register::r600::{EARLY, LATE};
use crate::target::Cap;
use crate::target::cap::{CAYMAN, R700, TERASCALE};

const MEGA_FETCHES: Cap = TERASCALE.without(CAYMAN);
const COORDINATES: &[&str] = &["texels", "normalized"];
const COORDINATE: &str = "Whether this coordinate counts texels (U) or runs from 0 to 1 (N).";
const OFFSET: &str = "A signed offset that is added to this coordinate.";
const INDEX_MODE: &str = "The index register, if any, that is added to the id.";
const ALT_CONST: Field =
    flag("ALT_CONST", 24, "Other resources", "Use the resources of the neighbouring shader stage.")
        .on(R700.to(CAYMAN));

word!(address, 0, "FETCH_WORD0", "The source", &[], {
    FETCH_WHOLE_QUAD =
        flag("FETCH_WHOLE_QUAD", 7, "Whole quads", "Fetch for inactive pixels of a quad too.");
    SRC_GPR =
        field("SRC_GPR", 22, 16, "Source", "The register that holds the address or coordinates.");
    SRC_REL = flag("SRC_REL", 23, "Relative", "Add the loop index to the register's number.");
});

word!(result, 1, "FETCH_WORD1", "The destination", &[], {
    DST_GPR = field("DST_GPR", 6, 0, "Destination", "The register to write.");
    DST_REL = flag("DST_REL", 7, "Relative", "Add the loop index to the register's number.");
    DST_SEL_X = field("DST_SEL_X", 11, 9, "X", "What is written to X.").values(SELECTS);
    DST_SEL_Y = field("DST_SEL_Y", 14, 12, "Y", "What is written to Y.").values(SELECTS);
    DST_SEL_Z = field("DST_SEL_Z", 17, 15, "Z", "What is written to Z.").values(SELECTS);
    DST_SEL_W = field("DST_SEL_W", 20, 18, "W", "What is written to W.").values(SELECTS);
});

word!(tex_word0, 0, "TEX_WORD0", "The operation, texture and source", address::WORD.fields[0], {
    TEX_INST = field("TEX_INST", 4, 0, "Opcode", "The texture operation.");
    BC_FRAC_MODE = flag(
        "BC_FRAC_MODE",
        5,
        "Fractions",
        "Fetch black texels and a white border, which yields the border's share.",
    )
    .on(EARLY);
    INST_MOD = field("INST_MOD", 6, 5, "Modifier", "Picks a variant of the opcode.").on(LATE);
    RESOURCE_ID = field("RESOURCE_ID", 15, 8, "Texture", "Which texture to read.");
    OTHER_STAGE = ALT_CONST;
    RESOURCE_INDEX_MODE =
        field("RESOURCE_INDEX_MODE", 26, 25, "Texture index", INDEX_MODE).on(LATE);
    SAMPLER_INDEX_MODE = field("SAMPLER_INDEX_MODE", 28, 27, "Sampler index", INDEX_MODE).on(LATE);
});

word!(tex_word1, 1, "TEX_WORD1", "The destination and coordinate types", result::WORD.fields[0], {
    LOD_BIAS = field(
        "LOD_BIAS",
        27,
        21,
        "Detail bias",
        "A fixed-point number that is added to the level of detail.",
    );
    COORD_TYPE_X = flag("COORD_TYPE_X", 28, "X type", COORDINATE).values(COORDINATES);
    COORD_TYPE_Y = flag("COORD_TYPE_Y", 29, "Y type", COORDINATE).values(COORDINATES);
    COORD_TYPE_Z = flag("COORD_TYPE_Z", 30, "Z type", COORDINATE).values(COORDINATES);
    COORD_TYPE_W = flag("COORD_TYPE_W", 31, "W type", COORDINATE).values(COORDINATES);
});

word!(tex_word2, 2, "TEX_WORD2", "The offsets, sampler and source channels", &[], {
    OFFSET_X = field("OFFSET_X", 4, 0, "X offset", OFFSET);
    OFFSET_Y = field("OFFSET_Y", 9, 5, "Y offset", OFFSET);
    OFFSET_Z = field("OFFSET_Z", 14, 10, "Z offset", OFFSET);
    SAMPLER_ID =
        field("SAMPLER_ID", 19, 15, "Sampler", "Which filtering and wrapping state to use.");
    SRC_SEL_X = field("SRC_SEL_X", 22, 20, "X", "What serves as the X coordinate.").values(SELECTS);
    SRC_SEL_Y = field("SRC_SEL_Y", 25, 23, "Y", "What serves as the Y coordinate.").values(SELECTS);
    SRC_SEL_Z = field("SRC_SEL_Z", 28, 26, "Z", "What serves as the Z coordinate.").values(SELECTS);
    SRC_SEL_W = field("SRC_SEL_W", 31, 29, "W", "What serves as the W coordinate.").values(SELECTS);
});

word!(vtx_word0, 0, "VTX_WORD0", "The buffer and source", address::WORD.fields[0], {
    VTX_INST = field("VTX_INST", 4, 0, "Opcode", "The vertex fetch operation.");
    FETCH_TYPE = field("FETCH_TYPE", 6, 5, "Index offset", "Which base is added to the index.")
        .values(&["vertex", "instance", "none"]);
    BUFFER_ID = field("BUFFER_ID", 15, 8, "Buffer", "Which buffer to read.");
    SRC_SEL_X =
        field("SRC_SEL_X", 25, 24, "Channel", "The channel that holds the index.").values(SELECTS);
    MEGA_FETCH_COUNT = field(
        "MEGA_FETCH_COUNT",
        31,
        26,
        "Fetch size",
        "How many bytes to bring into the cache at once.",
    )
    .on(MEGA_FETCHES);
    SRC_SEL_Y = field(
        "SRC_SEL_Y",
        27,
        26,
        "Second channel",
        "The channel that holds a structured read's offset.",
    )
    .values(SELECTS)
    .on(CAYMAN);
    STRUCTURED_READ =
        field("STRUCTURED_READ", 29, 28, "Structured", "Read a structured buffer.").on(CAYMAN);
    LDS_REQ =
        flag("LDS_REQ", 30, "To LDS", "Send the data to LDS instead of a register.").on(CAYMAN);
    COALESCED_READ = flag(
        "COALESCED_READ",
        31,
        "Coalesced",
        "Neighbouring threads read neighbouring addresses.",
    )
    .on(CAYMAN);
});

word!(vtx_word1, 1, "VTX_WORD1", "The destination and data format", result::WORD.fields[0], {
    USE_CONST_FIELDS = flag(
        "USE_CONST_FIELDS",
        21,
        "Buffer's format",
        "Take the format from the buffer, not from the next four fields.",
    );
    DATA_FORMAT =
        field("DATA_FORMAT", 27, 22, "Format", "The number and width of the channels in memory.");
    NUM_FORMAT_ALL =
        field("NUM_FORMAT_ALL", 29, 28, "Number format", "How the stored bits become a value.")
            .values(&["normalized", "integer", "scaled"]);
    FORMAT_COMP_ALL = flag("FORMAT_COMP_ALL", 30, "Signed", "The channels are signed.");
    SRF_MODE_ALL = flag(
        "SRF_MODE_ALL",
        31,
        "Signed fractions",
        "How a signed normalized value maps to the range -1 to 1.",
    );
});

word!(vtx_word2, 2, "VTX_WORD2", "The offset", &[ALT_CONST.at(20, 20)], {
    BYTE_OFFSET = field("OFFSET", 15, 0, "Offset", "Bytes that are added to the address.");
    ENDIAN_SWAP =
        field("ENDIAN_SWAP", 17, 16, "Byte swap", "Whether to reverse the bytes of each value.");
    CONST_BUF_NO_STRIDE =
        flag("CONST_BUF_NO_STRIDE", 18, "No stride", "Treat the buffer's stride as 0.");
    MEGA_FETCH =
        flag("MEGA_FETCH", 19, "Mega fetch", "Start a new fetch of MEGA_FETCH_COUNT bytes.")
            .on(MEGA_FETCHES);
    BUFFER_INDEX_MODE = field("BUFFER_INDEX_MODE", 22, 21, "Buffer index", INDEX_MODE).on(LATE);
});

word!(padding, 3, "PADDING", "Fills the fetch to 16 bytes", &[], {});
