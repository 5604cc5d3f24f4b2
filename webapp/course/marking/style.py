"""Checks the handout's style rules, using the file's syntax tree."""

import ast
import doctest
import re
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from webapp.course.marking.sandbox.guest import SUNK_FUNCTION

ALLOWED_IMPORTS = ("typing", "doctest")
INPUT_AND_OUTPUT = ("print", "input", "open")
NEED_NO_EXAMPLES = ("read_ship_data", SUNK_FUNCTION)
MIN_EXAMPLES = 2


class Rule(StrEnum):
    """The handout's rules. A marking scheme uses these names."""

    BREAK = auto()  # Also `continue`.
    INPUT_OUTPUT = auto()
    IMPORTS = auto()
    OUTSIDE_FUNCTIONS = auto()
    DOCSTRINGS = auto()
    EXAMPLES = auto()
    GIVEN_CODE = auto()


class Violation(NamedTuple):
    line: int
    message: str
    rule: Rule
    function: str | None = None  # None if the line is outside every function.


def functions_of(tree: ast.Module) -> list[ast.FunctionDef]:
    return [node for node in tree.body if isinstance(node, ast.FunctionDef)]


def violations(tree: ast.Module) -> Iterator[Violation]:
    for statement in tree.body:
        is_sunk_function = getattr(statement, "name", None) == SUNK_FUNCTION
        is_main = _is_main_block(statement)
        if not (is_main or _belongs_at_the_top(statement)):
            message = (
                "This code is outside every function. Move it into a function or into the "
                "__main__ block. If it is a constant, write its name in capital letters."
            )
            yield Violation(statement.lineno, message, Rule.OUTSIDE_FUNCTIONS)
        name = statement.name if isinstance(statement, ast.FunctionDef) else None
        for node in ast.walk(statement):
            for violation in _forbidden(node, may_print=is_sunk_function or is_main):
                yield violation._replace(function=name)
    for function in functions_of(tree):
        if fault := _docstring_fault(function):
            yield Violation(function.lineno, fault, Rule.DOCSTRINGS, function.name)


def _is_main_block(node: ast.stmt) -> bool:
    if not isinstance(node, ast.If) or node.orelse or not isinstance(node.test, ast.Compare):
        return False
    sides = [node.test.left, *node.test.comparators]
    words = {getattr(side, "id", None) or getattr(side, "value", None) for side in sides}
    return words == {"__name__", "__main__"} and isinstance(node.test.ops[0], ast.Eq)


def _belongs_at_the_top(node: ast.stmt) -> bool:
    """Checks if a statement may be outside a function. Constants must begin with a capital."""
    if isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        parts = [part for target in targets for part in getattr(target, "elts", [target])]
        return all(re.match(r"_*[A-Z]|__\w+__", getattr(part, "id", "")) for part in parts)
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    return isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom)


def _forbidden(node: ast.AST, *, may_print: bool) -> Iterator[Violation]:
    if isinstance(node, ast.Break | ast.Continue):
        word = type(node).__name__.lower()
        message = f"{word} is not allowed. Write this loop without it."
        yield Violation(node.lineno, message, Rule.BREAK)
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        if node.func.id in INPUT_AND_OUTPUT and not may_print:
            where = f"Use it only in {SUNK_FUNCTION} or in the __main__ block."
            message = f"{node.func.id} is not allowed here. {where}"
            yield Violation(node.lineno, message, Rule.INPUT_OUTPUT)
    elif isinstance(node, ast.Import | ast.ImportFrom):
        named = [alias.name for alias in node.names]
        for module in named if isinstance(node, ast.Import) else [node.module or "."]:
            if module not in ALLOWED_IMPORTS:
                message = f"Remove the import of {module}. You may import only typing and doctest."
                yield Violation(node.lineno, message, Rule.IMPORTS)


def _docstring_fault(function: ast.FunctionDef) -> str | None:
    docstring = ast.get_docstring(function, clean=False)
    if not (docstring and docstring.strip()):
        return "This function has no docstring. Add one that says what the function does."
    try:
        examples = doctest.DocTestParser().get_examples(docstring)
    except ValueError:
        return (
            "doctest cannot read the examples in this docstring. Put a space after each >>>, "
            "and start each result directly under its >>>. "
            'If an example contains \\n, begin the docstring with r""".'
        )
    calls = sum(bool(re.search(rf"\b{function.name}\s*\(", each.source)) for each in examples)
    if calls < MIN_EXAMPLES and function.name not in NEED_NO_EXAMPLES:
        return (
            f"The docstring needs {MIN_EXAMPLES} examples that call {function.name}, but it has "
            f"{calls}. An example is a line that begins with >>>."
        )
    return None


def examples_of(function: ast.FunctionDef) -> str:
    """Returns the docstring if it has examples that doctest can parse, or else nothing."""
    docstring = ast.get_docstring(function, clean=False) or ""
    try:
        return docstring if doctest.DocTestParser().get_examples(docstring) else ""
    except ValueError:
        return ""


def example_line(function: ast.FunctionDef, lines: list[str], offset: int) -> int:
    """Returns an example's line in the file. Counts prompts, as a backslash can join lines."""
    node = function.body[0]
    span = range(node.lineno, (node.end_lineno or node.lineno) + 1)
    prompts = [number for number in span if ">>>" in lines[number - 1]]
    before = sum(">>>" in line for line in examples_of(function).split("\n")[:offset])
    return prompts[before] if before < len(prompts) else node.lineno


def used_by(tree: ast.Module) -> dict[str, set[str]]:
    """Maps each function to the names that it uses, directly or through other functions."""
    direct = {
        function.name: {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        for function in functions_of(tree)
    }
    used = {}
    for function in direct:
        found, waiting = set[str](), [function]
        while waiting:
            new = direct.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        used[function] = found - {function}
    return used
