"""Someone else's bot. It sweeps the board; its first argument picks a quirk."""

import os
import subprocess
import sys
import time
from pathlib import Path

quirk = sys.argv[1]


def note(name, line):
    with Path(name).open("a") as file:
        print(line, file=file)


note("pids", os.getpid())
starts = len(Path("pids").read_text().split())
if quirk == "greets":
    print("Sweeper 1.0 is ready\n")
if quirk == "has-a-child":
    note("pids", subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"]).pid)
known, games = [], 0
for line in sys.stdin:
    note("heard", line.strip())
    if line.startswith("ship") and quirk == "learns":
        _, name, x, y, way = line.split()
        steps = range(2 if name == "destroyer" else 3)
        known += [f"{int(x) + n * (way == 'h')} {int(y) + n * (way == 'v')}" for n in steps]
    if not line.startswith("game"):
        continue
    _, width, height, _, *ships = line.split()
    games += 1
    first = 0 if quirk == "zero-based" else 1
    shots = [f"{x + first} {y + first}" for y in range(int(height)) for x in range(int(width))]
    if quirk == "row-first":
        shots = [" ".join(reversed(shot.split())) for shot in shots]
    if quirk == "tuples":
        shots = [f"({shot.replace(' ', ', ')})" for shot in shots]
    if quirk == "wastes":
        shots[1:1] = [shots[0], "0 0", "banana"]
    if quirk == "stuck":
        shots = ["1 1"] * 999
    shots, known, sunk = known or shots, [], set()
    if quirk == "crashes" or (
        quirk == "crashes-four-times" and 2 <= starts <= 6 and games > (starts == 2)
    ):
        sys.exit("out of <t>\x1b[2J")
    if quirk == "throws":
        sys.exit("TypeError: no such cell\n    at fire (bot.js:3)\n\nNode.js v20")
    if quirk == "quits":
        sys.exit()
    if quirk in ("silent", "has-a-child"):
        time.sleep(99)
    while quirk == "floods":
        print("la " * 999, end="")
    for shot in shots:
        print(shot, end=" " if quirk == "no-newline" else "\n")
        if (answer := input("Result: " * (quirk == "asks"))).startswith("sunk"):
            sunk.add(answer)
        if len(sunk) == len(ships):
            break
    else:
        sys.exit("out of shots")
    if quirk == "boasts":
        print("I won in 3 moves!\n6 6", flush=True)
    if quirk == "one-game":
        time.sleep(0.3 * (starts == 2))
        break
