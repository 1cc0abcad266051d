"""What a caller gives as an input, in the shape that the native half takes."""

import json
import os
from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, runtime_checkable


@runtime_checkable
class TritonKernel(Protocol):
    """What `triton.compile` returns."""

    @property
    def asm(self) -> Mapping[str, Any]: ...

    @property
    def metadata(self) -> Any: ...


Source = str | bytes | bytearray | memoryview | os.PathLike[str] | TritonKernel


class Input(NamedTuple):
    path: str | None = None
    data: bytes | None = None
    sidecar: str | None = None


def of_text(source: Source) -> Input:
    """For a command whose string is the text itself."""
    if isinstance(source, str):
        return Input(data=source.encode())
    if isinstance(source, os.PathLike):
        return Input(path=os.path.abspath(source))
    if isinstance(source, TritonKernel):
        launch = {"shared": source.metadata.shared, "num_warps": source.metadata.num_warps}
        return Input(data=source.asm["hsaco"], sidecar=json.dumps(launch))
    return Input(data=memoryview(source).tobytes())


def of_file(source: Source) -> Input:
    """For a command whose string is a path or a link, unless it has several lines."""
    if isinstance(source, str) and "\n" not in source:
        return Input(path=source)
    return of_text(source)
