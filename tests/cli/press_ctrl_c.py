"""Run a command at a terminal, press Ctrl-C once the stand-in waits, and print what was shown."""
import os
import pty
import sys
import time
from pathlib import Path

hold = Path(os.environ["HOLD"])
child, terminal = pty.fork()
if child == 0:
    os.execvpe(sys.argv[1], sys.argv[1:], {**os.environ, "NO_COLOR": "1"})
while not (hold / "waiting").exists():
    time.sleep(0.01)
os.write(terminal, b"\3")
while not (hold / "interrupted").exists():
    time.sleep(0.01)
(hold / "go").touch()
shown = b""
try:
    while piece := os.read(terminal, 4096):
        shown += piece
except OSError:
    pass
for line in shown.decode().replace("\033[K", "").replace("^C", "").splitlines():
    if line.startswith(("Planning", "error")):
        print(line)
print("status", os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
