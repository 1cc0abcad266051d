def call(
    name: str,
    options: str,
    given: tuple[str | None, bytes | None, str | None],
    buffers: list[bytes],
) -> tuple[str, str | None, list[tuple[int, bytes]]]: ...
def main(arguments: list[str]) -> int: ...
