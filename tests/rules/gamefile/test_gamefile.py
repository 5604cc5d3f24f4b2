import io
from pathlib import Path
from random import Random
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers.boards import playable_rules, seeds
from webapp.course.uploads.batch import read_game_file
from webapp.course.uploads.verdicts import judge
from webapp.rules import battleship_functions
from webapp.rules.battleship_functions import validate_fleet_grid
from webapp.rules.drawing import format_file
from webapp.rules.gamefile.report import MAX_PROBLEMS
from webapp.rules.search.placing import random_layout
from webapp.support.paths import SAMPLE_GAMES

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


def verdict_of(content, strict=False):
    """Checks the content by the same steps as an upload. In a text, / stands for a line break."""
    data = content.replace("/", "\n").encode() if isinstance(content, str) else content
    return judge(read_game_file("", io.BytesIO(data).read), strict=strict)


def check_file(content, strict=False):
    return verdict_of(content, strict).report


def spaced(text, gap):
    head, sizes, *rows = text.splitlines()
    return "\n".join([head.replace(" ", gap), sizes.replace(" ", gap), *map(gap.join, rows)])


UNTIDY = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "as UTF-16BE,": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-32": lambda text: ("\ufeff" + text).encode("utf-32-be"),
    "CP1252": lambda text: text.replace("...", "…").encode("cp1252"),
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
    "a code fence": lambda text: f"~~~\n{text}~~~\n",
    "line of text below": lambda text: f"```\n{text}```\nDone\n",
    "> at the start": lambda text: "> " + text.strip().replace("\n", "\n> "),
    "text below": lambda text: f"{text}--------\n",
    "line of text": lambda text: f"{text}Thanks\n",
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
    verdicts = [verdict_of((SAMPLE_GAMES / f"game{n}.txt").read_bytes()) for n in (1, 2, 3)]
    assert [(each.words, len(each.report.rows)) for each in verdicts] == [
        ("valid", n) for n in (10, 6, 3)
    ]


@pytest.mark.parametrize("note", UNTIDY)
def test_an_untidy_file_gets_the_clean_files_verdict_and_a_note(note):
    _, report, _ = verdict = verdict_of(UNTIDY[note](CLEAN))
    assert (verdict.words, report.clean_text) == ("valid after tidying", CLEAN)
    assert any(note in each.message for each in report.notes)
    strict = check_file(UNTIDY[note](CLEAN), strict=True)
    assert (strict.valid, len(strict.problems)) == (False, len(report.notes))
    (problem,) = check_file(UNTIDY[note](STRAY)).problems
    assert "ship f has 4 cells" in problem.message


@pytest.mark.parametrize("end", ["\r\n", "\r", "\n"])
def test_line_ends_need_no_note(end):
    for text in (CLEAN, CLEAN.strip()):
        assert verdict_of(text.replace("\n", end), strict=True).words == "valid"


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
        ("3 2\n", "3 2\n3 2\n", "neither the ships' letters, their sizes nor a row"),
        ("3 2\n", "3 2\nThe grid:\n", "neither the ships' letters, their sizes nor a row"),
        ("f t\n", "kkkk\nf t\n", "neither the ships' letters, their sizes nor a row"),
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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a/3/aa./.../..", {3: "a has 2 cells", 5: "this row has 2 cells"}),
        ("a b/3/aa./.../bb.", {1: "2 letters, but", 3: "a has 2 cells"}),
        ("a b/3 2/aa.../...../...../..../...bb", {3: "a has 2 cells", 6: "this row has 4"}),
        ("a b/2 2/aa.../...../..../...../.....", {1: "b is declared", 5: "this row has 4"}),
        ("a b/3 2/.b../.b../aaa./..../cccc", {3: "5 rows of 4", 7: "'c' is on the grid"}),
        ("a/1/a../.../.../bbb", {3: "4 rows of 3", 6: "'b' is on the grid"}),
        ("a/1/bbb/a../.../...", {3: "'b' is on the grid", 3.5: "4 rows of 3"}),
        ("a/1/a../.../.../bb", {3: "4 rows of 3", 6: "'b' is on the grid", 6.5: "has 2 cells"}),
        ("```/a/1/a./../```/bb", {7: "nor a row"}),
        ("```/a/1/a../.../.../```/bc.", {8: "nor a row"}),
        ("cd./a/1/a../.../...", {1: "nor a row"}),
        ("a/1/a--/---/---/bb--", {3: "4 rows of 3", 6: "has 4 cells", 6.5: "'b' is on the grid"}),
        ("a/1/a.../..../..../..../cd.", {3: "5 rows", 7: "'c'", 7.5: "'d'", 7.6: "has 3 cells"}),
        ("h/2/.../.../hh./Ann", {6: "nor a row"}),
        ("a/1/3/a../.../...", {3: "nor a row"}),
        ("1 2 3/a../bb./ccc", {1: "must start with a line of the ships' letters"}),
        # One lost cell cannot be missing from two ships, nor open a gap, nor move a ship right.
        ("a b/2 2/a.b/../...", {3: "b has 1 cell", 4: "this row has 2"}),
        ("a/2/a.a/..../..../....", {3: "has a gap", 3.5: "this row has 3"}),
        ("a/2/a.../..a/..../....", {3: "not in one straight", 4: "this row has 3"}),
        ("a/3/.a../a../.a./....", {4: "this row has 3", 5: "this row has 3"}),
        ("a/2/aa~~/~~~~/~~~~/~~~~", {3: "the water seems to be drawn as '~'"}),
        ("a/2/~~~/aa~/~~~", {3: "the water seems to be drawn as '~'"}),
        ("a/3/aa0/000/000", {3: "a has 2 cells", 3.5: "the water seems to be drawn as '0'"}),
        ("a b/3 2/ b / b /aaa", {3: "the water is left blank"}),
        ("a b/3 2/ b/ b/aaa", {3: "the water is left blank"}),
        ("a b/2 2/aa /   /bb ", {3: "the water is left blank"}),
        ("a b/2 2/aa  /    / b  / b  ", {3: "the water is left blank"}),
        ("f t k/4 3 2/....f/ttt..f/.....*/.k...f/.k..../......", {3: "row has 5", 5: "'*'"}),
        ("a b/3 2/.b././b./aaa", {4: "lines 4 and 5 are one row; join them"}),
        ("a b/3 2/.b././b./aa#", {4: "join them", 6: "'#', but ship a needs"}),
        ("a b c/1/1 2/a../b../cc.", {2: "lines 2 and 3 are the ships' sizes"}),
        ("a b/3.2/.b./.b./aaa", {2: "put a space between the sizes: 3 2"}),
        ("a b/3 2/. b . . b ./a a a", {3: "two rows; split it here, before column 7"}),
        ("a/2/aa/", {3: "1 row of 2 cells"}),
    ],
)
def test_a_mistake_hides_only_the_problems_that_it_could_cause(text, expected):
    """The keys of `expected` are line numbers. A fraction marks a later problem on that line."""
    problems = check_file(text).problems
    assert [problem.line for problem in problems] == [int(line) for line in expected]
    for problem, words in zip(problems, expected.values(), strict=True):
        assert words in problem.message


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("- 0 1 2/0 - S -/1 - S -/2 - - -", "a grid with row or column labels"),
        ("  A B C/1 . a ./2 . a ./3 . . .", "a grid with row or column labels"),
        ("  1 2 3/A . a ./B . a ./C . . .", "a grid with row or column labels"),
        ("a/2/ 123/A.a./B.a./C...", "a grid with row or column labels"),
        ("a b/2 1/A .a./B .a./C ..b", "a grid with row or column labels"),
        ("a b/2 1/A B C/. a ./. a ./. . b", "a grid with row or column labels"),
        ("|  |1|2|3|/+--+-+-+-+/|A |a|a|.|/|B |.|.|.|/|C |.|.|.|", "row or column labels"),
        (Path(battleship_functions.__file__).read_bytes(), "a Python program"),
        ('"""/a/1/a/"""/def is_win(sizes, hits):/    pass', "a Python program"),
        ("{\\rtf1\\ansi/a\\/1\\/a}", "rich text"),
        ("Dear Professor,/here is my game./Yours, Ann", "text of another kind"),
        (",,,/```", "text of another kind"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_file_of_another_kind_gets_one_message(text, kind):
    (problem,) = check_file(text).problems
    assert kind in problem.message
    assert "a line of their sizes" in problem.message


@pytest.mark.parametrize("below", ["Bob", "Alice", "/Ann", "J. K.", "-- Ann", "thanks."])
def test_a_signature_is_tidied_away(below):
    assert verdict_of(f"a b/3 2/.b../.b../aaa./..../{below}").words == "valid after tidying"
    assert verdict_of(f"a/1/a../.../...//{below}").valid


def test_blank_water_is_not_also_called_indentation():
    assert len(check_file("a b/3 2/ b / b /aaa", strict=True).problems) == 1


def test_a_header_that_counts_up_is_not_taken_for_labels():
    for text in (
        "a b c/1 2 3/a../bb./ccc",
        "A B C/1 2 3/A . ./B B ./C C C",
        "A B C/3 3 3/ABC/ABC/ABC",
    ):
        assert check_file(text).valid
    (problem,) = check_file("a b 7/1 2 3/a.../bb../ccc./....").problems
    assert "not '7'" in problem.message


def test_a_long_report_says_how_many_more_problems_there_are():
    letters = " ".join(ascii_lowercase)
    report = check_file(f"{letters}/{'x ' * 25}1/#")
    assert (len(report.problems), report.problem_count) == (MAX_PROBLEMS + 1, 51)
    assert report.problems[-1].message == "and 21 more problems"
    symbols = "".join(map(chr, range(0x4E00, 0x4E00 + 27)))
    assert "has 27 symbols" in check_file(f"a/1/a{symbols}").problems[1].message
    assert check_file("a/1/" + "./" * 1997 + "a").game
    assert "over 2,000 lines" in check_file("a/1/" + "./" * 1998 + "a").problems[0].message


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
        (("." * 40_000).encode("utf-16"), "64 KB"),
        (b"%PDF-1.7\n" + b"x" * 600_000, "seems to be a PDF"),
        (b"PK\3\4\x14\0[Content_Types].xml\x81word/document.xml", "seems to be a Word file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "seems to be a Word or Excel file"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_is_not_text_is_refused(content, words):
    verdict = verdict_of(content)
    assert verdict.code == "unreadable"
    assert words in verdict.error


@given(playable_rules, seeds)
def test_a_downloaded_fleet_reads_back_the_same(rules, seed):
    layout = random_layout(rules, Random(seed))
    report = check_file(format_file(rules, layout))
    assert (report.valid, report.notes) == (rules.width == rules.height, [])
    assert [ship.cells for ship in report.game[1]] == [ship.cells for ship in layout]


@settings(max_examples=400)
@given(playable_rules, seeds, st.integers(0, 3))
def test_the_diagnostics_never_disagree_with_the_courses_functions(rules, seed, typos):
    rng = Random(seed)
    letters, sizes, *rows = format_file(rules, random_layout(rules, rng)).splitlines()
    grid = [list(row) for row in rows]
    for _ in range(typos):
        rng.choice(grid)[rng.randrange(rules.width)] = rng.choice("abcz..#")
    report = check_file("\n".join([letters, sizes, *map("".join, grid)]))
    faults = [problem for problem in report.problems if "square" not in problem.message]
    assert validate_fleet_grid(grid, letters.split(), list(rules.sizes)) == bool(report.game)
    assert report.game or faults or "what breaks ship" in report.problems[0].message
    assert len(faults) <= 1 or typos > 1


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
    verdict = verdict_of(content, strict)
    assert verdict.valid != bool(verdict.first_problem)
    if verdict.valid:
        assert verdict_of(verdict.report.clean_text, strict=True).valid


def test_a_repeated_note_is_given_once_at_its_first_position():
    (note,) = check_file("a/1/ a./ ..").notes
    assert (note.line, note.message) == (3, "indentation")
