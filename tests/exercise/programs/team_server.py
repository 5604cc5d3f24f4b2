"""A team's server, written from the exercise. Its first argument picks a fault or a quirk."""

import random
import sys

quirk = sys.argv[1]
first = 0 if "zero-based" in quirk else 1
order = -1 if "row-first" in quirk else 1
flags = dict(flag[2:].partition("=")[::2] for flag in sys.argv[2:])
SIZES = {"carrier": 5, "battleship": 4, "cruiser": 3, "submarine": 3, "destroyer": 2}
letters = dict(zip(SIZES, "cbcsd" if quirk == "wrong-letter" else "cbrsd", strict=True))
if quirk == "no-size":
    flags["size"] = sys.exit("What is --size?") if "size" in flags else "10,10"
width, height = map(int, flags["size"].split(",")[:: -1 if quirk == "size-swapped" else order])
board = {}


def refuse(words):
    if quirk == "raises":
        raise TypeError(words)
    print(words)
    sys.exit(0 if quirk == "chatty" else 1)


def cells_of(name, x, y, way):
    return [(x + n * (way == "h"), y + n * (way == "v")) for n in range(SIZES[name])]


def cell_at(numbers):
    return tuple(int(number) + 1 - first for number in numbers)[::order]


def fits(cells, spare=0):
    return all(1 <= x <= width - spare and 1 <= y <= height for x, y in cells)


if quirk == "chatty":
    print("Welcome aboard! A shot is a hit or a miss.")
if quirk == "same-board":
    random.seed(1)
for name in sorted(set(SIZES) & set(flags), key=lambda name: (flags[name] == "r", -SIZES[name])):
    if flags[name] == "r":
        spots = [(x, y) for x in range(1, width + 1) for y in range(1, height + 1)]
        ways = "v" if quirk == "only-down" else "hv"
        places = [cells_of(name, x, y, way) for x, y in spots for way in ways]
        places = [cells for cells in places if fits(cells, quirk == "shy" and width == 10)]
        if quirk != "random-overlaps" or height < 5:
            places = [cells for cells in places if not board.keys() & cells]
        if not places and quirk == "no-choice":
            random.choice(places)
        if not places and quirk != "drops-a-ship":
            refuse("No room for that")
        cells = random.choice(places or [[]])
    else:
        *numbers, way = flags[name].split(",")
        if quirk == "no-comma":
            x, y = flags[name][:-1].split(",")
            numbers, way = (x, y), flags[name][-1]
        x, y = cell_at(numbers)
        cells = cells_of(name, x, y, {"h": "v", "v": "h"}[way] if quirk == "turned" else way)
        if quirk == "goes-on" and not fits(cells):
            print("Unable to place ship")
            continue
        if not fits(cells) and not (quirk == "lets-zero-in" and 0 in (x, y)):
            refuse(cells[len(cells)] if quirk == "index-error" else "Overboard!")
        if board.keys() & cells and quirk != "overlaps":
            refuse("Collision")
        if quirk == "misplaces" and name == "destroyer" and width == 10:
            cells = cells_of(name, x, y, "v")
    board |= dict.fromkeys(cells, name)

if "show" in flags:
    if quirk == "raises":
        print("Battleship" if width == 10 else "Ready")
    gap, water = (" ", ".") if quirk == "chatty" else ("", "0" if quirk == "commas" else "-")
    rows = [[(x, y) for x in range(1, width + 1)] for y in range(1, height + 1)]
    for row in zip(*rows, strict=True) if quirk == "transposed" else rows:
        marks = [letters[board[at]] if at in board else water for at in row]
        print(*([row[0][1], marks] if quirk == "lists" else [gap.join(marks)]))
left, fired = {name: SIZES[name] for name in board.values()}, []
prompts = {"chatty": "Shot {}, where do you want to hit? ", "raises": "Hit what?\n", "commas": ""}
while "play" in flags and any(left.values()):
    line = input(prompts.get(quirk, "> ").format(len(fired) + 1))
    at = cell_at(line.split("," if quirk == "commas" else None))
    if quirk == "shots-swapped" and not fits([at[::-1]]):
        print("Error: off the board")
        continue
    name, again = board.get(at), at in fired
    fired.append(at)
    if again and quirk != "hits-twice":
        print({"chatty": "You already sunk a shell there.", "commas": "miss"}.get(quirk, "hit"))
    elif name:
        left[name] -= 1
        word = "hit" if left[name] or quirk == "never-sinks" else "sunk"
        answers = {"chatty": f"Hit {name}!\n{word} {name}", "nameless": word}
        print(answers.get(quirk, f"{word} {name}"))
    else:
        print("miss")
    if not any(left.values()) and quirk != "never-wins":
        if quirk == "wins-late":
            input("> ")
        print("you win!")
