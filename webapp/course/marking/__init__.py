"""Marks students' `battleship_functions.py`. This runs their code, so the site never imports it.

Start with `marker`. It takes positions from `cases`, turns them into calls with `expectations`,
and runs the calls in a `student_process`. Then `feedback` formats the marks.
"""
