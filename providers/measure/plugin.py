"""A running provider, spoken to over its plugin socket."""
from __future__ import annotations

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import grpc  # type: ignore[import]

from .shape import Node, read_type
from .wire import Message, dynamic_value, encode

HANDSHAKE = {
    "TF_PLUGIN_MAGIC_COOKIE": "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    "PLUGIN_PROTOCOL_VERSIONS": "5,6",
}
METHODS = {
    5: {"schema": "GetSchema", "configure": "Configure", "validate": "ValidateResourceTypeConfig"},
    6: {
        "schema": "GetProviderSchema",
        "configure": "ConfigureProvider",
        "validate": "ValidateResourceConfig",
    },
}
START_SECONDS = 600
CALL_SECONDS = 10

Names = tuple[str, ...]
Steps = tuple[str | int, ...]


class Crash(Exception):
    """The provider died. It is started again by the next call."""


class Unplannable(Exception):
    """The provider plans no object of this type offline."""


@dataclass
class Problem:
    names: Names
    text: str


@dataclass
class Plan:
    planned: Any
    replace: set[Names]
    legacy: bool
    problems: list[Problem]
    replace_steps: list[Steps]


class Plugin:
    def __init__(self, binary: Path, environment: dict[str, str], settings: dict[str, Any]) -> None:
        self.binary, self.environment, self.settings = binary, environment, settings
        self.process: subprocess.Popen[bytes] | None = None
        self.types: dict[str, bytes] = {}
        self.schema_versions: dict[str, int] = {}
        self.data_sources: dict[str, bytes] = {}
        self.calls = self.crashes = 0
        self._start()

    def stop(self) -> None:
        if self.process:
            self.channel.close()
            self.process.kill()
            self.process.communicate()
            self.process = None

    def configure(self, settings: dict[str, Any]) -> None:
        """Takes effect from the next call."""
        self.stop()
        self.settings = settings

    def validate(self, type_name: str, config: Any) -> list[Problem]:
        return _problems(
            self._call("validate", encode(type_name.encode(), dynamic_value(config))), 1
        )

    def plan(self, type_name: str, prior: Any, proposed: Any, config: Any) -> Plan:
        request = encode(type_name.encode(), *map(dynamic_value, (prior, proposed, config)))
        reply = self._call("PlanResourceChange", request)
        return Plan(
            reply.value(1),
            set(map(_names, reply.messages(2))),
            bool(reply.number(5)),
            _problems(reply, 4),
            list(map(_steps, reply.messages(2))),
        )

    def create(self, type_name: str, planned: Any, config: Any) -> Any:
        """The state of a new object after its first refresh, or None if the provider fails."""
        name = type_name.encode()
        made = self._call(
            "ApplyResourceChange", encode(name, *map(dynamic_value, (None, planned, config)))
        )
        if _problems(made, 3):
            return None
        read = self._call("ReadResource", encode(name, dynamic_value(made.value(1))))
        return None if _problems(read, 2) else read.value(1)

    def read(self, name: str, config: Any) -> Any:
        """The result of a data source, or None if the provider refuses."""
        try:
            reply = self._call("ReadDataSource", encode(name.encode(), dynamic_value(config)))
        except Crash:
            return None
        return None if _problems(reply, 2) else reply.value(1)

    def _start(self) -> None:
        self.process = subprocess.Popen(
            [self.binary],
            env={**self.environment, **HANDSHAKE},
            cwd=self.environment["HOME"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self.process.stdout
        _, protocol, _, socket, *_ = self.process.stdout.readline().decode().split("|")
        self.protocol = int(protocol)
        self.channel = grpc.insecure_channel(
            "unix:" + socket,
            [("grpc.max_receive_message_length", -1), ("grpc.enable_http_proxy", 0)],
        )
        # A provider blocks on its own output unless someone subscribes to it.
        self.output = self.channel.unary_stream("/plugin.GRPCStdio/StreamStdio")(b"")
        if not self.types:
            schema = self._call("schema", b"", START_SECONDS)
            self.types = {entry.text(1): entry.message(2).raw(2) for entry in schema.messages(2)}
            self.schema_versions = {
                entry.text(1): entry.message(2).number(1) for entry in schema.messages(2)
            }
            self.data_sources = {
                entry.text(1): entry.message(2).raw(2) for entry in schema.messages(3)
            }
            self.provider_block = read_type(schema.message(1).raw(2), self.protocol)
        configuration = encode(b"1.15.0", dynamic_value(_fill(self.provider_block, self.settings)))
        problems = _problems(self._call("configure", configuration, START_SECONDS), 1)
        if problems:
            self.stop()
            raise SystemExit(f"{self.binary.name} refuses its settings: {problems[0].text}")

    def _call(self, method: str, request: bytes, seconds: int = CALL_SECONDS) -> Message:
        if not self.process:
            self._start()
        self.calls += 1
        name = f"/tfplugin{self.protocol}.Provider/{METHODS[self.protocol].get(method, method)}"
        try:
            return Message(self.channel.unary_unary(name)(request, timeout=seconds))
        except grpc.RpcError as error:
            # An apply that runs out of time is only waiting, and holds up no other call.
            is_waiting = method.startswith("Apply") and self.process and self.process.poll() is None
            survivable = (grpc.StatusCode.UNKNOWN, grpc.StatusCode.INTERNAL)
            if error.code() not in survivable and not is_waiting:
                self.stop()
            if error.code() == grpc.StatusCode.DEADLINE_EXCEEDED:
                raise Unplannable("the provider takes too long") from None
            self.crashes += 1
            raise Crash(error.details()) from None


def find_binary(folder: Path) -> tuple[Path, str, str]:
    for path in sorted(folder.rglob("terraform-provider-*")):
        if (
            match := re.fullmatch(r"terraform-provider-([a-z-]+)_v([\d.]+)(_x\d)?", path.name)
        ) and path.is_file():
            return path.resolve(), match[1], match[2]
    raise SystemExit(f"{folder} holds no terraform-provider-NAME_vVERSION")


def _fill(node: Node, settings: dict[str, Any]) -> dict[str, Any]:
    """A provider block from those of `settings` that this version knows. "*" stands for any other
    name."""
    out: dict[str, Any] = {}
    for child in node.children:
        value = settings.get(child.name, settings.get("*"))
        if child.nesting and value is not None:
            value = _fill(child, value) if child.nesting == "single" else [_fill(child, value)]
        elif child.block and child.nesting != "single":
            value = []
        elif child.type == "string" and isinstance(value, bool):
            value = str(value).lower()
        out[child.name] = value
    return out


def _names(path: Message) -> Names:
    return tuple(step.text(1) for step in path.messages(1) if step.raw(1))


def _steps(path: Message) -> Steps:
    return tuple(step.text(1) or step.text(2) or step.number(3) for step in path.messages(1))


def _problems(reply: Message, field: int) -> list[Problem]:
    return [
        Problem(_names(found.message(4)), found.text(2) + ": " + found.text(3))
        for found in reply.messages(field)
        if found.number(1) == 1
    ]
