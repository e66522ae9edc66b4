"""The jobs that have targets, each beside the tools that do it today."""
import json
import os
import subprocess
from pathlib import Path

from . import modules, services
from .timing import Command, available, measure, show

SECONDS_BESIDE_PEERS = 8  # enough for ten runs of jq


def compare(title: str, ours: Command, peers: dict[str, Command]) -> None:
    peers = {name: peer for name, peer in peers.items() if available(str(peer.words[0]))}
    mine, *theirs = measure(ours, *peers.values(), seconds=SECONDS_BESIDE_PEERS)
    print(f"\n{title}\n  {'tfhush':<28}{show(mine)}")
    for name, figures in zip(peers, theirs):
        ratio = figures.seconds / mine.seconds
        verdict = f"{ratio:,.1f}x faster" if ratio >= 1 else f"{1 / ratio:.1f}x slower"
        print(f"  {name:<28}{show(figures)}   tfhush is {verdict}", flush=True)


def initialised(folder: Path) -> bool:
    """Providers come only from $TF_PLUGIN_DIR, so nothing is downloaded."""
    plugins = os.environ.get("TF_PLUGIN_DIR")
    if not plugins or not available("terraform"):
        return False
    init = ["terraform", "init", "-backend=false", f"-plugin-dir={plugins}"]
    return subprocess.run(init, cwd=folder, capture_output=True).returncode == 0


def lint(tfhush: Path, folder: Path, title: str, with_slow_peers: bool) -> None:
    files = [path for path in folder.rglob("*.tf") if path.is_file()]
    size = sum(path.stat().st_size for path in files)
    peers = {"grep -rc": Command(["grep", "-rc", "--include=*.tf", "ignore_changes", "."], folder,
                                 (0, 1))}
    if with_slow_peers:
        peers["terraform fmt -check"] = Command(["terraform", "fmt", "-check", "-recursive"],
                                                folder, (0, 2, 3))
        peers["tflint --recursive"] = Command(["tflint", "--recursive"], folder, (0, 1, 2))
    compare(f"lint -r, {title}: {len(files):,} files, {size / 1e6:.1f} MB",
            Command([tfhush, "lint", "-r"], folder, (0, 2)), peers)


def diff(tfhush: Path, folder: Path) -> None:
    files = list(folder.rglob("*.tf"))
    compare(f"diff -r, an edit to a module that ten roots call: {len(files):,} files",
            Command([tfhush, "diff", "-r", "--detailed-exitcode"], folder, (2,)),
            {"grep -rc": Command(["grep", "-rc", "--include=*.tf", "ignore_changes", "."], folder)})


def validate(tfhush: Path, folder: Path, title: str) -> None:
    size = sum(path.stat().st_size for path in folder.glob("*.tf"))
    peers = {"tflint": Command(["tflint"], folder, (0, 1, 2))}
    if initialised(folder):
        peers["terraform validate"] = Command(["terraform", "validate"], folder, (0, 1))
    compare(f"validate, {title}: {size / 1e3:.0f} kB",
            Command([tfhush, "validate"], folder, (0, 1)), peers)


def plan_and_review(tfhush: Path, folder: Path, title: str) -> None:
    state = (folder / "terraform.tfstate").read_bytes()
    instances = sum(len(resource["instances"]) for resource in json.loads(state)["resources"])
    has_terraform = initialised(folder)
    real = Command(["terraform", "plan", "-refresh=false", "-out=plan.bin"], folder)
    compare(f"plan, {title}: {instances:,} instances, {len(state) / 1e6:.1f} MB of state",
            Command([tfhush, "plan"], folder), {"terraform plan": real} if has_terraform else {})

    as_json: list[str | Path] = [tfhush, "plan", "--format", "json", "--show-sensitive"]
    if has_terraform:
        as_json = ["terraform", "show", "-json", "plan.bin"]
    with open(folder / "plan.json", "wb") as output:
        subprocess.run(as_json, cwd=folder, stdout=output, check=True)
    compare(f"review, {title}: {(folder / 'plan.json').stat().st_size / 1e6:.1f} MB of JSON "
            f"that {Path(as_json[0]).name} wrote",
            Command([tfhush, "review", "plan.json"], folder),
            {"jq empty": Command(["jq", "empty", "plan.json"], folder)})


def run(tfhush: Path, work: Path, with_slow_peers: bool) -> None:
    modules.monorepo(work / "monorepo")
    lint(tfhush, work / "monorepo", "generated", with_slow_peers)
    modules.edited_monorepo(work / "edited")
    diff(tfhush, work / "edited")
    modules.large_module(work / "module")
    validate(tfhush, work / "module", "generated")
    services.services(work / "stack")
    plan_and_review(tfhush, work / "stack", "generated")

    explain = Command([tfhush, "explain", "aws_instance", "root_block_device[0].tags"], work)
    ours, floor = measure(explain, Command(["true"], work))
    print(f"\nstart-up\n  {'tfhush explain':<28}{show(ours)}\n  {'true':<28}{show(floor)}"
          f"   tfhush takes {(ours.seconds - floor.seconds) * 1000:.1f} ms more")
