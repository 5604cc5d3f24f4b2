"""Correct solutions pass, and each beginner's mistake is blamed on the function that has it."""

import ast
import io

import pytest

from tests.helpers.students import LENIENT, OURS, OWN_SYMBOLS, changed, marked, not_passing
from webapp.course.marking import marker
from webapp.course.marking.expectations import FUNCTIONS
from webapp.course.marking.feedback import as_json
from webapp.course.marking.style import used_by

SIZES = "for word in game_file.readline().split():"
ACROSS = "valid_cell(row, col + i, len(grid)) and grid[row][col + i] == ship"
DOWN = "valid_cell(row + i, col, len(grid)) and grid[row + i][col] == ship"
RUNS = "return across == size or down == size"
WATER = "return count_cells(grid, EMPTY) == len(grid) * len(grid) - sum(sizes)"
BOTH = "return validate_ship_positions(grid, ships, sizes)"
ON_GRID = "row >= 0 and col >= 0 and row < grid_size and col < grid_size"
DIFFERS = "return grid[row][col] != char"
CAPITAL = "fleet_grid[row][col] = ships[index].upper()"
COUNT = "hits[index] = hits[index] + 1"
SINKS = "if hits[index] == sizes[index]:"
TELL = "print_sunk_message(sizes[index], ships[index])"
IS_SHIP = "if is_not_given_char(row, col, fleet_grid, EMPTY):"
EACH_SHIP = "for k in range(len(sizes)):"

MISTAKES = {
    "read_ship_data": [
        ("sizes.append(int(word))", "sizes.append(word)"),
        ("sizes.append(int(word))", "sizes.append(int(word[0]))"),
        (SIZES, "for word in game_file.readline().strip().replace(' ', ''):"),
        (SIZES, "for word in game_file.readlines()[0].split():"),
        ("letters = game_file.readline().split()", "letters = game_file.readline().split(' ')"),
        ("return [letters, sizes]", "return letters, sizes"),
        ("return [letters, sizes]", "return [sorted(letters), sizes]"),
        ("return [letters, sizes]", "game_file.close()\n    return [letters, sizes]"),
    ],
    "has_ship": [
        (ACROSS, "grid[row][col + i] == ship"),
        (DOWN, "row + i < len(grid) - 1 and grid[row + i][col] == ship"),
        (DOWN, "grid[(row + i) % len(grid)][col] == ship"),
        (ACROSS, ACROSS.replace("== ship", "!= EMPTY")),
        (RUNS, "return across == size"),
        (RUNS, "return across + down >= size"),
        (RUNS, "return across + down - 1 == size"),
        (RUNS, "return count_cells(grid, ship) == size"),
        (RUNS, "if across == size or down == size:\n        return True"),
    ],
    "validate_character_count": [
        (WATER, "return True"),
        (WATER, WATER.replace("len(grid) * len(grid)", "MAX_GRID_SIZE ** 2")),
        ("ships[i]) != sizes[i]:", "ships[i]) < sizes[i] - 1:"),
        ("for i in range(len(ships)):", "for i in range(0):"),
        ("            return False\n    " + WATER, "            return False\n        return True"),
        (WATER, "sizes.sort()\n    " + WATER),
    ],
    "validate_ship_positions": [
        ("for n in range(len(ships)):", "for n in range(len(ships) - 1):"),
        (
            "for n in range(len(ships)):\n        found = False",
            "found = False\n    for n in range(len(ships)):",
        ),
        ("for row in range(len(grid)):", "for row in range(len(grid) - 1):"),
        ("for col in range(len(grid)):", "for col in range(min(len(grid), 9)):"),
        ("ships[n], sizes[n])", "ships[n], sizes[0])"),
    ],
    "validate_fleet_grid": [
        (BOTH, "return True"),
        (BOTH, "return validate_ship_positions"),
        ("if not validate_character_count(grid, ships, sizes):", "if False:"),
        (BOTH, "validate_ship_positions(grid, ships, sizes)"),
    ],
    "valid_cell": [
        (ON_GRID, "row < grid_size and col < grid_size"),
        (ON_GRID, ON_GRID.replace("col < grid", "col <= grid")),
        (ON_GRID, ON_GRID.replace("row >= 0", "row > 0")),
        (ON_GRID, "0 <= (row and col) < grid_size"),
    ],
    "is_not_given_char": [
        (DIFFERS, "return grid[row][col] == char"),
        (DIFFERS, "return grid[col][row] != char"),
        (DIFFERS, "return grid[row][col].lower() != char.lower()"),
        (DIFFERS, "return str(grid[row][col] != char)"),
    ],
    "update_fleet_grid": [
        (CAPITAL, "fleet_grid[row][col].upper()"),
        (CAPITAL, "fleet_grid[row][col] = HIT"),
        (CAPITAL, "fleet_grid[row] = [cell.upper() for cell in fleet_grid[row]]"),
        (COUNT, "hits[index] = 1"),
        (COUNT, "hits = hits[:]\n    " + COUNT),
        (SINKS, "if True:"),
        (SINKS, "if hits == sizes:"),
        (SINKS, "for _ in range(sum(map(int.__eq__, hits, sizes))):"),
        (TELL, "print_sunk_message(ships[index], sizes[index])"),
        (TELL, "print('The size', sizes[index], ships[index], 'ship has been sunk!')"),
        (TELL, TELL + "\n    return fleet_grid"),
    ],
    "update_target_grid": [
        (IS_SHIP, "if fleet_grid[row][col] == EMPTY:"),
        (IS_SHIP, "if fleet_grid[row][col].islower():"),
        ("target_grid[row][col] = HIT", "target_grid[row][col] = 'HIT'"),
        ("target_grid[row][col] = MISS", "target_grid[row][col] == MISS"),
        ("target_grid[row][col] = HIT", "target_grid[row][col] = fleet_grid[row][col] = HIT"),
    ],
    "is_win": [
        (EACH_SHIP, "for k in range(1):"),
        (EACH_SHIP, "for k in range(1, len(sizes)):"),
        ("if hits[k] != sizes[k]:", "if hits[k] == 0:"),
        ("if hits[k] != sizes[k]:", "if sizes[k] not in hits:"),
        (
            "if hits[k] != sizes[k]:\n            return False",
            "if hits[k] != sizes[k]:\n            return 0",
        ),
    ],
}
VARIANTS = [(function, *change) for function, changes in MISTAKES.items() for change in changes]


def check_only_with_callers(function, source, monkeypatch):
    """Saves time by skipping the doctests, and the functions that a mistake cannot affect."""
    used = used_by(ast.parse(source))
    affected = [name for name in FUNCTIONS if name == function or function in used[name]]
    monkeypatch.setattr(marker, "FUNCTIONS", {name: FUNCTIONS[name] for name in affected})
    monkeypatch.setattr(marker.style, "examples_of", lambda *_: [])


@pytest.mark.parametrize("source", [OURS, LENIENT, OWN_SYMBOLS], ids=["ours", "lenient", "symbols"])
def test_a_correct_solution_is_ok(source):
    result = marked(source)
    assert (result.ok, result.failures, result.violations) == (True, [], [])
    assert list(result.functions.values()) == ["pass"] * 10


def test_update_target_grid_may_know_only_capitals(monkeypatch):
    source = changed(IS_SHIP, "if fleet_grid[row][col].isupper():")
    check_only_with_callers("update_target_grid", source, monkeypatch)
    assert marked(source).functions == {"update_target_grid": "pass"}


def test_shrinking_keeps_the_hit_cell_a_capital(monkeypatch):
    source = changed("target_grid[row][col] = HIT", "target_grid[row][col] = MISS")
    check_only_with_callers("update_target_grid", source, monkeypatch)
    (failure,) = as_json(marked(source))["failures"]
    assert failure["call"] == "update_target_grid(0, 0, [['-']], [['A']])"


@pytest.mark.parametrize(("function", "old", "new"), VARIANTS, ids=range(len(VARIANTS)))
def test_a_mistake_is_blamed_on_its_function_with_a_call_that_shows_it(
    function, old, new, monkeypatch
):
    source = changed(old, new)
    check_only_with_callers(function, source, monkeypatch)
    failures = as_json(marked(source))["failures"]
    (blamed,) = (failure for failure in failures if not failure["mend_first"])
    assert blamed["function"] == function
    assert {tuple(each["mend_first"]) for each in failures} <= {(), (function,)}
    assert run_call(source, blamed["call"]) != run_call(LENIENT, blamed["call"])


def run_call(source, call):
    """Runs a call, and returns its result, its arguments afterwards and any sunk messages."""
    names, told = {"__name__": "run_call", "io": io}, []
    exec(source, names)
    names["print_sunk_message"] = lambda *said: told.append(said)
    node = ast.parse(call).body[-1].value
    arguments = [eval(ast.unparse(argument), names) for argument in node.args]
    try:
        result = names[node.func.id](*arguments)
        after = [each.read() if isinstance(each, io.StringIO) else each for each in arguments]
    except Exception as error:
        return repr(error)
    return repr((result, after, told))


@pytest.mark.parametrize(
    ("old", "new", "call"),
    [
        (RUNS, "return across == size", "has_ship([['a', '.'], ['a', '.']], 0, 0, 'a', 2)"),
        (
            EACH_SHIP,
            "for k in range(min(len(sizes), 4)):",
            "is_win([1, 1, 1, 1, 1], [1, 1, 1, 1, 0])",
        ),
        (
            WATER,
            "return 'p' not in ships and " + WATER.removeprefix("return "),
            "validate_character_count([['p']], ['p'], [1])",
        ),
    ],
)
def test_a_failure_is_made_as_small_as_it_can_be(old, new, call, monkeypatch):
    function = call.partition("(")[0]
    monkeypatch.setattr(marker, "FUNCTIONS", {function: FUNCTIONS[function]})
    assert as_json(marked(changed(old, new)))["failures"][0]["call"] == call


def test_a_function_with_a_mistake_of_its_own_is_not_blamed_on_another():
    result = marked(changed(WATER, "return True", BOTH, "return True"))
    assert list(not_passing(result)) == ["validate_character_count", "validate_fleet_grid"]
    assert [failure.fix_first for failure in result.failures] == [[], []]


def test_the_literal_symbols_fail_where_the_constants_differ():
    result = marked(changed("[col] = MISS", "[col] = 'M'", source=OWN_SYMBOLS))
    assert not_passing(result) == {"update_target_grid": "fail"}
    assert result.failures[0].expected.count("'a'") == 1
