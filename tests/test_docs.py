"""The manual's examples are run, and its table of settings is the code's."""

import io
import re
import shlex
import sys
from importlib import import_module

import pytest

from tests.helpers.servers import ROOT
from webapp.support.settings import DATA_DIR, SETTINGS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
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
    import_module(f"webapp.cli.{program}").main(flags)
    assert capsys.readouterr().out == re.sub(r"(?m)^> .*\n", "> ", session)


def test_every_setting_is_in_the_table_with_its_default():
    text = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    for setting in SETTINGS:
        default = "" if setting is DATA_DIR else f" `{setting.default}` |"
        assert f"| `{setting.flag}` | `{setting.variable}` |{default}" in text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
