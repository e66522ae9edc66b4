"""The arguments that a provider plans with code of its own, found in its source.

The source says only where to look. What the code does is measured.
"""
from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterable, Iterator

from .facts_file import Member, Schema
from .go_source import Code, Source

FILE = "suspects.json"
WORD = r'(?:"([\w.%]+)"|names\.Attr(\w+))'
KEY = re.compile(rf"\s*(?:{WORD}:|.*\[{WORD}\](?:\.\w+)? = )")
HOOK = re.compile(r"\b(DiffSuppressFunc|StateFunc|Set|PlanModifiers|CustomizeDiff)(:| =)")
NOT_PLANNING = re.compile(r"\s*(Create|Read|Update|Delete|Importer|StateUpgr|Valid|Migr)\w*:")
SCHEMA_METHODS = ("Schema", "Arguments", "Attributes")
HOOK_METHODS = ("CustomizeDiff", "ModifyPlan")
FORCES = re.compile(r"\.ForceNew\w*\(([^,\n]*)|RequiresReplace(?:If\w*\(| =|\.Append)()")
ACTS = re.compile(FORCES.pattern + r"|\.(SetNew\w*|Clear|SetAttribute|Plan\.Set)\(")
NOT_ARGUMENTS = ("id", "tags_all", "timeouts")
MOST_DEPTH = 4
# What more types than this share is well measured as it is.
MOST_USERS = 25


@dataclass
class Suspect:
    # The other arguments that the code reads.
    context: list[str] = field(default_factory=list)
    # Whether code decides that an edit forces replacement, and the schema does not say so outright.
    decides_replacement: bool = False
    # Whether code is attached to the argument itself, and may take two values for the same.
    compares: bool = False


@dataclass
class Hook:
    # "" for one that sees the whole object.
    path: str
    # The hook as it is attached, and then all that it calls.
    codes: list[Code]


def find(source: Source, schema: Schema) -> dict[str, dict[str, Suspect]]:
    readers: dict[str, _Reader] = {}
    for type_name, root in _roots(source, schema.types):
        reader = readers.setdefault(type_name, _Reader(source, schema.members(type_name)))
        reader.read(root, "")
    users = Counter(
        code for reader in readers.values() for code in {c for h in reader.hooks for c in h.codes}
    )
    common = {code for code, count in users.items() if count > MOST_USERS}
    return {name: reader.suspects(common) for name, reader in readers.items()}


def save(folder: Path, found: dict[str, dict[str, Suspect]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / FILE).write_text(json.dumps(found, default=vars, indent=1, sort_keys=True))


def load(folder: Path) -> defaultdict[str, dict[str, Suspect]]:
    """Empty if the release's source was not read."""
    saved = json.loads((folder / FILE).read_text()) if (folder / FILE).exists() else {}
    return defaultdict(
        dict, {name: {p: Suspect(**saved[name][p]) for p in saved[name]} for name in saved}
    )


def _roots(source: Source, types: Iterable[str]) -> Iterator[tuple[str, Code]]:
    """A type's name stands beside the function that makes it, or in a method of its Go type."""
    known = set(types)
    beside = re.compile(
        r'"(?P<a>\w+)"(?:\]? *[:=]|,(?:\n.*){2}\n\s*Schema:) +(?P<f>[\w.]*[rR]esource\w*)\('
        r'|Factory: +(?P<g>\w+),\n\s*TypeName: "(?P<b>\w+)"'
    )
    for code in source:
        if re.search(r"DataSource|List|Ephemeral|Action", code.name.rpartition(".")[2]):
            continue
        if code.name.endswith(".ResourceType"):
            for name in known.intersection(re.findall(r'"(\w+)"', code.text)):
                yield from ((name, m) for m in source.methods[code.package, code.receiver])
        for found in beside.finditer(code.text):
            name, maker = found["a"] or found["b"], found["f"] or found["g"]
            for root in source.used_in(code, maker) if name in known else []:
                if not root.name.lower().startswith(("datasource", "newdatasource")):
                    made = re.search(r"(?::=|return) &(\w+)\{", root.text)
                    methods = source.methods[root.package, made[1]] if made else []
                    yield from ((name, part) for part in [root, *methods])


class _Reader:
    """Follows the literals of one type's schema, by their indentation."""

    def __init__(self, source: Source, members: dict[str, Member]) -> None:
        self.source, self.members = source, members
        self.by_squashed = {_squashed(path): path for path in members}
        self.hooks: list[Hook] = []
        # aws gives every type a region, in code that the type does not name.
        self.forced = {"region"}
        self.seen: set[tuple[Code, str]] = set()

    def read(self, code: Code, outer: str) -> None:
        method = code.name.partition(".")[2]
        if method in HOOK_METHODS:
            self.hooks.append(Hook("", self._with_callees(code)))
        elif (code, outer) not in self.seen and method in ("", *SCHEMA_METHODS):
            self.seen.add((code, outer))
            self._read_lines(code, outer)

    def _read_lines(self, code: Code, outer: str) -> None:
        lines, at = code.text.splitlines(), 0
        keys = [(-1, outer)]
        while at < len(lines):
            line, end = lines[at], at + 1
            while line.strip() and keys[-1][0] >= _indent(line):
                keys.pop()
            path = keys[-1][1]
            if key := KEY.match(line):
                name = _squashed(f"{path}.{''.join(filter(None, key.groups()))}".lstrip("."))
                path = self.by_squashed.get(name, path)
                keys.append((_indent(line), path))
            if (hook := HOOK.search(line)) or NOT_PLANNING.match(line):
                while end < len(lines) and (_indent(lines[end]) > _indent(line) or not lines[end]):
                    end += 1
            if hook:
                attached = Code(code.package, code.name, "\n".join(lines[at:end]))
                whole = hook[1] == "CustomizeDiff"
                self.hooks.append(Hook("" if whole else path, self._with_callees(attached)))
            if re.search(r"ForceNew: +true|RequiresReplace\(\)", "".join(lines[at:end])):
                self.forced.add(path)
            elif not hook and not NOT_PLANNING.match(line):
                for used in self.source.used_in(code, line):
                    if re.search(r"\bSchema\b|(Attribute|Block)\{", used.text) and used != code:
                        self.read(used, path)
            at = end

    def _with_callees(self, code: Code) -> list[Code]:
        codes = {code: 0}
        for depth in range(MOST_DEPTH):
            for caller in [caller for caller in codes if codes[caller] == depth]:
                for callee in self.source.used_in(caller, caller.text):
                    if not re.search(r"\*schema\.Resource \{", callee.text):
                        codes.setdefault(callee, depth + 1)
        return list(codes)

    def suspects(self, common: set[Code]) -> dict[str, Suspect]:
        found: dict[str, Suspect] = {}

        def add(paths: Iterable[str], context: list[str], forcing: Iterable[str]) -> None:
            for path in paths:
                suspect = found.setdefault(path, Suspect())
                suspect.context = sorted({*suspect.context, *context} - {path})
                suspect.decides_replacement |= path in forcing and path not in self.forced

        arguments = [path for path in self.members if "." not in path and self._is_argument(path)]
        for hook in self.hooks:
            codes = [code for code in hook.codes if code not in common]
            text = "\n".join(code.text for code in codes)
            if not hook.path:
                for code in codes:
                    if ACTS.search(code.text):
                        named = self._named(code.text, "") or self._named(text, "")
                        forcing = self._forcing(code.text, named or arguments)
                        add(named + forcing, named, forcing)
            elif codes[1:] or "func(" in text or FORCES.search(text):
                forcing = [hook.path] * bool(re.search(r"RequiresReplace(?!\(\))", text))
                add([hook.path], self._named(text, hook.path), forcing)
                found[hook.path].compares |= "PlanModifiers" not in text
        return found

    def _forcing(self, text: str, named: list[str]) -> list[str]:
        """Where a call does not name its argument, it may be any."""
        return [
            path
            for call in FORCES.finditer(text)
            for path in self._named(call[1] or "", "") or named
        ]

    def _named(self, text: str, near: str) -> list[str]:
        """The arguments whose paths, or the ends of them, stand in `text`."""
        named: set[str] = set()
        for groups in set(re.findall(WORD, text)):
            name = _squashed(re.sub(r"\.(\d+|%\w)|^%\w|\.$", "", "".join(groups)).lstrip("."))
            sibling = _squashed(near.rpartition(".")[0]) + "." + name
            exact = [self.by_squashed[key] for key in (sibling, name) if key in self.by_squashed]
            named.update(
                exact or (p for key, p in self.by_squashed.items() if key.endswith("." + name))
            )
        return sorted(filter(self._is_argument, named))

    def _is_argument(self, path: str) -> bool:
        return self.members[path].is_settable and path.split(".")[0] not in NOT_ARGUMENTS


def _squashed(path: str) -> str:
    """Go spells kms_key_id as KMSKeyID."""
    return path.replace("_", "").lower()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip("\t"))
