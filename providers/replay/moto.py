"""States that the aws provider wrote itself, after an apply and a refresh against moto."""
from __future__ import annotations

import re
from typing import Any

from measure.plugin import Crash, Plugin, Unplannable
from measure.shape import read_type

from . import core
from .objects import Body, absent, members, ordered, replaced
from .subject import Subject

OWN_NAMES = ("name", "bucket", "identifier", "function_name", "cluster_id", "key_name")
TRUST = (
    '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"sts:AssumeRole",'
    '"Principal":{"Service":"lambda.amazonaws.com"}}]}'
)


class Moto:
    """It holds one of each of the objects that examples most often refer to."""

    def __init__(self, plugin: Plugin) -> None:
        self.plugin = plugin
        self.count = 0
        self.too_slow: set[str] = set()
        vpc = self._seed("aws_vpc", cidr_block="10.0.0.0/16")["id"]
        role = self._seed("aws_iam_role", assume_role_policy=TRUST)
        self.by_name = {"bucket": self._seed("aws_s3_bucket")["id"], "role": role["name"]}
        self.by_form = {
            r"vpc-\w+": vpc,
            r"subnet-\w+": self._seed("aws_subnet", vpc_id=vpc, cidr_block="10.0.200.0/24")["id"],
            r"sg-\w+": self._seed("aws_security_group", vpc_id=vpc)["id"],
            r"arn:aws:iam::\d+:role/.*": role["arn"],
        }

    def suited(self, subject: Subject, config: Body) -> Body:
        """`config`, with a name of its own and with references that lead somewhere."""
        self.count += 1
        for node, steps, value in list(members(subject.root, config)):
            if node.nesting or not value:
                continue
            new = list(map(self._real, value)) if isinstance(value, list) else self._real(value)
            if new == value and node.path in self.by_name and subject.type_name != "aws_s3_bucket":
                new = self.by_name[node.path]
            elif node.path in OWN_NAMES and isinstance(value, str):
                new = f"{value}{self.count}"
            config = replaced(config, steps, new)
        result: Body = ordered(subject.root, config)
        return result

    def apply(self, subject: Subject, planned: Body, config: Body) -> Body | None:
        if subject.type_name not in self.too_slow:
            try:
                state: Body = self.plugin.create(subject.type_name, planned, config)
                return state and ordered(subject.root, state)
            except (Crash, Unplannable):
                self.too_slow.add(subject.type_name)
        return None

    def _real(self, value: Any) -> Any:
        found = (new for form, new in self.by_form.items() if re.fullmatch(form, str(value)))
        return next(found, value)

    def _seed(self, type_name: str, **arguments: str) -> Body:
        root = read_type(self.plugin.types[type_name], self.plugin.protocol)
        config = {node.name: arguments.get(node.name, absent(node)) for node in root.children}
        answer = core.plan(self.plugin, type_name, root, None, config)
        state: Body = self.plugin.create(type_name, answer.after, config) if answer else {}
        if not state:
            raise SystemExit(f"moto makes no {type_name}")
        return state
