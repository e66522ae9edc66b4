"""Running tfhush, and reading its plan."""
from __future__ import annotations

import json
import subprocess
from pathlib import Path
from typing import Any

from measure.wire import UNKNOWN

# An expression whose value and type are both known only after apply, and what it needs.
UNKNOWN_VALUE = "local.replay_unknown"
UNKNOWN_SOURCE = """resource "terraform_data" "replay_unknown" {}
locals { replay_unknown = jsondecode(terraform_data.replay_unknown.id) }
"""


def plan(binary: Path, folder: Path) -> dict[str, Any]:
    done = subprocess.run(
        [binary, "plan", "--format=json", "--show-sensitive", "--jobs=1"],
        cwd=folder,
        capture_output=True,
    )
    if not done.stdout:
        raise SystemExit(f"tfhush exits with {done.returncode} in {folder}: {done.stderr!r}")
    report: dict[str, Any] = json.loads(done.stdout)
    return report


def errors(report: dict[str, Any]) -> list[dict[str, Any]]:
    return [found for found in report.get("diagnostics", []) if found["severity"] == "error"]


def after(change: dict[str, Any]) -> Any:
    """The planned object of an entry of resource_changes, with UNKNOWN in it."""
    return _merge(change["change"].get("after"), change["change"].get("after_unknown"))


def _merge(value: Any, unknown: Any) -> Any:
    if unknown is True:
        return UNKNOWN
    if unknown and isinstance(unknown, dict) and isinstance(value, dict):
        return {**value, **{key: _merge(value.get(key), unknown[key]) for key in unknown}}
    if unknown and isinstance(unknown, list) and isinstance(value, list):
        return [_merge(item, mask) for item, mask in zip(value, unknown)]
    return value
