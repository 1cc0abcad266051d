//! Short definitions of the terms of art.

#[derive(Debug, PartialEq, Eq)]
pub struct Term {
    pub name: &'static str,
    /// Other words for it. Plurals in `s` need no entry.
    pub also: &'static [&'static str],
    pub definition: &'static str,
    /// CUDA's word for it, or nothing.
    pub in_cuda: &'static str,
}

const fn term(name: &'static str, also: &'static [&'static str], definition: &'static str) -> Term {
    Term { name, also, definition, in_cuda: "" }
}

impl Term {
    const fn cuda(self, in_cuda: &'static str) -> Term {
        Term { in_cuda, ..self }
    }
}

#[rustfmt::skip]
pub static TERMS: &[Term] = &[
    term("AGPR", &[], "An accumulation register: a vector register that matrix instructions keep their running sums in. gfx908 has a separate file of them; from gfx90a they share one file with the VGPRs."),
    term("AQL packet", &[], "The 64 bytes that a runtime writes into a queue to ask for one dispatch: its sizes, and the addresses of the kernel descriptor and the arguments."),
    term("buffer descriptor", &[], "Four SGPRs that give a buffer instruction an address, a size and a format. An access past the size reads zero and writes nothing."),
    term("channel", &[], "One of the four 32-bit parts of an R600 register, called X, Y, Z and W."),
    term("clause", &[], "On R600, a run of instructions of one kind, arithmetic or fetch, that a single control-flow instruction starts."),
    term("code object", &[], "The ELF file that holds compiled kernels, each with its kernel descriptor and metadata.").cuda("cubin"),
    term("command processor", &[], "The part of the GPU that reads work from queues, writes the hardware registers and starts each dispatch."),
    term("compute unit", &[], "A few SIMDs and the LDS that they share. All the waves of a workgroup run on one compute unit, or from GFX10 on a pair of them called a WGP.").cuda("streaming multiprocessor (SM)"),
    term("config stream", &["stream"], "The list of register/value pairs that LLVM writes into `.AMDGPU.config` for a graphics driver, which must set those registers before it runs the program."),
    term("control-flow stack", &["stack"], "On R600, where the hardware remembers which lanes were active before each open loop or branch. A program declares how many entries it needs."),
    term("denormal", &[], "A floating-point number too close to zero for the normal format. A wave can preserve denormals or flush them to zero."),
    term("directive", &[], "A line of assembly that speaks to the assembler and is no instruction. Each `.amdhsa_` directive sets one fact of a kernel descriptor."),
    term("dispatch", &[], "One launch of a kernel, over a grid of workgroups.").cuda("launch"),
    term("DPP", &[], "Data-parallel primitives: a control on a vector instruction that makes each lane take its operand from another lane.").cuda("warp shuffle"),
    term("EXEC", &[], "The mask with one bit for each lane of a wave. A vector instruction works only in the lanes whose bit is set.").cuda("active mask"),
    term("field", &[], "A run of bits in a register that holds one setting. `5:0` means bits 5 down to 0, where bit 0 is the least significant."),
    term("finalizer", &[], "The last R600 pass of LLVM. It turns loops and branches into control-flow instructions with addresses, and counts the stack that they need."),
    term("GPR", &["temporary", "temporaries"], "A general-purpose register of R600, T0 to T127. Each has four channels, and each lane has its own."),
    term("granule", &[], "The step in which a resource is counted or handed out. A request is rounded up to whole granules."),
    term("grid", &[], "All the work-items of a dispatch. AMD's packet counts it in work-items, where CUDA and HIP count it in blocks.").cuda("gridDim × blockDim"),
    term("kernarg", &[], "The block of memory that holds a kernel's arguments. A user SGPR pair points to it.").cuda("kernel parameters"),
    term("kernel", &[], "A function that the GPU runs once for each work-item of a dispatch."),
    term("kernel descriptor", &["descriptor"], "The 64 bytes that tell the command processor how to start a kernel: where its code is, what it needs, and what to put in its registers."),
    term("lane", &[], "One work-item's place in a wave."),
    term("LDS", &[], "Local data share: fast memory on the chip that the work-items of a workgroup share. A kernel descriptor calls it the group segment.").cuda("shared memory"),
    term("little-endian", &[], "The lowest byte comes first. The word `0x00af0084` lies in memory as `84 00 af 00`."),
    term("occupancy", &[], "How many waves of a program fit on one SIMD at once. While one waits for memory, another can run."),
    term("pixel shader", &[], "A program that runs once for each pixel that a triangle covers, to work out its colour."),
    term("barycentric", &[], "A pixel's position inside its triangle, as two weights. A pixel shader uses them to blend the values at the corners."),
    term("register/value pair", &["pair"], "Two 32-bit words: the address of a hardware register, then the value to write there."),
    term("reserved", &[], "Bits that no field covers on this GPU. Keep them 0: another generation may give them a meaning."),
    term("scratch", &[], "Memory that is private to each work-item, for its call stack and spills. It lies in video memory, and a kernel descriptor calls it the private segment.").cuda("local memory"),
    term("SGPR", &[], "A scalar register: 32 bits that all the lanes of a wave share. Assembly writes `s0`, `s1` and so on.").cuda("uniform register"),
    term("SIMD", &[], "The unit that runs a wave's vector instructions. It holds several waves, and its register file is divided among them.").cuda("SM sub-partition"),
    term("spill", &[], "A value that found no free register, and is parked elsewhere until it is needed."),
    term("system SGPR", &[], "An SGPR that the hardware fills for each wave, such as a workgroup id. They come straight after the user SGPRs."),
    term("user SGPR", &[], "An SGPR that starts with a value from the driver or the dispatch, the same in every wave, such as the kernarg pointer. They begin at `s0`, and system SGPRs follow."),
    term("VCC", &[], "The vector condition code: one bit for each lane, set by comparisons. Before GFX10 it counts towards a wave's SGPRs."),
    term("VGPR", &[], "A vector register: 32 bits for each lane of a wave. Assembly writes `v0`, `v1` and so on.").cuda("register"),
    term("wait counter", &[], "A count of a wave's memory operations that have not finished. `s_waitcnt` stops the wave until a count is down to a given number."),
    term("wave", &["wavefront", "wave32", "wave64"], "A group of work-items, 32 or 64 on current GPUs, that run each instruction together, one in each lane.").cuda("warp"),
    term("WGP", &[], "A workgroup processor: from GFX10, two compute units that can share one workgroup and their LDS."),
    term("work-item", &[], "One run of a kernel, with its own id and variables.").cuda("thread"),
    term("workgroup", &[], "Work-items that start together, share LDS and can wait for each other.").cuda("block"),
    term("XNACK", &[], "The ability to retry a memory access after a page fault. Code is compiled with it on, off, or fit for either."),
];

pub(super) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The longest term that `text` starts with, and how many bytes it takes there.
pub(super) fn starting(text: &str) -> Option<(&'static Term, usize)> {
    let length = |word: &str| {
        let (_, rest) = text
            .split_at_checked(word.len())
            .filter(|(head, _)| head.eq_ignore_ascii_case(word))?;
        let rest = rest.strip_prefix('s').unwrap_or(rest);
        (!rest.starts_with(is_in_word)).then_some(text.len() - rest.len())
    };
    let found = |term: &'static Term| {
        Some((term, term.also.iter().copied().chain([term.name]).filter_map(length).max()?))
    };
    TERMS.iter().filter_map(found).max_by_key(|&(_, length)| length)
}

pub fn find(name: &str) -> Option<&'static Term> {
    starting(name).filter(|&(_, length)| length == name.len()).map(|(term, _)| term)
}
