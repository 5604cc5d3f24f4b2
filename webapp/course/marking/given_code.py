"""Finds changes to the code that the students were given. The handout forbids them."""

import ast
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from webapp.course.marking.expectations import FUNCTIONS
from webapp.course.marking.sandbox.guest import CONSTANTS
from webapp.course.marking.style import Rule, Violation, functions_of
from webapp.course.uploads.submissions import FILE, read_source
from webapp.rules import battleship_functions
from webapp.support.errors import CommandError

SIZE_LIMITS = ("MIN_SHIP_SIZE", "MAX_SHIP_SIZE", "MAX_GRID_SIZE")


class GivenCode(NamedTuple):
    """Each value is normalised source code, so quotation marks, spacing and comments may differ."""

    constants: Mapping[str, str]
    helpers: Mapping[str, str] = MappingProxyType({})
    must_stay: bool = False  # Without a starter file, a student may never have had a constant.


ONLY_SIZE_LIMITS = GivenCode({name: repr(vars(battleship_functions)[name]) for name in SIZE_LIMITS})


def read_starter(path: Path) -> GivenCode:
    path = path / FILE if path.is_dir() else path
    starter = read_source(path)
    try:
        tree = ast.parse(starter.source)
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise CommandError(f"--starter {path}: Python cannot read the file: {error}") from None
    assigned = (each for statement in tree.body for each in _assignments(statement))
    constants = {name: value for name, value, _ in assigned}
    helpers = {
        each.name: _function_code(each) for each in functions_of(tree) if each.name not in FUNCTIONS
    }
    if not (constants.keys() & {*CONSTANTS, *SIZE_LIMITS} or "print_sunk_message" in helpers):
        problem = starter.problem or f"This is not the students' {FILE}."
        raise CommandError(f"--starter {path}: {problem}")
    return GivenCode(constants, helpers, must_stay=True)


def changes(tree: ast.Module, given: GivenCode) -> Iterator[Violation]:
    present = set()
    for name, value, line in (each for node in ast.walk(tree) for each in _assignments(node)):
        present.add(name)
        if value != given.constants.get(name, value):
            message = (
                f"Do not change the given constant {name}. It must be {given.constants[name]}."
            )
            yield Violation(line, message, Rule.GIVEN_CODE)
    for function in functions_of(tree):
        present.add(function.name)
        if (
            function.name in given.helpers
            and _function_code(function) != given.helpers[function.name]
        ):
            message = "Do not change this given function. Copy it again from the starter file."
            yield Violation(function.lineno, message, Rule.GIVEN_CODE, function.name)
    for name in (*given.constants, *given.helpers) if given.must_stay else ():
        if name not in present:
            message = f"{name} is missing. Copy it again from the starter file."
            yield Violation(1, message, Rule.GIVEN_CODE)


def _assignments(node: ast.AST) -> Iterator[tuple[str, str, int]]:
    """Yields each name that a statement assigns to, with its value and its line."""
    if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign) and node.value:
        value = node if isinstance(node, ast.AugAssign) else node.value
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            names = getattr(target, "elts", [target])
            values = getattr(value, "elts", [value] * len(names)) if names != [target] else [value]
            for name, part in zip(names, values, strict=False):
                if isinstance(name, ast.Name) and name.id.isupper():
                    yield name.id, _code(part), node.lineno


def _function_code(function: ast.FunctionDef) -> str:
    """Leaves out the docstring, because the handout asks students to add examples."""
    statements = function.body[ast.get_docstring(function) is not None :]
    return "\n".join(map(_code, [*function.decorator_list, function.args, *statements]))


def _code(node: ast.AST) -> str:
    try:
        return " ".join(ast.unparse(node).split())
    except (RecursionError, ValueError):  # No given code is that deep, or has such a long number.
        return ""
