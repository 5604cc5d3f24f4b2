"""Runs the sandbox. Only JSON text goes in and out, and its work is counted as wasmtime's fuel."""

import json
from functools import cache
from typing import Annotated, Any

import msgspec
from wasmtime import Config, Engine, Store, WasmtimeError
from wasmtime.component import Component, Linker

from webapp.course.marking.sandbox.building import load_component
from webapp.course.marking.sandbox.guest import TOO_LONG

MAX_MEMORY_BYTES = 128 * 2**20
MAX_ANSWER_LENGTH = 5_000_000
LEFT_THE_SANDBOX = "it crashed, or tried to use a file, the network, the clock or another program"

Text = Annotated[str, msgspec.Meta(max_length=2000)]
Count = Annotated[int, msgspec.Meta(ge=0, le=10**6)]


class Answer(msgspec.Struct):
    """What the guest reports. A student's code can forge this, so every value is checked."""

    error: Text | None = None
    line: Count | None = None
    stopped: bool = False  # The sandbox itself ended the code.
    # These describe a call. Each value is given as its `repr`.
    result: Text = ""
    changes: dict[Count, Text] = {}  # The arguments that changed, by index.
    sunk_messages: list[list[Text]] = []
    unread: Text | None = None
    # Each of these answers one other kind of request.
    inner_calls: list[list[Any]] = []
    constants: dict[str, Annotated[str, msgspec.Meta(max_length=20)]] = {}
    functions: list[str] = []
    example: Count = 0


ANSWERS = msgspec.json.Decoder(Annotated[list[Answer], msgspec.Meta(min_length=1)])


class StoppedError(Exception):
    """The sandbox ended the student's code, and cannot be used again."""


@cache
def compiled_sandbox() -> tuple[Engine, Component]:
    config = Config()
    config.consume_fuel = True
    engine = Engine(config)
    return engine, load_component(engine)


class Sandbox:
    """A new Python, which shares nothing with the marker or with any other sandbox."""

    def __init__(self, fuel: int) -> None:
        engine, component = compiled_sandbox()
        self.store = Store(engine)
        self.store.set_limits(memory_size=MAX_MEMORY_BYTES)
        self.store.set_fuel(fuel)
        # The linker is empty, so the component gets no function that reaches outside it.
        instance = Linker(engine).instantiate(self.store, component)
        self._ask: Any = instance.get_func(self.store, "ask")

    def ask(self, **request: object) -> list[Answer]:
        """Returns at least one answer. Raises StoppedError."""
        try:
            text = self._ask(self.store, json.dumps(request))
            self._ask.post_return(self.store)
            return ANSWERS.decode(text[:MAX_ANSWER_LENGTH])
        except (WasmtimeError, msgspec.DecodeError, ValueError, RecursionError):
            raise StoppedError(LEFT_THE_SANDBOX if self.store.get_fuel() else TOO_LONG) from None
