"""The files of the work folder: streams of msgpack records, which can hold unknown values."""
from __future__ import annotations

from pathlib import Path
from typing import Any, BinaryIO, Iterator

import msgpack  # type: ignore[import]

from measure.wire import UNKNOWN


def write(file: BinaryIO, record: Any) -> None:
    file.write(msgpack.packb(record))


def read(path: Path) -> Iterator[Any]:
    with path.open("rb") as file:
        yield from msgpack.Unpacker(file, ext_hook=lambda *_: UNKNOWN)
