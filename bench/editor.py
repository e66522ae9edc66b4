"""Time `tfhush lsp` from an edit to its diagnostics, and watch its memory."""

import json
import random
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from . import modules

EDITS = 1000
QUESTIONS = 100
PROBE = """
resource "aws_sqs_queue" "typed" {
  name = ""
  lifecycle {
    ignore_changes = [tags.Name]
  }
}
"""


class Client:
    def __init__(self, tfhush: Path) -> None:
        self.server = subprocess.Popen(
            [tfhush, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def exchange(self, method: str, params: dict[str, Any], **more: int) -> tuple[float, Any]:
        """Sends a message, and gives the next one back with the seconds that it took."""
        assert self.server.stdin and self.server.stdout
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        start = time.perf_counter()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()
        answer = self.server.stdout.read(int(self.server.stdout.readline().split(b":")[1]) + 2)
        return time.perf_counter() - start, json.loads(answer)

    def megabytes(self) -> float:
        return (
            int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.server.pid)]))
            * 1024
            / 1e6
        )


def summary(seconds: list[float]) -> str:
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=100)[-1]
    return f"median {median * 1000:5.1f} ms, 99th percentile {slow * 1000:5.1f} ms"


def type_into(tfhush: Path, root: Path, title: str) -> None:
    """Types into a new, unsaved file of the module."""
    client = Client(tfhush)
    document = {"uri": (root.resolve() / "unsaved.tf").as_uri()}
    client.exchange("initialize", {"capabilities": {}}, id=0)
    client.exchange(
        "textDocument/didOpen", {"textDocument": {**document, "version": 0, "text": PROBE}}
    )
    place = {"line": 2, "character": 10}
    seconds, memory = [], []
    for version in range(1, EDITS + 1):
        change = {"range": {"start": place, "end": place}, "text": "x"}
        elapsed, answer = client.exchange(
            "textDocument/didChange",
            {"textDocument": {**document, "version": version}, "contentChanges": [change]},
        )
        if not answer["params"]["diagnostics"]:
            raise SystemExit(f"{title}: the finding is missing")
        seconds.append(elapsed)
        if version in (10, EDITS // 2, EDITS):
            memory.append(f"{client.megabytes():.0f} MB after {version}")
    print(f"\nlsp, {title}\n  {'edit to diagnostics':24} {summary(seconds)}; {', '.join(memory)}")
    place = {"line": 4, "character": 24}
    params = {"textDocument": document, "position": place, "range": {"start": place, "end": place}}
    for method in ("completion", "hover", "codeAction"):
        seconds = [
            client.exchange(f"textDocument/{method}", params, id=1)[0] for _ in range(QUESTIONS)
        ]
        print(f"  {method:24} {summary(seconds)}")
    client.server.communicate()


def run(tfhush: Path, work: Path) -> None:
    rng = random.Random(1)
    calls = ""
    for number in range(5):
        modules.module(work / f"child{number}", 10, 5, rng)
        calls += (
            f'module "child{number}" {{\n  source = "./child{number}"\n  prefix = var.prefix\n}}\n'
        )
    modules.module(work, 50, 47, rng, calls)
    type_into(tfhush, work, f"a root of {len(list(work.glob('*.tf')))} files that calls 5 modules")
