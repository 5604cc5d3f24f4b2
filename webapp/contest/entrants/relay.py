"""The server that a player from the exercise starts. It passes each shot on to the referee.

The referee writes a copy of this file in place of the team's server, and adds a call of `stand_in`.
The player may run that copy with any Python, so this file imports nothing from our package.
"""

import socket
import sys


def stand_in(team_source: bytes, *game: str) -> None:
    """A player that imports battleserver.py gets its own team's code, and not this file's."""
    if __name__ == "__main__":
        _relay(*game)
    else:
        exec(compile(team_source, __file__, "exec"), globals())  # noqa: S102 (in the player itself)


def _relay(address: str, key: str, greeting: str, prompt: str, empty_board: str, win: str) -> None:
    flags = sys.argv[1:]
    if "--show" in flags:
        print(empty_board, end="")
        if "--play" not in flags:
            return
    print(greeting, end="")
    answer = ""
    while not answer.endswith(win):
        print(prompt, end="", flush=True)
        line = sys.stdin.readline()
        if not line:
            return
        try:
            with _connect(address) as referee:
                message = "\0".join([key, line[:200], *flags])
                referee.sendall(message.encode(errors="replace"))
                referee.shutdown(socket.SHUT_WR)
                answer = referee.makefile(encoding="utf-8").read()
        except OSError:
            answer = ""
        if not answer:
            sys.exit("The referee has ended this game.")
        print(answer, flush=True)


def _connect(address: str) -> socket.socket:
    if sys.platform == "win32":
        return socket.create_connection(("127.0.0.1", int(address)))
    referee = socket.socket(socket.AF_UNIX)
    referee.connect(address)
    return referee
