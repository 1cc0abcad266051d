//! What the GPU and its drivers record of a fault or a hang. Layouts and names are Linux's.

use super::rows::{ALL_GFX9, ALL_GFX10, ALL_GFX11, GFX10_AND_11, TO_GFX8, TO_GFX11, unexplained};
use super::{Register, word};
use crate::bits::{Field, field, flag};
use crate::target::cap::{AMDGCN, Cap, GCN, GFX6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX12};

const FROM_GFX9: Cap = GFX9.to(GFX12);
const RDNA: Cap = GFX10.to(GFX12);

#[rustfmt::skip]
mod rows {
    use super::*;

    const VMID: Field = field("VMID", 23, 20, "Address space", "Whose page tables were used. 0 is the kernel driver's and the firmware's; the others are programs'.");
    const ATOMIC: Field = flag("ATOMIC", 19, "Atomic", "The access was an atomic operation.");
    const RW: Field = flag("RW", 18, "Write", "The access was a write, not a read.");
    const VFID: Field = field("VFID", 28, 25, "Which virtual function", "Which virtual GPU made the access.");
    const CID: Field = field("CID", 17, 9, "Client", "Which block made the access. TCP is a shader's vector memory, SQC its scalar memory and instructions, and CPF, CPC and CPG the command processor.");

    const SHARED: &[Field] = &[
        flag("MORE_FAULTS", 0, "More faults", "Other faults came before this status was cleared. It describes only the first."),
        field("WALKER_ERROR", 3, 1, "Walker error", "The walk of the page tables failed. What each value means is not public."),
        field("PERMISSION_FAULTS", 7, 4, "What the page lacks", "From the lowest bit: the page is not mapped, not readable, not writable, not executable."),
        unexplained("MAPPING_ERROR", 8, 8),
        RW, ATOMIC, VMID,
        flag("VF", 24, "Virtual function", "The access came from a virtual GPU."),
        VFID.on(ALL_GFX9.or(ALL_GFX11)),
        VFID.at(29, 25).on(ALL_GFX10.or(GFX12)),
        unexplained("UCE", 29, 29).on(ALL_GFX9),
        unexplained("UCE", 31, 31).on(GFX12),
        unexplained("PRT", 29, 29).on(ALL_GFX11),
        unexplained("PRT", 30, 30).on(GFX12),
        flag("FED", 30, "Poisoned data", "Linux treats this as a hardware memory error, not as a bad address.").on(ALL_GFX9.or(ALL_GFX11)),
    ];

    const GRAPHICS_CLIENTS: &[Field] = &[
        CID.on(ALL_GFX9).values(&["CB", "DB", "IA", "WD", "CPF", "CPC", "CPG", "RLC", "TCP", "SQC (inst)", "SQC (data)", "SQG", "PA"]),
        CID.on(GFX10_AND_11).values(&["CB/DB", "", "GE1", "GE2", "CPF", "CPC", "CPG", "RLC", "TCP", "SQC (inst)", "SQC (data)", "SQG", "", "SDMA0", "SDMA1", "GCR", "SDMA2", "SDMA3"]),
        CID.on(GFX12).values(&["CB", "DB", "GE1", "GE2", "CPF", "CPC", "CPG", "RLC", "TCP", "SQC (inst)", "SQC (data)", "SQG/PC/SC", "", "SDMA0", "SDMA1", "GCR", "", "", "WGS", "DSM", "PA"]),
    ];
    const MEDIA_CLIENTS: &[Field] = &[
        Field { meaning: "Which block made the access: a copy engine, the video or display hardware, or firmware. Each chip numbers them in its own way.", ..CID }.on(FROM_GFX9),
    ];

    const GRAPHICS: &str = "A page fault in the graphics and compute hub";
    const MEDIA: &str = "A page fault in the multimedia hub";
    pub static VM_L2: Register = word("VM_L2_PROTECTION_FAULT_STATUS", GRAPHICS, ALL_GFX9, &[SHARED, GRAPHICS_CLIENTS]);
    /// GFX9 has one name for both hubs' registers.
    pub static VM_L2_MEDIA: Register = word("VM_L2_PROTECTION_FAULT_STATUS", MEDIA, ALL_GFX9, &[SHARED, MEDIA_CLIENTS]);
    pub static GCVM_L2: Register = word("GCVM_L2_PROTECTION_FAULT_STATUS", GRAPHICS, RDNA, &[SHARED, GRAPHICS_CLIENTS]);
    pub static MMVM_L2: Register = word("MMVM_L2_PROTECTION_FAULT_STATUS", MEDIA, RDNA, &[SHARED, MEDIA_CLIENTS]);

    const CLIENT_ID: Field = field("MEMORY_CLIENT_ID", 20, 12, "Client", "Which block made the access.");
    pub static VM_CONTEXT1: Register = word("VM_CONTEXT1_PROTECTION_FAULT_STATUS", "A page fault", TO_GFX8, &[&[
        field("PROTECTIONS", 7, 0, "What the page lacks", "Any of bits 2:0: the page is not mapped. Bits 3, 4 and 5: it is not readable, writable or executable."),
        CLIENT_ID.at(19, 12).on(GFX6),
        CLIENT_ID.on(GFX7.onward()),
        Field { name: "MEMORY_CLIENT_RW", ..RW }.at(24, 24),
        VMID.at(28, 25),
        ATOMIC.at(29, 29).on(GFX8),
    ]]);
    pub static MCCLIENT: Register = word("VM_CONTEXT1_PROTECTION_FAULT_MCCLIENT", "The name of the block that faulted", TO_GFX8, &[&[
        field("NAME", 31, 0, "Name", "Up to four letters, the first in the top byte."),
    ]]);

    const fn busy(name: &'static str, bit: u8, block: &'static str) -> Field {
        flag(name, bit, block, "This block has work in hand. In a hang, it is stuck or waits for a later one.")
    }
    pub static GRBM_STATUS: Register = word("GRBM_STATUS", "Which blocks of the graphics engine are busy", GFX6.to(GFX12), &[&[
        unexplained("ME0PIPE0_CMDFIFO_AVAIL", 3, 0),
        unexplained("SRBM_RQ_PENDING", 5, 5).on(TO_GFX8),
        unexplained("RSMU_RQ_PENDING", 5, 5).on(GFX9.to(GFX10).or(GFX11)),
        unexplained("SDMA_RQ_PENDING", 6, 6).on(GFX11.onward()),
        unexplained("ME0PIPE0_CF_RQ_PENDING", 7, 7),
        unexplained("ME0PIPE0_PF_RQ_PENDING", 8, 8),
        unexplained("GDS_DMA_RQ_PENDING", 9, 9).on(TO_GFX11),
        unexplained("SC_CLEAN", 11, 11).on(GFX12),
        unexplained("DB_CLEAN", 12, 12),
        unexplained("CB_CLEAN", 13, 13),
        busy("TA_BUSY", 14, "Vector memory addressing"),
        busy("GDS_BUSY", 15, "Global data share").on(TO_GFX11),
        unexplained("WD_BUSY_NO_DMA", 16, 16).on(GCN),
        unexplained("GE_BUSY_NO_DMA", 16, 16).on(RDNA),
        busy("VGT_BUSY", 17, "Vertex grouper").on(GCN),
        unexplained("IA_BUSY_NO_DMA", 18, 18).on(GCN),
        busy("IA_BUSY", 19, "Input assembler").on(GCN),
        busy("SX_BUSY", 20, "Shader export"),
        busy("WD_BUSY", 21, "Work distributor").on(GCN),
        busy("GE_BUSY", 21, "Geometry engine").on(RDNA),
        busy("SPI_BUSY", 22, "Wave launcher"),
        busy("BCI_BUSY", 23, "Barycentric interpolator"),
        busy("SC_BUSY", 24, "Scan converter"),
        busy("PA_BUSY", 25, "Primitive assembler"),
        busy("DB_BUSY", 26, "Depth block"),
        unexplained("ANY_ACTIVE", 27, 27).on(GFX11.onward()),
        busy("CP_COHERENCY_BUSY", 28, "Cache flush"),
        busy("CP_BUSY", 29, "Command processor"),
        busy("CB_BUSY", 30, "Colour block"),
        flag("GUI_ACTIVE", 31, "Active", "The engine is not idle."),
    ]]);

    // The rest are no registers of the GPU. They hold what a log says in text.
    pub static ADDRESS_LO: Register = word("FAULT_ADDRESS_LO", "Where the fault was", AMDGCN, &[&[
        field("ADDRESS_LO", 31, 0, "Address, low", "Logs give the start of the 4 KiB page, not the byte."),
    ]]);
    pub static ADDRESS_HI: Register = word("FAULT_ADDRESS_HI", "The top of the fault's address", AMDGCN, &[&[
        field("ADDRESS_HI", 31, 0, "Address, high", "Bits 63:32 of the address."),
    ]]);
    pub static REASON: Register = word("FAULT_REASON", "The reason that ROCm's runtime gives", AMDGCN, &[&[
        field("REASON", 3, 0, "Reason", "What follows `Memory access fault by GPU node`, or `HW Exception`.")
            .values(&["UNKNOWN", "NOT_PRESENT", "READ_ONLY", "NO_EXECUTE", "HOST_ONLY", "ECC", "HANG"]),
    ]]);
    pub static HSA_STATUS: Register = word("HSA_STATUS", "An error code of ROCm's runtime", AMDGCN, &[&[
        field("CODE", 31, 0, "Code", "An hsa_status_t."),
    ]]);
    pub static SQ_INTERRUPT: Register = word("SQ_INTERRUPT", "A wave's error, from an sq_intr line", AMDGCN, &[&[
        field("ERR_TYPE", 3, 0, "Error", "What the wave ran into.").values(&["EDC_FUE", "ILLEGAL_INST", "MEMVIOL", "EDC_FED"]),
    ]]);
    pub static RING_TIMEOUT: Register = word("RING_TIMEOUT", "A queue that stopped making progress", AMDGCN, &[&[
        field("RING", 7, 0, "Ring", "Which sort of queue it is.").values(&["OTHER", "GRAPHICS", "COMPUTE", "COPY", "VIDEO"]),
        field("UNFINISHED", 31, 8, "Unfinished jobs", "The emitted sequence number less the signalled one, or 0 if the log does not say."),
    ]]);
    pub static COMMAND_ERROR: Register = word("COMMAND_ERROR", "What the command processor refused", AMDGCN, &[&[
        field("ILLEGAL", 1, 0, "Illegal", "What the log calls illegal in the command stream.").values(&["REGISTER", "INSTRUCTION", "OPCODE"]),
    ]]);
    pub static REPEATS: Register = word("FAULT_REPEATS", "How often the log has it", AMDGCN, &[&[
        field("TIMES", 31, 0, "Times", "Linux limits the rate of these messages, so there may have been more."),
    ]]);
}

pub use rows::*;
