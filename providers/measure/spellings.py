"""Which spellings of a value a provider takes to be the same, and the form in which it stores
them."""
from __future__ import annotations

import hashlib
import json
from typing import Any, Callable

from .bench import Bench, Edits
from .findings import Findings
from .samples import ARNS, CONTAINERS, JSON, LINKS, TIMES, URLS, WORDS
from .samples import element_type, policy, sample_of
from .shape import Node
from .wire import UNKNOWN

LINK = LINKS[0]
MOST_SET_MEMBERS = 40

# The fact, the value in the state, and another spelling of it in the configuration.
PAIRS = [
    ("trailing-dot", "abcd.example", "abcd.example."),
    ("trailing-dot", "abcd.example.", "abcd.example"),
    ("outer-space", "ab-cd", "ab-cd\n"),
    ("json", '{"a":"1","b":["2"]}', '{ "b": ["2"], "a": "1" }'),
    ("last-segment", ARNS[0], "abcd"),
    ("last-segment", "https://www.googleapis.com/compute/v1/" + LINK, LINK),
    ("quantity", "500m", "0.5"),
    ("short-version", "1.2.3", "1.2"),
]
# Tried only where the pair of the first fact held, or on values of the same form as the first
# value.
FINER_PAIRS = [
    ("json", "policy", JSON[0], policy("s3:GetObject", single=True)),
    ("json", "json-sparse", '{"a":"1","b":["2"]}', '{"a":"1","b":["2"],"c":null,"d":[]}'),
    ("json", "json-unordered", '{"a":"1","b":["2","3"]}', '{"a":"1","b":["3","2"]}'),
    ("case", "spaces", "westeurope", "west europe"),
    (JSON[0], "json", JSON[0], json.dumps(json.loads(JSON[0]), indent=1)),
    (JSON[0], "policy", JSON[0], policy("s3:GetObject", single=True)),
    (
        CONTAINERS[0],
        "containers",
        CONTAINERS[0],
        '[{"name": "app", "image": "abcd", "environment": []}]',
    ),
    (URLS[0], "last-segment", URLS[0].removeprefix("https://"), URLS[0]),
    (TIMES[0], "loose", TIMES[0], "2030-01-01T01:00:00+01:00"),
    ("600s", "loose", "600s", "10m"),
    ("2001:db8::/56", "loose", "2001:db8::/56", "2001:0db8:0::/56"),
]
# Short names that gcloud documents. What each stands for is measured.
SCOPES = """cloud-platform bigquery cloud-source-repos cloud-source-repos-ro compute-ro compute-rw
datastore logging-write monitoring monitoring-read monitoring-write pubsub service-control
service-management sql sql-admin storage-full storage-ro storage-rw taskqueue trace trace-append
trace-ro useraccounts-ro useraccounts-rw userinfo-email""".split()
STORED_FORMS: dict[str, Callable[[str], str]] = {
    "stored-lower": str.lower,
    "stored-upper": str.upper,
    "stored-sha1": lambda text: hashlib.sha1(text.encode()).hexdigest(),
    "stored-sha256": lambda text: hashlib.sha256(text.encode()).hexdigest(),
}


def measure(bench: Bench, found: Findings) -> None:
    if not bench.legacy:
        return  # The newer framework compares spellings after an apply or a refresh, not in a plan.
    strings = [
        node for node in bench.arguments if not node.nesting and element_type(node) == "string"
    ]
    plain = [node for node in strings if not node.outer_set and node not in bench.deaf]
    free = [node for node in plain if not bench.samples[node].choices]
    _stored_forms(bench, found, strings)
    for turn in (str.lower, str.upper):
        _try(
            bench,
            found,
            "case",
            {n: (turn(text := _text(bench, n)), turn(text).swapcase()) for n in plain},
        )
    wordy = [node for node in free if _text(bench, node) in (WORDS[0], ARNS[0], LINK)]
    for word, before, after in PAIRS:
        _try(bench, found, word, dict.fromkeys(wordy, (before, after)))
    for cause, word, before, after in FINER_PAIRS:
        nodes = [node for node in free if cause in found.words[node] or cause == _text(bench, node)]
        _try(bench, found, word, dict.fromkeys(nodes, (before, after)))
    for node in wordy:
        if found.words[node] >= {"json", "short-version"}:
            # Nothing is both; something else in the object made the provider drop every edit.
            found.remove(
                node, "case", *(pair[0] for pair in PAIRS), *(pair[1] for pair in FINER_PAIRS)
            )
            found.add(node, "loose")
    for node in strings:
        if "protocol" in node.name and not bench.samples[node].choices and node not in bench.deaf:
            _try(bench, found, "protocol", {node: ("tcp", "6")})
            _try(bench, found, "protocol", {node: ("6", "tcp")})
    _one_way(bench, found, [node for node in wordy if "last-segment" in found.words[node]])
    _normal_state(bench, found, [node for node in free if "json" in found.words[node]])
    _empty_documents(bench, found, [node for node in free if "json" in found.words[node]])
    _set_members(bench, found, [node for node in strings if node.outer_set])
    _stored_ends(bench, found, [node for node in strings if node.type == "string"])
    _aliases(bench, found, [node for node in strings if node.name.endswith("scopes")])
    _additions(bench, found, [node for node in plain if node.type[0] in ("list", "set")])
    _order(bench, found, [node for node in plain if node.type[0] == "list"])


def _text(bench: Bench, node: Node) -> str:
    value: Any = bench.samples[node].low
    return str(
        value if isinstance(value, str) else value["one"] if isinstance(value, dict) else value[0]
    )


def _try(bench: Bench, found: Findings, word: str, pairs: dict[Node, tuple[str, str]]) -> None:
    edits: Edits = {
        node: (sample_of(node.type, before, before).low, sample_of(node.type, after, after).low)
        for node, (before, after) in pairs.items()
        if before != after and word not in found.words[node]
    }
    for node, outcome in bench.survey(edits).items():
        if outcome.planned.get(node) == edits[node][0]:
            found.add(node, word)


def _stored_forms(bench: Bench, found: Findings, nodes: list[Node]) -> None:
    texts = {node: str(bench.samples[node].high) for node in nodes if node.type == "string"}
    texts = {
        node: text if text.startswith(("{", "[", "arn:")) else text.title()
        for node, text in texts.items()
    }
    texts = {
        node: text + "-" * (text == WORDS[1].title()) for node, text in texts.items()
    }  # Not base64.
    for node, outcome in bench.survey(
        {node: ("old", text) for node, text in texts.items()}
    ).items():
        planned = outcome.planned.get(node)
        if (
            planned
            and planned is not UNKNOWN
            and planned not in (texts[node], "old")
            and planned[0] not in "{["
            and "JSON" not in planned
        ):
            forms = [word for word, form in STORED_FORMS.items() if form(texts[node]) == planned]
            alone = None if forms else bench.edit({node: ("old", texts[node])})
            if forms or not alone or alone.planned.get(node) != texts[node]:
                found.add(node, forms[0] if forms else "stored-otherwise")


def _stored_ends(bench: Bench, found: Findings, nodes: list[Node]) -> None:
    for cause, end in (("outer-space", "\n"), ("trailing-dot", ".")):
        edits: Edits = {
            node: ("old", "ab-cd" + end) for node in nodes if cause in found.words[node]
        }
        for node, outcome in bench.survey(edits).items():
            if outcome.planned.get(node) == "ab-cd":
                found.add(node, "stored-trimmed")


def _set_members(bench: Bench, found: Findings, members: list[Node]) -> None:
    """Each alone, as an edit to one member makes a new element of the set."""
    for node in members if len(members) <= MOST_SET_MEMBERS else []:
        if found.words[node] & {"unhashed", "loose"}:
            continue
        text = _text(bench, node)
        _try(bench, found, "case", {node: (text, text.swapcase())})
        if found.has(node, "case"):
            _try(bench, found, "loose", {node: (text, "unrelated")})
        if found.has(node, "loose"):
            found.remove(node, "case")
            continue
        for cause, word, before, after in FINER_PAIRS:
            if cause == text or cause in found.words[node]:
                _try(bench, found, word, {node: (before, after)})
        if text == WORDS[0]:
            for word, before, after in PAIRS:
                if found.has(node, "case") or found.has(node, "stored"):
                    _try(bench, found, word, {node: (before, after)})


def _one_way(bench: Bench, found: Findings, nodes: list[Node]) -> None:
    """A name may stand for the link in state, and yet a link not for the name in state."""
    for before, after in (("abcd", LINK), ("abcd", ARNS[0])):
        edits: Edits = {
            node: (sample_of(node.type, before, "").low, sample_of(node.type, after, "").low)
            for node in nodes
        }
        seen = bench.survey(edits)
        nodes = [node for node in seen if seen[node].planned.get(node) != edits[node][0]]
    for node in nodes:
        found.add(node, "one-way")


def _normal_state(bench: Bench, found: Findings, nodes: list[Node]) -> None:
    """A provider may bring only the configured JSON to a normal form, and not the state's."""
    edits: Edits = {
        node: (json.dumps(json.loads(JSON[0])), JSON[0]) for node in nodes if node.type == "string"
    }
    for node, outcome in bench.survey(edits).items():
        if outcome.planned.get(node) == JSON[0]:
            found.add(node, "json-normal-state")


def _empty_documents(bench: Bench, found: Findings, nodes: list[Node]) -> None:
    edits: Edits = {
        node: ("{}", None)
        for node in nodes
        if node.type == "string"
        and not node.required
        and not node.computed
        and not found.has(node, "kept")
    }
    for node, outcome in bench.survey(edits).items():
        if outcome.planned.get(node) == "{}":
            found.add(node, "kept-if", ["{}"])


def _aliases(bench: Bench, found: Findings, nodes: list[Node]) -> None:
    nodes = [node for node in nodes if node.type[0] in ("list", "set")]
    for alias in SCOPES:
        seen = bench.survey({node: (["old"], [alias]) for node in nodes})
        for node, outcome in seen.items():
            planned = outcome.planned.get(node)
            if isinstance(planned, list) and planned and planned[0] not in ("old", alias):
                known = found.details[node].get("stored-as", {})
                found.add(node, "stored-as", known | {alias: planned[0]})
        nodes = [node for node in nodes if found.has(node, "stored-as")]


def _additions(bench: Bench, found: Findings, collections: list[Node]) -> None:
    """A provider may add another argument's value to a collection."""
    edits: Edits = {
        node: (bench.samples[node].low, bench.samples[node].high[1:])
        for node in collections
        if len(bench.samples[node].high) > 1
    }
    for node, outcome in bench.survey(edits).items():
        planned = outcome.planned.get(node)
        if not isinstance(planned, list) or len(planned) < 2 or node.parent is not bench.root:
            continue
        for other in bench.root.children:
            if other.type == "string" and bench.config.get(other) in planned:
                again = bench.edit({other: ("ijkl", "ijkl"), node: edits[node]})
                if again and "ijkl" in str(again.planned.get(node)):
                    found.add(node, "includes", other.name)
        # A set may take all that is not a link for one element.
        linked = bench.edit({node: (LINKS[:1], LINKS[1:])})
        if not found.has(node, "includes") and not (linked and linked.planned[node] == LINKS[1:]):
            found.add(node, "loose")


def _order(bench: Bench, found: Findings, lists: list[Node]) -> None:
    edits: Edits = {
        node: (high, high[::-1]) for node in lists if len(high := bench.samples[node].high) > 1
    }
    for node, outcome in bench.survey(edits).items():
        if outcome.planned.get(node) == edits[node][0]:
            found.add(node, "unordered")
