"""A team's player, written from the exercise. It counts from 0, and needs --size."""

import subprocess
import sys

from battleserver import DEFAULT_SIDE

side = int(sys.argv[1].rpartition(",")[2]) if sys.argv[1:] else DEFAULT_SIDE
pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
server = subprocess.Popen(["./battleserver.py", "--play"], **pipes)
for y in range(side):
    for x in range(side):
        print(f"{x},{y}", file=server.stdin, flush=True)
        if "you win!" in server.stdout.readline():
            sys.exit()
