#!/usr/bin/env python3
"""Record the descriptors and PM4 streams that Mesa's RADV and LLVM 22 write, with no GPU.

Writes resources.jsonl.gz and pm4.jsonl.gz. --mesa is Mesa's source. --root is a folder in which
`dpkg-deb -x` has unpacked Debian's libvulkan-dev, mesa-vulkan-drivers, mesa-drm-shim and
glslang-tools, with all that they depend on; nothing is installed.

Expected values come from the request, never from the words; packet names
and register writes come from Mesa's own dump. Needs cc and llc-22 on PATH.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from layouts import TABLES, Record, registers, write

SHIM_DEVICES = {
    "gfx601": "pitcairn", "gfx704": "bonaire", "gfx803": "polaris10", "gfx810": "stoney",
    "gfx900": "vega10", "gfx1010": "navi10", "gfx1030": "navi21", "gfx1100": "navi31",
    "gfx1150": "strix1", "gfx1201": "gfx1201",
}  # fmt: skip


@dataclass(frozen=True)
class Format:
    vulkan: str
    hardware: str  # channel widths run from the most significant bits down
    swizzle: str
    size: int = 0  # bytes in a buffer element; 0 where only images have the format


PLAIN = (
    *(Format(f"{vulkan}_{number}", f"{layout}_{number.replace('SFLOAT', 'FLOAT')}", swizzle, size)
      for vulkan, layout, swizzle, size, numbers in (
          ("R8", "8", "X001", 1, "UNORM SNORM UINT SINT"),
          ("R8G8", "8_8", "XY01", 2, "UNORM SINT"),
          ("R8G8B8A8", "8_8_8_8", "XYZW", 4, "UNORM SNORM UINT SINT"),
          ("B8G8R8A8", "8_8_8_8", "ZYXW", 4, "UNORM"),
          ("R16", "16", "X001", 2, "UNORM UINT SFLOAT"),
          ("R16G16", "16_16", "XY01", 4, "SNORM SFLOAT"),
          ("R16G16B16A16", "16_16_16_16", "XYZW", 8, "UNORM SINT SFLOAT"),
          ("R32", "32", "X001", 4, "UINT SINT SFLOAT"),
          ("R32G32", "32_32", "XY01", 8, "UINT SFLOAT"),
          ("R32G32B32A32", "32_32_32_32", "XYZW", 16, "UINT SINT SFLOAT"),
      ) for number in numbers.split()),
    Format("A2B10G10R10_UNORM_PACK32", "2_10_10_10_UNORM", "XYZW", 4),
    Format("A2R10G10B10_UINT_PACK32", "2_10_10_10_UINT", "ZYXW", 4),
    Format("B10G11R11_UFLOAT_PACK32", "10_11_11_FLOAT", "XYZ1", 4),
)  # fmt: skip
FOR_BUFFERS = (*PLAIN, Format("R32G32B32_SFLOAT", "32_32_32_FLOAT", "XYZ1", 12))
FOR_IMAGES = (
    *PLAIN,
    Format("R8G8B8A8_SRGB", "8_8_8_8_SRGB", "XYZW"),
    Format("B8G8R8A8_SRGB", "8_8_8_8_SRGB", "ZYXW"),
    Format("R5G6B5_UNORM_PACK16", "5_6_5_UNORM", "ZYX1"),
    Format("E5B9G9R9_UFLOAT_PACK32", "5_9_9_9_FLOAT", "XYZ1"),
)
COMPRESSED = (
    Format("BC1_RGBA_UNORM_BLOCK", "BC1_UNORM", "XYZW"),
    Format("BC1_RGBA_SRGB_BLOCK", "BC1_SRGB", "XYZW"),
    Format("BC3_UNORM_BLOCK", "BC3_UNORM", "XYZW"),
    Format("BC4_UNORM_BLOCK", "BC4_UNORM", "X001"),
    Format("BC5_SNORM_BLOCK", "BC5_SNORM", "XY01"),
    Format("BC7_SRGB_BLOCK", "BC7_SRGB", "XYZW"),
)

# Each in the order of its Vulkan enum.
CLAMPS = ("WRAP", "MIRROR", "CLAMP_LAST_TEXEL", "CLAMP_BORDER", "MIRROR_ONCE_LAST_TEXEL")
COMPARES = ("NEVER", "LESS", "EQUAL", "LESSEQUAL", "GREATER", "NOTEQUAL", "GREATEREQUAL", "ALWAYS")
VIEWS = ("1D", "2D", "3D", "CUBE", "1D_ARRAY", "2D_ARRAY")

SHADER = """#version 450
#extension GL_EXT_buffer_reference : require
layout(local_size_x_id = 0, local_size_y_id = 1, local_size_z_id = 2) in;
layout(constant_id = 3) const uint WORDS = 1;
layout(buffer_reference) buffer Words { uint at[]; };
layout(push_constant) uniform Constants { Words words; uint a; uint b; };
shared uint lds[WORDS];
void main() {
    lds[gl_LocalInvocationIndex % WORDS] = gl_WorkGroupID.y;
    barrier();
    words.at[gl_GlobalInvocationID.x] = lds[a % WORDS] + b;
}
"""

PACKER = """#include <stdio.h>
#include "ac_pm4.h"
int main(void) {
    static struct radeon_info info = {.gfx_level = GFX11, .has_set_sh_pairs_packed = 1};
    struct ac_pm4_state *state = ac_pm4_create_sized(&info, 0, 1024, 0);
    for (unsigned at, value; scanf("%u %u", &at, &value) == 2;) ac_pm4_set_reg(state, at, value);
    ac_pm4_finalize(state);
    for (int i = 0; i < state->ndw; i++) printf("%u ", state->pm4[i]);
}
const char *ac_get_register_name(void) { return ""; }
"""


def run(*argv: object, stdin: str = "", env: dict[str, str] | None = None) -> tuple[str, str]:
    words = [str(word) for word in argv]
    done = subprocess.run(words, input=stdin, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, (words, done.returncode, done.stderr[-1000:])
    return done.stdout, done.stderr


def request(verb: str, *numbers: int) -> str:
    return " ".join([verb, *map(str, numbers)]) + "\n"


def generation(target: str) -> int:
    return int(target[3:-2])


def up_to(rng: Random, limit: int) -> int:
    """From 1 to `limit`, as often small as large, and sometimes the limit itself."""
    return min(limit, rng.randint(1, 2 << rng.randrange(limit.bit_length() + 1)))


class Radv:
    """resources.c, run with the loader and libraries of an unpacked Debian."""

    def __init__(self, root: Path, scratch: Path) -> None:
        self.root, self.scratch = root, scratch
        self.libraries = root / "usr/lib/x86_64-linux-gnu"
        self.loader = (self.libraries / "ld-linux-x86-64.so.2", "--library-path", self.libraries)
        header = (root / "usr/include/vulkan/vulkan_core.h").read_text()
        self.vk = {name: int(n, 0) for name, n in re.findall(r"VK_(\w+) = (\d\w*),", header)}
        (scratch / "shader.comp").write_text(SHADER)
        run(*self.loader, root / "usr/bin/glslang", "--target-env", "vulkan1.2",
            scratch / "shader.comp", "-o", scratch / "shader.spv")  # fmt: skip
        run("cc", "-idirafter", root / "usr/include", Path(__file__).with_suffix(".c"),
            self.libraries / "libvulkan.so.1", "-Wl,--allow-shlib-undefined", "-o", scratch / "ask")  # fmt: skip

    def __call__(self, target: str, requests: str) -> tuple[str, str]:
        env = {
            "AMDGPU_GPU_ID": SHIM_DEVICES[target],
            "AMD_COLOR": "0",
            "MESA_SHADER_CACHE_DISABLE": "true",
            "RADV_DEBUG": "dumpibs",
            "VK_DRIVER_FILES": str(self.root / "usr/share/vulkan/icd.d/radeon_icd.json"),
        }
        return run(*self.loader, "--preload", self.libraries / "libamdgpu_noop_drm_shim.so",
                   self.scratch / "ask", self.scratch / "shader.spv", stdin=requests, env=env)  # fmt: skip


@dataclass
class Ask:
    kind: str
    request: str
    values: Record
    at_its_allocation: bool = False


def buffer(rng: Random, target: str, vk: dict[str, int]) -> Ask:
    address = up_to(rng, (1 << 44) - 1) << 4 if rng.random() < 0.3 else rng.getrandbits(44) << 4
    if rng.random() < 0.3:
        use, form, stride = "STORAGE_BUFFER", Format("UNDEFINED", "32_FLOAT", "XYZW"), 0
        size = records = 4 * up_to(rng, (1 << 30) - 1)
    else:
        use, form = "UNIFORM_TEXEL_BUFFER", rng.choice(FOR_BUFFERS)
        stride, elements = form.size, up_to(rng, 1 << 27)
        size = stride * elements
        records = size if generation(target) == 8 else elements
    values = {"base_address": hex(address), "stride": stride, "num_records": records,
              "swizzle": form.swizzle, "format": form.hardware}  # fmt: skip
    numbers = vk[f"DESCRIPTOR_TYPE_{use}"], address, size, vk[f"FORMAT_{form.vulkan}"]
    return Ask("buffer", request("buffer", *numbers), values)


def image(rng: Random, target: str, vk: dict[str, int]) -> Ask:
    kinds = (*VIEWS, "2D", "3D", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY")
    # On GFX9 RADV describes 1D images as 2D.
    kind = rng.choice([k for k in kinds if not (generation(target) == 9 and "1D" in k)])
    dimensions = 2 if kind == "CUBE" else int(kind[0])
    msaa, array = "MSAA" in kind, "ARRAY" in kind
    compressed = dimensions == 2 and not msaa and rng.random() < 0.25
    form = rng.choice(COMPRESSED if compressed else PLAIN if msaa else FOR_IMAGES)
    samples = rng.choice((2, 4, 8)) if msaa else 1
    while True:
        extent = [up_to(rng, 2048 if kind == "3D" else 16384) for _ in range(dimensions)]
        width, height, depth = (*extent, 1, 1)[:3]
        height = width if kind == "CUBE" else height
        layers = 6 if kind == "CUBE" else 1 + up_to(rng, 2047) if array else 1
        texels = max(width, 256) * max(height, 128) * depth * layers * samples
        if texels * (form.size or 4) <= 1 << 28:  # with padding, it must stay under 4 GiB
            break
    levels = 1 if msaa else rng.randint(1, max(width, height, depth).bit_length())
    base_level, last_level = sorted(rng.randrange(levels) for _ in range(2))
    if compressed and generation(target) < 9:  # there RADV rebases the view on its first level
        base_level = 0
    first, last = sorted(rng.randrange(layers) for _ in range(2)) if array else (0, layers - 1)
    mapping = [rng.randrange(7) for _ in range(4)] if rng.random() < 0.4 else [0] * 4
    swizzle = "".join(
        f"{own}01{form.swizzle}"[to] for own, to in zip(form.swizzle, mapping, strict=True)
    )
    # Unless an image may alias another, RADV can fold a tile swizzle into its address.
    aliased = rng.random() < 0.7
    flags = aliased * vk["IMAGE_CREATE_ALIAS_BIT"]
    flags |= (kind == "CUBE") * vk["IMAGE_CREATE_CUBE_COMPATIBLE_BIT"]
    drawn_to = msaa or (form in PLAIN and rng.random() < 0.4)  # brings compression metadata
    usage = vk["IMAGE_USAGE_SAMPLED_BIT"] | drawn_to * vk["IMAGE_USAGE_COLOR_ATTACHMENT_BIT"]

    values: Record = {"type": kind, "width": width, "height": height}
    values |= {"depth": depth} if kind == "3D" else {}
    values |= {"samples": samples} if msaa else {"base_level": base_level, "last_level": last_level}
    values |= {"base_array": first, "last_array": last} if array else {}
    values |= {"swizzle": swizzle, "format": form.hardware}
    made = flags, dimensions - 1, vk[f"FORMAT_{form.vulkan}"], width, height, depth, levels, layers
    seen = base_level, last_level - base_level + 1, first, last - first + 1
    view = VIEWS.index(kind.replace("_MSAA", ""))
    return Ask(
        "image", request("image", *made, samples, usage, view, *mapping, *seen), values, aliased
    )


def sampler(rng: Random, _target: str, _vk: dict[str, int]) -> Ask:
    mag, min_, mip = (rng.randrange(2) for _ in range(3))
    clamps = [rng.randrange(len(CLAMPS)) for _ in range(3)]
    aniso, compare = rng.choice((1, 1, 1, 2, 4, 8, 16)), rng.choice((0, rng.randrange(8)))
    step = rng.choice((1, 64, 256))
    bias = rng.choice((0, *(rng.randrange(-15 * 256, 15 * 256, step) for _ in range(3))))
    low, high = sorted(rng.randrange(0, 15 * 256 + 1, step) for _ in range(2))
    filters = [("ANISO_" if aniso > 1 else "") + name for name in ("POINT", "BILINEAR")]
    values = {
        **{f"clamp_{axis}": CLAMPS[clamp] for axis, clamp in zip("xyz", clamps, strict=True)},
        "mag_filter": filters[mag], "min_filter": filters[min_], "mip_filter": ("POINT", "LINEAR")[mip],
        "compare": COMPARES[compare], "min_lod": low / 256, "max_lod": high / 256,
        "lod_bias": bias / 256, "max_aniso": aniso,
    }  # fmt: skip
    numbers = mag, min_, mip, *clamps, aniso, compare, rng.randrange(6), bias, low, high
    return Ask("sampler", request("sampler", *numbers), values)


def radv_resources(radv: Radv, rng: Random, target: str, scale: int) -> Iterator[Record]:
    makers = [buffer] * 7 + [image] * 13 + [sampler] * 7
    asks = [make(rng, target, radv.vk) for make in makers for _ in range(scale)]
    answers, _ = radv(target, "".join(ask.request for ask in asks))
    for ask, answer in zip(asks, answers.splitlines(), strict=True):
        address, *words = map(int, answer.split()[1:])
        known = {"base_address": hex(address % (1 << 48))} if ask.at_its_allocation else {}
        yield {"target": target, "kind": ask.kind, "source": "radv", "words": words,
               "values": known | ask.values}  # fmt: skip


def llc(target: str, module: str, *flags: str) -> list[dict[int, int]]:
    """For each function, the constants that it leaves in SGPRs."""
    text, _ = run("llc-22", "-mtriple=amdgcn--", f"-mcpu={target}", *flags, stdin=module)
    functions = []
    for body in re.split(r"^f\d+:", text, flags=re.MULTILINE)[1:]:
        held: dict[int, int] = {}
        moves = re.findall(
            r"\ts_(mov_b32|movk_i32|mov_b64|brev_b32) s\[?(\d+)\S* ([-s]?\d\w*)$", body, re.MULTILINE
        )
        for move, to, operand in moves:
            value = held.get(int(operand[1:]), 0) if operand[0] == "s" else int(operand, 0)
            if move == "movk_i32":
                value = (value ^ 0x8000) - 0x8000
            if move == "brev_b32":
                value = int(f"{value % (1 << 32):032b}"[::-1], 2)
            if move == "mov_b64":
                held[int(to) + 1] = (value >> 32) % (1 << 32)
            held[int(to)] = value % (1 << 32)
        functions.append(held)
    return functions


def llc_buffers(rng: Random, target: str, count: int) -> Iterator[Record]:
    wide = target == "gfx1250"
    usual = {
        10: (0x31014000, 0x31027000),
        11: (0x31004000, 0x31027000),
        12: (0x30020000, 0x31004000),
    }
    flags = (0, 0, 2) if wide else usual.get(generation(target), (0x00020000, 0x00027000))
    asks = [(rng.getrandbits(rng.choice((47, 57 if wide else 48))) & ~3,
             rng.choice((0, up_to(rng, 16383))), up_to(rng, (1 << (45 if wide else 32)) - 1))
            for _ in range(count)]  # fmt: skip
    module = "".join(
        f"""define amdgpu_ps ptr addrspace(8) @f{n}() {{
  %r = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p0(ptr inttoptr (i64 {base} to ptr),
    i16 {stride}, i64 {records}, i32 {rng.choice(flags)})
  ret ptr addrspace(8) %r
}}
""" for n, (base, stride, records) in enumerate(asks))  # fmt: skip
    for (base, stride, records), held in zip(asks, llc(target, module), strict=True):
        yield {"target": target, "kind": "buffer", "source": "llc", "words": [held[n] for n in range(4)],
               "values": {"base_address": hex(base), "stride": stride, "num_records": records}}  # fmt: skip


def llc_scratch(target: str, *flags: str) -> Record:
    """The loader fills in words 0 and 1, so they are left 0."""
    module = """define amdgpu_ps void @f0(i32 %value) {
  %slot = alloca i32, addrspace(5)
  store volatile i32 %value, ptr addrspace(5) %slot
  ret void
}"""
    held = llc(target, module, *flags)[0]
    return {"target": target, "kind": "buffer", "source": "llc-scratch",
            "words": [0, 0, held[2], held[3]], "values": {"num_records": 0xFFFFFFFF}}  # fmt: skip


@dataclass
class Packet:
    name: str
    words: list[int]
    pairs: list[list[int]] = field(default_factory=list)


def read_dump(text: str, addresses: dict[str, int]) -> list[Packet]:
    packets: list[Packet] = []
    for digits, rest in re.findall(r"^([0-9a-f]{8}) (.*)", text, re.MULTILINE):
        word = int(digits, 16)
        if name := re.match(r"\w+", rest):
            packets.append(Packet(name[0], [word]))
            continue
        packet = packets[-1]
        packet.words.append(word)
        written = re.match(r" +(\w+) <- ", rest)
        if (
            written
            and re.match(r"SET_\w+_REG", packet.name)
            and written[1] not in ("INDEX", "REG_COUNT")
        ):
            packet.pairs.append([addresses.get(written[1]) or int(written[1], 16), word])
    return packets


def stream(target: str, source: str, packets: list[Packet], dispatches: list[Record]) -> Record:
    names = [packet.name for packet in packets]
    assert sum("DISPATCH" in name for name in names) == len(dispatches), (target, names)
    return {"target": target, "source": source, "words": [w for p in packets for w in p.words],
            "packets": names, "pairs": [pair for p in packets for pair in p.pairs],
            "dispatches": dispatches}  # fmt: skip


def commands(
    rng: Random, target: str, queue: int, count: int, draws: bool
) -> tuple[str, list[Record]]:
    most = 256 if generation(target) < 8 else 1024  # on the oldest, RADV reshapes larger workgroups
    text, dispatches = request("begin", queue), []
    size: list[int] = []
    for _ in range(count):
        if not size or rng.random() < 0.6:  # otherwise the last size must carry over
            x = rng.choice((8, 16, 32, 64, 256, most, up_to(rng, most)))
            y = up_to(rng, most // x)
            size = [x, y, up_to(rng, most // (x * y))]
            text += request("bind", *size, 1 + up_to(rng, 8191))
        groups = [
            up_to(rng, 65535),
            rng.choice((1, up_to(rng, 65535))),
            rng.choice((1, up_to(rng, 64))),
        ]
        constants = [
            rng.getrandbits(24) << 8,
            0x7F00 | rng.getrandbits(8),
            up_to(rng, 4096),
            rng.getrandbits(32),
        ]
        text += request("dispatch", *groups, *constants) + request("barrier") * rng.randrange(2)
        dispatches.append({"groups": groups, "workgroup_size": size})
    text += request("draw", up_to(rng, 512), up_to(rng, 512)) * draws
    return text + request("submit", queue), dispatches


def build_packer(mesa: Path, scratch: Path) -> Path:
    """Compiles Mesa's ac_pm4.c alone, to get the packed forms that its drivers no longer choose."""
    amd, python = mesa / "src/amd", (sys.executable, "-B")
    header, _ = run(*python, amd / "registers/makeregheader.py", *sorted(amd.glob("registers/*.json")),
                    "--sort", "address", "--guard", "AMDGFXREGS_H")  # fmt: skip
    (scratch / "amdgfxregs.h").write_text(header)
    inputs = [amd / "packets" / name for n in (11, 12)
              for name in (f"cp_pm4_table_data_gfx{n}.json", f"pm4_it_opcodes_gfx{n}.h")]  # fmt: skip
    for table in ("gfx11", "gfx12"):
        header, _ = run(
            *python, amd / "packets/parse_cp_pm4_table_data_json.py", *inputs, table, "packets_h"
        )
        (scratch / f"amd_cp_packets_{table}.h").write_text(header)
    folders = (f"-I{path}" for path in (scratch, amd / "common", mesa / "src", mesa / "include"))
    run("cc", "-DHAVE_ENDIAN_H", "-DHAVE_PTHREAD", "-DHAVE_STRUCT_TIMESPEC", *folders,
        amd / "common/ac_pm4.c", "-xc", "-", "-o", scratch / "pack", stdin=PACKER)  # fmt: skip
    return scratch / "pack"


def repacked(packer: Path, packets: list[Packet]) -> list[Packet]:
    """The stream with each long run of shader register writes in one packed packet."""
    result: list[Packet] = []
    waiting: list[Packet] = []
    for packet in packets:
        if packet.name == "SET_SH_REG":
            waiting.append(packet)
            continue
        if len(waiting) > 2:
            pairs = [pair for one in waiting for pair in one.pairs]
            printed, _ = run(packer, stdin=" ".join(str(n) for pair in pairs for n in pair))
            words = [int(word) for word in printed.split()]
            name = {0xBB: "SET_SH_REG_PAIRS_PACKED", 0xBD: "SET_SH_REG_PAIRS_PACKED_N"}[
                words[0] >> 8 & 255
            ]
            waiting = [Packet(name, words, pairs + pairs[: len(pairs) % 2])]
        result += [*waiting, packet]
        waiting = []
    return result


def radv_streams(radv: Radv, rng: Random, target: str, args: argparse.Namespace) -> Iterator[Record]:
    tables = registers(args.mesa / "src/amd/registers", TABLES[target])
    addresses = {register["register"]: register["address"] for register in tables}
    queues = (0,) if generation(target) == 6 else (0, 1)  # RADV has no compute queue on GFX6
    asks = [commands(rng, target, queues[n % len(queues)], rng.randint(1, 4) if n > 1 else 1, draws=n % 6 == 2)
            for n in range(4 * args.scale)]  # fmt: skip
    _, dump = radv(target, "".join(text for text, _ in asks))
    found = re.findall(
        r"^(-+ (\w+) IB begin - (\w+) .*?IB end[^\n]*\n)", dump, re.MULTILINE | re.DOTALL
    )
    mains = [text for text, part, _ in found if part == "Main"]
    others = {(part, queue): text for text, part, queue in found if part != "Main"}
    for text in others.values():
        yield stream(target, "radv", read_dump(text, addresses), [])
    for text, (asked, dispatches) in zip(mains, asks, strict=True):
        case = stream(target, "radv", read_dump(text, addresses), dispatches)
        pushed = {int(n) for line in re.findall(r"dispatch .*", asked) for n in line.split()[4:]}
        assert pushed <= {value for at, value in case["pairs"] if 0xB900 <= at < 0xB940}, target
        yield case
    if target == "gfx1100":
        packer = build_packer(args.mesa, radv.scratch)
        preamble = read_dump(others["Preamble", "COMPUTE"], addresses)
        for n, (text, (_, dispatches)) in enumerate(zip(mains, asks, strict=True)):
            # The preamble's writes take a packet past the 14 registers of the _N form.
            setup = [packet for packet in preamble if packet.name == "SET_SH_REG"] * (n % 2)
            yield stream(
                target, "ac_pm4", repacked(packer, setup + read_dump(text, addresses)), dispatches
            )
    if args.samples and target in ("gfx1030", "gfx1201"):
        (args.samples / f"pm4-{target}.txt").write_text(mains[target == "gfx1030"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, required=True, help="unpacked Debian packages")
    parser.add_argument("--mesa", type=Path, required=True, help="Mesa's source")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=int, default=3, help="each step adds about 330 resources")
    parser.add_argument("--samples", type=Path, help="a folder for two of Mesa's dumps")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    rng = Random(args.seed)
    resources: list[Record] = []
    streams: list[Record] = []
    with tempfile.TemporaryDirectory() as scratch:
        radv = Radv(args.root.resolve(), Path(scratch))
        for target in SHIM_DEVICES:
            resources += radv_resources(radv, rng, target, args.scale)
            streams += radv_streams(radv, rng, target, args)
    for target in (*TABLES, "gfx1250"):
        weight = {"gfx1250": 16, "gfx942": 8, "gfx950": 8, "gfx90a": 6}.get(target, 2)
        resources += llc_buffers(rng, target, weight * args.scale)
    for target in ("gfx601", "gfx704", "gfx803", "gfx900", "gfx90a", "gfx1010", "gfx1030"):
        resources.append(llc_scratch(target))
        if generation(target) == 10:
            resources.append(llc_scratch(target, "-mattr=+wavefrontsize64"))
    if not {0x80000000, 0xFFFF1000} <= {word for case in streams for word in case["words"][-12:]}:
        print("this seed lacks one of the two one-word NOPs")
    write(args.out / "resources.jsonl.gz", resources)
    write(args.out / "pm4.jsonl.gz", streams)
    print(f"resources: {len(resources)} cases; pm4: {len(streams)} streams")


if __name__ == "__main__":
    main()
