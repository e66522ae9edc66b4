#!/usr/bin/env python3
"""Stand in for terraform or tofu, by replaying recorded plans.

PLANS   JSON files: the first for a plan with no override, the last for a plan with one
CALLS   a file that gets a line for each call, and the entries of each override that it read
HOLD    a folder: a plan with an override makes `waiting` there, and goes on once `go` exists
SAYS    a file of lines to print, for a plan that then exits with STATUS (default 0)
"""
import json
import os
import signal
import sys
import time
from pathlib import Path

MAGIC = b"PK\3\4"
arguments = sys.argv[1:]
interrupts = []


def note(line):
    with open(os.environ["CALLS"], "a") as calls:
        print(line, file=calls)


def read_overrides():
    """Terraform reads each .tf file, and stops at one that it cannot read."""
    entries = []
    for path in sorted([*Path(".").glob("*.tf"), *Path("../app").glob("*.tf")]):
        try:
            text = path.read_text()
        except OSError:
            sys.exit(f"Error: Failed to read file {path}")
        if path.name.startswith("~"):
            entries += [line.strip() for line in text.splitlines() if line[6:7].isalpha()
                        and line.startswith("      ")]
    return entries


def hold(folder):
    signal.signal(signal.SIGINT, lambda *_: interrupts.append(1))
    (folder / "pid").write_text(str(os.getpid()))
    (folder / "waiting").touch()
    while not (folder / "go").exists():
        if interrupts:
            (folder / "interrupted").touch()
        time.sleep(0.01)
    if interrupts:
        note(f"released the state lock after {len(interrupts)} interrupt")
        sys.exit(1)


def plan():
    out = next((word[5:] for word in arguments if word.startswith("-out=")), None)
    entries = read_overrides()
    note(" ".join([Path(sys.argv[0]).name, *(w for w in arguments if not w.startswith("-out="))]))
    if entries:
        note("  ignoring " + " ".join(entries))
    if out and os.stat(Path(out).parent).st_mode & 0o077:
        note("the plan is not private")
    if entries and "HOLD" in os.environ:
        hold(Path(os.environ["HOLD"]))
    hook = {"resource": {"resource_type": "null_resource", "resource_name": "job"}}
    print(json.dumps({"@message": "[id=CANARY-id]", "hook": hook, "type": "refresh_complete"}))
    if "SAYS" in os.environ:
        for line in Path(os.environ["SAYS"]).read_text().splitlines():
            print(line, file=sys.stdout if line.startswith("{") else sys.stderr)
    plans = os.environ.get("PLANS", "").split()
    if not plans:
        return int(os.environ["STATUS"])
    text = Path(plans[-1 if entries else 0]).read_bytes()
    if out:
        Path(out).write_bytes(MAGIC + text)
    recorded = json.loads(text)
    if recorded.get("errored"):
        return 1
    acts = any(c["change"]["actions"] != ["no-op"] for c in recorded["resource_changes"])
    return 2 if acts and "-detailed-exitcode" in arguments else 0


if arguments[0].startswith("-chdir="):
    os.chdir(arguments.pop(0)[7:])
if any(name.startswith("TF_CLI_ARGS") for name in os.environ):
    note("TF_CLI_ARGS would count twice")
if arguments[0] == "plan":
    sys.exit(plan())
elif arguments[0] == "show":
    sys.stdout.buffer.write(Path(arguments[-1]).read_bytes()[len(MAGIC):])
else:
    note(" ".join(arguments))
    sys.stdout.write(Path(os.environ["SCHEMAS"]).read_text())
