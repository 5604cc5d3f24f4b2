"""Builds the sandbox once, and keeps it in the user's cache folder."""

import hashlib
import os
import shutil
import sys
import time
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path
from tqdm import tqdm
from wasmtime import Engine, WasmtimeError
from wasmtime.component import Component

from webapp.course.marking.sandbox import guest
from webapp.support.errors import CommandError
from webapp.support.processes import Program

GUEST = Path(guest.__file__)
WORLD = "package battleship:marking; world guest { export ask: func(request: string) -> string; }"
BUILD_SECONDS = 900
NOTICE = "Building the sandbox for students' code. This takes about a minute, and happens once."


def load_component(engine: Engine) -> Component:
    ingredients = [GUEST.read_text("utf-8"), WORLD, version("wasmtime"), version("componentize-py")]
    digest = hashlib.sha256("\n".join(ingredients).encode()).hexdigest()[:16]
    cached = user_cache_path("battleship", appauthor=False) / f"sandbox-{digest}.cwasm"
    with suppress(WasmtimeError):  # The file is missing, or was compiled for another processor.
        return Component.deserialize_file(engine, str(cached))
    print(NOTICE, file=sys.stderr, flush=True)
    with tqdm(total=2, unit="step", disable=None, leave=False) as progress:
        wasm = _componentize()
        progress.update()
        component = Component(engine, wasm)
    try:
        _save(component.serialize(), cached)
    except OSError as error:
        print(f"It cannot be kept in {cached.parent}: {error.strerror}.", file=sys.stderr)
    return component


def _componentize() -> bytes:
    """Joins Python and the guest into one WebAssembly component."""
    with TemporaryDirectory() as folder:
        shutil.copy(GUEST, folder)
        Path(folder, "guest.wit").write_text(WORLD)
        script = "import componentize_py; componentize_py.script()"
        # With --stub-wasi, the component has no files, network, clock or other link to the system.
        flags = ["-d", "guest.wit", "componentize", "guest", "--stub-wasi", "-o", "guest.wasm"]
        with closing(Program([sys.executable, "-c", script, *flags], folder=folder)) as builder:
            deadline = time.monotonic() + BUILD_SECONDS
            while builder.read_line(deadline) is not None:
                pass
            if builder.status_and_error()[0] != 0:
                raise CommandError(f"cannot build the sandbox: {builder.errors[-1500:]}")
        return Path(folder, "guest.wasm").read_bytes()


def _save(compiled: bytearray, path: Path) -> None:
    """Another checker may be reading the file, so it appears whole or not at all."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    unfinished = path.with_suffix(f".{os.getpid()}")
    unfinished.write_bytes(compiled)
    unfinished.replace(path)
