"""Checks students' `battleship_functions.py`. This is for the command line only.

position   a grid, a declared fleet and a cell, from which any of the ten functions can be called
call       the arguments that a position gives one function, and what must come of them
outcome    what came of a call in the student's process
failure    the smallest call that a function gets wrong

Read `positions`, `generator`, `cases`, `symbols` and `handout` for what is asked; `child` and
`student` for how it is run; `outcomes`, `style` and `marker` for the result; and then
`roster`, `submissions`, `feedback` and `samples`.
"""
