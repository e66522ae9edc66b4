"""Measure the facts of one provider release, and write them to OUT/NAME-VERSION.tsv."""
from __future__ import annotations

import argparse
import fnmatch
import signal
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Iterator

from . import (
    absence,
    blocks,
    confirmation,
    creation,
    data_sources,
    maps,
    mock,
    objects,
    replacement,
    sets,
    settings,
    spellings,
    switches,
    updates,
)
from .findings import Findings
from .plugin import Crash, Plugin, Unplannable, find_binary
from .shape import MOST_NODES_IF_HUGE, MOST_NODES_IN_FRAMEWORK, Node, build, read_type

FORMAT = 1
# Each builds on what those before it found.
PROBES = (
    maps,
    switches,
    absence,
    sets,
    replacement,
    blocks,
    spellings,
    updates,
    creation,
    confirmation,
)
PROBES_IF_HUGE = (absence, replacement, blocks)


def is_huge(plugin: Plugin, type_name: str, root: Node) -> bool:
    """The newer framework slows down at a much smaller size. Any plan tells which it is."""
    nodes = list(root.below())
    if any(node.cut for node in nodes):
        return True
    if len(nodes) <= MOST_NODES_IN_FRAMEWORK:
        return False
    blank = build(root, {})
    try:
        return not plugin.plan(type_name, blank, blank, blank).legacy
    except Crash:
        return False


def measure_type(
    plugin: Plugin, release: str, type_name: str, hints: dict[str, list[Any]]
) -> list[str]:
    if type_name.startswith(data_sources.PREFIX):
        return data_sources.measure(plugin, type_name)
    root = read_type(plugin.types[type_name], plugin.protocol)
    if is_huge(plugin, type_name, root):
        root = read_type(plugin.types[type_name], plugin.protocol, MOST_NODES_IF_HUGE)
    bench, found = objects.prepare(plugin, type_name, root, hints), Findings()
    found.add(root, "legacy" if bench.legacy else "measured")
    for step in PROBES_IF_HUGE if bench.huge else PROBES:
        step.measure(bench, found)
    if bench.gave_up:
        found.add(root, "incomplete")
    for node in bench.nodes:
        if node in bench.config and (node.cut or not node.nesting and node not in bench.samples):
            found.add(node, "unmeasured")
    for path, keys in never_read(release, type_name):
        found.add(next(node for node in bench.nodes if node.path == path), "never-read", keys)
    return list(found.lines(type_name))


def never_read(release: str, type_name: str) -> Iterator[tuple[str, list[str]]]:
    """The one fact that no plan can show comes from a labelled list."""
    for line in (Path(__file__).parent.parent / "never-read.tsv").read_text().splitlines():
        if not line.startswith("#"):
            releases, labelled_type, path, *keys = line.split("\t")
            if labelled_type == type_name and fnmatch.fnmatch(release, releases):
                yield path, keys


def save(target: Path, lines: list[str], n_types: int) -> None:
    measured = sum(
        line.split("\t")[1] == "." and not line.startswith(data_sources.PREFIX) for line in lines
    )
    release = target.stem.replace("-", " ")
    header = f"# tfhush facts {FORMAT}: {release}, {measured} of {n_types} resource types"
    target.write_text("\n".join([header] + sorted(lines)) + "\n")
    print(header, file=sys.stderr)


def measure_all(
    plugin: Plugin, target: Path, globs: list[str], resume: bool, hints: dict[str, list[Any]]
) -> None:
    """Saves what it has even when it is interrupted."""
    by_type: dict[str, list[str]] = {}
    for line in (
        target.read_text().splitlines()[1:] if (globs or resume) and target.exists() else []
    ):
        by_type.setdefault(line.split("\t")[0], []).append(line)
    try:
        for type_name in sorted(plugin.types.keys() | data_sources.measurable(plugin)):
            if (
                resume
                and type_name in by_type
                or not any(fnmatch.fnmatch(type_name, glob) for glob in globs or ["*"])
            ):
                continue
            calls, crashes, start, note = plugin.calls, plugin.crashes, time.monotonic(), ""
            try:
                by_type[type_name] = measure_type(plugin, target.stem, type_name, hints)
            except Unplannable as reason:
                by_type[type_name] = []
                note = " not measured: " + " ".join(str(reason).split())[:200]
            print(
                f"{type_name}: {plugin.calls - calls} calls, {plugin.crashes - crashes} crashes, "
                f"{time.monotonic() - start:.1f} s{note}",
                file=sys.stderr,
            )
    finally:
        plugin.stop()
        save(target, [line for lines in by_type.values() for line in lines], len(plugin.types))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m measure", description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="a folder that holds the provider's binary, at any depth"
    )
    parser.add_argument(
        "types",
        nargs="*",
        metavar="GLOB",
        help="measure only these types, and keep the other lines",
    )
    parser.add_argument(
        "--resume", action="store_true", help="measure only the types that have no lines yet"
    )
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent / "facts")
    options = parser.parse_args()
    binary, name, version = find_binary(options.folder)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        address = mock.start(home)
        hints = settings.sample_hints(name, home)
        plugin = Plugin(
            binary,
            settings.environment(name, home, address),
            settings.provider_block(name, address),
        )
        maps.prepare(plugin)
        measure_all(
            plugin, options.out / f"{name}-{version}.tsv", options.types, options.resume, hints
        )


main()
