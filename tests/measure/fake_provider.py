"""A provider whose every habit is written here, for the probes of providers/measure to find.

It speaks version 5 of the plugin protocol on a socket in its home folder, and calls nothing.
"""
import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Callable

import grpc
from measure.wire import UNKNOWN, Message, dynamic_value, encode

STRINGS = ["map", "string"]
SETTINGS = {}


@dataclass
class Member:
    type: Any = "string"
    required: bool = False
    optional: bool = True
    computed: bool = False
    default: Any = None
    block: dict = field(default_factory=dict)
    objection: Callable = lambda value: None
    stored: Callable = lambda value: value
    drops: Callable = lambda old, new, config: False
    replaces: Callable = lambda old, new, config: False
    derived: Callable = None  # of the configuration, and the names of the edited arguments


def always(old, new, config):
    return True


def output(kind="string", derived=None):
    return Member(kind, optional=False, computed=True, derived=derived)


def one_of(*values):
    return lambda value: value not in values and f"expected it to be one of {json.dumps(values)}"


def known(test):
    return lambda old, new, config: None not in (old, new) and new is not UNKNOWN and test(old, new)


def same_json(old, new):
    try:
        return json.loads(old) == json.loads(new)
    except ValueError:
        return False


def not_json(text):
    return not same_json(text, text) and "contains an invalid JSON"


def crash(value):
    os._exit(1)


def merged_labels(config, edited):
    if config["labels"] is UNKNOWN:
        return UNKNOWN
    return {**(SETTINGS["default_labels"] or {}), **(config["labels"] or {})}


def email(config, edited):
    return UNKNOWN if config["name"] is UNKNOWN else f"{config['name']}@example.com"


NAME = Member(required=True, replaces=always)
TYPES = {
    "fake_plain": {
        "name": NAME,
        "note": Member(),
        "path": Member(default="/"),
        "enabled": Member("bool", default=True),
        "tier": Member(objection=one_of("small", "large"), default="small", replaces=always),
        "zone": Member(computed=True),
        "arn": output(),
    },
    "fake_disk": {
        "name": NAME,
        "size": Member("number", required=True, replaces=known(lambda old, new: new < old)),
        "key": Member(replaces=lambda old, new, config: bool(old) and not new),
        "rule": Member(block={"port": Member("number", replaces=always), "note": Member()}),
    },
    "fake_spelling": {
        "name": NAME,
        "location": Member(drops=known(lambda old, new: old.lower() == new.lower())),
        "domain": Member(drops=known(lambda old, new: old.rstrip(".") == new.rstrip("."))),
        "document": Member(objection=not_json, drops=known(same_json)),
        "label": Member(stored=str.lower),
    },
    "fake_switch": {
        "name": NAME,
        "kind": Member(required=True, objection=one_of("application", "network")),
        "timeout": Member("number", drops=lambda old, new, config: config["kind"] == "network"),
    },
    "fake_derived": {
        "name": NAME,
        "body": Member(),
        "note": Member(),
        "labels": Member(STRINGS),
        "all_labels": output(STRINGS, merged_labels),
        "email": output(derived=email),
        "etag": output(derived=lambda config, edited: UNKNOWN if edited else None),
        "version": output(derived=lambda config, edited: UNKNOWN if "body" in edited else None),
    },
    "fake_conditions": {
        "name": NAME,
        "token": Member(),
        "secret": Member(drops=lambda old, new, config: bool(config["token"])),
        "zone": Member(),
        "rack": Member(),
        "place": Member(replaces=lambda old, new, config: bool(config["zone"])),
        "slot": Member(replaces=lambda old, new, config: bool(config["zone"] and config["rack"])),
    },
    "fake_fragile": {"name": NAME, "bomb": Member(stored=crash)},
    "fake_online": {"name": NAME},
}
for members in TYPES.values():
    members["id"] = Member(computed=True)


def number(field_number, value):
    return bytes([field_number << 3, value])


def part(field_number, data):
    return bytes([field_number << 3 | 2]) + encode(data)[1:]


def block_schema(members):
    out = b""
    for name, member in members.items():
        if member.block:
            out += part(3, encode(name.encode(), block_schema(member.block)) + number(3, 2))
            continue
        flags = (member.required, member.optional and not member.required, member.computed)
        attribute = encode(name.encode(), json.dumps(member.type).encode())
        out += part(2, attribute + b"".join(map(number, (4, 5, 6), flags)))
    return out


def path_of(names):
    return b"".join(
        part(1, encode(name.encode()) if isinstance(name, str) else number(3, name))
        for name in names
    )


def error(field_number, text, *names):
    return part(field_number, number(1, 1) + part(2, text.encode()) + part(4, path_of(names)))


def get_schema(request):
    provider = part(1, part(2, block_schema({"default_labels": Member(STRINGS)})))
    return provider + b"".join(
        part(2, encode(name.encode(), part(2, block_schema(members))))
        for name, members in TYPES.items()
    )


def configure(request):
    SETTINGS.update(request.value(2))
    return b""


def validate(request):
    out, config = b"", request.value(2)
    for name, member in TYPES[request.text(1)].items():
        value = config[name]
        if value is None and member.required:
            out += error(1, "Missing required argument", name)
        elif value is not None and value is not UNKNOWN and (text := member.objection(value)):
            out += error(1, text, name)
    return out


def plan_member(member, old, config, name, is_new):
    new = config[name]
    if new is None and member.computed:
        return UNKNOWN if is_new else old
    if new is None:
        new = member.default
    elif new is not UNKNOWN:
        new = member.stored(new)
    # As in the older plugin SDK, null and zero are the same.
    return old if not is_new and (not old and not new or member.drops(old, new, config)) else new


def plan_object(members, prior, config, is_new, path, replacing):
    planned = {}
    for name, member in members.items():
        old, blocks = prior.get(name), config[name]
        if member.block and blocks is not UNKNOWN:
            olds, unset = old or [], dict.fromkeys(member.block)
            planned[name] = [
                plan_object(member.block, (olds + [{}] * len(blocks))[i], block, is_new,
                            (*path, name, i), replacing)
                for i, block in enumerate(blocks + [unset] * (len(olds) - len(blocks)))
            ][:len(blocks)]
            continue
        planned[name] = plan_member(member, old, config, name, is_new)
        if not is_new and planned[name] != old and member.replaces(old, planned[name], config):
            replacing.append((*path, name))
    return planned


def plan(request):
    type_name, prior, config = request.text(1), request.value(2), request.value(4)
    if type_name == "fake_online":
        return error(4, "cannot reach the service")
    members, replacing = TYPES[type_name], []
    planned = plan_object(members, prior or {}, config, prior is None, (), replacing)
    edited = [name for name in members if prior is None or planned[name] != prior[name]]
    for name, member in members.items():
        if member.derived and (value := member.derived(config, edited)) is not None:
            planned[name] = value
    paths = b"".join(part(2, path_of(names)) for names in replacing)
    return part(1, dynamic_value(planned)) + paths + number(5, 1)


def main():
    methods = {
        "GetSchema": get_schema,
        "Configure": configure,
        "ValidateResourceTypeConfig": validate,
        "PlanResourceChange": plan,
    }
    handlers = {
        name: grpc.unary_unary_rpc_method_handler(lambda request, _, run=run: run(request), Message)
        for name, run in methods.items()
    }
    service = grpc.method_handlers_generic_handler("tfplugin5.Provider", handlers)
    server = grpc.server(ThreadPoolExecutor(2), [service])
    socket = f"{os.environ['HOME']}/{os.getpid()}.socket"
    server.add_insecure_port("unix:" + socket)
    server.start()
    print(f"1|5|unix|{socket}|grpc|", flush=True)
    server.wait_for_termination()
