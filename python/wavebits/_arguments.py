"""A run's arguments: numbers as text, and buffers that are copied in and written back."""

import struct
import warnings
from collections.abc import Iterable
from typing import Any

# The first letter of an element's type, for each code of `struct`.
FAMILIES = {"bhilqn": "i", "BHILQN?": "u", "efd": "f"}


def element_type(view: memoryview) -> str:
    """Such as `f32`. Empty for a type that a run cannot show."""
    code = view.format.lstrip("@=<")
    for codes, family in FAMILIES.items():
        if len(code) == 1 and code in codes:
            return f"{family}{8 * view.itemsize}"
    return ""


class Arguments:
    def __init__(self, given: Iterable[Any]) -> None:
        self.texts: list[str] = []
        self.contents: list[bytes] = []
        # By the argument's number.
        self.views: dict[int, memoryview] = {}
        for value in given:
            self.texts.append(self._spell(value))

    def _spell(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        # NumPy's float64 is a float too, but has a size of its own to keep.
        if type(value) in (bool, int, float):
            return repr(int(value) if isinstance(value, bool) else value)
        view = memoryview(value)
        if view.format.startswith((">", "!")):
            raise ValueError(f"argument {len(self.texts)} is big-endian, and a GPU is not")
        if view.ndim == 0 and element_type(view):
            (number,) = struct.unpack(view.format, view.tobytes())
            return f"{element_type(view)}:{number + 0!r}"
        if not view.c_contiguous:
            raise ValueError(f"argument {len(self.texts)} is not one block of memory in C order")
        self.views[len(self.texts)] = view
        self.contents.append(view.tobytes())
        return f"{element_type(view)}@{len(self.contents) - 1}"

    def write_back(self, written: Iterable[tuple[int, bytes]]) -> None:
        for number, contents in written:
            view = self.views.get(number)
            if view is None or view.readonly:
                continue
            if sum(other.obj is view.obj for other in self.views.values()) > 1:
                message = f"argument {number} was passed twice, and the run gave each a copy"
                warnings.warn(message, RuntimeWarning, stacklevel=4)
            view.cast("B")[:] = contents
