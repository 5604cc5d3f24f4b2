"""Marks students' `battleship_functions.py`. The site never imports this package.

Start with `marker`. It takes positions from `cases`, turns them into calls with `expectations`,
and has `student` run the calls in the `sandbox`. Then `feedback` formats the marks.
"""
