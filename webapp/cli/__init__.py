"""The programs `battleship`, `battleserver` and `battleplayer`. They only parse flags and print.

Each program's `main(argv)` returns its exit code. It imports its commands only after exits.py has
taken over, so that a Ctrl-C during the imports shows no traceback.
"""
