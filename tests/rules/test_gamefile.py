from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.boards import playable_rules, seeds
from webapp.folders import SAMPLE_GAMES
from webapp.rules.battleship_functions import validate_fleet_grid
from webapp.rules.gamefile.decoding import UnreadableError
from webapp.rules.gamefile.report import check_file, format_file
from webapp.rules.placing import random_layout

CLEAN = "f t\n3 2\nfff.\n....\nt...\nt...\n"
STRAY = CLEAN.replace("t...\nt...", "t..f\nt...")
FAULTS = {
    "bent": (3, 2, "ship f is not in one straight line"),
    "count": (1, 3, "line 1 has 2 letters, but line 2 has 1 size"),
    "gap": (3, 1, "ship f has a gap"),
    "letter": (1, 3, "one letter from a to z, not '7'"),
    "missing-ship": (1, 3, "ship t is declared but is not on the grid"),
    "mixed-case": (3, 2, "mixes capitals and lower case"),
    "no-grid": (3, 1, "the grid is missing"),
    "no-header": (1, 1, "must start with a line of the ships' letters"),
    "not-square": (3, 1, "4 rows of 5 cells, but it must be square"),
    "ragged": (4, 3, "this row has 3 cells, but the grid is 4 cells wide"),
    "same-letter": (1, 3, "the letter f is used for two ships"),
    "short": (3, 1, "ship f has 2 cells, but line 2 says 3"),
    "size": (2, 3, "from 1 to 10, not 'two'"),
    "stray": (5, 4, "has 4 cells, but line 2 says 3; the stray one is at line 5, column 4"),
    "symbol": (4, 3, "'#' is neither a ship's letter nor . for water"),
    "too-large": (3, 1, "at most 10 by 10"),
    "wrong-letter": (5, 1, "the grid has 'k' here, but line 1 declares ship t"),
}


def spaced(text, gap):
    head, sizes, *rows = text.splitlines()
    return "\n".join([head.replace(" ", gap), sizes.replace(" ", gap), *map(gap.join, rows)])


UNTIDY = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16-BE": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.replace("...", "…").encode("cp1252"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "indentation": lambda text: "    " + text.replace("\n", "\n\t"),
    "end of a line": lambda text: text.replace("\n", "  \n"),
    "non-breaking": lambda text: text.replace(" ", "\xa0"),
    "invisible": lambda text: text.replace(".", "\u200b."),
    "between items": lambda text: text.replace(" ", ", "),
    "between grid cells": lambda text: spaced(text, " "),
    "semicolons": lambda text: spaced(text, ";"),
    "tabs": lambda text: spaced(text, "\t"),
    "quotation marks": lambda text: '"' + text.strip().replace("\n", '"\n"') + '"',
    "ellipsis": lambda text: text.replace("...", "…"),
    "code fence": lambda text: f"Here it is:\n```text\n{text}```\nThanks!",
    "fence around": lambda text: f"```{text.strip()}```",
    "> at the start": lambda text: "> " + text.strip().replace("\n", "\n> "),
    "text below": lambda text: f"{text}----\n",
    "line of text": lambda text: f"{text}Done\n",
    "title": lambda text: f"My game, version 2.\n{text}",
    "below the content": lambda text: f"{text}Sent from my phone\n",
    "capital letters": str.upper,
    "dashes": lambda text: text.replace(".", "-"),
}


def test_each_bad_sample_has_exactly_its_one_problem():
    assert {path.stem.removeprefix("bad-") for path in SAMPLE_GAMES.glob("bad*")} == set(FAULTS)
    for name, (line, column, words) in FAULTS.items():
        report = check_file((SAMPLE_GAMES / f"bad-{name}.txt").read_bytes())
        (problem,) = report.problems
        assert (report.valid, problem.line, problem.column) == (False, line, column), name
        assert words in problem.message
        assert bool(report.game) == (name in ("not-square", "too-large"))


def test_the_good_samples_are_valid_and_differ_in_size():
    reports = [check_file((SAMPLE_GAMES / f"game{n}.txt").read_bytes()) for n in (1, 2, 3)]
    assert [(each.verdict, len(each.rows)) for each in reports] == [
        ("valid", n) for n in (10, 6, 3)
    ]


@pytest.mark.parametrize("note", UNTIDY)
def test_an_untidy_file_gets_the_clean_files_verdict_and_a_note(note):
    report = check_file(UNTIDY[note](CLEAN))
    assert (report.verdict, report.clean_text) == ("valid after tidying", CLEAN)
    assert any(note in each.message for each in report.notes)
    strict = check_file(UNTIDY[note](CLEAN), strict=True)
    assert (strict.valid, len(strict.problems)) == (False, len(report.notes))
    (problem,) = check_file(UNTIDY[note](STRAY)).problems
    assert "ship f has 4 cells" in problem.message


@pytest.mark.parametrize("end", ["\r\n", "\r", "\n"])
def test_line_ends_need_no_note(end):
    for text in (CLEAN, CLEAN.strip()):
        assert check_file(text.replace("\n", end), strict=True).verdict == "valid"


def test_positions_are_those_of_the_original_text():
    (problem,) = check_file("Title\n\n" + spaced(STRAY, " ")).problems
    assert "line 4 says 3; the stray one is at line 7, column 7" in problem.message


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("fff.", "fxf.", "this cell is 'x', but ship f needs it to be f"),
        ("fff.", "fft.", "this cell is 't', but ship f needs it to be f"),
        ("fff.", "ff.", "this row has 3 cells"),
        ("fff.", "fff,", "',' is neither"),
        ("....", "..-.", "mixes - and ."),
        ("f t\n", "ft\n", "put a space between the letters"),
        ("f t\n", "f .\n", "one letter from a to z, not '.'"),
        ("f t\n3 2", "hello there\nhow are you", "must start with a line of the ships' letters"),
        ("f t\n", "F T\n", "write f t, not F T"),
        ("f t\n", "f\n", "line 1 has 1 letter, but line 2 has 2 sizes"),
        ("f t\n", "f t k\n", "line 1 has 3 letters"),
        ("f t\n", "", "must start with a line of the ships' letters"),
        ("3 2\n", "32\n", "put a space between the sizes"),
        ("3 2\n", "", "sizes, such as 3 2, is missing"),
        ("3 2\n", "3 0\n", "not '0'"),
        ("3 2\n", "3 -2\n", "not '-2'"),
        ("3 2\n", "3 2.5\n", "not '2.5'"),
        ("3 2\n", "3 " + "9" * 5000 + "\n", "from 1 to 10"),
        ("f t\n3 2", "3 2\nf t", "the letters must come first"),
        ("fff.\n....\nt...\nt...", "....\n" * 4, "none of the ships is on the grid"),
    ],
)
def test_one_mistake_gives_one_message(old, new, words):
    (problem,) = check_file(CLEAN.replace(old, new, 1)).problems
    assert words in problem.message


def test_every_problem_is_reported_at_once():
    problems = check_file("a b c\n3 2 1\naa.b.\n.a...\n..#.b\n").problems
    assert [problem[:2] for problem in problems] == [(3, 1), (3, 1), (3, 4), (5, 3)]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (" \n\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "binary"),
        ("." * 65537, "64 KB"),
    ],
)
def test_what_is_not_text_is_refused(content, words):
    with pytest.raises(UnreadableError, match=words):
        check_file(content)


@given(playable_rules, seeds)
def test_a_downloaded_fleet_reads_back_the_same(rules, seed):
    layout = random_layout(rules, Random(seed))
    report = check_file(format_file(rules, layout))
    assert (report.valid, report.notes) == (rules.width == rules.height, [])
    assert [ship.cells for ship in report.game[1]] == [ship.cells for ship in layout]


@settings(max_examples=400)
@given(playable_rules, seeds, st.integers(0, 3))
def test_the_diagnostics_never_disagree_with_the_courses_functions(rules, seed, slips):
    rng = Random(seed)
    letters, sizes, *rows = format_file(rules, random_layout(rules, rng)).splitlines()
    grid = [list(row) for row in rows]
    for _ in range(slips):
        rng.choice(grid)[rng.randrange(rules.width)] = rng.choice("abcz..#")
    report = check_file("\n".join([letters, sizes, *map("".join, grid)]))
    faults = [problem for problem in report.problems if "square" not in problem.message]
    assert validate_fleet_grid(grid, letters.split(), list(rules.sizes)) == (not faults)
    assert len(faults) <= 1 or slips > 1


PIECES = [
    "a",
    "b",
    "A",
    "1",
    "2",
    ".",
    ".",
    " ",
    "\n",
    "\n",
    "\r",
    "-",
    ",",
    "…",
    '"',
    "```",
    "İ",
    "²",
    "a b\n",
    "2 1\n",
]


@settings(max_examples=1000)
@given(st.text() | st.binary() | st.lists(st.sampled_from(PIECES)).map("".join), st.booleans())
def test_the_reader_never_crashes_and_always_explains(content, strict):
    try:
        report = check_file(content, strict=strict)
    except UnreadableError:
        return
    assert report.valid == (not report.problems)
