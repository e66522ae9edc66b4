"""The little of protobuf and msgpack that the plugin protocol needs."""
from __future__ import annotations

from typing import Any

import msgpack  # type: ignore[import]

UNKNOWN: Any = msgpack.ExtType(0, b"\0")


class Message:
    """A decoded protobuf message, read by field number."""

    def __init__(self, data: bytes) -> None:
        self.fields: dict[int, list[Any]] = {}
        at = 0
        while at < len(data):
            tag, at = _read_varint(data, at)
            number, at = _read_varint(data, at)
            if tag & 7 == 2:
                self.fields.setdefault(tag >> 3, []).append(data[at:at + number])
                at += number
            else:
                self.fields.setdefault(tag >> 3, []).append(number)

    def number(self, field: int) -> int:
        return int(self.fields.get(field, [0])[0])

    def raw(self, field: int) -> bytes:
        return bytes(self.fields.get(field, [b""])[0])

    def text(self, field: int) -> str:
        return self.raw(field).decode(errors="replace")

    def message(self, field: int) -> Message:
        return Message(self.raw(field))

    def messages(self, field: int) -> list[Message]:
        return [Message(data) for data in self.fields.get(field, [])]

    def value(self, field: int) -> Any:
        """The Terraform value in a DynamicValue field."""
        data = self.message(field).raw(1)
        return (
            msgpack.unpackb(data, ext_hook=lambda *_: UNKNOWN, unicode_errors="replace")
            if data
            else None
        )


def encode(*fields: bytes) -> bytes:
    """A message whose fields, numbered from 1, are all length-delimited."""
    return b"".join(
        bytes([number << 3 | 2]) + _varint(len(data)) + data
        for number, data in enumerate(fields, 1)
    )


def dynamic_value(value: Any) -> bytes:
    return encode(msgpack.packb(value))


def _read_varint(data: bytes, at: int) -> tuple[int, int]:
    number = shift = 0
    while data[at] & 0x80:
        number |= (data[at] & 0x7F) << shift
        shift += 7
        at += 1
    return number | data[at] << shift, at + 1


def _varint(number: int) -> bytes:
    out = bytearray()
    while number > 0x7F:
        out.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes(out + bytes([number]))
