import json
import re
from dataclasses import replace

import pytest

from tests.storage.stored import RELEASES, SOLO
from webapp.play.modes import MODES
from webapp.rules.match import Person
from webapp.rules.ship_names import STANDARD_NAMES
from webapp.storage.errors import DamagedRecordError
from webapp.storage.games.records import (
    format_adviser_game,
    format_match,
    parse_adviser_game,
    parse_match,
)
from webapp.storage.games.upgrades import upgraded


def test_every_record_of_format_6_is_written_back_with_codes_for_its_standard_ships():
    dump = (RELEASES / "schema_7_every_stage.sql").read_text("utf-8")
    records = re.findall(r"""'(\{"format":6,.*\})'""", dump)
    assert len(records) > 30
    for record in records:
        if '"heard"' in record:
            written = format_adviser_game(parse_adviser_game(record.encode()))
        else:
            written = format_match(parse_match(record.encode(), MODES))
        new, old = json.loads(written), json.loads(record)
        named = [[STANDARD_NAMES.get(code, name), size] for name, size, code in new["ships"]]
        assert {"clock": None} | new | {"ships": named} == old | {"format": 8, "clock": None}
        assert not {name for name, _, _ in new["ships"]} & set(STANDARD_NAMES.values())


def test_a_seed_of_128_bits_and_any_name_are_kept_exactly():
    match = replace(SOLO, seed=2**128 - 1).with_seat(0, Person("Åsa 🚢"))
    again = parse_match(format_match(match).encode(), MODES)
    assert (again.seed, again.seats) == (match.seed, match.seats)


@pytest.mark.parametrize(
    "change",
    [
        {"seed": -1},
        {"seed": 1.5},
        {"first": 2},
        {"width": 0},
        {"height": 27},
        {"ships": [["\ud800", 2]]},
        {"ending": {"kind": "timed out", "side": 0}},
        {"origin": {"kind": "daily", "day": "9999-12-31", "second": False, "late": False}},
    ],
    ids=ascii,
)
def test_an_impossible_value_is_damage(change):
    record = json.loads(format_match(SOLO)) | change
    with pytest.raises(DamagedRecordError):
        parse_match(json.dumps(record).encode(), MODES)


@pytest.mark.parametrize("text", [b"", b"[]", b'"\xff"', b"[" * 100_000], ids=range(4))
def test_text_that_is_no_record_is_damage(text):
    with pytest.raises(DamagedRecordError):
        parse_match(text, MODES)


def test_the_upgrade_finds_the_code_of_every_standard_name_and_of_no_other():
    names = {name: code for code, name in STANDARD_NAMES.items()} | {"carrier": "", "Boat 5": ""}
    record = upgraded({"format": 7, "ships": [[name, 1] for name in names]})
    assert [code for _, _, code in record["ships"]] == list(names.values())
