"""Finds the functions that you have not written yet. The other programs use this file."""

import ast
import inspect

import battleship_functions

FUNCTION_NAMES = [
    "read_ship_data",
    "has_ship",
    "validate_character_count",
    "validate_ship_positions",
    "validate_fleet_grid",
    "valid_cell",
    "is_not_given_char",
    "update_fleet_grid",
    "update_target_grid",
    "is_win",
]


def is_unwritten(name: str) -> bool:
    """Return True if the function is missing, is empty, or still has its raise line."""
    if not hasattr(battleship_functions, name):
        return True
    code = ast.parse(inspect.getsource(battleship_functions))
    definitions = [part for part in code.body if getattr(part, "name", "") == name]
    if not definitions or not isinstance(definitions[-1], ast.FunctionDef):
        return False
    body = definitions[-1].body
    has_raise = any(ast.unparse(line).startswith("raise NotImplementedError") for line in body)
    return has_raise or not any(does_something(statement) for statement in body)


def does_something(statement: ast.stmt) -> bool:
    """Return False for a docstring and for pass."""
    if isinstance(statement, ast.Expr):
        return not isinstance(statement.value, ast.Constant)
    return not isinstance(statement, ast.Pass)


def unwritten_message(name: str) -> str:
    """Return the line that tells you to write the function."""
    return f"{name} is not written yet. In battleship_functions.py, replace its raise line."
