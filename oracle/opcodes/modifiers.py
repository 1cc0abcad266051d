"""The slots of the modifiers that follow an instruction's operands."""

import re

from immediates import limits, named, value_bits
from sample import Sample, Slot, only_bit, tokens

FLAGS = "gds clamp high unorm tfe lwe da d16 a16 r128 vm compr matrix_a_reuse matrix_b_reuse".split()  # noqa: SIM905
NUMBERS = {
    "cbsz": 3,
    "abid": 4,
    "blgp": 3,
    "byte_sel": 2,
    "scale_sel": 4,
    "index_key": 2,
    "bound_ctrl": 1,
    "fi": 1,
}
WAITS = {"waitexp": 3, "waitvdst": 4, "waitvsrc": 1}
MASKS = ("row_mask", "bank_mask", "dmask")
# How many values each has. LLVM's printer crashes on an SDWA selector past them.
NAMED = {
    "dst_sel": 7,
    "src0_sel": 7,
    "src1_sel": 7,
    "dst_unused": 3,
    "dim": 8,
    "matrix_a_fmt": 8,
    "matrix_b_fmt": 8,
}
NAMED |= {"matrix_a_scale": 2, "matrix_b_scale": 2, "matrix_a_scale_fmt": 4, "matrix_b_scale_fmt": 4}
ARRAYS = ("op_sel", "op_sel_hi", "neg_lo", "neg_hi")
# The parts of LLVM's one cache operand, as a shift and a width.
OLD_POLICY = ((0, 1), (1, 1), (2, 1), (4, 1))
NEW_POLICY = ((11, 1), (0, 3), (3, 2), (5, 1))
RENAMED = {
    "mul": "Omod",
    "div": "Omod",
    "quad_perm": "DppCtrl",
    "row_share": "DppCtrl",
    "row_newbcast": "DppCtrl",
}
# Some hints have a name only at this scope or above.
DEVICE_SCOPE = 0x10
DPP8_PLAIN, DPP8_FETCHING = 0xE9, 0xEA


def keyword(token: str) -> str:
    return token.partition(":")[0]


def name_of(token: str) -> str:
    return RENAMED.get(keyword(token), keyword(token).title().replace("_", ""))


def new_token(sample: Sample, index: int, plain: int, other: int) -> str | None:
    before = tokens(sample.print({index: plain}))
    return next(
        (token for token in tokens(sample.print({index: other})) if token not in before), None
    )


def settle_default(sample: Sample, slot: Slot) -> None:
    """Whether it is printed at its default, and whether it may be left out."""
    place = next(
        (
            place
            for place, token in enumerate(sample.tokens)
            if place and name_of(token) == slot.name
        ),
        None,
    )
    if place is None:
        return
    without = sample.assemble(sample.replaced(place, ""))
    if not without:
        slot.facts["required"] = ""
        return
    if slot.name in map(name_of, tokens(without.text)):
        slot.facts["always"] = ""
    if default := sum(
        (without.bits >> bit & 1) << at for at, bit in enumerate(slot.bits) if bit is not None
    ):
        slot.facts["default"] = default


def is_exact(sample: Sample, index: int, value: int, text: str) -> bool:
    """Whether the text is legal, and gives the value back."""
    answer = sample.assemble(text)
    if answer and sample.opcode.operands[index].name == "cpol":
        return answer.bits == sample.encode({index: value})
    return "/*" not in text and sample.accepts(text)


def enumerated(sample: Sample, index: int, style: str, count: int, shift: int = 0) -> Slot | None:
    """A small field, with each of its `count` values tried."""
    width = (count - 1).bit_length()
    rest = sample.operands[index] & ~((1 << width) - 1 << shift)
    rest |= DEVICE_SCOPE if sample.opcode.operands[index].name == "cpol" and width == 3 else 0
    values = [rest | value << shift for value in range(count)]
    texts = [sample.print({index: value}) for value in values]
    token = new_token(sample, index, values[0], values[1])
    if not token or "/*" in token:
        return None
    slot = Slot(
        name_of(token),
        style,
        [only_bit(sample.difference(index, rest, rest | 1 << shift + bit)) for bit in range(width)],
    )
    present = sum(1 << at for at, bit in enumerate(slot.bits) if bit is not None)
    current = sample.operands[index] >> shift & (1 << width) - 1
    legal = [
        value
        for value, text in enumerate(texts)
        if value & ~present == current & ~present and is_exact(sample, index, values[value], text)
    ]
    if legal == [0] and style == "flag":
        return None
    if len(legal) == 1:
        slot.bits, present = [], 0
    if current & ~present:
        slot.facts["xor"] = current & ~present
    if style == "named":
        spelt = {
            value: [token for token in tokens(texts[value]) if name_of(token) == slot.name]
            for value in legal
        }
        slot.facts["names"] = named(
            {value: "".join(found).partition(":")[2] for value, found in spelt.items()}
        )
    elif len(legal) < 1 << present.bit_count():
        slot.facts["names"] = named(dict.fromkeys(legal, ""))
    if (last := sample.assemble(texts[-1])) and last.error:
        slot.facts["reported"] = ""
    if slot.name == "Neg":
        slot.style, slot.facts["count"] = "array", 3
    return slot


def array(sample: Sample, name: str) -> Slot | None:
    """Each element is set alone. One that selects a half is set by naming the half."""
    others = [token for token in sample.tokens if keyword(token) != name]
    start = re.sub(rf" {name}:\S+", "", sample.text)
    later = next(
        (
            token
            for token in others[1:]
            if ":" in keyword(token) + ":" * bool(re.match(r"\w+:", token))
            and keyword(token) not in ARRAYS[: ARRAYS.index(name)]
        ),
        None,
    )

    def with_elements(text: str, chosen: int | None, count: int) -> str:
        token = f"{name}:[{','.join(str(int(at == chosen)) for at in range(count))}]"
        return text.replace(later, f"{token} {later}") if later else f"{text} {token}"

    zero = sample.assemble(with_elements(start, None, 1))
    if not zero:
        return None
    slot, count, spare = Slot(name_of(name), "array"), 0, 0
    halves = [
        start[: found.start()] + ".h" + start[found.end() :]
        for found in re.finditer(r"\.l\b", start)
    ]
    for element in range(4):
        answers = (
            sample.assemble(with_elements(text, element, element + 1)) for text in (start, *halves)
        )
        answer = next((answer for answer in answers if answer), zero)
        spare |= (answer is not zero and answer.bits == zero.bits) << element
        printed = next((token for token in tokens(answer.text) if keyword(token) == name), "")
        is_shown = re.findall(r"\d", printed)[element : element + 1] == ["1"]
        is_default = not printed and answer.bits != zero.bits and name == "op_sel_hi"
        slot.bits.append(only_bit(answer.bits ^ zero.bits) if is_shown or is_default else None)
        count = max(count, printed.count(",") + 1)
    slot.facts["count"] = count
    if spare:
        slot.facts["spare"] = spare
    plain = sample.assemble(start)
    if plain and (
        default := sum(
            (plain.bits >> bit & 1) << at for at, bit in enumerate(slot.bits) if bit is not None
        )
    ):
        slot.facts["default"] = default
    return slot


def offset(sample: Sample, index: int, name: str) -> Slot | None:
    slot = Slot(name_of(name), "number", value_bits(sample, index))
    token = new_token(sample, index, 0, 1)
    if not token:
        return None
    if not any(bit is not None for bit in slot.bits):
        return Slot(slot.name, "number", facts={"max": 0})
    if "swizzle" in token:
        slot.style = "swizzle"
        return slot
    if "0x" in token:
        slot.style = "mask"
    text = sample.print({index: 1})
    limits(sample, index, slot, lambda value: text.replace(token, f"{name}:{value}"))
    if not slot.facts["max"]:
        slot.bits = []
    return slot


def buffer_format(sample: Sample, index: int) -> Slot:
    slot = Slot("Format", "format", value_bits(sample, index, 7), {"default": 1})
    found = {
        value: re.search(r"format:\[(.*?)\]", sample.print({index: value})) for value in range(128)
    }
    slot.facts["names"] = named({value: names[1] for value, names in found.items() if names})
    return slot


def slots_of(sample: Sample, index: int) -> list[Slot | None]:
    name = sample.opcode.operands[index].name
    if name == "cpol":
        parts = NEW_POLICY if sample.family.is_from("gfx12") else OLD_POLICY
        return [
            enumerated(sample, index, "flag" if width == 1 else "named", 1 << width, shift)
            for shift, width in parts
        ]
    if name == "fi" and sample.operands[index] == DPP8_PLAIN:
        low = (sample.difference(index, DPP8_PLAIN, DPP8_FETCHING) >> 1).bit_length() - 1
        return [Slot("Fi", "number", [low + 1], {"opposite": low})]
    if name in FLAGS:
        return [enumerated(sample, index, "flag", 2)]
    if name in NUMBERS | WAITS:
        return [enumerated(sample, index, "number", 1 << (NUMBERS | WAITS)[name])]
    if name in NAMED:
        return [enumerated(sample, index, "named", NAMED[name])]
    if name == "omod":
        return [enumerated(sample, index, "omod", 4)]
    if name in MASKS:
        return [Slot(name_of(name), "mask", value_bits(sample, index, 4))]
    if name in ("offset", "offset0", "offset1"):
        return [offset(sample, index, name)]
    if name == "dpp_ctrl":
        facts: dict[str, str | int] = (
            {} if "quad_perm" in sample.text else {"min": 0x150, "max": 0x15F}
        )
        return [Slot("DppCtrl", "dpp", value_bits(sample, index, 9), facts)]
    if name == "dpp8":
        return [Slot("Dpp8", "dpp8", value_bits(sample, index, 24))]
    if name == "bitop3":
        return [Slot("Bitop3", "table", value_bits(sample, index, 8))]
    return [buffer_format(sample, index)] if name == "format" else []


def text_order(sample: Sample, indexes: list[int]) -> list[str]:
    """The modifiers that LLVM prints when all are set."""
    values = {"cpol": 0x837 if sample.family.is_from("gfx12") else 0x17, "format": 2}
    everything = {index: values.get(sample.opcode.operands[index].name, 1) for index in indexes}
    for index, operand in enumerate(sample.opcode.operands):
        if operand.name.endswith("_modifiers"):
            # The bit of op_sel_hi is set in one source and clear in the others, since its default varies.
            everything[index] = 15 if operand.name == "src1_modifiers" else 7
        elif operand.name in ("dpp_ctrl", "dpp8", "en"):
            everything.pop(index, None)
    return [name_of(token) for token in tokens(sample.print(everything))]


def modifier_slots(sample: Sample, indexes: list[int], words: list[str]) -> list[Slot]:
    """In the order of the text. `words` are the sample's own modifiers, some of which are fixed."""
    found = [slot for index in indexes for slot in slots_of(sample, index) if slot]
    for slot in found:
        settle_default(sample, slot)
    if sample.text.startswith("v_") and not sample.text.startswith("v_dual"):
        found += [each for name in ARRAYS if (each := array(sample, name))]
    fixed = [word for word in words if name_of(word) not in {slot.name for slot in found}]
    found += [Slot(name_of(word), "flag", facts={"xor": 1, "required": ""}) for word in fixed]

    order = text_order(sample, indexes)
    return sorted(
        (slot for slot in found if slot.name in order), key=lambda slot: order.index(slot.name)
    )
