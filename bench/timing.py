"""Time commands and take their peak memory."""
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

MOST_RUNS = 41
SECONDS_PER_COMMAND = 1.0
LONG_SECONDS = 10  # a run that takes longer needs no warming up


@dataclass
class Command:
    words: Sequence[str | Path]
    folder: Path
    statuses: Sequence[int] = (0,)
    before_each: Callable[[], object] = lambda: None
    seconds: list[float] = field(default_factory=list)

    def run(self, prefix: Sequence[str] = ()) -> float:
        self.before_each()
        # A real file, since grep stops early when it writes to the null device.
        with tempfile.TemporaryFile() as output:
            start = time.perf_counter()
            done = subprocess.run(
                [*prefix, *self.words], cwd=self.folder, stdin=subprocess.DEVNULL,
                stdout=output, stderr=output,
            )
            elapsed = time.perf_counter() - start
            if done.returncode not in self.statuses:
                output.seek(0)
                shown = output.read(2000).decode(errors="replace")
                raise SystemExit(f"{self.words} ended with status {done.returncode}:\n{shown}")
        return elapsed


@dataclass
class Figures:
    seconds: float
    megabytes: float


def peak_megabytes(command: Command) -> float:
    """Through GNU time: a child of this process would inherit our own peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        seconds = command.run(["time", "-q", "-f", "%M", "-o", report.name])
        if seconds > LONG_SECONDS:
            command.seconds.append(seconds)
        return int(report.read()) * 1024 / 1e6


def measure(*commands: Command, seconds: float = SECONDS_PER_COMMAND,
            runs: int = MOST_RUNS) -> list[Figures]:
    """The median time of each.  They take turns, so that noise falls on all alike."""
    memory = [peak_megabytes(command) for command in commands]  # also warms the caches
    for _ in range(runs):
        for command in commands:
            if sum(command.seconds) < seconds:
                command.seconds.append(command.run())
    return [Figures(statistics.median(c.seconds), peak) for c, peak in zip(commands, memory)]


def available(program: str) -> bool:
    return shutil.which(program) is not None


def show(figures: Figures) -> str:
    seconds = figures.seconds
    duration = f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"
    return f"{duration:>9} {figures.megabytes:6.0f} MB"


def keep_peers_offline() -> None:
    """Providers get dummy keys, and an endpoint on loopback where nothing listens."""
    os.environ.update(
        CHECKPOINT_DISABLE="1", AWS_EC2_METADATA_DISABLED="true", AWS_ACCESS_KEY_ID="dummy",
        AWS_SECRET_ACCESS_KEY="dummy", AWS_ENDPOINT_URL="http://127.0.0.1:9",
    )
