"""The constants that random R600 programs use."""

from __future__ import annotations

import struct

INTEGERS = [0, 1, 2, 3, 4, 7, 8, 16, 24, 31, 100, 255, 65535, 1 << 24, -1, -2, -100, -(1 << 31)]
FLOATS = [0.0, 0.5, 1.0, -1.0, 2.0, -0.5, 0.25, 3.0, 255.0, -7.5, 0.1, 3.14159, 1e-3, 1e10]


def float_bits(value: float) -> int:
    return int(struct.unpack("<I", struct.pack("<f", value))[0])
