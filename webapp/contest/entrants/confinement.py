"""Starts a team's program, confined by bubblewrap or with the organiser's own permissions."""

import os
import shutil
import site
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from webapp.exercise.launching import PROJECT_FOLDER
from webapp.support.errors import CommandError
from webapp.support.processes import Program

# These folders hold programs and libraries. The rest of /etc may hold secrets.
SYSTEM = ("usr", "bin", "sbin", "lib*", "etc/alternatives", "etc/ld.so.cache", "etc/java*")
PYTHON = ("bin", "lib", "lib64", "pyvenv.cfg")
PYTHON_BIN = Path(sys.executable).parent
TRIAL_SECONDS = 30
OR_TRUSTED = "or give --trusted to run the entries with your own permissions"


class Place(NamedTuple):
    folder: Path  # All that belongs to the program.
    start: Path = Path()  # Where it starts, within `folder`.
    ahead: Sequence[Path] = ()  # Its PATH begins with these folders.


class Unconfined:
    def start(self, words: list[str], place: Place) -> Program:
        path = os.pathsep.join(map(str, [*place.ahead, *os.get_exec_path(), PYTHON_BIN]))
        start = str(place.folder / place.start)
        return Program(words, folder=start, environment={**os.environ, "PATH": path, "PWD": start})


class Confined(NamedTuple):
    command: list[str]  # bubblewrap, with the flags that every program gets.

    def start(self, words: list[str], place: Place) -> Program:
        """The program can plant links in its folder, so read and write nothing there afterwards."""
        folder, start = str(place.folder), str(place.folder / place.start)
        path = map(str, [*place.ahead, PYTHON_BIN, "/usr/local/bin", os.defpath])
        environment = {
            "PATH": os.pathsep.join(path),
            "HOME": folder,
            "LANG": "C.UTF-8",
            "PYTHONUSERBASE": site.getuserbase(),
        }
        own = ["--bind", folder, folder, "--chdir", start, "--remount-ro", "/"]
        return Program([*self.command, *own, "--", *words], environment=environment)


Launcher = Confined | Unconfined


def confined(private: Path) -> Confined:
    """Hides `private`, wherever it lies. Raises CommandError if bubblewrap does not work here."""
    if not (bwrap := shutil.which("bwrap")):
        raise CommandError(
            "bubblewrap is needed to confine the entries, on Linux: run `apt install bubblewrap` "
            f"or `conda install -c conda-forge bubblewrap`, {OR_TRUSTED}"
        )
    # `Program` starts a new session, so an entry has no terminal to type into.
    limits = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
    fresh = ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]  # noqa: S108 (its own, empty)
    launcher = Confined([bwrap, *limits, *fresh, *_mounts([private, Path.home()])])
    words = [sys.executable, "-c", "print('ready')"]
    with (
        TemporaryDirectory() as folder,
        closing(launcher.start(words, Place(Path(folder)))) as trial,
    ):
        if trial.read_line(time.monotonic() + TRIAL_SECONDS) != "ready":
            raise CommandError(
                f"bubblewrap is not allowed here ({trial.status_and_error()[1]}): use a Linux "
                f"machine that allows user namespaces, {OR_TRUSTED}"
            )
    return launcher


def _mounts(private: list[Path]) -> Iterator[str]:
    """Yields the flags that show the system and our Python, read-only, and cover `private`."""
    prefixes = map(Path, {sys.prefix, sys.base_prefix})
    shown = [
        *(path for pattern in SYSTEM for path in Path("/").glob(pattern)),
        *(prefix / name for prefix in prefixes for name in PYTHON),
        Path(site.getusersitepackages()),
        # An installed copy is in sight too, as one of Python's packages.
        PROJECT_FOLDER / "webapp",
    ]
    mounts = {path: ["--ro-bind-try", str(path)] for path in shown}
    for path in map(Path.resolve, private):
        if path.exists() and any(path.is_relative_to(each.resolve()) for each in shown):
            mounts[path] = ["--tmpfs"] if path.is_dir() else ["--ro-bind", os.devnull]
    for path in sorted(mounts):  # A folder comes before the folders inside it.
        yield from (*mounts[path], str(path))
