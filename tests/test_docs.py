"""Checks the manual's examples, settings, links and file paths against the project."""

import io
import re
import shlex
import sys

import pytest

from tests.helpers.servers import ROOT
from webapp.cli import main
from webapp.support.settings import DATA_DIR, SETTINGS

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall(r"```console\n\$ (.*?)\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
]


@pytest.mark.parametrize(("command", "session"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_prints_what_the_docs_say(command, session, capsys, monkeypatch):
    program, *flags = shlex.split(command)
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(sys, "stdin", io.StringIO("".join(re.findall(r"(?m)^> (.*\n)", session))))
    getattr(main, program)(flags)
    assert capsys.readouterr().out == re.sub(r"(?m)^> .*\n", "> ", session)


def test_every_setting_is_in_the_table_with_its_default():
    text = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    for setting in SETTINGS:
        default = "" if setting is DATA_DIR else f" `{setting.default}` |"
        assert f"| `{setting.flag}` | `{setting.variable}` |{default}" in text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_an_existing_file_and_heading(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_path_exists(page):
    """A path that contains `*` must match at least one file."""
    paths = re.findall(r"(?<![\w-])(?:webapp|tests)/[\w/.*-]*", page.read_text("utf-8"))
    missing = [path for path in paths if not any(ROOT.glob(path.rstrip("./")))]
    assert missing == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_script_that_is_run_as_a_module_exists(page):
    for module in re.findall(r"python -m (tests[\w.]+)", page.read_text("utf-8")):
        assert (ROOT / f"{module.replace('.', '/')}.py").exists()
