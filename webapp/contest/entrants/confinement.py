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


class Unconfined:
    def start(self, words: list[str], folder: Path, ahead: Sequence[Path] = ()) -> Program:
        """The program's PATH begins with `ahead`, and ends with our Python's folder."""
        path = os.pathsep.join(map(str, [*ahead, *os.get_exec_path(), PYTHON_BIN]))
        environment = {**os.environ, "PATH": path, "PWD": str(folder)}
        return Program(words, folder=str(folder), environment=environment)


class Confined(NamedTuple):
    command: list[str]  # bubblewrap, with the flags that every program gets.

    def start(self, words: list[str], folder: Path, ahead: Sequence[Path] = ()) -> Program:
        """The program can write to `folder`, so read and write nothing there afterwards."""
        environment = {
            "PATH": os.pathsep.join(map(str, [*ahead, PYTHON_BIN, "/usr/local/bin", os.defpath])),
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "PYTHONUSERBASE": site.getuserbase(),
        }
        own = ["--bind", str(folder), str(folder), "--chdir", str(folder), "--remount-ro", "/"]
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
    with (
        TemporaryDirectory() as folder,
        closing(launcher.start([sys.executable, "-c", "print('ready')"], Path(folder))) as trial,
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
        PROJECT_FOLDER
        / "webapp",  # An installed copy is in sight too, as one of Python's packages.
    ]
    mounts = {path: ["--ro-bind-try", str(path)] for path in shown}
    for path in map(Path.resolve, private):
        if path.exists() and any(path.is_relative_to(each.resolve()) for each in shown):
            mounts[path] = ["--tmpfs"] if path.is_dir() else ["--ro-bind", os.devnull]
    for path in sorted(mounts):  # A folder comes before the folders inside it.
        yield from (*mounts[path], str(path))
