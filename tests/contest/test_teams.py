import shutil
import sys
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile

import pytest

from webapp.contest.teams import gathering
from webapp.contest.teams.authors import members_in
from webapp.support.errors import CommandError


@pytest.fixture
def gather(tmp_path):
    def by_name(source="teams"):
        found = gathering.gather_teams(Path(source), Path(mkdtemp(dir=tmp_path)))
        return {team.name: team for team in found}

    return by_name


def files_of(team):
    return sorted(path.name for path in team.folder.rglob("*"))


@pytest.mark.parametrize("packing", ["folder", "zip of the folder", "zip of its contents"])
def test_programs_are_found_at_any_depth_in_a_folder_or_a_zip(teams, gather, packing):
    teams({"ann/repo-main/battleserver.py": "", "ann/repo-main/tests/battleserver.py": ""})
    teams({"ann/AUTHORS.md": "* Ann", "hunt/BattlePlayer.py": "", "README.md": "", ".git/x": ""})
    with ZipFile("teams/cy.zip", "w") as packed:
        packed.writestr("cy/entry.toml", "\ufeffbot = './go fast'\r\n")
    if packing != "folder":
        shutil.make_archive("all", "zip", *[".", "teams"][packing == "zip of its contents" :])
    found = gather("teams" if packing == "folder" else "all.zip")
    assert {name: (team.members, team.commands) for name, team in found.items()} == {
        "ann": (["Ann"], {"server": ([sys.executable, "battleserver.py"], Path("repo-main"))}),
        "cy": ([], {"bot": (["./go", "fast"], Path("cy"))}),
        "hunt (team)": ([], {"player": ([sys.executable, "BattlePlayer.py"], Path())}),
    }


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"entry.toml": "player = python play.py"}, "'player = python play.py' is not TOML"),
        ({"entry.toml": 'playr = "x"'}, "the line for 'playr' was left out"),
        ({"entry.toml": 'bot = ""'}, "In entry.toml, bot is empty"),
        ({"entry.toml": 'bot = "a"\nplayer = "b"'}, "Keep one."),
        ({"a/battleplayer.py": "", "b/battleplayer.py": ""}, "both a/battleplayer.py and b/"),
    ],
)
def test_a_problem_with_the_player_is_named_and_does_not_cost_the_server(
    teams, gather, files, words
):
    teams({f"ann/{name}": text for name, text in (files | {"battleserver.py": ""}).items()})
    team = gather()["ann"]
    assert (words in team.problems[0], "server" in team.commands) == (True, True)


def test_a_team_that_is_over_the_limit_costs_only_its_own_row(teams, gather, monkeypatch):
    monkeypatch.setattr(gathering, "TEAM_MEGABYTES", 1)
    teams({"ann/battleplayer.py": "#" * 2_000_000, "bo/battleplayer.py": ""})
    found = gather()
    assert "It is over 1 MB." in found["ann"].problems[0]
    assert list(found["bo"].commands) == ["player"]


def test_a_link_brings_in_nothing_from_outside_the_teams_folder(teams, gather):
    teams({"ann/play.py": "mine", "bo/battleplayer.py": "theirs"})
    Path("teams/ann/battleplayer.py").symlink_to("play.py")
    Path("teams/ann/stolen.py").symlink_to("../bo/battleplayer.py")
    Path("teams/ann/all").symlink_to("../bo")
    assert files_of(gather()["ann"]) == ["battleplayer.py", "play.py"]


def test_a_zip_writes_nothing_outside_our_copy(teams, gather, tmp_path):
    teams({})
    with ZipFile("all.zip", "w") as packed:
        for name in ("ann/battleplayer.py", "ann/../../../escaped", str(tmp_path / "escaped")):
            packed.writestr(name, "")
    assert files_of(gather("all.zip")["ann"]) == ["battleplayer.py"]
    assert not list(tmp_path.rglob("escaped"))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("teams/ann", "holds no team: it needs a folder for each team"),
        ("nowhere", "No such file"),
        ("teams/ann/battleplayer.py", "is not a zip"),
    ],
)
def test_a_source_without_teams_is_refused(teams, gather, source, words):
    teams({"ann/battleplayer.py": "pass"})
    with pytest.raises(CommandError, match=words):
        gather(source)


@pytest.mark.parametrize(
    "text",
    [
        "Ann Li\r\nBo Ek\r\n",
        "Authors\n=======\n\n- **Ann Li** (@ann)\n- Bo Ek - bo@example.org",
        "Our team:\n1. [Ann Li](https://example.org/a)\n2. Bo Ek <bo@example.org>",
        "# Written by\nMembers: Ann Li, Bo Ek",
    ],
)
def test_members_are_read_from_authors_files_as_people_write_them(text):
    assert members_in(text) == ["Ann Li", "Bo Ek"]
