"""Runs all the checks on a server, and gives each its points on the exercise's score sheet."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from webapp.exercise.conventions import Slip, cost_of, passes_if
from webapp.exercise.server_check.checks import ServerChecks
from webapp.exercise.server_check.finding_conventions import adopt_conventions
from webapp.exercise.server_check.server_under_test import CheckFailedError, ServerUnderTest


class Check(NamedTuple):
    name: str
    part: str  # The column of the score sheet that it counts towards.
    worth: int
    run: Callable[[ServerChecks], None]
    slips: Callable[[ServerChecks], list[Slip]] = lambda _: []


CHECKS = (
    Check("--show", "show", 1, ServerChecks.show, ServerChecks.show_slips),
    Check(
        "manual placement",
        "manual",
        2,
        ServerChecks.manual_placement,
        lambda checks: checks.server.placing.slips,
    ),
    Check("random placement", "random", 3, ServerChecks.random_placement),
    Check("--size", "size", 1, ServerChecks.size, ServerChecks.size_slips),
    *(
        Check(f"refuses {what}", "errors", 1, partial(ServerChecks.refuses, fault=fault))
        for what, fault in (
            ("a board that is too small", "too small"),
            ("a ship off the board", "off the board"),
            ("overlapping ships", "overlapping"),
        )
    ),
    Check(
        "play to a win",
        "play",
        10,
        ServerChecks.play,
        lambda checks: checks.server.shooting.slips + checks.play_slips,
    ),
)


class Verdict(NamedTuple):
    check: Check
    failure: CheckFailedError | None
    slips: list[Slip]  # All the slips that this check met.
    charged: list[Slip]  # Those that no earlier check has paid for.

    @property
    def points(self) -> int:
        return 0 if self.failure else max(0, self.check.worth - cost_of(self.charged))

    @property
    def is_perfect(self) -> bool:
        return self.points == self.check.worth

    def lines(self) -> Iterator[str]:
        label = "FAIL" if self.failure else "SLIP" if self.charged else "pass"
        yield f"{label}  {self.check.name}"
        if self.failure:
            yield from (f"      it was tried as if {slip}" for slip in self.slips)
            yield from (f"      {line}" for line in self.failure.lines())
        elif self.slips:
            yield f"      {passes_if(self.slips)}"


def judge_server(server: ServerUnderTest) -> Iterator[Verdict]:
    adopt_conventions(server)
    checks, paid = ServerChecks(server), set[Slip]()
    for check in CHECKS:
        failure = None
        try:
            check.run(checks)
        except CheckFailedError as error:
            failure = error
        slips = check.slips(checks)
        yield Verdict(check, failure, slips, [slip for slip in slips if slip not in paid])
        paid.update(slips)
