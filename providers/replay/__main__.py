"""Put the same provider block, configuration and state to a provider and to tfhush, and compare."""
from __future__ import annotations

import argparse
import fnmatch
import gc
import json
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, Iterable, Iterator

from measure import mock, settings
from measure.plugin import Plugin, Unplannable, find_binary
from measure.shape import read_type

from . import examples, learn, names, score, store, suspects
from .cases import Case, hcl_value, provider_blocks
from .examples import Example
from .facts_file import FactsFile, Schema
from .go_source import Source
from .moto import Moto
from .record import Depth, Recorder
from .subject import Subject

MOST_NODES = 4000
OBJECTS_IN_A_PART = 1000
PROVIDERS = Path(__file__).parent.parent
PARTS = ("learning", "held-out")


def gather(options: argparse.Namespace) -> None:
    (options.work / "examples").mkdir(parents=True, exist_ok=True)
    ids = options.work / "ids.json"
    forms = json.loads(ids.read_text()) if ids.exists() else {}
    forms.update(names.id_forms(options.repositories))
    ids.write_text(json.dumps(forms))
    for repository in options.repositories:
        with (options.work / "examples" / repository.name).open("wb") as file:
            for example in examples.gather(options.tfhush, repository, names.Names(forms)):
                store.write(file, vars(example))


def suspect(options: argparse.Namespace) -> None:
    schema = Schema(PROVIDERS / "schemas" / f"{options.release}.json.gz")
    found = suspects.find(Source(options.source), schema)
    suspects.save(options.work / options.release, found)
    arguments = [suspect for by_path in found.values() for suspect in by_path.values()]
    print(
        f"{len(found)} of {len(schema.types)} types found, {len(arguments)} suspects, "
        f"{sum(suspect.decides_replacement for suspect in arguments)} that decide on replacement"
    )


def is_chosen(options: argparse.Namespace, type_name: str) -> bool:
    return any(fnmatch.fnmatch(type_name, glob) for glob in options.types or ["*"])


def examples_by_type(work: Path, part: str, provider: str) -> dict[str, list[Example]]:
    """Each configuration once. One that was copied between repositories is in the first part."""
    distinct: dict[str, Example] = {}
    for path in sorted((work / "examples").iterdir()):
        for example in (Example(**fields) for fields in store.read(path)):
            if example.type_name.startswith(provider):
                first = distinct.setdefault(f"{example.type_name}{example.config}", example)
                first.part = min(first.part, example.part, key=PARTS.index)
    found: defaultdict[str, list[Example]] = defaultdict(list)
    for example in distinct.values():
        if example.part == part:
            found[example.type_name].append(example)
    return found


def record(options: argparse.Namespace) -> None:
    binary, provider, version = find_binary(options.folder)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        address = mock.start(home)
        base = settings.provider_block(provider, address)
        for name in ("default_tags", "add_terraform_attribution_label"):
            base.pop(name, None)
        if options.moto:
            base["endpoints"] = {"*": f"http://127.0.0.1:{options.moto}"}
            base["s3_use_path_style"] = True
        plugin = Plugin(binary, settings.environment(provider, home, address), base)
        try:
            hints = settings.sample_hints(provider, home)
            recorders = list(record_plain(options, plugin, f"{provider}-{version}", hints))
            known = {node.name for node in plugin.provider_block.children}
            blocks = {} if options.moto or options.aim else provider_blocks(provider)
            for block, arguments in blocks.items():
                if block != "plain" and arguments.keys() <= known:
                    plugin.configure({**base, **arguments})
                    for recorder in recorders:
                        recorder.other(block)
                        recorder.save()
        finally:
            plugin.stop()


def record_plain(
    options: argparse.Namespace, plugin: Plugin, release: str, hints: dict[str, list[Any]]
) -> Iterator[Recorder]:
    moto = Moto(plugin) if options.moto else None
    endings = {"-moto": moto, "-aimed": options.aim, "-varied": options.vary}
    part = options.part + "".join(ending for ending in endings if endings[ending])
    folder = options.work / release / part
    suspected = suspects.load(options.work / release)
    folder.mkdir(parents=True, exist_ok=True)
    made_up = names.Names(json.loads((options.work / "ids.json").read_text()))
    found = examples_by_type(options.work, options.part, release.partition("-")[0])
    in_stacks = {name: sum(e.is_from_stack for e in found[name]) for name in plugin.types}
    for type_name in sorted(plugin.types, key=lambda name: (-in_stacks[name], name)):
        depth = options.depth if in_stacks[type_name] else options.rare_depth
        if not is_chosen(options, type_name) or not (
            found[type_name] and depth.objects or depth.invented
        ):
            continue
        if options.aim and not suspected[type_name]:
            continue
        root = read_type(plugin.types[type_name], plugin.protocol, MOST_NODES)
        if any(node.cut for node in root.below()):
            continue
        start, calls = time.monotonic(), plugin.calls
        try:
            subject = Subject(plugin, type_name, root, made_up, hints)
        except Unplannable:
            continue
        recorder = Recorder(subject, folder / type_name, moto)
        if options.resume and recorder.target.exists() and recorder.target.stat().st_size:
            recorder.resume(found[type_name], depth)
        else:
            recorder.target.unlink(missing_ok=True)
            if options.aim or options.vary:
                recorder.vary(found[type_name], depth, suspected[type_name] if options.aim else {})
            else:
                recorder.plain(found[type_name], depth)
        print(
            f"{type_name}: {len(recorder.objects)} objects, {len(recorder.cases)} cases, "
            f"{plugin.calls - calls} calls, {time.monotonic() - start:.1f} s",
            file=sys.stderr,
        )
        recorder.save()
        yield recorder


def recorded(options: argparse.Namespace) -> Iterator[Case]:
    """The cases, type by type."""
    folders = [options.work / options.release / part for part in options.part.split(",")]
    paths = [(path.name, n, path) for n, folder in enumerate(folders) for path in folder.glob("*")]
    for type_name, part_number, path in sorted(paths):
        for fields in store.read(path) if is_chosen(options, type_name) else []:
            case = Case(*fields)
            case.number += part_number * OBJECTS_IN_A_PART
            yield case


def compare(options: argparse.Namespace) -> None:
    tally = score.Tally()
    numbers: Counter[str] = Counter()
    for case, verdict in score.judged(options.tfhush, options.release, recorded(options)):
        tally.add(case, verdict)
        if options.list and (verdict.fault or verdict.unsure or verdict.may_replace):
            print(score.describe(case, verdict, numbers[case.type_name]))
        numbers[case.type_name] += 1
    print("\n".join(tally.lines()), file=sys.stderr)


def mend(options: argparse.Namespace) -> None:
    suspected = suspects.load(options.work / options.release)
    if options.afresh and not suspected:
        raise SystemExit("--afresh needs the release's suspects: run `suspect` first")

    def judge(cases: Iterable[Case]) -> Iterator[score.Judged]:
        subprocess.run(options.build, shell=True, check=True)
        return score.judged(options.tfhush, options.release, cases)

    learn.learn(
        FactsFile(options.facts / f"{options.release}.tsv"),
        Schema(PROVIDERS / "schemas" / f"{options.release}.json.gz"),
        lambda: recorded(options),
        judge,
        suspected,
        FactsFile(options.facts / f"{options.like}.tsv") if options.like else None,
        options.afresh,
    )


def show(options: argparse.Namespace) -> None:
    type_name, number = options.case.split(":")
    path = options.work / options.release / options.part / type_name
    case = Case(*list(store.read(path))[int(number)])
    options.folder.mkdir(parents=True, exist_ok=True)
    score.write_stack(options.folder, options.release, {0: case})
    print(case.source, case.kind, case.path, case.action, case.replace)
    print(hcl_value(case.after))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m replay", description=__doc__)
    parser.add_argument(
        "--work", type=Path, required=True, help="the folder for examples and answers"
    )
    parser.add_argument("--tfhush", type=Path, default=Path("../build/tfhush"))
    parser.add_argument("--part", default="learning")
    commands = parser.add_subparsers(required=True)

    def depth(text: str) -> Depth:
        return Depth(*map(int, text.split(",")))

    command = commands.add_parser("gather", help="take the examples from public repositories")
    command.add_argument("repositories", nargs="+", type=Path)
    command.set_defaults(run=gather)

    command = commands.add_parser("suspect", help="find the arguments that have code of their own")
    command.add_argument("release")
    command.add_argument("source", type=Path, help="a checkout of the provider at that release")
    command.set_defaults(run=suspect)

    command = commands.add_parser("record", help="ask the provider, and keep its answers")
    command.add_argument("folder", type=Path, help="a folder that holds the provider's binary")
    command.add_argument("types", nargs="*", metavar="GLOB")
    command.add_argument("--depth", type=depth, default=Depth(100, 3, 20))
    command.add_argument("--rare-depth", type=depth, default=Depth(6, 3, 20))
    command.add_argument("--moto", type=int, metavar="PORT", help="apply to moto for aws's states")
    command.add_argument("--vary", action="store_true", help="use variants of the examples")
    command.add_argument("--aim", action="store_true", help="vary only what `suspect` found")
    command.add_argument("--resume", action="store_true", help="add to the answers that there are")
    command.set_defaults(run=record)

    command = commands.add_parser("compare", help="ask tfhush, and count the disagreements")
    command.add_argument("release", help="such as aws-6.46.0")
    command.add_argument("types", nargs="*", metavar="GLOB")
    command.add_argument("--list", action="store_true", help="print a line for each")
    command.set_defaults(run=compare)

    command = commands.add_parser("learn", help="mend the release's facts by the answers")
    command.add_argument("release")
    command.add_argument("types", nargs="*", metavar="GLOB")
    command.add_argument("--build", default="make -s -C ../build", help="how to build tfhush")
    command.add_argument("--like", metavar="RELEASE", help="take doubts and guesses from this one")
    command.add_argument("--afresh", action="store_true", help="first forget well-tried doubts")
    command.add_argument("--facts", type=Path, default=PROVIDERS / "facts")
    command.set_defaults(run=mend)

    command = commands.add_parser("show", help="write one case out as a stack")
    command.add_argument("release")
    command.add_argument("case", metavar="TYPE:NUMBER")
    command.add_argument("folder", type=Path)
    command.set_defaults(run=show)

    options = parser.parse_args()
    options.tfhush = options.tfhush.resolve()
    # There are very many objects, and few cycles.
    gc.set_threshold(100_000)
    options.run(options)


main()
