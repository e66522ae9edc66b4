"""The declarations in a provider's Go source, read by its gofmt layout and not parsed."""
from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

COMMENT_OR_IMPORT = re.compile(r"^\s*//.*\n|[ \t]// .*|^import \([^)]*\)|`[^`]*`", re.M)
FUNCTION = re.compile(r"^func (?:\((?:\w+ )?\*?(\w+)[^)]*\) )?(\w+)(?:.*\}$|(?s:.*?)^\})", re.M)
VARIABLE = re.compile(r"^(?:var |const |\t)(\w+)\b[^=:\n]*= (.*(?:\n\t(?!\w+ += ).*)*)", re.M)
STRUCT = re.compile(r"^(?:type )?\s?(\w+) struct \{$((?s:.*?))^\}", re.M)
NAME = re.compile(r'"(?:[^"\\\n]|\\.)*"|(?<![\w.])(?:(\w+)\.)?([A-Za-z]\w*)\b(?!:)')


@dataclass(frozen=True)
class Code:
    package: str
    # A function's or a variable's name, or a method's as "Type.Method".
    name: str
    text: str

    @property
    def receiver(self) -> str:
        return self.name.rpartition(".")[0]


class Source:
    def __init__(self, folder: Path) -> None:
        self.packages: defaultdict[str, dict[str, Code]] = defaultdict(dict)
        self.methods: defaultdict[tuple[str, str], list[Code]] = defaultdict(list)
        self.embedded: list[tuple[str, str, str]] = []
        for path in sorted(folder.rglob("*.go*")):
            if path.is_file() and not path.name.endswith("_test.go"):
                self._read(path.parent.name, path.read_text(errors="replace"))
        for package, outer, inner in self.embedded:
            self.methods[package, outer] += self.methods[package, inner]

    def _read(self, package: str, text: str) -> None:
        text = COMMENT_OR_IMPORT.sub("", text)
        for outer, fields in STRUCT.findall(text):
            inner = re.findall(r"^\t(\w+)$", fields, re.M)
            self.embedded += [(package, outer, one) for one in inner]
        found = [(".".join(filter(None, m.groups())), m[0]) for m in FUNCTION.finditer(text)]
        for name, body in VARIABLE.findall(FUNCTION.sub("", text)) + found:
            declared = self.packages[package]
            # Each file may have an init.
            code = Code(package, name + str(len(declared)) * (name == "init"), body)
            declared[code.name] = code
            self.methods[package, code.receiver].append(code)

    def __iter__(self) -> Iterator[Code]:
        return (code for declared in list(self.packages.values()) for code in declared.values())

    def used_in(self, code: Code, text: str) -> Iterator[Code]:
        """What `text`, a part of `code`, names. A type stands for the methods that plan."""
        for qualifier, name in dict.fromkeys(NAME.findall(text)):
            # An import of another service's package is often renamed to begin with "tf".
            package = qualifier if qualifier in self.packages else qualifier.removeprefix("tf")
            package = package or code.package
            own = self.packages[code.package].get(f"{code.receiver}.{name}") if qualifier else None
            if found := self.packages.get(package, {}).get(name) or own:
                yield found
            elif name:
                methods = self.methods.get((package, name), [])
                yield from (method for method in methods if ".PlanModify" in method.name)
