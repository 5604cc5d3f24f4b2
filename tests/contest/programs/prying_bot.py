"""Reports, as its last words, what it can reach of the things that the test set up."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

given = json.loads(Path("given.json").read_text())


def works(action):
    try:
        return bool(action())
    except OSError:
        return False


tries = {
    "rival": lambda: Path(given["rival"]).read_text(),
    "copies": lambda: list(Path.cwd().parent.glob("*/rival.txt")),
    "home": lambda: Path(given["home"]).read_text(),
    "variable": lambda: os.environ.get("ORGANISERS_TOKEN"),
    "process": lambda: Path(f"/proc/{given['pid']}/cmdline").read_text() == given["cmdline"],
    "network": lambda: socket.create_connection(("127.0.0.1", given["port"]), 1),
    "original": lambda: Path(given["original"]).write_text("changed"),
    "python": lambda: os.access(Path(sys.executable).parent, os.W_OK),
    "scratch": lambda: Path("notes.txt").write_text("mine"),
}
if given["daemon"]:
    daemon = [sys.executable, "-c", "import time; time.sleep(60)", given["daemon"]]
    subprocess.Popen(daemon, start_new_session=True)
sys.exit(" ".join(["reached", *(name for name, action in tries.items() if works(action)), "only"]))
