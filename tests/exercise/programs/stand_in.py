"""Someone else's server. Its first argument picks a quirk. It writes down the true move count."""

import os
import sys
import time


def note(name, value):
    with open(name, "w") as file:  # noqa: PTH123 (importing pathlib doubles the start-up time)
        print(value, file=file)


quirk = sys.argv[1]
note("pid", os.getpid())
ships = {"cruiser": {(1, 2), (1, 3), (1, 4)}, "destroyer": {(4, 5), (5, 5)}}
if quirk == "larger-fleet":
    ships["carrier"] = {(x, 1) for x in range(1, 6)}
if quirk == "strange-fleet":
    ships = {"tug": {(3, 3)}, "barge": {(5, y) for y in range(1, 5)}}
if quirk == "smaller-fleet":
    del ships["cruiser"]
prompt = {"no-prompt": "", "other-prompt": "Where do you want to hit? "}.get(quirk, "> ")

if quirk == "chatter":
    print("Welcome! Answers are hit, miss or sunk.\nSink them all and you win!")
while quirk == "floods":
    print("la " * 100)
moves = 0
while any(ships.values()):
    line = input(prompt)
    x, y = (
        [int(n) + 1 for n in line.split(",")] if quirk == "zero-based" else map(int, line.split())
    )
    moves += 1
    note("moves", moves)
    if quirk == "dies" and moves == 3:
        sys.exit("out of torpedoes")
    if quirk == "silent":
        time.sleep(100)
    name = next((name for name, cells in ships.items() if (x, y) in cells), None)
    if quirk in ("all-miss", "all-sunk", "refuses"):
        print({"all-miss": "miss", "all-sunk": "sunk cruiser", "refuses": "Invalid move"}[quirk])
    elif name is None:
        print("Missed." if quirk == "wordy" else "miss")
    else:
        ships[name].remove((x, y))
        if quirk == "wordy":
            print(f"Good job! Hit {name}." if ships[name] else f"You sank my {name.title()}!")
        elif ships[name]:
            print({"bare-hit": "hit", "hit-again": "Hit again!"}.get(quirk, f"hit {name}"))
        elif quirk != "win-for-sunk" or any(ships.values()):
            print(f"hit {name}\nsunk {name}" if quirk == "two-lines" else f"sunk {name}")
if quirk == "late-win":
    input(prompt)
if quirk != "no-win-line":
    print("you win!")
