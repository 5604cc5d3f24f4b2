"""The server that a player from the exercise starts. It passes each shot on to the referee.

The referee writes a copy of this file as battleserver.py, with a call of `relay` at its end.
The player may run that copy with any Python, so this file imports nothing from our package.
"""

import socket
import sys


def relay(port: int, key: str, empty_board: str, win: str) -> None:
    flags = sys.argv[1:]
    if "--show" in flags:
        print(empty_board, end="")
        if "--play" not in flags:
            return
    answer = ""
    while not answer.endswith(win):
        print("> ", end="", flush=True)
        line = sys.stdin.readline()
        if not line:
            return
        try:
            with socket.create_connection(("127.0.0.1", port)) as referee:
                message = "\0".join([key, line[:200], *flags])
                referee.sendall(message.encode(errors="replace"))
                referee.shutdown(socket.SHUT_WR)
                answer = referee.makefile(encoding="utf-8").read()
        except OSError:
            answer = ""
        if not answer:
            sys.exit("The referee has ended this game.")
        print(answer, flush=True)
